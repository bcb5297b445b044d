//! The social state as Guerin and Pitt's Table 1 lays it out.

use std::rc::Rc;

use api::Social;
use api::view::{Change, Entry, Milestone};
use layer::RowContents;

use super::words::Teller;
use crate::run::input::Input;
use crate::run::ledger::Ledger;
use crate::run::state::{Conversation, Made, State};
use crate::run::transition::Step;

/// What one row's steps change and, if asked, what they keep. `previous` is the last step of the row before.
pub(crate) fn row(previous: Option<&Step>, steps: &[&Step], is_whole: bool, teller: Option<Teller>) -> RowContents {
    let (start, no_conversation) = (State::default(), Conversation::default());
    let (before, Some(last)) = (previous.map_or(&start, |step| &step.after), steps.last()) else {
        return RowContents::default();
    };
    let after = &last.after;
    let (mut cells, mut milestones): ([Vec<Entry>; 4], Vec<_>) = Default::default();
    let ids = if last.conversations.is_empty() { after.latest.as_slice() } else { &last.conversations };
    let is_new = ids.iter().all(|id| before.conversations.get(id).is_none());
    let time_change = if is_new {
        Change::Added
    } else if before.time == after.time {
        Change::Kept
    } else {
        Change::Changed
    };
    for id in ids {
        let [old, new] = [before, after].map(|state| state.conversations.get(id).unwrap_or(&no_conversation));
        let is_own = last.input.as_act().is_some_and(|act| act.conversation.key() == id);
        let is_ambiguous = !is_own && !last.is_deed() && after.conversations.len() > 1;
        let place = if is_ambiguous { format!(" (conversation {id})") } else { String::new() };
        let variable =
            |name: &str, it: &_| teller.map_or_else(|| format!("{name}={it}"), |own| own.variable(name, it)) + &place;
        cells[0].extend(compare(&old.variables, &new.variables, !is_whole, variable));
        cells[1].extend(compare(&old.propositions, &new.propositions, !is_whole, |_, it| {
            told(it, teller, Teller::proposition) + &place
        }));
        // Relations are worked out afresh at each step, so the new ledger is no edit of the old.
        cells[2].extend(compare(&old.contingent, &new.contingent, false, |_, it| {
            told(it, teller, Teller::relation) + &place
        }));
        cells[3].extend(compare(&old.pledges, &new.pledges, false, |_, it| told(it, teller, Teller::pledge) + &place));
        for (key, Made { value, .. }) in new.pledges.in_order() {
            let has_moved = old.pledges.get(key).is_none_or(|was| was.value.stage != value.stage);
            let life = || Milestone {
                conversation: id.to_string(),
                commitment: teller.map_or_else(|| value.title(), |it| it.promise(value)),
                stage: value.stage.word().into(),
            };
            milestones.extend(has_moved.then(life));
        }
    }
    let sets_own_time =
        |id: &Rc<str>| after.conversations.get(id).is_some_and(|own| own.variables.get("time").is_some());
    if !ids.iter().any(sets_own_time) {
        let tick = steps.iter().rfind(|step| step.input.time().is_some());
        let span = tick.and_then(|tick| tick.spans.first().copied());
        cells[0].insert(
            0,
            Entry {
                text: format!("time{}{}", if teller.is_some() { " is " } else { "=" }, after.time),
                change: time_change,
                span,
            },
        );
    }
    cells[3].splice(
        ..0,
        compare(&before.persistent, &after.persistent, !is_whole, |_, it| told(it, teller, Teller::commitment)),
    );
    cells.iter_mut().for_each(|cell| cell.retain(|entry| is_whole || entry.change != Change::Kept));
    let act = match &last.input {
        Input::Act(act) => Some(act.to_string()),
        Input::Deed(deed) => Some(format!("{} {} {}", deed.doer, deed.verb(), deed.action)),
        Input::Tick(_) => None,
    };
    let act = teller.map_or(act, |it| it.input(&last.input));
    let own = last.input.as_act().and_then(|act| after.conversations.get(act.conversation.key()));
    RowContents { act, violation: last.violation.clone(), cells, milestones, depth: own.map_or(0, Conversation::depth) }
}

fn told<'a, T: ToString>(value: &T, teller: Option<Teller<'a>>, words: fn(Teller<'a>, &T) -> String) -> String {
    teller.map_or_else(|| value.to_string(), |it| words(it, value))
}

/// With `only_edits`, `new` must have come from `old`, and what is the same in both may be left out.
fn compare<T>(
    old: &Ledger<Made<T>>,
    new: &Ledger<Made<T>>,
    only_edits: bool,
    show: impl Fn(&str, &T) -> String,
) -> Vec<Entry> {
    let [listed, before] = match only_edits.then(|| new.edited_since(old)).flatten() {
        Some(keys) => [new, old].map(|ledger| ledger.under(keys.iter().copied())),
        None => [new, old].map(|ledger| ledger.in_order().collect()),
    };
    let present = listed.into_iter().map(|(key, made)| {
        let text = show(key, &made.value);
        let change = old
            .get(key)
            .map_or(Change::Added, |was| if show(key, &was.value) == text { Change::Kept } else { Change::Changed });
        Entry { text, change, span: made.by }
    });
    let gone = before.into_iter().filter(|(key, _)| new.get(key).is_none());
    present
        .chain(gone.map(|(key, made)| Entry { text: show(key, &made.value), change: Change::Removed, span: made.by }))
        .collect()
}

impl Step {
    /// False for a tick that changes no relation.
    pub fn ends_row(&self) -> bool {
        !self.conversations.is_empty()
    }
}

impl State {
    /// As [`State::social`] has it.
    pub(crate) fn variable(&self, name: &str) -> Option<String> {
        let own = self.conversations.get(self.latest.as_ref()?)?.variables.get(name).map(|made| made.value.to_string());
        own.or_else(|| (name == "time").then(|| self.time.to_string()))
    }

    /// The whole state of the latest act's conversation, with the persistent relations.
    pub fn social(&self) -> Social {
        fn texts<T: ToString>(ledger: &Ledger<Made<T>>) -> Vec<String> {
            ledger.in_order().map(|(_, made)| made.value.to_string()).collect()
        }
        let Some(conversation) = self.latest.as_ref().and_then(|id| self.conversations.get(id)) else {
            return Social::default();
        };
        let clock = conversation.variables.get("time").is_none().then(|| ("time".into(), self.time.to_string()));
        let variables =
            conversation.variables.in_order().map(|(name, made)| (name.to_string(), made.value.to_string()));
        Social {
            variables: clock.into_iter().chain(variables).collect(),
            propositions: texts(&conversation.propositions),
            contingent: texts(&conversation.contingent),
            persistent: [texts(&self.persistent), texts(&conversation.pledges)].concat(),
        }
    }
}
