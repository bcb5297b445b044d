//! What a verification says.

use model::Note;
use verify::{Conclusion, Cut, Finding, Question};

use crate::counted;

pub(super) fn name(question: Question) -> &'static str {
    match question {
        Question::NoDeadlock => "no_deadlock",
        Question::NoUnread => "no_unread",
        Question::NoViolation => "no_violation",
        Question::NoError => "no_error",
        Question::Always | Question::Sometimes | Question::Eventually | Question::Whenever => "",
    }
}

pub(super) fn verdict<Step>(name: &str, Finding { question, holds, trace, .. }: &Finding<Step>) -> String {
    use Question::*;
    let Some(trace) = trace else {
        return match (question, holds) {
            (NoDeadlock, Some(_)) => "No run ends in a deadlock.".into(),
            (NoUnread, Some(_)) => "No run ends with mail unread, deadlocks aside.".into(),
            (NoViolation, Some(_)) => "No run has a violation.".into(),
            (NoError, Some(_)) => "No run meets an error.".into(),
            (Always, Some(_)) => format!("`{name}` holds in every state."),
            (Sometimes, Some(_)) => format!("`{name}` holds in no state."),
            (Eventually, Some(_)) => format!("`{name}` comes to hold in every run."),
            (Whenever, Some(_)) => format!("`{name}` holds: its left side always leads to its right."),
            (NoDeadlock, None) => "It is unknown whether a run can end in a deadlock.".into(),
            (NoUnread, None) => "It is unknown whether a run can end with mail unread.".into(),
            (NoViolation, None) => "It is unknown whether a run can have a violation.".into(),
            (NoError, None) => "It is unknown whether a run can meet an error.".into(),
            (Sometimes, None) => format!("It is unknown whether `{name}` can hold."),
            (_, None) => format!("It is unknown whether `{name}` holds."),
        };
    };
    let steps = counted(trace.steps.len(), "step");
    let when = if trace.steps.is_empty() { "at the very start".into() } else { format!("after {steps}") };
    match (question, trace.loop_start) {
        _ if holds.is_none() => format!("It is unknown whether `{name}` holds: {when}, it cannot be solved."),
        (NoDeadlock, _) => format!("There can be a deadlock {when}."),
        (NoUnread, _) => format!("A run can end with mail unread, {when}."),
        (NoViolation, _) => format!("There can be a violation at step {}.", trace.steps.len()),
        (NoError, _) => format!("A run can meet an error {when}."),
        (Always, _) => format!("`{name}` can fail {when}."),
        (Sometimes, _) => format!("`{name}` can hold {when}."),
        (Eventually | Whenever, None) => format!("`{name}` fails: a run can end {when}, and it has not come true."),
        (Eventually | Whenever, Some(start)) => {
            format!(
                "`{name}` fails: a run can go round a loop of {} for ever.",
                counted(trace.steps.len() - start, "step")
            )
        }
    }
}

/// Why the search did not finish, and what to try.
pub(crate) fn advice(cut: Cut, note: Option<Note>, max_states: usize) -> Note {
    const SHRINK: &str = "fewer agents or faults, an earlier `clock`, or a `bound`";
    let Note { agent, text: cause, span } = note.unwrap_or(Note { agent: None, text: String::new(), span: None });
    let text = match cut {
        Cut::States => {
            format!(
                "The search reached its limit of {}. Raise the limit, or try {SHRINK}.",
                counted(max_states, "state")
            )
        }
        Cut::Memory => format!("The search ran out of memory. Try {SHRINK}."),
        Cut::Stopped => format!("The search was stopped. Let it run for longer, or try {SHRINK}."),
        Cut::Growth => {
            "The states keep growing, so there may be no end of them. Look for mail that piles up or a term \
            that gets ever longer, and add a `bound` that limits it."
                .into()
        }
        Cut::Question => format!(
            "{cause} The search could not pass an open constraint. Define it, or assume it, which tries it both ways."
        ),
        Cut::Error => format!("The search could not go on. {cause}"),
    };
    Note { agent, text, span }
}

pub(super) fn caveats<Step>(conclusion: &Conclusion<Step>, has_clock: bool) -> Vec<String> {
    let bound = (conclusion.out_of_bounds > 0).then(|| {
        let left_out = counted(conclusion.out_of_bounds, "state");
        format!("A `bound` left out {left_out} and all beyond, so these verdicts are only of runs within it.")
    });
    let clock = conclusion.is_out_of_time.then_some(if has_clock {
        "The clock stopped while something waited for a later time, so these verdicts are only of runs up to then."
    } else {
        "Something waits for a later time, but time stood still. To let it pass, add a line such as `clock(20).`"
    });
    bound.into_iter().chain(clock.map(String::from)).collect()
}
