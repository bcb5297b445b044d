//! A process as a list of terms: `sides(N)` and its `N` sides, then `frames(N)` and that many `frame(Path, Roles, Slots)`.
//! If its variables have finite-domain constraints, the list of them comes last.

use std::rc::Rc;

use logic::{Bindings, Slots, Symbol, Term};
use model::Clause;
use syntax::Flat;

use crate::Lcc;
use crate::read::program::{NodeId, START};
use crate::run::process::MAX_DEPTH;
use crate::run::process::{Frame, Local, Process};
use crate::run::scope::Scope;

pub(crate) fn pack(lcc: &Lcc, local: &Local) -> Clause {
    let mut terms = Vec::new();
    write(lcc, &local.process, &mut terms);
    terms.extend((local.constraints != Term::NIL).then(|| local.constraints.clone()));
    Clause(terms.iter().map(Term::to_flat).collect())
}

fn write(lcc: &Lcc, process: &Process, terms: &mut Vec<Term>) {
    let (sides, first) = (process.sides(), process.frame());
    terms.push(Term::named("sides", [Term::Int(sides.len() as i64)]));
    sides.iter().for_each(|side| write(lcc, side, terms));
    let frames = || first.into_iter().flat_map(Frame::chain);
    terms.push(Term::named("frames", [Term::Int(frames().count() as i64)]));
    for Frame { node, scope, .. } in frames() {
        // An empty slot is an empty list, and a full one a list of its value.
        let slots: Vec<_> = scope.slots().map(|slot| Term::list(slot.cloned(), Term::NIL)).collect();
        let path = Term::Text(Symbol::new(&lcc.program.path(*node)));
        terms.push(Term::named("frame", [path, scope.roles.clone(), Term::list(slots, Term::NIL)]));
    }
}

pub(crate) struct Unpacked {
    pub(crate) process: Process,
    pub(crate) constraints: Term,
    /// Above the number of each variable.
    pub(crate) variables: u64,
}

pub(crate) fn unpack(lcc: &Lcc, agent: usize, Clause(terms): &Clause) -> Option<Unpacked> {
    let mut reader = Reader { lcc, agent, terms: terms.iter(), variables: 0 };
    let process = reader.process(0)?;
    let constraints = reader.terms.next().map_or(Some(Term::NIL), Term::from_flat)?;
    let variables = reader.variables.max(constraints.variable_bound());
    Bindings::new(variables).resume(&constraints).ok()?;
    Some(Unpacked { process, constraints, variables })
}

struct Reader<'a> {
    lcc: &'a Lcc,
    agent: usize,
    terms: std::slice::Iter<'a, Flat>,
    variables: u64,
}

impl Reader<'_> {
    fn process(&mut self, depth: usize) -> Option<Process> {
        let count = self.count().filter(|_| depth <= MAX_DEPTH)?;
        let sides: Vec<_> = (0..count).map(|_| self.process(depth + 1)).collect::<Option<_>>()?;
        let frames: Vec<_> = (0..self.count()?).map(|_| self.frame()).collect::<Option<_>>()?;
        let rest = frames.into_iter().rfold(None, |rest, (node, scope)| {
            let mut frame = Frame::new(node, scope, self.variables);
            frame.rest = rest;
            Some(Rc::new(frame))
        });
        Some(match rest {
            rest if !sides.is_empty() => Process::par(sides, rest, self.variables),
            Some(first) => Process::At(Rc::unwrap_or_clone(first)),
            None => Process::Done,
        })
    }

    fn count(&mut self) -> Option<i64> {
        if let [Term::Int(count)] = Term::from_flat(self.terms.next()?)?.arguments() { Some(*count) } else { None }
    }

    fn frame(&mut self) -> Option<(NodeId, Scope)> {
        let frame = Term::from_flat(self.terms.next()?)?;
        let [Term::Text(path), roles, slots] = frame.arguments() else { return None };
        let (program, player) = (&self.lcc.program, &self.lcc.cast.players[self.agent]);
        let (node, slot_count) = match path.as_str() {
            START => (player.start, player.member.role.variable_bound() as usize),
            path => program.node_at(path).map(|node| (node, program.variables_at(node).len()))?,
        };
        let mut scope = Scope::new(0, roles.clone(), slot_count);
        for (slot, value) in (0..).zip(slots.iter_list().take(slot_count)) {
            value.iter_list().take(1).for_each(|value| scope.fill(slot, value.clone()));
        }
        self.variables = self.variables.max(frame.variable_bound());
        Some((node, scope))
    }
}
