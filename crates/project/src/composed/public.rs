//! The part of a state that everyone shares: the clock and the layers. It is all that an LCC agent sees beyond its own mail.

use std::rc::Rc;

use layer::{Attempt, Layer, LayerStep, News, Reaction, Utterance};
use lcc::{Lcc, Outside};
use logic::{Functor, Term};
use model::{Actor, Due, Model, Move, Note};
use rustc_hash::FxHashSet;

#[derive(Clone)]
pub(super) struct Public {
    pub(super) time: u64,
    pub(super) layers: Vec<Rc<dyn Layer>>,
    /// The ids of LCC's agents.
    pub(super) cast: Rc<[Term]>,
    /// LCC's cast, and then the others as the leading layer hears of them.
    pub(super) names: Rc<Vec<String>>,
    /// How many of the leading layer's agents are among the names.
    named: usize,
    pub(super) is_thorough: bool,
}

/// What one step does to the shared part.
pub(super) struct Change {
    pub(super) after: Rc<Public>,
    /// Each with the position of its layer.
    pub(super) steps: Vec<(usize, Rc<dyn LayerStep>)>,
    pub(super) is_tick: bool,
}

impl Public {
    pub(super) fn new(lcc: Option<&Lcc>, layers: Vec<Rc<dyn Layer>>) -> Public {
        let cast = lcc.iter().flat_map(|lcc| (0..lcc.programs()).map(|agent| lcc.id(agent).clone())).collect();
        let names = lcc.map(|lcc| lcc.agents(&lcc.start())).unwrap_or_default();
        Public { time: 0, layers, cast, names: names.into(), named: 0, is_thorough: false }
    }

    pub(super) fn at(&self, time: u64) -> Public {
        Public { time, ..self.clone() }
    }

    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// When a timeout, a deadline or a rule next depends on the clock.
    pub(super) fn next_due(&self, has_clock: bool) -> Due {
        self.layers.iter().map(|layer| layer.next_due(has_clock)).fold(Due::Never, Due::earlier)
    }
}

impl Change {
    pub(super) fn new(before: &Rc<Public>) -> Change {
        Change { after: before.clone(), steps: Vec::new(), is_tick: false }
    }

    pub(super) fn tick(before: &Public, time: u64) -> Change {
        Change { after: before.at(time).into(), steps: Vec::new(), is_tick: true }
    }

    /// Takes one layer's step, and tells the later layers of it.
    pub(super) fn add(&mut self, layer: usize, Reaction { after, step }: Reaction) -> Result<(), Note> {
        let news = (layer + 1 < self.after.layers.len()).then(|| step.news()).flatten();
        self.put(layer, after, Some(step));
        news.map_or(Ok(()), |news| self.spread(layer + 1, &news))
    }

    /// Tells each layer from this one on.
    pub(super) fn spread(&mut self, first: usize, news: &News) -> Result<(), Note> {
        for layer in first..self.after.layers.len() {
            let reaction = match news {
                News::Said(utterance) => {
                    self.after.layers[layer].observe(utterance)?.map(|it| (it.after, Some(it.step)))
                }
                News::Time(time) => self.after.layers[layer].tick(*time)?,
            };
            reaction.into_iter().for_each(|(after, step)| self.put(layer, after, step));
        }
        Ok(())
    }

    fn put(&mut self, layer: usize, after: Rc<dyn Layer>, step: Option<Rc<dyn LayerStep>>) {
        let public = Rc::make_mut(&mut self.after);
        (public.time, public.layers[layer]) = (public.time.max(after.time()), after);
        self.steps.extend(step.map(|step| (layer, step)));
    }

    /// Puts an LCC agent's attempt through the layers. If one of them decides who hears it, this gives those of the cast who do.
    pub(super) fn carry_out(&mut self, attempt: &Attempt) -> Result<Option<Vec<usize>>, Note> {
        let (before, mut last) = (self.after.clone(), None);
        for (position, layer) in before.layers.iter().enumerate() {
            for reaction in layer.govern(attempt, &before.cast).map_err(Note::new)? {
                last = Some(reaction.step.clone());
                self.add(position, reaction)?;
            }
        }
        let Some(speech) = &attempt.speech else { return Ok(None) };
        if let Some(News::Said(Utterance { hearers, .. })) = last.and_then(|step| step.news()) {
            let hearers = FxHashSet::from_iter(hearers);
            return Ok(Some((0..before.cast.len()).filter(|agent| hearers.contains(&before.names[*agent])).collect()));
        }
        let hearers = speech.recipients.iter().map(|agent| before.names[*agent].clone()).collect();
        let (speaker, message) = (before.names[attempt.agent].clone(), speech.message.clone());
        self.spread(0, &News::Said(Utterance { speaker, hearers, message, conversation: speech.conversation.clone() }))
            .map(|()| None)
    }

    fn inform_the_leader(&mut self) -> Option<()> {
        let (leader, others) = self.after.layers.split_first().filter(|_| !self.steps.is_empty())?;
        let goal = leader.consults()?;
        let informed =
            leader.informed(others.iter().flat_map(|it| it.answers_for(&Term::Anonymous, &goal)).collect())?;
        self.put(0, informed, None);
        Some(())
    }

    /// Adds the names of those whom the step has brought in.
    pub(super) fn finish(mut self) -> Rc<Change> {
        self.inform_the_leader();
        let newcomers =
            self.after.layers.first().map(|leader| leader.agents_from(self.after.named)).unwrap_or_default();
        if !newcomers.is_empty() {
            let Public { names, named, cast, .. } = Rc::make_mut(&mut self.after);
            let (names, programs) = (Rc::make_mut(names), cast.len());
            *named += newcomers.len();
            names.extend(Vec::from_iter(newcomers.into_iter().filter(|name| !names[..programs].contains(name))));
        }
        self.into()
    }

    fn first_step(&self) -> Option<&dyn LayerStep> {
        self.steps.first().filter(|_| !self.is_tick).map(|(_, step)| &**step)
    }

    pub(super) fn actor(&self) -> Actor {
        let agent = self.first_step().and_then(|step| self.after.position(&step.actor()?));
        agent.map_or(Actor::Environment, Actor::Agent)
    }

    pub(super) fn record(&self) -> Move {
        self.first_step().map_or_else(|| Move::tick(&self.after.time.to_string()), LayerStep::record)
    }
}

impl Outside for Public {
    fn now(&self) -> u64 {
        self.time
    }

    fn provides(&self, functor: Functor) -> bool {
        self.layers.iter().any(|layer| layer.provides(functor))
    }

    fn answers(&self, agent: usize, goal: &Term) -> Vec<Term> {
        let asked = self.layers.iter().filter(|layer| goal.functor().is_some_and(|functor| layer.provides(functor)));
        let mut answers = Vec::from_iter(asked.flat_map(|layer| layer.answers_for(&self.cast[agent], goal)));
        answers.dedup();
        answers
    }

    fn is_thorough(&self) -> bool {
        self.is_thorough
    }

    fn governs(&self) -> bool {
        self.layers.iter().any(|layer| layer.governs())
    }

    fn objection(&self, attempt: &Attempt) -> Option<(&'static str, String)> {
        self.layers.iter().find_map(|layer| layer.govern(attempt, &self.cast).err().map(|why| (layer.noun().1, why)))
    }
}
