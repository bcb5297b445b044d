//! Guerin and Pitt's Table 1, as far as the cursor.

use std::rc::Rc;

use api::Span;
use api::view::{COLUMNS, Change, Entry, Milestone, Panel, Row, Table, View, Window};
use web_sys::Element;
use yew::prelude::*;

use super::parts::{pager, prose, term, tint};
use crate::intent::{Intent, Send, on};

const LEGEND: &str = "+ added, Δ changed, − removed.";
const NOTATION: &str = "B believes, D desires, I intends, K knows.";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: Rc<View>,
    pub keeps_unchanged: bool,
    pub chosen_span: Option<Span>,
    pub send: Send,
}

#[component]
pub fn Social(props: &Props) -> Html {
    let rows = if let Panel::Social(table) = &props.view.panel { &table.rows[..] } else { &[] };
    let scroller = use_node_ref();
    let latest = (rows.last().map(|row| row.steps.clone()), props.view.cursor, props.keeps_unchanged);
    let latest = (latest, props.view.is_in_words);
    use_effect_with((scroller.clone(), latest), |(scroller, _)| show_row(scroller, "tbody tr:last-child"));
    use_first_change(&scroller, props);
    let is_in_words = props.view.is_in_words == Some(true);
    let legend = if is_in_words { LEGEND.to_owned() } else { format!("{LEGEND} {NOTATION}") };
    html! {
        <section class="social" aria-label="Social state" ref={scroller}>
            <table>
                <caption class="unseen">{ "Social state" }</caption>
                <thead><tr>{ for COLUMNS.map(|heading| html! { <th scope="col">{ heading }</th> }) }</tr></thead>
                <tbody>{ for rows.iter().map(|row| draw_row(row, props)) }</tbody>
            </table>
            { lives(rows, &props.view, &props.send) }
            <p class="hint">{ if rows.is_empty() { "Each speech act will add a row." } else { &legend } }</p>
        </section>
    }
}

/// An edit's first change comes before the latest row, unless the edit was made before this view was opened.
#[hook]
fn use_first_change(scroller: &NodeRef, props: &Props) {
    let Props { view, keeps_unchanged, send, .. } = props;
    let has_every_row = view.conversation.is_none() && !view.is_narrowed;
    let table = if let Panel::Social(table) = &view.panel { Some(table) } else { None };
    let first = view.edit_effect.as_ref().and_then(|it| it.rows.first()).filter(|_| has_every_row);
    let turn = table.zip(first).and_then(|(table, row)| Some(table.page_of(*row)).filter(|page| *page != table.page));
    let turn = turn.map(|page| Intent::Look(Window::Social { page, keeps_unchanged: *keeps_unchanged }));
    let (shown, effect) = (use_mut_ref(|| view.edit_effect.clone()), view.edit_effect.clone());
    let (scroller, send) = (scroller.clone(), send.clone());
    use_effect(move || match turn {
        _ if *shown.borrow() == effect => {}
        Some(turn) => send.emit(turn),
        None => {
            show_row(&scroller, "tr.edited");
            shown.replace(effect);
        }
    });
}

/// A line for each conditional commitment, with the rows at which it has come to each stage.
fn lives(rows: &[Row], view: &View, send: &Send) -> Html {
    let mut lives: Vec<(&Milestone, Vec<Html>)> = Vec::new();
    for (row, milestone) in rows.iter().flat_map(|row| row.milestones.iter().map(move |it| (row, it))) {
        let Milestone { conversation, commitment, stage } = milestone;
        let button = html! {
            <button class={classes!(stage)} onclick={on(send, Intent::Pick(row.steps.end))}>{ format!("{} {stage}", row.number) }</button>
        };
        match lives.iter_mut().find(|(it, _)| it.commitment == *commitment && it.conversation == *conversation) {
            Some((_, stages)) => stages.push(button),
            None => lives.push((milestone, vec![button])),
        }
    }
    let life = |(first, stages): (&Milestone, Vec<Html>)| {
        html! {
            <li>
                if view.is_in_words == Some(true) { { prose(&first.commitment) } } else { <code>{ &first.commitment }</code> }
                if !view.conversations.is_empty() { { format!(" in {}", first.conversation) } }
                <span>{ for stages }</span>
            </li>
        }
    };
    html! { if !lives.is_empty() { <ul class="lives" aria-label="Commitments">{ for lives.into_iter().map(life) }</ul> } }
}

/// Brings the top of a row as near to the heading as the table's length allows.
fn show_row(scroller: &NodeRef, row: &str) {
    let find = |selector| super::parts::find(scroller, selector);
    if let (Some(scroller), Some(row), Some(head)) = (scroller.cast::<Element>(), find(row), find("thead")) {
        scroller.set_scroll_top(row.offset_top() - head.offset_height());
    }
}

pub fn controls(&Table { page, pages, .. }: &Table, keeps_unchanged: bool, send: &Send) -> Html {
    let turn = |page| Intent::Look(Window::Social { page, keeps_unchanged });
    let toggle = Intent::Look(Window::Social { page, keeps_unchanged: !keeps_unchanged });
    html! {
        <>
            if pages > 1 {
                { pager([("Earlier", (page + 1 < pages).then(|| turn(page + 1))), ("Later", page.checked_sub(1).map(turn))], send) }
            }
            <label title="Also list what each row leaves as it was">
                <input type="checkbox" checked={keeps_unchanged} onchange={on(send, toggle)} />{ "Whole state" }
            </label>
        </>
    }
}

fn draw_row(row: &Row, props: &Props) -> Html {
    let is_current = row.steps.end == props.view.cursor;
    let is_edited = props.view.edit_effect.as_ref().is_some_and(|effect| effect.rows.contains(&row.number));
    let write = if props.view.is_in_words == Some(true) { prose } else { term };
    let cell = |(entries, heading): (&Vec<Entry>, &&'static str)| {
        let items = entries.iter().map(|entry| draw_entry(entry, write, props));
        html! { <td data-heading={*heading}>if !entries.is_empty() { <ul>{ for items }</ul> }</td> }
    };
    html! {
        <tr
            key={row.number}
            class={classes!("tinted", row.violation.as_ref().map(|_| "violating"), is_edited.then_some("edited"))}
            style={format!("{} --depth: {}", tint(row.agent), row.depth)}
            aria-current={is_current.then_some("step")}
            onclick={on(&props.send, Intent::Pick(row.steps.end))}
        >
            <th scope="row">
                // The row takes this button's clicks; the button lets a keyboard make them.
                <button class="source-link">
                    <span class="number">{ row.number }</span>{ " " }
                    { row.act.as_deref().map_or_else(|| html! { <em>{ "time passes" }</em> }, write) }
                </button>
                if is_edited {
                    <b class="tag">{ "changed" }</b>
                }
                if let Some(reason) = &row.violation {
                    <p class="violation"><strong>{ "Violation: " }</strong>{ prose(reason) }</p>
                }
            </th>
            { for row.cells.iter().zip(&COLUMNS[1..]).map(cell) }
        </tr>
    }
}

fn draw_entry(
    Entry { text, change, span }: &Entry,
    write: fn(&str) -> Html,
    Props { chosen_span, send, .. }: &Props,
) -> Html {
    let (class, content) = match change {
        Change::Added => ("added", html! { <ins>{ write(text) }</ins> }),
        Change::Changed => ("changed", html! { <ins>{ write(text) }</ins> }),
        Change::Removed => ("removed", html! { <del>{ write(text) }</del> }),
        Change::Kept => ("kept", write(text)),
    };
    let Some(span) = *span else { return html! { <li {class}>{ content }</li> } };
    let onclick = send.reform(move |event: MouseEvent| {
        event.stop_propagation();
        Intent::Light(span)
    });
    let button_class = classes!("source-link", (*chosen_span == Some(span)).then_some("lit"));
    html! { <li {class}><button class={button_class} {onclick}>{ content }</button></li> }
}
