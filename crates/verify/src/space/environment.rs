//! What happens in a search in parts that is no agent's move: a fault, a tick, or the end of a run.

use model::{Later, Standstill};

use super::agent::UNCHANGED;
use super::mail::EMPTY;
use super::parts::{Origin, Out};
use super::shared::Tick;
use super::{CLOCK, FAULT, Mover, PartsSpace, Signs, Survey, Visit};
use crate::subject::{Parts, Stance, World};

impl<P: Parts> PartsSpace<P> {
    #[inline(never)]
    fn change_world<'a>(
        &mut self,
        from: &Origin,
        mover: Mover,
        out: &'a mut Out,
        change: impl FnOnce(&mut World),
    ) -> &'a mut [u64] {
        let (mut world, row) = (from.world, out.push(from.row, mover));
        change(&mut world);
        from.fields[2 * self.agents.len()].set(row, self.worlds.insert_full(world).0 as u32);
        row
    }

    #[inline(never)]
    pub(super) fn make_faults(&mut self, from: &Origin, out: &mut Out) {
        let left = from.world.faults_left;
        for agent in 0..self.agents.len() {
            let (mailbox, mail_field) = (from.mailbox(agent), from.fields[2 * agent + 1]);
            for position in 0..self.agents[agent].mail.letters(mailbox).len() {
                if left.lose > 0 {
                    let row = self.change_world(from, FAULT, out, |world| world.faults_left.lose -= 1);
                    mail_field.set(row, self.agents[agent].mail.lose(mailbox, position));
                }
                if left.duplicate > 0 {
                    let row = self.change_world(from, FAULT, out, |world| world.faults_left.duplicate -= 1);
                    mail_field.set(row, self.agents[agent].mail.duplicate(mailbox, position));
                }
            }
            if left.crash > 0
                && let Some(crashed) = self.agents[agent].crash(&self.subject, from.local(agent))
            {
                let row = self.change_world(from, FAULT, out, |world| world.faults_left.crash -= 1);
                from.fields[2 * agent].set(row, crashed);
                mail_field.set(row, EMPTY);
            }
        }
    }

    #[inline(never)]
    pub(super) fn tick(&mut self, from: &Origin, survey: &mut Survey<P>, out: &mut Out) -> Signs {
        let plain = Tick { after: Some(from.world.shared), speech: 0, signs: Signs::NONE };
        let Tick { after, speech, signs } = if self.has_shared { self.shared_tick(from.world, survey) } else { plain };
        let Some(shared) = after else { return signs };
        let time = self.subject.horizon().unwrap_or(u64::MAX).min(from.world.time + 1);
        let row = self.change_world(from, CLOCK, out, |world| (world.time, world.shared) = (time, shared));
        for (number, agent) in self.agents.iter_mut().enumerate() {
            from.fields[2 * number].set(row, agent.age(&self.subject, from.local(number)));
        }
        self.tell_the_world(from, row, speech, UNCHANGED, survey);
        signs
    }

    /// Finishes a visit's signs, and finds how a run ends there, where the shared state has a say in both.
    #[inline(never)]
    pub(super) fn consult_shared(&mut self, from: &Origin, can_anyone_move: bool, visit: &mut Visit) {
        let is_governed = (0..).zip(&self.agents).any(|(number, agent)| agent.stance(from.local(number)).is_governed);
        if self.clock.is_some() && self.shared_waits(from.world, is_governed, can_anyone_move) {
            visit.signs.add(Signs::WAITS);
        }
        let goes_on =
            visit.signs.has(Signs::WAITS_SURELY) && self.clock.is_some_and(|it| !it.has_stopped(from.world.time));
        if !can_anyone_move && !goes_on {
            visit.end = self.subject.end(&self.state_of(|field| from.fields[field].get(from.row)));
        }
    }

    /// The agents whose stance passes `counts`, and who wait only for each other to begin.
    pub(super) fn stranded(&self, local: impl Fn(usize) -> u32, counts: fn(&Stance) -> bool) -> Vec<usize> {
        let stances = self.agents.iter().enumerate().map(|(number, agent)| (number, agent.stance(local(number))));
        let suspects = Vec::from_iter(stances.filter(|(_, it)| it.is_suspect && counts(it)).map(|(number, _)| number));
        self.subject.stranded_among(&suspects)
    }

    #[inline(never)]
    pub(super) fn standstill(&self, from: &Origin, signs: Signs) -> Standstill {
        let mut stances = self.agents.iter().enumerate().map(|(number, agent)| agent.stance(from.local(number)));
        let is_anyone_stranded = |counts| !self.stranded(|agent| from.local(agent), counts).is_empty();
        Standstill {
            is_stuck: stances.any(|stance| !stance.rests) || is_anyone_stranded(|_| true),
            has_mail: (0..self.agents.len()).any(|agent| from.mailbox(agent) != EMPTY),
            waits_for_time: signs.has(Signs::WAITS),
            later: if signs.has(Signs::WAITS_SURELY) { Later::Yes } else { Later::Undecided },
            is_hopeless: signs.has(Signs::WAITS) && is_anyone_stranded(|stance| !stance.is_timed),
        }
    }
}
