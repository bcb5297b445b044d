//! What the project is, and whether it is being saved.

use yew::prelude::*;

use super::icon;
use crate::intent::{Edit, Filing, Send, on};
use crate::keeping::{Refusal, Shelf};
use crate::playground::Playground;

pub fn about(playground: &Playground, shelf: &Shelf, send: &Send) -> Html {
    html! {
        <div class="about">
            <h2 title={playground.title.clone()}>{ &playground.title }</h2>
            { saved(shelf) }
            { restore_button(playground, send) }
            if let Some(example) = playground.example {
                <p>{ &example.about }{ " " }<cite>{ &example.credit }</cite></p>
            }
            { storage_warning(shelf, "Share", send) }
        </div>
    }
}

pub fn restore_button(playground: &Playground, send: &Send) -> Html {
    html! {
        if playground.project.has_left_originals() {
            { icon::button("Restore the original", icon::UNDO, on(send, Edit::Restore)) }
        }
    }
}

/// It says "Saved" only if the text on screen is what a later visit will find.
pub fn saved(shelf: &Shelf) -> Html {
    match shelf.open.is_some() && shelf.refusal.is_none() {
        true if shelf.is_overtaken => html! { <small class="caution">{ "Changed in another tab" }</small> },
        true if shelf.is_lasting => html! { <small title="It is kept in this browser">{ "Saved" }</small> },
        _ => Html::default(),
    }
}

/// `way_out` names the control that takes the edits elsewhere.
pub fn storage_warning(shelf: &Shelf, way_out: &str, send: &Send) -> Html {
    let (lead, why) = match shelf.refusal {
        Some(Refusal::Denied) => ("Not saving: ", "this browser denies the page storage"),
        Some(Refusal::Full) => ("Not saving: ", "this browser's storage is full"),
        Some(Refusal::Deleted) => {
            return html! {
                <p class="caution" role="alert">
                    <strong>{ "Not saved: " }</strong>{ "another tab has deleted this project, and only this one has it. " }
                    <button onclick={on(send, Filing::SaveAgain)}>{ "Save it again" }</button>
                </p>
            };
        }
        None if shelf.open.is_some() && !shelf.is_lasting => {
            ("Kept for now: ", "this browser may forget it on quitting")
        }
        None => return Html::default(),
    };
    html! { <p class="caution" role="alert"><strong>{ lead }</strong>{ format!("{why}. To keep your edits, use “{way_out}”.") }</p> }
}
