//! A game whose seats are open at once, as they must be for people who think at their own pace.
//!
//! The project's own agents go on meanwhile. The same calls always lead to the same run, so a journal of them is enough.

use std::ops::Range;

use api::seat::{ProgramAnswer, SeatView};
use api::view::Input;
use explore::{Runner, Turn};
use model::{Model, MoveKind, Outcome, Seating};
use project::{Composed, Step};
use serde_json::{Value, json};

use super::Game;
use super::seat::{Offered, Seat};

/// How many steps the others may make in a row while someone has a move, so that a loop of theirs cannot use up the run.
const MOST_AHEAD: usize = 200;
/// Of the steps that a seat has seen, only the latest are kept for it.
const MOST_SEEN: usize = 1_000;
const MOST_TOLD: usize = 50;
/// Naming more would change every view of a large group at every move.
const MOST_NAMED: usize = 5;

pub struct Group {
    game: Game,
    places: Vec<Place>,
    empty_seats: Vec<String>,
    /// How many steps the places have been told of.
    told: usize,
    /// The run after the tick that would come if nobody moved.
    tick: Option<(Runner<Composed>, Step)>,
    answers: Vec<Answered>,
}

/// A turn that has been answered.
pub struct Answered {
    /// The positions of the steps that the answer made.
    pub steps: Range<usize>,
    /// Whether it was given for an absent player.
    pub is_stand_in: bool,
}

#[derive(Default)]
struct Place {
    offered: Option<Offered>,
    /// Since its latest answer.
    seen: Vec<Value>,
    story: Vec<String>,
    /// The position of the latest message that another agent has sent it.
    heard: Option<usize>,
    /// What that was when its latest turn opened.
    occasion: Option<Option<usize>>,
}

impl Group {
    /// `empty_seats` are the agents that people would have played, had there been more of them.
    pub fn new(game: Game, empty_seats: Vec<String>) -> Group {
        let places = game.seats.iter().map(|_| Place::default()).collect();
        let mut group = Group { game, places, empty_seats, told: 0, tick: None, answers: Vec::new() };
        group.settle();
        group
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn is_over(&self) -> bool {
        self.game.ending.is_some()
    }

    /// The number of the seat's turn, if it has one. It stays the same for as long as its moves do.
    pub fn turn_of(&self, seat: usize) -> Option<u64> {
        self.places[seat].offered.as_ref().map(|_| self.game.seats[seat].turns)
    }

    pub fn answers(&self) -> &[Answered] {
        &self.answers
    }

    /// How many players have a turn.
    pub fn awaited(&self) -> usize {
        self.places.iter().filter(|place| place.offered.is_some()).count()
    }

    pub fn stop(&mut self) {
        if !self.is_over() {
            self.game.abandon(Outcome::NeedsInput, "The host has ended the game.".into());
            self.places.iter_mut().for_each(|place| place.offered = None);
            self.tick = None;
        }
    }

    pub fn was_stopped(&self) -> bool {
        self.game.is_abandoned
    }

    /// If it is taken, the group must [settle](Group::settle) before anything else is asked of it.
    pub fn answer(&mut self, seat: usize, answer: &ProgramAnswer) -> Result<(), String> {
        self.make(seat, answer, false)
    }

    fn make(&mut self, seat: usize, answer: &ProgramAnswer, is_stand_in: bool) -> Result<(), String> {
        let start = self.game.steps.len();
        let offered = self.places[seat].offered.take().ok_or("It is not this agent's turn.")?;
        let is_question = answer.id.is_some_and(|id| id >= offered.moves.len()) && answer.no != Some(true);
        self.game.turn = Some((seat, offered));
        if let Err(why) = self.game.answer(answer) {
            self.places[seat].offered = self.game.turn.take().map(|(_, offered)| offered);
            return Err(why);
        }
        self.places[seat].seen.clear();
        // Whoever has typed a bid means to send it.
        self.make_only_move(seat, |_| is_question);
        self.answers.push(Answered { steps: start..self.game.steps.len(), is_stand_in });
        Ok(())
    }

    /// Makes an absent player's first move, or else gives their first question a default answer.
    pub fn stand_in(&mut self, seat: usize) -> Result<(), String> {
        let (offered, turn) = (self.places[seat].offered.as_ref(), self.game.seats[seat].turns);
        let answers = offered.map(|it| default_answers(it, turn)).unwrap_or_default();
        answers.iter().find(|it| self.make(seat, it, true).is_ok()).ok_or("No move can be made for the player.")?;
        self.places[seat].story.push("Your time ran out, so a program moved for you.".into());
        self.settle();
        Ok(())
    }

    /// An empty seat's program may leave a constraint open, as it was written for a person. Returns whether one did.
    fn answer_for_an_empty_seat(&mut self) -> bool {
        let Game { model, runner, steps, .. } = &mut self.game;
        self.empty_seats.iter().any(|name| {
            let mut seat = Seat::new(name);
            let offered = seat.offer(model, runner.state(), None, false);
            default_answers(&offered, seat.turns).iter().any(|answer| {
                let chosen = seat.decision(model, runner.state(), &offered, answer).ok();
                chosen.and_then(|it| runner.choose(&**model, &it).ok()).map(|made| steps.extend(made)).is_some()
            })
        })
    }

    /// The time at which the clock stands, if it would move were it not for the players.
    pub fn held_time(&self) -> Option<u64> {
        self.tick.as_ref().map(|_| self.game.runner.state().time())
    }

    pub fn tick(&mut self) -> Result<(), String> {
        let (runner, step) = self.tick.take().ok_or("Nothing waits for the clock.")?;
        self.game.runner = runner;
        self.game.steps.push(step);
        self.settle();
        Ok(())
    }

    fn offer(&mut self, seat: usize, scripted: Option<Step>) -> Offered {
        let (Game { model, runner, seats, .. }, may_pass) = (&mut self.game, scripted.is_some());
        let offered = seats[seat].offer(model, runner.state(), scripted, may_pass);
        seats[seat].turns -= 1;
        offered
    }

    fn make_only_move(&mut self, seat: usize, is_wanted: impl Fn(MoveKind) -> bool) -> bool {
        let offered = self.offer(seat, None);
        let is_only = matches!((&offered.moves[..], &offered.prompts[..]), ([(_, only)], []) if is_wanted(only.kind));
        let answer = ProgramAnswer { turn: self.game.seats[seat].turns, id: Some(0), ..ProgramAnswer::default() };
        self.game.turn = Some((seat, offered));
        let has_moved = is_only && self.game.answer(&answer).is_ok();
        self.game.turn = None;
        has_moved
    }

    /// The next step if every player let their turn go by, with the run after it.
    fn without_players(&self, mut turn: Turn<Step>) -> Option<(Runner<Composed>, Step)> {
        let (model, mut runner) = (&*self.game.model, self.game.runner.clone());
        for _ in self.places.iter() {
            runner.choose(model, &turn.may_pass.then(|| Seating::Pass.for_agent(&turn.name))?).ok()?;
            match runner.advance_to_turn(model).ok()? {
                Ok(step) => return Some((runner, step)),
                Err(next) => turn = next,
            }
        }
        None
    }

    /// Goes on until only the players can, and gives the turn at which that is so.
    fn run_to_players(&mut self) -> Option<Turn<Step>> {
        let (model, mut ahead) = (self.game.model.clone(), 0);
        loop {
            let turn = match self.game.runner.advance_to_turn(&model) {
                Ok(Ok(step)) => {
                    self.game.steps.push(step);
                    continue;
                }
                // A script may show what is refused, which nobody would choose.
                Ok(Err(Turn { name, scripted: Some(line), .. })) if model.refusal_code(&line).is_some() => {
                    _ = self.game.runner.choose(&*model, &Seating::Pass.for_agent(&name));
                    continue;
                }
                Ok(Err(turn)) if turn.scripted.is_some() => return Some(turn),
                Ok(Err(turn)) => turn,
                Err(ending) if ending.outcome == Outcome::NeedsInput && self.answer_for_an_empty_seat() => continue,
                Err(ending) => {
                    self.game.ending = Some(ending);
                    return None;
                }
            };
            let is_routine = |kind| matches!(kind, MoveKind::Receive | MoveKind::Role);
            if (0..self.places.len()).any(|seat| self.make_only_move(seat, is_routine)) {
                continue;
            }
            match self.without_players(turn.clone()) {
                Some(next) if model.record(&next.1).kind == MoveKind::Tick => self.tick = Some(next),
                Some((runner, step)) if ahead < MOST_AHEAD => {
                    (self.game.runner, ahead) = (runner, ahead + 1);
                    self.game.steps.push(step);
                    continue;
                }
                _ => {}
            }
            return Some(turn);
        }
    }

    /// Goes on to the players' next turns.
    pub fn settle(&mut self) {
        self.tick = None;
        let turn = self.run_to_players();
        for seat in 0..self.places.len() {
            // A script has one speaker at a time.
            let own = turn.as_ref().filter(|it| it.scripted.is_none() || it.name == self.game.seats[seat].name);
            let offered = own.map(|it| self.offer(seat, it.scripted.clone()));
            let offered = offered.filter(|it| !it.moves.is_empty() || !it.prompts.is_empty());
            let is_same = |(old, new): (&Offered, &Offered)| {
                old.prompts == new.prompts && old.moves.iter().map(|it| &it.1).eq(new.moves.iter().map(|it| &it.1))
            };
            let is_new =
                offered.is_some() && !self.places[seat].offered.as_ref().zip(offered.as_ref()).is_some_and(is_same);
            self.game.seats[seat].turns += u64::from(is_new);
            self.tell(seat);
            let place = &mut self.places[seat];
            (place.offered, place.occasion) = (offered, if is_new { Some(place.heard) } else { place.occasion });
        }
        self.told = self.game.steps.len();
    }

    fn tell(&mut self, seat: usize) {
        let (Game { model, runner, seats, steps, .. }, Place { seen, story, heard, .. }) =
            (&mut self.game, &mut self.places[seat]);
        seen.extend(seats[seat].news(model, runner.state(), steps).iter().map(|step| json!(step)));
        let is_told = |it: &api::StepReport| {
            matches!(it.kind, MoveKind::Send | MoveKind::Act | MoveKind::Operation | MoveKind::Deed)
        };
        for (position, step) in steps.iter().enumerate().skip(self.told) {
            let Some(report) = seats[seat].sight_of(model, runner.state(), step).filter(is_told) else { continue };
            if report.agent.as_ref() != Some(&seats[seat].name) {
                *heard = Some(position);
            }
            story.push(in_words(model, step, report));
        }
        seen.drain(..seen.len().saturating_sub(MOST_SEEN));
    }

    /// Whose turn it is can be a secret. A seat is told only if it sent the message that led to each, or that led to its own too.
    fn waiting_for(&self, seat: usize) -> Vec<String> {
        let Game { model, runner, seats, steps, .. } = &self.game;
        let (agent, own) = (seats[seat].agent(runner.state()), self.places[seat].occasion);
        let is_known = |Place { occasion, .. }: &Place| {
            let is_sender = occasion.flatten().is_some_and(|position| model.actor(&steps[position]).agent() == agent);
            !model.has_secrets() || *occasion == own || is_sender
        };
        let awaited = Vec::from_iter(self.places.iter().zip(seats).filter(|(place, _)| place.offered.is_some()));
        match awaited.len() <= MOST_NAMED && awaited.iter().all(|(place, _)| is_known(place)) {
            true => awaited.into_iter().map(|(_, seat)| seat.name.clone()).collect(),
            false => vec!["others".into()],
        }
    }

    pub fn view(&mut self, seat: usize) -> SeatView {
        let (waiting_for, time) = (self.waiting_for(seat), self.held_time());
        let Place { offered, seen, story, .. } = &self.places[seat];
        let end = self.is_over().then(|| self.game.end(seat));
        let Game { model, runner, seats, steps, .. } = &mut self.game;
        let turn =
            offered.as_ref().map(|it| api::seat::ToProgram::Turn(seats[seat].turn(model, runner.state(), steps, it)));
        let line = turn.or(end).map(|message| {
            let mut line = json!(message);
            (line["version"], line["seen"]) = (json!(api::json::VERSION), json!(seen));
            line
        });
        let label = |(step, _): &(Step, _)| {
            in_words(
                model,
                step,
                crate::report::step(model, step, step.names_after().unwrap_or(runner.state().names()), None),
            )
        };
        let labels = offered.iter().flat_map(|it| &it.moves).map(label).collect();
        let (state, agent) = (runner.state(), seats[seat].agent(runner.state()));
        let roles = agent.map(|agent| model.figure(state, agent, &seats[seat].name, None).roles).unwrap_or_default();
        let program = model.lcc().zip(agent.filter(|agent| *agent < model.programs()));
        let knows = program
            .into_iter()
            .flat_map(|(lcc, agent)| lcc.knowledge(Some(agent)).chain(model.facts(state, agent, None)));
        SeatView {
            roles: roles.into_iter().map(|role| role.text).collect(),
            knows: knows.take(MOST_TOLD).collect(),
            agent: seats[seat].name.clone(),
            story: story[story.len().saturating_sub(MOST_TOLD)..].into(),
            story_length: story.len(),
            waiting_for,
            time,
            line,
            labels,
        }
    }
}

/// In the order in which to try them. A field gets the least value of its type, or 0 if it has none.
fn default_answers(offered: &Offered, turn: u64) -> Vec<ProgramAnswer> {
    let first = || ProgramAnswer { turn, id: Some(0), ..ProgramAnswer::default() };
    let pass = ProgramAnswer { turn, pass: Some(true), ..ProgramAnswer::default() };
    let Some(prompt) = offered.prompts.first().filter(|_| offered.moves.is_empty()) else { return vec![first(), pass] };
    let least = |(name, input): (&String, &Input)| match input {
        Input::Menu(values) => (name.clone(), json!(values.first())),
        Input::Number { least, .. } => (name.clone(), json!(least)),
        Input::Text => (name.clone(), json!(0)),
    };
    let values = Some(prompt.fields.iter().zip(&prompt.inputs).map(least).collect());
    let filled = (!prompt.fields.is_empty()).then(|| ProgramAnswer { values, ..first() });
    filled.into_iter().chain([ProgramAnswer { no: Some(true), ..first() }, pass]).collect()
}

fn in_words(model: &Composed, step: &Step, mut report: api::StepReport) -> String {
    model.rephrase(step, &report.subject, &mut report.sentence, model.words(true));
    report.sentence
}
