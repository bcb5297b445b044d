//! Every move that could be made at the cursor, and what blocks the rest.

use engine::view::{NextMove, View};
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
                <details name="extra">
                    <summary>{ format!("Why not…? ({})", next.blocked.len()) }</summary>
                    if next.blocked.is_empty() {
                        <p class="hint">{ "Nothing is blocked." }</p>
                    }
                    { remarks(&next.blocked, send) }
                </details>
                if let Some(suggestions) = &next.composer {
                    <details name="extra">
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
    let script = if view.left_script_at.is_some() { ", which set the rest of the script aside. " } else { ". " };
    html! {
        <p class="departures">
            { count }{ script }
            <button class="quiet" onclick={on(send, Intent::ForgetChoices)}>{ "Forget my moves" }</button>
        </p>
    }
}
