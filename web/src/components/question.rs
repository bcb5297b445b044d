//! An open constraint, or a message with blanks, as a form.

use api::view::{Input, Prompt};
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
    let field = |(name, input): (&String, &Input)| {
        let is_at_fault = (refusal.and_then(api::Refusal::field) == Some(name)).to_string();
        let control = match input {
            Input::Text => {
                html! { <input name={name.clone()} aria-invalid={is_at_fault} autocomplete="off" autocapitalize="off" /> }
            }
            Input::Number { least, most } => html! {
                <input name={name.clone()} aria-invalid={is_at_fault} type="number" required=true min={least.clone()} max={most.clone()} placeholder={format!("{least} to {most}")} />
            },
            Input::Menu(values) => html! {
                <select name={name.clone()} aria-invalid={is_at_fault} required=true>
                    <option value="" selected=true>{ "Choose…" }</option>
                    for value in values {
                        <option>{ value }</option>
                    }
                </select>
            },
        };
        html! {
            <label>
                <code>{ name }</code><span aria-hidden="true">{ "=" }</span>
                { control }
            </label>
        }
    };
    html! {
        <form key={format!("{moment} {}", question.sentence)} class="question tinted" style={tint(Some(question.agent))} {onsubmit}>
            <p>{ prose(&question.sentence) }</p>
            { for question.fields.iter().zip(&question.inputs).map(field) }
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
