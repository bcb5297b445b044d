//! The bar at the top, and its menus.

use std::rc::Rc;

use engine::Options;
use gloo::utils::{document_element, window};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::icon::{self, icon};
use super::options::OptionsForm;
use crate::examples::Example;
use crate::intent::{Intent, Send, on};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub examples: Rc<[Example]>,
    pub current: usize,
    pub options: Options,
    pub shows_source: bool,
    pub send: Send,
}

#[component]
pub fn Header(Props { examples, current, options, shows_source, send }: &Props) -> Html {
    let toggle = if *shows_source { "Give the run the whole width" } else { "Show the source" };
    let menu = use_node_ref();
    let entry = |(position, example): (usize, &Example)| {
        let (menu, send, name, address) = (menu.clone(), send.clone(), example.name.clone(), example.address());
        let onclick = move |_| {
            let _ = menu.cast::<HtmlElement>().map(|menu| menu.hide_popover());
            // Any other link opens by changing the address.
            if window().location().hash().is_ok_and(|fragment| fragment == address) {
                send.emit(Intent::OpenExample(name.clone()));
            }
        };
        html! {
            <a href={example.address()} aria-current={(position == *current).then_some("true")} {onclick}>
                <strong>{ &example.title }</strong>{ " " }<small>{ &example.credit }</small>
            </a>
        }
    };
    html! {
        <header>
            <h1>{ "Colloquy" }</h1>
            <button class="quiet" popovertarget="examples">{ "Examples" }{ icon(icon::MENU) }</button>
            <nav id="examples" popover="auto" aria-label="Examples" ref={&menu}>
                { for examples.iter().enumerate().map(entry) }
            </nav>
            <span class="spacer" />
            <button class="quiet" popovertarget="options">{ "Options" }</button>
            <div id="options" popover="auto"><OptionsForm options={*options} {send} /></div>
            <button class="quiet" popovertarget="help">{ "Help" }</button>
            <div id="help" popover="auto" tabindex="0">{ super::help::help() }</div>
            <span class="wide-only">{ icon::button(toggle, icon::PANES, on(send, Intent::ShowSource(!shows_source))) }</span>
            { icon::button("Switch between light and dark", icon::THEME, Callback::from(|_| switch_theme())) }
        </header>
    }
}

fn switch_theme() {
    let root = document_element();
    let is_dark = match root.get_attribute("data-theme") {
        Some(theme) => theme == "dark",
        None => window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|dark| dark.matches()),
    };
    // It fails only for a malformed name.
    let _ = root.set_attribute("data-theme", if is_dark { "light" } else { "dark" });
}
