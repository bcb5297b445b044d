//! A sequence diagram of any length. Only a window of its rows is in the page; each reads as a sentence.

use std::ops::Range;
use std::rc::Rc;

use api::view::{Panel, SequenceRows, View, Window};
use gloo::timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::parts::{carry_focus, columns, find, focus, tint};
use super::sequence_row::row;
use super::sequence_sight::{BELOW, Pane, ROW_PX, Sight};
use crate::intent::{Intent, Playback, Send};

/// How many rows above those in sight a new window starts.
const LEAD: usize = 30;
/// How near the window's edge may come before the next is fetched.
const SLACK: usize = 10;
/// Longer than the gap between two keys of someone who types.
const LULL_MS: u32 = 400;
const CROWD: usize = 12;
const CROWD_MS: u32 = 60;

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    #[wasm_bindgen(js_name = reportResizes)]
    fn report_resizes(element: &Element);
}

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
    let (end, on_scroll, on_key) = (first + steps.len(), send.clone(), send.clone());
    let is_racing = *is_racing && cursor == length && view.conversation.is_none();
    let (sight, redraw) = (use_mut_ref(Sight::default), use_force_update());
    use_memo((cursor, actor, view.agents.len()), |_| sight.borrow_mut().follow(cursor.saturating_sub(1), actor));
    // An edit's first change comes before the cursor, unless the edit was made before this view was opened.
    let was_open = use_mut_ref(|| false).replace(true);
    use_memo(view.edit_effect.clone(), |effect| {
        if let Some(&row) =
            effect.as_ref().and_then(|it| it.steps.first()).filter(|_| was_open && view.conversation.is_none())
        {
            sight.borrow_mut().follow(row, steps.get(row.wrapping_sub(first)).and_then(|step| step.agent));
        }
    });
    let drawn = sight.borrow().rows_to_draw(first..end);
    // Draws, and if need be fetches, the rows that are in sight.
    let fill = Callback::from({
        let (drawn, redraw, send) = (drawn.clone(), redraw.clone(), send.clone());
        move |Range { start: top, end: bottom }: Range<usize>| {
            if top.saturating_sub(BELOW).max(first) < drawn.start || end.min(bottom + BELOW) > drawn.end {
                redraw.force_update();
            }
            if top.saturating_sub(SLACK) < first || length.min(bottom + SLACK) > end {
                send.emit(Intent::Look(Window::Sequence { first: Some(top.saturating_sub(LEAD)) }));
            }
        }
    });
    let show = Callback::from({
        let (scroller, sight, columns, fill) = (scroller.clone(), sight.clone(), view.agents.len(), fill.clone());
        move |()| {
            let Some(scroller) = scroller.cast::<Element>() else { return };
            let top = scroller.scroll_top();
            sight.borrow_mut().show(&scroller, columns);
            // The run may have changed under a pane that need not move, and then no scroll comes to fill it.
            if scroller.scroll_top() == top {
                fill.emit(Pane::of(&scroller).rows());
            }
        }
    });
    use_effect_with(scroller.clone(), |scroller| _ = scroller.cast().inspect(report_resizes));
    use_effect_with((scroller.clone(), sight.borrow().follows), {
        let show = show.clone();
        move |(scroller, _)| {
            show.emit(());
            carry_focus(scroller, "[aria-current]");
        }
    });
    use_held_focus(&scroller);
    let awaits_lull = drawn.len() < steps.len() && !is_racing && !is_playing;
    use_effect_with(awaits_lull.then(|| drawn.clone()), {
        let (sight, redraw) = (sight.clone(), redraw.clone());
        let draw_all = move || {
            sight.borrow_mut().draws_all = true;
            redraw.force_update();
        };
        move |partial| {
            let lull = partial.as_ref().map(|_| Timeout::new(LULL_MS, draw_all));
            move || drop(lull)
        }
    });
    let onscroll = move |event: Event| {
        let scroller = event.target_unchecked_into::<Element>();
        let pane = Pane::of(&scroller);
        let is_by_hand = sight.borrow_mut().note_scroll(pane);
        let px_below = scroller.scroll_height() - scroller.client_height() - scroller.scroll_top();
        if is_racing && is_by_hand && px_below > (BELOW * ROW_PX) as i32 {
            // The person wants to read, so this tab stops following the run.
            return on_scroll.emit(Playback::Seek(pane.rows().end.saturating_sub(BELOW)).into());
        }
        fill.emit(pane.rows());
    };
    let after_row = |row: usize| steps.get(row.wrapping_sub(first)).map(|step| step.position + 1);
    let (below, above) = (after_row(cursor).unwrap_or(view.cursor + 1), after_row(cursor.wrapping_sub(2)));
    let above = above.unwrap_or(view.cursor.saturating_sub(1).max(1));
    let has_every_step = view.conversation.is_none();
    let onkeydown = move |event: KeyboardEvent| {
        on_key.emit(match event.key().as_str() {
            "ArrowDown" if has_every_step => Intent::PickBy(1),
            "ArrowUp" if has_every_step => Intent::PickBy(-1),
            "ArrowDown" => Intent::Pick(below),
            "ArrowUp" => Intent::Pick(above),
            _ => return,
        });
        event.prevent_default();
        event.stop_propagation();
    };
    let style = format!("{} --row: {ROW_PX}px", columns(view.agents.iter()));
    let extent = format!("height: {}px; padding-top: {}px", length * ROW_PX, drawn.start * ROW_PX);
    let rows = steps[drawn.start - first..drawn.end - first].iter().map(|step| row(step, view, send));
    html! {
        <section class="sequence" aria-label="Sequence" tabindex="-1" ref={scroller} {style} {onscroll} {onkeydown} onresize={show.reform(drop)}>
            <div class="sheet">
                <Heads agents={view.agents.clone()} />
                <ol style={extent}>{ for rows }</ol>
            </div>
        </section>
    }
}

/// A row that has the keyboard's focus may leave the page. The list then takes it, so that the keys go on working.
#[hook]
fn use_held_focus(list: &NodeRef) {
    let (list, had_focus) = (list.clone(), use_mut_ref(|| false));
    *had_focus.borrow_mut() |= find(&list, ":focus").is_some();
    use_effect(move || {
        if had_focus.replace(false) && find(&list, ":focus").is_none() {
            list.cast().inspect(focus);
        }
    });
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
