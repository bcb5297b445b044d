//! Why a property's goal about a social state can never hold.

use layer::{Doubt, Linting, Vocabulary, WrittenMessage, unmatched};
use logic::Term;
use syntax::Diagnostic;
use syntax::acl_lexer::{Lexeme, tokens};
use syntax::order;

use super::AclLayer;
use crate::Acl;
use crate::inspect::goals::ATTITUDES;
use crate::read::ast::{ActPattern, Statement};
use crate::run::nesting::DONE;
use crate::run::pledges::Stage;

impl Vocabulary for AclLayer {
    fn goals(&self) -> &'static [(&'static str, usize)] {
        Acl::GOALS
    }

    fn agent_arguments(&self, goal: &str) -> &'static [usize] {
        match goal {
            "variable" | "now" => &[],
            "commitment" => &[0, 1],
            _ => &[0],
        }
    }

    fn agents(&self) -> Vec<String> {
        self.rules.acl.scripted_agents().map(String::from).collect()
    }

    fn lint(&self, linting: &Linting) -> Vec<Diagnostic> {
        let openings = self.rules.is_alone.then(|| self.rules.acl.lint_openings()).flatten();
        self.rules
            .acl
            .lint()
            .into_iter()
            .filter(|it| self.rules.acl.part_at(it.span).is_none())
            .chain(openings)
            .chain(self.rules.acl.lint_replacements(linting.files))
            .collect()
    }

    fn written_messages(&self) -> Vec<WrittenMessage<'_>> {
        let (acl, specification) = (&self.rules.acl, &self.rules.acl.specification);
        let scripted = acl.placed_acts().map(|(act, span)| WrittenMessage {
            lists: scenario::Lists::AsSets,
            ..WrittenMessage::new(&specification.message_of(act), &[], span)
        });
        let allowed = specification.statements().flat_map(Statement::with_inner).flat_map(Statement::acts);
        let named = |it: &ActPattern| WrittenMessage {
            is_name: true,
            ..WrittenMessage::new(&Term::atom(&it.performative), &[], it.span)
        };
        scripted.chain(allowed.filter(|it| acl.part_at(it.span).is_none()).map(named)).collect()
    }

    fn mentions(&self, name: &str) -> bool {
        let is_apart = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() && c != '_');
        let name = &*syntax::as_typed(name);
        let is_word_in = |text: &String| {
            let mut places = text.match_indices(name).map(|(at, _)| at);
            places
                .any(|at| is_apart(text[..at].chars().next_back()) && is_apart(text[at + name.len()..].chars().next()))
        };
        self.defines(name)
            || self.rules.acl.specification.ontology.mentions(name)
            || self.rules.texts.iter().any(is_word_in)
    }

    /// The engine's own words, those of its published parts, and the names that it makes for conversations.
    fn defines(&self, name: &str) -> bool {
        let is_made = name.contains('_') && (self.rules.acl.specification.nests || !self.rules.is_alone);
        [&Stage::WORDS[..], &layer::REPUTATION_COUNTS, &ATTITUDES.map(|(_, word)| word), &["null", DONE]]
            .iter()
            .any(|words| words.contains(&name))
            || self.rules.acl.specification.parts.iter().any(|part| tokens(part.text).any(|token| token.text == name))
            || is_made && name.ends_with(|it: char| it.is_ascii_digit())
    }

    fn doubt(&self, goal: &Term) -> Option<Doubt> {
        if let Some(("variable", [id, ..])) =
            goal.parts().filter(|_| self.rules.is_alone && !self.rules.acl.specification.nests)
            && let Some(why) = unmatched(id, self.rules.acl.scripted_conversations(), "the script has no conversation")
        {
            return Some(why);
        }
        match goal.parts() {
            Some(("commitment", _)) if self.rules.acl.specification.pledged.is_empty() => {
                return Some("there is no `commit`.".into());
            }
            Some(("commitment", [_, _, condition, consequence, stage])) => {
                let acts = [condition, consequence].into_iter().filter(|it| **it != Term::atom("true"));
                let unknown = acts.filter_map(|act| self.unmentioned("commitment", act)).next();
                return unknown
                    .or_else(|| unmatched(stage, Stage::WORDS.map(Term::atom).into_iter(), "no commitment is ever"));
            }
            Some(("reputation", [_, measure, _])) => {
                return unmatched(
                    measure,
                    layer::REPUTATION_COUNTS.map(Term::atom).into_iter(),
                    "a reputation has no count of",
                );
            }
            Some(("expressed", _)) => return None,
            _ => {}
        }
        let (name, object) = goal.parts().and_then(|(name, arguments)| Some((name, arguments.get(1)?)))?;
        self.unmentioned(name, object).or_else(|| match name {
            "obliged" | "permitted" => {
                let (acts, verb) = (
                    self.rules.acl.regulated(name == "obliged"),
                    if name == "obliged" { "obliges" } else { "permits" },
                );
                let performative = object.name().map_or(Term::Anonymous, Term::Atom);
                unmatched(&performative, acts.map(Term::atom), &format!("no rule {verb} anyone to"))
            }
            "committed" => (!self.rules.acl.can_commit()).then(|| "no statement makes a commitment.".into()),
            _ => None,
        })
    }
}

impl AclLayer {
    fn unmentioned(&self, name: &str, object: &Term) -> Option<Doubt> {
        let word = object.parts()?.0;
        let is_known = self.mentions(word) || (name == "variable" && ["time", "violator", "protocol"].contains(&word));
        let lack = (!is_known).then(|| format!("the specification and the script never mention `{word}`."))?;
        let words = self.rules.texts.iter().flat_map(|text| tokens(text));
        let words = words.filter(|token| matches!(token.lexeme, Lexeme::Word | Lexeme::Variable));
        let words = order::set_of(words.map(|token| token.text.to_string()));
        Some(Doubt::unknown(lack, word, words.iter().map(String::as_str)))
    }
}
