//! Why the run stops where it does, and what would let it go on.

use api::view::View;
use api::{Limit, Marker, Options, Outcome, Shows};
use yew::prelude::*;

use super::parts::{figures, prose, remarks};
use crate::intent::{Edit, Send, on};
use crate::playground::HIGHEST_STEP_LIMIT;

pub fn verdict(view: &View, options: Options, send: &Send) -> Html {
    if let Some(marker) = &view.marker {
        return finding(view, marker, send);
    }
    let verdict = &view.verdict;
    let (word, remedy) = match verdict.outcome {
        _ if view.cursor < view.length => return html! { <div role="status" /> },
        Outcome::Completed => ("Completed", None),
        Outcome::Deadlock => ("Deadlock", None),
        Outcome::Unread => ("Unread mail", None),
        Outcome::Error => (
            "Error",
            options.assume.then(|| ("Stop assuming open constraints".into(), Options { assume: false, ..options })),
        ),
        Outcome::NeedsInput if view.turn.is_some() => ("Your turn", None),
        Outcome::NeedsInput => {
            ("Needs input", view.may_assume.then(|| ("Assume it".into(), Options { assume: true, ..options })))
        }
        Outcome::Limit => {
            let max_steps = HIGHEST_STEP_LIMIT.min(options.max_steps * 10);
            let raised = (format!("Raise the limit to {}", figures(max_steps)), Options { max_steps, ..options });
            ("Limit", (max_steps > options.max_steps && verdict.limit == Some(Limit::Steps)).then_some(raised))
        }
    };
    html! {
        <div role="status" class={classes!("verdict", verdict.outcome.name(), (!verdict.remarks.is_empty()).then_some("remarked"))}>
            <p>
                <strong>{ word }{ ". " }</strong>{ prose(&verdict.summary) }{ " " }
                if let Some((label, options)) = remedy {
                    <button onclick={on(send, Edit::Options(options))}>{ label }</button>
                }
            </p>
            if !verdict.remarks.is_empty() {
                { remarks(&verdict.remarks, send) }
            }
        </div>
    }
}

/// A run that a verification or a simulation picked out says so at every step.
fn finding(view: &View, Marker { property, shows }: &Marker, send: &Send) -> Html {
    let (verdict, length) = (&view.verdict, figures(view.length));
    let (word, mood, claim) = match shows {
        Shows::Holding => ("Example", "witness", format!("`{property}` holds after step {length}.")),
        _ if property.is_empty() => ("Chosen run", "plain", format!("It is shown up to step {length}.")),
        Shows::CutOff(_) => {
            ("Cut off", "plain", format!("This run was followed only to step {length}, so `{property}` is unknown."))
        }
        Shows::Failing | Shows::Error => ("Counterexample", "", format!("This run breaks `{property}`.")),
        Shows::Loop(start) => {
            let first = figures(start.saturating_add(1));
            ("Counterexample", "", format!("Steps {first} to {length} can repeat for ever, which breaks `{property}`."))
        }
        Shows::State | Shows::End => {
            ("Chosen run", "plain", format!("`{property}` cannot be solved after step {length}."))
        }
    };
    let is_telling =
        matches!(shows, Shows::CutOff(_)) || !matches!(verdict.outcome, Outcome::Limit | Outcome::Completed);
    let has_ended = view.cursor == view.length && is_telling;
    html! {
        <div role="status" class={classes!("verdict", mood)}>
            <p><strong>{ word }{ ". " }</strong>{ prose(&claim) }{ " " }{ has_ended.then(|| prose(&verdict.summary)) }</p>
            if has_ended {
                { remarks(&verdict.remarks, send) }
            }
        </div>
    }
}
