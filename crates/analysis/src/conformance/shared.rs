//! Keeps the search in [whole states](super::whole), and starts it where the project's script leaves off.

use std::rc::Rc;

use lcc::ReducedKey;
use model::{Model, MoveKind};
use project::{Composed, State};

use super::line::{Footstep, Line, Setting, Trail};
use super::search::{Outcome, Search};
use super::whole::{Goal, Node, World};
use super::{Failure, MOST_WORK};

pub(super) struct Shared {
    pub(super) search: Search<Node, Goal>,
    /// Given if the states have LCC's agents in them.
    keys: Option<ReducedKey>,
    has_times: bool,
    is_entangled: bool,
}

/// Whether the log leaves out something that LCC's agents share, so that they cannot be followed apart.
pub(super) fn is_entangled(model: &Composed, has_times: bool) -> bool {
    model.lcc().is_some_and(|lcc| {
        let is_untimed = lcc.uses_time() && !has_times && model.clock().is_some();
        let asks_a_layer = lcc.asks(|functor| model.layers().iter().any(|layer| layer.provides(functor)));
        model.is_governed() || asks_a_layer || lcc.has_faults() || lcc.has_delays() || is_untimed
    })
}

/// LCC's agents go on from the end of the script. With none, the log takes its place, but for what it does before anyone speaks.
fn starts(model: &Composed, has_agents: bool, setting: &Setting) -> Vec<Node> {
    let own = |state: &State| if has_agents { state.clone() } else { state.without_agents() };
    let (mut state, mut trail) = (model.start(), Trail::new());
    let mut starts = vec![Node::new(own(&state), trail.clone())];
    for line in 0.. {
        let Some(Ok(step)) = model.scripted(&state, line) else { break };
        let event = model.event(&step, 0);
        let is_silent = event.kind == MoveKind::Operation && event.peers.is_empty() && event.refusal.is_none();
        if model.lcc().is_none() && !(is_silent && step.time_after() == Some(0)) {
            break;
        }
        model.commit(&mut state, &step);
        if setting.keeps_trail {
            trail.push_front_mut(Footstep {
                made: model.record(&step),
                before_line: 0,
                time: state.time(),
                is_logged: false,
                role: None,
            });
        }
        // An institution's first line names its staff, and the log's agents may have done otherwise from there on.
        starts.truncate(usize::from(model.lcc().is_none() && line > 0));
        starts.push(Node::new(own(&state), trail.clone()));
    }
    starts
}

impl Shared {
    pub(super) fn new(model: &Composed, has_agents: bool, has_times: bool, setting: &Setting) -> Shared {
        let lcc = model.lcc().filter(|_| has_agents);
        Shared {
            search: Search::new(starts(model, has_agents, setting)),
            keys: lcc.map(|lcc| ReducedKey::new(lcc, std::iter::empty(), false)),
            has_times,
            is_entangled: is_entangled(model, has_times) || lcc.is_some_and(|it| it.has_else() || it.uses_time()),
        }
    }

    pub(super) fn has_agents(&self) -> bool {
        self.keys.is_some()
    }

    pub(super) fn parts<'a>(
        &'a mut self,
        model: &'a Composed,
        setting: &'a Setting,
    ) -> (World<'a>, &'a mut Search<Node, Goal>) {
        let Shared { search, keys, has_times, is_entangled } = self;
        let (programs, is_entangled, has_times) = (model.lcc().zip(keys.as_ref()), *is_entangled, *has_times);
        (World { model, programs, setting, is_entangled, has_times }, search)
    }

    /// With no line, the goal is the end. `count` is that of the line, or of the one that would come next.
    pub(super) fn reach(
        &mut self,
        model: &Composed,
        setting: &Setting,
        line: Option<Rc<Line>>,
        count: usize,
    ) -> Result<(), Failure> {
        let (is_end, (world, search)) = (line.is_none(), self.parts(model, setting));
        match search.reach(&world, Goal::new(line, count), MOST_WORK) {
            Outcome::Reached if is_end => Ok(()),
            Outcome::Reached => {
                search.tidy(&world);
                Ok(())
            }
            outcome => Err(Failure::of(outcome, search.doubt.as_ref())),
        }
    }

    /// The states that came nearest to a goal that was not met, or else those that have met the last.
    pub(super) fn nearest(&self) -> Vec<State> {
        let nearest = self.search.unmet_goal().map(|goal| goal.nearest.borrow().1.clone()).filter(|it| !it.is_empty());
        nearest.unwrap_or_else(|| self.search.states().iter().map(|node| node.state.clone()).collect())
    }
}
