//! A row of tabs that the arrow keys move along.

use web_sys::Element;
use yew::prelude::*;

use super::parts::{carry_focus, find};

const SELECTED: &str = "[aria-selected=true]";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: &'static str,
    pub tabs: Vec<Html>,
    pub selected: usize,
    pub select: Callback<usize>,
}

#[component]
pub fn Tabs(Props { label, tabs, selected, select }: &Props) -> Html {
    let (list, selected, count) = (use_node_ref(), *selected, tabs.len());
    use_effect_with((list.clone(), selected, count), |(list, ..)| {
        carry_focus(list, SELECTED);
        if let (Some(tab), Some(list)) = (find(list, SELECTED), list.cast::<Element>()) {
            list.set_scroll_top(tab.offset_top() - (list.client_height() - tab.offset_height()) / 2);
            list.set_scroll_left(tab.offset_left() - (list.client_width() - tab.offset_width()) / 2);
        }
    });
    let turn = select.clone();
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowRight" => turn.emit((selected + 1) % count),
        "ArrowLeft" => turn.emit((selected + count - 1) % count),
        _ => {}
    };
    html! {
        <div class="tabs" role="tablist" aria-label={*label} ref={list} {onkeydown}>
            for (position, content) in tabs.iter().enumerate() {
                <button
                    role="tab"
                    aria-selected={(position == selected).to_string()}
                    tabindex={if position == selected { "0" } else { "-1" }}
                    onclick={select.reform(move |_| position)}
                >
                    { content.clone() }
                </button>
            }
        </div>
    }
}
