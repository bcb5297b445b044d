//! How a run is made: the policy, the step limit, and whether open constraints hold.

use engine::Options;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::parts::figures;
use crate::intent::{Edit, Send};
use crate::playground::HIGHEST_STEP_LIMIT;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub options: Options,
    pub send: Send,
}

#[component]
pub fn OptionsForm(Props { options, send }: &Props) -> Html {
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
