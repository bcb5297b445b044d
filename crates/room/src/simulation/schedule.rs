//! One schedule: a storm of faults at random, and then a calm in which the room must finish.

use api::room::{Attendance, Command, Pace};
use explore::own_move;
use model::{Decision, Model, Move, Offer, Seating};

use super::world::World;
use crate::Input;

/// In an ACL run, a person with no lines, who speaks out of turn.
pub(super) const HECKLER: &str = "Eve";
const LONGEST_STORM: usize = 1_500;
const LONGEST_CALM_MS: u64 = 600_000;

impl<M: Model + 'static> World<M> {
    /// Gives each remark that the heckler made, with the tab in which it was made.
    pub(super) fn storm(&mut self) -> Vec<(usize, Move)> {
        let mut groups = vec![Vec::new(); self.terms.cast.len() + 1];
        for name in self.terms.cast.clone() {
            let group = self.roll(groups.len());
            groups[group].push(name);
        }
        groups.into_iter().for_each(|agents| self.open(agents));
        let (mut remarks, fury) = (Vec::new(), 1 + self.roll(12));
        for _ in 0..self.roll(LONGEST_STORM) {
            self.now += self.roll(40) as u64;
            let drawn = self.roll(self.tabs.len());
            let id = *self.tabs.keys().nth(drawn).unwrap();
            match self.roll(200) {
                roll if roll < fury => self.misfortune(id),
                0..20 if !self.tabs[&id].is_frozen => remarks.extend(self.meddle(id).map(|remark| (id, remark))),
                20..30 if !self.tabs[&id].is_frozen => self.give(id, Input::Time),
                30..75 => _ = self.do_chore(id),
                75..120 => _ = self.take_answer(id),
                _ => (0..4).for_each(|_| self.carry_badly()),
            }
        }
        remarks
    }

    /// Takes a message out of order, and may lose it or leave a copy behind.
    fn carry_badly(&mut self) {
        if self.channel.is_empty() {
            return;
        }
        let (position, fate) = (self.roll(self.channel.len()), self.roll(10));
        let (to, text) = self.channel[position].clone();
        if self.tabs[&to].is_frozen {
            return;
        }
        if fate > 1 {
            self.channel.swap_remove_back(position);
        }
        if fate < 8 {
            self.deliver(to, &text);
        }
    }

    fn misfortune(&mut self, id: usize) {
        match self.roll(6) {
            0 if self.tabs.len() > 1 => drop(self.crash(id)),
            1 => {
                let agents = self.crash(id);
                self.open(agents);
            }
            2 if self.tabs.len() < 7 => self.open(self.tabs[&id].agents.clone()),
            3 => self.tabs.get_mut(&id).unwrap().is_frozen = true,
            _ => self.tabs.get_mut(&id).unwrap().is_frozen = false,
        }
    }

    /// Something that a person might do in this tab.
    fn meddle(&mut self, id: usize) -> Option<Move> {
        let agent = self.roll(self.terms.cast.len());
        let name = self.terms.cast[agent].clone();
        let command = match self.roll(12) {
            0 => Command::SetPace(Pace { is_paused: self.roll(4) == 0, beat_ms: [0, 0, 50, 400][self.roll(4)] }),
            1 => Command::Step,
            // Even from a tab that is alive and well.
            2 => Command::TakeOver(name),
            3..6 if self.tabs[&id].member.attendance(agent) == Attendance::Away => Command::TakeOver(name),
            _ if name == HECKLER => {
                let remark = model::Move::act([HECKLER, "Joe", "remark", &format!("at={}", self.now), "aside"]);
                self.now += 1;
                self.give(id, Input::Command(Command::Choose(remark.clone().into())));
                return self.tabs[&id].member.refusal().is_none().then_some(remark);
            }
            6 => Command::Choose([Seating::Person, Seating::Program][self.roll(2)].for_agent(&name)),
            _ => Command::Choose(self.move_for_person(id)?),
        };
        self.give(id, Input::Command(command));
        None
    }

    /// A person makes the move that the program would, and says yes to every question.
    fn move_for_person(&mut self, id: usize) -> Option<Decision> {
        let member = &mut self.tabs.get_mut(&id).unwrap().member;
        let agent = member.outlook().turns.into_iter().find(|agent| member.attendance(*agent) == Attendance::Here)?;
        if member.is_numbered() {
            return Some(Seating::Program.for_agent(&self.terms.cast[agent]));
        }
        Some(Decision::Move(match own_move(&*self.model, member.trace().1, agent, None)? {
            Offer::Question(question) => {
                let Move { actor, path, mut terms, .. } = self.model.record(&question.denial);
                Move::answer(actor?, path, terms.remove(0), Some(Vec::new()))
            }
            offer => self.model.record(&offer.into_step().ok()?),
        }))
    }

    /// The tabs race for the same number in the journal. Gives the agents whose players have looked.
    pub(super) fn disclose_all_at_once(&mut self) -> Vec<usize> {
        let pairs = Vec::from_iter(self.tabs.keys().copied().zip(0..self.terms.cast.len()));
        for &(id, agent) in &pairs {
            self.give(id, Input::Command(Command::Disclose(self.terms.cast[agent].clone())));
        }
        pairs.into_iter().map(|(_, agent)| agent).collect()
    }

    /// Every tab thaws, every agent gets a tab, and nothing more goes wrong.
    pub(super) fn calm(&mut self) {
        self.tabs.values_mut().for_each(|tab| tab.is_frozen = false);
        self.open(self.terms.cast.clone());
        let (ids, start) = (Vec::from_iter(self.tabs.keys().copied()), self.now);
        loop {
            self.drain(&ids);
            let members = || self.tabs.values().map(|tab| &tab.member);
            let are_level = members()
                .all(|member| member.context.logs.holds() == Vec::from_iter(self.journal.iter().map(Vec::len)));
            // A few heartbeats, so that whatever was lost has been said again.
            if self.now > start + 3_000
                && are_level
                && self.tabs.values_mut().all(|tab| tab.member.outlook().ending.is_some())
            {
                return;
            }
            assert!(self.now < start + LONGEST_CALM_MS, "the room never finished");
            self.now = self.tabs.values().map(|tab| tab.member.deadline()).min().unwrap().max(self.now + 1);
            for &id in &ids {
                let pace = Pace { is_paused: false, ..self.tabs[&id].member.pace() };
                let command = self.tabs[&id].member.pace().is_paused.then_some(Command::SetPace(pace));
                let command = command.or_else(|| self.move_for_person(id).map(Command::Choose));
                self.give(id, command.map_or(Input::Time, Input::Command));
            }
        }
    }

    fn drain(&mut self, ids: &[usize]) {
        for _ in 0..100_000 {
            let mut is_busy = !self.channel.is_empty();
            for (to, text) in std::mem::take(&mut self.channel) {
                self.deliver(to, &text);
            }
            for &id in ids {
                is_busy |= self.do_chore(id) | self.take_answer(id);
            }
            if !is_busy {
                return;
            }
        }
        panic!("the tabs never fell quiet");
    }
}
