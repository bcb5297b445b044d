//! Keys for a verifier. They leave out variables that no later step uses, and roles that no pattern can see.

use std::cell::OnceCell;
use std::fmt::Write;

use logic::{Bindings, Printer, Symbol, Term};
use rustc_hash::FxHashMap;
use syntax::order;

use crate::read::program::{Node, NodeId, NodeKind, Program};
use crate::run::key;
use crate::run::process::{Frame, Local, Process};
use crate::search::apart::{LocalState, Parcel};
use crate::{Lcc, State};

/// Past this many live variables, a key names those that have values and leaves out the rest.
const MOST_LISTED: usize = 64;

type Live = rpds::RedBlackTreeSet<usize>;

pub struct ReducedKey {
    /// By node: the slots that it, or what follows it in its clause, mentions.
    live: Vec<OnceCell<Live>>,
    /// What a receive can tell of a sender's roles.
    of_senders: VisibleRoles,
    /// What anything can tell of an agent's.
    of_agents: VisibleRoles,
    /// An assumed constraint makes a variable's name its value.
    keeps_names: bool,
}

#[derive(Clone, Default)]
struct VisibleRoles {
    sees_all: bool,
    /// For each name that is seen, whether its arguments are.
    names: FxHashMap<Symbol, bool>,
}

impl VisibleRoles {
    fn add(&mut self, pattern: &Term) {
        match pattern.name() {
            Some(name) => *self.names.entry(name).or_default() |= !pattern.arguments().is_empty(),
            None => self.sees_all = true,
        }
    }

    fn of<'a>(&self, roles: impl Iterator<Item = &'a Term>) -> Term {
        if self.sees_all {
            return Term::list(Vec::from_iter(roles.cloned()), Term::NIL);
        }
        let seen =
            |role: &Term| Some(if *self.names.get(&role.name()?)? { role.clone() } else { Term::Atom(role.name()?) });
        let mut seen: Vec<_> = roles.filter_map(seen).collect();
        order::sort_by_key(&mut seen, |role| role.parts().map(|(name, arguments)| (name, arguments.len())));
        seen.dedup();
        Term::list(seen, Term::NIL)
    }
}

impl ReducedKey {
    /// `asked` are the roles that properties ask about.
    pub fn new<'a>(lcc: &Lcc, asked: impl Iterator<Item = &'a Term>, keeps_names: bool) -> ReducedKey {
        let nodes = &lcc.program.nodes;
        let patterns = |of_sends: bool| {
            let exchanges = nodes.iter().filter(move |node| matches!(node.kind, NodeKind::Send(_)) == of_sends);
            exchanges.filter_map(|node| Some(&node.exchange()?.peer_role)).filter(|role| **role != Term::Anonymous)
        };
        let mut of_senders = VisibleRoles::default();
        patterns(false).for_each(|role| of_senders.add(role));
        let mut of_agents = of_senders.clone();
        patterns(true).for_each(|role| of_agents.add(role));
        asked.for_each(|role| of_agents.add(role));
        ReducedKey { live: vec![OnceCell::new(); nodes.len()], of_senders, of_agents, keeps_names }
    }

    /// One line for each agent and each letter.
    pub fn key(&self, lcc: &Lcc, state: &State) -> String {
        let mut lines = vec![format!("{:?}", state.faults_left)];
        for (agent, (standing, mail)) in state.split().into_iter().enumerate() {
            lines.push(self.local_key(lcc, agent, &standing));
            let mut mail: Vec<_> = mail.iter().map(|parcel| (parcel.sender(), self.parcel_key(parcel))).collect();
            key::sort_mail(&mut mail, lcc.network);
            lines.extend(mail.into_iter().map(|(_, letter)| letter));
        }
        lines.extend(state.transit_key(lcc.network, |envelope| self.parcel_key(&Parcel(envelope.clone()))));
        lines.join("\n")
    }

    pub fn parcel_key(&self, parcel: &Parcel) -> String {
        format!("from {} {}", parcel.sender(), self.printer().print(&self.contents(parcel)))
    }

    /// All that a receiver can tell of a letter, but for its sender.
    pub fn contents(&self, Parcel(envelope): &Parcel) -> Term {
        let roles = self.of_senders.of(envelope.sender_roles.iter_list());
        let terms = [&envelope.message, &roles, &envelope.addressed_to, &envelope.domains].into_iter();
        Term::list(Vec::from_iter(terms.chain(envelope.context_terms()).cloned()), Term::NIL)
    }

    pub fn local_key(&self, lcc: &Lcc, agent: usize, standing: &LocalState) -> String {
        let local = &standing.latest.after;
        let mut key = self.process_key(lcc, local, &mut Term::clone);
        for fact in local.facts.iter() {
            key += " knows ";
            key += &self.printer().print(fact);
        }
        key + &self.stance_key(lcc, agent, standing)
    }

    /// The same as [`ReducedKey::local_key`], but it only counts the facts, which may be many.
    pub fn key_without_facts(&self, lcc: &Lcc, agent: usize, standing: &LocalState) -> String {
        let local = &standing.latest.after;
        let mut key = self.process_key(lcc, local, &mut Term::clone);
        _ = write!(key, " knows {} opened {}", local.facts.count(), local.facts.conversations_opened());
        key + &self.stance_key(lcc, agent, standing)
    }

    /// Of what the agent has still to do. Each term that counts is spelt as `show` gives it.
    pub(super) fn process_key(&self, lcc: &Lcc, local: &Local, show: &mut dyn FnMut(&Term) -> Term) -> String {
        let (program, bindings, printer) = (&lcc.program, Bindings::new(local.variables), self.printer());
        let mut writer = Writer { reduced: self, program, bindings, printer, show, key: String::new() };
        writer.process(&local.process);
        writer.term(&local.constraints);
        writer.key
    }

    /// Of all that is neither its process nor its facts.
    pub(super) fn stance_key(&self, lcc: &Lcc, agent: usize, standing: &LocalState) -> String {
        let (local, mut key) = (&standing.latest.after, String::new());
        key.extend(key::answers(&standing.latest).into_iter().map(|told| format!(" {told}")));
        if let waited @ 1.. = if standing.waited == 0 { 0 } else { standing.waited.min(lcc.longest_wait(agent, local)) }
        {
            _ = write!(key, " waited {waited}");
        }
        key += if lcc.is_suspect(agent, local) { " unmoved" } else { "" };
        key + if standing.has_crashed() { " crashed" } else { "" }
    }

    fn printer(&self) -> Printer {
        if self.keeps_names { Printer::new(usize::MAX) } else { Printer::canonical() }
    }

    /// A node's set is made from that of the node after it, so a long chain is walked once.
    fn live(&self, program: &Program, id: NodeId) -> &Live {
        let cell = |id: NodeId| &self.live[id.0 as usize];
        let chain = std::iter::successors(Some(id), |id| program.node(*id).next);
        for id in Vec::from_iter(chain.take_while(|id| cell(*id).get().is_none())).into_iter().rev() {
            let later = program.node(id).next.and_then(|next| cell(next).get()).cloned().unwrap_or_default();
            cell(id).get_or_init(|| with_slots_of(program, id, later));
        }
        cell(id).get().expect("it has just been worked out")
    }
}

fn with_slots_of(program: &Program, id: NodeId, mut slots: Live) -> Live {
    let (mut nodes, mut terms) = (vec![id], Vec::new());
    while let Some(node) = nodes.pop().map(|id| program.node(id)) {
        match &node.kind {
            NodeKind::Group(_, parts) => nodes.extend(parts),
            _ => terms.extend(templates(node)),
        }
    }
    while let Some(term) = terms.pop() {
        match term {
            Term::Var(slot) => slots.insert_mut(slot.number() as usize),
            _ => terms.extend(term.arguments().iter().filter(|argument| !argument.is_ground())),
        }
    }
    slots
}

fn templates(node: &Node) -> impl Iterator<Item = &Term> {
    let (pre, post) = node.conditions();
    pre.iter().chain(post).map(|goal| &goal.term).chain(node.operands())
}

struct Writer<'a> {
    reduced: &'a ReducedKey,
    program: &'a Program,
    /// It gives empty slots their variables.
    bindings: Bindings,
    printer: Printer,
    show: &'a mut dyn FnMut(&Term) -> Term,
    key: String,
}

impl Writer<'_> {
    fn term(&mut self, term: &Term) {
        self.key.push(' ');
        self.key.push_str(&self.printer.print_within(&(self.show)(term), 0));
    }

    fn process(&mut self, process: &Process) {
        for side in process.sides() {
            self.key.push('(');
            self.process(side);
            self.key.push(')');
        }
        process.frame().into_iter().flat_map(Frame::chain).for_each(|frame| self.frame(frame));
    }

    fn frame(&mut self, Frame { node, scope, .. }: &Frame) {
        let (node, visible) = (self.program.node(*node), &self.reduced.of_agents);
        let mut slots = scope.to_slots();
        let starts_role = node.parent.is_none() && node.clause.is_some();
        // Wherever it is written, a last call of one role leaves the agent the same future.
        if let NodeKind::Call(call) = &node.kind
            && call.is_own
            && node.next.is_none()
            && !starts_role
            && let Ok(role) = self.bindings.instantiate(&call.role, &mut slots[..])
        {
            self.key.push_str(" call");
            self.term(&visible.of(scope.roles.iter_list().filter(|other| other.functor() != role.functor())));
            return self.term(&role);
        }
        _ = write!(self.key, " at {}", node.id.0);
        self.term(&visible.of(scope.roles.iter_list()));
        // Whether it rests at the start of a role depends on the role's arguments.
        scope.role().filter(|_| starts_role).inspect(|role| self.term(role));
        let live = self.reduced.live(self.program, node.id);
        for slot in live {
            if live.size() > MOST_LISTED {
                if slots[*slot].is_none() {
                    continue;
                }
                _ = write!(self.key, " {slot}:");
            }
            let name = self.program.variables_at(node.id).get(*slot).copied().unwrap_or(logic::sym::UNDERSCORE);
            let value = slots[*slot].take().unwrap_or_else(|| self.bindings.fresh(name));
            self.term(&value);
        }
    }
}
