//! An open constraint, or a message with blanks, as a form.

use api::view::Prompt;
use web_sys::{FormData, HtmlFormElement};
use yew::prelude::*;

use super::parts::{prose, tint};
use crate::intent::{Intent, Send, on};

/// `refusal` is why the last answer to it was not taken.
/// The fields are emptied when `moment` changes.
pub fn question(question: &Prompt, moment: usize, refusal: Option<&api::Refusal>, send: &Send) -> Html {
    let onsubmit = send.reform({
        let question = question.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            let data = FormData::new_with_form(&event.target_unchecked_into::<HtmlFormElement>()).ok();
            let value = |field: &String| data.as_ref().and_then(|data| data.get(field).as_string()).unwrap_or_default();
            Intent::Choose(question.answer(Some(question.fields.iter().map(value).collect())))
        }
    });
    let field = |name: &String| {
        let is_at_fault = refusal.and_then(api::Refusal::field) == Some(name);
        html! {
            <label>
                <code>{ name }</code><span aria-hidden="true">{ "=" }</span>
                <input name={name.clone()} aria-invalid={is_at_fault.to_string()} autocomplete="off" autocapitalize="off" />
            </label>
        }
    };
    html! {
        <form key={format!("{moment} {}", question.sentence)} class="question tinted" style={tint(Some(question.agent))} {onsubmit}>
            <p>{ prose(&question.sentence) }</p>
            { for question.fields.iter().map(field) }
            if question.can_be_denied() {
                <button class="primary">{ "Yes" }</button>
                <button type="button" onclick={on(send, Intent::Choose(question.answer(None)))}>{ "No" }</button>
            } else {
                <button class="primary">{ "Say it" }</button>
            }
            if let Some(refusal) = refusal {
                <p class="refusal" role="alert">{ prose(&refusal.to_string()) }</p>
            }
        </form>
    }
}
