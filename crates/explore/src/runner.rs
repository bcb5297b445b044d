//! A run in progress: the script's lines first, then the policy's moves.

use model::{Decision, Ending, Limit, Model, Move, Note, Offer, Outcome, Refusal, Seating};

use crate::policy;
use crate::policy::Policy;
use crate::tour::Tour;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// With no seed, agents take turns.
    pub seed: Option<u64>,
    pub max_steps: usize,
}

impl From<api::Options> for Settings {
    fn from(api::Options { seed, max_steps, .. }: api::Options) -> Settings {
        Settings { seed, max_steps }
    }
}

/// Every call is given the model with which it was made.
pub struct Runner<M: Model> {
    state: M::State,
    policy: Policy,
    steps: usize,
    max_steps: usize,
    /// The script's next line, until it runs out or a chosen move departs from it.
    script_line: Option<usize>,
    has_left_script: bool,
    tour: Option<Tour>,
    /// Whether the person has skipped or changed a line, and the script has gone on regardless.
    has_bent_script: bool,
    /// The names of the agents that the person plays.
    people: Vec<String>,
    /// Those of them who have let this turn go by.
    passers: Vec<usize>,
}

/// A run has stopped for the person.
#[derive(Clone)]
pub struct Turn<Step> {
    pub name: String,
    /// What the script had this agent do.
    pub scripted: Option<Step>,
    /// Whether the run would go on if the person passed.
    pub may_pass: bool,
}

impl<M: Model> Clone for Runner<M> {
    fn clone(&self) -> Self {
        let Runner { state, policy, people, passers, tour, .. } = self;
        Runner {
            state: state.clone(),
            policy: policy.clone(),
            people: people.clone(),
            passers: passers.clone(),
            tour: tour.clone(),
            ..*self
        }
    }
}

impl<M: Model> Runner<M> {
    pub fn new(model: &M, Settings { seed, max_steps }: Settings) -> Self {
        let (state, policy) = (model.start(), Policy::new(seed));
        Runner {
            state,
            policy,
            steps: 0,
            max_steps,
            script_line: Some(0),
            has_left_script: false,
            tour: (model.tourists() > 0).then(Tour::default),
            has_bent_script: false,
            people: Vec::new(),
            passers: Vec::new(),
        }
    }

    pub fn state(&self) -> &M::State {
        &self.state
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Whether a chosen move has set the rest of the script aside.
    pub fn has_left_script(&self) -> bool {
        self.has_left_script
    }

    pub fn people(&self) -> &[String] {
        &self.people
    }

    /// Makes the next step, or says how the run has ended.
    #[inline]
    pub fn advance(&mut self, model: &M) -> Result<M::Step, Ending> {
        let offer = match self.next_scripted(model) {
            Some(offer) => offer,
            None => self.policy.pick(model, &self.state, &[]).ok_or_else(|| self.ending(model))?,
        };
        self.take(model, offer)
    }

    fn ending(&self, model: &M) -> Ending {
        let mut ending = model.ending(&self.state);
        let is_toured = self.tour.is_some() && !self.has_left_script && ending.outcome == Outcome::Completed;
        if let Some(note) = is_toured.then(|| model.tourists_inside(&self.state)).flatten() {
            ending = Ending::cut_off(Limit::Search, [vec![note], ending.notes].concat());
        }
        ending
    }

    /// Runs to the end and keeps no step.
    pub fn finish(&mut self, model: &M) -> Ending {
        loop {
            if self.script_line.is_none() {
                self.steps += self.policy.hurry(model, &mut self.state, self.max_steps.saturating_sub(self.steps));
            }
            if let Err(ending) = self.advance(model) {
                return ending;
            }
        }
    }

    /// Lets time pass although nothing waits for it.
    pub(crate) fn wait(&mut self, model: &M) -> Option<M::Step> {
        model.spare_tick(&self.state).inspect(|tick| self.commit(model, tick))
    }

    /// Whether the project's script has another line for it.
    pub fn is_scripted(&self, model: &M) -> bool {
        self.tour.is_none() && self.script_line.is_some_and(|line| model.scripted(&self.state, line).is_some())
    }

    pub fn leave_script(&mut self) {
        self.script_line = None;
    }

    /// Like `advance`, but it stops where the next step is for the person to make.
    pub fn advance_to_turn(&mut self, model: &M) -> Result<Result<M::Step, Turn<M::Step>>, Ending> {
        self.step_or_turn(model).map_err(|mut ending| {
            let text = "A person departed from the script, whose later lines were made as written all the same.";
            ending
                .notes
                .extend((self.has_bent_script && ending.outcome == Outcome::Completed).then_some(Note::new(text)));
            ending
        })
    }

    fn step_or_turn(&mut self, model: &M) -> Result<Result<M::Step, Turn<M::Step>>, Ending> {
        if self.people.is_empty() {
            return self.advance(model).map(Ok);
        }
        let place_in_script = (self.script_line, self.tour.clone());
        let scripted = self.next_scripted(model);
        let is_scripted = scripted.is_some();
        let picked = scripted.or_else(|| self.policy.pick(model, &self.state, &self.passers));
        // If nobody else can move, the turn comes back to one who passed.
        let offer = picked.or_else(|| self.policy.pick(model, &self.state, &[])).ok_or_else(|| self.ending(model))?;
        let step = match &offer {
            Offer::Ready(step) => Some(step),
            Offer::Question(question) => Some(&question.denial),
            Offer::Error(_) | Offer::Blocked(_) => None,
        };
        let step = step.filter(|_| self.steps < self.max_steps);
        let Some((step, name)) = step.and_then(|step| Some((step, self.person_who_makes(model, step)?))) else {
            return self.take(model, offer).map(Ok);
        };
        if is_scripted {
            // The line is used up by the person's move, and not by the offer of it.
            (self.script_line, self.tour) = place_in_script;
        }
        let absent = Vec::from_iter(self.passers.iter().copied().chain(model.actor(step).agent()));
        let may_pass = is_scripted || self.policy.pick(model, &self.state, &absent).is_some();
        Ok(Err(Turn { name, scripted: is_scripted.then(|| step.clone()), may_pass }))
    }

    fn take(&mut self, model: &M, offer: Offer<M::Step>) -> Result<M::Step, Ending> {
        if self.steps >= self.max_steps {
            return Err(Ending::cut_off(Limit::Steps, model.neglected(&self.state, self.steps)));
        }
        let step = policy::accept(offer)?;
        self.commit(model, &step);
        Ok(step)
    }

    fn person_who_makes(&self, model: &M, step: &M::Step) -> Option<String> {
        model.record(step).actor.filter(|name| self.people.contains(name))
    }

    /// Makes a move in place of the next one, or else changes who plays an agent.
    pub fn choose(&mut self, model: &M, chosen: &Decision) -> Result<Option<M::Step>, Refusal> {
        match chosen {
            Decision::Move(chosen) => self.make(model, chosen).map(Some),
            Decision::Seat { agent, seating } => self.seat(model, *seating, agent).map(|()| None),
            Decision::Mark(_) => Err(Refusal::NoSuchKind),
        }
    }

    pub(crate) fn make(&mut self, model: &M, chosen: &Move) -> Result<M::Step, Refusal> {
        let mut step = model.resolve(&self.state, chosen)?;
        let (line, person) = (self.script_line, self.person_who_makes(model, &step));
        match self.next_scripted(model) {
            Some(Offer::Ready(scripted)) if model.record(&scripted) == model.record(&step) => step = scripted,
            // The person's move stands in for their agent's line.
            Some(Offer::Ready(scripted)) if person.is_some() && self.person_who_makes(model, &scripted) == person => {
                self.has_bent_script = true;
            }
            // While the person plays, the script goes on playing the others.
            Some(_) if !self.people.is_empty() => self.script_line = line,
            Some(_) => (self.script_line, self.has_left_script) = (None, true),
            None => {}
        }
        self.commit(model, &step);
        if chosen.is_answer() {
            self.policy.give_turn(model.actor(&step));
        }
        Ok(step)
    }

    fn seat(&mut self, model: &M, seating: Seating, name: &str) -> Result<(), Refusal> {
        let agent = model.agents(&self.state).iter().position(|agent| agent == name);
        // Where there is a script, an agent may exist only from its first line.
        if agent.is_none() && model.programs() > 0 && model.scripted(&model.start(), 0).is_none() {
            return Err(Refusal::NotInCast { agent: name.into() });
        }
        match seating {
            Seating::Person if self.people.iter().any(|person| person == name) => {}
            Seating::Person => self.people.push(name.into()),
            Seating::Program => self.people.retain(|person| person != name),
            Seating::Pass => {
                let line = self.script_line;
                let is_theirs = |step| self.person_who_makes(model, step).as_deref() == Some(name);
                match line.and_then(|line| model.scripted(&self.state, line)) {
                    Some(Ok(step)) if is_theirs(&step) => {
                        (self.script_line, self.has_bent_script) = (line.map(|line| line + 1), true)
                    }
                    _ => self.passers.extend(agent),
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn next_scripted(&mut self, model: &M) -> Option<Offer<M::Step>> {
        let line = self.script_line.take()?;
        let scripted = match &mut self.tour {
            Some(tour) => Ok(tour.step(model, &self.state, &self.passers)?),
            None => model.scripted(&self.state, line)?,
        };
        self.script_line = Some(line + 1);
        Some(scripted.map_or_else(|note| Offer::Error(note.into()), Offer::Ready))
    }

    fn commit(&mut self, model: &M, step: &M::Step) {
        model.commit(&mut self.state, step);
        self.policy.pass_turn(model.actor(step), model.programs());
        self.passers.clear();
        self.steps += 1;
    }
}
