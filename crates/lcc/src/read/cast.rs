//! The agents of a run: which roles each can reach, and so who can be addressed as what.

use std::rc::Rc;

use logic::{
    Bindings, Functor, Goal, Knowledge, Symbol, Templates, Term, is_built_in, spells_domain_goal, subgoals, sym,
};
use model::MAX_AGENTS;
use rustc_hash::{FxHashMap, FxHashSet};
use scenario::{Member, Recovery, Scenario};
use syntax::{Diagnostic, Span};

use crate::read::compile::{add_start, call_of};
use crate::read::program::{Clause, NodeId, NodeKind, Program};

pub(crate) struct Cast {
    pub(crate) players: Vec<Player>,
    pub(crate) common: Rc<Knowledge>,
    /// What the rules of common knowledge assert, and what any agent adds to it.
    pub(crate) commonly_learned: FxHashSet<Functor>,
    positions: FxHashMap<IdKey, usize>,
    addressees: FxHashMap<Symbol, Vec<usize>>,
    /// The cast as the project has it. Any later player has come from a log.
    everyone: Vec<usize>,
    /// Whether the project names it.
    pub(crate) is_named: bool,
    /// How a player from a log starts, and the roles that it can start in.
    pub(crate) newcomer: Option<(Player, Vec<Term>)>,
}

#[derive(Clone)]
pub(crate) struct Player {
    pub(crate) member: Member,
    pub(crate) start: NodeId,
    /// The move with which it comes back after a crash, if it can.
    pub(crate) recovery: Option<NodeId>,
    pub(crate) reach: Rc<Reach>,
    /// What the agent's own rules assert.
    pub(crate) privately_learned: FxHashSet<Functor>,
}

/// What follows from a starting role.
#[derive(Default)]
pub(crate) struct Reach {
    pub(crate) roles: FxHashSet<Symbol>,
    pub(crate) learned: FxHashSet<Functor>,
}

#[derive(PartialEq, Eq, Hash)]
enum IdKey {
    Name(Symbol),
    Number(i64),
}

impl IdKey {
    #[inline]
    fn of(id: &Term) -> Option<IdKey> {
        match id {
            Term::Atom(name) | Term::Text(name) => Some(IdKey::Name(*name)),
            Term::Int(number) => Some(IdKey::Number(*number)),
            _ => None,
        }
    }
}

impl Cast {
    pub(crate) fn new(
        program: &mut Program,
        (members, is_named): (Vec<Member>, bool),
        common: Rc<Knowledge>,
        recoveries: &[Recovery],
    ) -> Cast {
        let starts = Vec::from_iter(members.iter().map(|member| {
            let call = NodeKind::Call(call_of(program, &member.role));
            (add_start(program, call, member.span), add_recovery(program, &member.role, recoveries))
        }));
        let by_name = clauses_by_name(program);
        let mut reaches: FxHashMap<[Option<Symbol>; 2], Rc<Reach>> = FxHashMap::default();
        let mut cast = Cast {
            players: Vec::new(),
            commonly_learned: asserted_by_rules(&common),
            common,
            positions: FxHashMap::default(),
            addressees: FxHashMap::default(),
            everyone: (0..members.len()).collect(),
            is_named,
            newcomer: None,
        };
        for (position, (member, (start, recovery))) in members.into_iter().zip(starts).enumerate() {
            let names = [member.role.name(), recovery.and_then(|id| program.node(id).call()?.role.name())];
            let reach = reaches.entry(names).or_insert_with(|| Rc::new(reach(program, &by_name, &names))).clone();
            for role in &reach.roles {
                cast.addressees.entry(*role).or_default().push(position);
            }
            cast.positions.extend(IdKey::of(&member.id).map(|key| (key, position)));
            cast.players.push(Player {
                privately_learned: asserted_by_rules(&member.knowledge),
                member,
                start,
                recovery,
                reach,
            });
        }
        let shared = cast.uses_of(program, "add_common").into_iter();
        let shared = Vec::from_iter(shared.filter_map(|(goal, _)| goal.arguments()[0].functor()));
        cast.commonly_learned.extend(shared);
        cast
    }

    /// Where a built-in goal of one argument is asked. Nowhere, if the project has a predicate of its own in its place.
    pub(crate) fn uses_of<'a>(&'a self, program: &'a Program, name: &str) -> Vec<(&'a Term, Span)> {
        let functor = Functor(Symbol::new(name), 1);
        let mut knowledge = Vec::from_iter(self.players.iter().map(|it| &*it.member.knowledge).chain([&*self.common]));
        knowledge.dedup_by(|one, other| std::ptr::eq(*one, *other));
        let is_own = |it: &Player| it.member.knowledge.defines(functor) || it.reach.learned.contains(&functor);
        if self.common.defines(functor) || self.players.iter().all(is_own) {
            return Vec::new();
        }
        let in_steps =
            program.nodes.iter().map(|node| node.conditions()).flat_map(|(pre, post)| pre.iter().chain(post));
        let goals = in_steps.chain(knowledge.into_iter().flat_map(Knowledge::clauses).flat_map(|(_, body)| body));
        let inner = goals.flat_map(|it| subgoals(&it.term).into_iter().map(|goal| (goal, it.span)));
        inner.filter(|(goal, _)| goal.functor() == Some(functor)).collect()
    }

    #[inline]
    pub(crate) fn position(&self, id: &Term) -> Option<usize> {
        self.positions.get(&IdKey::of(id)?).copied()
    }

    /// The agents whose starting role is, or can call, a role of this one's name. A variable names any role.
    #[inline]
    pub(crate) fn addressees(&self, role: &Term) -> &[usize] {
        match role.name() {
            Some(name) => self.addressees.get(&name).map_or(&[], Vec::as_slice),
            None => &self.everyone,
        }
    }

    pub(crate) fn admit(&mut self, id: &Term) -> usize {
        let (mut player, position) =
            (self.newcomer.as_ref().expect("it is open to newcomers").0.clone(), self.players.len());
        (player.member.id, player.member.name) = (id.clone(), id.agent_name().unwrap_or_default());
        self.positions.extend(IdKey::of(id).map(|key| (key, position)));
        self.players.push(player);
        position
    }

    pub(crate) fn is_newcomer(&self, agent: usize) -> bool {
        agent >= self.everyone.len()
    }

    pub(crate) fn name(&self, agent: usize) -> &str {
        &self.players[agent].member.name
    }

    #[inline]
    pub(crate) fn id(&self, agent: usize) -> &Term {
        &self.players[agent].member.id
    }
}

/// The first of `recoveries` that is for this starting role. A bare name there fits any arguments.
fn add_recovery(program: &mut Program, start: &Term, recoveries: &[Recovery]) -> Option<NodeId> {
    let fitted = |recovery: &Recovery| {
        if matches!(recovery.start, Term::Atom(name) if Some(name) == start.name()) {
            return Some((if recovery.role == recovery.start { start } else { &recovery.role }.clone(), recovery.span));
        }
        let bindings = &mut Bindings::new(0);
        let both = bindings.rename(&Term::cons(recovery.start.clone(), recovery.role.clone())).ok()?;
        let (own, (pattern, role)) = (bindings.rename(start).ok()?, both.split_list()?);
        bindings.unify(pattern, &own).ok()?.then_some(())?;
        Some((Templates::default().copy(role, bindings).ok()?, recovery.span))
    };
    let (role, span) = recoveries.iter().find_map(fitted)?;
    let call = call_of(program, &role);
    program.recoveries.extend(call_of(program, start).role_number.zip(call.role_number));
    Some(add_start(program, NodeKind::Enter(call, Vec::new()), span))
}

fn clauses_by_name(program: &Program) -> FxHashMap<Symbol, Vec<&Clause>> {
    let mut by_name: FxHashMap<Symbol, Vec<&Clause>> = FxHashMap::default();
    program.clauses.iter().for_each(|clause| by_name.entry(clause.functor.0).or_default().push(clause));
    by_name
}

pub(crate) fn reach_of(program: &Program, roles: &[Term]) -> Rc<Reach> {
    reach(program, &clauses_by_name(program), &Vec::from_iter(roles.iter().map(Term::name))).into()
}

fn reach(program: &Program, by_name: &FxHashMap<Symbol, Vec<&Clause>>, starts: &[Option<Symbol>]) -> Reach {
    let mut reach = Reach::default();
    let mut pending = Vec::from_iter(starts.iter().flatten().copied());
    let mut calls_any_role = false;
    while let Some(name) = pending.pop() {
        let clauses = by_name.get(&name).filter(|_| reach.roles.insert(name));
        for node in clauses.into_iter().flatten().flat_map(|clause| program.nodes_of(clause)) {
            match node.call().map(|call| call.role.name()) {
                Some(Some(callee)) => pending.push(callee),
                Some(None) if !std::mem::replace(&mut calls_any_role, true) => pending.extend(by_name.keys()),
                _ => {}
            }
            let (pre, post) = node.conditions();
            let is_learnable = |functor: &Functor| !is_built_in(*functor) && !is_about_the_run(*functor);
            let facts = post.iter().filter(|goal| !spells_domain_goal(&goal.term));
            reach.learned.extend(facts.filter_map(|goal| goal.term.functor()).filter(is_learnable));
            reach.learned.extend(asserted(pre).chain(asserted(post)));
        }
    }
    reach
}

pub(crate) fn asserted<'a>(goals: impl IntoIterator<Item = &'a Goal>) -> impl Iterator<Item = Functor> {
    goals.into_iter().flat_map(|goal| subgoals(&goal.term)).filter_map(|goal| match (goal.name()?, goal.arguments()) {
        (sym::ASSERT | sym::ASSERTA | sym::ASSERTZ, [fact]) => fact.functor(),
        _ => None,
    })
}

fn asserted_by_rules(knowledge: &Knowledge) -> FxHashSet<Functor> {
    knowledge.clauses().flat_map(|(_, body)| asserted(body)).collect()
}

/// The first clause of each role that no other role calls, and that no other recovers as.
pub(crate) fn uncalled_roles<'a>(program: &'a Program, recoveries: &[Recovery]) -> Vec<&'a Clause> {
    let callees = |clause: &Clause| {
        let functors = program.nodes_of(clause).iter().filter_map(|node| node.call()?.role.functor());
        functors.filter(|callee| *callee != clause.functor).collect::<Vec<_>>()
    };
    let recovering = recoveries.iter().filter(|it| it.role.name() != it.start.name());
    let recovering = recovering.filter_map(|it| it.role.functor());
    let called: FxHashSet<_> = program.clauses.iter().flat_map(callees).chain(recovering).collect();
    program.clauses.iter().filter(|clause| clause.ordinal == 0 && !called.contains(&clause.functor)).collect()
}

/// The cast of a project that names none: one agent for each role that no other role calls.
pub(crate) fn default_members(
    program: &Program,
    scenario: &Scenario,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Member> {
    let mut members: Vec<Member> = Vec::new();
    for clause in uncalled_roles(program, &scenario.recoveries) {
        let Functor(role, arity) = clause.functor;
        let is_free = |name: &String| members.iter().all(|member| member.name != *name);
        let (id, name) = match clause.id.agent_name().filter(is_free) {
            Some(name) => (clause.id.clone(), name),
            None => {
                let name = free_name(role, is_free);
                (Term::Atom(Symbol::new(&name)), name)
            }
        };
        if members.len() == MAX_AGENTS {
            let message =
                format!("With no cast each role gets an agent, and this one passes the limit of {MAX_AGENTS}.");
            diagnostics.push(Diagnostic::error(clause.head_span, message));
            break;
        }
        let given = scenario.starts.iter().find(|start| start.functor() == Some(clause.functor));
        let role = given.cloned().unwrap_or_else(|| Term::compound(role, vec![Term::Anonymous; arity]));
        members.push(Member { id, name, role, knowledge: Rc::default(), counted_by: None, span: clause.head_span });
    }
    members
}

/// A name for an agent in this role: the role's own or, if that is taken, with a number.
pub(crate) fn free_name(role: Symbol, is_free: impl Fn(&String) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{}{number}", role.as_str()));
    std::iter::once(role.as_str().to_owned()).chain(numbered).find(is_free).unwrap_or_default()
}

pub(crate) fn is_about_the_run(functor: Functor) -> bool {
    matches!(functor, Functor(sym::PEERS, 2) | Functor(sym::NOW | sym::ME, 1))
}
