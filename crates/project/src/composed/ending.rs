//! What waits for time, and how a run ends where nobody can move. Runs, searches and simulations all ask here.

use model::{Clock, Due, End, Ending, Later, Limit, Model, Note, Outcome, Standstill};

use super::{Composed, State};

/// How many times that something falls due are tried, before it is left undecided whether a later one helps.
const MOST_DUES_TRIED: usize = 64;

impl Composed {
    /// Without programs, a timeout is a reason to wait even if no clock has been given to bring it.
    pub fn clock_or_standing(&self) -> Option<Clock> {
        self.clock.or(self.lcc.is_none().then_some(Clock { last: Some(0), is_urgent: false }))
    }

    /// When time next changes a shared layer, or a guard that someone could come up against.
    pub(super) fn due(&self, state: &State) -> Due {
        self.due_for(state, || match self.private(state) {
            Some((lcc, private)) => lcc.has_governed_step(private),
            None => !self.restless(state).is_empty(),
        })
    }

    /// The next time at which something falls due, if that is known.
    pub fn next_due(&self, state: &State) -> Option<u64> {
        if let Due::At(time) = self.due(state) { Some(time) } else { None }
    }

    /// The same as [`Composed::due`], given whether someone could come up against a guard.
    pub(crate) fn due_for(&self, state: &State, is_guarded: impl FnOnce() -> bool) -> Due {
        let guards = state.layers().iter().map(|layer| layer.next_guard_change()).fold(Due::Never, Due::earlier);
        let own = state.public.next_due(self.clock.is_some());
        if guards != Due::Never && is_guarded() { own.earlier(guards) } else { own }
    }

    fn later_for_programs(&self, state: &State) -> Later {
        self.private(state).map_or(Later::No, |(lcc, private)| lcc.later(private))
    }

    /// Whether a later time would change what can happen.
    pub fn waits_for_time(&self, state: &State) -> bool {
        self.later_for_programs(state) != Later::No || self.due(state) != Due::Never
    }

    /// Whether a later time would give somebody a move, where nobody has one.
    fn later(&self, state: &State) -> Later {
        let (mut state, mut so_far) = (state.clone(), Later::No);
        for _ in 0..MOST_DUES_TRIED {
            so_far = so_far.max(self.later_for_programs(&state));
            let tick = match self.due(&state) {
                Due::At(time) if so_far != Later::Yes => self.tick(&state, time),
                Due::Unknown => return so_far.max(Later::Undecided),
                _ => return so_far,
            };
            let Ok(tick) = tick else { return Later::Yes };
            self.commit(&mut state, &tick);
            if self.can_anyone_move(&state) {
                return Later::Yes;
            }
        }
        Later::Undecided
    }

    fn stalled(&self, state: &State) -> Vec<Note> {
        self.leader(state).map(|leader| leader.stalled()).unwrap_or_default()
    }

    /// For a state in which nobody can move. None if the run goes on with a tick.
    pub fn end(&self, state: &State, clock: Option<Clock>) -> Option<End> {
        let (time, private) = (state.public.time, self.private(state));
        let waits_for_time = clock.is_some() && self.waits_for_time(state);
        let is_out_of_time = waits_for_time && clock.is_some_and(|clock| clock.has_stopped(time));
        let standstill = Standstill {
            is_stuck: !self.restless(state).is_empty() || !self.stalled(state).is_empty(),
            has_mail: private.is_some_and(|(lcc, private)| lcc.has_mail(private)),
            waits_for_time,
            later: if is_out_of_time { self.later(state) } else { Later::No },
            is_hopeless: private.is_some_and(|(lcc, private)| lcc.is_hopeless(private)),
        };
        standstill.end(clock, time)
    }

    pub(super) fn explain_end(&self, state: &State) -> Ending {
        let private = self.private(state).map(|(lcc, private)| lcc.ending(private));
        let Ending { outcome, mut notes, .. } = private.unwrap_or(Ending::new(Outcome::Completed, Vec::new()));
        let is_over = self.lcc.is_some() || self.movers(state) > 0 && !self.can_anyone_move(state);
        let end = is_over.then(|| self.end(state, self.clock_or_standing())).flatten();
        let ending = match (end, self.clock.and_then(|clock| clock.last)) {
            (Some(end @ (End::OutOfTime | End::Undecided)), Some(last)) => {
                let verb = if end == End::OutOfTime { "would" } else { "might" };
                let text = format!(
                    "The clock stops at {last}, and a later time {verb} let the run go on. Raise `clock({last})`, or write `clock(forever)`."
                );
                Ending::cut_off(Limit::Clock, vec![Note::new(text)])
            }
            (Some(End::OutOfTime), None) => {
                let (last, file) =
                    (state.time().saturating_add(20), if self.lcc.is_some() { "" } else { " to a `.scenario` file" });
                let text = format!(
                    "A later time would let the run go on. To let time pass, add{file} a line such as `clock({last}).`"
                );
                Ending::new(outcome, vec![Note::new(text)])
            }
            (Some(End::Deadlock), _) if self.lcc.is_none() => Ending::new(Outcome::Deadlock, self.stalled(state)),
            _ => Ending::new(outcome, Vec::new()),
        };
        notes.extend(state.caught.notes().chain(self.loose_ends(state)));
        Ending { notes: [ending.notes, notes].concat(), ..ending }
    }

    fn loose_ends(&self, state: &State) -> Vec<Note> {
        let mut notes = Vec::new();
        for layer in state.layers().iter().rev() {
            let names = layer.agents_from(0);
            let renumber =
                |note: Note| Note { agent: note.agent.and_then(|agent| state.public.position(&names[agent])), ..note };
            notes.extend(layer.loose_ends().into_iter().map(renumber));
        }
        notes
    }
}
