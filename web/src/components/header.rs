//! The bar at the top, and its menus.

use std::rc::Rc;

use api::{Options, Param};
use share::Example;
use wasm_bindgen::prelude::wasm_bindgen;
use yew::prelude::*;

use super::gallery::Gallery;
use super::help::Help;
use super::icon;
use super::options::OptionsForm;
use super::projects::Projects;
use crate::intent::{Intent, Send, on};
use crate::keeping::Shelf;
use crate::keeping::lessons::TUTORIAL;
use crate::room::RoomIntent;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The example on screen, if it is unedited.
    pub current: Option<&'static Example>,
    pub shelf: Shelf,
    pub options: Options,
    pub params: Rc<[Param]>,
    pub shows_source: bool,
    pub is_in_room: bool,
    /// A seat's only way out is Leave room, which asks first.
    pub keeps_secrets: bool,
    /// False in a seat, and while a room has yet to say whether this tab is one.
    pub has_project: bool,
    pub send: Send,
}

#[component]
pub fn Header(props: &Props) -> Html {
    let Props { current, shelf, options, params, shows_source, is_in_room, keeps_secrets, has_project, send } = props;
    let toggle = if *shows_source { "Give the run the whole width" } else { "Show the source" };

    html! {
        <header>
            <h1>{ "Colloquy" }</h1>
            <div class="menus">
                if !keeps_secrets {
                    <a class="quiet" href={TUTORIAL}>{ "Tutorial" }</a>
                }
                <a class="quiet wide-only" href="reference.html" target="_blank">{ "Reference" }</a>
                if !keeps_secrets {
                    <Gallery current={*current} {send} />
                    <Projects shelf={shelf.clone()} {send} />
                }
                <span class="spacer" />
                if !is_in_room {
                    <button class="quiet host" title="Have a class play this on their phones" onclick={on(send, Intent::Host)}>{ "Host a game" }</button>
                }
                if *has_project {
                    <button class="quiet" popovertarget="options">{ "Options" }</button>
                    <div id="options" popover="auto"><OptionsForm options={*options} {params} {send} /></div>
                }
                <button class="quiet" popovertarget="help">{ "Help" }</button>
                <div id="help" popover="auto" tabindex="0"><Help /></div>
            </div>
            if !is_in_room {
                <span class="wide-only">{ icon::button(toggle, icon::PANES, on(send, Intent::ShowSource(!shows_source))) }</span>
            }
            { icon::button("Switch between light and dark", icon::THEME, Callback::from(|_| switch_theme())) }
            if *is_in_room {
                <button title="Go on with this run in one page" onclick={on(send, RoomIntent::Leave(None))}>{ "Leave room" }</button>
            } else {
                <span class="split">
                    <button title="Give each agent a tab of its own" onclick={on(send, RoomIntent::Open)}>{ "Open in tabs" }</button>
                    { icon::button("Choose who plays", icon::PERSON, on(send, RoomIntent::AskWhoPlays)) }
                </span>
            }
            <button class="primary" aria-haspopup="dialog" onclick={on(send, Intent::Share(true))}>{ "Share" }</button>
        </header>
    }
}

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    #[wasm_bindgen(js_name = switchTheme)]
    fn switch_theme();
}
