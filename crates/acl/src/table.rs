//! The social state as Guerin and Pitt's Table 1 lays it out.

use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use syntax::Span;

use crate::input::Input;
use crate::ledger::Ledger;
use crate::state::{Conversation, Made, State};
use crate::transition::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Added,
    /// A variable with a new value.
    Changed,
    Removed,
    Kept,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub text: String,
    pub mark: Mark,
    /// The statement that made it.
    pub span: Option<Span>,
}

pub struct Row {
    /// None for a row of ticks.
    pub act: Option<String>,
    pub violation: Option<String>,
    /// Variables, propositions, contingent relations and persistent relations.
    pub cells: [Vec<Entry>; 4],
}

/// The whole state of one conversation, with the persistent relations.
#[derive(Default)]
pub struct Social {
    pub variables: Vec<(String, String)>,
    pub propositions: Vec<String>,
    pub contingent: Vec<String>,
    pub persistent: Vec<String>,
}

/// The steps of each row. A tick shares the row of the next act unless it changes a relation.
pub fn rows(steps: &[Step]) -> Vec<Range<usize>> {
    let mut end = 0;
    let advance = |row: &[Step]| {
        end += row.len();
        end - row.len()..end
    };
    steps.split_inclusive(Step::ends_row).map(advance).collect()
}

/// What the steps in `range` of a run change and, if asked, what they keep.
pub fn row(steps: &[Step], range: Range<usize>, is_whole: bool) -> Row {
    let (start, no_conversation) = (State::default(), Conversation::default());
    let (before, last) = (steps[..range.start].last().map_or(&start, |step| &step.after), &steps[range.end - 1]);
    let after = &last.after;
    let mut cells: [Vec<Entry>; 4] = Default::default();
    let ids = if last.conversations.is_empty() { after.latest.as_slice() } else { &last.conversations };
    let is_new = ids.iter().all(|id| before.conversations.get(id).is_none());
    let time_mark = if is_new {
        Mark::Added
    } else if before.time == after.time {
        Mark::Kept
    } else {
        Mark::Changed
    };
    for id in ids {
        let [old, new] = [before, after].map(|state| state.conversations.get(id).unwrap_or(&no_conversation));
        let is_ambiguous = last.input.time().is_some() && after.conversations.len() > 1;
        let place = if is_ambiguous { format!(" (conversation {id})") } else { String::new() };
        cells[0]
            .extend(compare(&old.variables, &new.variables, is_whole, |name, value| format!("{name}={value}{place}")));
        cells[1].extend(compare(&old.propositions, &new.propositions, is_whole, |_, value| format!("{value}{place}")));
        cells[2].extend(compare(&old.contingent, &new.contingent, is_whole, |_, value| format!("{value}{place}")));
    }
    let sets_own_time =
        |id: &Rc<str>| after.conversations.get(id).is_some_and(|own| own.variables.get("time").is_some());
    if !ids.iter().any(sets_own_time) {
        let tick = steps[range].iter().rfind(|step| step.input.time().is_some());
        let span = tick.and_then(|tick| tick.spans.first().copied());
        cells[0].insert(0, Entry { text: format!("time={}", after.time), mark: time_mark, span });
    }
    cells[3] = compare(&before.persistent, &after.persistent, is_whole, |_, value| value.to_string());
    cells.iter_mut().for_each(|cell| cell.retain(|entry| is_whole || entry.mark != Mark::Kept));
    let act = match &last.input {
        Input::Act(act) => Some(act.to_string()),
        Input::Deed(deed) => Some(format!("{} {} {}", deed.doer, deed.verb(), deed.action)),
        Input::Tick(_) => None,
    };
    Row { act, violation: last.violation.clone(), cells }
}

fn compare<T>(
    old: &Ledger<Made<T>>,
    new: &Ledger<Made<T>>,
    is_whole: bool,
    show: impl Fn(&str, &T) -> String,
) -> Vec<Entry> {
    let listed = if is_whole { new.in_order().collect() } else { new.apart_from(old) };
    let present = listed.into_iter().map(|(key, made)| {
        let text = show(key, &made.value);
        let mark = old
            .get(key)
            .map_or(Mark::Added, |was| if show(key, &was.value) == text { Mark::Kept } else { Mark::Changed });
        Entry { text, mark, span: made.by }
    });
    let gone = old.apart_from(new).into_iter().filter(|(key, _)| new.get(key).is_none());
    present
        .chain(gone.map(|(key, made)| Entry { text: show(key, &made.value), mark: Mark::Removed, span: made.by }))
        .collect()
}

impl Step {
    /// False for a tick that changes no relation.
    pub fn ends_row(&self) -> bool {
        !self.conversations.is_empty()
    }

    /// The state of the latest act's conversation after this step.
    pub fn social(&self) -> Social {
        fn texts<T: ToString>(ledger: &Ledger<Made<T>>) -> Vec<String> {
            ledger.in_order().map(|(_, made)| made.value.to_string()).collect()
        }
        let Some(conversation) = self.after.latest.as_ref().and_then(|id| self.after.conversations.get(id)) else {
            return Social::default();
        };
        let clock = conversation.variables.get("time").is_none().then(|| ("time".into(), self.after.time.to_string()));
        let variables =
            conversation.variables.in_order().map(|(name, made)| (name.to_string(), made.value.to_string()));
        Social {
            variables: clock.into_iter().chain(variables).collect(),
            propositions: texts(&conversation.propositions),
            contingent: texts(&conversation.contingent),
            persistent: texts(&self.after.persistent),
        }
    }
}
