//! Which sends and receives could meet, as far as the text tells.

use std::rc::Rc;

use logic::{Functor, Symbol, Term};
use rustc_hash::FxHashMap;
use syntax::order;

use crate::read::call_graph::{CallGraph, Ranks};
use crate::read::program::{Clause, Exchange, NodeId, NodeKind, Program};
use crate::read::sieve::Sieve;
use crate::read::sieve::unify_apart;

pub(crate) struct Traffic<'a> {
    program: &'a Program,
    pub(crate) calls: CallGraph,
    /// For each node, the send or the receive that it is, if it is one.
    ends: Vec<Option<End<'a>>>,
    /// The receives and the sends by their messages, each after the rank of its role, in order.
    index: [Sieve<(usize, NodeId)>; 2],
}

/// A send or a receive.
struct End<'a> {
    is_send: bool,
    exchange: &'a Exchange,
    clause: &'a Clause,
    rank: usize,
    /// The roles in which an agent could fit the pattern for its peer.
    peers: Rc<Ranks>,
}

impl<'a> Traffic<'a> {
    pub(crate) fn new(program: &'a Program) -> Traffic<'a> {
        let calls = CallGraph::new(program);
        let mut by_name = FxHashMap::<Symbol, Vec<usize>>::default();
        for (role, clauses) in program.roles.iter().enumerate() {
            by_name.entry(program.clause(clauses[0]).functor.0).or_default().push(role);
        }
        let mut reaches = FxHashMap::<Option<Functor>, Rc<Ranks>>::default();
        let mut peers = |pattern: &Term| {
            let reach = || match pattern.functor() {
                None => std::iter::once(0..program.roles.len()).collect(),
                Some(Functor(name, 0)) => calls.reach(by_name.get(&name).into_iter().flatten().copied()),
                Some(functor) => calls.reach(program.role_numbers.get(&functor).copied()),
            };
            reaches.entry(pattern.functor()).or_insert_with(|| Rc::new(reach())).clone()
        };
        let ends = Vec::from_iter(program.nodes.iter().map(|node| {
            let (exchange, clause) = (node.exchange()?, program.clause(node.clause?));
            let (is_send, rank) = (matches!(node.kind, NodeKind::Send(_)), calls.rank_of(program, clause));
            Some(End { is_send, exchange, clause, rank, peers: peers(&exchange.peer_role) })
        }));
        let mut ranked =
            Vec::from_iter(ends.iter().zip(0..).filter_map(|(end, node)| Some((end.as_ref()?, NodeId(node)))));
        order::sort_by_key(&mut ranked, |(end, _)| end.rank);
        let index = [false, true].map(|is_send| {
            let ends = ranked.iter().filter(|(end, _)| end.is_send == is_send);
            ends.map(|(end, node)| (&end.exchange.message, (end.rank, *node))).collect()
        });
        Traffic { program, calls, ends, index }
    }

    /// For a send, the receives that could take it; for a receive, the sends that it could take. In the order written.
    pub(crate) fn counterparts(&self, node: NodeId) -> Vec<NodeId> {
        let mut found = Vec::from_iter(self.meetings(node));
        order::sort_by_key(&mut found, |other| other.0);
        found
    }

    /// The same, in no order, and found one at a time.
    pub(crate) fn meetings(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let candidates = self.end(node).into_iter().flat_map(|end| {
            self.opposite(end).sift(&end.exchange.message).into_iter().flat_map(|nodes| end.among_peers(nodes))
        });
        candidates.filter(move |other| {
            self.addresses(*other, node) && self.addresses(node, *other) && self.agree(node, *other)
        })
    }

    /// The opposite ends whose messages have the same name and arity, whatever their roles.
    pub(crate) fn namesakes(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let opposite = |end: &End| self.opposite(end).namesakes(&end.exchange.message);
        self.end(node).map(opposite).into_iter().flatten().map(|(_, other)| *other)
    }

    /// The opposite ends in the roles that this one's peer could play, whatever their messages.
    pub(crate) fn peers(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.end(node).into_iter().flat_map(|end| end.among_peers(self.opposite(end).all()))
    }

    /// Whether the role that one end names could be played by an agent at the other.
    pub(crate) fn addresses(&self, node: NodeId, other: NodeId) -> bool {
        let Some((end, other)) = self.end(node).zip(self.end(other)) else { return false };
        let pattern = &end.exchange.peer_role;
        let fits = |clause: &Clause| unify_apart(pattern, &clause.role);
        match pattern.functor() {
            _ if !end.peers.contains(other.rank) => false,
            None | Some(Functor(_, 0)) => true,
            // Of each name and arity, an agent plays only the latest role.
            Some(functor) if functor == other.clause.functor => fits(other.clause),
            Some(_) => self.program.clauses_like(pattern).any(|clause| fits(self.program.clause(clause))),
        }
    }

    /// Whether their messages unify.
    pub(crate) fn agree(&self, node: NodeId, other: NodeId) -> bool {
        let ends = self.end(node).zip(self.end(other));
        ends.is_some_and(|(end, other)| unify_apart(&end.exchange.message, &other.exchange.message))
    }

    fn end(&self, node: NodeId) -> Option<&End<'a>> {
        self.ends[node.0 as usize].as_ref()
    }

    fn opposite(&self, end: &End) -> &Sieve<(usize, NodeId)> {
        &self.index[usize::from(!end.is_send)]
    }
}

impl End<'_> {
    fn among_peers(&self, nodes: &[(usize, NodeId)]) -> impl Iterator<Item = NodeId> {
        let from = |first: usize| nodes.partition_point(|(rank, _)| *rank < first);
        self.peers.ranges().iter().flat_map(move |ranks| &nodes[from(ranks.start)..from(ranks.end)]).map(|it| it.1)
    }
}

#[cfg(test)]
mod tests {
    use scenario::ScenarioReader;

    use super::*;

    /// Each send's line, with those of its counterparts. Each receive must list the same pairs.
    fn meetings(text: &str) -> Vec<(usize, usize)> {
        let mut reader = ScenarioReader::default();
        reader.read(syntax::FileId(0), text);
        let (_, definitions, mut diagnostics) = reader.finish();
        let program = crate::read::compile::compile(&definitions, &mut diagnostics);
        assert!(!syntax::has_errors(&diagnostics), "{diagnostics:?}");
        let traffic = Traffic::new(&program);
        let starts = Vec::from_iter(text.match_indices('\n').map(|(at, _)| at as u32));
        let line = |node| starts.partition_point(|at| *at < program.node(node).span.start) + 1;
        let (mut sent, mut received) = (Vec::new(), Vec::new());
        for node in &program.nodes {
            let pairs = traffic.counterparts(node.id).into_iter().map(|other| (line(node.id), line(other)));
            match node.kind {
                NodeKind::Send(_) => sent.extend(pairs),
                _ => received.extend(pairs.map(|(receive, send)| (send, receive))),
            }
        }
        order::sort(&mut received);
        assert_eq!(sent, received);
        sent
    }

    #[test]
    fn messages_unify_apart() {
        let text = "a(p, P) :: m(X, 1) => a(q, Q).
            a(q, Q) :: m(2, X) <= a(p, P) or
                m(X, 2) <= a(p, P) or
                m(X) <= a(p, P) or
                Any <= a(_, P).";
        assert_eq!(meetings(text), [(1, 2), (1, 5)]);
    }

    #[test]
    fn a_role_is_played_in_those_that_it_calls() {
        let text = "a(boss, B) :: a(aide(1), B).
            a(aide(1), B) :: m => a(desk, D) then a(boss, B).
            a(aide(2), B) :: m => a(desk, D).
            a(desk, D) :: m <= a(boss, B) or
                m <= a(aide(2), B) or
                m <= a(desk, B) or a(back, D).
            a(back, D) :: m <= a(aide, B).
            a(other, D) :: m <= a(boss, B).";
        assert_eq!(meetings(text), [(2, 4), (2, 7), (3, 4), (3, 5), (3, 7)]);
    }

    #[test]
    fn a_call_of_a_variable_reaches_every_role() {
        let text = "a(p, P) :: m => a(any, Q).\na(any, Q) :: a(R, Q) <- pick(R).\na(q, Q) :: m <= a(p, P).";
        assert_eq!(meetings(text), [(1, 3)]);
    }

    #[test]
    fn thousands_of_roles_that_share_a_message_are_told_apart() {
        let pair = |n| format!("a(p{n}, P) :: m => a(q{n}, Q).\na(q{n}, Q) :: m <= a(p{n}, P).\n");
        let expected = Vec::from_iter((0..5_000).map(|n| (2 * n + 1, 2 * n + 2)));
        assert_eq!(meetings(&String::from_iter((0..5_000).map(pair))), expected);
    }
}
