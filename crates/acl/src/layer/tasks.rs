//! An ACL's acts and ticks as a search works them out, each on an extract of the [cells](super::cells).

use std::rc::Rc;

use layer::{Cells, Cue, Effect, Layer, Numbering, Outcome, Read, Task, Viewpoint, Write, downcast};
use model::{Due, Move, Note, Offer};

use super::cells::{SOCIETY, Slot, Values, conversation_cell};
use super::extract::Entry;
use super::{AclLayer, translate};
use crate::run::contents::Contents;
use crate::run::input::Input;
use crate::{State, Step};

pub(super) struct Tasks {
    values: Values,
    jobs: Numbering<Job>,
}

/// What a task is to do.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Job {
    List,
    ListIn(Slot),
    /// Take this act, which an institution has delivered.
    Hear(Slot, Move),
    /// Find out whether the conversations from this position on can each be given a tick on their own, and then tick.
    Tick(usize),
    TickIn(Slot),
    Advance,
    /// Say whether the conversation of an instance that has closed can be forgotten.
    Finish(u64),
    Free(u64),
}

impl Cells for Tasks {
    fn split(&mut self, layer: &dyn Layer) -> Vec<Write> {
        self.values.split(&downcast::<AclLayer>(layer).state)
    }

    fn join(&self, read: Read, time: u64) -> Rc<dyn Layer> {
        self.values.layer.at(State { time, ..self.values.join(read) })
    }

    fn task_for(&mut self, cue: Cue) -> Option<Task> {
        let job = match cue {
            Cue::List => Job::List,
            Cue::Tick => Job::Tick(0),
            Cue::Said(said) => Job::Hear(self.values.slot(&said.conversation.to_string().into()), translate::act(said)),
            Cue::Finished(number) => Job::Finish(number),
            Cue::Freed(number) => Job::Free(number),
        };
        Some(self.jobs.number(job))
    }

    fn perform(&mut self, task: Task, read: Read) -> Outcome {
        let effect = match self.jobs.key(task).clone() {
            Job::List => {
                let also = self.tasks(self.values.slots(read).into_iter().map(Job::ListIn));
                return Outcome { also, ..Outcome::default() };
            }
            Job::ListIn(slot) => return self.list_in(slot, read),
            Job::Hear(slot, act) => {
                let rules = self.values.layer.rules.clone();
                let (step, written) = self
                    .values
                    .on_extract(&[slot], read, |state, watch| (rules.acl.apply(state, &act), watch.written()));
                step.map(|step| self.effect(step, &written, read))
            }
            Job::Tick(position) => self.tick(position, read),
            Job::TickIn(slot) => self.tick_in(slot, read),
            Job::Advance => {
                let (state, slots) = (self.values.extract(&[], read), self.values.slots(read));
                let later = self.values.number_society(&State { time: state.time + 1, ..state }, slots);
                Ok(Effect { writes: vec![Write::Number(SOCIETY, later)], ..Effect::default() })
            }
            Job::Finish(number) => {
                let (slot, values) = (self.slot_of(number), &self.values);
                let matters =
                    values.conversation(slot, read).is_some_and(|it| values.layer.still_matters(it, &values.viewpoint));
                Ok(Effect { finished_with: (!matters).then_some(number), ..Effect::default() })
            }
            Job::Free(number) => Ok(self.free(number, read)),
        };
        effect.map_or_else(Outcome::from, Outcome::from)
    }
}

impl Tasks {
    pub(super) fn new(layer: &AclLayer, viewpoint: &Viewpoint) -> Tasks {
        Tasks { values: Values::new(layer, viewpoint), jobs: Numbering::default() }
    }

    fn tasks(&mut self, jobs: impl IntoIterator<Item = Job>) -> Vec<Task> {
        jobs.into_iter().map(|job| self.jobs.number(job)).collect()
    }

    fn slot_of(&mut self, instance: u64) -> Slot {
        self.values.slot(&instance.to_string().into())
    }

    /// What a step that was made on an extract does to the cells.
    fn effect(&mut self, step: Step, written: &[Entry], read: Read) -> Effect {
        let (values, after) = (&mut self.values, step.after.clone());
        let (mut effect, mut slots) = (Effect::of(&*values.layer.reaction(step).step), values.slots(read));
        effect.writes.extend(written.iter().filter_map(|(book, key)| values.write_fact(*book, key, &after)));
        for (name, conversation) in after.conversations.in_order() {
            let slot = values.slot(name);
            effect.bytes = effect.bytes.max(values.write_conversation(slot, conversation, &mut effect.writes));
            slots.extend((!slots.contains(&slot)).then_some(slot));
        }
        let society = values.number_society(&after, slots);
        effect.writes.extend((society != read.number(SOCIETY)).then_some(Write::Number(SOCIETY, society)));
        effect
    }

    fn list_in(&mut self, slot: Slot, read: Read) -> Outcome {
        if self.values.conversation(slot, read).is_none_or(|conversation| conversation.is_over()) {
            return Outcome::default();
        }
        let (rules, has_clock) = (self.values.layer.rules.clone(), self.values.viewpoint.has_clock);
        let (offers, due) = self.values.on_extract(&[slot], read, |state, watch| {
            let movers = (0..state.agent_count()).filter(|_| rules.is_alone);
            let offers = movers.flat_map(|mover| {
                rules.acl.specification.acts_of(state, mover, Contents::Each).map(move |it| (mover, it))
            });
            (
                Vec::from_iter(offers.map(|(mover, it)| (mover, it, watch.written()))),
                rules.acl.next_change(state, has_clock),
            )
        });
        let mut outcome = Outcome { waits: due != Due::Never, ..Outcome::default() };
        for (mover, offer, written) in offers {
            match offer {
                Offer::Ready(step) => outcome.effects.push(Effect { mover, ..self.effect(step, &written, read) }),
                Offer::Error(note) => outcome.errors.push(*note),
                Offer::Blocked(note) => outcome.gap = Some((api::Gap::Choices, *note)),
                Offer::Question(_) => {}
            }
        }
        outcome
    }

    /// A tick writes no fact that is kept apart.
    fn ticked(&mut self, slots: &[Slot], read: Read) -> Result<Step, Note> {
        let rules = self.values.layer.rules.clone();
        self.values
            .on_extract(slots, read, |state, _| rules.acl.specification.step(state, &Input::Tick(state.time + 1), None))
    }

    /// A tick in one conversation, with the clock put back.
    fn tick_in(&mut self, slot: Slot, read: Read) -> Result<Effect, Note> {
        let mut step = self.ticked(&[slot], read)?;
        step.after.time -= 1;
        Ok(self.effect(step, &[], read))
    }

    /// A tick that changes the society in one conversation could come out otherwise in the next, so all are then taken together.
    fn tick(&mut self, position: usize, read: Read) -> Result<Effect, Note> {
        let slots = self.values.slots(read);
        let stands_alone = |effect: Effect| !effect.writes.iter().any(|it| matches!(it, Write::Number(SOCIETY, _)));
        let jobs = match slots.get(position) {
            None => slots.into_iter().map(Job::TickIn).chain([Job::Advance]).collect(),
            Some(slot) if slots.len() > 1 && self.tick_in(*slot, read).is_ok_and(stands_alone) => {
                vec![Job::Tick(position + 1)]
            }
            Some(_) => return self.ticked(&slots, read).map(|step| self.effect(step, &[], read)),
        };
        Ok(Effect { then: self.tasks(jobs), ..Effect::default() })
    }

    fn free(&mut self, freed: u64, read: Read) -> Effect {
        let (society, mut slots, mut moved) = (self.values.extract(&[], read), Vec::new(), Vec::new());
        let mut writes = Vec::new();
        for slot in self.values.slots(read) {
            let Some(number) = self.values.names.key(slot).parse::<u64>().ok().filter(|it| *it >= freed) else {
                slots.push(slot);
                continue;
            };
            writes.push(Write::Number(conversation_cell(slot), 0));
            if let Some(conversation) = self.values.conversation(slot, read).filter(|_| number > freed).cloned() {
                let lower = self.slot_of(number - 1);
                slots.push(lower);
                self.values.write_conversation(lower, &conversation, &mut moved);
            }
        }
        moved.push(Write::Number(SOCIETY, self.values.number_society(&society, slots)));
        Effect { writes: [writes, moved].concat(), ..Effect::default() }
    }
}
