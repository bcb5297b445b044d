//! Makes a run that has the log's sends, for the page to play.

use api::conformance::Playback;
use api::{Choice, Decision, File, Marker, Move, MoveKind, Options, Replay, Shows};
use explore::Timeline;
use lcc::Lcc;
use logic::Term;
use model::Model;
use project::{Composed, Reader};

use super::line::{Footstep, Setting, Trail};

const CAST_FILE: &str = "from-the-log.scenario";

/// A move that the engine makes again just as it was found.
pub(super) fn record(lcc: &Lcc, step: &lcc::Step, setting: &Setting) -> Move {
    let made = lcc.record(step);
    match made.kind {
        MoveKind::Answer | MoveKind::Fault => made,
        MoveKind::Send => lcc::as_logged(made, step.conversation().filter(|_| setting.names_conversations).as_ref()),
        _ => lcc::as_logged(made, setting.names_conversations.then_some(&Term::NIL)),
    }
}

/// `agents` has a trail for each LCC agent that was followed apart, and `shared` that of the whole states.
pub(super) fn playback(model: &Composed, setting: &Setting, agents: &[Trail], shared: Option<&Trail>) -> Playback {
    let in_order = |trail: &Trail| Vec::from_iter(trail.reverse().iter().cloned());
    // A line is made by its LCC agent, and the layers hear of it by themselves.
    let of_layers =
        shared.map(in_order).unwrap_or_default().into_iter().filter(|it| agents.is_empty() || !it.is_logged);
    let mut steps = Vec::from_iter(of_layers.chain(agents.iter().flat_map(in_order)));
    if !agents.is_empty() {
        syntax::order::sort_by_key(&mut steps, |it| (it.before_line > 0, it.time, it.before_line, it.is_logged));
    }
    // The script makes its own steps.
    let (scripted, steps) = steps.split_at(steps.partition_point(|it| it.before_line == 0));
    let (mut moves, mut now) = (Vec::new(), scripted.last().map_or(0, |it| it.time));
    for Footstep { made, time, .. } in steps {
        let is_tick = made.kind == MoveKind::Tick;
        moves.extend((*time > now && !is_tick && model.lcc().is_some()).then(|| Move::tick(&time.to_string())));
        moves.extend((!is_tick || *time > now).then(|| made.clone()));
        now = now.max(*time);
    }
    let end = Decision::Mark(Marker { property: String::new(), shows: Shows::End });
    let decisions = moves.into_iter().map(Decision::Move).chain([end]);
    let choices = Vec::from_iter((scripted.len()..).zip(decisions).map(|(at, chosen)| Choice { at, chosen }));
    let options =
        Options { max_steps: Options::default().max_steps.max(scripted.len() + choices.len()), ..Options::default() };
    Playback { cast: model.lcc().and_then(|lcc| cast(lcc, setting, steps)), run: Replay { options, choices } }
}

/// A file that adds the newcomers to the cast, each in the role that it was found to start in.
fn cast(lcc: &Lcc, setting: &Setting, steps: &[Footstep]) -> Option<File> {
    let mut roles = rustc_hash::FxHashMap::default();
    steps.iter().rev().for_each(|it| roles.extend(it.made.actor.as_deref().zip(it.role.as_ref())));
    let is_missing =
        |agent: &usize| lcc.is_newcomer(*agent) || !lcc.has_named_cast() && !setting.stand_ins.contains(agent);
    let line = |agent: usize| {
        let role = roles.get(lcc.name(agent)).and_then(|role| role.with_any_arguments());
        format!("agent {}{}.\n", lcc.id(agent), role.map(|role| format!(" plays {role}")).unwrap_or_default())
    };
    let has_newcomers = lcc.programs().checked_sub(1).is_some_and(|last| lcc.is_newcomer(last));
    let is_cast_absent = lcc.has_named_cast() && !setting.stand_ins.is_empty();
    let lines = is_cast_absent
        .then(|| "new_cast.\n".into())
        .into_iter()
        .chain((0..lcc.programs()).filter(is_missing).map(line));
    has_newcomers.then(|| File { name: CAST_FILE.into(), text: lines.collect() })
}

/// As much of it as can be played, if that has every message. One cast cannot always stand for agents who came and went,
/// and a project with no clock cannot wait for the timers that are left at the end.
pub(super) fn playable(files: &[File], Playback { cast, mut run }: Playback) -> Option<Playback> {
    let files = Vec::from_iter(files.iter().chain(&cast).cloned());
    let model = Reader::for_a_run(false).read(&files).model?;
    if let Some((first_misfit, _)) = Timeline::run(&model, run.options.into(), &run.choices).misfit {
        let dropped = run.choices.split_off(first_misfit);
        let is_said = |made: &Move| matches!(made.kind, MoveKind::Send | MoveKind::Act | MoveKind::Operation);
        if dropped.iter().filter_map(|it| it.chosen.as_move()).any(is_said) {
            return None;
        }
        run.choices.push(Choice { at: dropped.first()?.at, ..dropped.last()?.clone() });
    }
    Some(Playback { cast, run })
}
