//! How a run is made: the params, the policy, the step limit, and whether open constraints hold.

use std::rc::Rc;

use api::{Options, Param};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::parts::figures;
use crate::intent::{Edit, Send};
use crate::playground::HIGHEST_STEP_LIMIT;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub options: Options,
    pub params: Rc<[Param]>,
    pub send: Send,
}

#[component]
pub fn OptionsForm(Props { options, params: declared, send }: &Props) -> Html {
    let options = *options;
    let change = |apply: fn(Options, &HtmlInputElement) -> Options| {
        let send = send.clone();
        Callback::from(move |event: Event| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            if input.report_validity() {
                send.emit(Edit::Options(apply(options, &input)).into());
            }
        })
    };
    let at_random = change(|options, input| Options { seed: input.checked().then_some(1), ..options });
    let seed = change(|options, input| Options { seed: Some(input.value_as_number() as u64), ..options });
    let assume = change(|options, input| Options { assume: input.checked(), ..options });
    let limit = change(|options, input| Options { max_steps: input.value_as_number() as usize, ..options });
    html! {
        <>
            { params(declared, send) }
            <label><input type="checkbox" checked={options.seed.is_some()} onchange={at_random} />
                { "Agents move at random, not in turn" }
            </label>
            if let Some(value) = options.seed {
                <label>{ "Seed" }
                    <input type="number" required=true min="0" max={u32::MAX.to_string()} value={value.to_string()} onchange={seed} />
                </label>
            }
            <label><input type="checkbox" checked={options.assume} onchange={assume} />
                { "Assume that open constraints hold" }
            </label>
            <label>{ format!("Limit of steps, up to {}", figures(HIGHEST_STEP_LIMIT)) }
                <input
                    type="number"
                    required=true
                    min="1"
                    max={HIGHEST_STEP_LIMIT.to_string()}
                    value={options.max_steps.to_string()}
                    onchange={limit}
                />
            </label>
        </>
    }
}

/// A field for each param that is a number or a word. It changes the value in the text.
pub fn params(params: &[Param], send: &Send) -> Html {
    let field = |Param { name, value, .. }: &Param| {
        let (send, name) = (send.clone(), name.clone());
        let (key, label) = (name.clone(), html! { <code>{ &name }</code> });
        let onchange = move |event: Event| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            if input.report_validity() {
                send.emit(Edit::SetParam { name: name.clone(), value: input.value() }.into());
            }
        };
        html! {
            <label {key}>{ label }
                <ParamField value={value.clone()} {onchange} />
            </label>
        }
    };
    let is_simple = |param: &&Param| param.value.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
    params.iter().filter(is_simple).map(field).collect()
}

#[derive(Properties, PartialEq)]
struct FieldProps {
    value: String,
    onchange: Callback<Event>,
}

/// It is written only when the text's value changes, so that it keeps the focus and what is half typed.
#[component]
fn ParamField(FieldProps { value, onchange }: &FieldProps) -> Html {
    let field = use_node_ref();
    use_effect_with((field.clone(), value.clone()), |(field, value)| {
        field.cast::<HtmlInputElement>().inspect(|field| field.set_value(value));
    });
    html! {
        <input ref={field} class="param" required=true pattern=r"-?\d+(\.\d+)?|[a-z]\w*" title="A number, or a word that starts with a small letter" {onchange} />
    }
}
