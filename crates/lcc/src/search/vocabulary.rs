//! Why a property's goal about LCC's agents can never hold.

use std::cell::RefCell;
use std::collections::BTreeMap;

use layer::{Doubt, Vocabulary, unmatched};
use logic::{Term, resembles};
use model::Model;

use crate::Lcc;
use crate::search::goals::WrittenSend;

/// Terms that can be found by name, so that many properties do not each look through a long protocol.
struct Candidates {
    all: Vec<Term>,
    by_name: BTreeMap<Option<&'static str>, Vec<usize>>,
}

impl Candidates {
    fn new(terms: impl Iterator<Item = Term>) -> Candidates {
        let (all, mut by_name) = (Vec::from_iter(terms), BTreeMap::<_, Vec<_>>::new());
        for (position, term) in all.iter().enumerate() {
            by_name.entry(term.parts().map(|(name, _)| name)).or_default().push(position);
        }
        Candidates { all, by_name }
    }

    fn has_name(&self, name: &str) -> bool {
        let by_name: &BTreeMap<Option<&str>, _> = &self.by_name;
        by_name.contains_key(&Some(name))
    }

    /// The positions of those that the pattern could match.
    fn matches<'a>(&'a self, pattern: &'a Term) -> impl Iterator<Item = usize> {
        let named = |name| self.by_name.get(&name).into_iter().flatten().copied();
        let namesakes = pattern.parts().into_iter().flat_map(move |(name, _)| named(Some(name))).chain(named(None));
        let anything = (0..self.all.len()).take_while(|_| pattern.is_variable());
        anything.chain(namesakes.filter(|position| resembles(pattern, &self.all[*position])))
    }

    fn unmatched(&self, pattern: &Term, lack: &str) -> Option<Doubt> {
        self.matches(pattern).next().map_or_else(|| unmatched(pattern, self.all.iter().cloned(), lack), |_| None)
    }
}

/// LCC, with what it sends, the roles that it defines and what its agents can learn.
pub struct LccVocabulary<'a> {
    lcc: &'a Lcc,
    /// If so, a letter may reach others than its send names.
    is_governed: bool,
    sends: Vec<WrittenSend<'a>>,
    messages: Candidates,
    roles: Candidates,
    /// The facts that each agent might know. The key `None` stands for any agent.
    facts: RefCell<BTreeMap<Option<String>, Candidates>>,
}

impl<'a> LccVocabulary<'a> {
    pub fn new(lcc: &'a Lcc, is_governed: bool) -> LccVocabulary<'a> {
        let heads = lcc.role_heads().flat_map(|head| [Some(head.clone()), head.name().map(Term::Atom)]);
        let sends = Vec::from_iter(lcc.sends());
        let messages = Candidates::new(sends.iter().map(|send| send.message().clone()));
        LccVocabulary {
            lcc,
            is_governed,
            sends,
            messages,
            roles: Candidates::new(heads.flatten()),
            facts: RefCell::default(),
        }
    }

    fn unsent(&self, from: &Term, message: &Term, to: &Term) -> Option<Doubt> {
        let own = || self.messages.matches(message).map(|it| self.sends[it]).filter(|send| send.could_be_from(from));
        self.messages.unmatched(message, "no send could match").or_else(|| match own().next() {
            None if from.is_variable() => None,
            None => Some(format!("{from} has no such send.").into()),
            Some(_) if self.is_governed || own().any(|send| send.could_be_to(to)) => None,
            Some(_) => Some(format!("no such send is to {to}.").into()),
        })
    }

    fn unlearned(&self, id: &Term, fact: &Term) -> Option<Doubt> {
        let mut facts = self.facts.borrow_mut();
        let learnable = facts.entry(id.agent_name()).or_insert_with(|| {
            let at_first = self.lcc.answers(&self.lcc.start(), &Term::named("knows", [id.clone(), Term::Anonymous]));
            Candidates::new(
                self.lcc.learnable(id).into_iter().chain(at_first.iter().map(|it| &it.arguments()[1])).cloned(),
            )
        });
        let lack = if id.is_variable() { "no agent ever learns".into() } else { format!("{id} never learns") };
        learnable.unmatched(fact, &lack)
    }
}

impl Vocabulary for LccVocabulary<'_> {
    fn goals(&self) -> &'static [(&'static str, usize)] {
        Lcc::GOALS
    }

    fn agent_arguments(&self, goal: &str) -> &'static [usize] {
        match goal {
            "sent" => &[0, 2],
            "before" | "now" => &[],
            _ => &[0],
        }
    }

    fn agents(&self) -> Vec<String> {
        Model::agents(self.lcc, &self.lcc.start())
    }

    fn defines(&self, name: &str) -> bool {
        [&self.roles, &self.messages].iter().any(|candidates| candidates.has_name(name))
    }

    fn written_messages(&self) -> Vec<layer::WrittenMessage<'_>> {
        self.lcc.written_messages()
    }

    fn doubt(&self, goal: &Term) -> Option<Doubt> {
        match goal.parts()? {
            ("sent", [from, message, to, ..]) => self.unsent(from, message, to),
            ("waiting", [to, message]) => self.unsent(&Term::Anonymous, message, to),
            ("plays", [id, role]) => {
                self.roles.unmatched(role, "no clause defines the role").map(Doubt::last).or_else(|| {
                    (!self.lcc.could_come_to_play(id, role)).then(|| format!("{id} never comes to that role.").into())
                })
            }
            ("knows", [id, fact]) => self.unlearned(id, fact),
            ("crashed", _) => (!self.lcc.has_faults()).then(|| "nobody crashes without `faults([crash(1)]).`".into()),
            _ => None,
        }
    }
}
