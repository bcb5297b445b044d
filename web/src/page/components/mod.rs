//! Draws the playground. No component knows a protocol's rules: each shows a view and emits intents.

mod about;
mod agents;
mod composer;
mod editor;
mod embedded;
mod file_bar;
mod header;
mod help;
mod icon;
mod next_moves;
mod notice;
mod options;
mod parts;
mod problems;
mod projects;
mod question;
mod seats;
mod sequence;
mod share;
mod social;
mod stage;
mod tabs;
mod transport;
mod verdict;
mod views;

use yew::prelude::*;

use crate::embed::Pane;
use crate::intent::Send;
use crate::keeping::Shelf;
use crate::playground::Playground;

pub fn page(playground: &Playground, shelf: &Shelf, send: &Send) -> Html {
    if let Some(embed) = &playground.embed {
        return embedded::embedded(playground, embed, shelf, send);
    }
    html! {
        <>
            <header::Header
                current={playground.example.filter(|_| !playground.project.has_left_originals())}
                shelf={shelf.clone()}
                options={playground.project.options}
                shows_source={playground.shows_source}
                {send}
            />
            <main class={classes!((!playground.shows_source).then_some("run-only"))}>
                { about::about(playground, shelf, send) }
                { run(playground, send) }
                { source(playground, send) }
                { notice::notices(playground.notice.as_ref(), playground.offers_update, send) }
                if let Some(snapshot) = &playground.shared {
                    <share::Share {snapshot} has_errors={playground.conductor.is_broken()} {send} />
                }
            </main>
        </>
    }
}

fn source(playground: &Playground, send: &Send) -> Html {
    let Playground { project, conductor, reveal, .. } = playground;
    let (problems, lit, is_read_only) = (conductor.problems(), playground.lit_spans(), playground.is_read_only());
    let checked = project.has_files(conductor.files_checked()).then(|| problems.clone());
    html! {
        <div class="source">
            <section class="editor" aria-label="Editor">
                <file_bar::FileBar project={project.clone()} problems={problems.clone()} lit={lit.clone()} {is_read_only} {send} />
                <editor::Editor
                    document={project.document().clone()}
                    position={project.active()}
                    problems={checked}
                    {lit}
                    reveal={*reveal}
                    {is_read_only}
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
    let shows = |pane| playground.embed.as_ref().is_none_or(|embed| embed.shows(pane));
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
                if shows(Pane::Stage) {
                    <section class="stage" aria-label="Stage">
                        <stage::Stage {view} />
                        { verdict::verdict(view, project.options, send) }
                    </section>
                }
                if shows(Pane::View) {
                    { views::views(view, &conductor.focus().window, playground.chosen_span, send) }
                }
                if shows(Pane::Moves) {
                    { next_moves::next_moves(view, conductor, send) }
                }
            }
        </div>
    }
}
