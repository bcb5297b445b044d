//! Draws the playground. No component knows a protocol's rules: each shows a view and emits intents.

mod agents;
mod composer;
mod editor;
mod file_bar;
mod header;
mod help;
mod icon;
mod next_moves;
mod notice;
mod options;
mod parts;
mod problems;
mod sequence;
mod social;
mod stage;
mod tabs;
mod transport;
mod verdict;
mod views;

use yew::prelude::*;

use crate::intent::{Edit, Send, on};
use crate::playground::Playground;

pub fn page(playground: &Playground, send: &Send) -> Html {
    let example = &playground.examples[playground.example];
    html! {
        <>
            <header::Header
                examples={playground.examples.clone()}
                current={playground.example}
                options={playground.project.options}
                shows_source={playground.shows_source}
                {send}
            />
            <main class={classes!((!playground.shows_source).then_some("run-only"))}>
                <div class="about">
                    <h2>{ &example.title }</h2>
                    <p>{ &example.about }{ " " }<cite>{ &example.credit }</cite></p>
                    if playground.project.is_edited() {
                        <button class="quiet" onclick={on(send, Edit::RestoreExample)}>{ "Restore the original" }</button>
                    }
                </div>
                { run(playground, send) }
                { source(playground, send) }
                { notice::notice(playground.notice.as_ref(), send) }
            </main>
        </>
    }
}

fn source(playground: &Playground, send: &Send) -> Html {
    let Playground { project, conductor, reveal, .. } = playground;
    let (problems, lit) = (conductor.problems(), playground.lit_spans());
    let checked = project.has_files(conductor.files_checked()).then(|| problems.clone());
    html! {
        <div class="source">
            <section class="editor" aria-label="Editor">
                <file_bar::FileBar project={project.clone()} problems={problems.clone()} lit={lit.clone()} {send} />
                <editor::Editor
                    document={project.document().clone()}
                    position={project.active()}
                    problems={checked}
                    {lit}
                    reveal={*reveal}
                    {send}
                />
            </section>
            <problems::Problems {problems} {send} />
        </div>
    }
}

fn run(playground: &Playground, send: &Send) -> Html {
    let Playground { conductor, project, is_playing, speed, .. } = playground;
    let is_stale = conductor.is_broken() || !(conductor.is_busy() || playground.is_run_current());
    let excuse = match (conductor.view(), conductor.is_broken()) {
        (Some(_), true) => "The text has an error. This is the last run that worked.",
        (Some(_), false) => "This run is from before your last edit.",
        (None, true) => "The run will appear once the errors are mended.",
        (None, false) => "There is no run yet.",
    };
    let pace = format!("--dwell: {}ms", playground.dwell_ms());
    html! {
        <div class="run" style={pace} data-stale={is_stale.to_string()} aria-busy={conductor.is_busy().to_string()}>
            <transport::Controls
                cursor={conductor.focus().cursor}
                length={conductor.view().map_or(0, |view| view.length)}
                is_playing={*is_playing}
                speed={*speed}
                {send}
            />
            <div class="flags">
                if is_stale {
                    <p class="flag" role="status">{ excuse }</p>
                }
                if conductor.is_busy() {
                    <p class="flag working">{ "The engine is working…" }</p>
                }
            </div>
            if let Some(view) = conductor.view() {
                <section class="stage" aria-label="Stage">
                    <stage::Stage {view} />
                    { verdict::verdict(view, project.options, send) }
                </section>
                { views::views(view, &conductor.focus().window, playground.chosen_span, send) }
                { next_moves::next_moves(view, conductor, send) }
            }
        </div>
    }
}
