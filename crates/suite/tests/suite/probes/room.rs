//! What one tab of a room hears. The first line is its [`Seat`], and each of the others is a message.

use api::room::{Ask, Charter, Method, Pace};
use serde::{Deserialize, Serialize};
use share::Example;

use super::{STEPS, focus};
use crate::browser::Browser;

const LINES_HEARD: usize = 60;
/// A tab asks for a lock, loads the journal and writes to it, each in a pass of its own.
const PASSES_TO_SETTLE: usize = 6;

#[derive(Serialize, Deserialize)]
pub(crate) struct Seat {
    pub(crate) example: String,
    pub(crate) method: Method,
    pub(crate) tab: String,
    pub(crate) agents: Vec<String>,
    /// The streams whose locks another tab holds.
    pub(crate) taken: Vec<usize>,
}

impl Seat {
    pub(crate) fn founding(&self) -> Option<Ask> {
        let mut project = Example::named(&self.example)?.snapshot();
        project.moment.options.max_steps = STEPS;
        let (pace, people, groups) = (Pace { is_paused: false, beat_ms: 0 }, Vec::new(), Vec::new());
        Some(Ask::Found(Charter { project, method: self.method, pace, people, groups }.into()))
    }
}

pub(super) fn probe(input: &str) -> bool {
    let (mut lines, mut browser) = (input.lines(), Browser::default());
    let Some(seat) = lines.next().and_then(|line| serde_json::from_str::<Seat>(line).ok()) else { return false };
    let Some(founding) = seat.founding() else { return false };
    browser.locks.extend(seat.taken);
    browser.open_tab(&seat.tab, seat.agents);
    browser.tabs[0].ask(0, founding);
    (0..PASSES_TO_SETTLE).for_each(|_| browser.pass(1));
    for line in lines.take(LINES_HEARD) {
        browser.air.borrow_mut().push((usize::MAX, line.into()));
        (0..2).for_each(|_| browser.pass(line.len() as u64 % 200));
    }
    let (tab, dice) = (&mut browser.tabs[0], input.len());
    let length = tab.view().map_or(0, |view| view.run.length);
    for ask in [Ask::Run, Ask::Envelope(dice % (length + 1)), Ask::Look(focus(dice % (length + 2), dice))] {
        tab.ask(browser.now, ask);
    }
    tab.view().is_some_and(|view| view.run.length > 1)
}
