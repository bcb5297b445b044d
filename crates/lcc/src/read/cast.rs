//! The agents of a run: which roles each can reach, and so who can be addressed as what.

use std::rc::Rc;

use logic::{Functor, Goal, Knowledge, Symbol, Term, is_built_in, spells_domain_goal, subgoals, sym};
use model::MAX_AGENTS;
use rustc_hash::{FxHashMap, FxHashSet};
use scenario::Member;
use syntax::Diagnostic;

use crate::read::compile::add_start;
use crate::read::program::{Clause, NodeId, Program};

pub(crate) struct Cast {
    pub(crate) players: Vec<Player>,
    pub(crate) common: Rc<Knowledge>,
    /// What the rules of common knowledge assert.
    pub(crate) commonly_learned: FxHashSet<Functor>,
    positions: FxHashMap<IdKey, usize>,
    addressees: FxHashMap<Symbol, Vec<usize>>,
    everyone: Vec<usize>,
}

pub(crate) struct Player {
    pub(crate) member: Member,
    pub(crate) start: NodeId,
    pub(crate) reach: Rc<Reach>,
    /// What the agent's own rules assert.
    pub(crate) privately_learned: FxHashSet<Functor>,
}

/// What follows from a starting role.
#[derive(Default)]
pub(crate) struct Reach {
    roles: FxHashSet<Symbol>,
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
    pub(crate) fn new(program: &mut Program, members: Vec<Member>, common: Rc<Knowledge>) -> Cast {
        let starts: Vec<_> = members.iter().map(|member| add_start(program, &member.role, member.span)).collect();
        let mut by_name: FxHashMap<Symbol, Vec<&Clause>> = FxHashMap::default();
        for clause in &program.clauses {
            by_name.entry(clause.functor.0).or_default().push(clause);
        }
        let mut reaches: FxHashMap<Option<Symbol>, Rc<Reach>> = FxHashMap::default();
        let mut cast = Cast {
            players: Vec::new(),
            commonly_learned: asserted_by_rules(&common),
            common,
            positions: FxHashMap::default(),
            addressees: FxHashMap::default(),
            everyone: (0..members.len()).collect(),
        };
        for (position, (member, start)) in members.into_iter().zip(starts).enumerate() {
            let name = member.role.name();
            let reach = reaches.entry(name).or_insert_with(|| Rc::new(reach(program, &by_name, name))).clone();
            for role in &reach.roles {
                cast.addressees.entry(*role).or_default().push(position);
            }
            cast.positions.extend(IdKey::of(&member.id).map(|key| (key, position)));
            cast.players.push(Player { privately_learned: asserted_by_rules(&member.knowledge), member, start, reach });
        }
        cast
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

    pub(crate) fn name(&self, agent: usize) -> &str {
        &self.players[agent].member.name
    }

    #[inline]
    pub(crate) fn id(&self, agent: usize) -> &Term {
        &self.players[agent].member.id
    }
}

fn reach(program: &Program, by_name: &FxHashMap<Symbol, Vec<&Clause>>, start: Option<Symbol>) -> Reach {
    let mut reach = Reach::default();
    let mut pending = Vec::from_iter(start);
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

/// The cast of a project that names none: one agent for each role that no other role calls.
pub(crate) fn default_members(program: &Program, starts: &[Term], diagnostics: &mut Vec<Diagnostic>) -> Vec<Member> {
    let callees = |clause: &Clause| {
        let functors = program.nodes_of(clause).iter().filter_map(|node| node.call()?.role.functor());
        functors.filter(|callee| *callee != clause.functor).collect::<Vec<_>>()
    };
    let called: FxHashSet<_> = program.clauses.iter().flat_map(callees).collect();
    let mut members: Vec<Member> = Vec::new();
    for clause in program.clauses.iter().filter(|clause| clause.ordinal == 0 && !called.contains(&clause.functor)) {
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
        let given = starts.iter().find(|start| start.functor() == Some(clause.functor));
        let role = given.cloned().unwrap_or_else(|| Term::compound(role, vec![Term::Anonymous; arity]));
        members.push(Member { id, name, role, knowledge: Rc::default(), span: clause.head_span });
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
