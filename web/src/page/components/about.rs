//! What the project is, and whether it is being saved.

use yew::prelude::*;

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
            { storage_warning(shelf.refusal) }
        </div>
    }
}

pub fn restore_button(playground: &Playground, send: &Send) -> Html {
    html! {
        if playground.project.has_left_originals() {
            <button class="quiet" onclick={on(send, Edit::Restore)}>{ "Restore the original" }</button>
        }
    }
}

pub fn storage_warning(refusal: Option<Refusal>) -> Html {
    let why = match refusal {
        None => return Html::default(),
        Some(Refusal::Denied) => "this browser denies the page storage. To keep your edits, take a link or a download.",
        Some(Refusal::Full) => "this browser's storage is full. Delete an old project, or take a link or a download.",
    };
    html! { <p class="caution" role="alert"><strong>{ "Not saving: " }</strong>{ why }</p> }
}
