//! One scene: its cast, its places and its moves.

use logic::{Bindings, Printer, Term};
use rustc_hash::FxHashMap;

use super::{Checker, reached};
use crate::read::ast::{Limits, Move, Name, Reach, Scene, Scheme, Trigger, Way};
use crate::read::quoted;

impl Checker<'_> {
    pub(super) fn scene(&mut self, scene: &Scene) {
        let name = scene.name.text;
        self.unique(&format!("role in the cast of `{name}`"), &[], scene.cast.iter().map(|limits| limits.role));
        for &Limits { role, min, max, span } in &scene.cast {
            self.use_role(role);
            if !(0 <= min && min <= max && max >= 1) {
                self.error(4, span, "In `cast(Role, Min, Max)`, Min must be from 0 to Max, and Max 1 or more.".into());
            }
        }
        if let Some(second) = scene.starts.get(1) {
            self.error(4, second.span, format!("`{name}` already has a start."));
        }
        for (lacks, what) in
            [(scene.starts.is_empty(), "start(Place)"), (scene.closing.is_empty(), "closing([Places])")]
        {
            if lacks {
                self.error(4, scene.name.span, format!("`{name}` needs a line `{what}.`"));
            }
        }
        if !scene.starts.is_empty() && !scene.closing.is_empty() {
            self.places(scene);
            self.doors(scene);
        }
        for (position, it) in scene.moves.iter().enumerate() {
            self.one_move(scene, it, &scene.moves[..position]);
        }
    }

    fn places(&mut self, scene: &Scene) {
        let edges = || scene.moves.iter().map(|it| (it.from.text, it.to.text));
        let from_start = reached([scene.start()], edges());
        let to_close = reached(scene.closing.iter().map(|place| place.text), edges().map(|(from, to)| (to, from)));
        let places = scene.places();
        let mut mentions = FxHashMap::<_, usize>::default();
        let listed = scene.starts.iter().chain(&scene.closing).map(|place| place.text);
        edges().flat_map(<[_; 2]>::from).chain(listed).for_each(|place| *mentions.entry(place).or_default() += 1);
        for place in &places {
            let message = if !from_start.contains(place.text) {
                format!("No moves lead from `{}` to `{}`.", scene.start(), place.text)
            } else if !to_close.contains(place.text) {
                format!("No moves lead from `{}` to a closing place.", place.text)
            } else {
                continue;
            };
            // Every real place is named twice: on the way in, and on the way out.
            let is_stray = mentions[place.text] == 1;
            self.typo(5, *place, message, places.iter().filter(|_| is_stray).map(|it| it.text));
        }
        let waits = |place: &&'static str| {
            let is_meant = scene.may_wait.iter().any(|it| it.text == *place);
            !scene.is_closing(place) && to_close.contains(place) && scene.timeout(place).is_none() && !is_meant
        };
        let untimed: Vec<_> = places.iter().map(|place| place.text).filter(waits).collect();
        if !untimed.is_empty() {
            self.warn(
                scene.name.span,
                format!("There is no timeout at {}, so silence can block this scene.", quoted(untimed)),
            );
        }
        let timeouts: FxHashMap<_, _> =
            scene.moves.iter().filter(|it| it.scheme().is_none()).map(|it| (it.from.text, it.to.text)).collect();
        let after = |place: &&'static str| timeouts.get(place).copied();
        let comes_back = |place: &&Name| {
            std::iter::successors(after(&place.text), after).take(places.len()).any(|later| later == place.text)
        };
        if let Some((_, timeout)) = places.iter().find(comes_back).and_then(|place| scene.timeout(place.text)) {
            self.warn(timeout.span, format!("Timeouts alone lead from `{}` back to it, for ever.", timeout.from.text));
        }
    }

    fn doors(&mut self, scene: &Scene) {
        let (name, places) = (scene.name.text, scene.places());
        for door in &scene.doors {
            if self.use_role(door.role) && scene.limits(door.role.text).is_none() {
                self.error(6, door.role.span, format!("`{}` is not in the cast of `{name}`.", door.role.text));
            }
            for place in &door.places {
                if places.iter().all(|real| real.text != place.text) {
                    let message = format!("`{name}` has no place called `{}`.", place.text);
                    self.typo(6, *place, message, places.iter().map(|real| real.text));
                } else if door.way == Way::Access && scene.is_closing(place.text) {
                    self.error(
                        6,
                        place.span,
                        format!("Nobody can join at `{}`, which is a closing place.", place.text),
                    );
                }
            }
        }
        let outs = self.charter.transitions.iter().flat_map(|transition| &transition.outs);
        let makers = outs.filter(|(reach, arc)| *reach == Reach::New && arc.scene.text == name);
        let founders: Vec<_> = makers.flat_map(|(_, arc)| arc.tickets()).map(|ticket| ticket.role.text).collect();
        for Limits { role, min, span, .. } in &scene.cast {
            if (*min > 0 || founders.contains(&role.text)) && !scene.is_open(Way::Access, role.text, scene.start()) {
                let (role, start) = (role.text, scene.start());
                self.error(
                    6,
                    *span,
                    format!("`{role}` is needed to begin `{name}`, so it must have access at `{start}`."),
                );
            }
        }
    }

    fn one_move(&mut self, scene: &Scene, it: &Move, earlier: &[Move]) {
        let from = it.from.text;
        let mut rivals = earlier.iter().filter(|rival| rival.from.text == from);
        if scene.is_closing(from) {
            self.error(5, it.from.span, format!("`{from}` is a closing place, so no move may leave it."));
        }
        match &it.trigger {
            Trigger::After(..=0) => self.error(8, it.span, "A timeout is 1 tick or more.".into()),
            Trigger::After(_) if !it.tail.guard.is_empty() => self.error(8, it.span, "A timeout has no guard.".into()),
            Trigger::After(_) if rivals.any(|rival| rival.scheme().is_none()) => {
                self.error(8, it.span, format!("`{from}` already has a timeout."));
            }
            Trigger::After(_) => {}
            Trigger::Speech(scheme) => {
                self.scheme(scene, scheme);
                let mut unguarded = rivals.filter(|rival| rival.tail.guard.is_empty()).filter_map(Move::scheme);
                if unguarded.any(|first| self.covers(first, scheme)) {
                    self.warn(it.span, "An earlier move with no guard takes all that this one would.".into());
                }
            }
        }
    }

    pub(super) fn scheme(&mut self, scene: &Scene, scheme: &Scheme) {
        for role in [scheme.speaker_role, scheme.hearer_role] {
            if self.use_role(role) && !scene.cast.iter().any(|cast| self.charter.includes(cast.role.text, role.text)) {
                self.error(7, role.span, format!("Nobody in the cast of `{}` plays `{}`.", scene.name.text, role.text));
            }
        }
        if matches!(scheme.speaker, Term::Var(_)) && scheme.hearer.as_ref() == Some(&scheme.speaker) {
            let message = format!("`{}` is both sender and receiver, and nobody speaks to themselves.", scheme.speaker);
            self.error(7, scheme.hearer_role.span, message);
        }
    }

    /// Whether whatever matches the second matches the first.
    fn covers(&self, first: &Scheme, second: &Scheme) -> bool {
        let hearers = match (&first.hearer, &second.hearer) {
            (None, None) => first.hearer_role.text == second.hearer_role.text,
            (Some(_), Some(_)) => self.charter.includes(second.hearer_role.text, first.hearer_role.text),
            _ => false,
        };
        let whole = |it: &Scheme| {
            Term::list([it.speaker.clone(), it.message.clone(), it.hearer.clone().unwrap_or(Term::NIL)], Term::NIL)
        };
        let is_instance = |bindings: &mut Bindings| {
            let (general, special) = (bindings.rename(&whole(first)).ok()?, bindings.rename(&whole(second)).ok()?);
            let before = Printer::canonical().print(&special);
            Some(
                bindings.unify(&general, &special).ok()?
                    && Printer::canonical().print(&bindings.resolve(&special).ok()?) == before,
            )
        };
        hearers
            && first.message.functor() == second.message.functor()
            && self.charter.includes(second.speaker_role.text, first.speaker_role.text)
            && is_instance(&mut Bindings::new(0)) == Some(true)
    }
}
