//! The switch between the run and the other panels, and what Verify and Simulate have in common.

mod diagrams;
mod plot;
mod simulate;
mod verify;

use api::{FileKind, Remedy};
use yew::prelude::*;

use super::parts::prose;
use super::problems::link;
use crate::analysis::{Inquiry, Mode, Status};
use crate::intent::{Playback, Send, on};
use crate::playground::Playground;

pub fn switch(playground: &Playground, send: &Send) -> Html {
    let (shown, documents) = (playground.analysis.mode, playground.project.documents());
    let has_roles = documents.iter().any(|document| FileKind::of(&document.file.name) == Some(FileKind::Lcc));
    let modes = [
        (Mode::Run, "Run", "One run, step by step"),
        (Mode::Verify, "Verify", "Try every run"),
        (Mode::Simulate, "Simulate", "Make many random runs"),
        (Mode::Diagram, "Diagram", "Draw the roles, from the source"),
    ];
    let modes = modes.into_iter().filter(|(mode, ..)| *mode != Mode::Diagram || has_roles || shown == *mode);
    html! {
        <div class="modes" role="group" aria-label="Mode">
            for (mode, name, title) in modes {
                <button {title} aria-pressed={(mode == shown).to_string()} onclick={on(send, Inquiry::Show(mode))}>{ name }</button>
            }
        </div>
    }
}

/// None while the run is shown.
pub fn panel(playground: &Playground, shelf: &crate::keeping::Shelf, send: &Send) -> Option<Html> {
    match playground.analysis.mode {
        Mode::Run => None,
        Mode::Diagram => {
            let documents = playground.project.documents().iter().map(|document| document.file.clone());
            Some(html! { <diagrams::Diagrams files={Vec::from_iter(documents)} {send} /> })
        }
        Mode::Verify => Some(verify::panel(playground, send)),
        Mode::Simulate => Some(simulate::panel(playground, shelf, send)),
    }
}

/// How the work is getting on, or what it came to.
fn standing<T>(status: &Status<T>, extent: fn(&T) -> &str, is_current: bool, send: &Send) -> Html {
    html! {
        <>
            <div class="standing">
                if let Status::Working { progress, is_stopping } = status {
                    <progress aria-label="Working" />
                    <span class="counts">{ if progress.is_empty() { "Starting…" } else { progress } }</span>
                    <button onclick={on(send, Playback::Stop)} aria-disabled={is_stopping.to_string()}>{ "Stop" }</button>
                }
                <p role="status">
                    if let Status::Done(results) = status {
                        <span class="counts">{ extent(results) }{ ". " }</span>
                    } else if let Status::Failed(excuse) = status {
                        <span class="refusal">{ prose(&excuse.to_string()) }{ " " }</span>
                    }
                    if !is_current {
                        <strong class="caution">{ "This is of the text before your last edit." }</strong>
                    }
                </p>
            </div>
            if let (Status::Failed(excuse), true) = (status, is_current) {
                <ul class="problems">{ for excuse.problems().iter().map(|it| html! { <li>{ link(it, send) }</li> }) }</ul>
                { excuse.remedy().map(|it| html! { <p>{ remedy(it, send) }</p> }) }
            }
        </>
    }
}

fn remedy(remedy: &Remedy, send: &Send) -> Html {
    let title = format!("In {}", remedy.file);
    html! { <button class="remedy" {title} onclick={on(send, Inquiry::Remedy(remedy.clone()))}>{ prose(&remedy.title) }</button> }
}

/// What a [`number_field`] holds, in any spelling that the browser accepts, such as `1e3`.
fn whole_number<T: TryFrom<i64>>(text: &str) -> Option<T> {
    // The browser reads it, since Rust's reader of floats would add 11 KB to a first visit.
    (Some(js_sys::parse_float(text)).filter(|number| number.fract() == 0.0)? as i64).try_into().ok()
}

/// It keeps what is typed in it when the page is drawn again.
fn number_field(label: &'static str, name: &'static str, value: String, [min, max]: [i64; 2]) -> Html {
    html! {
        <label>{ label }
            <input type="number" {name} required=true min={min.to_string()} max={max.to_string()} ~defaultValue={value} />
        </label>
    }
}
