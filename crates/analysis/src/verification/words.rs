//! What a verification says.

use api::verification::{PropertyKind, Within};
use api::{Gap, counted};
use model::Note;
use project::Step;
use verify::{Conclusion, Finding, Trace};

use super::Verification;

pub(crate) const NO_PROTOCOL_OPENED: &str = "no run opens a protocol, so no rule applies to any act.";

/// `vacuity` is a clause of a sentence, and can stand alone unless the property holds.
pub(super) fn verdict(
    name: &str,
    finding: &Finding<Step>,
    holds: Option<bool>,
    within: Within,
    vacuity: Option<&str>,
) -> String {
    const ONE_RUN: &str = "Only the script's run was tried";
    let question = finding.question;
    let sentence = match (&finding.trace, holds, vacuity) {
        (None, Some(true), Some(why)) => format!("`{name}` holds{}, but vacuously: {why}", phrase(within)),
        (None, Some(_), _) if within.script => {
            return with_vacuity(format!("{ONE_RUN}, and {}.", of_one_run(name, question)), vacuity);
        }
        (None, Some(_), _) => of_all_runs(name, question, &phrase(within)),
        (Some(trace), Some(_), _) => of_a_run(name, question, trace),
        (trace, None, _) => unknown(name, finding, trace.as_ref(), within),
    };
    let is_told = finding.trace.is_none() && holds == Some(true);
    let sentence = with_vacuity(sentence, vacuity.filter(|_| !is_told));
    if within.script { format!("{sentence} {ONE_RUN}.") } else { sentence }
}

fn with_vacuity(sentence: String, vacuity: Option<&str>) -> String {
    vacuity.map_or(sentence.clone(), |why| format!("{sentence} {why}"))
}

/// Such as " up to time 10", or nothing.
fn phrase(Within { time, bound, from, .. }: Within) -> String {
    let parts = [
        time.map(|time| format!(" up to time {time}")),
        bound.then(|| " within the bound".into()),
        from.map(|steps| format!(" in the runs that go on from step {steps}")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" and")
}

fn of_all_runs(name: &str, question: PropertyKind, within: &str) -> String {
    let built_in = |claim: &str| match within {
        "" => format!("No {claim}."),
        _ => format!("`{name}` holds{within}."),
    };
    match question {
        PropertyKind::NoDeadlock => built_in("run ends in a deadlock"),
        PropertyKind::NoStuckAgent => built_in("agent is stuck while others go on for ever"),
        PropertyKind::NoUnread => built_in("run ends with mail unread, deadlocks aside"),
        PropertyKind::NoViolation => built_in("run has a violation"),
        PropertyKind::NoError => built_in("run meets an error"),
        PropertyKind::Always if within.is_empty() => format!("`{name}` holds in every state."),
        PropertyKind::Always => format!("`{name}` holds{within}."),
        PropertyKind::Sometimes => format!("`{name}` holds in no state{within}."),
        PropertyKind::Eventually if within.is_empty() => format!("`{name}` comes to hold in every run."),
        PropertyKind::Eventually => format!("`{name}` always comes to hold{within}."),
        PropertyKind::Whenever => format!("`{name}` holds{within}: its left side always leads to its right."),
    }
}

fn of_one_run(name: &str, question: PropertyKind) -> String {
    match question {
        PropertyKind::NoDeadlock => "it does not end in a deadlock".into(),
        PropertyKind::NoStuckAgent => "it leaves no agent stuck while others go on".into(),
        PropertyKind::NoUnread => "it does not end with mail unread, a deadlock aside".into(),
        PropertyKind::NoViolation => "it has no violation".into(),
        PropertyKind::NoError => "it meets no error".into(),
        PropertyKind::Always => format!("`{name}` holds in every state of it"),
        PropertyKind::Sometimes => format!("`{name}` holds in no state of it"),
        PropertyKind::Eventually => format!("`{name}` comes to hold in it"),
        PropertyKind::Whenever => format!("in it the left side of `{name}` always leads to its right"),
    }
}

fn when(trace: &Trace<Step>) -> String {
    if trace.steps.is_empty() {
        "at the very start".into()
    } else {
        format!("after {}", counted(trace.steps.len(), "step"))
    }
}

fn of_a_run(name: &str, question: PropertyKind, trace: &Trace<Step>) -> String {
    let (when, looped) = (when(trace), trace.loop_start.map(|start| counted(trace.steps.len() - start, "step")));
    match (question, looped) {
        (PropertyKind::NoDeadlock, _) => format!("There can be a deadlock {when}."),
        (PropertyKind::NoStuckAgent, _) => {
            "An agent can be stuck for good, while the run goes round a loop for ever.".into()
        }
        (PropertyKind::NoUnread, _) => format!("A run can end with mail unread, {when}."),
        (PropertyKind::NoViolation, _) => format!("There can be a violation at step {}.", trace.steps.len()),
        (PropertyKind::NoError, _) => format!("A run can meet an error {when}."),
        (PropertyKind::Always, _) => format!("`{name}` can fail {when}."),
        (PropertyKind::Sometimes, _) => format!("`{name}` can hold {when}."),
        (_, None) => format!("`{name}` fails: a run can end {when}, and it has not come true."),
        (_, Some(steps)) => format!("`{name}` fails: a run can go round a loop of {steps} for ever."),
    }
}

fn unknown(name: &str, finding: &Finding<Step>, trace: Option<&Trace<Step>>, within: Within) -> String {
    let whether = match finding.question {
        PropertyKind::NoDeadlock => "a run can end in a deadlock".into(),
        PropertyKind::NoStuckAgent => "an agent can be stuck while others go on for ever".into(),
        PropertyKind::NoUnread => "a run can end with mail unread".into(),
        PropertyKind::NoViolation => "a run can have a violation".into(),
        PropertyKind::NoError => "a run can meet an error".into(),
        PropertyKind::Sometimes if trace.is_none() => format!("`{name}` can hold"),
        _ => format!("`{name}` holds"),
    };
    let is_only_trimmed = finding.gaps.iter().all(|gap| gap.is_trim());
    let why = match (trace.map(when), finding.cut_by, within.time) {
        (Some(when), Some(Gap::LastTime), Some(time)) => {
            format!(": {when}, a run is cut off, as time goes no further than {time}")
        }
        (Some(when), Some(_), _) => format!(": {when}, the bound cuts a run off"),
        (Some(when), None, _) => format!(": {when}, it cannot be solved"),
        _ if is_only_trimmed && finding.question == PropertyKind::Sometimes => {
            format!(": no run shows it{}", phrase(within))
        }
        _ => String::new(),
    };
    format!("It is unknown whether {whether}{why}.")
}

/// None for a gap that no bound could close.
pub(super) fn why_stopped(gap: Gap, max_states: usize) -> Option<String> {
    match gap {
        Gap::States => Some(format!("The search reached its limit of {}.", counted(max_states, "state"))),
        Gap::Memory => Some("The search ran out of memory.".into()),
        Gap::Stopped => Some("The search was stopped.".into()),
        Gap::Growth => Some("The states keep growing.".into()),
        _ => None,
    }
}

/// Why the search did not finish, and what to try.
pub(crate) fn advice(gap: Gap, note: Option<Note>, max_states: usize) -> Note {
    const SHRINK: &str = "fewer agents or faults, an earlier `clock`, or a `bound`";
    let Note { agent, text: cause, span, .. } = note.unwrap_or(Note::new(String::new()));
    let why = why_stopped(gap, max_states).unwrap_or_default();
    let text = match gap {
        Gap::States => format!("{why} Raise the limit, or try {SHRINK}."),
        Gap::Memory => format!("{why} Try {SHRINK}."),
        Gap::Stopped => format!("{why} Let it run for longer, or try {SHRINK}."),
        Gap::Growth => format!(
            "{why} There may be no end of them. Look for mail that piles up or a term that gets ever longer, and add \
            a `bound` that limits it."
        ),
        Gap::OpenConstraint => format!(
            "{cause} The search could not pass an open constraint. Define it, or assume it, which tries it both ways."
        ),
        Gap::Content => format!(
            "{cause} So the search could not try it. Say what may be said, in a line such as `may_say(_, bid(10)).`"
        ),
        Gap::Choices => format!("{cause} So the search did not try them all."),
        Gap::Error | Gap::EngineLimit | Gap::Bound | Gap::LastTime => format!("The search could not go on. {cause}"),
    };
    Note::new(text).about(agent).at(span)
}

impl Verification {
    pub(super) fn caveats(&self, conclusion: &Conclusion<Step>, extent: Within) -> Vec<String> {
        let start = match self.opening.steps.len() {
            _ if extent.script => Some("Nothing can follow the script, so only its own run was tried.".into()),
            steps @ 1.. if self.is_start_chosen => Some(format!("The search went on from step {steps} of the run.")),
            _ => None,
        };
        let bound = extent
            .bound
            .then(|| format!("A `bound` left out {} and all beyond.", counted(conclusion.out_of_bounds, "state")));
        let clock = extent.time.map(|time| match self.properties.clock_span {
            Some(_) => format!("The clock stopped at {time}, while something waited for a later time."),
            None => format!("With no `clock`, time went no further than {time}, though a later time could matter."),
        });
        // The first shortfall is told apart from these, with its place.
        let others = conclusion.shortfalls().skip(1).map(|(gap, note)| {
            let place = note.as_ref().and_then(|note| note.span).map(|span| self.sources.place(span));
            let place = place.map(|it| format!("At {}:{}: ", it.file, it.line)).unwrap_or_default();
            place + &advice(gap, note, self.max_states).text
        });
        let end = conclusion.has_ended_early.then(|| "The search ended as soon as every verdict was known.".into());
        [start, bound, clock, end].into_iter().flatten().chain(others).collect()
    }
}
