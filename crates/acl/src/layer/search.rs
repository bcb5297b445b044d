//! An ACL in a search.

use api::FileKind;
use layer::{Layer, Searchable, Starter};
use logic::{ClockUse, Term, resembles};
use model::Model;
use syntax::Span;

use super::AclLayer;

impl Searchable for AclLayer {
    fn key(&self, asked: &[Term]) -> String {
        let mut lines = vec![self.rules.acl.key(&self.state)];
        // The order in which they appeared gives the movers their numbers.
        lines.extend(self.rules.is_alone.then(|| self.agents_from(0).join(" ")));
        let violator = asked.iter().find(|goal| matches!(goal.parts(), Some(("violator", _))));
        lines.extend(violator.map(|goal| format!("{:?}", self.state.answers(goal))));
        lines.join("\n\n")
    }

    fn answers(&self, goal: &Term) -> Vec<Term> {
        self.state.answers(goal)
    }

    fn unlisted(&self, goal: &Term) -> String {
        match goal.parts() {
            Some((force @ ("obliged" | "permitted"), [_, act])) if !matches!(act, Term::Anonymous | Term::Atom(_)) => {
                self.state.spell_relations(force)
            }
            _ => String::new(),
        }
    }

    fn clock_use(&self) -> ClockUse {
        if self.rules.acl.reads_time() { ClockUse::Free } else { ClockUse::Unread }
    }

    fn shows_time(&self, goal: &Term) -> bool {
        resembles(goal, &Term::named("variable", [Term::Anonymous, Term::atom("time"), Term::Anonymous]))
    }

    fn moves_read_time(&self) -> bool {
        self.rules.acl.acts_read_time()
    }

    fn minds_every_step(&self) -> bool {
        false
    }

    fn rule_spans(&self) -> Vec<Span> {
        self.rules.acl.rule_spans().collect()
    }

    fn defines_protocols(&self) -> bool {
        !self.rules.acl.protocols().is_empty()
    }

    fn starter(&self) -> Starter {
        let (acl, protocols) = (&self.rules.acl, self.rules.acl.protocols());
        let protocol = protocols.iter().find(|(_, opener)| opener.is_some()).or(protocols.first());
        let performative =
            protocol.and_then(|(_, opener)| opener.map(String::from)).or(acl.performatives().into_iter().next());
        let content = protocol.map_or("null".into(), |(name, _)| format!("{{protocol={name}}}"));
        Starter {
            lack: "nobody ever speaks. Add an opening act to a script.",
            lines: performative.map(|performative| format!("Ann, Ben, {performative}, {content}, 1")),
            kind: FileKind::Script,
        }
    }

    fn first_property(&self) -> Option<String> {
        Some(match self.rules.acl.regulated(true).next().map(Term::atom) {
            Some(act) => format!("sometimes owed :: obliged(_, {act})."),
            None => "always no_offender :: not(violator(_)).".into(),
        })
    }
}
