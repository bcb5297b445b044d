//! The Simulate panel: what to run, and the plots that it gives.

use api::simulation::MOST_RUNS;
use share::Example;
use yew::prelude::*;

use super::plot::{Plot, Results};
use super::{number_field, standing, whole_number};
use crate::analysis::{Inquiry, Plan, Status};
use crate::components::options::params;
use crate::components::parts::submitted;
use crate::intent::Send;
use crate::keeping::{DraftStatus, Shelf};
use crate::playground::Playground;
use crate::{download, keeping};

pub(super) fn panel(playground: &Playground, shelf: &Shelf, send: &Send) -> Html {
    let (plan, is_current) = (&playground.analysis.plan, playground.simulated_project().is_some());
    let status = playground.analysis.simulation.as_ref().map(|(_, attempt)| &attempt.status);
    let onsubmit = send.filter_reform(|event| {
        let [runs, seed, param, from, to, rival] = submitted(&event, ["runs", "seed", "param", "from", "to", "rival"]);
        let (runs, seed, usual) = (whole_number(&runs)?, whole_number(&seed)?, Plan::default().range);
        // A project with no param to sweep has no fields for a range.
        let range = whole_number(&from).zip(whole_number(&to)).unwrap_or(usual);
        Some(Inquiry::Simulate(Plan { runs, seed, param, range, rival }).into())
    });
    let onsubmit = move |event| _ = onsubmit.emit(event);
    let numbers = playground.params.iter().filter(|param| param.value.parse::<i64>().is_ok());
    let sweepable: Vec<_> = numbers.map(|param| (param.name.clone(), &*param.name)).collect();
    let drafts = shelf
        .drafts
        .iter()
        .filter(|draft| Some(&draft.id) != shelf.open.as_ref() && draft.status != DraftStatus::Deleted);
    let drafts = drafts.map(|draft| (keeping::address_of(&draft.id), &*draft.title));
    let examples = Example::all().iter().map(|example| (format!("#example={}", example.name), &*example.title));
    let wide = [i32::MIN.into(), i32::MAX.into()];
    html! {
        <section key="simulate" class="analysis" aria-label="Simulation">
            <form {onsubmit}>
                { params(&playground.params, send) }
                { number_field("Runs", "runs", plan.runs.to_string(), [1, MOST_RUNS.into()]) }
                { number_field("Seed", "seed", plan.seed.to_string(), [0, u32::MAX.into()]) }
                if !sweepable.is_empty() {
                    <span class="sweep">
                        { choice("Sweep", "param", &plan.param, sweepable) }
                        { number_field("from", "from", plan.range.0.to_string(), wide) }
                        { number_field("to", "to", plan.range.1.to_string(), wide) }
                    </span>
                }
                { choice("Compare with", "rival", &plan.rival, drafts.chain(examples).collect()) }
                <button class={classes!((!is_current).then_some("primary"))}>{ "Make the runs" }</button>
            </form>
            { status.map(|status| standing(status, |simulated| &simulated.extent, is_current, send)) }
            if let Some(Status::Done(simulated)) = status {
                <div class="heading">
                    <p class="hint">{ "Intervals are at 95% confidence. Choose a bar to open one of its runs." }</p>
                    <span class="spacer" />
                    <button onclick={
                        let (simulated, name) = (simulated.clone(), download::stem(&playground.title));
                        move |_| download::save_csv(&format!("{name}-simulation.csv"), simulated.csv.as_bytes())
                    }>{ "Download CSV" }</button>
                </div>
                <Plot results={Results::Study(simulated.clone())} {send} />
            }
        </section>
    }
}

/// `options` are values, each with its words.
fn choice(label: &'static str, name: &'static str, chosen: &str, options: Vec<(String, &str)>) -> Html {
    html! {
        <label>{ label }
            <select {name}>
                for (value, words) in [(String::new(), "nothing")].into_iter().chain(options) {
                    <option key={&*value} selected={value == chosen} value={value.clone()}>{ words }</option>
                }
            </select>
        </label>
    }
}
