//! Each language's goals and agents, and why one of its goals can never hold.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use acl::Acl;
use acl::lexer::Lexeme;
use institution::Institution;
use lcc::Lcc;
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

    fn unmatched(&self, pattern: &Term, lack: &str) -> Option<Slip> {
        let mut namesakes = self.by_name.get(&pattern.parts().map(|(name, _)| name)).into_iter().flatten();
        let is_matched = pattern.is_variable() && !self.all.is_empty()
            || namesakes.any(|position| resembles(pattern, &self.all[*position]));
        if is_matched { None } else { unmatched(pattern, self.all.iter().cloned(), lack) }
    }
}

/// LCC, with what it sends and the roles that it defines.
pub(crate) struct Played<'a> {
    lcc: &'a Lcc,
    messages: Candidates,
    roles: Candidates,
}

impl<'a> Played<'a> {
    pub(crate) fn new(lcc: &'a Lcc) -> Played<'a> {
        let heads = lcc.role_heads().flat_map(|head| [Some(head.clone()), head.name().map(Term::Atom)]);
        Played { lcc, messages: Candidates::new(lcc.messages().cloned()), roles: Candidates::new(heads.flatten()) }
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
            ("sent" | "waiting", [_, message, ..]) => self.messages.unmatched(message, "no send could match"),
            ("plays", [_, role]) => self.roles.unmatched(role, "no clause defines the role").map(Slip::last),
            ("knows", [_, fact]) => {
                (!self.lcc.could_learn(fact.functor()?)).then(|| format!("no agent ever learns `{fact}`.").into())
            }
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
