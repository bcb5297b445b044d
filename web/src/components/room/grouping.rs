//! Asks which agents people will play, and how a large cast should share its tabs.

use std::rc::Rc;

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::components::dialog::Dialog;
use crate::components::parts::{figures, tint};
use crate::intent::{Send, on};
use crate::room::{MOST_TABS_UNASKED, Plan, RoomIntent};

const MOST_TABS: usize = 12;
const FIRST_GUESS: usize = 4;
/// The rest stay where an even share puts them.
const MOST_LISTED: usize = 60;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Each agent, and whether a person plays it to begin with.
    pub cast: Rc<[(String, bool)]>,
    /// Whether an agent knows what others do not.
    pub has_secrets: bool,
    pub send: Send,
}

#[component]
pub fn Grouping(Props { cast, has_secrets, send }: &Props) -> Html {
    let (agents, is_large) = (cast.len(), cast.len() > MOST_TABS_UNASKED);
    let evenly = move |tabs: usize| (tabs, Vec::from_iter((0..agents).map(|agent| agent * tabs / agents)));
    let sharing = use_state(|| evenly(if is_large { FIRST_GUESS } else { agents }));
    let is_played = use_state(|| Vec::from_iter(cast.iter().map(|(_, is_played)| *is_played)));
    let (tabs, tab_of) = &*sharing;
    let set_count = {
        let sharing = sharing.setter();
        move |event: InputEvent| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            if input.check_validity() {
                sharing.set(evenly(input.value_as_number() as usize));
            }
        }
    };
    let person = |(agent, (name, _)): (usize, &(String, bool))| {
        let (mut toggled, set) = (is_played.to_vec(), is_played.setter());
        toggled[agent] ^= true;
        html! {
            <label class="tinted" style={tint(Some(agent))}>
                <input type="checkbox" checked={is_played[agent]} onchange={move |_| set.set(toggled.clone())} />
                <strong>{ name }</strong>
            </label>
        }
    };
    let tab = |(agent, (name, _)): (usize, &(String, bool))| {
        let sharing = sharing.clone();
        let onchange = move |event: Event| {
            let (tabs, mut tab_of) = (*sharing).clone();
            tab_of[agent] = event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
            sharing.set((tabs, tab_of));
        };
        html! {
            <label key={format!("{agent} {tabs}")} class="tinted" style={tint(Some(agent))}>
                <strong>{ name }</strong>
                <select {onchange}>
                    for tab in 0..*tabs {
                        <option selected={tab == tab_of[agent]}>{ format!("Tab {}", tab + 1) }</option>
                    }
                </select>
            </label>
        }
    };
    let named =
        |test: &dyn Fn(usize) -> bool| Vec::from_iter((0..agents).filter(|it| test(*it)).map(|it| cast[it].0.clone()));
    let people = named(&|agent| is_played[agent]);
    let shared = (0..*tabs).map(|tab| named(&|agent| !is_played[agent] && tab_of[agent] == tab));
    let groups = Vec::from_iter(people.iter().map(|name| vec![name.clone()]).chain(shared).filter(|it| !it.is_empty()));
    let label = format!("Open {}", api::counted(groups.len(), "tab"));
    let secrecy = if *has_secrets {
        "Their tabs show only what their agents know. This one watches, and sees everything."
    } else {
        "Every act in this project is public, and so is its script."
    };
    let listed = || cast.iter().enumerate().take(MOST_LISTED);
    html! {
        <Dialog title="Who plays?" onclose={on(send, RoomIntent::OpenAs(None))}>
            <section role="group" aria-label="Played by people">
                <p>{ "Tick the agents that people will play. Each gets a tab, and the run waits for them. " }{ secrecy }</p>
                <div class="grouping">{ for listed().map(person) }</div>
            </section>
            if is_large {
                <section role="group" aria-label="Tabs for the programs">
                    <p>{ format!("There are {} agents. A tab can run several programs.", figures(agents)) }</p>
                    <label>{ "Number of tabs" }
                        <input type="number" required=true min="1" max={MOST_TABS.min(agents).to_string()} value={tabs.to_string()} oninput={set_count} />
                    </label>
                    <div class="grouping">{ for listed().filter(|(agent, _)| !is_played[*agent]).map(tab) }</div>
                    if agents > MOST_LISTED {
                        <p class="hint">{ "The rest are shared out in the order of the cast." }</p>
                    }
                </section>
            }
            <section>
                <p class="choices"><button class="primary" onclick={on(send, RoomIntent::OpenAs(Some(Plan { groups, people })))}>{ label }</button></p>
            </section>
        </Dialog>
    }
}
