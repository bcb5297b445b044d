//! What changes a social state: an act, a tick of the clock, or a deed.

use model::{Move, MoveKind};

use crate::read::value::{Kind, Value};

#[derive(Clone)]
pub(crate) enum Input {
    Tick(u64),
    Act(Act),
    Deed(Deed),
}

/// Something done outside the conversation, which keeps or breaks a persistent commitment.
#[derive(Clone)]
pub(crate) struct Deed {
    pub(crate) doer: Value,
    pub(crate) action: Value,
    pub(crate) is_kept: bool,
}

impl Deed {
    pub(crate) fn verb(&self) -> &'static str {
        if self.is_kept { "keeps" } else { "breaks" }
    }

    /// `action` is in the notation or in plain words.
    pub(crate) fn sentence(&self, action: &str) -> String {
        format!("{} {} its commitment to {action}", self.doer, self.verb())
    }
}

#[derive(Clone)]
pub(crate) struct Act {
    pub(crate) sender: Value,
    pub(crate) receivers: Value,
    pub(crate) performative: Value,
    pub(crate) content: Value,
    pub(crate) conversation: Value,
    pub(crate) sequence: Option<u64>,
}

impl Act {
    pub(crate) fn new(
        [sender, receivers, performative, content, conversation]: [Value; 5],
        sequence: Option<u64>,
    ) -> Result<Act, String> {
        let [sender, receivers, conversation] = [sender, receivers, conversation].map(Value::with_quoted_ids);
        let wrong = |what: &str, value: &Value| Err(format!("Expected {what}, not `{value}`."));
        if !sender.is_id() {
            wrong("the sender's name", &sender)
        } else if !receivers.members().iter().all(Value::is_id) {
            wrong("a receiver's name, or a set of them such as `{Bob,Pat}`", &receivers)
        } else if !matches!(performative.kind(), Kind::Name) {
            wrong("a performative, which is one word", &performative)
        } else if !conversation.is_id() {
            wrong("a conversation's number or name", &conversation)
        } else {
            Ok(Act { sender, receivers, performative, content, conversation, sequence })
        }
    }

    /// The protocol that the content names.
    pub(crate) fn protocol(&self) -> Option<&Value> {
        self.content
            .pairs()
            .iter()
            .rfind(|(name, _)| name == "protocol")
            .map(|(_, value)| value)
            .filter(|value| !value.is_null())
    }
}

/// As Table 1 writes it.
impl std::fmt::Display for Act {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Act { sender, receivers, performative, content, conversation, sequence } = self;
        write!(f, "{sender}, {receivers}, {performative}, {content}, {conversation}")?;
        sequence.map_or(Ok(()), |sequence| write!(f, ", {sequence}"))
    }
}

impl Input {
    pub(crate) fn doer(&self) -> Option<&Value> {
        match self {
            Input::Act(Act { sender: agent, .. }) | Input::Deed(Deed { doer: agent, .. }) => Some(agent),
            Input::Tick(_) => None,
        }
    }

    pub(crate) fn as_act(&self) -> Option<&Act> {
        if let Input::Act(act) = self { Some(act) } else { None }
    }

    pub(crate) fn time(&self) -> Option<u64> {
        if let Input::Tick(time) = self { Some(*time) } else { None }
    }

    pub(crate) fn record(&self) -> Move {
        match self {
            Input::Deed(deed) => Move {
                actor: Some(deed.doer.as_actor().into()),
                kind: MoveKind::Deed,
                path: deed.verb().into(),
                terms: vec![deed.action.shown().into()],
                bindings: Vec::new(),
            },
            Input::Tick(time) => Move::tick(&time.to_string()),
            Input::Act(Act { sender, receivers, performative, content, conversation, .. }) => Move::act([
                sender.as_actor(),
                receivers.shown(),
                performative.shown(),
                content.shown(),
                conversation.shown(),
            ]),
        }
    }
}
