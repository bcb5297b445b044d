//! The facts with which other interpreters give a cast and its knowledge.

use logic::Functor;
use model::MAX_AGENTS;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{Diagnostic, Kind, Record, Span, Tree};

use super::{Clause, Items, Translation, Usage, functor};
use crate::cast::{Entry, agent_name};

const KINDS: [&str; 6] = ["initial", "necessary", "optional", "auxiliary", "cyclic", "uncommitted"];
/// Only the first problems are ever listed, and a search for a near miss to each of thousands would be slow.
const MOST_SEARCHES: usize = 200;

/// XLCC's `head([{jid: "id", role: "name"}])`.
pub(crate) struct Header {
    pub(crate) records: Vec<Record>,
    pub(crate) span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum Declaration<'a> {
    /// `r(Role, Kind, Min, Max)`, of OpenKnowledge and LiJ.
    Role { role: &'a Tree, is_cyclic: bool, count: usize },
    /// XLCC's `plays(id, role)`.
    Plays { id: &'a Tree, role: &'a Tree },
    /// XLCC's `a(Role, Var)`.
    Start(&'a Tree),
    /// XLCC's `knows(…)` or `iid(…)`, and why it is of no use here.
    Ignored(&'static str),
    /// scalsc's `a(Role, id)`.
    Agent { id: &'a Tree, role: &'a Tree },
    /// scalsc's `known(id, Fact)`.
    Known { id: &'a Tree, fact: &'a Tree, is_exact: bool },
}

impl<'a> Declaration<'a> {
    /// What a fact would declare, by its shape alone.
    pub(crate) fn of(fact: &'a Tree) -> Option<Declaration<'a>> {
        let is_id = |id| agent_name(id).is_some();
        Some(match fact.callable()? {
            ("r", [role, kind, bounds @ ..]) if role.callable().is_some() && bounds.len() <= 2 => {
                let kind = kind.atom().filter(|kind| KINDS.contains(kind))?;
                let count = match bounds.first().map(|least| &least.kind) {
                    Some(Kind::Integer(least @ 0..)) => (*least).min(MAX_AGENTS as i64 + 1) as usize,
                    Some(_) => return None,
                    None => usize::from(!matches!(kind, "optional" | "auxiliary")),
                };
                Declaration::Role { role, is_cyclic: kind == "cyclic", count }
            }
            ("plays", [id, role]) if is_id(id) && role_name(role).is_some() => Declaration::Plays { id, role },
            ("a", [role, Tree { kind: Kind::Variable(_), .. }]) if role.callable().is_some() => {
                Declaration::Start(role)
            }
            ("a", [role, id]) if is_id(id) && role.callable().is_some() => Declaration::Agent { id, role },
            ("known", [id, fact, rest @ ..]) if is_id(id) && rest.len() <= 1 => {
                Declaration::Known { id, fact, is_exact: rest.is_empty() }
            }
            ("knows", [_]) => {
                Declaration::Ignored("`knows` is ignored: nothing is fetched, so its constraints are open.")
            }
            ("iid", [_]) => Declaration::Ignored("`iid` is ignored: a run needs no interaction id."),
            _ => return None,
        })
    }
}

fn role_name(role: &Tree) -> Option<&str> {
    if let Kind::Text(name) = &role.kind { Some(name) } else { Some(role.callable()?.0) }
}

/// Takes the declarations out of the facts, and puts in what they declare. Returns the cyclic roles.
pub(super) fn read(items: &mut Items, usage: &Usage) -> FxHashSet<Functor> {
    let (clauses, headers) = (std::mem::take(&mut items.clauses), std::mem::take(&mut items.headers));
    let definitions = std::mem::take(&mut items.definitions);
    let mut casting = Casting {
        items,
        heads: FxHashMap::default(),
        starts: FxHashMap::default(),
        cast: FxHashMap::default(),
        functors: FxHashSet::default(),
        names: Vec::new(),
    };
    for (role, _) in definitions.iter().filter_map(|definition| definition.head.pair("a")) {
        casting.functors.extend(functor(role));
        casting.names.extend(role_name(role));
        casting.heads.entry(role_name(role).unwrap_or_default()).or_insert(role);
    }
    let declared = casting.recognise(&clauses, !headers.is_empty(), usage);
    let declarations: Vec<_> =
        clauses.iter().zip(&declared).filter_map(|(clause, it)| Some((clause.span, (*it)?))).collect();
    casting.name_agents(&declarations, &headers);
    let cyclic = casting.fill_roles(&declarations);
    let known = casting.share_knowledge(&declarations);
    let is_fact: Vec<_> = declared.iter().map(Option::is_none).collect();
    items.clauses =
        clauses.into_iter().zip(is_fact).filter_map(|(it, is_fact)| is_fact.then_some(it)).chain(known).collect();
    items.definitions = definitions;
    cyclic
}

struct Casting<'a> {
    items: &'a mut Items,
    /// The role in the first clause of each name.
    heads: FxHashMap<&'a str, &'a Tree>,
    /// Of each clause's role, in the order written.
    names: Vec<&'a str>,
    functors: FxHashSet<Functor>,
    /// The role in the first bodiless clause of each name.
    starts: FxHashMap<&'a str, &'a Tree>,
    /// Each agent's position among the entries.
    cast: FxHashMap<String, usize>,
}

impl<'a> Casting<'a> {
    /// In a file of our own kinds, a fact declares only if nothing asks about it and its kind names a role here.
    /// Beside `agent` lines, only `r` does.
    fn recognise(&mut self, clauses: &'a [Clause], has_header: bool, usage: &Usage) -> Vec<Option<Declaration<'a>>> {
        let is_foreign = |clause: &Clause| self.items.origin(clause.span.file).extension.is_some();
        let shape = |clause: &'a Clause| {
            let declaration = Declaration::of(&clause.head).filter(|_| clause.body.is_none())?;
            let is_free = self.items.entries.is_empty() || matches!(declaration, Declaration::Role { .. });
            (is_foreign(clause) || (is_free && !usage.mentions(&clause.head))).then_some(declaration)
        };
        let shapes: Vec<_> = clauses.iter().map(shape).collect();
        let (mut has_roles, mut has_plays, mut has_agents) = (false, has_header, false);
        for declaration in shapes.iter().flatten() {
            match declaration {
                Declaration::Role { role, .. } => has_roles |= self.is_defined(role),
                Declaration::Plays { role, .. } => has_plays |= self.is_defined(role),
                Declaration::Agent { role, .. } => has_agents |= self.is_defined(role),
                _ => {}
            }
        }
        let holds = |declaration: &Declaration| match declaration {
            Declaration::Role { .. } => has_roles,
            Declaration::Start(role) => has_plays || self.is_defined(role),
            Declaration::Plays { .. } | Declaration::Ignored(_) => has_plays,
            Declaration::Agent { .. } => has_agents,
            Declaration::Known { .. } => has_agents || has_plays || has_roles,
        };
        clauses.iter().zip(shapes).map(|(clause, shape)| shape.filter(|it| is_foreign(clause) || holds(it))).collect()
    }

    fn is_defined(&self, role: &Tree) -> bool {
        role_name(role).is_some_and(|name| self.heads.contains_key(name))
    }

    /// The declarations that name their agents: XLCC's and scalsc's.
    fn name_agents(&mut self, declarations: &[(Span, Declaration<'a>)], headers: &[Header]) {
        let lines = self.items.entries.iter().enumerate();
        self.cast = lines.filter_map(|(position, entry)| Some((entry.name()?, position))).collect();
        for (_, declaration) in declarations {
            if let Declaration::Start(role) = declaration {
                self.starts.entry(role_name(role).unwrap_or_default()).or_insert(role);
                self.items.starts.push((*role).clone());
            }
        }
        for Header { records, span } in headers {
            let agent = |record: &Record| {
                let field = |key| record.iter().find(|(found, value)| found == key && value.atom() != Some(""));
                self.enlist(&field("jid")?.1, &field("role")?.1, true, *span)
            };
            let agents = records.iter().filter_map(agent).collect();
            self.ignore(*span, "Only the agents and their roles are read from this block. Nothing is fetched.");
            self.items.translations.push(Translation::Cast { span: *span, agents, is_exact: false });
        }
        for &(span, declaration) in declarations {
            let agent = match declaration {
                Declaration::Plays { id, role } => {
                    self.items.origins.entry(span.file.0).or_default().declares_xlcc = true;
                    self.enlist(id, role, !matches!(role.kind, Kind::Compound(..)), span)
                }
                Declaration::Agent { id, role } => {
                    self.items.origins.values_mut().for_each(|origin| origin.spells_scalsc = true);
                    self.enlist(id, role, false, span)
                }
                Declaration::Ignored(why) => {
                    self.ignore(span, why);
                    None
                }
                Declaration::Start(_) => None,
                Declaration::Role { .. } | Declaration::Known { .. } => continue,
            };
            let is_exact = agent.is_some();
            self.items.translations.push(Translation::Cast { span, agents: Vec::from_iter(agent), is_exact });
        }
    }

    fn ignore(&mut self, span: Span, why: &str) {
        self.items.origins.entry(span.file.0).or_default().declares_xlcc = true;
        self.items.diagnostics.push(Diagnostic::warning(span, why));
    }

    /// `r` gives a cast when there is no other. Returns the cyclic roles.
    fn fill_roles(&mut self, declarations: &[(Span, Declaration)]) -> FxHashSet<Functor> {
        let (mut cyclic, gives_cast) = (FxHashSet::default(), self.items.entries.is_empty());
        for &(span, declaration) in declarations {
            let Declaration::Role { role, is_cyclic, count } = declaration else { continue };
            let name = role_name(role).unwrap_or_default();
            let fits = functor(role).is_some_and(|functor| self.functors.contains(&functor));
            let role = self.heads.get(name).copied().filter(|_| !fits).unwrap_or(role);
            cyclic.extend(functor(role).filter(|_| is_cyclic));
            let (mut agents, mut numbers) = (Vec::new(), usize::from(count > 1)..);
            while gives_cast && agents.len() < count && self.cast.len() <= MAX_AGENTS {
                let numbered = |number| if number == 0 { name.to_owned() } else { format!("{name}{number}") };
                let id = numbers.by_ref().map(numbered).find(|id| !self.cast.contains_key(id)).unwrap_or_default();
                let Some(agent) = self.enlist(&Tree::new(Kind::Atom(id), span), role, false, span) else { break };
                agents.push(agent);
            }
            self.items.translations.push(Translation::Cast { span, agents, is_exact: false });
        }
        cyclic
    }

    /// Adds an agent to the cast, and returns it with its starting role.
    fn enlist(&mut self, id: &Tree, role: &Tree, needs_arguments: bool, span: Span) -> Option<(Tree, Tree)> {
        let (agent, name) = (agent_name(id)?, role_name(role)?);
        let Some(head) = self.heads.get(name).copied() else {
            if !self.items.unreadable_roles.iter().any(|role| role == name) {
                let message = format!("No clause defines the role `{name}`, so `{agent}` is left out of the cast.");
                let searched = if self.items.diagnostics.len() < MOST_SEARCHES { usize::MAX } else { 0 };
                let roles = self.names.iter().copied().take(searched);
                self.items.diagnostics.push(Diagnostic::warning(role.span, message).with_nearest(role, roles));
            }
            return None;
        };
        if let Some(earlier) = self.cast.get(&agent) {
            // The files of the two sides of a protocol each name the whole cast.
            if self.items.entries[*earlier].role_name() != name {
                let message = format!("`{agent}` is already in the cast, so it does not start as `{name}`.");
                self.items.diagnostics.push(Diagnostic::warning(id.span, message));
            }
            return None;
        }
        let role = if needs_arguments { self.starts.get(name).copied().unwrap_or(head) } else { role };
        self.items.entries.push(Entry::new(id.clone(), false, role, span).ok()?);
        self.cast.insert(agent, self.items.entries.len() - 1);
        Some((id.clone(), role.clone()))
    }

    /// The private facts that `known` gives.
    fn share_knowledge(&mut self, declarations: &[(Span, Declaration)]) -> Vec<Clause> {
        let mut clauses = Vec::new();
        for &(span, declaration) in declarations {
            let Declaration::Known { id: who, fact, is_exact } = declaration else { continue };
            let id = agent_name(who).unwrap_or_default();
            let Some(&position) = self.cast.get(&id) else {
                let message = format!("No line of the cast names `{id}`, so nobody knows this.");
                self.items.diagnostics.push(Diagnostic::warning(who.span, message));
                continue;
            };
            clauses.push(Clause { owner: Some(position), head: fact.clone(), body: None, span });
            let owner = self.items.entries[position].span;
            self.items.translations.push(Translation::Known { span, id, fact: fact.span, owner, is_exact });
        }
        clauses
    }
}
