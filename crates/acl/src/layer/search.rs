//! An ACL in a search.

use std::rc::Rc;

use api::FileKind;
use layer::{Cells, Layer, Searchable, Starter, Viewpoint};
use logic::{ClockUse, Term, resembles};
use syntax::Span;

use super::AclLayer;
use super::tasks::Tasks;
use crate::State;
use crate::run::key::asks;
use crate::run::state::Conversation;

impl AclLayer {
    /// The order in which they appeared gives the movers their numbers.
    pub(super) fn movers_key(&self, state: &State) -> String {
        let movers = self.rules.is_alone.then(|| state.agents.in_order()).into_iter().flatten();
        movers.map(|(name, ())| format!("{name} ")).collect()
    }

    /// Whether a conversation could still matter, though nobody will speak in it again. The answer then never changes.
    pub(super) fn still_matters(&self, conversation: &Conversation, viewpoint: &Viewpoint) -> bool {
        let (acl, asks_for) =
            (&self.rules.acl, |force| asks(&viewpoint.asked, force, [Term::Anonymous, Term::Anonymous]));
        let can_revive = viewpoint.does_time_pass && conversation.propositions.get("violation").is_some();
        let can_change = acl.reads_time() || acl.specification.evicts() || can_revive;
        let is_seen = conversation.contingent.len() > 0 && (asks_for("obliged") || asks_for("permitted"));
        let is_read = conversation.pledges.len() > 0
            && asks(&viewpoint.asked, "commitment", [const { Term::Anonymous }; 5])
            || asks_for("expressed");
        let is_open =
            conversation.protocol().is_some() && !conversation.is_over() || conversation.owed().next().is_some();
        is_read || is_open && (can_change || is_seen || acl.specification.rules_read_reputation)
    }
}

impl Searchable for AclLayer {
    fn key(&self, asked: &[Term]) -> String {
        format!("{}\n{}", self.rules.acl.specification.key(&self.state, asked), self.movers_key(&self.state))
    }

    /// Under an institution, a conversation has the number of its instance. Otherwise its name is the script's.
    fn numbers_in_use(&self, viewpoint: &Viewpoint) -> Option<Vec<u64>> {
        let sees_numbers = self.rules.leads
            || self.rules.acl.specification.nests
            || asks(&viewpoint.asked, "variable", [const { Term::Anonymous }; 3]);
        let kept = self.state.conversations.by_key().filter(|(_, it)| self.still_matters(it, viewpoint));
        (!sees_numbers).then(|| kept.filter_map(|(id, _)| id.parse().ok()).collect())
    }

    fn renumbered(&self, in_use: &[u64]) -> Option<Rc<dyn Layer>> {
        let mut state = self.state.without_conversations();
        for (id, conversation) in self.state.conversations.in_order() {
            let position = id.parse().ok().and_then(|id| in_use.binary_search(&id).ok());
            position.into_iter().for_each(|it| state.put((it + 1).to_string().into(), conversation.clone()));
        }
        Some(self.at(state))
    }

    fn cells(&self, viewpoint: &Viewpoint) -> Option<Box<dyn Cells>> {
        // A task sees one conversation, and with these an act in one can change another.
        let specification = &self.rules.acl.specification;
        // Cells also hold each deadline as a time, which a search may forget.
        let forgets_deadlines =
            specification.has_deadlines && !viewpoint.has_last_time && !specification.reads_absolute_time();
        (!specification.nests && !specification.rules_read_reputation && !forgets_deadlines)
            .then(|| Box::new(Tasks::new(self, viewpoint)) as _)
    }

    fn answers(&self, goal: &Term) -> Vec<Term> {
        self.state.answers(goal)
    }

    fn unlisted(&self, goal: &Term) -> String {
        match goal.parts() {
            Some((force @ ("obliged" | "permitted"), [_, act])) if !matches!(act, Term::Anonymous | Term::Atom(_)) => {
                self.state.spell_relations(force)
            }
            Some(("reputation", _)) => self.rules.acl.specification.offences_key(&self.state, &[]),
            // The clock and the conversations are different cells, and a conversation's own time hides the clock's.
            _ if self.shows_time(goal) => {
                let own = self.state.conversations.by_key().map(|(_, it)| it.variables.get("time").is_some());
                format!("{} {:?}", self.state.time, Vec::from_iter(own))
            }
            _ => String::new(),
        }
    }

    fn clock_use(&self) -> ClockUse {
        if self.rules.acl.specification.reads_absolute_time() { ClockUse::Free } else { ClockUse::Unread }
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
