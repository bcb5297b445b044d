//! What the project is, and whether it is being saved.

use yew::prelude::*;

use super::icon;
use crate::intent::{Edit, Send, on};
use crate::keeping::{Refusal, Shelf};
use crate::playground::Playground;

pub fn about(playground: &Playground, shelf: &Shelf, send: &Send) -> Html {
    let is_saved = shelf.open.is_some() && shelf.refusal.is_none();
    html! {
        <div class="about">
            <h2 title={playground.title.clone()}>{ &playground.title }</h2>
            if is_saved {
                <small title="It is under My projects, in this browser">{ "Saved" }</small>
            }
            { restore_button(playground, send) }
            if let Some(example) = playground.example {
                <p>{ &example.about }{ " " }<cite>{ &example.credit }</cite></p>
            }
            { storage_warning(shelf.refusal, "Share") }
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

/// `way_out` names the control that takes the edits elsewhere.
pub fn storage_warning(refusal: Option<Refusal>, way_out: &str) -> Html {
    let why = match refusal {
        None => return Html::default(),
        Some(Refusal::Denied) => "this browser denies the page storage",
        Some(Refusal::Full) => "this browser's storage is full",
    };
    html! { <p class="caution" role="alert"><strong>{ "Not saving: " }</strong>{ format!("{why}. To keep your edits, use “{way_out}”.") }</p> }
}
