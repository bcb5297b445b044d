//! Asks how a large cast should share its tabs.

use std::rc::Rc;

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use crate::components::dialog::Dialog;
use crate::components::parts::{figures, tint};
use crate::intent::{Send, on};
use crate::room::RoomIntent;

const MOST_TABS: usize = 12;
const FIRST_GUESS: usize = 4;
/// The rest stay where an even share puts them.
const MOST_LISTED: usize = 60;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub cast: Rc<[String]>,
    pub send: Send,
}

#[component]
pub fn Grouping(Props { cast, send }: &Props) -> Html {
    let agents = cast.len();
    let evenly = move |tabs: usize| (tabs, Vec::from_iter((0..agents).map(|agent| agent * tabs / agents)));
    let plan = use_state(|| evenly(FIRST_GUESS));
    let (tabs, tab_of) = &*plan;
    let set_count = {
        let plan = plan.setter();
        move |event: InputEvent| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            if input.check_validity() {
                plan.set(evenly(input.value_as_number() as usize));
            }
        }
    };
    let choice = |(agent, name): (usize, &String)| {
        let plan = plan.clone();
        let onchange = move |event: Event| {
            let (tabs, mut tab_of) = (*plan).clone();
            tab_of[agent] = event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
            plan.set((tabs, tab_of));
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
    let group =
        |tab| Vec::from_iter(cast.iter().zip(tab_of).filter(|(_, its)| **its == tab).map(|(name, _)| name.clone()));
    let groups: Vec<_> = (0..*tabs).map(group).filter(|group| !group.is_empty()).collect();
    let label = if groups.len() == 1 { "Open 1 tab".into() } else { format!("Open {} tabs", groups.len()) };
    html! {
        <Dialog title="Group the agents" onclose={on(send, RoomIntent::OpenGroups(None))}>
            <section>
                <p>{ format!("There are {} agents. A tab can run several.", figures(agents)) }</p>
                <label>{ "Number of tabs" }
                    <input type="number" required=true min="1" max={MOST_TABS.min(agents).to_string()} value={tabs.to_string()} oninput={set_count} />
                </label>
                <div class="grouping">{ for cast.iter().enumerate().take(MOST_LISTED).map(choice) }</div>
                if agents > MOST_LISTED {
                    <p class="hint">{ "The rest are shared out in the order of the cast." }</p>
                }
                <p class="choices"><button class="primary" onclick={on(send, RoomIntent::OpenGroups(Some(groups)))}>{ label }</button></p>
            </section>
        </Dialog>
    }
}
