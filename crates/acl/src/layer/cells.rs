//! A social state cut into [cells](layer::Cells), so that an act is seldom worked out twice.
//!
//! One cell has what all conversations share: the time, the agents and their offences. Each conversation has one for its
//! variables and relations. What piles up is kept in sets of [`Fact`]s, of which a step looks at only a few.

use std::rc::Rc;

use layer::{Numbering, Read, Viewpoint, Write};
use logic::Term;
use syntax::order;

use super::AclLayer;
use crate::State;
use crate::read::value::Value;
use crate::run::key::asks;
use crate::run::ledger::Ledger;
use crate::run::state::{Commitment, Conversation, Made};

pub(super) const SOCIETY: usize = 0;
/// Facts are dealt out among several sets, each of which then has few values.
const SETS_OF_COMMITMENTS: usize = 16;
const SETS_IN_A_CONVERSATION: usize = 4;
/// The engine itself looks for these, so they stay with the variables.
const MARKS: [&str; 2] = ["terminate", "violation"];

/// The position of a conversation's name among those seen so far.
pub(super) type Slot = u32;

pub(super) fn conversation_cell(slot: Slot) -> usize {
    1 + SETS_OF_COMMITMENTS + slot as usize * (1 + SETS_IN_A_CONVERSATION)
}

fn sets_of(slot: Slot) -> impl Iterator<Item = usize> {
    (conversation_cell(slot) + 1..).take(SETS_IN_A_CONVERSATION)
}

/// The ledger that a fact is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Book {
    Commitments,
    Propositions(Slot),
    Said(Slot),
}

/// What a ledger has under a key.
#[derive(Clone)]
enum Fact {
    Commitment(Made<Commitment>),
    Proposition(Slot, Made<Value>),
    Said(Slot),
}

/// The values that the cells have had.
pub(super) struct Values {
    pub(super) layer: AclLayer,
    pub(super) viewpoint: Viewpoint,
    /// Whether a conversation's facts are kept apart from it. They are not if it may be renumbered, or a pattern could look through them all.
    keeps_facts_apart: bool,
    /// Each with the conversations that there are.
    societies: Numbering<(String, Vec<Slot>), State>,
    pub(super) names: Numbering<Rc<str>>,
    /// By slot. The first of each is none at all.
    conversations: Vec<Numbering<String, Conversation>>,
    /// One that has never held has no example.
    facts: Numbering<(Book, Rc<str>), Option<Fact>>,
}

impl Values {
    pub(super) fn new(layer: &AclLayer, viewpoint: &Viewpoint) -> Values {
        let (societies, names, conversations, facts) = Default::default();
        let keeps_facts_apart = layer.rules.is_alone
            && !layer.rules.acl.specification.has_patterns()
            && !asks(&viewpoint.asked, "expressed", [Term::Anonymous, Term::Anonymous]);
        let (layer, viewpoint) = (layer.clone(), viewpoint.clone());
        let mut values = Values { layer, viewpoint, keeps_facts_apart, societies, names, conversations, facts };
        values.number_society(&State::default(), Vec::new());
        values
    }

    pub(super) fn slot(&mut self, name: &Rc<str>) -> Slot {
        let slot = self.names.number(name.clone());
        if slot as usize == self.conversations.len() {
            self.conversations.push(Numbering::default());
            self.conversations[slot as usize].number_with(String::new(), Conversation::default());
        }
        slot
    }

    pub(super) fn slots(&self, read: Read) -> Vec<Slot> {
        self.societies.key(read.number(SOCIETY)).1.clone()
    }

    /// `slots` are in the order in which the conversations began.
    pub(super) fn number_society(&mut self, state: &State, mut slots: Vec<Slot>) -> u32 {
        let (asked, rules) = (&self.viewpoint.asked, &self.layer.rules);
        let (movers, offences) = (self.layer.movers_key(state), rules.acl.specification.offences_key(state, asked));
        // A tick visits them in that order, which shows only if it brings in a mover or evicts one.
        if !rules.is_alone && !rules.acl.specification.evicts() {
            order::sort(&mut slots);
        }
        let key = format!("{} {movers}\n{offences}", if rules.acl.reads_time() { state.time } else { 0 });
        let society = State { persistent: Ledger::default(), ..state.without_conversations() };
        self.societies.number_with((key, slots), society)
    }

    /// Without the facts that are kept apart.
    pub(super) fn conversation(&self, slot: Slot, read: Read) -> Option<&Conversation> {
        let number = Some(read.number(conversation_cell(slot))).filter(|number| *number != 0)?;
        Some(self.conversations[slot as usize].example(number))
    }

    /// Writes all but the facts that are kept apart, and gives the size of that. Once it has ended, those are forgotten.
    pub(super) fn write_conversation(&mut self, slot: Slot, whole: &Conversation, writes: &mut Vec<Write>) -> usize {
        let mut conversation = whole.clone();
        if self.keeps_facts_apart {
            (conversation.propositions, conversation.said) = Default::default();
            let marks = whole.propositions.by_key().filter(|(key, _)| MARKS.contains(&&***key));
            marks.for_each(|(key, made)| conversation.propositions.set(key.clone(), made.clone()));
        }
        writes.extend(sets_of(slot).filter(|_| conversation.has_ended()).map(|cell| Write::Number(cell, 0)));
        let key = conversation.key(&self.viewpoint.asked, 0);
        let bytes = key.len();
        writes.push(Write::Number(
            conversation_cell(slot),
            self.conversations[slot as usize].number_with(key, conversation),
        ));
        bytes
    }

    /// The books of a conversation that are kept apart from it.
    pub(super) fn books(&self, slot: Slot) -> impl Iterator<Item = Book> + use<> {
        self.keeps_facts_apart.then_some([Book::Propositions(slot), Book::Said(slot)]).into_iter().flatten()
    }

    /// A fact's cell and number. None for one that is not kept apart.
    fn place(&mut self, book: Book, key: &Rc<str>) -> Option<(usize, u32)> {
        if matches!(book, Book::Propositions(_)) && MARKS.contains(&&**key) {
            return None;
        }
        let number = self.facts.number_with((book, key.clone()), None);
        let cell = match book {
            Book::Commitments => 1 + number as usize % SETS_OF_COMMITMENTS,
            Book::Propositions(slot) | Book::Said(slot) => {
                conversation_cell(slot) + 1 + number as usize % SETS_IN_A_CONVERSATION
            }
        };
        Some((cell, number))
    }

    /// Writes whether this state has the fact.
    pub(super) fn write_fact(&mut self, book: Book, key: &Rc<str>, state: &State) -> Option<Write> {
        let (cell, number) = self.place(book, key)?;
        let conversation = |slot| state.conversations.get(self.names.key(slot));
        let fact = match book {
            Book::Commitments => state.persistent.get(key).cloned().map(Fact::Commitment),
            Book::Propositions(slot) => {
                conversation(slot)?.propositions.get(key).map(|it| Fact::Proposition(slot, it.clone()))
            }
            Book::Said(slot) => conversation(slot)?.said.get(key).map(|()| Fact::Said(slot)),
        };
        let (holds, example) = (fact.is_some(), self.facts.example_mut(number));
        *example = example.take().or(fact);
        Some(Write::Member(cell, number, holds))
    }

    /// Adds the fact to an extract if the row has it, and says whether it has.
    pub(super) fn fetch_fact(&mut self, book: Book, key: &Rc<str>, extract: &mut State, read: Read) -> bool {
        let found = self.place(book, key).filter(|(cell, number)| read.has(*cell, *number));
        found.map(|(_, number)| self.add_fact(number, extract)).is_some()
    }

    fn add_fact(&self, number: u32, state: &mut State) {
        let key = self.facts.key(number).1.clone();
        match self.facts.example(number).clone() {
            Some(Fact::Commitment(made)) => state.persistent.set(key, made),
            Some(Fact::Proposition(slot, made)) => {
                state.edit(self.names.key(slot), |it| it.propositions.set(key, made))
            }
            Some(Fact::Said(slot)) => state.edit(self.names.key(slot), |it| it.said.set(key, ())),
            None => {}
        }
    }

    /// A state with only these conversations, and none of the facts that are kept apart.
    pub(super) fn extract(&self, slots: &[Slot], read: Read) -> State {
        let mut state = self.societies.example(read.number(SOCIETY)).clone();
        for slot in slots {
            self.conversation(*slot, read)
                .inspect(|it| state.put(self.names.key(*slot).clone(), Conversation::clone(it)));
        }
        state
    }

    pub(super) fn split(&mut self, state: &State) -> Vec<Write> {
        let (mut writes, mut slots) = (Vec::new(), Vec::new());
        writes.extend(state.persistent.by_key().filter_map(|(key, _)| self.write_fact(Book::Commitments, key, state)));
        for (name, conversation) in state.conversations.in_order() {
            let slot = self.slot(name);
            let keys: [Vec<_>; 2] = [conversation.propositions.keys().collect(), conversation.said.keys().collect()];
            for (book, keys) in self.books(slot).zip(keys) {
                writes.extend(keys.into_iter().filter_map(|key| self.write_fact(book, key, state)));
            }
            self.write_conversation(slot, conversation, &mut writes);
            slots.push(slot);
        }
        writes.push(Write::Number(SOCIETY, self.number_society(state, slots)));
        writes
    }

    pub(super) fn join(&self, read: Read) -> State {
        // A conversation is also looked at alone, with no society to list it.
        let slots =
            Some(self.slots(read)).filter(|it| !it.is_empty()).unwrap_or_else(|| (0..self.names.count()).collect());
        let mut state = self.extract(&slots, read);
        for cell in (1..=SETS_OF_COMMITMENTS).chain(slots.into_iter().flat_map(sets_of)) {
            read.members(cell).into_iter().for_each(|number| self.add_fact(number, &mut state));
        }
        state
    }
}
