//! A sequence diagram of any length. Only a window of its rows is in the page; each reads as a sentence.

use std::ops::Range;
use std::rc::Rc;

use api::view::{Panel, SequenceRows, View, Window};
use gloo::timers::callback::Timeout;
use web_sys::Element;
use yew::prelude::*;

use super::parts::{carry_focus, columns, show_column, tint};
use super::sequence_row::row;
use crate::intent::{Intent, Playback, Send};

const ROW_PX: usize = 34;
/// How many rows above those in sight a new window starts.
const LEAD: usize = 30;
/// How near the window's edge may come before the next is fetched.
const SLACK: usize = 10;
/// How many rows on each side of the cursor are drawn at once. The rest of a new window waits for a lull.
const NEAR: usize = 20;
/// How many rows are kept in sight from the cursor's down, counting the one that the heads push out.
const BELOW: usize = 4;
const LULL_MS: u32 = 150;
const CROWD: usize = 12;
const CROWD_MS: u32 = 60;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: Rc<View>,
    /// Whether the run grows faster than anyone can read.
    pub is_racing: bool,
    pub send: Send,
}

/// The stage draws a crowd over the frames that follow a step, so there the sequence takes the frame after those.
#[component]
pub fn Sequence(Props { view, is_racing, send }: &Props) -> Html {
    let (shown, is_due, redraw) = (use_mut_ref(|| view.clone()), use_mut_ref(|| false), use_force_update());
    let follows_a_step = view.agents.len() > CROWD && view.cursor == shown.borrow().cursor + 1;
    let waits = !is_due.replace(false) && follows_a_step;
    if !waits {
        shown.replace(view.clone());
    }
    use_effect_with(waits, move |waits| {
        let catch_up = move || {
            is_due.replace(true);
            redraw.force_update();
        };
        let wait = waits.then(|| Timeout::new(CROWD_MS, catch_up));
        move || drop(wait)
    });
    let view = shown.borrow().clone();
    html! { <Sheet {view} is_racing={*is_racing} {send} /> }
}

#[component]
fn Sheet(Props { view, is_racing, send }: &Props) -> Html {
    let steps = if let Panel::Sequence(steps) = &view.panel { &steps[..] } else { &[] };
    let (scroller, SequenceRows { first, cursor, count: length }) = (use_node_ref(), view.sequence);
    let actor = view.step.as_ref().and_then(|step| step.agent);
    use_effect_with((scroller.clone(), cursor, actor, view.agents.len()), |(scroller, cursor, actor, agents)| {
        if let Some(scroller) = scroller.cast() {
            show_row(&scroller, cursor.saturating_sub(1));
            actor.inspect(|actor| show_column(&scroller, *actor, *agents));
        }
        carry_focus(scroller, "[aria-current]");
    });
    use_effect_with((scroller.clone(), view.edit_effect.clone()), {
        let changed = view.edit_effect.as_ref().and_then(|it| it.steps.first().copied());
        let row = changed.filter(|_| view.conversation.is_none());
        move |(scroller, _)| scroller.cast().zip(row).into_iter().for_each(|(scroller, row)| show_row(&scroller, row))
    });
    let (end, on_scroll, on_key) = (first + steps.len(), send.clone(), send.clone());
    let is_racing = *is_racing && cursor == length && view.conversation.is_none();
    let (drawn, draw_all) = use_drawn(first..end, cursor, is_racing);
    let onscroll = move |event: Event| {
        let scroller = event.target_unchecked_into::<Element>();
        let top = scroller.scroll_top() as usize / ROW_PX;
        let bottom = top + scroller.client_height() as usize / ROW_PX;
        let px_below = scroller.scroll_height() - scroller.client_height() - scroller.scroll_top();
        if is_racing && px_below > (BELOW * ROW_PX) as i32 {
            // The person wants to read, so this tab stops following the run.
            return on_scroll.emit(Playback::Seek(bottom.saturating_sub(BELOW)).into());
        }
        if top < drawn.start || length.min(bottom) > drawn.end {
            draw_all.emit(());
        }
        if top.saturating_sub(SLACK) < first || length.min(bottom + SLACK) > end {
            on_scroll.emit(Intent::Look(Window::Sequence { first: Some(top.saturating_sub(LEAD)) }));
        }
    };
    let after_row = |row: usize| steps.get(row.wrapping_sub(first)).map(|step| step.position + 1);
    let (below, above) = (after_row(cursor).unwrap_or(view.cursor + 1), after_row(cursor.wrapping_sub(2)));
    let above = above.unwrap_or(view.cursor.saturating_sub(1).max(1));
    let onkeydown = move |event: KeyboardEvent| {
        let cursor = match event.key().as_str() {
            "ArrowDown" => below,
            "ArrowUp" => above,
            _ => return,
        };
        event.prevent_default();
        on_key.emit(Intent::Pick(cursor));
    };
    let style = format!("{} --row: {ROW_PX}px", columns(view.agents.iter()));
    let extent = format!("height: {}px; padding-top: {}px", length * ROW_PX, drawn.start * ROW_PX);
    let rows = steps[drawn.start - first..drawn.end - first].iter().map(|step| row(step, view, send));
    html! {
        <section class="sequence" aria-label="Sequence" ref={scroller} {style} {onscroll}>
            <div class="sheet">
                <Heads agents={view.agents.clone()} />
                <ol style={extent} {onkeydown}>{ for rows }</ol>
            </div>
        </section>
    }
}

/// The part of the window to draw now, so that a key or a drag does not wait for rows that are out of sight, and a way
/// to have the rest.
#[hook]
fn use_drawn(window: Range<usize>, cursor: usize, is_racing: bool) -> (Range<usize>, Callback<()>) {
    let (drawn, redraw) = (use_mut_ref(|| 0..0), use_force_update());
    let now = rows_to_draw(&window, &drawn.borrow(), cursor);
    drawn.replace(now.clone());
    let (waits_for_lull, reasons) = (window != now && !is_racing, (window.clone(), now.clone(), is_racing));
    let draw_all = Callback::from(move |()| {
        if drawn.replace(window.clone()) != window {
            redraw.force_update();
        }
    });
    use_effect_with(reasons, {
        let draw_all = draw_all.clone();
        move |_| {
            let lull = waits_for_lull.then(|| Timeout::new(LULL_MS, move || draw_all.emit(())));
            move || drop(lull)
        }
    });
    (now, draw_all)
}

/// Rows that are drawn already stay, if they adjoin the cursor's.
fn rows_to_draw(window: &Range<usize>, drawn: &Range<usize>, cursor: usize) -> Range<usize> {
    let near = cursor.saturating_sub(NEAR)..cursor + NEAR;
    let adjoins = drawn.start <= near.end && near.start <= drawn.end;
    let wanted = if adjoins { near.start.min(drawn.start)..near.end.max(drawn.end) } else { near };
    let is_scrolled_away = !(window.start..=window.end).contains(&cursor);
    if is_scrolled_away { window.clone() } else { wanted.start.max(window.start)..wanted.end.min(window.end) }
}

/// Keeps a row in sight, with the next two below it and, if there is room, two above.
fn show_row(scroller: &Element, position: usize) {
    // The heads lie over the first row in sight.
    let (top, bottom) = ((position * ROW_PX) as i32, ((position + BELOW) * ROW_PX) as i32);
    scroller.set_scroll_top(
        scroller.scroll_top().min(top - 2 * ROW_PX as i32).max(bottom - scroller.client_height()).min(top),
    );
}

#[derive(Properties, PartialEq)]
struct HeadsProps {
    agents: Vec<String>,
}

#[component]
fn Heads(HeadsProps { agents }: &HeadsProps) -> Html {
    html! {
        <div class="heads" aria-hidden="true">
            for (agent, name) in agents.iter().enumerate() {
                <span class="tinted" style={tint(Some(agent))}>{ name }</span>
            }
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::rows_to_draw;

    #[test]
    fn the_rows_near_the_cursor_come_first() {
        assert_eq!(rows_to_draw(&(440..560), &(0..120), 500), 480..520);
        assert_eq!(rows_to_draw(&(0..117), &(0..57), 57), 0..77);
        assert_eq!(rows_to_draw(&(441..561), &(440..560), 501), 441..560);
        assert_eq!(rows_to_draw(&(900..1020), &(440..560), 500), 900..1020);
        assert_eq!(rows_to_draw(&(0..0), &(440..560), 0), 0..0);
    }
}
