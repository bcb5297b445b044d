//! Conformance against runs and the plain search: the sends of a run conform, and a damaged log does only if some run has them.

use std::collections::HashSet;

use analysis::conformance::{Checker, conform};
use analysis::simulation::seeded;
use api::conformance::Conformance;
use api::{File, MoveKind, Options, Outcome};
use explore::Timeline;
use model::{Actor, Flow, Model, Offer};
use project::{Composed, Reader, State, Step};
use serde_json::{Value, json};

use crate::dice::{Dice, for_all};
use crate::search::{asking, told};
use crate::small_projects::Project;
use crate::support::*;
use crate::{generate, open_projects, small_projects, variations};

pub(crate) fn conforms(files: &[File], log: &[Value]) -> Conformance {
    let text = String::from_iter(log.iter().map(|line| format!("{line}\n")));
    conform(Checker::new(files, true).unwrap(), text.as_bytes()).unwrap()
}

fn model_of(files: &[File]) -> Composed {
    Reader::for_a_run(false).read(files).model.unwrap()
}

/// The line that a step leaves in a log, given the state after it.
fn line_of(model: &Composed, step: &Step, after: &State) -> Option<Value> {
    let (event, names) = (model.event(step, usize::MAX), model.agents(after));
    let is_said = match event.kind {
        MoveKind::Send => true,
        MoveKind::Act | MoveKind::Operation => model.lcc().is_none() && event.refusal.is_none(),
        _ => false,
    };
    let of_layer = || step.layer_steps().find_map(|it| it.conversation());
    let conversation = step.private().and_then(|it| it.conversation()).map(|it| it.to_string()).or_else(of_layer);
    let mut to = Vec::from_iter(event.peers.iter().map(|peer| &names[*peer]));
    to.sort();
    let from = &names[model.actor(step).agent().filter(|_| is_said && !to.is_empty())?];
    Some(
        json!({ "from": from, "to": to, "message": event.subject, "conversation": conversation, "time": after.time() }),
    )
}

/// Up to its first violation, and whether that is the whole of a run that is completed.
pub(crate) fn log_of(files: &[File], run: &api::Replay) -> (Vec<Value>, bool) {
    let model = model_of(files);
    let timeline = Timeline::run(&model, run.options.into(), &run.choices);
    let (mut state, mut log) = (model.start(), Vec::new());
    for step in timeline.history.steps() {
        if step.layer_steps().any(|it| it.is_violation()) || model.event(step, 0).kind == MoveKind::Deed {
            return (log, false);
        }
        model.commit(&mut state, step);
        log.extend(line_of(&model, step, &state));
    }
    (log, timeline.ending.outcome == Outcome::Completed && model.lcc().is_some())
}

fn random_log(files: &[File], seed: u64, max_steps: usize) -> (Vec<Value>, bool) {
    log_of(files, &seeded(files, Options { seed: Some(seed), max_steps, assume: false }))
}

fn without(log: &[Value], field: &str) -> Vec<Value> {
    let mut log = log.to_vec();
    log.iter_mut().for_each(|line| line[field] = Value::Null);
    log
}

fn shown(log: &[Value]) -> String {
    String::from_iter(log.iter().map(|line| format!("{line}\n")))
}

fn said(answer: &Conformance) -> String {
    answer.reasons.iter().fold(answer.summary.clone(), |text, it| format!("{text} {}", it.text))
}

/// `project` says which it is, in a failure.
fn assert_conforms(files: &[File], project: &str, (log, is_completed): (Vec<Value>, bool)) {
    let has_conversations = model_of(files).lcc().is_none();
    let bare = if has_conversations { without(&log, "time") } else { without(&without(&log, "time"), "conversation") };
    for log in [log, bare] {
        let (answer, context) = (conforms(files, &log), format!("{project}\n{}", shown(&log)));
        let told = said(&answer);
        assert_eq!(answer.conforms, Some(true), "{told}\n{context}");
        assert!(!is_completed || answer.complete == Some(true), "{told}\n{context}");
        // Another run may have the same sends under other names for their variables.
        if log.iter().any(|line| logic::json::read_message(&line["message"]).is_ok_and(|it| !it.is_ground()))
            && !has_conversations
        {
            continue;
        }
        let played = log_of(files, &answer.playback.expect(&context).run).0;
        let essence = |log: &[Value]| shown(&without(&without(log, "time"), "conversation"));
        assert!(essence(&played) == essence(&log), "the run that is played has\n{}for {context}", shown(&played));
    }
}

#[test]
fn the_sends_of_each_examples_runs_conform() {
    for name in example_names() {
        let files = example(&name);
        assert_conforms(
            &files,
            &name,
            log_of(&files, &seeded(&files, Options { max_steps: 200, ..Options::default() })),
        );
    }
}

#[test]
#[ignore = "slow, so only `scripts/test --full` runs it"]
fn the_sends_of_each_examples_random_runs_conform() {
    for name in example_names() {
        let files = example(&name);
        (1..=3).for_each(|seed| assert_conforms(&files, &name, random_log(&files, seed, 120)));
    }
}

fn with_clock(project: Project, clock: &str) -> Vec<File> {
    asking(project.files, clock)
}

#[test]
fn the_sends_of_random_runs_conform() {
    let generators =
        [small_projects::lcc, small_projects::acl, small_projects::institution, open_projects::lcc, open_projects::acl];
    for generate in generators {
        let clocked = |dice: &mut Dice| {
            let project = generate(dice);
            let clock = project.clock;
            with_clock(project, clock)
        };
        for_all(variations::count(20), clocked, |files| {
            (0..3).for_each(|seed| assert_conforms(&files, &told(&files), random_log(&files, seed, 40)))
        });
    }
    for_all(variations::count(50), generate::protocol, |text| {
        let files = [file("a.lcc", &text)];
        (0..3).for_each(|seed| assert_conforms(&files, &told(&files), random_log(&files, seed, 40)));
    });
}

/// Every step of every agent and of the environment. None if some step cannot be listed.
fn steps_from(model: &Composed, state: &State) -> Option<Vec<Step>> {
    let (mut steps, mut are_all) = (Vec::new(), true);
    let mut keep = |offer: Offer<Step>| match offer {
        Offer::Ready(step) => match model.delays(&step) {
            Some(delays) if delays.letters == 1 => {
                steps.extend((delays.least..=delays.most).map(|it| model.delayed(&step, &[it])))
            }
            Some(_) => are_all = false,
            None => steps.push(step),
        },
        _ => are_all = false,
    };
    let has_gap = (0..model.movers(state)).any(|mover| model.moves(state, mover, &mut keep).is_some());
    model.offers(state, Actor::Environment, &mut |_, offer: Offer<Step>| {
        let is_tick = matches!(&offer, Offer::Ready(step) if model.event(step, 0).kind == MoveKind::Tick);
        if !is_tick || model.clock().is_some() {
            keep(offer);
        }
        Flow::More
    });
    (are_all && !has_gap).then_some(steps)
}

/// How many of the log's first lines some run has, by trying every move in every state. None if there are too many of those.
fn longest_run(model: &Composed, log: &[Value]) -> Option<usize> {
    let (mut pending, mut seen, mut longest) = (vec![(model.start(), 0)], HashSet::new(), 0);
    while let Some((state, done)) = pending.pop().filter(|_| longest < log.len()) {
        for step in steps_from(model, &state)?.into_iter().filter(|it| it.layer_steps().all(|it| !it.is_violation())) {
            let mut after = state.clone();
            model.commit(&mut after, &step);
            let done = match (line_of(model, &step, &after), &log[done]) {
                (None, _) => done,
                (Some(made), _) if made["message"].as_str()?.contains(|c: char| c.is_uppercase()) => return None,
                (Some(made), Value::Object(wanted))
                    if wanted.iter().all(|(key, it)| it.is_null() || made[key] == *it) =>
                {
                    done + 1
                }
                _ => continue,
            };
            longest = longest.max(done);
            if seen.insert((model.key(&after), done)) {
                pending.push((after, done));
            }
        }
        (seen.len() < 3_000).then_some(())?;
    }
    Some(longest)
}

/// `changes_lines` allows more than putting lines in other places.
fn damaged(mut log: Vec<Value>, dice: &mut Dice, changes_lines: bool) -> Vec<Value> {
    let (one, other, times) =
        (dice.below(log.len()), dice.below(log.len()), Vec::from_iter(log.iter().map(|it| it["time"].clone())));
    match dice.below(if changes_lines { 7 } else { 3 }) {
        0 => log.swap(one, other),
        1 => drop(log.remove(one)),
        2 => log.insert(one, log[other].clone()),
        3 => log[one]["message"] = log[other]["message"].clone(),
        4 => log[one]["to"] = log[other]["to"].clone(),
        5 => log[one]["from"] = log[other]["from"].clone(),
        _ => return Vec::from_iter(log.iter().enumerate().map(|(at, it)| with(it, "time", &times[at.min(one)]))),
    }
    Vec::from_iter(log.iter().enumerate().map(|(at, it)| with(it, "time", &times[at.min(times.len() - 1)])))
}

fn with(line: &Value, field: &str, value: &Value) -> Value {
    let mut line = line.clone();
    line[field] = value.clone();
    line
}

#[test]
fn a_damaged_log_conforms_exactly_when_the_plain_search_finds_its_run() {
    let generators: [fn(&mut Dice) -> Vec<File>; 5] = [
        |dice| with_clock(small_projects::lcc(dice), "clock(4)."),
        |dice| with_clock(open_projects::lcc(dice), "clock(4)."),
        |dice| vec![file("a.lcc", &generate::protocol(dice))],
        |dice| vec![file("a.lcc", &open_projects::gossip(dice))],
        |dice| {
            Vec::from_iter(
                with_clock(small_projects::institution(dice), "clock(3).")
                    .into_iter()
                    .filter(|it| !it.name.ends_with(".script")),
            )
        },
    ];
    for generate in generators {
        let mut verdicts = [0, 0];
        for_all(variations::count(30), generate, |files| {
            let model = model_of(&files);
            for seed in 0..6 {
                let log =
                    without(&random_log(&files, seed, if model.lcc().is_some() { 24 } else { 80 }).0, "conversation");
                let log = if log.is_empty() {
                    continue;
                } else {
                    damaged(log, &mut Dice::seeded(seed), model.lcc().is_some())
                };
                let log = if seed % 2 == 0 { log } else { without(&log, "time") };
                let Some(longest) = longest_run(&model, &log) else { continue };
                let answer = conforms(&files, &log);
                let found = (answer.conforms, answer.messages);
                assert_eq!(
                    found,
                    (Some(longest == log.len()), longest),
                    "{}\n{}\n{}",
                    said(&answer),
                    shown(&log),
                    told(&files)
                );
                verdicts[usize::from(longest == log.len())] += 1;
            }
        });
        assert!(verdicts.iter().all(|count| *count >= 3), "too few logs of each kind were compared: {verdicts:?}");
    }
}
