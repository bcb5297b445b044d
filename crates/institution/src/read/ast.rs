//! An institution as it was written. Terms here are templates, whose slots belong to one clause.

use logic::{Goal, Symbol, Term};
use syntax::Span;

pub(crate) const ENTRY: &str = "entry";
pub(crate) const EXIT: &str = "exit";

#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub(crate) text: &'static str,
    pub(crate) span: Span,
}

#[derive(Default)]
pub(crate) struct Charter {
    pub(crate) name: Option<Name>,
    pub(crate) roles: Vec<Role>,
    pub(crate) separations: Vec<[Name; 2]>,
    /// These two come from the rest of the project.
    pub(crate) relations: Vec<scenario::relations::Relation>,
    pub(crate) has_reputations: bool,
    pub(crate) properties: Vec<Property>,
    pub(crate) norms: Vec<Norm>,
    pub(crate) scenes: Vec<Scene>,
    pub(crate) transitions: Vec<Transition>,
}

pub(crate) struct Role {
    pub(crate) name: Name,
    pub(crate) is_internal: bool,
    pub(crate) parent: Option<Name>,
}

pub(crate) struct Property {
    pub(crate) key: Term,
    pub(crate) default: Term,
    pub(crate) span: Span,
}

pub(crate) struct Norm {
    pub(crate) name: Name,
    pub(crate) trigger: Scheme,
    pub(crate) scene: Name,
    pub(crate) tail: Tail,
    pub(crate) span: Span,
}

pub(crate) struct Scene {
    pub(crate) name: Name,
    pub(crate) cast: Vec<Limits>,
    /// There should be one.
    pub(crate) starts: Vec<Name>,
    pub(crate) closing: Vec<Name>,
    pub(crate) properties: Vec<Property>,
    pub(crate) doors: Vec<Door>,
    /// The places at which it is meant to wait with no timeout.
    pub(crate) may_wait: Vec<Name>,
    pub(crate) moves: Vec<Move>,
}

pub(crate) struct Limits {
    pub(crate) role: Name,
    pub(crate) min: i64,
    pub(crate) max: i64,
    pub(crate) span: Span,
}

/// The places at which a role may come or go.
pub(crate) struct Door {
    pub(crate) way: Way,
    pub(crate) role: Name,
    pub(crate) places: Vec<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Access,
    Leaving,
    Stay,
}

pub(crate) struct Move {
    pub(crate) from: Name,
    pub(crate) to: Name,
    pub(crate) trigger: Trigger,
    pub(crate) tail: Tail,
    pub(crate) span: Span,
}

pub(crate) enum Trigger {
    Speech(Scheme),
    After(i64),
}

pub(crate) struct Scheme {
    pub(crate) speaker_role: Name,
    pub(crate) speaker: Term,
    pub(crate) message: Term,
    pub(crate) hearer_role: Name,
    /// None for `all(Role)`.
    pub(crate) hearer: Option<Term>,
}

pub(crate) struct Tail {
    pub(crate) guard: Vec<Goal>,
    pub(crate) actions: Vec<Goal>,
    /// The name of each slot of the clause.
    pub(crate) variables: Vec<Symbol>,
}

pub(crate) struct Transition {
    pub(crate) name: Name,
    pub(crate) gate: Gate,
    /// Whether agents are meant to wait here with no way out.
    pub(crate) may_wait: bool,
    pub(crate) ins: Vec<Arc>,
    pub(crate) outs: Vec<(Reach, Arc)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gate {
    And,
    Or,
    Xor,
}

/// Which instances of its scene an outgoing arc leads to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    New,
    One,
    Some,
    All,
    Exit,
}

pub(crate) struct Arc {
    pub(crate) scene: Name,
    /// A disjunction of conjunctions.
    pub(crate) label: Vec<Vec<Ticket>>,
    pub(crate) tail: Tail,
    pub(crate) span: Span,
}

/// `a(Role, Variable)` in a label.
pub(crate) struct Ticket {
    pub(crate) role: Name,
    pub(crate) variable: &'static str,
}

impl Gate {
    pub(crate) const ALL: [(&str, Gate); 3] = [("and", Gate::And), ("or", Gate::Or), ("xor", Gate::Xor)];

    pub(crate) fn word(self) -> &'static str {
        Gate::ALL[self as usize].0
    }
}

impl Reach {
    pub(crate) const ALL: [(&str, Reach); 5] =
        [("new", Reach::New), ("one", Reach::One), ("some", Reach::Some), ("all", Reach::All), (EXIT, Reach::Exit)];

    pub(crate) fn word(self) -> &'static str {
        Reach::ALL[self as usize].0
    }

    /// As an arc's target is written.
    pub(crate) fn of(self, scene: &str) -> String {
        if self == Reach::Exit { EXIT.into() } else { format!("{}({scene})", self.word()) }
    }
}

impl Charter {
    pub(crate) fn role(&self, name: &str) -> Option<&Role> {
        self.roles.iter().find(|role| role.name.text == name)
    }

    pub(crate) fn scene(&self, name: &str) -> Option<&Scene> {
        self.scenes.iter().find(|scene| scene.name.text == name)
    }

    /// The role, and then those that it extends. It ends even if they form a cycle.
    pub(crate) fn lineage(&self, name: &str) -> impl Iterator<Item = &Role> + use<'_> {
        std::iter::successors(self.role(name), |role| self.role(role.parent?.text)).take(self.roles.len())
    }

    /// Whether one who plays `role` can speak and be addressed as `wanted`.
    pub(crate) fn includes(&self, role: &str, wanted: &str) -> bool {
        role == wanted || self.lineage(role).any(|role| role.name.text == wanted)
    }

    /// Every guard and list of actions, with the scene whose properties it sees.
    pub(crate) fn tails(&self) -> impl Iterator<Item = (&Tail, &'static str)> {
        let moves = self.scenes.iter().flat_map(|scene| scene.moves.iter().map(|it| (&it.tail, scene.name.text)));
        let arcs = self.transitions.iter().flat_map(Transition::arcs).map(|arc| (&arc.tail, arc.scene.text));
        self.norms.iter().map(|norm| (&norm.tail, norm.scene.text)).chain(moves).chain(arcs)
    }
}

impl Charter {
    /// What the guards do with the time. Timeouts and deadlines count only ticks, and so do not read it.
    pub(crate) fn clock_use(&self, common: &logic::Knowledge) -> logic::ClockUse {
        let moves = self.scenes.iter().flat_map(|scene| &scene.moves).map(|it| (it.scheme(), &it.tail));
        let norms = self.norms.iter().map(|norm| (Some(&norm.trigger), &norm.tail));
        let arcs = self.transitions.iter().flat_map(Transition::arcs).map(|arc| (None, &arc.tail));
        let usage = |(scheme, tail): (Option<&Scheme>, &Tail)| {
            let elsewhere = tail.actions.iter().map(|action| &action.term).chain(scheme.map(|it| &it.message));
            logic::ClockUse::of(tail.guard.iter().map(|goal| &goal.term), &Vec::from_iter(elsewhere), &[common])
        };
        moves.chain(norms).chain(arcs).map(usage).fold(Default::default(), logic::ClockUse::and)
    }
}

impl Scene {
    pub(crate) fn limits(&self, role: &str) -> Option<&Limits> {
        self.cast.iter().find(|limits| limits.role.text == role)
    }

    pub(crate) fn start(&self) -> &'static str {
        self.starts.first().map_or("", |place| place.text)
    }

    pub(crate) fn is_closing(&self, place: &str) -> bool {
        self.closing.iter().any(|closing| closing.text == place)
    }

    pub(crate) fn is_open(&self, way: Way, role: &str, place: &str) -> bool {
        let mut doors = self.doors.iter().filter(|door| door.way == way && door.role.text == role).peekable();
        match doors.peek() {
            None => way == Way::Access && place == self.start(),
            Some(_) => doors.flat_map(|door| &door.places).any(|open| open.text == place),
        }
    }

    pub(crate) fn moves_from(&self, place: &'static str) -> impl Iterator<Item = &Move> {
        self.moves.iter().filter(move |it| it.from.text == place)
    }

    pub(crate) fn timeout(&self, place: &'static str) -> Option<(u64, &Move)> {
        self.moves_from(place)
            .find_map(|it| if let Trigger::After(ticks) = it.trigger { Some((ticks as u64, it)) } else { None })
    }

    /// Each at its first mention.
    pub(crate) fn places(&self) -> Vec<Name> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mentions = self.starts.iter().copied().chain(self.moves.iter().flat_map(|it| [it.from, it.to]));
        mentions.chain(self.closing.iter().copied()).filter(|place| seen.insert(place.text)).collect()
    }
}

impl Move {
    pub(crate) fn scheme(&self) -> Option<&Scheme> {
        if let Trigger::Speech(scheme) = &self.trigger { Some(scheme) } else { None }
    }
}

impl Scheme {
    /// Whom it is said to, as a map shows that.
    pub(crate) fn audience(&self) -> String {
        if self.hearer.is_some() { self.hearer_role.text.into() } else { format!("all({})", self.hearer_role.text) }
    }
}

impl Transition {
    pub(crate) fn arcs(&self) -> impl Iterator<Item = &Arc> {
        self.ins.iter().chain(self.outs.iter().map(|(_, arc)| arc))
    }
}

impl Arc {
    pub(crate) fn tickets(&self) -> impl Iterator<Item = &Ticket> {
        self.label.iter().flatten()
    }

    /// For an incoming arc: whether one who plays this role in this scene can cross it.
    pub(crate) fn takes(&self, scene: &str, role: &str) -> bool {
        self.scene.text == scene && self.tickets().any(|ticket| ticket.role.text == role)
    }
}
