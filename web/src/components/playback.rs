//! The controls that move the cursor through a run.

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::icon;
use super::parts::figures;
use crate::intent::{Playback, Send, on};
use crate::playground::HIGHEST_SPEED;

/// The last is only for rooms.
const SPEEDS: [(f64, &str); 6] =
    [(0.5, "½×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×"), (HIGHEST_SPEED, "16×"), (f64::INFINITY, "Unpaced")];

#[derive(Properties, PartialEq)]
pub struct Props {
    pub cursor: usize,
    pub length: usize,
    pub is_playing: bool,
    pub speed: f64,
    pub is_in_room: bool,
    /// False while a panel has a Stop button of its own.
    pub has_stop: bool,
    pub children: Html,
    pub send: Send,
}

#[component]
pub fn Controls(Props { cursor, length, is_playing, speed, is_in_room, has_stop, children, send }: &Props) -> Html {
    let (play_name, play_icon) = if *is_playing { ("Pause", icon::PAUSE) } else { ("Play", icon::PLAY) };
    let scrub = send.reform(|event: InputEvent| {
        Playback::Seek(event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize).into()
    });
    let set_speed = send.reform(|event: Event| {
        let position = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
        Playback::Speed(SPEEDS[position as usize].0).into()
    });
    // Yew sets a value before the other attributes, and the browser would cut it down to the old maximum.
    // It is set after every render, since Yew may skip the effects of one that has cut it down.
    let scrubber = use_node_ref();
    let (node, value) = (scrubber.clone(), *cursor as f64);
    use_effect(move || _ = node.cast::<HtmlInputElement>().inspect(|it| it.set_value_as_number(value)));
    // Once a person has chosen an option, its attribute no longer selects it, and another tab may set the pace.
    let speeds = use_node_ref();
    use_effect_with((speeds.clone(), SPEEDS.iter().position(|(value, _)| value == speed)), |(speeds, position)| {
        speeds
            .cast::<HtmlSelectElement>()
            .zip(*position)
            .inspect(|(speeds, position)| speeds.set_selected_index(*position as i32));
    });
    // Otherwise the scrubber would change length under the pointer as the count gains a figure.
    let widest = format!("min-width: {}ch", 2 * figures(*length).len() + 2);
    html! {
        <div class="transport" role="group" aria-label="Run controls">
            <div class="buttons" onclick={free_the_space_bar}>
                { icon::button("Reset", icon::START, on(send, Playback::Reset)) }
                <span class="repeats">{ icon::button("Back", icon::BACK, on(send, Playback::Back)) }</span>
                <span class="play">{ icon::button(play_name, play_icon, on(send, Playback::PlayOrPause)) }</span>
                <span class="repeats">{ icon::button("Step", icon::STEP, on(send, Playback::Step)) }</span>
                { icon::button("To the end", icon::END, on(send, Playback::End)) }
                <span class={classes!((!has_stop).then_some("withheld"))}>{ icon::button("Stop", icon::STOP, on(send, Playback::Stop)) }</span>
            </div>
            <input type="range" ref={scrubber} aria-label="Position in the run" min="0" max={length.to_string()} oninput={scrub} />
            <span class="position" style={widest}>{ format!("{} / {}", figures(*cursor), figures(*length)) }</span>
            <select aria-label="Speed" ref={speeds} onchange={set_speed}>
                for (_, label) in &SPEEDS[..SPEEDS.len() - usize::from(!is_in_room)] {
                    <option>{ *label }</option>
                }
            </select>
            { children.clone() }
        </div>
    }
}

/// A button that was clicked with a pointer gives up the focus, or Space would press it again in place of playing.
fn free_the_space_bar(event: MouseEvent) {
    let focused = gloo::utils::document().active_element().filter(|_| event.detail() > 0);
    if let Some(button) = focused.and_then(|element| element.dyn_into::<HtmlElement>().ok()) {
        let _ = button.blur();
    }
}
