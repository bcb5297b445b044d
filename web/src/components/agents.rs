//! A card for each agent: what it plays, holds and knows, and its expanded clause.

use api::view::{Card, ClauseLine, Item, Section, View, Window};
use yew::prelude::*;

use super::parts::{figures, pager, source_link, term, tint};
use crate::intent::{Intent, Send};

pub fn agents(view: &View, cards: &[Card], (page, pages): (usize, usize), send: &Send) -> Html {
    let turn = |page| Intent::Look(Window::Agents { page });
    let neighbours = [
        ("Earlier agents", page.checked_sub(1).map(turn)),
        ("Later agents", (page + 1 < pages).then(|| turn(page + 1))),
    ];
    html! {
        <section class="agents" aria-label="Agents" tabindex="0">
            if pages > 1 {
                { pager(neighbours, send) }
            }
            { draw_cards(view, cards, send) }
        </section>
    }
}

pub fn draw_cards(view: &View, cards: &[Card], send: &Send) -> Html {
    html! {
        <>
            { for cards.iter().map(|card| draw_card(card, &view.agents[card.agent], send)) }
            for section in cards.iter().take(1).flat_map(|card| &card.sections).filter(|section| section.is_shared) {
                <dl class="card tinted" style={tint(None)}>{ draw_section(section, send) }</dl>
            }
        </>
    }
}

fn draw_card(card: &Card, name: &str, send: &Send) -> Html {
    html! {
        <article class="card tinted" style={tint(Some(card.agent))} aria-label={name.to_owned()}>
            <h3>{ name }</h3>
            <dl>{ for card.sections.iter().filter(|section| !section.is_shared).map(|section| draw_section(section, send)) }</dl>
            if !card.clause.is_empty() {
                <div class="clause">
                    <h4>{ "Expanded clause " }<small><code>{ "c(…)" }</code>{ " is closed: it has been done" }</small></h4>
                    <ol>{ for card.clause.iter().map(|line| draw_line(line, send)) }</ol>
                </div>
            }
        </article>
    }
}

fn draw_section(Section { title, items, left_out, .. }: &Section, send: &Send) -> Html {
    let item = |Item { text, span }: &Item| html! { <dd><code>{ source_link(term(text), *span, send) }</code></dd> };
    html! {
        <div>
            <dt>{ title }</dt>
            { for items.iter().map(item) }
            if *left_out > 0 {
                <dd class="hint">{ format!("and {} more", figures(*left_out)) }</dd>
            } else if items.is_empty() {
                <dd class="hint">{ "nothing" }</dd>
            }
        </div>
    }
}

pub fn draw_line(ClauseLine { indent, text, is_closed, span }: &ClauseLine, send: &Send) -> Html {
    html! {
        <li class={classes!(is_closed.then_some("closed"))} style={format!("--indent: {indent}")}>
            { source_link(text.into(), *span, send) }
        </li>
    }
}
