//! An LCC agent's step, as operations.

use layer::{Attempt, Speech};
use logic::Term;
use syntax::order;

use crate::{Code, Institution, Operation, Refused, State, Step};

/// The institution's operations for what an agent attempts, or the first that it refuses.
pub(super) fn operations(
    institution: &Institution,
    state: &State,
    attempt: &Attempt,
    cast: &[Term],
) -> Result<Vec<Step>, String> {
    let (id, mut steps) = (&cast[attempt.agent], Vec::<Step>::new());
    for term in &attempt.operations {
        let name = term.name().filter(|name| !["speak", "start", "time"].contains(&name.as_str()));
        let name = name.ok_or("`do` takes `access`, `join`, `leave`, `stay`, `select`, `unselect` or `quit`")?;
        let whole = Term::compound(name, [id].into_iter().chain(term.arguments()).cloned());
        let operation = Operation::from_term(whole).map_err(|why| format!("{why} Leave the agent out"))?;
        steps.push(
            accepted(institution.apply(steps.last().map_or(state, |it| &it.after), &operation)).map_err(|it| it.why)?,
        );
    }
    if let Some(speech) = &attempt.speech {
        steps.push(speak(institution, steps.last().map_or(state, |it| &it.after), id, speech, cast)?);
    }
    Ok(steps)
}

/// One recipient is spoken to by name, and a list as all who play the role.
fn speak(institution: &Institution, state: &State, id: &Term, speech: &Speech, cast: &[Term]) -> Result<Step, String> {
    let own = institution.instances(state, state.rank(id)).filter(|(.., role)| role.is_some());
    let instance = match (&speech.instance, &Vec::from_iter(own.map(|(_, number, _)| number))[..]) {
        (Some(Term::Int(named @ 1..)), _) => *named as u64,
        (Some(other), _) => return Err(format!("`{other}` is not the number of an instance")),
        (None, [only]) => *only,
        (None, []) => return Err(format!("`{id}` is in no scene")),
        (None, _) => {
            return Err(format!("`{id}` is in several scenes, so the send must end with `in` and an instance"));
        }
    };
    let named = if let [only] = speech.recipients[..] { Some(cast[only].clone()) } else { None };
    let mut roles = institution.broadcasts(state, id, instance);
    order::sort_by_key(&mut roles, |role| speech.role.parts().is_none_or(|(addressed, _)| addressed != *role));
    roles.extend(roles.is_empty().then(|| speech.role.parts().map_or("_", |(addressed, _)| addressed)));
    let mut nearest: Option<Refused> = None;
    for to in named.iter().cloned().chain(roles.into_iter().map(|role| Term::named("all", [Term::atom(role)]))) {
        let speak = Term::named("speak", [id.clone(), Term::Int(instance as i64), speech.message.clone(), to]);
        match accepted(institution.apply(state, &Operation::from_term(speak)?)) {
            // What is meant for one agent must not reach a crowd.
            Ok(step)
                if named
                    .as_ref()
                    .is_some_and(|named| step.hearers().iter().any(|it| Some(*it) != state.rank(named))) => {}
            Ok(step) => return Ok(step),
            Err(refused) if nearest.as_ref().is_none_or(|it| it.code == Code::NoSuchMove) => nearest = Some(refused),
            Err(_) => {}
        }
    }
    Err(nearest.map_or_else(|| "it may be said only to all".into(), |refused| refused.why))
}

fn accepted(step: Step) -> Result<Step, Refused> {
    step.refused.clone().map_or(Ok(step), Err)
}
