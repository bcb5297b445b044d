//! Draws the playground. No component knows a protocol's rules: each shows a view and emits intents.

mod about;
mod agents;
mod analysis;
mod commands;
mod composer;
mod confirmation;
mod dialog;
mod editor;
mod embedded;
mod file_bar;
mod gallery;
mod header;
mod help;
mod icon;
mod lesson;
mod log;
mod next_moves;
mod notice;
mod options;
mod parts;
mod playback;
mod problems;
mod projects;
mod question;
mod room;
mod scenes;
mod seats;
mod sequence;
mod sequence_row;
mod sequence_sight;
mod share;
mod social;
mod stage;
mod tabs;
mod verdict;
mod views;

use wasm_bindgen::prelude::wasm_bindgen;
use yew::prelude::*;

pub use self::parts::{hue, initial};
use crate::embed::Pane;
use crate::intent::{Intent, Send, on};
use crate::keeping::Shelf;
use crate::playground::{Claim, Playground};
use crate::room::{Room, Sharing};

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    #[wasm_bindgen(js_name = switchPresenting)]
    fn switch_presenting();
}

pub fn page(playground: &Playground, shelf: &Shelf, send: &Send) -> Html {
    if !playground.has_opened && playground.notice.is_none() {
        return html! { <p class="loading">{ "Colloquy is loading." }</p> };
    }
    if let Some(embed) = &playground.embed {
        return embedded::embedded(playground, embed, shelf, send);
    }
    let room = playground.room.as_ref();
    // An agent's tab is for that agent.
    let coursework = playground.coursework.as_ref().filter(|_| room.is_none_or(|room| room.place.agents.is_empty()));
    let waits = |view: &&std::rc::Rc<api::view::View>| view.verdict.outcome == api::Outcome::NeedsInput;
    let is_mid_game = playground.view().filter(waits).is_some_and(|view| view.is_narrowed);
    html! {
        <>
            <header::Header
                current={playground.unedited_example()}
                shelf={shelf.clone()}
                options={playground.project.options}
                params={if playground.is_run_borrowed() { Default::default() } else { playground.params.clone() }}
                shows_source={playground.shows_source}
                is_in_room={room.is_some()}
                keeps_secrets={room.is_some_and(Room::keeps_secrets)}
                has_project={room.is_none_or(|room| room.charter.is_some() && !room.is_seat())}
                {send}
            />
            <main class={classes!((!playground.shows_source && room.is_none()).then_some("run-only"), room.map(|_| "in-room"), coursework.map(|_| "taught"))}>
                if let Some(room) = room.filter(|room| room.charter.is_none()) {
                    { room::trouble(room, send) }
                } else {
                    if let Some(coursework) = coursework {
                        <div class="teaching">
                            { about::storage_warning(shelf, "Share", send) }
                            { lesson::lesson(playground, coursework, send) }
                        </div>
                    } else {
                        { about::about(playground, shelf, send) }
                    }
                    { room.map(|room| room::panel(room, send)) }
                    { run(playground, shelf, send) }
                    { side(playground, room.filter(|room| !room.place.agents.is_empty()), send) }
                }
                { notice::notices(playground.notice.as_ref(), playground.offers_update, playground.offers_move, send) }
                if let Some(snapshot) = &playground.shared {
                    <share::Share {snapshot} text={playground.shared_text.clone()} has_errors={playground.conductor.is_broken()} {is_mid_game} {send} />
                }
                { room.and_then(|room| room.sharing.as_ref()).map(|sharing| match sharing {
                    Sharing::Idle(failure) => share::own_view(false, failure.as_ref(), send),
                    Sharing::Making(_) => share::own_view(true, None, send),
                }) }
                { playground.question.as_ref().map(|(question, _)| confirmation::confirmation(question, send)) }
                if let Some(cast) = &playground.cast_to_group {
                    <room::grouping::Grouping {cast} has_secrets={api::has_text_of(&playground.project.files(), api::FileKind::Lcc)} {send} />
                }
                { room.and_then(|room| Some(room::envelope::envelope(room.envelope.as_ref()?, &room.run()?.agents, send))) }
            </main>
        </>
    }
}

/// The source, which in an agent's tab lies behind that agent's card.
fn side(playground: &Playground, hosting: Option<&Room>, send: &Send) -> Html {
    let has_secrets = hosting.is_some_and(Room::is_seat);
    let shows_source = hosting.is_none() || (playground.shows_source && !has_secrets);
    let names = hosting.map(|room| api::list(room.agents()));
    let tabs = Vec::from_iter(names.map(Html::from).into_iter().chain((!has_secrets).then(|| "Source".into())));
    html! {
        <div class={classes!("side", (!shows_source).then_some("carded"), playground.hides_secrets().then_some("withheld"))}>
            if hosting.is_some() {
                <div class="bar">
                    <tabs::Tabs
                        label="Beside the run"
                        {tabs}
                        selected={usize::from(shows_source)}
                        select={send.reform(|position| Intent::ShowSource(position == 1))}
                    />
                </div>
            }
            { hosting.filter(|_| !shows_source).map(|room| room::cards(room, send)) }
            if !has_secrets {
                { source(playground, send) }
            }
        </div>
    }
}

fn source(playground: &Playground, send: &Send) -> Html {
    let Playground { project, reveal, command, .. } = playground;
    let (problems, are_current) = playground.problems();
    // Between a key and its run, the lights stay as they are. Otherwise they would blink at every key.
    let lit = (playground.is_run_current() || !playground.is_busy()).then(|| playground.lit_spans());
    let (is_read_only, view) = (playground.is_read_only(), playground.view().filter(|_| playground.is_run_current()));
    html! {
        <>
        if playground.hides_secrets() {
            <p class="secret hint">
                { "The source is hidden while you play an agent. " }
                <button onclick={on(send, Intent::ShowSource(true))}>{ "Show the source…" }</button>
            </p>
        }
        <div class="source" hidden={playground.hides_secrets()}>
            <h2 class="unseen">{ "The source" }</h2>
            <section class="editor" aria-label="Editor">
                <file_bar::FileBar project={project.clone()} problems={problems.clone()} lit={lit.clone()} {is_read_only} {send} />
                <editor::Editor
                    documents={project.documents().to_vec()}
                    position={project.active()}
                    problems={are_current.then(|| problems.clone())}
                    {lit}
                    unreached={playground.unreached_spans()}
                    reveal={*reveal}
                    watched={view.and_then(|view| view.watched.clone())}
                    command={*command}
                    may_load={playground.has_engine || !playground.is_busy()}
                    is_checked={playground.checked.is_some()}
                    {is_read_only}
                    {send}
                />
            </section>
            <problems::Problems {problems} {are_current} {is_read_only} {send} />
        </div>
        </>
    }
}

fn run(playground: &Playground, shelf: &Shelf, send: &Send) -> Html {
    let Playground { conductor, project, speed, room, .. } = playground;
    let (view, is_busy) = (playground.view(), playground.is_busy());
    let trial = playground.trial();
    let is_of_other_text = playground.is_run_borrowed() || room.as_ref().is_some_and(Room::is_seat);
    let is_held_back = playground.is_edit_held_back();
    let is_stale =
        conductor.is_broken() || is_held_back || !(is_busy || is_of_other_text || playground.is_run_current());
    let excuse = match (view, conductor.is_broken()) {
        (Some(_), true) => "The text has an error. This is the last run that worked.",
        (Some(_), false) if is_held_back => "People are playing, so your edit waits for Start again.",
        (Some(_), false) => "This run is from before your last edit.",
        (None, true) => "The run will appear once the errors are mended.",
        (None, false) => "There is no run yet.",
    };
    let live = room.as_ref().and_then(|room| Some((room, room.view()?))).filter(|(_, view)| !view.is_over);
    let is_racing = live.is_some_and(|(_, view)| view.is_racing());
    let shows = |pane| playground.embed.as_ref().is_none_or(|embed| embed.shows(pane));
    let has_modes = playground.embed.is_none() && room.is_none();
    let panel = has_modes.then(|| analysis::panel(playground, shelf, send)).flatten();
    // It is the same at every step, since a change to it makes the browser restyle all that is under it.
    let pace = format!("--dwell: {}ms", playground.dwell_ms_of(Some(api::MoveKind::Send)));
    html! {
        <div class="run" style={pace} data-stale={is_stale.to_string()} aria-busy={is_busy.to_string()}>
            <h2 class="unseen">{ "The run" }</h2>
            <playback::Controls
                cursor={view.map_or(0, |_| playground.cursor())}
                length={view.map_or(0, |view| view.length)}
                is_playing={live.map_or(playground.is_playing, |(_, view)| !view.pace.is_paused)}
                speed={*speed}
                is_in_room={room.is_some()}
                has_stop={!(has_modes && playground.analysis.shows_work())}
                {send}
            >
                { has_modes.then(|| analysis::switch(playground, send)) }
                if playground.embed.is_none() {
                    <span class="wide-only">{ icon::button("Present", icon::PRESENT, Callback::from(|_| switch_presenting())) }</span>
                }
            </playback::Controls>
            if let Some(mark) = trial.filter(|_| panel.is_none()) {
                <p class="trial">
                    <span>{ "This run fails the check " }<strong>{ parts::prose(&mark.title) }</strong></span>
                    <button onclick={on(send, Intent::ShowTrial(None))}>{ "Back to my run" }</button>
                </p>
            }
            { playground.log.as_ref().filter(|_| panel.is_none()).map(|it| log::banner(it, playground, send)) }
            if let Some(bar) = conductor.bar.as_ref().filter(|_| panel.is_none() && room.is_none()) {
                <p class="trial sample"><span>{ "This run is from the bar " }<strong>{ bar }</strong></span></p>
            }
            if let Some(misfit) = view.and_then(|view| view.misfit.as_ref()).filter(|_| panel.is_none()) {
                <p class="trial misfit" role="status">
                    <span>{ parts::prose(misfit) }</span>
                    <button onclick={on(send, Intent::ForgetChoices)}>{ "Forget the moves" }</button>
                </p>
            }
            if playground.claim == Some(Claim::Unconfirmed) && panel.is_none() && view.is_some_and(|it| it.marker.is_some()) {
                <p class="trial misfit" role="status">
                    { "This run was kept with a verdict that a check of its text does not confirm. Verify says what holds now." }
                </p>
            }
            <div class="flags">
                if is_stale && panel.is_none() {
                    <p class="flag" role="status">{ excuse }</p>
                }
                if playground.is_at_breakpoint() && !is_stale && panel.is_none() {
                    <p class="flag" role="status">{ "Paused at a breakpoint." }</p>
                }
                if is_busy && room.is_none() {
                    <p class="flag working">{ if playground.awaits_address { "Loading…" } else { "The engine is working…" } }</p>
                }
            </div>
            { room.as_ref().map(|room| room::trouble(room, send)) }
            if let Some(panel) = panel {
                { panel }
            } else if let Some(view) = view {
                if shows(Pane::Stage) {
                    <section class="stage" aria-label="Stage">
                        <stage::Stage {view} />
                        if let Some(tour) = view.tour.as_ref().filter(|_| room.is_none()) {
                            { stage::tour(tour, view.cursor == view.length, playground.is_playing, send) }
                        }
                        if let Some(answer) = playground.played_log() {
                            { log::verdict(answer, Some(view), send) }
                        } else {
                            { live.map_or_else(|| verdict::verdict(view, project.options, send), |(room, view)| room::status(room, view)) }
                        }
                    </section>
                }
                if let Some(effect) = view.edit_effect.as_ref().filter(|_| !is_stale && !playground.is_run_borrowed()) {
                    { stage::edit_effect(effect, view.cursor, send) }
                }
                if shows(Pane::View) {
                    { views::views(view, playground, is_racing, send) }
                }
                if shows(Pane::Moves) && playground.played_log().is_none() {
                    { next_moves::next_moves(view, playground, send) }
                }
            }
        </div>
    }
}
