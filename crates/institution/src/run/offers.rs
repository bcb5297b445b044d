//! What an agent might ask for now.

use std::cell::Cell;
use std::collections::BTreeSet;

use logic::{Term, could_unify};
use syntax::Span;

use crate::read::ast;
use crate::read::ast::{Arc, ENTRY, Gate, Reach, Scheme, Tail, Way};
use crate::run::guard::{Sight, Use};
use crate::run::operation::instance_term;
use crate::run::state::{Instance, LOBBY, Role, State};
use crate::{Institution, Operation};

/// How widely to look for an agent's operations.
#[derive(Clone, Copy)]
pub(crate) struct Breadth<'a> {
    /// How many receivers or instances are tried for one move or arc.
    pub(crate) most_tried: usize,
    /// Whether an `or` is given several arcs at once, a `some` several instances, and a guard several solutions.
    pub(crate) combines: bool,
    /// Messages to try, besides those that a guard gives in full.
    pub(crate) messages: &'a [Term],
    /// All the messages that anyone has been given. A move that fits none of them, and that needs content, is never tried.
    pub(crate) described: &'a [Term],
    /// The only role to ask for, if not each in turn.
    pub(crate) role: Option<&'a str>,
}

impl Breadth<'_> {
    /// A form takes any other.
    pub(crate) const FOR_A_PERSON: Breadth<'static> =
        Breadth { most_tried: 8, combines: false, messages: &[], described: &[], role: None };
}

/// Why an agent may have operations besides those listed.
#[derive(Clone, Copy)]
pub(crate) enum Unlisted {
    /// There are more receivers, targets or solutions here than are tried.
    Choices(Span),
    /// This move's message needs content, which neither its guard nor anyone's `may_say` gives.
    Content(Span),
}

/// A search for one agent's operations.
struct Listing<'a> {
    breadth: Breadth<'a>,
    unlisted: Cell<Option<Unlisted>>,
}

impl<'a> Listing<'a> {
    fn new(breadth: Breadth<'a>) -> Listing<'a> {
        Listing { breadth, unlisted: Cell::new(None) }
    }

    /// As many of the items as are tried.
    fn some<T>(&self, items: impl IntoIterator<Item = T>, span: Span) -> Vec<T> {
        let mut items = items.into_iter();
        let first = items.by_ref().take(self.breadth.most_tried).collect();
        items.next().inspect(|_| self.unlisted.set(Some(Unlisted::Choices(span))));
        first
    }

    /// Each option alone or, if `combines`, every list of at most one option from each group.
    fn combinations(&self, groups: impl Iterator<Item = Vec<Term>>, combines: bool, span: Span) -> Vec<Vec<Term>> {
        let mut lists = vec![Vec::new()];
        for options in groups {
            let stems = if combines { self.some(&lists, span).len() } else { 1 };
            let longer =
                |option| lists[..stems].iter().map(move |list| [&list[..], std::slice::from_ref(option)].concat());
            lists.extend(Vec::from_iter(options.iter().flat_map(longer)));
        }
        lists.split_off(1)
    }

    /// The whole messages to try for one move and one receiver.
    fn messages(
        &self,
        sight: Sight,
        (speech, scheme): (&ast::Move, &Scheme),
        [speaker, hearer]: [&Term; 2],
    ) -> Vec<Term> {
        let (Breadth { most_tried, combines, messages, described, .. }, mut clause) =
            (self.breadth, Use::of(&speech.tail));
        clause.matches(&scheme.speaker, speaker);
        scheme.hearer.as_ref().map(|template| clause.matches(template, hearer));
        let (pattern, ontology) = (clause.value(&scheme.message).ok(), &sight.institution.ontology);
        let most = if combines { most_tried + 1 } else { 1 };
        let (solutions, error) = sight.solutions(&speech.tail.guard, &scheme.message, clause, most);
        let mut given = self.some(solutions, speech.span);

        let fits = |message: &&Term| could_unify(&scheme.message, message);
        let lacks_content = !scheme.message.is_ground()
            && (error.is_some() || given.iter().any(|it| !it.is_ground()) || tests_its_content(scheme, &speech.tail));
        if !scheme.message.is_ground() && !described.iter().any(|it| fits(&it)) {
            match pattern.filter(|_| combines && !ontology.is_empty()).map(|it| ontology.instances(&it)) {
                Some(Some(declared)) => given.extend(declared),
                _ if !lacks_content => {}
                Some(None) => self.unlisted.set(Some(Unlisted::Choices(speech.span))),
                None => self.unlisted.set(self.unlisted.get().or(Some(Unlisted::Content(speech.span)))),
            }
        }
        // One that the guard refuses is still tried, so that a person is told why.
        given.extend(given.is_empty().then(|| scheme.message.clone()));
        let mut seen = BTreeSet::new();
        given
            .into_iter()
            .chain(messages.iter().filter(fits).cloned())
            .filter(|it| it.is_ground() && seen.insert(it.clone()))
            .collect()
    }
}

/// Whether some variable of the message is first met by a goal that can only test it, or that gives only the first value that would pass.
fn tests_its_content(scheme: &Scheme, tail: &Tail) -> bool {
    const TESTS: [&str; 19] = [
        "integer", "number", "float", "atom", "string", "atomic", "compound", "callable", "is_list", "ground",
        "nonvar", "not", "\\+", "\\=", "==", "@<", "@>", "@=<", "@>=",
    ];
    const COMMITTING: [&str; 4] = ["memberchk", "once", "ignore", "->"];
    let is_party = |variable: &&Term| **variable == scheme.speaker || Some(*variable) == scheme.hearer.as_ref();
    let mut content = scheme.message.subterms().filter(|it| matches!(it, Term::Var(_)) && !is_party(it));
    content.any(|variable| {
        let first = tail.guard.iter().find(|goal| goal.term.subterms().any(|it| it == variable));
        let commits = |part: &Term| {
            part.parts().is_some_and(|(name, _)| COMMITTING.contains(&name)) && part.subterms().any(|it| it == variable)
        };
        first.is_some_and(|goal| {
            goal.term.parts().is_some_and(|(name, _)| TESTS.contains(&name)) || goal.term.subterms().any(commits)
        })
    })
}

impl Institution {
    /// Some are refused. A message is among them only if its guard gives all of its content.
    pub(crate) fn candidates(&self, state: &State, id: &Term, breadth: Breadth) -> (Vec<Operation>, Option<Unlisted>) {
        let listing = &Listing::new(breadth);
        // One who has yet to be named gets a number that nothing in the state mentions.
        let agent = state.rank(id).unwrap_or(state.agents.len());
        let mut terms = Vec::new();
        for (number, instance, role) in state.seats_of(agent) {
            let sight = Sight { institution: self, state, instance: Some(instance) };
            for speech in self.speeches(instance, role) {
                for to in self.audiences(state, agent, instance, speech.1, listing) {
                    let speak =
                        |message| Term::named("speak", [id.clone(), instance_term(number), message, to.clone()]);
                    terms.extend(listing.messages(sight, speech, [id, &to]).into_iter().map(speak));
                }
            }
            let from = instance.scene.map_or(ENTRY, |scene| self.charter.scenes[scene].name.text);
            let is_for_it = |arc: &Arc| arc.takes(from, role);
            for transition in self.charter.transitions.iter().filter(|transition| transition.ins.iter().any(is_for_it))
            {
                let can_stay =
                    instance.scene.is_some_and(|it| self.charter.scenes[it].is_open(Way::Stay, role, instance.place));
                let by = |way| Term::named(way, [id.clone(), instance_term(number), Term::atom(transition.name.text)]);
                terms.extend([by("leave")].into_iter().chain(can_stay.then(|| by("stay"))));
            }
        }
        for (number, transition) in self.charter.transitions.iter().enumerate() {
            let at = Term::atom(transition.name.text);
            let select = |wishes| Term::named("select", [id.clone(), at.clone(), Term::list(wishes, Term::NIL)]);
            terms.extend(self.choices(state, agent, number, listing).into_iter().map(select));
            let is_leaving =
                |instance: &Instance| instance.exiting.iter().any(|it| it.agent == agent && it.transition == number);
            if state.targets.contains_key(&(number, agent)) || state.instances.values().any(is_leaving) {
                terms.push(Term::named("unselect", [id.clone(), at]));
            }
        }
        if state.seats_of(agent).all(|(number, ..)| number == LOBBY) && state.parties_of(agent).next().is_none() {
            let is_in_entry = state.seats_of(agent).next().is_some();
            match state.allowed.get(&agent) {
                Some(roles) => {
                    let joins = roles
                        .iter()
                        .filter(|_| !is_in_entry)
                        .map(|role| Term::named("join", [id.clone(), Term::atom(role)]));
                    terms.extend(joins.chain([Term::named("quit", [id.clone()])]));
                }
                None => {
                    let asked = self
                        .role_names()
                        .filter(|role| breadth.role.is_none_or(|own| own == *role))
                        .map(|role| Term::list([Term::atom(role)], Term::NIL));
                    terms.extend(asked.map(|roles| Term::named("access", [id.clone(), roles])));
                }
            }
        }
        terms.dedup();
        (terms.into_iter().filter_map(|term| Operation::from_term(term).ok()).collect(), listing.unlisted.get())
    }

    /// The schemes by which one in this role may speak here.
    pub(crate) fn speeches(
        &self,
        instance: &Instance,
        role: Role,
    ) -> impl Iterator<Item = (&ast::Move, &Scheme)> + use<'_> {
        let moves =
            instance.scene.map(|scene| self.charter.scenes[scene].moves_from(instance.place)).into_iter().flatten();
        let speeches = moves.filter_map(|it| Some((it, it.scheme()?)));
        speeches.filter(move |(_, scheme)| self.charter.includes(role, scheme.speaker_role.text))
    }

    fn audiences(
        &self,
        state: &State,
        agent: usize,
        instance: &Instance,
        scheme: &Scheme,
        listing: &Listing,
    ) -> Vec<Term> {
        if scheme.hearer.is_none() {
            return vec![Term::named("all", [Term::atom(scheme.hearer_role.text)])];
        }
        let in_role = instance.members.iter().filter(|(role, _)| self.charter.includes(role, scheme.hearer_role.text));
        let others = in_role.flat_map(|(_, agents)| agents).filter(|other| **other != agent);
        listing.some(others.map(|other| state.agents[*other].clone()), scheme.hearer_role.span)
    }

    /// Those whom a person is offered. There may be more, if the second is false.
    pub(super) fn hearers(
        &self,
        state: &State,
        agent: usize,
        instance: &Instance,
        scheme: &Scheme,
    ) -> (Vec<Term>, bool) {
        let listing = Listing::new(Breadth::FOR_A_PERSON);
        (self.audiences(state, agent, instance, scheme, &listing), listing.unlisted.get().is_none())
    }

    /// Lists of targets: each one alone, or at an `and` one for each arc.
    fn choices(&self, state: &State, agent: usize, number: usize, listing: &Listing) -> Vec<Vec<Term>> {
        if state.parties_of(agent).all(|party| party.transition != number) {
            return Vec::new();
        }
        let transition = &self.charter.transitions[number];
        let (span, combines) = (transition.name.span, listing.breadth.combines);
        let travellers =
            || state.parties_of(agent).filter(|party| party.transition == number).flat_map(|party| &party.travellers);
        let wishes = |(reach, arc): &(Reach, Arc)| {
            let scene = Term::atom(arc.scene.text);
            let live = state
                .instances
                .iter()
                .filter(|(_, it)| it.scene.is_some_and(|it| self.charter.scenes[it].name.text == arc.scene.text));
            let ids = listing.some(live.map(|(id, _)| instance_term(*id)), span).into_iter();
            let targets: Vec<_> = match reach {
                Reach::Exit => vec![scene],
                Reach::New | Reach::All => vec![Term::named(reach.word(), [scene])],
                Reach::One => ids.map(|id| Term::named("one", [scene.clone(), id])).collect(),
                Reach::Some => {
                    let lists = listing.combinations(ids.map(|id| vec![id]), combines, span);
                    lists
                        .into_iter()
                        .map(|ids| Term::named("some", [scene.clone(), Term::list(ids, Term::NIL)]))
                        .collect()
                }
            };
            let is_allowed = |role| state.allowed.get(&agent).is_some_and(|allowed| allowed.contains(role));
            let own = arc
                .tickets()
                .filter(|ticket| travellers().any(|it| it.agent == agent && it.variable == ticket.variable));
            let roles = own.map(|ticket| &ticket.role.text).filter(|role| is_allowed(role));
            Vec::from_iter(
                roles.flat_map(|role| targets.iter().map(|it| Term::named("as", [it.clone(), Term::atom(role)]))),
            )
        };
        let by_arc = transition.outs.iter().map(wishes).filter(|wishes| !wishes.is_empty());
        if transition.gate != Gate::And {
            return listing.combinations(by_arc, combines && transition.gate == Gate::Or, span);
        }
        let widen = |lists: Vec<Vec<Term>>, wishes: Vec<Term>| {
            let longer = lists
                .iter()
                .flat_map(|list| wishes.iter().map(move |wish| [&list[..], std::slice::from_ref(wish)].concat()));
            listing.some(longer, span)
        };
        by_arc.fold(vec![Vec::new()], widen).into_iter().filter(|list| !list.is_empty()).collect()
    }

    /// The roles to all of which the agent could speak in an instance.
    pub fn broadcasts(&self, state: &State, agent: &Term, id: u64) -> Vec<&'static str> {
        let seat = state.rank(agent).and_then(|agent| state.seats_of(agent).find(|(number, ..)| *number == id));
        let schemes = seat.into_iter().flat_map(|(_, instance, role)| self.speeches(instance, role));
        schemes.filter(|(_, scheme)| scheme.hearer.is_none()).map(|(_, scheme)| scheme.hearer_role.text).collect()
    }
}
