//! Every move that could be made at the cursor, and what blocks the rest.

use engine::view::{NextMove, View};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::composer::composer;
use super::parts::{prose, remarks, tint};
use crate::conductor::{Conductor, GREATEST_BREADTH};
use crate::intent::{Intent, Send, on};

pub fn next_moves(view: &View, conductor: &Conductor, send: &Send) -> Html {
    let next = &view.next;
    html! {
        <section class="next" aria-label="Next moves">
            <div class="moves">
                <h3>{ "Next moves" }</h3>
                { for next.moves.iter().map(|next| draw_move(next, send)) }
                if next.moves.is_empty() {
                    <span class="hint">{ "Nobody can move." }</span>
                }
                if next.has_more && conductor.focus().breadth < GREATEST_BREADTH {
                    <button class="quiet" onclick={on(send, Intent::ShowMore)}>{ "Show more" }</button>
                } else if next.has_more {
                    <span class="hint">{ "There are more than the page can list." }</span>
                }
            </div>
            <div class="extras">
                <details name="extra" ontoggle={come_into_view}>
                    <summary>{ format!("Why not…? ({})", next.blocked.len()) }</summary>
                    if next.blocked.is_empty() {
                        <p class="hint">{ "Nothing is blocked." }</p>
                    }
                    { remarks(&next.blocked, send) }
                </details>
                if let Some(suggestions) = &next.composer {
                    <details name="extra" ontoggle={come_into_view}>
                        <summary>{ "Compose an act, or set the clock" }</summary>
                        { composer(view, suggestions, send) }
                    </details>
                }
                { departures(view, send) }
            </div>
            if let Some(refusal) = conductor.refusal() {
                <p class="refusal" role="alert">{ prose(refusal) }</p>
            }
        </section>
    }
}

/// In a short window, what opens at the bottom would otherwise be out of sight. An embed must not scroll its host.
fn come_into_view(event: Event) {
    if crate::host::is_framed() {
        return;
    }
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    event.target_unchecked_into::<Element>().scroll_into_view_with_scroll_into_view_options(&options);
}

fn draw_move(NextMove { agent, sentence, is_planned, chosen }: &NextMove, send: &Send) -> Html {
    html! {
        <button
            class={classes!("move", "tinted", is_planned.then_some("planned"))}
            style={tint(*agent)}
            title={is_planned.then_some("The run makes this move next")}
            onclick={on(send, Intent::Choose(chosen.clone()))}
        >
            { prose(sentence) }
        </button>
    }
}

fn departures(view: &View, send: &Send) -> Html {
    let count = match view.chosen.len() {
        0 => return Html::default(),
        1 => "You chose 1 move".into(),
        count => format!("You chose {count} moves"),
    };
    html! {
        <p class="departures">
            { count }{ ". " }
            <button class="quiet" onclick={on(send, Intent::ForgetChoices)}>{ "Forget my moves" }</button>
        </p>
    }
}
