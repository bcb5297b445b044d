//! Plain data about a run, the same for every language.

use serde::{Deserialize, Serialize};
use syntax::Span;

use crate::Limit;

/// A step as a link would store it. It holds no span, interned id or index into a state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// An agent's name, or none for the environment.
    pub actor: Option<String>,
    pub kind: String,
    /// Where the step stands in the protocol, in words that survive an edit elsewhere.
    pub path: String,
    /// In canonical spelling; the kind says what each is.
    pub terms: Vec<String>,
    /// The values of the clause's variables once the step is made.
    pub bindings: Vec<(String, String)>,
}

impl Move {
    /// Says that `goal` holds with these values for its variables or, with none, that it does not hold.
    pub fn answer(actor: String, path: String, goal: String, values: Option<Vec<(String, String)>>) -> Move {
        let terms = vec![goal, if values.is_some() { "yes" } else { "no" }.into()];
        Move {
            actor: Some(actor),
            kind: EventKind::Answer.name().into(),
            path,
            terms,
            bindings: values.unwrap_or_default(),
        }
    }

    pub fn is_answer(&self) -> bool {
        self.kind == EventKind::Answer.name()
    }

    pub fn is_affirmative(&self) -> bool {
        self.terms.get(1).is_some_and(|word| word == "yes")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EventKind {
    Send,
    Receive,
    Role,
    Null,
    Act,
    Tick,
    /// A person settles an open constraint.
    Answer,
    /// An agent keeps or breaks a commitment.
    Deed,
    /// Of an institution.
    Operation,
    /// A letter is lost or duplicated, or an agent crashes. Its one peer is the agent that it befalls.
    Fault,
}

impl EventKind {
    pub fn name(self) -> &'static str {
        match self {
            EventKind::Send => "send",
            EventKind::Receive => "receive",
            EventKind::Role => "role",
            EventKind::Null => "null",
            EventKind::Act => "act",
            EventKind::Tick => "tick",
            EventKind::Answer => "answer",
            EventKind::Deed => "deed",
            EventKind::Operation => "operation",
            EventKind::Fault => "fault",
        }
    }
}

/// What a step did.
#[derive(Clone, Debug)]
pub struct Event {
    pub kind: EventKind,
    /// Those who are spoken to; for a receive, the sender.
    pub peers: Vec<usize>,
    /// The message, the role taken on, or the new time.
    pub subject: String,
    /// The whole step as a sentence.
    pub sentence: String,
    /// Why the step breaks the rules, if it does.
    pub violation: Option<String>,
    /// What an institution would not allow: this step, which then did nothing, or one that its agent preferred.
    pub refusal: Option<String>,
    /// The source that produced the step.
    pub spans: Vec<Span>,
}

impl Event {
    pub fn new(kind: EventKind, peers: Vec<usize>, subject: String, sentence: String, spans: Vec<Span>) -> Event {
        Event { kind, peers, subject, sentence, violation: None, refusal: None, spans }
    }
}

/// Something said about an agent's situation, in the protocol's own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub agent: Option<usize>,
    pub text: String,
    pub span: Option<Span>,
    /// Whether it tells of one of the engine's own limits, behind which there may be moves.
    pub is_limit: bool,
}

impl Note {
    pub fn new(text: impl Into<String>) -> Note {
        Note { agent: None, text: text.into(), span: None, is_limit: false }
    }

    pub fn about(self, agent: impl Into<Option<usize>>) -> Note {
        Note { agent: agent.into(), ..self }
    }

    pub fn at(self, span: impl Into<Option<Span>>) -> Note {
        Note { span: span.into(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Completed,
    Deadlock,
    Unread,
    Limit,
    NeedsInput,
    Error,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Completed => "completed",
            Outcome::Deadlock => "deadlock",
            Outcome::Unread => "unread",
            Outcome::Limit => "limit",
            Outcome::NeedsInput => "needs_input",
            Outcome::Error => "error",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub notes: Vec<Note>,
    /// Given if the outcome is a limit.
    pub limit: Option<Limit>,
}

impl Ending {
    pub fn new(outcome: Outcome, notes: Vec<Note>) -> Ending {
        Ending { outcome, notes, limit: None }
    }

    pub fn cut_off(limit: Limit, notes: Vec<Note>) -> Ending {
        Ending { outcome: Outcome::Limit, notes, limit: Some(limit) }
    }
}

/// Names as a sentence lists them: "ann, ben and cat".
pub fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_NAMED: usize = 8;
    let names: Vec<_> = names.into_iter().collect();
    match &names[..] {
        [] => "nobody".into(),
        [only] => (*only).into(),
        _ if names.len() > MOST_NAMED => format!("{} and {} others", names[..2].join(", "), names.len() - 2),
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}
