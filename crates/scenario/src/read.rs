//! Reads the items of `.scenario` and `.lcc` files.

use logic::{Knowledge, Variables};
use model::MAX_AGENTS;
use rustc_hash::FxHashSet;
use syntax::{ARGUMENT_PRIORITY, Diagnostic, FileId, Kind, Reader, Sequence, Span, Tree};

use crate::{Claim, Definition, Member, Network, Property, Scenario, Sentinel};

/// Gathers one scenario from several files.
#[derive(Default)]
pub struct ScenarioReader {
    scenario: Scenario,
    common: Knowledge,
    definitions: Vec<Definition>,
    diagnostics: Vec<Diagnostic>,
    agent_names: FxHashSet<String>,
    property_names: FxHashSet<String>,
    network_is_set: bool,
    /// Whose knowledge the next clause is: the latest agent of this file, or everyone's.
    owner: Option<usize>,
}

impl ScenarioReader {
    pub fn read(&mut self, file: FileId, text: &str) {
        let mut reader = Reader::new(file, text);
        self.owner = None;
        while reader.begin_item() {
            if let Err(diagnostic) = self.item(&mut reader) {
                self.diagnostics.push(diagnostic);
            }
        }
        self.diagnostics.extend(reader.into_diagnostics());
    }

    pub fn finish(self) -> (Scenario, Vec<Definition>, Vec<Diagnostic>) {
        (Scenario { common: self.common.into(), ..self.scenario }, self.definitions, self.diagnostics)
    }

    fn item(&mut self, reader: &mut Reader) -> Result<(), Diagnostic> {
        if reader.declaration("agent") {
            let id = reader.term(0);
            reader.expect("plays");
            let role = reader.term(ARGUMENT_PRIORITY);
            return reader.end_item().map_or(Ok(()), |span| self.add_member(&id, &role, span));
        }
        let keywords = ["always", "sometimes", "eventually", "whenever", "bound"];
        if let Some(keyword) = keywords.into_iter().find(|keyword| reader.declaration(keyword)) {
            return self.property(keyword, reader);
        }
        if let Some(keyword) = ["agents", "measure"].into_iter().find(|keyword| reader.declaration(keyword)) {
            return Err(Diagnostic::error(reader.skip_item(), format!("`{keyword}` is not supported yet.")));
        }
        let head = reader.term(1199);
        if reader.eat("::") {
            let body = reader.body(Sequence::Steps);
            match reader.end_item() {
                Some(_) => self.definitions.push(Definition { head, body }),
                None => self.scenario.unreadable_roles.extend(role_name(&head)),
            }
            return Ok(());
        }
        if head.pair("a").is_some() && reader.continues_with_a_step() {
            self.scenario.unreadable_roles.extend(role_name(&head));
            reader.expect("::");
            reader.body(Sequence::Steps);
        }
        let body = reader.eat(":-").then(|| reader.body(Sequence::Goals));
        reader.end_item().map_or(Ok(()), |_| self.add_clause(&head, body.as_ref()))
    }

    fn add_member(&mut self, id: &Tree, role: &Tree, span: Span) -> Result<(), Diagnostic> {
        let term = Variables::default().template(id);
        let Some(name) = term.agent_name() else {
            let message = "Expected an agent's name, which starts with a small letter or stands in quotes.";
            return Err(Diagnostic::error(id.span, message));
        };
        if role.callable().is_none() {
            return Err(Diagnostic::error(role.span, "Expected a role, which starts with a small letter."));
        }
        if !self.agent_names.insert(name.clone()) {
            return Err(Diagnostic::error(id.span, format!("`{name}` is already in the cast.")));
        }
        self.owner = Some(self.scenario.cast.len());
        let role = Variables::default().template(role);
        self.scenario.cast.push(Member { id: term, name, role, knowledge: Knowledge::default(), span });
        if self.scenario.cast.len() == MAX_AGENTS + 1 {
            return Err(Diagnostic::error(
                span,
                format!("The cast has more than {MAX_AGENTS} agents, which is the limit."),
            ));
        }
        Ok(())
    }

    fn property(&mut self, keyword: &str, reader: &mut Reader) -> Result<(), Diagnostic> {
        let name = (keyword != "bound").then(|| reader.term(0));
        reader.expect("::");
        let mut variables = Variables::default();
        let trigger = (keyword == "whenever").then(|| {
            let trigger = variables.goals(&reader.term(1199));
            reader.expect("leads_to");
            trigger
        });
        let goals = variables.goals(&reader.body(Sequence::Goals));
        let Some(span) = reader.end_item() else { return Ok(()) };
        let name = match name {
            None => keyword.to_owned(),
            Some(Tree { kind: Kind::Atom(name), .. }) if self.property_names.insert(name.clone()) => name,
            Some(Tree { kind: Kind::Atom(name), span, .. }) => {
                return Err(Diagnostic::error(span, format!("Another property is already named `{name}`.")));
            }
            Some(other) => return Err(Diagnostic::error(other.span, "Expected the property's name, a plain word.")),
        };
        let claim = match (keyword, trigger) {
            (_, Some(trigger)) => Claim::Whenever { trigger, response: goals },
            ("always", _) => Claim::Always(goals),
            ("sometimes", _) => Claim::Sometimes(goals),
            ("eventually", _) => Claim::Eventually(goals),
            _ => Claim::Bound(goals),
        };
        self.scenario.properties.push(Property { name, claim, span });
        Ok(())
    }

    fn add_clause(&mut self, head: &Tree, body: Option<&Tree>) -> Result<(), Diagnostic> {
        match (head.callable(), body) {
            (Some(("network", [kind])), None) => self.set_network(kind),
            (Some(("may_wait", [role])), None) => {
                self.scenario.may_wait.push(Variables::default().template(role));
                Ok(())
            }
            (Some(("clock", [limit, rest @ ..])), None) if rest.len() < 2 => self.set_clock(limit, rest.first()),
            (Some(("sentinel", powers @ ([] | [Tree { kind: Kind::List(..), .. }]))), None) => {
                self.set_sentinel(powers.first())
            }
            (Some(("faults", [_])), None) => {
                Err(Diagnostic::warning(head.span, "`faults` is not supported yet, so it has no effect."))
            }
            (Some(("a", [_, _])), Some(_)) => {
                Err(Diagnostic::error(head.span, "Expected `::` after a role's head: `:-` is for rules."))
            }
            _ if matches!(head.kind, Kind::Chain(..))
                || ["=>", "<=", "<-"].iter().any(|op| head.pair(op).is_some()) =>
            {
                let message =
                    "Expected a fact, a rule or `a(Role, Id) ::` here. Did a full stop end the clause too soon?";
                Err(Diagnostic::error(head.span, message))
            }
            _ => match self.owner {
                Some(owner) => self.scenario.cast[owner].knowledge.add(head, body),
                None => self.common.add(head, body),
            },
        }
    }

    /// `urgent` speaks to a verifier. A run always lets the agents move first.
    fn set_clock(&mut self, limit: &Tree, manner: Option<&Tree>) -> Result<(), Diagnostic> {
        match (&limit.kind, manner.filter(|manner| manner.atom() != Some("urgent"))) {
            (_, Some(manner)) => return Err(Diagnostic::error(manner.span, "Expected `urgent`.")),
            (Kind::Integer(limit @ 0..), _) => self.scenario.clock = Some(*limit as u64),
            _ => return Err(Diagnostic::error(limit.span, "Expected the clock's last time, which is a whole number.")),
        }
        Ok(())
    }

    fn set_sentinel(&mut self, powers: Option<&Tree>) -> Result<(), Diagnostic> {
        let sentinel = self.scenario.sentinel.insert(Sentinel::default());
        let Some(Tree { kind: Kind::List(powers, _), .. }) = powers else { return Ok(()) };
        for power in powers {
            match power.callable() {
                Some(("content", [])) => sentinel.compares_content = true,
                Some(("evict", [Tree { kind: Kind::Integer(count @ 1..), .. }])) => {
                    sentinel.evicts = u32::try_from(*count).ok()
                }
                _ => {
                    return Err(Diagnostic::error(
                        power.span,
                        "Expected `content`, or `evict(N)` with a number of offences.",
                    ));
                }
            }
        }
        Ok(())
    }

    fn set_network(&mut self, kind: &Tree) -> Result<(), Diagnostic> {
        let network = match kind.atom() {
            Some("unordered") => Network::Unordered,
            Some("fifo") => Network::Fifo,
            _ => return Err(Diagnostic::error(kind.span, "Expected `unordered` or `fifo`.")),
        };
        if std::mem::replace(&mut self.network_is_set, true) && network != self.scenario.network {
            return Err(Diagnostic::error(kind.span, "The network is already set to the other kind."));
        }
        self.scenario.network = network;
        Ok(())
    }
}

fn role_name(head: &Tree) -> Option<String> {
    Some(head.callable()?.1.first()?.callable()?.0.to_owned())
}
