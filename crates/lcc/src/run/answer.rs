//! A person's answer about an open constraint. It is a step of its own, and holds until its agent next moves.

use logic::{Answer, Printer, Term, read_value, unknown_names};
use model::{Actor, Event, Flow, Model, Move, MoveKind, Offer, Refusal};
use syntax::Span;

use crate::run::step::Effect;
use crate::{Lcc, State, Step};

pub(crate) fn record(actor: &str, answer: &Answer) -> Move {
    let values = answer
        .values
        .as_ref()
        .map(|values| unknown_names(&answer.goal).into_iter().zip(values.iter().map(whole)).collect());
    Move::answer(actor.into(), path(answer), whole(&answer.goal), values)
}

pub(crate) fn event(actor: &str, answer: &Answer, span: Span, width: usize) -> Event {
    let statement = Printer::new(width).print(&answer.statement());
    let (subject, verb) = if answer.values.is_some() {
        (statement.clone(), "holds")
    } else {
        (format!("not({statement})"), "does not hold")
    };
    let sentence = format!("{actor} is told that `{statement}` {verb}");
    Event::new(MoveKind::Answer, Vec::new(), subject, sentence, vec![span])
}

/// The predicate, so that an answer outlives an edit to the goal's arguments.
pub(crate) fn path(Answer { goal, .. }: &Answer) -> String {
    format!("{}/{}", goal.name().map_or("", |name| name.as_str()), goal.arguments().len())
}

fn whole(term: &Term) -> String {
    Printer::new(usize::MAX).print_within(term, syntax::ARGUMENT_PRIORITY)
}

impl Lcc {
    /// The yes that assuming gives: each variable, but for one that names an agent, becomes the atom of its name.
    pub fn affirm(&self, denial: &Step) -> Step {
        let Effect::Answer(no, span, asker) = &denial.effect else { return denial.clone() };
        let mut spared = unknown_names(&denial.after.constraints);
        self.could_start_with(denial.agent, &denial.after, |step| {
            let clause = step.clause.map_or(&[][..], |clause| self.program.nodes_of(self.program.clause(clause)));
            spared.extend(clause.iter().filter_map(|node| node.exchange()).flat_map(|it| unknown_names(&it.peer)));
            false
        });
        let value = |field: String| if spared.contains(&field) { Term::Anonymous } else { Term::atom(&field) };
        let values = unknown_names(&no.goal).into_iter().map(value).collect();
        denial.with_answer(Answer::new(no.goal.clone(), Some(values), no.earlier.clone()), *span, *asker)
    }
}

pub(crate) fn resolve(lcc: &Lcc, state: &State, agent: usize, chosen: &Move) -> Result<Step, Refusal> {
    let mut denials = Vec::new();
    lcc.offers(state, Actor::Agent(agent), &mut |_, offer: Offer<Step>| {
        if let Offer::Question(question) = offer {
            denials.extend(Some(question.denial).filter(|denial| denial.path(lcc) == chosen.path));
        }
        Flow::More
    });
    let is_exact = |denial: &&Step| denial.record(lcc).terms.first() == chosen.terms.first();
    let denial = denials.iter().find(is_exact).or(denials.first());
    let Some((denial, Effect::Answer(no, span, asker))) = denial.map(|denial| (denial, &denial.effect)) else {
        return Err(Refusal::NoSuchQuestion { agent: lcc.cast.name(agent).into() });
    };
    if !chosen.is_affirmative() {
        return Ok(denial.clone());
    }
    let value = |(field, place): (String, Option<scenario::Place>)| {
        let typed = chosen.bindings.iter().find(|(name, _)| *name == field).map_or("", |(_, text)| text);
        let fitting = |value| place.and_then(|it| it.fault(&value)).map_or(Ok(value), |why| Err(why + "."));
        read_value(typed).and_then(fitting).map_err(|why| Refusal::BadValue { field: field.clone(), why })
    };
    let values =
        unknown_names(&no.goal).into_iter().zip(lcc.places(&no.goal, *span)).map(value).collect::<Result<_, _>>()?;
    Ok(denial.with_answer(Answer::new(no.goal.clone(), Some(values), no.earlier.clone()), *span, *asker))
}
