//! The trace in Apalache's Informal Trace Format: the first state, and the state after each step.

use api::Datum;
use api::view::Step;
use model::Model;
use serde_json::{Value, json};

use super::{Budget, ExportError, Run, Story};

const VERSION: u32 = 1;

pub(super) fn write(run: &Run, story: &Story, budget: &mut Budget) -> Result<String, ExportError> {
    let Run { model, history, viewers, loop_start, .. } = *run;
    let steps = history.steps();
    let (mut state, mut states, mut names) = (model.start(), Vec::new(), Vec::new());
    for index in 0..=steps.len() {
        let position = index.checked_sub(1);
        let step = position.map(|position| &steps[position]);
        step.inspect(|step| model.commit(&mut state, step));
        // A state holds what every agent knows.
        let mut variables = if viewers.is_empty() { model.variables(&state) } else { Vec::new() };
        variables.insert(0, ("step", describe(position.map(|position| &story.steps[position]), &story.agents)));
        names = variables.iter().map(|(name, _)| *name).collect();
        let mut object = encode(Datum::Record(variables));
        object["#meta"] = json!({ "index": index });
        let text = object.to_string();
        budget.spend(text.len(), position.unwrap_or(0))?;
        states.push(text);
    }
    // Readers take every value here for a string.
    let meta = json!({
        "format": "ITF",
        "format-description": "https://apalache-mc.org/docs/adr/015adr-trace.html",
        "description": "A run in Colloquy",
        "outcome": story.outcome,
        "version": VERSION.to_string(),
    });
    // A state's index is the number of steps before it.
    let lasso = loop_start.map(|start| format!("\"loop\":{start},\n")).unwrap_or_default();
    Ok(format!("{{\"#meta\":{meta},\n\"vars\":{},\n{lasso}\"states\":[\n{}\n]}}\n", json!(names), states.join(",\n")))
}

/// The step that led to a state. A variable has one type, so even the first state has every field.
fn describe(step: Option<&Step>, agents: &[String]) -> Datum {
    let name = |agent: &usize| Datum::Text(agents[*agent].clone());
    Datum::Record(vec![
        ("kind", Datum::Text(step.map_or("start", |step| step.kind.name()).into())),
        ("agent", step.and_then(|step| step.agent.as_ref()).map_or(Datum::Text(String::new()), name)),
        ("peers", Datum::List(step.iter().flat_map(|step| &step.peers).map(name).collect())),
        ("subject", Datum::Text(step.map(|step| step.subject.clone()).unwrap_or_default())),
        ("violation", Datum::Flag(step.is_some_and(|step| step.violation.is_some()))),
    ])
}

fn encode(datum: Datum) -> Value {
    match datum {
        Datum::Flag(flag) => flag.into(),
        Datum::Number(number) => json!({ "#bigint": number.to_string() }),
        Datum::Text(text) => text.into(),
        Datum::List(items) => items.into_iter().map(encode).collect(),
        Datum::Set(members) => json!({ "#set": members }),
        Datum::Map(pairs) => {
            let pairs = pairs.into_iter().map(|(key, value)| Value::from(vec![key.into(), encode(value)]));
            Value::from_iter([("#map", Value::from_iter(pairs))])
        }
        Datum::Record(fields) => fields.into_iter().map(|(name, value)| (name, encode(value))).collect(),
    }
}
