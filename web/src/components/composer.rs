//! Forms for any speech act or operation, in turn or not, and for any later time.

use api::view::{Composer, View};
use yew::prelude::*;

use super::parts::submitted;
use crate::intent::{Intent, Send};

pub fn composer(view: &View, composer: &Composer, send: &Send) -> Html {
    let tick = send.reform(|event| Intent::Choose(api::Move::tick(&submitted(&event, ["Time"])[0]).into()));
    let next_time = view.clock.unwrap_or_default().saturating_add(1);
    html! {
        <div class="composer">
            { match composer {
                Composer::Act { performatives, conversations } => act_form(view, performatives, conversations, send),
                Composer::Operation => operation_form(send),
            } }
            <form onsubmit={tick}>
                { field("Time", &format!("{next_time} or later"), &[], true) }
                <button>{ "Set the clock" }</button>
            </form>
        </div>
    }
}

fn operation_form(send: &Send) -> Html {
    let onsubmit =
        send.reform(|event| Intent::Choose(api::Move::operation(&submitted(&event, ["Operation"])[0]).into()));
    html! {
        <form class="operation" {onsubmit}>
            { field("Operation", "as in a script: access(zoe, [buyer])", &[], true) }
            <button class="primary">{ "Do it" }</button>
        </form>
    }
}

fn act_form(view: &View, performatives: &[String], conversations: &[String], send: &Send) -> Html {
    let conversation = conversations.first().map_or("1", String::as_str).to_owned();
    let act = send.reform({
        let latest = conversation.clone();
        move |event| {
            let [from, to, performative, content, id] =
                submitted(&event, ["From", "To", "Performative", "Content", "Conversation"]);
            Intent::Choose(
                api::Move::compose([&from, &to, &performative, &content, if id.is_empty() { &latest } else { &id }])
                    .into(),
            )
        }
    });
    html! {
        <form onsubmit={act}>
            { field("From", "", &view.agents, true) }
            { field("To", "A, B", &view.agents, true) }
            { field("Performative", "", performatives, true) }
            { field("Content", "null", &[], false) }
            { field("Conversation", &conversation, conversations, false) }
            <button class="primary">{ "Say it" }</button>
        </form>
    }
}

fn field(name: &'static str, placeholder: &str, suggestions: &[String], required: bool) -> Html {
    const MOST_SUGGESTIONS: usize = 50;
    let list = format!("suggestions-{name}");
    html! {
        <>
            <label>
                { name }
                <input {name} {required} list={list.clone()} placeholder={placeholder.to_owned()} autocomplete="off" autocapitalize="off" />
            </label>
            <datalist id={list}>
                for suggestion in suggestions.iter().take(MOST_SUGGESTIONS) {
                    <option value={suggestion.clone()} />
                }
            </datalist>
        </>
    }
}
