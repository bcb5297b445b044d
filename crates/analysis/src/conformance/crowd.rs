//! Follows all of LCC's agents, each [apart](super::apart) from the rest, and passes the log's lines between them.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use lcc::{Lcc, Parcel, ReducedKey};
use model::Note;

use super::apart::{Agent, Goal, Letter, Node, Target};
use super::explain::Standing;
use super::line::{Line, Setting, Trail};
use super::search::{Outcome, Search};
use super::{Failure, MOST_WORK};

/// With this many letters unread, an agent that has sent nothing is made to take some.
const FIRST_BACKLOG: usize = 256;
/// How much work goes into saying what an agent could have done.
const WORK_TO_EXPLAIN: usize = 2_000;

struct Follower {
    search: Search<Node, Goal>,
    arrivals: Vec<Rc<Letter>>,
    most_unread: usize,
}

pub(super) struct Crowd {
    /// By position in the cast.
    followers: Vec<Follower>,
    keys: ReducedKey,
    uses_time: bool,
    now: u64,
    has_chosen_envelope: Cell<bool>,
}

fn goal(arrivals: Vec<Rc<Letter>>, time: u64, target: Target) -> Goal {
    Goal { arrivals, time, target, sent: OnceCell::new() }
}

impl Crowd {
    pub(super) fn new(lcc: &Lcc, uses_time: bool) -> Crowd {
        let keys = ReducedKey::new(lcc, std::iter::empty(), false);
        Crowd { followers: Vec::new(), keys, uses_time, now: 0, has_chosen_envelope: Cell::new(false) }
    }

    fn seat_everyone(&mut self, lcc: &Lcc) {
        let follower = |agent| Follower {
            search: Search::new(vec![Node::first(lcc, agent)]),
            arrivals: Vec::new(),
            most_unread: FIRST_BACKLOG,
        };
        self.followers.extend((self.followers.len()..model::Model::programs(lcc)).map(follower));
    }

    /// An agent's space, its search, and the letters that it has yet to be given.
    fn parts<'a>(
        &'a mut self,
        lcc: &'a Lcc,
        setting: &'a Setting,
        position: usize,
    ) -> (Agent<'a>, &'a mut Search<Node, Goal>, &'a mut Vec<Rc<Letter>>) {
        let Crowd { followers, keys, uses_time, has_chosen_envelope, .. } = self;
        let Follower { search, arrivals, .. } = &mut followers[position];
        let uses_time = *uses_time;
        (Agent { lcc, keys, setting, position, uses_time, has_chosen_envelope, watcher: None }, search, arrivals)
    }

    /// Gives the line's envelope.
    pub(super) fn hear(&mut self, lcc: &Lcc, setting: &Setting, line: &Rc<Line>) -> Result<Parcel, Failure> {
        let (sender, logged) = line.send.as_ref().expect("a project with LCC agents has sends");
        self.seat_everyone(lcc);
        self.now = line.time.filter(|_| self.uses_time).unwrap_or(0);
        let now = self.now;
        let (agent, search, arrivals) = self.parts(lcc, setting, *sender);
        let outcome = search.reach(&agent, goal(std::mem::take(arrivals), now, Target::Line(line.clone())), MOST_WORK);
        let Some(letter) =
            search.goal().and_then(|goal| goal.sent.get().cloned()).filter(|_| outcome == Outcome::Reached)
        else {
            return Err(self.failure(lcc, setting, *sender, outcome));
        };
        search.tidy(&agent);
        for &recipient in &logged.to {
            // What taking it would do is remembered on the letter, and differs for each recipient.
            let own =
                if logged.to.len() == 1 { letter.clone() } else { Letter::new(letter.parcel.clone(), letter.sent) };
            let follower = &mut self.followers[recipient];
            follower.arrivals.push(own);
            if follower.arrivals.len() + follower.search.states()[0].mail.len() > follower.most_unread {
                self.drain(lcc, setting, recipient);
            }
        }
        Ok(letter.parcel.clone())
    }

    /// Keeps just one way of taking half its mail, so that an agent that only listens needs no more memory as the log goes on.
    fn drain(&mut self, lcc: &Lcc, setting: &Setting, position: usize) {
        const WORK_FOR_A_LETTER: usize = 64;
        let (most, now) = (self.followers[position].most_unread, self.now);
        let (agent, search, arrivals) = self.parts(lcc, setting, position);
        let mut trial = Search::new(search.states()[..1].to_vec());
        let drained = goal(arrivals.clone(), now, Target::Drained(most / 2));
        if trial.reach(&agent, drained, most * WORK_FOR_A_LETTER) == Outcome::Reached {
            (*search, *arrivals) = (Search::new(trial.states().to_vec()), Vec::new());
            search.doubt = Some(Note::new(format!(
                "{} had more than {most} letters unread, so only one order of taking them was tried.",
                lcc.name(position)
            )));
        } else {
            self.followers[position].most_unread *= 2;
        }
    }

    fn failure(&mut self, lcc: &Lcc, setting: &Setting, position: usize, outcome: Outcome) -> Failure {
        let own = Failure::of(outcome, self.followers[position].search.doubt.as_ref());
        let (mut work, mut is_exhaustive) = (MOST_WORK, true);
        if !lcc.has_plain_envelopes(setting.names_conversations) {
            for other in (0..self.followers.len()).filter(|other| *other != position) {
                let (agent, search, _) = self.parts(lcc, setting, other);
                work = search.work_off(&agent, work);
                is_exhaustive &= search.is_exhaustive();
            }
        }
        match own {
            Failure::Certain if self.has_chosen_envelope.get() || !is_exhaustive => Failure::NeedsWholeStates,
            own => own,
        }
    }

    /// Takes each agent as near to an end as it goes, and gives those that cannot get there. No line can follow.
    pub(super) fn end(&mut self, lcc: &Lcc, setting: &Setting) -> Vec<(usize, Failure)> {
        const MOST_TOLD: usize = 20;
        self.seat_everyone(lcc);
        let (now, mut unfinished) = (self.now, Vec::new());
        for position in (0..self.followers.len()).filter(|it| !setting.stand_ins.contains(it)) {
            let (agent, search, arrivals) = self.parts(lcc, setting, position);
            // One agent that may not finish leaves the answer open, and the rest are only looked at for what they owe.
            let work = if unfinished.is_empty() { MOST_WORK } else { WORK_TO_EXPLAIN };
            match search.reach(&agent, goal(std::mem::take(arrivals), now, Target::End), work) {
                Outcome::Reached => {}
                outcome => unfinished.push((position, outcome)),
            }
            if unfinished.len() == MOST_TOLD {
                break;
            }
        }
        if unfinished.is_empty() {
            let ends = self.followers.iter().map(|it| &it.search.states()[0].stance.local).enumerate();
            let stranded = lcc.stranded_apart(ends.filter(|(position, _)| !setting.stand_ins.contains(position)));
            unfinished.extend(stranded.into_iter().map(|position| (position, Outcome::Failed)));
        }
        unfinished
            .into_iter()
            .map(|(position, outcome)| (position, self.failure(lcc, setting, position, outcome)))
            .collect()
    }

    /// Where the agent could stand, with all that has been sent to it, if it met no more goals.
    pub(super) fn standings(&mut self, lcc: &Lcc, setting: &Setting, position: usize) -> Vec<Standing> {
        let (now, seen) = (self.now, RefCell::new(Vec::new()));
        let watcher = |node: &Node| {
            seen.borrow_mut().push(Standing { local: node.stance.local.clone(), mail: node.parcels(), now: node.now })
        };
        let (agent, search, arrivals) = self.parts(lcc, setting, position);
        let unmet = search.unmet_goal().map_or(arrivals.clone(), |goal| goal.arrivals.clone());
        Search::new(search.states().to_vec()).reach(
            &Agent { watcher: Some(&watcher), ..agent },
            goal(unmet, now, Target::Nothing),
            WORK_TO_EXPLAIN,
        );
        seen.into_inner()
    }

    /// Each agent's steps, up to the line after this many.
    pub(super) fn trails(&self, count: usize) -> Vec<Trail> {
        let trim = |trail: &Trail| match trail.first().filter(|last| last.is_logged && last.before_line > count) {
            Some(_) => trail.drop_first().unwrap_or_default(),
            None => trail.clone(),
        };
        self.followers.iter().map(|it| trim(&it.search.states()[0].trail)).collect()
    }
}
