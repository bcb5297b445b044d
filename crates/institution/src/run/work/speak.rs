//! Speak: the one operation that the paper specifies.

use logic::{Term, could_unify};
use syntax::order;

use super::{Done, Work};
use crate::read::ast::{Move, Scene, Scheme};
use crate::read::quoted;
use crate::run::guard::Use;
use crate::run::refusal::{Code, Refused, require};
use crate::run::state::Role;

/// Who speaks to whom.
#[derive(Clone, Copy)]
struct Parties {
    speaker_role: Role,
    hearer_role: Role,
    is_to_all: bool,
}

impl Work<'_> {
    pub(super) fn speak(&mut self, agent: usize, id: u64, message: &Term, to: &Term) -> Done {
        let (instance, speaker_role) = self.seat(agent, id)?;
        let scene =
            self.scene(id).ok_or_else(|| Refused::new(Code::NoSuchMove, "nothing is said in `entry`".into()))?;
        if let Some(short) =
            scene.cast.iter().find(|it| !instance.is_running && (instance.count(it.role.text) as i64) < it.min)
        {
            let (title, role) = (self.title(id), short.role.text);
            let why = format!("{title} needs {} in the role `{role}`, and has {}", short.min, instance.count(role));
            return Err(Refused::at(Code::NotQuorate, why, short.span));
        }
        require!(message.is_ground() && to.is_ground(), NotGround, "part of `{message}` to `{to}` has no value");
        if let Some(why) = self.institution.ontology.fault(message, scenario::Lists::Bracketed) {
            return Err(Refused::new(Code::NotInOntology, why));
        }
        let (hearer, hearer_role) = match to.parts() {
            Some(("all", [Term::Atom(role)])) => (None, role.as_str()),
            _ => {
                let hearer = self.state.rank(to);
                require!(hearer != Some(agent), SelfAddress, "nobody speaks to themselves");
                let role = hearer.and_then(|hearer| instance.role_of(hearer));
                (
                    hearer,
                    role.ok_or_else(|| Refused::new(Code::NoReceiver, format!("`{to}` is not in {}", self.title(id))))?,
                )
            }
        };
        let parties = Parties { speaker_role, hearer_role, is_to_all: hearer.is_none() };
        let (speaker, to) = (self.state.agents[agent].clone(), hearer.map_or(to, |it| &self.state.agents[it]).clone());
        let words = [&speaker, message, &to];
        let (position, mut clause) = self.find_move(scene, id, parties, words)?;
        let charter = &self.institution.charter;
        let in_role =
            instance.members.iter().filter(|(role, _)| hearer.is_none() && charter.includes(role, hearer_role));
        let mut hearers: Vec<_> =
            in_role.flat_map(|(_, agents)| agents).copied().chain(hearer).filter(|it| *it != agent).collect();
        // These can be every agent, and are often in order already.
        if !hearers.is_sorted() {
            order::sort(&mut hearers);
        }
        self.effects.hearers = hearers;

        self.run_all(&scene.moves[position].tail.actions, &mut clause, Some(id))?;
        self.take_move(scene, id, position);
        if self.institution.asked_scenes.contains(&scene.name.text) {
            self.state.instance_mut(id).memory.remember(&speaker, message, &to);
        }
        let met = self
            .state
            .obligations_of(agent)
            .find(|(_, it)| it.scene == scene.name.text && could_unify(&it.message, message));
        if let Some(serial) = met.map(|(serial, _)| serial) {
            self.state.remove_obligation(agent, serial);
            self.tell(|_| "that meets an obligation".into());
        }
        for norm in charter.norms.iter().filter(|norm| norm.scene.text == scene.name.text) {
            let mut clause = Use::of(&norm.tail);
            if self.fits(&norm.trigger, parties) && clause.hears(&norm.trigger, words) {
                match self.sight(Some(id)).test(&norm.tail.guard, &mut clause) {
                    Ok(()) => {
                        self.light(norm.span);
                        self.run_all(&norm.tail.actions, &mut clause, Some(id))?;
                    }
                    Err(refused) if refused.code == Code::GuardFailed => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(())
    }

    fn fits(&self, scheme: &Scheme, Parties { speaker_role, hearer_role, is_to_all }: Parties) -> bool {
        let charter = &self.institution.charter;
        charter.includes(speaker_role, scheme.speaker_role.text)
            && match scheme.hearer {
                None => is_to_all && hearer_role == scheme.hearer_role.text,
                Some(_) => !is_to_all && charter.includes(hearer_role, scheme.hearer_role.text),
            }
    }

    /// The first move that matches and whose guard holds.
    fn find_move(&self, scene: &Scene, id: u64, parties: Parties, words: [&Term; 3]) -> Result<(usize, Use), Refused> {
        let (place, mut first_failure) = (self.state.instances[&id].place, None);
        for (position, it) in scene.moves.iter().enumerate().filter(|(_, it)| it.from.text == place) {
            let mut clause = Use::of(&it.tail);
            if it.scheme().is_some_and(|scheme| self.fits(scheme, parties) && clause.hears(scheme, words)) {
                match self.sight(Some(id)).test(&it.tail.guard, &mut clause) {
                    Ok(()) => return Ok((position, clause)),
                    Err(refused) if refused.code == Code::GuardFailed => {
                        first_failure = first_failure.or(Some(refused))
                    }
                    Err(error) => return Err(error),
                }
            }
        }
        Err(first_failure.unwrap_or_else(|| {
            let role = parties.speaker_role;
            let own = scene.moves_from(place).filter_map(Move::scheme);
            let own = own.filter(|scheme| self.institution.charter.includes(role, scheme.speaker_role.text));
            let own: Vec<_> = own.map(|scheme| format!("{} to {}", scheme.message, scheme.audience())).collect();
            let may = if own.is_empty() {
                "nothing".into()
            } else {
                format!("only {}", quoted(own.iter().map(String::as_str)))
            };
            Refused::at(
                Code::NoSuchMove,
                format!("{} is at `{place}`, where `{role}` may say {may}", self.title(id)),
                scene.name.span,
            )
        }))
    }

    pub(super) fn take_move(&mut self, scene: &Scene, id: u64, position: usize) {
        let (clock, taken) = (self.state.clock, &scene.moves[position]);
        let instance = self.state.instance_mut(id);
        (instance.place, instance.since) = (taken.to.text, clock);
        instance.exiting.clear();
        instance.memory.moves.push_front_mut((clock, position));
        self.light(taken.span);
    }
}
