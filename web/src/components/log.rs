//! What is said of a log that has been dropped on the project.

use api::conformance::Conformance;
use api::view::View;
use yew::prelude::*;

use super::parts::{prose, remarks};
use crate::analysis::Status;
use crate::intent::{Intent, Playback, Send, on};
use crate::playground::{DroppedLog, Playground};

/// Its words, and the class of a verdict that is as good or bad.
fn judgement(answer: &Conformance) -> (&'static str, &'static str) {
    match (answer.conforms, answer.complete) {
        (Some(true), Some(true)) => ("Complete", "completed"),
        (Some(true), _) => ("Unfinished", "plain"),
        (Some(false), _) => ("Does not conform", ""),
        (None, _) => ("Unknown", "limit"),
    }
}

pub fn banner(log: &DroppedLog, playground: &Playground, send: &Send) -> Html {
    let (name, is_played) = (html! { <strong>{ &log.name }</strong> }, playground.is_run_borrowed());
    let has_more = playground.played_log().and(playground.view()).is_some_and(|view| view.cursor < view.length);
    let (words, way_out) = match &log.check.status {
        Status::Working { progress, .. } => (html! { <>{ "Checking " }{ name }{ "… " }{ progress }</> }, "Cancel"),
        _ if is_played => (html! { <>{ "This run is from the log " }{ name }</> }, "Back to my run"),
        _ => {
            (html! { <>{ "The log " }{ name }{ " cannot be played here. The stage shows your own run." }</> }, "Close")
        }
    };
    html! {
        <div class="log">
            <p class="trial sample">
                <span>{ words }</span>
                if has_more {
                    <button onclick={on(send, Playback::End)}>{ "Skip to the end" }</button>
                }
                <button onclick={on(send, Intent::ShowTrial(None))}>{ way_out }</button>
            </p>
            { log.answer().filter(|_| !is_played).map(|answer| verdict(answer, None, send)) }
        </div>
    }
}

/// The reasons are given once the run, if there is one, has come to its end.
pub fn verdict(answer: &Conformance, run: Option<&View>, send: &Send) -> Html {
    let (word, mood) = judgement(answer);
    let has_ended = run.is_none_or(|view| view.cursor == view.length);
    let owed = answer.owed.iter().map(|it| &it.remark);
    let notes = Vec::from_iter(answer.reasons.iter().chain(owed).filter(|_| has_ended).cloned());
    let line =
        answer.stop.as_ref().map(|stop| format!("The run will stop before line {}.", api::figures(stop.line as u64)));
    html! {
        <div role="status" class={classes!("verdict", mood, (!notes.is_empty()).then_some("remarked"))}>
            <p><strong>{ word }{ ". " }</strong>{ if has_ended { prose(&answer.summary) } else { line.unwrap_or_default().into() } }</p>
            if !notes.is_empty() {
                { remarks(&notes, send) }
            }
        </div>
    }
}
