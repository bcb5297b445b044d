//! One step of the sequence. It is a component, so that a step of the cursor draws only the rows that it changes.

use api::view::{Step, View, label, quote};
use api::{MoveKind, Shows};
use yew::prelude::*;

use super::parts::{figures, tint};
use crate::intent::{Intent, Send, on};

const MOST_ARROWHEADS: usize = 12;

#[derive(Properties, PartialEq)]
struct Props {
    step: Step,
    flags: Vec<&'static str>,
    class: Classes,
    names_conversation: bool,
    is_current: bool,
    takes_tab: bool,
    columns: usize,
    send: Send,
}

pub fn row(step: &Step, view: &View, send: &Send) -> Html {
    let number = step.position + 1;
    let loop_start =
        view.marker.as_ref().and_then(|it| if let Shows::Loop(start) = it.shows { Some(start) } else { None });
    let flags = [
        (!step.unread_by.is_empty(), "unread"),
        (!step.lost_by.is_empty(), "lost"),
        (view.edit_effect.as_ref().is_some_and(|it| it.steps.binary_search(&step.position).is_ok()), "changed"),
        (step.violation.is_some(), "violation"),
        (step.refusal.is_some(), if step.is_refused() { "refused" } else { "thwarted" }),
        (view.chosen.binary_search(&step.position).is_ok() && view.marker.is_none(), "chosen"),
        (loop_start == Some(step.position), "loop starts"),
        (loop_start.is_some() && number == view.length, "loop repeats"),
    ];
    let props = Props {
        step: step.clone(),
        flags: flags.into_iter().filter_map(|(holds, flag)| holds.then_some(flag)).collect(),
        class: classes!(
            step.kind.name(),
            (number > view.cursor).then_some("ahead"),
            loop_start.filter(|start| step.position >= *start).map(|_| "looped"),
            (step.violation.is_some() || step.is_refused()).then_some("violating")
        ),
        names_conversation: !view.conversations.is_empty() && view.conversation.is_none(),
        is_current: number == view.cursor,
        takes_tab: number == view.cursor.max(1) || view.conversation.is_some(),
        columns: view.agents.len(),
        send: send.clone(),
    };
    html! { <Row key={step.position} ..props /> }
}

#[component]
fn Row(Props { step, flags, class, names_conversation, is_current, takes_tab, columns, send }: &Props) -> Html {
    let number = step.position + 1;
    let sentence = flags.iter().fold(format!("{number}. {}", step.sentence), |text, flag| format!("{text}, {flag}"));
    let sentence = AttrValue::from(sentence.replace('`', ""));
    let tags = flags.iter().map(|flag| html! { <b class={classes!("tag", flag.split(' ').next())}>{ *flag }</b> });
    let words = match step.kind {
        MoveKind::Fault => step.sentence.replace('`', ""),
        MoveKind::Receive if step.is_phrased => label(step.kind, &quote(&step.subject, true)),
        _ => step.label(),
    };
    let conversation = step.conversation.as_ref().filter(|_| *names_conversation);
    let conversation = conversation.map(|name| html! { <b class="tag conversation">{ format!("in {name}") }</b> });
    let label = html! { <span class="label"><code class={classes!(step.is_phrased.then_some("phrased"))}>{ words }</code>{ conversation }{ for tags }</span> };
    html! {
        <li class={class.clone()}>
            <button
                class="tinted"
                style={tint(step.agent)}
                title={&sentence}
                aria-current={is_current.then_some("step")}
                tabindex={if *takes_tab { "0" } else { "-1" }}
                onclick={on(send, Intent::Pick(number))}
            >
                <span class="unseen">{ &sentence }</span>
                <span class="number" aria-hidden="true">{ figures(number) }</span>
                <span class="lanes" aria-hidden="true">{ draw_mark(step, label, *columns) }</span>
            </button>
        </li>
    }
}

/// A message is an arrow, the clock a line across, and anything else a dot on its agent's lifeline.
fn draw_mark(step: &Step, label: Html, columns: usize) -> Html {
    let Some(agent) = step.agent else { return html! { <span class="rule">{ label }</span> } };
    let to = if step.kind == MoveKind::Receive { &[] } else { &step.peers[..] };
    let (left, right) = to.iter().fold((agent, agent), |(left, right), peer| (left.min(*peer), right.max(*peer)));
    let head = |peer: &usize| {
        let class = classes!(
            "head",
            (*peer < agent).then_some("leftward"),
            step.unread_by.contains(peer).then_some("hollow"),
            step.lost_by.contains(peer).then_some("crossed")
        );
        html! { <i {class} style={format!("--at: {peer}")} /> }
    };
    // A label starts at its agent and runs along the arrow, or else towards the wider side.
    let runs_left = if left == right { 2 * agent >= columns } else { right == agent };
    html! {
        <>
            if left < right {
                <i class="shaft" style={format!("--at: {left}; --width: {}", right - left)} />
            }
            <i class="dot" style={format!("--at: {agent}")} />
            { for to.iter().take(MOST_ARROWHEADS).map(head) }
            <span class={classes!("words", runs_left.then_some("leftward"))} style={format!("--at: {agent}")}>{ label }</span>
        </>
    }
}
