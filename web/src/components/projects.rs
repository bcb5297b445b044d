//! The menu of the person's drafts.

use api::LONGEST_TITLE;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::icon;
use super::icon::icon;
use super::parts::{close_menu, find, submitted};
use crate::intent::{Filing, Send, on};
use crate::keeping::{DraftStatus, Listing, Shelf, address_of};
use crate::upload;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub shelf: Shelf,
    pub send: Send,
}

#[component]
pub fn Projects(Props { shelf, send }: &Props) -> Html {
    let (menu, picker, renamed) = (use_node_ref(), use_node_ref(), use_state_eq(|| None::<String>));
    // The focus goes to the form, and then back to its row.
    use_effect_with((menu.clone(), (*renamed).clone()), |(menu, id)| {
        find(menu, "form input").inspect(|input| drop(input.focus()));
        let (menu, link) = (menu.clone(), id.as_ref().map(|id| format!("a[href='{}']", address_of(id))));
        move || drop(link.and_then(|link| find(&menu, &link)).map(|link| link.focus()))
    });
    let entry = |listing: &Listing| match &*renamed {
        Some(id) if *id == listing.id => rename_form(listing, renamed.setter(), send),
        _ => draft_row(listing, shelf.open.as_ref() == Some(&listing.id), renamed.setter(), send),
    };
    let pick = {
        let picker = picker.clone();
        move |event| {
            close_menu(&event);
            picker.cast::<HtmlInputElement>().inspect(|picker| picker.click());
        }
    };
    let onchange = {
        let send = send.clone();
        move |event: Event| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            upload::open(input.files(), &send);
            // Otherwise the same file could not be picked twice running.
            input.set_value("");
        }
    };
    let start = |filing: Filing| {
        send.reform(move |event| {
            close_menu(&event);
            filing.clone().into()
        })
    };
    html! {
        <>
            <button class="quiet" popovertarget="projects" onclick={on(send, Filing::List)}>
                { "My projects" }{ icon(icon::MENU) }
            </button>
            <nav id="projects" class="menu" popover="auto" aria-label="My projects" ref={&menu}>
                <div class="actions">
                    <button onclick={start(Filing::StartBlank)}>{ "New project" }</button>
                    <button onclick={pick}>{ "Open files…" }</button>
                    <button onclick={start(Filing::StartExercise)} title="Start one from the files that are open">{ "Write an exercise" }</button>
                    <button onclick={start(Filing::DownloadAll)} title="Every project here, and the lessons that you have passed. Open files… takes it back.">{ "Download all" }</button>
                </div>
                <ul>{ for shelf.drafts.iter().map(entry) }</ul>
                <p class="hint">{ "Whatever you edit is kept here, in this browser. You can also drop files, a folder or a zip on the page, or a log to check it." }</p>
            </nav>
            <input ref={picker} type="file" multiple=true hidden=true {onchange} />
        </>
    }
}

fn draft_row(listing: &Listing, is_open: bool, renamed: UseStateSetter<Option<String>>, send: &Send) -> Html {
    let Listing { id, title, edited, status } = listing;
    let is_deleted = *status == DraftStatus::Deleted;
    let when = match status {
        DraftStatus::Saved => format!("Edited {}", date(*edited)),
        DraftStatus::Unsaved => "Not saved: only in this tab".into(),
        DraftStatus::Deleted => "Deleted. You can undo that until the tab closes.".into(),
    };
    // One button does both, and a deleted row stays, so that neither a second click nor the focus goes astray.
    let (verb, sign, filing) = match is_deleted {
        true => ("Undo deleting", icon::UNDO, Filing::Undelete(id.clone())),
        false => ("Delete", icon::DELETE, Filing::Delete(id.clone())),
    };
    let rename = {
        let id = id.clone();
        Callback::from(move |_| renamed.set(Some(id.clone())))
    };
    html! {
        <li key={&**id}>
            if is_deleted {
                <p><del>{ title }</del>{ " " }<small>{ when }</small></p>
            } else {
                <a href={address_of(id)} aria-current={is_open.then_some("true")} onclick={|event| close_menu(&event)}>
                    <strong>{ title }</strong>{ " " }<small>{ when }</small>
                </a>
                { icon::button(format!("Rename {title}"), icon::RENAME, rename) }
            }
            { icon::button(format!("{verb} {title}"), sign, on(send, filing)) }
        </li>
    }
}

fn rename_form(Listing { id, title, .. }: &Listing, renamed: UseStateSetter<Option<String>>, send: &Send) -> Html {
    let onsubmit = {
        let (id, renamed, send) = (id.clone(), renamed.clone(), send.clone());
        move |event| {
            let [title] = submitted(&event, ["title"]);
            if !title.is_empty() {
                send.emit(Filing::Rename { id: id.clone(), title }.into());
            }
            renamed.set(None);
        }
    };
    let onfocus = {
        let title = title.clone();
        move |event: FocusEvent| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            // As a `value`, Yew would put it back whenever the page is drawn.
            input.set_default_value(&title);
            input.select();
        }
    };
    html! {
        <li key={&**id}>
            <form class="name-form" {onsubmit}>
                <input name="title" aria-label="Project name" maxlength={LONGEST_TITLE.to_string()} autocomplete="off" {onfocus} />
                <button class="primary">{ "Rename" }</button>
                <button type="button" onclick={move |_| renamed.set(None)}>{ "Cancel" }</button>
            </form>
        </li>
    }
}

fn date(milliseconds: u64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#).unwrap_or_default();
    js_sys::Date::new(&(milliseconds as f64).into()).to_locale_string("default", &style).into()
}
