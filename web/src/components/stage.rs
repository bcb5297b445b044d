//! The agents in a row, with the latest message flying between them. The caption is its text form.

use std::rc::Rc;

use api::MoveKind;
use api::view::{Badge, Figure, Mood, Step, View};
use yew::prelude::*;

use super::icon;
use super::icon::icon;
use super::parts::{columns, figures, initial, prose, show_column, term, tint};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: Rc<View>,
}

#[component]
pub fn Stage(Props { view }: &Props) -> Html {
    let (cast, step, boards) = (&view.stage.figures, view.step.as_ref(), use_node_ref());
    let actor = cast.iter().position(|figure| step.is_some_and(|step| step.agent == Some(figure.agent)));
    use_effect_with((boards.clone(), actor, cast.len()), |(boards, actor, count)| {
        boards.cast().zip(*actor).inspect(|(boards, actor)| show_column(boards, *actor, *count));
    });
    let offstage = view.agents.len() - cast.len();
    html! {
        <>
            if let Some(time) = view.stage.clock {
                <p class={classes!("clock", step.is_some_and(|step| step.kind == MoveKind::Tick).then_some("active"))}>
                    { icon(icon::CLOCK) }{ format!("time {time}") }
                </p>
            }
            <div class="boards" tabindex="0" ref={boards}>
                <div class="cast" style={columns(cast.iter().map(|figure| &view.agents[figure.agent]))}>
                    <div class="sky" aria-hidden="true">{ for step.map(|step| flight(step, cast)) }</div>
                    <ul>{ for cast.iter().map(|figure| draw_figure(figure, view)) }</ul>
                </div>
            </div>
            <p class="caption" tabindex="0" aria-live="polite">
                { step.map_or_else(|| "Nothing has happened yet.".into(), |step| prose(&step.sentence)) }
                if let Some(reason) = step.and_then(|step| step.violation.as_ref()) {
                    <span class="violation"><strong>{ " Violation: " }</strong>{ prose(reason) }</span>
                }
                if let Some(reason) = step.and_then(|step| step.refusal.as_ref()) {
                    <span class="violation"><strong>{ " Refused: " }</strong>{ prose(reason) }</span>
                }
                if offstage > 0 {
                    <small>{ format!(" ({} more agents are off the stage)", figures(offstage)) }</small>
                }
            </p>
        </>
    }
}

/// Keyed by its step, so that each new one is animated from its start.
fn flight(step: &Step, cast: &[Figure]) -> Html {
    let column = |agent: usize| cast.iter().position(|figure| figure.agent == agent);
    let (Some(actor), key) = (step.agent.and_then(column), format!("{}:{}", step.position, step.subject)) else {
        return Html::default();
    };
    let peers: Vec<_> = step.peers.iter().filter_map(|peer| column(*peer)).collect();
    let is_receive = step.kind == MoveKind::Receive;
    let arc = |peer: &usize| {
        let (from, to) = if is_receive { (*peer, actor) } else { (actor, *peer) };
        let place = format!("--left: {}; --width: {}", from.min(to), from.abs_diff(to));
        html! { <div class={classes!("arc", (to < from).then_some("leftward"))} style={place}><i>{ icon(icon::MAIL) }</i></div> }
    };
    let ends = peers.iter().chain([&actor]);
    // The label stays near its agent, where a stage that scrolls has been scrolled to.
    let middle = (ends.clone().min().unwrap_or(&actor) + ends.max().unwrap_or(&actor))
        .clamp((2 * actor).saturating_sub(2), 2 * actor + 2);
    let speaker = if is_receive { step.peers.first().copied() } else { step.agent };
    let class = classes!(
        "flight",
        "tinted",
        if peers.is_empty() && step.kind != MoveKind::Send { "null" } else { step.kind.name() },
        (step.violation.is_some() || step.is_refused()).then_some("violating")
    );
    html! {
        <div {key} {class} style={format!("{} --twice-middle: {middle}", tint(speaker))}>
            { for peers.iter().map(arc) }
            <code class="label">{ &step.subject }</code>
        </div>
    }
}

fn draw_figure(figure: &Figure, view: &View) -> Html {
    let (name, step) = (&view.agents[figure.agent], view.step.as_ref());
    let is_active = step.is_some_and(|step| step.agent == Some(figure.agent));
    let roles = Vec::from_iter(figure.roles.iter().map(|role| &*role.text)).join(", ");
    html! {
        <li key={figure.agent} class={classes!("figure", "tinted", is_active.then_some("active"))} style={tint(Some(figure.agent))}>
            <span class="disc" aria-hidden="true">{ initial(name) }</span>
            <strong>{ name }{ view.people.contains(&figure.agent).then_some(" (you)") }</strong>
            if figure.mail > 0 {
                <span class="mail" role="img" aria-label={format!("{} unread", figure.mail)}>
                    { icon(icon::MAIL) }{ figures(figure.mail) }
                </span>
            }
            <span class="roles" title={roles.clone()}>{ term(&roles) }</span>
            <span class="badges">{ for figure.badges.iter().map(badge) }</span>
        </li>
    }
}

fn badge(Badge { mood, text, .. }: &Badge) -> Html {
    let mood = match mood {
        Mood::May => "may",
        Mood::Must => "must",
        Mood::Idle => "idle",
        Mood::Trouble => "trouble",
    };
    html! { <span class={classes!("badge", mood)}>{ term(text) }</span> }
}
