//! Messages that nobody receives, or nobody sends.

use logic::{Printer, Symbol, Term};
use rustc_hash::FxHashSet;
use syntax::{Diagnostic, Respelling, near_miss};

use super::{Lint, MOST_OF_A_KIND, arguments, name_of};
use crate::check::errors::spelling;
use crate::read::program::{Exchange, Node, NodeId, NodeKind};
use crate::read::sieve::unify_apart;

/// How many sends or receives are looked through for the one that was meant.
const MOST_CANDIDATES: usize = 200;

/// A send or a receive.
#[derive(Clone, Copy)]
struct End<'a> {
    node: &'a Node,
    exchange: &'a Exchange,
    /// The name of the role in whose clause it stands.
    role: &'static str,
}

impl End<'_> {
    fn is_send(self) -> bool {
        matches!(self.node.kind, NodeKind::Send(_))
    }
}

/// How another end just fails to meet one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Miss {
    Arity,
    Arguments,
    Name,
    /// This end names the wrong role.
    OurRole,
    TheirRole,
}

impl Lint<'_> {
    pub(super) fn messages(&self) -> Vec<Diagnostic> {
        let program = &self.lcc.program;
        let roles: FxHashSet<Symbol> = program.clauses.iter().map(|clause| clause.functor.0).collect();
        // A role with no clause has its own warning.
        let names_no_role = |end: End| end.exchange.peer_role.name().is_some_and(|name| !roles.contains(&name));
        let ends = program.nodes.iter().filter_map(|node| self.end(node.id));
        let lonely = ends.filter(|end| !names_no_role(*end) && self.is_lonely(*end)).take(MOST_OF_A_KIND);
        let has_stray_call = self.has_stray_call();
        let warning = |end: End| {
            let namesakes = self.traffic.namesakes(end.node.id).take(MOST_CANDIDATES).filter_map(|it| self.end(it));
            let agreeing = Vec::from_iter(namesakes.filter(|other| self.traffic.agree(end.node.id, other.node.id)));
            if agreeing.iter().any(|other| has_stray_call || names_no_role(*other)) {
                return None;
            }
            let nearest = self.nearest(end, agreeing);
            // Under another layer, a message may be said for its public effect alone.
            let is_sure = !self.is_layered || nearest.is_some_and(|(_, other)| self.is_lonely(other));
            is_sure.then(|| self.explain(end, nearest))
        };
        lonely.filter_map(warning).collect()
    }

    fn end(&self, node: NodeId) -> Option<End<'_>> {
        let node = self.lcc.program.node(node);
        Some(End { node, exchange: node.exchange()?, role: self.lcc.program.clause(node.clause?).functor.0.as_str() })
    }

    fn is_lonely(&self, end: End) -> bool {
        self.traffic.meetings(end.node.id).next().is_none()
    }

    /// The end that this one was most likely meant to meet. One that meets no other is the likelier.
    fn nearest<'a>(&'a self, end: End, agreeing: Vec<End<'a>>) -> Option<(Miss, End<'a>)> {
        let (id, message) = (end.node.id, &end.exchange.message);
        let peers = self.traffic.peers(id).take(MOST_CANDIDATES);
        let peers = peers.filter(|other| self.traffic.addresses(id, *other) && self.traffic.addresses(*other, id));
        let by_message = peers.filter_map(|other| self.end(other)).filter_map(|other| {
            let theirs = &other.exchange.message;
            let miss = if message.functor() == theirs.functor() {
                Miss::Arguments
            } else if message.name() == theirs.name() {
                Miss::Arity
            } else {
                near_miss(name_of(message), [name_of(theirs)]).map(|_| Miss::Name)?
            };
            Some((miss, other))
        });
        let by_role = agreeing.into_iter().filter_map(|other| {
            let (ours, theirs) = (self.traffic.addresses(id, other.node.id), self.traffic.addresses(other.node.id, id));
            (ours || theirs).then_some((if ours { Miss::TheirRole } else { Miss::OurRole }, other))
        });
        by_message.chain(by_role).min_by_key(|(miss, other)| (!self.is_lonely(*other), *miss, other.node.id.0))
    }

    fn explain(&self, end: End, nearest: Option<(Miss, End)>) -> Diagnostic {
        let Exchange { message, message_span, peer_role, peer_role_span, .. } = end.exchange;
        let lack = format!("Nobody {} `{message}`", if end.is_send() { "receives" } else { "sends" });
        let warning = |why: String| Diagnostic::warning(*message_span, format!("{lack}{why}"));
        let (verb, preposition) = if end.is_send() { ("waits for", "from") } else { ("sends", "to") };
        let Some((miss, other)) = nearest else {
            let peer = peer_role.name().map_or("any role".into(), |role| format!("`{}`", role.as_str()));
            return warning(format!(": no step of {peer} {verb} it {preposition} `{}`.", end.role));
        };
        let theirs = &other.exchange.message;
        let instead = format!("`{}` {verb} `{theirs}`", other.role);
        match miss {
            Miss::Name => {
                let renamed = theirs.name().map(|name| Term::compound(name, message.arguments().iter().cloned()));
                let warning = warning(format!(", but {instead}."));
                let (word, meant) = (name_of(message), spelling(name_of(theirs)));
                match renamed.filter(|renamed| unify_apart(renamed, theirs)) {
                    Some(_) => warning.with_near_miss(Respelling::new(*message_span, word, &meant)),
                    None => warning,
                }
            }
            Miss::Arity => {
                let (count, own) = (arguments(theirs.arguments().len()), message.arguments().len());
                let warning = warning(format!(": {instead}, with {count} and not {own}."));
                let (send, receive) = if end.is_send() { (end, other) } else { (other, end) };
                let pattern = pattern_for(&send.exchange.message, &receive.exchange.message);
                let edit = syntax::Edit::replace(receive.exchange.message_span, &pattern);
                let title = format!("Make `{}` wait for `{pattern}`", receive.role);
                if self.is_lonely(receive) { warning.with_fix(title, [edit]) } else { warning }
            }
            Miss::Arguments => warning(format!(": {instead}, whose arguments do not match these.")),
            Miss::OurRole => {
                let message = format!("No `{peer_role}` {verb} `{message}`, but `{}` does.", other.role);
                Diagnostic::warning(*message_span, message).with_spelling(*peer_role_span, &spelling(other.role))
            }
            Miss::TheirRole => {
                let (role, named) = (other.role, &other.exchange.peer_role);
                warning(format!(" {preposition} `{}`: `{role}` {verb} it {preposition} `{named}`.", end.role))
            }
        }
    }
}

/// A pattern that takes the message, with those of the old pattern's arguments that have a place in it.
fn pattern_for(message: &Term, old: &Term) -> String {
    let spell = |term: &Term| Vec::from_iter(term.arguments().iter().map(|it| Printer::new(usize::MAX).print(it)));
    let (sent, kept) = (spell(message), spell(old));
    let (in_sent, in_kept) = (FxHashSet::from_iter(&sent), FxHashSet::from_iter(&kept));
    let argument = |(position, text): (usize, &String)| match old.arguments().get(position) {
        _ if in_kept.contains(text) => text.clone(),
        Some(own) if !in_sent.contains(&kept[position]) && unify_apart(own, &message.arguments()[position]) => {
            kept[position].clone()
        }
        _ => "_".into(),
    };
    let (name, arguments) = (spelling(name_of(message)), Vec::from_iter(sent.iter().enumerate().map(argument)));
    if arguments.is_empty() { name } else { format!("{name}({})", arguments.join(", ")) }
}
