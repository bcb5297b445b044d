//! A run whose agents share a state. Each tab keeps a copy, and the tab with the lock puts the acts in one order.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use explore::{History, Runner, Turn};
use model::{Choice, Decision, Ending, Model, Outcome, Seating};

use crate::RoomConfig;
use crate::coordination::{Context, Coordination, Outlook};
use crate::wire::{Message, Proposal, Record, RecordItem, TabId};

pub(crate) struct Numbered<M: Model> {
    model: Rc<M>,
    runner: Runner<M>,
    history: History<M>,
    choices: Vec<Choice>,
    next: Next<M::Step>,
    /// How many acts have a number. One that every copy refuses has one too.
    acts: usize,
    /// How many of each tab's person's proposals have a number.
    serials: BTreeMap<TabId, u64>,
    /// Each tab's latest proposal. Every tab keeps them, in case it comes to number the acts.
    inbox: BTreeMap<TabId, Proposal>,
    /// This tab's person's moves that have no number yet.
    chosen: VecDeque<Decision>,
    proposed: Option<Proposal>,
}

enum Next<Step> {
    /// With the agent whose tab proposes it. Any tab may propose a tick.
    Step(Decision, Option<usize>),
    Turn(Turn<Step>),
    End(Ending),
}

impl<M: Model> Numbered<M> {
    pub(crate) fn new(model: Rc<M>, terms: &RoomConfig) -> Self {
        let mut runner = Runner::new(&*model, terms.settings);
        let mut choices: Vec<_> =
            terms.people.iter().map(|name| Choice { at: 0, chosen: Seating::Person.for_agent(name) }).collect();
        choices.retain(|choice| runner.choose(&model, &choice.chosen).is_ok());
        let (history, next) = (History::new(runner.state().clone()), look_ahead(&*model, &runner, terms));
        let (serials, inbox, chosen) = Default::default();
        Numbered { model, runner, history, choices, next, acts: 0, serials, inbox, chosen, proposed: None }
    }

    fn apply(&mut self, tab: &TabId, Proposal { made, serial, .. }: &Proposal, context: &mut Context) {
        let at = self.runner.steps();
        let outcome = match serial {
            Some(_) => self.runner.choose(&self.model, made),
            // A program's proposal was made in this very state, so it is the step that every copy comes to by itself.
            None => Ok(self.runner.advance_to_turn(&self.model).ok().and_then(Result::ok)),
        };
        self.acts += 1;
        if let Some(serial) = *serial {
            self.serials.insert(tab.clone(), serial);
            self.choices.extend(outcome.is_ok().then(|| Choice { at, chosen: made.clone() }));
            if *tab == context.tab {
                self.chosen.pop_front();
                context.refusal = outcome.as_ref().err().map(|why| (made.clone(), why.clone()));
            }
        }
        outcome.into_iter().flatten().for_each(|step| self.history.push(step, self.runner.state()));
        self.next = look_ahead(&*self.model, &self.runner, &context.terms);
    }

    fn next_serial(&self, tab: &TabId) -> u64 {
        self.serials.get(tab).map_or(1, |serial| serial.saturating_add(1))
    }

    fn proposal(&self, context: &Context) -> Option<Proposal> {
        let (made, serial) = match (self.chosen.front(), &self.next) {
            (Some(chosen), _) => (chosen, Some(self.next_serial(&context.tab))),
            (None, Next::Step(made, agent))
                if context.pacer.allows_a_step() && agent.is_none_or(|agent| context.seats.is_held(agent)) =>
            {
                (made, None)
            }
            _ => return None,
        };
        Some(Proposal { made: made.clone(), seen: self.acts, serial })
    }

    /// A program's stale proposal is dropped, and its tab decides again. A person's is applied, once.
    fn is_due(&self, tab: &TabId, proposal: &Proposal) -> bool {
        proposal.serial.map_or(proposal.seen == self.acts, |serial| serial == self.next_serial(tab))
    }
}

fn look_ahead<M: Model>(model: &M, runner: &Runner<M>, terms: &RoomConfig) -> Next<M::Step> {
    let mut ahead = runner.clone();
    match ahead.advance_to_turn(model) {
        Ok(Ok(step)) => {
            let name = model.actor(&step).agent().map(|agent| model.agents(ahead.state()).swap_remove(agent));
            Next::Step(model.record(&step).into(), terms.cast.iter().position(|agent| Some(agent) == name.as_ref()))
        }
        Ok(Err(turn)) => Next::Turn(turn),
        Err(ending) => Next::End(ending),
    }
}

impl<M: Model> Coordination<M> for Numbered<M> {
    fn absorb(&mut self, record: &Record, context: &mut Context) {
        for deed in &record.deeds {
            if let (RecordItem::Act(tab, proposal), true) = (deed, record.stream == context.order()) {
                self.apply(tab, proposal, context);
            }
        }
    }

    fn hear(&mut self, from: TabId, proposal: Proposal) {
        self.inbox.insert(from, proposal);
    }

    fn repeat(&mut self) {
        self.proposed = None;
    }

    fn choose(&mut self, chosen: Decision) {
        self.chosen.push_back(chosen);
    }

    fn play(&mut self, context: &mut Context) {
        if let Some(proposal) = self.proposal(context).filter(|proposal| self.proposed.as_ref() != Some(proposal)) {
            self.hear(context.tab.clone(), proposal.clone());
            context.outbox.push(Message::Proposal(proposal.clone()));
            self.proposed = Some(proposal);
        }
        while context.seats.is_free(context.order())
            && let Some((tab, proposal)) = self.inbox.pop_first()
        {
            if self.is_due(&tab, &proposal) {
                context.seats.append(context.order(), vec![RecordItem::Act(tab, proposal)], &context.logs);
            }
        }
    }

    fn length(&self) -> usize {
        self.runner.steps()
    }

    fn trace(&self) -> (&History<M>, &M::State) {
        (&self.history, self.runner.state())
    }

    fn outlook(&self, context: &Context) -> Outlook<M::Step> {
        let mut outlook = Outlook::default();
        match &self.next {
            Next::Step(_, Some(agent)) if !context.is_present(*agent) => outlook.missed.push(*agent),
            Next::Step(..) => outlook.goes_on = true,
            Next::Turn(turn) => {
                let (present, absent) =
                    context.stream_of(&turn.name).into_iter().partition(|agent| context.is_present(*agent));
                (outlook.turns, outlook.missed, outlook.prompt) = (present, absent, Some(turn.clone()));
            }
            Next::End(Ending { outcome: Outcome::NeedsInput, notes, .. }) => {
                let askers = notes.iter().filter_map(|note| note.agent).filter(|agent| *agent < context.order());
                (outlook.turns, outlook.missed) = askers.partition(|agent| context.is_present(*agent));
            }
            Next::End(ending) => outlook.ending = Some(ending.clone()),
        }
        outlook
    }

    fn is_person(&self, agent: usize, context: &Context) -> bool {
        self.runner.people().contains(&context.terms.cast[agent])
    }

    fn has_been_person(&self, agent: usize, context: &Context) -> bool {
        let seated = Seating::Person.for_agent(&context.terms.cast[agent]);
        self.choices.iter().any(|choice| choice.chosen == seated)
    }

    fn choices(&self, _: &Context) -> Vec<Choice> {
        self.choices.clone()
    }
}
