//! Who plays each agent: its program, or the person.

use api::Seating;
use yew::prelude::*;

use super::parts::tint;
use crate::intent::{Intent, Send, on};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub agents: Vec<String>,
    pub people: Vec<usize>,
    pub send: Send,
}

#[component]
pub fn Seats(Props { agents, people, send }: &Props) -> Html {
    let seat = |(agent, name): (usize, &String)| {
        let (verb, seating) =
            if people.contains(&agent) { ("Hand back", Seating::Program) } else { ("Play", Seating::Person) };
        html! {
            <button class="move tinted" style={tint(Some(agent))} onclick={on(send, Intent::Choose(seating.for_agent(name)))}>
                { format!("{verb} {name}") }
            </button>
        }
    };
    html! {
        <div class="moves">
            { for agents.iter().enumerate().map(seat) }
            <span class="hint">{ "You make its moves, and in LCC see only what it knows." }</span>
        </div>
    }
}
