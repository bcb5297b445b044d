//! The Rust side of `web/ts/stage`, with the sentence that is its text form, and what is said under it.

use std::rc::Rc;

use api::stage::{EditEffect, Tour};
use api::view::View;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::parts::{hue, prose};
use crate::intent::{Intent, Playback, Send, on};

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    #[wasm_bindgen(js_name = showStage)]
    fn show_stage(host: &Element, stage: &str, hue: &dyn Fn(usize) -> usize);
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: Rc<View>,
}

#[component]
pub fn Stage(Props { view }: &Props) -> Html {
    let (step, host) = (view.step.as_ref(), use_node_ref());
    use_effect_with((host.clone(), view.stage.clone()), |(host, stage)| {
        host.cast().inspect(|host| show_stage(host, stage.text(), &hue));
    });
    html! {
        <>
            <div class="scenery" ref={host} />
            <p class="caption" tabindex="0" aria-live="polite">
                { step.map_or_else(|| "Nothing has happened yet.".into(), |step| prose(&step.sentence)) }
                if let Some(reason) = step.and_then(|step| step.violation.as_ref()) {
                    <span class="violation"><strong>{ " Violation: " }</strong>{ prose(reason) }</span>
                }
                if let Some(reason) = step.and_then(|step| step.refusal.as_ref()) {
                    <span class="violation"><strong>{ " Refused: " }</strong>{ prose(reason) }</span>
                }
            </p>
        </>
    }
}

/// It keeps its place between stops, so that nothing below it jumps and its button keeps the focus.
pub fn tour(Tour { caption, stops }: &Tour, is_at_end: bool, is_playing: bool, send: &Send) -> Html {
    let label = match () {
        () if is_playing => "Pause here",
        () if is_at_end => "Watch again",
        () => "Go on",
    };
    html! {
        <div class={classes!("tour", caption.is_some().then_some("stopped"))} role="group" aria-label="Tour">
            <p aria-live="polite">
                if let Some(caption) = caption {
                    { stops.map(|(stop, all)| html! { <small>{ format!("{stop} of {all} ") }</small> }) }
                    { prose(caption) }
                }
            </p>
            if let Some((passed, all)) = stops.filter(|_| caption.is_none()) {
                <small>{ if passed < all { format!("Stop {} of {all} is ahead.", passed + 1) } else { "The tour has no more stops.".into() } }</small>
            }
            <button class={classes!((!is_playing).then_some("primary"))} onclick={on(send, Playback::PlayOrPause)}>{ label }</button>
        </div>
    }
}

pub fn edit_effect(EditEffect { sentence, first, .. }: &EditEffect, cursor: usize, send: &Send) -> Html {
    html! {
        <p class="trial sample edit-effect" role="status">
            <span>{ prose(sentence) }</span>
            if let Some(first) = first.filter(|first| *first != cursor) {
                <button onclick={on(send, Intent::Pick(first))}>{ "Go to the first change" }</button>
            }
        </p>
    }
}
