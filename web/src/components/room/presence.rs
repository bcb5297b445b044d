//! Each agent, where it is, and what can be done about that.

use api::Seating;
use api::order;
use api::room::{Attendance, Attendee, RoomView};
use yew::prelude::*;

use crate::components::parts::{figures, tint};
use crate::intent::{Intent, Send, on};
use crate::keeping;
use crate::room::{Place, Room, RoomIntent};

const MOST_LISTED: usize = 30;
/// A longer list scrolls, so those who need something come first.
const MOST_IN_SIGHT: usize = 6;

pub fn list(room: &Room, view: &RoomView, send: &Send) -> Html {
    let mut listed: Vec<_> = view.attendees.iter().collect();
    if listed.len() > MOST_IN_SIGHT {
        let opens_tab = |it: &Attendee| room.tab_opened_by(&view.run.agents[it.agent]).is_some();
        order::sort_by_key(&mut listed, |it| {
            (!(opens_tab(it) || it.attendance == Attendance::Silent), it.attendance != Attendance::Here)
        });
        listed.truncate(MOST_LISTED);
    }
    html! {
        <ul class="presence" aria-label="Who is present" tabindex="0">
            { for listed.iter().map(|attendee| row(attendee, room, view, send)) }
            if listed.len() < view.attendees.len() {
                <li class="hint">{ format!("and {} more", figures(view.attendees.len() - listed.len())) }</li>
            }
        </ul>
    }
}

fn row(&Attendee { agent, attendance, is_person, .. }: &Attendee, room: &Room, view: &RoomView, send: &Send) -> Html {
    let name = &view.run.agents[agent];
    let (class, place) = match attendance {
        Attendance::Here => ("present", "in this tab"),
        Attendance::Elsewhere => ("present", "in another tab"),
        Attendance::Expected => ("absent", "has no tab yet"),
        Attendance::Away => ("absent", "is away"),
        Attendance::Silent => ("absent", "is silent"),
    };
    let take_over = html! { <button onclick={on(send, RoomIntent::TakeOver(name.clone()))}>{ format!("Take over {name}") }</button> };
    let link = |place: Place| {
        let label = format!("Open {}", api::list(place.agents.iter().map(String::as_str)));
        if room.keeps_secrets() {
            html! { <button onclick={on(send, RoomIntent::OpenTab(place))}>{ label }</button> }
        } else {
            html! { <a href={keeping::site() + &place.fragment()} target="_blank" rel="noopener">{ label }</a> }
        }
    };
    html! {
        <li key={agent} class={classes!("tinted", class)} style={tint(Some(agent))}>
            <span>
                <strong>{ name }</strong>{ format!(" {place}") }{ is_person.then_some(", played by a person") }
                if view.holder == Some(agent) {
                    { " " }<b class="store">{ "clause store" }</b>
                }
            </span>
            { match attendance {
                Attendance::Here => seat_button(name, is_person, send),
                Attendance::Elsewhere => Html::default(),
                Attendance::Silent => take_over,
                Attendance::Expected | Attendance::Away => html! { <>{ room.tab_opened_by(name).map(link) }{ take_over }</> },
            } }
        </li>
    }
}

fn seat_button(name: &str, is_person: bool, send: &Send) -> Html {
    let (verb, seating) = if is_person { ("Hand back", Seating::Program) } else { ("Play", Seating::Person) };
    html! { <button onclick={on(send, Intent::Choose(seating.for_agent(name)))}>{ format!("{verb} {name}") }</button> }
}
