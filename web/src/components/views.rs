//! The tabs under the stage, and the view that they choose.

use std::rc::Rc;

use api::ViewName;
use api::view::{Focus, Panel, View, Window};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::scenes::Scenes;
use super::sequence::Sequence;
use super::social::Social;
use super::tabs::Tabs;
use super::{agents, social};
use crate::intent::{Intent, Send, on};
use crate::playground::Playground;

pub fn views(view: &Rc<View>, playground: &Playground, is_racing: bool, send: &Send) -> Html {
    let (Focus { window, words, .. }, &Playground { chosen_span, is_playing, .. }) = (playground.focus(), playground);
    let all = [
        ("Social state", ViewName::Social, view.has_social_state),
        ("Scenes", ViewName::Scenes, view.has_scenes),
        ("Sequence", ViewName::Sequence, true),
        ("Agents", ViewName::Agents, true),
    ];
    let all: Vec<_> = all.into_iter().filter(|(.., is_there)| *is_there).collect();
    let keeps_unchanged = matches!(window, Window::Social { keeps_unchanged: true, .. });
    let (shown, content) = match &view.panel {
        Panel::Social(_) => (ViewName::Social, html! { <Social {view} {keeps_unchanged} {chosen_span} {send} /> }),
        Panel::Scenes(_) => (ViewName::Scenes, html! { <Scenes {view} {send} /> }),
        Panel::Sequence(_) => (ViewName::Sequence, html! { <Sequence {view} {is_racing} {is_playing} {send} /> }),
        Panel::Agents { cards, page, pages } => (ViewName::Agents, agents::agents(view, cards, (*page, *pages), send)),
    };
    let selected = all.iter().position(|(_, name, _)| *name == shown).unwrap_or(0);
    let (label, tabs) = (all[selected].0, Vec::from_iter(all.iter().map(|(label, ..)| Html::from(*label))));
    let select = send.reform(move |position: usize| Intent::Look(all[position].1.into()));
    html! {
        <div class="views">
            <div class="bar">
                <Tabs label="Views" {tabs} {selected} {select} />
                <span class="spacer" />
                if !view.conversations.is_empty() && matches!(view.panel, Panel::Social(_) | Panel::Sequence(_)) {
                    { conversations(view, send) }
                }
                if view.is_in_words.is_some() {
                    <label title="Show the source's own terms in place of plain words">
                        <input type="checkbox" checked={!words} onchange={on(send, Intent::UseWords(!words))} />{ "Notation" }
                    </label>
                }
                if let Panel::Social(table) = &view.panel {
                    { social::controls(table, keeps_unchanged, send) }
                }
            </div>
            <div role="tabpanel" class={classes!((shown == ViewName::Scenes).then_some("maps"))} aria-label={format!("{label} view")}>{ content }</div>
        </div>
    }
}

fn conversations(view: &View, send: &Send) -> Html {
    let onchange = send.reform(|event: Event| {
        Intent::Follow(Some(event.target_unchecked_into::<HtmlSelectElement>().value()).filter(|it| !it.is_empty()))
    });
    html! {
        <select aria-label="Conversations to show" {onchange}>
            <option value="" selected={view.conversation.is_none()}>{ "All conversations" }</option>
            for name in &view.conversations {
                <option value={name.clone()} selected={view.conversation.as_ref() == Some(name)}>{ name }</option>
            }
        </select>
    }
}
