//! An operation with the state that it leads to, and how it is told.

use logic::Printer;
use model::{Event, MoveKind};
use syntax::{Span, abbreviate};

use crate::read::quoted;
use crate::run::operation::{AgentOperation, Request};
use crate::run::work::Effects;
use crate::{Institution, Operation, Refused, State};

#[derive(Clone)]
pub struct Step {
    pub operation: Operation,
    /// If it is, the state after it differs only in knowing the agent's name.
    pub refused: Option<Refused>,
    pub after: State,
    pub(crate) effects: Effects,
    pub(crate) line: Option<Span>,
    /// The instance that the operation names, as it was called before.
    pub(crate) place: String,
}

impl Step {
    pub fn agent(&self) -> Option<usize> {
        self.after.rank(self.operation.agent()?)
    }

    /// Those to whom a message was delivered.
    pub fn hearers(&self) -> &[usize] {
        &self.effects.hearers
    }

    /// What followed from it, as clauses to go at the end of a sentence.
    pub fn consequences(&self) -> String {
        let Effects { told, count, .. } = &self.effects;
        let more = (*count > told.len()).then(|| format!("; and {} more", count - told.len()));
        told.iter().map(|clause| format!("; {clause}")).chain(more).collect()
    }
}

impl Institution {
    pub(crate) fn tell(&self, step: &Step, width: usize) -> Event {
        let Step { operation, refused, after, effects, line, place } = step;
        let mut printer = Printer::new(width);
        let (subject, sentence) = match &operation.request {
            Request::Start(_) => ("start".into(), "The institution starts".into()),
            Request::Time(time) => (format!("time {time}"), format!("The clock moves to {time}")),
            Request::By(id, deed) => {
                let (name, arguments) = operation.term.parts().unwrap_or_default();
                let rest: Vec<_> = arguments[1..].iter().map(|argument| printer.print(argument)).collect();
                let brief = abbreviate(
                    if rest.is_empty() { name.into() } else { format!("{name}({})", rest.join(",")) },
                    width,
                );
                let (subject, does) = match deed {
                    AgentOperation::Access(roles) => (brief, format!("asks to play {}", quoted(roles.iter().copied()))),
                    AgentOperation::Join(role) => (brief, format!("enters as `{role}`")),
                    AgentOperation::Speak { .. } => {
                        (rest[1].clone(), format!("says `{}` to `{}` in {place}", rest[1], rest[2]))
                    }
                    AgentOperation::Leave { transition, stays: false, .. } => {
                        (brief, format!("leaves {place} for `{transition}`"))
                    }
                    AgentOperation::Leave { transition, .. } => {
                        (brief, format!("goes to `{transition}`, and stays in {place} too"))
                    }
                    AgentOperation::Select(transition, _) => {
                        (brief, format!("chooses `{}` at `{transition}`", rest[1]))
                    }
                    AgentOperation::Unselect(transition) => (brief, format!("takes back its choice at `{transition}`")),
                    AgentOperation::Quit => (brief, "leaves the institution".into()),
                };
                (subject, format!("{} {does}", after.rank(id).map(|agent| after.name(agent)).unwrap_or_default()))
            }
        };
        let spans =
            line.iter().copied().chain(refused.as_ref().and_then(|it| it.span)).chain(effects.spans.iter().copied());
        Event {
            name: operation.speech().and_then(|(_, message)| message.parts()).map(|(name, _)| name.into()),
            violation: effects.violation.clone(),
            refusal: refused.as_ref().map(|refused| format!("{}.", refused.why)),
            ..Event::new(
                MoveKind::Operation,
                effects.hearers.clone(),
                subject,
                sentence + &step.consequences(),
                spans.collect(),
            )
        }
    }
}
