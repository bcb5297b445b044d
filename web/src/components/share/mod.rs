//! The dialog that gives a link, an embed, a zip and the exports.

mod embedding;
mod exports;
mod students;

use std::rc::Rc;

use api::{Exercise, Snapshot};
use share::SAFE_LINK_LENGTH;
use wasm_bindgen::UnwrapThrowExt;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::dialog::Dialog;
use super::parts::{figures, prose};
use crate::examples::write_link;
use crate::intent::{Intent, Send, on};
use crate::keeping;
use crate::room::RoomIntent;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub snapshot: Rc<Snapshot>,
    /// An exercise's, as students are to have it.
    pub text: Option<String>,
    pub has_errors: bool,
    /// Whether the run waits for the person, who sees only their own agent's part of it.
    pub is_mid_game: bool,
    pub send: Send,
}

#[component]
pub fn Share(Props { snapshot, text, has_errors, is_mid_game, send }: &Props) -> Html {
    let plays = use_state_eq(|| false);
    let link = use_memo((snapshot.clone(), text.clone(), *plays), |(snapshot, text, plays)| {
        let mut snapshot = Snapshot::clone(snapshot);
        if let Some(exercise) = &mut snapshot.exercise {
            exercise.text = text.clone()?;
        }
        (snapshot.moment.cursor, snapshot.moment.plays) = (if *plays { 0 } else { snapshot.moment.cursor }, *plays);
        Some(write_link(&snapshot))
    });
    let start = |label: String, value: bool| {
        let set = plays.setter();
        html! { <label><input type="radio" name="start" checked={*plays == value} onchange={move |_| set.set(value)} />{ label }</label> }
    };
    let (download, downloads) = exports::use_downloads(snapshot.clone());
    let address = link.iter().flatten().next().map(|link| keeping::site() + link);
    let warning = match (&*link, &address) {
        (Some(Err(error)), _) => Some(error.to_string()),
        (_, Some(address)) if address.len() > SAFE_LINK_LENGTH => Some(format!(
            "This link has {} characters. Some chat, mail and slide programs cut a link after {}, so a file is safer.",
            figures(address.len()),
            figures(SAFE_LINK_LENGTH)
        )),
        _ => None,
    };
    let is_author = snapshot.exercise.as_ref().is_some_and(Exercise::is_being_written);
    html! {
        <Dialog title="Share" onclose={on(send, Intent::Share(false))}>
            <section>
                <h3>{ "Link" }</h3>
                if let Some(address) = address {
                    <Copyable what="link" label="Link" text={address} />
                }
                <div class="choices">
                    { start(format!("Open at this moment, step {}", figures(snapshot.moment.cursor)), false) }
                    { start("Play from the start".into(), true) }
                </div>
                if *is_mid_game {
                    <p>{ "The link and the zip hold the whole project, and open with the same agent to play. The other downloads hold only that agent's view." }</p>
                }
                if *has_errors {
                    <p class="caution" role="alert">{ "The text has errors, so the link will open with those and no run." }</p>
                }
                if let Some(warning) = warning {
                    <p class="caution" role="alert">
                        { prose(&warning) }{ " " }
                        // An author's own zip has the secrets in it.
                        if !is_author {
                            <button onclick={download.reform(|_| crate::exports::ZIP)}>{ "Download it as a file" }</button>
                        }
                    </p>
                }
            </section>
            if snapshot.exercise.is_some() {
                <students::ForStudents {snapshot} {send} />
            }
            if let Some(lesson) = keeping::lessons::address_of(snapshot) {
                <section>
                    <h3>{ "The lesson, without your work" }</h3>
                    <Copyable what="address" label="Lesson" text={keeping::site() + &lesson} />
                </section>
            }
            if let Some(Ok(link)) = &*link {
                <embedding::Embedding link={link.clone()} title={snapshot.title.clone()} is_exercise={snapshot.exercise.is_some()} />
            }
            { downloads }
        </Dialog>
    }
}

/// In a seat, until the game ends. `failure` is why the last download could not be made.
pub fn own_view(is_working: bool, failure: Option<&api::ExportError>, send: &Send) -> Html {
    let start = send.reform(|kind| RoomIntent::Export(kind).into());
    html! {
        <Dialog title="Share" onclose={on(send, Intent::Share(false))}>
            <section>
                <h3>{ "Download what you have seen" }</h3>
                { exports::buttons(|kind| kind.format.is_some(), (!is_working).then_some(&start)) }
                <p>{ "A link or a zip would hold every agent's moves and knowledge, so those are offered once this tab may see everything, as when a game has ended." }</p>
                <p role="status" class="refusal">{ failure.map(|why| prose(&why.to_string())) }</p>
            </section>
        </Dialog>
    }
}

#[derive(Properties, PartialEq)]
struct CopyProps {
    what: &'static str,
    label: &'static str,
    text: AttrValue,
}

#[component]
fn Copyable(CopyProps { what, label, text }: &CopyProps) -> Html {
    let (field, outcome) = (use_node_ref(), use_state_eq(|| None));
    let copy = {
        let (field, outcome, text) = (field.clone(), outcome.setter(), text.clone());
        move |_| {
            field.cast::<HtmlInputElement>().inspect(|field| drop(field.focus()));
            let (outcome, text, clipboard) =
                (outcome.clone(), text.clone(), gloo::utils::window().navigator().clipboard());
            yew::platform::spawn_local(async move {
                // A site on plain HTTP has no clipboard.
                let is_copied = clipboard.is_object() && JsFuture::from(clipboard.write_text(&text)).await.is_ok();
                outcome.set(Some((
                    text,
                    if is_copied { "Copied." } else { "It is selected. Copy it with Ctrl+C or ⌘C." },
                )));
            });
        }
    };
    html! {
        <div class="copyable">
            <input ref={field} readonly=true aria-label={*label} value={text} onfocus={select_all} />
            <button class="primary" onclick={copy}>{ format!("Copy {what}") }</button>
            <small role="status">{ outcome.as_ref().filter(|(copied, _)| copied == text).map(|(_, outcome)| *outcome) }</small>
        </div>
    }
}

/// Backwards, so that it is the start which stays in sight.
fn select_all(event: FocusEvent) {
    let field = event.target_unchecked_into::<HtmlInputElement>();
    field.set_selection_range_with_direction(0, u32::MAX, "backward").unwrap_throw();
    field.set_scroll_left(0);
}
