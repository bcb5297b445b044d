//! The social state. Its copies share their structure.

use std::rc::Rc;

use syntax::Span;

use crate::read::ast::Force;
use crate::read::value::Value;
use crate::run::input::Act;
use crate::run::ledger::Ledger;
use crate::run::pledges::Pledge;

#[derive(Clone, Default)]
pub struct State {
    pub(crate) time: u64,
    pub(crate) agents: Ledger<()>,
    pub(crate) conversations: Ledger<Conversation>,
    /// Each conversation that a tick could change, after the first time at which one could. It follows from the rest.
    pub(crate) agenda: rpds::RedBlackTreeSet<(u64, Rc<str>)>,
    /// Whether someone has been evicted since the last tick, which may change any conversation.
    pub(crate) has_fresh_eviction: bool,
    pub(crate) persistent: Ledger<Made<Commitment>>,
    /// The conversation of the latest act.
    pub(crate) latest: Option<Rc<str>>,
    pub(crate) violations: usize,
    pub(crate) reputations: Ledger<Reputation>,
    /// By variable: who first set it with an act's content, although the protocol assigns it.
    pub(crate) usurpers: Ledger<Made<Value>>,
}

#[derive(Clone, Default)]
pub(crate) struct Conversation {
    /// Without `time`, which is the clock's unless the conversation has set its own since the last tick.
    pub(crate) variables: Ledger<Made<Value>>,
    pub(crate) propositions: Ledger<Made<Value>>,
    pub(crate) contingent: Ledger<Made<Relation>>,
    /// Each sender and performative that has complied, if the specification asks.
    pub(crate) said: Ledger<()>,
    /// How many acts the history holds.
    pub(crate) acts: u64,
    /// What `S`, `R` and `C` mean to the converse function.
    pub(crate) last_compliant: Option<Act>,
    pub(crate) pledges: Ledger<Made<Pledge>>,
    /// The conversation that this is a sub-conversation of, and how many such lie around it.
    pub(crate) parent: Option<(Rc<str>, usize)>,
    /// The sub-conversation that is open. Until it ends, no rule applies here.
    pub(crate) child: Option<Rc<str>>,
}

/// Something in the state, with the statement or script line that put it there.
#[derive(Clone)]
pub(crate) struct Made<T> {
    pub(crate) value: T,
    pub(crate) by: Option<Span>,
}

#[derive(Clone)]
pub(crate) struct Relation {
    pub(crate) force: Force,
    pub(crate) holder: Value,
    /// Any one of them meets it.
    pub(crate) ways: Vec<Way>,
    pub(crate) deadline: Option<Value>,
}

#[derive(Clone)]
pub(crate) struct Way {
    pub(crate) performative: String,
    pub(crate) receivers: Value,
    pub(crate) content: Option<Value>,
    /// The protocol of the sub-conversation that it opens.
    pub(crate) opens: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Commitment {
    pub(crate) holder: Value,
    pub(crate) action: Value,
}

impl State {
    pub(crate) fn without_conversations(&self) -> State {
        State { conversations: Ledger::default(), agenda: Default::default(), ..self.clone() }
    }

    /// Changes a conversation, if there is one of that name.
    pub(crate) fn edit(&mut self, id: &Rc<str>, change: impl FnOnce(&mut Conversation)) {
        if let Some(mut conversation) = self.conversations.get(id).cloned() {
            change(&mut conversation);
            self.conversations.set(id.clone(), conversation);
        }
    }

    /// The next tick visits it.
    pub(crate) fn put(&mut self, id: Rc<str>, conversation: Conversation) {
        self.agenda.insert_mut((0, id.clone()));
        self.conversations.set(id, conversation);
    }
}

impl Conversation {
    pub(crate) fn protocol(&self) -> Option<&str> {
        self.variables
            .get("protocol")
            .filter(|protocol| !protocol.value.is_null())
            .map(|protocol| &**protocol.value.key())
    }

    pub(crate) fn is_terminated(&self) -> bool {
        self.propositions.get("terminate").is_some()
    }

    /// Whether it has terminated, and no commitment that was made in it is still owed.
    pub(crate) fn is_over(&self) -> bool {
        self.is_terminated() && self.owed().next().is_none()
    }

    pub(crate) fn add(&mut self, proposition: Value, by: Option<Span>) {
        self.propositions.keep_first(proposition.key().clone(), Made { value: proposition, by });
    }
}

impl Relation {
    pub(crate) fn key(&self) -> Rc<str> {
        format!("{} {} {}", self.force.word(), self.holder.key(), self.spell(|value| value.key())).into()
    }

    pub(crate) fn act(&self) -> String {
        self.spell(Value::shown)
    }

    fn spell(&self, text: fn(&Value) -> &str) -> String {
        let spell = |Way { performative, receivers, content, opens }: &Way| {
            let content = content.as_ref().map_or_else(String::new, |content| format!(",{}", text(content)));
            let opens = opens.as_ref().map_or_else(String::new, |protocol| format!(" opens {protocol}"));
            format!("{performative}({}{content}){opens}", text(receivers))
        };
        let by = self.deadline.as_ref().map_or_else(String::new, |deadline| format!(" by {}", text(deadline)));
        Vec::from_iter(self.ways.iter().map(spell)).join(" or ") + &by
    }

    pub(crate) fn is_overdue(&self, time: u64) -> bool {
        self.deadline.as_ref().and_then(Value::as_number).is_some_and(|deadline| deadline < time.into())
    }
}

impl std::fmt::Display for Relation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}, {}", self.force.word(), self.holder, self.act())
    }
}

impl std::fmt::Display for Commitment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "obliged {}, {}", self.holder, self.action)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Reputation {
    pub out_of_turn: u32,
    pub missed_deadlines: u32,
    /// Commitments that it has cancelled or broken once they were detached.
    pub breaches: u32,
    pub kept: u32,
    pub broken: u32,
    pub is_evicted: bool,
}

impl Reputation {
    pub(crate) fn offences(&self) -> u32 {
        self.out_of_turn + self.missed_deadlines + self.breaches
    }

    /// One of [`layer::REPUTATION_COUNTS`](crate::read::ast::layer::REPUTATION_COUNTS).
    pub(crate) fn count(&self, measure: &str) -> u32 {
        match measure {
            "kept" => self.kept,
            "broken" => self.broken,
            _ => self.offences(),
        }
    }
}
