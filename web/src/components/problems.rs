//! The errors and warnings in every file.

use std::rc::Rc;

use api::{Problem, Severity};
use yew::prelude::*;

use super::parts::prose;
use crate::intent::{Edit, Intent, Send, on};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub problems: Rc<[Problem]>,
    /// Whether they are of the text in the editor. Only then can a fix be made.
    pub are_current: bool,
    pub is_read_only: bool,
    pub send: Send,
}

#[component]
pub fn Problems(Props { problems, are_current, is_read_only, send }: &Props) -> Html {
    let item = |it: &Problem| {
        let fixes = if *is_read_only { &[][..] } else { &it.fixes };
        html! {
            <li>
                { link(it, send) }
                for fix in fixes {
                    <button class="fix" disabled={!are_current} onclick={on(send, Edit::Mend(fix.clone()))}>{ prose(&fix.title) }</button>
                }
            </li>
        }
    };
    let count = if problems.is_empty() { "none".into() } else { problems.len().to_string() };
    html! {
        <section class="problems" aria-label="Problems">
            <h3 aria-live="polite">{ "Problems " }<span class="count">{ count }</span></h3>
            if !problems.is_empty() {
                <ul>{ for problems.iter().map(item) }</ul>
            }
        </section>
    }
}

pub fn link(Problem { severity, place, message, .. }: &Problem, send: &Send) -> Html {
    let word = if *severity == Severity::Error { "error" } else { "warning" };
    html! {
        <button class="source-link" onclick={on(send, Intent::Visit(place.span))}>
            <span class={classes!("severity", word)}>{ word }</span>
            <span class="place">{ format!(" {}:{}:{} ", place.file, place.line, place.column) }</span>
            { prose(message) }
        </button>
    }
}
