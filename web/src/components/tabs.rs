//! A row of tabs that the arrow keys move along.

use yew::prelude::*;

use super::parts::carry_focus;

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
    use_effect_with((list.clone(), selected), |(list, _)| carry_focus(list, "[aria-selected=true]"));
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
