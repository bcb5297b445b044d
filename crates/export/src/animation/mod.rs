//! The stage as one animated SVG. Each step is a frame that CSS shows in its turn, so it needs no script and no other file.
//!
//! With no animation, as under reduced motion, it stands at its last frame.

mod curve;
mod frame;
mod layout;

use api::{MoveKind, Setup};
use explore::Timeline;
use model::Model;
use stage::Director;

use self::frame::Frame;
use self::layout::{Layout, WIDTH};
use crate::Run;

/// A longer run is cut short, and its last frame says so.
const MOST_STEPS: usize = 200;
const STYLES: &str = include_str!("styles.css");

pub(super) fn write(run: &Run) -> String {
    let agents = run.model.agents(run.last_state);
    let (model, history, viewers) = (run.model, run.history, run.viewers);
    let director = Director { model, history, agents: &agents, people: &[], viewers, words: model.words(true) };
    let (length, shown) = (history.steps().len(), history.steps().len().min(MOST_STEPS));
    let frame = |cursor| {
        let state = history.state_at(model, cursor);
        let ending = match cursor {
            _ if cursor == length => format!(", {}", run.outcome.words()),
            _ if cursor == shown => ", and the rest is left out".into(),
            _ => String::new(),
        };
        Frame {
            stage: director.stage(&state, cursor),
            caption: director.caption(&state, cursor),
            position: format!("Step {cursor} of {length}{ending}"),
        }
    };
    let frames = Vec::from_iter((shown.min(1)..=shown).map(frame));
    let layout = Layout::new(&frames);
    let durations = Vec::from_iter(
        frames.iter().enumerate().map(|(at, it)| duration_ms(it) + if at + 1 == frames.len() { 2_000 } else { 0 }),
    );
    let (total, mut start) = (durations.iter().sum::<usize>(), 0);
    let (mut keyframes, mut groups) = (String::new(), String::new());
    for (number, (frame, duration)) in frames.iter().zip(&durations).enumerate() {
        let percent = |ms: usize| {
            let thousandths = ms as u64 * 100_000 / total as u64;
            format!("{}.{:03}%", thousandths / 1_000, thousandths % 1_000)
        };
        let [from, arrived, to] = [start, start + duration.min(&1_200) * 2 / 3, start + duration].map(percent);
        let (before, after) = (
            if start == 0 { "" } else { "0%{visibility:hidden}" },
            if start + duration == total { "visible" } else { "hidden" },
        );
        keyframes +=
            &format!("@keyframes f{number}{{{before}{from}{{visibility:visible}}{to},100%{{visibility:{after}}}}}");
        keyframes +=
            &format!("@keyframes m{number}{{0%,{from}{{stroke-dashoffset:1}}{arrived},100%{{stroke-dashoffset:0}}}}");
        keyframes += &format!(
            "#f{number}{{animation:f{number} {total}ms step-end infinite}}#f{number} .new{{animation:m{number} {total}ms infinite}}\n"
        );
        let class = if number + 1 == frames.len() { "last" } else { "frame" };
        groups += &format!("<g id=\"f{number}\" class=\"{class}\">{}</g>\n", frame.draw(&layout));
        start += duration;
    }
    document(&layout, &format!("@media (prefers-reduced-motion:no-preference){{\n{keyframes}}}"), &groups)
}

/// The stage of a project's own run after so many steps, with nothing below it. None if the project has errors.
pub fn picture(setup: &Setup, cursor: usize) -> Option<String> {
    let model = &project::Reader::for_a_run(false).read_without_lints(&setup.files).model?;
    let Timeline { history, runner, .. } = &Timeline::run(model, setup.options.into(), &setup.choices);
    let (agents, cursor) = (&model.agents(runner.state()), cursor.min(history.steps().len()));
    let director = Director { model, history, agents, people: &[], viewers: &[], words: model.words(true) };
    let frames = [Frame {
        stage: director.stage(&history.state_at(model, cursor), cursor),
        caption: None,
        position: String::new(),
    }];
    let layout = Layout::new(&frames);
    Some(document(&Layout { height: layout.foot, ..layout.clone() }, "", &frames[0].draw_stage(&layout)))
}

fn duration_ms(frame: &Frame) -> usize {
    const MS_FOR_A_LETTER: usize = 45;
    let is_speech = frame.stage.step.as_ref().is_some_and(|it| !it.peers.is_empty() && it.kind != MoveKind::Receive);
    (if is_speech { 1_800 } else { 800 }) + frame.caption.as_ref().map_or(0, |it| it.chars().count() * MS_FOR_A_LETTER)
}

fn document(Layout { height, .. }: &Layout, keyframes: &str, body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img">
<title>A run of a protocol</title>
<style>{STYLES}{keyframes}</style>
<rect class="desk" width="{WIDTH}" height="{height}" rx="10"/>
{body}</svg>
"#
    )
}
