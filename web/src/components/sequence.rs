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
/// How many rows the pane is taken to hold, until it has been measured.
const USUAL_HEIGHT: usize = 20;
/// How many rows are kept in sight from the cursor's down, counting the one that the heads push out.
const BELOW: usize = 4;
/// Longer than the gap between two keys of someone who types.
const LULL_MS: u32 = 400;
const CROWD: usize = 12;
const CROWD_MS: u32 = 60;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: Rc<View>,
    /// Whether the run grows faster than anyone can read.
    pub is_racing: bool,
    pub is_playing: bool,
    pub send: Send,
}

/// The stage draws a crowd over the frames that follow a step, so there the sequence takes the frame after those.
#[component]
pub fn Sequence(Props { view, is_racing, is_playing, send }: &Props) -> Html {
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
    html! { <Sheet {view} is_racing={*is_racing} is_playing={*is_playing} {send} /> }
}

#[component]
fn Sheet(Props { view, is_racing, is_playing, send }: &Props) -> Html {
    let steps = if let Panel::Sequence(steps) = &view.panel { &steps[..] } else { &[] };
    let (scroller, SequenceRows { first, cursor, count: length }) = (use_node_ref(), view.sequence);
    let actor = view.step.as_ref().and_then(|step| step.agent);
    let changed = view.edit_effect.as_ref().and_then(|it| it.steps.first().copied());
    let changed = changed.filter(|_| view.conversation.is_none());
    let (end, on_scroll, on_key) = (first + steps.len(), send.clone(), send.clone());
    let is_racing = *is_racing && cursor == length && view.conversation.is_none();
    let (drawing, redraw) = (use_mut_ref(|| Drawing { around: None, height: USUAL_HEIGHT }), use_force_update());
    // As in the effects below, the first change of an edit comes before the cursor.
    use_memo(cursor, |cursor| drawing.borrow_mut().around = Some(cursor.saturating_sub(1)));
    use_memo(view.edit_effect.clone(), |_| changed.inspect(|row| drawing.borrow_mut().around = Some(*row)));
    let drawn = drawing.borrow().rows(first..end);
    let measured = drawing.clone();
    use_effect_with((scroller.clone(), cursor, actor, view.agents.len()), move |(scroller, cursor, actor, agents)| {
        if let Some(scroller) = scroller.cast::<Element>() {
            measured.borrow_mut().height = scroller.client_height() as usize / ROW_PX;
            show_row(&scroller, cursor.saturating_sub(1));
            actor.inspect(|actor| show_column(&scroller, *actor, *agents));
        }
        carry_focus(scroller, "[aria-current]");
    });
    use_effect_with((scroller.clone(), view.edit_effect.clone()), move |(scroller, _)| {
        scroller.cast().zip(changed).into_iter().for_each(|(scroller, row)| show_row(&scroller, row))
    });
    let awaits_lull = drawn.len() < steps.len() && !is_racing && !is_playing;
    use_effect_with(awaits_lull.then(|| drawn.clone()), {
        let (drawing, redraw) = (drawing.clone(), redraw.clone());
        let draw_all = move || {
            drawing.borrow_mut().around = None;
            redraw.force_update();
        };
        move |partial| {
            let lull = partial.as_ref().map(|_| Timeout::new(LULL_MS, draw_all));
            move || drop(lull)
        }
    });
    let onscroll = move |event: Event| {
        let scroller = event.target_unchecked_into::<Element>();
        let top = scroller.scroll_top() as usize / ROW_PX;
        let bottom = top + scroller.client_height() as usize / ROW_PX;
        let px_below = scroller.scroll_height() - scroller.client_height() - scroller.scroll_top();
        if is_racing && px_below > (BELOW * ROW_PX) as i32 {
            // The person wants to read, so this tab stops following the run.
            return on_scroll.emit(Playback::Seek(bottom.saturating_sub(BELOW)).into());
        }
        if top.saturating_sub(BELOW).max(first) < drawn.start || end.min(bottom + BELOW) > drawn.end {
            drawing.borrow_mut().see(top..bottom);
            redraw.force_update();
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

/// How much of the window is drawn. A key or a step must not wait for rows that are out of sight, so the rest come only
/// when the person scrolls, or in a lull.
struct Drawing {
    /// The row that was last brought into sight. With none, all are drawn.
    around: Option<usize>,
    /// The pane's, in rows.
    height: usize,
}

impl Drawing {
    /// If the row is no longer in sight, the person is scrolling.
    fn see(&mut self, sight: Range<usize>) {
        self.height = sight.len();
        self.around.take_if(|row| !sight.contains(row));
    }

    fn rows(&self, window: Range<usize>) -> Range<usize> {
        let (reach, within) = (self.height + BELOW, |row: usize| row.clamp(window.start, window.end));
        match self.around.filter(|row| within(*row) == *row) {
            Some(row) => within(row.saturating_sub(reach))..within(row + reach),
            None => window,
        }
    }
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
    use super::Drawing;

    #[test]
    fn the_rows_that_can_be_in_sight_come_first() {
        let rows = |around, window| Drawing { around, height: 6 }.rows(window);
        assert_eq!(rows(Some(500), 440..560), 490..510);
        assert_eq!(rows(Some(3), 0..8), 0..8);
        assert_eq!(rows(Some(500), 900..1020), 900..1020);
        assert_eq!(rows(None, 440..560), 440..560);
        assert_eq!(rows(Some(0), 0..0), 0..0);
    }
}
