//! The examples, to browse by language and topic, or to search.

use gloo::utils::window;
use share::Example;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::icon;
use super::icon::icon;
use super::parts::close_menu;
use crate::intent::{Filing, Send};

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    #[wasm_bindgen(js_name = pictureAddress)]
    fn picture_address(example: &str) -> String;
}

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The example on screen, if it is unedited.
    pub current: Option<&'static Example>,
    pub send: Send,
}

#[component]
pub fn Gallery(Props { current, send }: &Props) -> Html {
    let (words, language, topic) = (use_state_eq(String::new), use_state_eq(|| None), use_state_eq(|| None));
    let is_wanted = |example: &&'static Example| {
        language.is_none_or(|wanted| example.languages.iter().any(|it| it == wanted))
            && topic.is_none_or(|wanted| example.topics.iter().any(|it| it == wanted))
            && example.mentions(&words)
    };
    let shows_all = use_state_eq(|| false);
    let is_filtered = !words.trim().is_empty() || language.is_some() || topic.is_some();
    let is_browsing = !*shows_all && !is_filtered;
    let (featured, others) =
        (Example::all().iter().filter(|it| it.featured), Example::all().iter().filter(|it| !it.featured));
    let found = Vec::from_iter(featured.chain(others.filter(|_| !is_browsing)).filter(is_wanted));
    let switch = move |_| shows_all.set(is_browsing);
    let set_words = words.setter();
    let oninput = move |event: InputEvent| set_words.set(event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <>
            <button class="quiet" popovertarget="examples">{ "Examples" }{ icon(icon::MENU) }</button>
            <nav id="examples" class="menu" popover="auto" aria-label="Examples">
                <div class="filters">
                    <input type="search" aria-label="Search the examples" placeholder="Search" {oninput} />
                    { choices("Language", Example::all().iter().flat_map(|it| &it.languages).map(String::as_str), &language) }
                    { choices("Topic", Example::all().iter().flat_map(|it| &it.topics).map(String::as_str), &topic) }
                    <p class="hint" role="status">{ format!("{} of {}", found.len(), Example::all().len()) }</p>
                    if !is_filtered {
                        <button onclick={switch}>{ if is_browsing { "Show all" } else { "Show a few" } }</button>
                    }
                </div>
                <div class="cards">
                    for example in found {
                        <Card key={&*example.name} {example} is_current={Some(example) == *current} {send} />
                    }
                </div>
            </nav>
        </>
    }
}

/// One of the names may be pressed.
fn choices(
    label: &'static str,
    names: impl Iterator<Item = &'static str>,
    chosen: &UseStateHandle<Option<&'static str>>,
) -> Html {
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    let button = |name: &'static str| {
        let (is_pressed, set) = (**chosen == Some(name), chosen.setter());
        let onclick = move |_| set.set((!is_pressed).then_some(name));
        html! { <button aria-pressed={is_pressed.to_string()} {onclick}>{ name }</button> }
    };
    html! { <div role="group" aria-label={label}>{ for distinct.into_iter().map(button) }</div> }
}

#[derive(Properties, PartialEq)]
struct CardProps {
    example: &'static Example,
    is_current: bool,
    send: Send,
}

#[component]
fn Card(CardProps { example, is_current, send }: &CardProps) -> Html {
    let address = format!("#example={}", example.name);
    let (send, target) = (send.clone(), address.clone());
    let onclick = move |event| {
        close_menu(&event);
        // Firefox tells us nothing when a link leads to the address that is open.
        if window().location().hash().is_ok_and(|fragment| fragment == target) {
            send.emit(Filing::Reopen.into());
        }
    };
    let languages = example.languages.join(" + ");
    html! {
        <div class="example">
            if example.featured {
                <img src={picture_address(&example.name)} alt="" loading="lazy" />
            }
            <a href={address} aria-current={is_current.then_some("true")} {onclick}><strong>{ &example.title }</strong></a>
            <p>{ &example.about }</p>
            <small>{ format!("{languages} · {}", example.credit) }</small>
        </div>
    }
}
