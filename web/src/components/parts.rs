//! Small pieces that several views share. All text goes into the page as text.

use api::{Remark, Span};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, FocusOptions, FormData, HtmlElement, HtmlFormElement};
use yew::prelude::*;

use crate::intent::{Intent, Send, on};

/// A sentence from the engine, which has source text in backticks.
pub fn prose(sentence: &str) -> Html {
    let piece = |(text, is_code): (&str, bool)| {
        if is_code {
            html! { <code>{ term(text) }</code> }
        } else {
            text.into()
        }
    };
    sentence.split('`').zip([false, true].into_iter().cycle()).map(piece).collect()
}

/// A term, which may wrap after a comma.
pub fn term(text: &str) -> Html {
    // Past this many, each further place to break would cost more to lay out than it helps.
    const MOST_BREAKS: usize = 12;
    let breaks = text.split_inclusive(',').take(MOST_BREAKS).filter(|piece| piece.ends_with(','));
    let rest = &text[breaks.clone().map(str::len).sum()..];
    html! { <>{ for breaks.map(|piece| html! { <>{ piece }<wbr /></> }) }{ rest }</> }
}

pub fn hue(agent: usize) -> usize {
    const FIRST_HUES: [usize; 6] = [255, 55, 160, 330, 205, 105];
    // Steps of about the golden angle keep any number of neighbours apart.
    FIRST_HUES.get(agent).copied().unwrap_or(agent * 137 % 360)
}

/// The style that gives an element an agent's colour.
pub fn tint(agent: Option<usize>) -> String {
    agent.map_or_else(|| "--hue: 0; --chroma: 0;".into(), |agent| format!("--hue: {};", hue(agent)))
}

pub fn initial(name: &str) -> String {
    name.chars().find(|letter| letter.is_alphanumeric()).into_iter().collect()
}

/// The style of a row of columns, each wide enough for most of these names.
pub fn columns<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let (count, longest) = names.fold((0, 0), |(count, longest), name| (count + 1, name.chars().count().max(longest)));
    format!("--columns: {}; --narrowest: clamp(5.5rem, {longest} * 0.72rem + 1rem, 12rem);", usize::max(count, 1))
}

/// Scrolls sideways to the middle of one of a row's equal columns, unless that is in sight.
pub fn show_column(scroller: &Element, column: usize, columns: usize) {
    let width = scroller.scroll_width() / columns.max(1) as i32;
    let (left, room) = (column as i32 * width, scroller.client_width());
    if left < scroller.scroll_left() || left + width > scroller.scroll_left() + room {
        scroller.set_scroll_left(left + (width - room) / 2);
    }
}

/// `content`, which lights its source when chosen if it has any.
pub fn source_link(content: Html, span: Option<Span>, send: &Send) -> Html {
    match span {
        Some(span) => {
            html! { <button class="source-link" onclick={on(send, Intent::Light(span))}>{ content }</button> }
        }
        None => content,
    }
}

pub fn remarks(remarks: &[Remark], send: &Send) -> Html {
    let item = |Remark { agent, text, place }: &Remark| {
        let link = source_link(prose(text), place.as_ref().map(|place| place.span), send);
        html! { <li class="tinted" style={tint(*agent)}>{ link }</li> }
    };
    html! { <ul class="remarks">{ for remarks.iter().map(item) }</ul> }
}

/// A number with commas between its thousands.
pub fn figures(number: usize) -> String {
    api::figures(number as u64)
}

/// Buttons to the neighbouring pages. A page that does not exist is none.
pub fn pager(pages: [(&str, Option<Intent>); 2], send: &Send) -> Html {
    let button = |(label, intent): (&str, Option<Intent>)| {
        html! { <button disabled={intent.is_none()} onclick={intent.map(|intent| on(send, intent))}>{ label }</button> }
    };
    html! { <div class="pager repeats">{ for pages.map(button) }</div> }
}

/// Stops a form from being sent anywhere, and gives the trimmed values of the named fields.
pub fn submitted<const N: usize>(event: &SubmitEvent, names: [&str; N]) -> [String; N] {
    event.prevent_default();
    let data = FormData::new_with_form(&event.target_unchecked_into::<HtmlFormElement>()).ok();
    names.map(|name| data.as_ref().and_then(|data| data.get(name).as_string()).unwrap_or_default().trim().into())
}

pub fn find(within: &NodeRef, selector: &str) -> Option<HtmlElement> {
    within.cast::<Element>()?.query_selector(selector).ok()??.dyn_into().ok()
}

/// If the keyboard's focus is somewhere `within`, moves it to the element that `selector` finds there.
pub fn carry_focus(within: &NodeRef, selector: &str) {
    let has_focus = within.cast::<Element>().is_some_and(|it| it.matches(":focus-within").unwrap_or(false));
    if let Some(element) = find(within, selector).filter(|_| has_focus) {
        focus(&element);
    }
}

pub fn focus(element: &HtmlElement) {
    // In an embed, scrolling would move the page around it.
    let options = FocusOptions::new();
    options.set_prevent_scroll(crate::host::is_framed());
    // An element that cannot take the focus leaves it where it is.
    let _ = element.focus_with_options(&options);
}

/// Closes the menu in which something was chosen.
pub fn close_menu(event: &MouseEvent) {
    if let Ok(Some(menu)) = event.target_unchecked_into::<Element>().closest(":popover-open") {
        menu.unchecked_into::<HtmlElement>().hide_popover().unwrap_throw();
    }
}
