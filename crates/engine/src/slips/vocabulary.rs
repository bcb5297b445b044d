//! Each language's goals and agents, and why one of its goals can never hold.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use acl::Acl;
use acl::lexer::Lexeme;
use institution::Institution;
use lcc::{Lcc, WrittenSend};
use logic::Term;
use model::Model;
use verify::resembles;

use super::{Slip, unheard, unmatched};

/// What one layer lets a property ask.
pub(crate) trait Vocabulary {
    fn goals(&self) -> &'static [(&'static str, usize)];

    fn agents(&self) -> Vec<String>;

    /// Whether a name that is not among its agents might still turn out to be one.
    fn mentions(&self, _name: &str) -> bool {
        false
    }

    /// Why one of its own goals can never hold, as a clause of a sentence.
    fn doubt(&self, goal: &Term) -> Option<Slip>;
}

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

    /// The positions of those that the pattern could match.
    fn matches<'a>(&'a self, pattern: &'a Term) -> impl Iterator<Item = usize> {
        let named = |name| self.by_name.get(&name).into_iter().flatten().copied();
        let namesakes = pattern.parts().into_iter().flat_map(move |(name, _)| named(Some(name))).chain(named(None));
        let anything = (0..self.all.len()).take_while(|_| pattern.is_variable());
        anything.chain(namesakes.filter(|position| resembles(pattern, &self.all[*position])))
    }

    fn unmatched(&self, pattern: &Term, lack: &str) -> Option<Slip> {
        self.matches(pattern).next().map_or_else(|| unmatched(pattern, self.all.iter().cloned(), lack), |_| None)
    }
}

/// LCC, with what it sends, the roles that it defines and what its agents can learn.
pub(crate) struct Played<'a> {
    lcc: &'a Lcc,
    /// If so, a letter may reach others than its send names.
    is_governed: bool,
    sends: Vec<WrittenSend<'a>>,
    messages: Candidates,
    roles: Candidates,
    /// By agent, or for anyone.
    facts: RefCell<BTreeMap<Option<String>, Candidates>>,
}

impl<'a> Played<'a> {
    pub(crate) fn new(lcc: &'a Lcc, is_governed: bool) -> Played<'a> {
        let heads = lcc.role_heads().flat_map(|head| [Some(head.clone()), head.name().map(Term::Atom)]);
        let sends = Vec::from_iter(lcc.sends());
        let messages = Candidates::new(sends.iter().map(|send| send.message().clone()));
        Played { lcc, is_governed, sends, messages, roles: Candidates::new(heads.flatten()), facts: RefCell::default() }
    }

    fn unsent(&self, from: &Term, message: &Term, to: &Term) -> Option<Slip> {
        let own = || self.messages.matches(message).map(|it| self.sends[it]).filter(|send| send.could_be_from(from));
        self.messages.unmatched(message, "no send could match").or_else(|| match own().next() {
            None if from.is_variable() => None,
            None => Some(format!("{from} has no such send.").into()),
            Some(_) if self.is_governed || own().any(|send| send.could_be_to(to)) => None,
            Some(_) => Some(format!("no such send is to {to}.").into()),
        })
    }

    fn unlearned(&self, id: &Term, fact: &Term) -> Option<Slip> {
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

impl Vocabulary for Played<'_> {
    fn goals(&self) -> &'static [(&'static str, usize)] {
        Lcc::GOALS
    }

    fn agents(&self) -> Vec<String> {
        Model::agents(self.lcc, &self.lcc.start())
    }

    fn doubt(&self, goal: &Term) -> Option<Slip> {
        match goal.parts()? {
            ("sent", [from, message, to, ..]) => self.unsent(from, message, to),
            ("waiting", [to, message]) => self.unsent(&Term::Anonymous, message, to),
            ("plays", [id, role]) => {
                self.roles.unmatched(role, "no clause defines the role").map(Slip::last).or_else(|| {
                    (!self.lcc.could_come_to_play(id, role)).then(|| format!("{id} never comes to that role.").into())
                })
            }
            ("knows", [id, fact]) => self.unlearned(id, fact),
            ("crashed", _) => (!self.lcc.has_faults()).then(|| "nobody crashes without `faults([crash(1)]).`".into()),
            _ => None,
        }
    }
}

/// An ACL, with the texts of its specifications and scripts: any word in them may come to be a name.
pub(crate) struct Spoken<'a> {
    pub(crate) acl: &'a Acl,
    pub(crate) texts: Vec<Cow<'a, str>>,
    /// If so, only the script can open a conversation.
    pub(crate) is_alone: bool,
}

impl Vocabulary for Spoken<'_> {
    fn goals(&self) -> &'static [(&'static str, usize)] {
        Acl::GOALS
    }

    fn agents(&self) -> Vec<String> {
        self.acl.scripted_agents().map(String::from).collect()
    }

    fn mentions(&self, name: &str) -> bool {
        let is_apart = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() && c != '_');
        let name = &*syntax::as_typed(name);
        let is_word_in = |text: &Cow<str>| {
            let mut places = text.match_indices(name).map(|(at, _)| at);
            places
                .any(|at| is_apart(text[..at].chars().next_back()) && is_apart(text[at + name.len()..].chars().next()))
        };
        name == "null" || self.texts.iter().any(is_word_in)
    }

    fn doubt(&self, goal: &Term) -> Option<Slip> {
        if let Some(("variable", [id, ..])) = goal.parts().filter(|_| self.is_alone)
            && let Some(why) = unmatched(id, self.acl.scripted_conversations(), "the script has no conversation")
        {
            return Some(why);
        }
        let (name, object) = goal.parts().and_then(|(name, arguments)| Some((name, arguments.get(1)?)))?;
        self.unmentioned(name, object).or_else(|| match name {
            "obliged" | "permitted" => {
                let (acts, verb) =
                    (self.acl.regulated(name == "obliged"), if name == "obliged" { "obliges" } else { "permits" });
                let performative = object.name().map_or(Term::Anonymous, Term::Atom);
                unmatched(&performative, acts.map(Term::atom), &format!("no rule {verb} anyone to"))
            }
            "committed" => (!self.acl.can_commit()).then(|| "no statement makes a commitment.".into()),
            _ => None,
        })
    }
}

impl Spoken<'_> {
    fn unmentioned(&self, name: &str, object: &Term) -> Option<Slip> {
        let word = object.parts()?.0;
        let is_known = self.mentions(word) || (name == "variable" && ["time", "violator", "protocol"].contains(&word));
        let lack = (!is_known).then(|| format!("the specification and the script never mention `{word}`."))?;
        let words = self.texts.iter().flat_map(|text| acl::lexer::tokens(text));
        let words = words.filter(|token| matches!(token.lexeme, Lexeme::Word | Lexeme::Variable));
        let words = BTreeSet::from_iter(words.map(|token| token.text.to_string()));
        Some(Slip::unknown(lack, word, words.iter().map(String::as_str)))
    }
}

impl Vocabulary for Institution {
    fn goals(&self) -> &'static [(&'static str, usize)] {
        Institution::GOALS
    }

    fn agents(&self) -> Vec<String> {
        self.scripted_agents().filter_map(Term::agent_name).collect()
    }

    fn doubt(&self, goal: &Term) -> Option<Slip> {
        match goal.parts()? {
            ("get", [key, _]) => unmatched(key, self.keys().cloned(), "no property has the key"),
            ("count", [role, _]) | ("plays", [_, role]) => {
                unmatched(role, self.role_names().map(Term::atom), "there is no role").map(Slip::last)
            }
            ("said", [_, message, _]) => unheard(self, message),
            ("owes", [_, scene, message]) => unmatched(scene, self.scene_names().map(Term::atom), "there is no scene")
                .or_else(|| unheard(self, message)),
            _ => None,
        }
    }
}
