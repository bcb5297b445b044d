//! Every move that could be made at the cursor, and what blocks the rest.

use std::rc::Rc;

use api::view::{Focus, NextMove, Prompt, View};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::composer::composer;
use super::parts::{find, focus, prose, remarks, tint};
use super::question::question;
use super::seats::Seats;
use crate::intent::{Intent, Send, on};
use crate::playground::Playground;
use crate::room::RoomIntent;

pub fn next_moves(view: &Rc<View>, playground: &Playground, send: &Send) -> Html {
    let (next, refusal) = (&view.next, playground.refusal());
    let ask = |asked: &Prompt| {
        let refusal = refusal.filter(|(chosen, _)| asked.is_answered_by(chosen));
        // In a room the others go on while the person types.
        let moment = if playground.room.is_some() { 0 } else { view.cursor };
        question(asked, moment, refusal.map(|(_, why)| why), send)
    };
    let why_none = match &playground.room {
        _ if !next.questions.is_empty() => "Answer the question first.",
        Some(room) if room.is_over() => "To try other moves, leave the room.",
        Some(_) if view.cursor < view.length => "In a room, moves are made at the end of the run.",
        Some(room) if room.place.agents.is_empty() => "An agent's moves are made in its own tab.",
        None if view.people.is_empty() => "Nobody can move.",
        _ => "You have none.",
    };
    html! {
        <Region>
            <div class="questions">{ for next.questions.iter().map(ask) }</div>
            <div class="moves">
                <h3>{ "Next moves" }</h3>
                { draw_moves(&next.moves, send) }
                if next.moves.is_empty() {
                    <span class="hint">{ why_none }</span>
                }
                if next.has_more && playground.focus().breadth < Focus::GREATEST_BREADTH {
                    <button class="quiet" onclick={on(send, Intent::ShowMore)}>{ "Show more" }</button>
                } else if next.has_more {
                    <span class="hint">{ "There are more than the page can list." }</span>
                }
            </div>
            <div class="extras">
                <WhyNot view={view.clone()} {send} />
                if !next.forms.is_empty() {
                    <details name="extra" open={next.moves.is_empty()} ontoggle={come_into_view}>
                        <summary>{ format!("Fill in a message ({})", next.forms.len()) }</summary>
                        <div class="questions">{ for next.forms.iter().map(ask) }</div>
                    </details>
                }
                if let Some(suggestions) = &next.composer {
                    <details name="extra" ontoggle={come_into_view}>
                        <summary>{ if view.has_scenes { "Type an operation, or set the clock" } else { "Compose an act, or set the clock" } }</summary>
                        { composer(view, suggestions, send) }
                    </details>
                }
                if playground.room.is_none() {
                    <details name="extra" ontoggle={come_into_view}>
                        <summary>{ seats_summary(view) }</summary>
                        <Seats agents={view.agents.clone()} people={view.people.clone()} {send} />
                        if playground.embed.is_none() {
                            <button class="quiet" onclick={on(send, RoomIntent::AskWhoPlays)}>{ "Play with other people, in tabs…" }</button>
                            <button class="quiet" onclick={on(send, Intent::Host)}>{ "Host a game, for a class's phones…" }</button>
                        }
                    </details>
                }
                if !playground.is_run_borrowed() {
                    { departures(view, playground.former_choices.is_some() && playground.room.is_none(), send) }
                }
            </div>
            if let Some((_, refusal)) = refusal.filter(|(chosen, _)| !next.questions.iter().chain(&next.forms).any(|it| it.is_answered_by(chosen))) {
                <p class="refusal" role="alert">{ prose(&refusal.to_string()) }</p>
            }
        </Region>
    }
}

#[derive(Properties, PartialEq)]
struct WhyNotProps {
    view: Rc<View>,
    send: Send,
}

/// A large cast has many reasons, so they are drawn only while they can be seen.
#[component]
fn WhyNot(WhyNotProps { view, send }: &WhyNotProps) -> Html {
    let (blocked, is_open, details) = (&view.next.blocked, use_state_eq(|| false), use_node_ref());
    let ontoggle = {
        let is_open = is_open.setter();
        move |event: Event| is_open.set(event.target_unchecked_into::<Element>().has_attribute("open"))
    };
    use_effect_with((details.clone(), *is_open), |(details, is_open)| {
        details.cast().filter(|_| *is_open).inspect(bring_into_view);
    });
    html! {
        <details name="extra" ref={details} {ontoggle}>
            <summary>{ format!("Why not…? ({})", blocked.len()) }</summary>
            if blocked.is_empty() {
                <p class="hint">{ "Nothing is blocked." }</p>
            } else if *is_open {
                { remarks(blocked, send) }
            }
        </details>
    }
}

#[derive(Properties, PartialEq)]
struct RegionProps {
    children: Html,
}

/// A move takes its own button or form away, so the keyboard's focus waits here, and goes on to the next question.
#[component]
fn Region(RegionProps { children }: &RegionProps) -> Html {
    let region = use_node_ref();
    use_effect({
        let region = region.clone();
        move || {
            let is_waiting = region.cast::<Element>().is_some_and(|region| region.matches(":focus").unwrap_or(false));
            let fields = [
                "[aria-invalid=true]",
                ".question:has(.refusal) :is(input, select)",
                ".next > .questions :is(input, select)",
            ];
            let field = fields.into_iter().find_map(|field| find(&region, field));
            field.filter(|_| is_waiting).inspect(focus);
        }
    });
    let hold = {
        let region = region.clone();
        Callback::from(move |is_due: bool| _ = region.cast().filter(|_| is_due).inspect(focus))
    };
    let is_in = |event: &Event, selector| {
        event.target_unchecked_into::<Element>().closest(selector).is_ok_and(|it| it.is_some())
    };
    let onclick = hold.reform(move |event: MouseEvent| event.detail() == 0 && is_in(&event, ".next > .moves .move"));
    let onsubmit = hold.reform(move |event: SubmitEvent| is_in(&event, ".question"));
    html! { <section class="next" aria-label="Next moves" tabindex="-1" ref={region} {onclick} {onsubmit}>{ children.clone() }</section> }
}

fn seats_summary(view: &View) -> String {
    match view.people[..] {
        [] => "Be an agent".into(),
        [only] => format!("You are {}", view.agents[only]),
        _ => format!("You are {} agents", view.people.len()),
    }
}

fn come_into_view(event: Event) {
    bring_into_view(&event.target_unchecked_into());
}

/// In a short window, what opens at the bottom would otherwise be out of sight. An embed must not scroll its host.
fn bring_into_view(details: &Element) {
    if crate::host::is_framed() {
        return;
    }
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    details.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Most moves outlast a step, and keep their buttons. Two can read alike, so a key also counts those before it.
fn draw_moves(moves: &[NextMove], send: &Send) -> Html {
    let twins_before = |at: usize| moves[..at].iter().filter(|it| it.sentence == moves[at].sentence).count();
    moves.iter().enumerate().map(|(at, next)| draw_move(next, twins_before(at), send)).collect()
}

fn draw_move(NextMove { agent, sentence, is_planned, chosen }: &NextMove, twins: usize, send: &Send) -> Html {
    html! {
        <button
            key={format!("{twins} {sentence}")}
            class={classes!("move", "tinted", is_planned.then_some("planned"))}
            style={tint(*agent)}
            title={is_planned.then_some("The run makes this move next")}
            onclick={on(send, Intent::Choose(chosen.clone()))}
        >
            { prose(sentence) }
        </button>
    }
}

fn departures(view: &View, has_former: bool, send: &Send) -> Html {
    let count = view.chosen.len();
    html! {
        if count > 0 || has_former {
            <p class="departures">
                if count > 0 {
                    { if count == 1 { "1 move was chosen. ".into() } else { format!("{count} moves were chosen. ") } }
                    <button class="quiet" onclick={on(send, Intent::ForgetChoices)}>{ "Forget my moves" }</button>
                }
                if has_former {
                    <button class="quiet" onclick={on(send, Intent::RecallChoices)}>{ "Bring back my earlier moves" }</button>
                }
            </p>
        }
    }
}
