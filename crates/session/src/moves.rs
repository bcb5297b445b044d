//! What could happen next in a state, and what blocks everything else.

use api::view::{NextMove, NextMoves, Prompt};
use model::{Actor, Decision, Event, Flow, Model, MoveKind, Offer, WithReasons};
use project::Composed;

use crate::show::Show;

const SENTENCE_WIDTH: usize = 120;
const MOST_QUESTIONS: usize = 8;
/// How many times [`Focus::breadth`](crate::view::Focus::breadth) each whole list may hold.
const STEPS_LISTED: usize = 4;

/// Agents other than `movers` show only their questions, which nobody else can answer.
pub(crate) fn next_moves(
    show: &Show,
    state: &project::State,
    planned: Option<&project::Step>,
    breadth: usize,
) -> NextMoves {
    let Show { model, movers, viewers, sources, .. } = *show;
    let describe = |step: &project::Step, chosen: Decision, is_planned| {
        let Event { kind, subject, mut sentence, refusal, .. } = model.event(step, SENTENCE_WIDTH);
        model.rephrase(step, &subject, &mut sentence, model.words(show.is_in_words));
        if kind == MoveKind::Operation && refusal.is_some() {
            sentence += " (to be refused)";
        }
        NextMove { agent: model.actor(step).agent(), sentence, is_planned, chosen }
    };
    let is_shown = |actor: Actor| movers.zip(actor.agent()).is_none_or(|(movers, agent)| movers.contains(&agent));
    // A fault names a letter, which only its recipient may know of.
    let is_secret = |step: &project::Step| {
        let event = (!viewers.is_empty()).then(|| model.event(step, 0));
        event.is_some_and(|it| it.kind == MoveKind::Fault && !it.peers.iter().any(|peer| viewers.contains(peer)))
    };
    let planned = planned
        .filter(|step| is_shown(model.actor(step)) && !is_secret(step))
        .map(|step| describe(step, model.record(step).into(), true));
    let most = breadth.saturating_mul(STEPS_LISTED);
    let mut next = NextMoves { composer: model.composer(state), ..NextMoves::default() };
    for actor in (0..model.agents(state).len()).map(Actor::Agent).chain([Actor::Environment]) {
        let (mut current_group, mut solutions) = (usize::MAX, 0);
        let mut visitor = WithReasons(|group, offer| {
            if std::mem::replace(&mut current_group, group) != group {
                solutions = 0;
            }
            match offer {
                Offer::Question(question) if next.questions.len() < MOST_QUESTIONS => {
                    let question = ask(model, *question);
                    if !next.questions.contains(&question) {
                        next.questions.push(question);
                    }
                }
                _ if !is_shown(actor) => return Flow::NextStep,
                Offer::Ready(step) if is_secret(&step) => {}
                Offer::Ready(step) => {
                    let chosen = model.record(&step).into();
                    // Two equal letters make two offers, but one move.
                    if next.moves.last().is_some_and(|last| last.chosen == chosen) {
                        return Flow::More;
                    }
                    solutions += 1;
                    if solutions > breadth || next.moves.len() >= most {
                        next.has_more = true;
                        return Flow::NextStep;
                    }
                    let is_planned = planned.as_ref().is_some_and(|planned| planned.chosen == chosen);
                    next.moves.push(describe(&step, chosen, is_planned));
                    for slower in slower(model, &step).take(breadth) {
                        let chosen = model.record(&slower).into();
                        let is_planned = planned.as_ref().is_some_and(|planned| planned.chosen == chosen);
                        next.moves.push(describe(&slower, chosen, is_planned));
                    }
                }
                _ if next.blocked.len() >= most => next.has_more = true,
                other => next.blocked.extend(other.into_step().err().map(|note| sources.remark(note))),
            }
            Flow::More
        });
        model.offers(state, actor, &mut visitor);
        if let Some(agent) = actor.agent().filter(|_| is_shown(actor) && next.forms.len() < MOST_QUESTIONS) {
            next.forms.extend(model.forms(state, agent));
        }
        if next.moves.len() >= most && next.has_more {
            break;
        }
    }
    // A script's line need not be among the offers, and a drawn move may lie beyond those listed.
    if let Some(planned) = planned.filter(|_| !next.moves.iter().any(|next| next.is_planned)) {
        next.moves.insert(0, planned);
    }
    tell_twins_apart(&mut next.moves);
    next
}

/// The same send with each longer delay, for all its letters alike.
fn slower(model: &Composed, step: &project::Step) -> impl Iterator<Item = project::Step> {
    let all = model
        .delays(step)
        .into_iter()
        .flat_map(|it| (it.least + 1..=it.most).map(move |ticks| vec![ticks; it.letters]));
    all.map(|ticks| model.delayed(step, &ticks))
}

pub(crate) fn ask(model: &Composed, question: model::OpenConstraint<project::Step>) -> Prompt {
    let (agent, denial) = (model.actor(&question.denial).agent().unwrap_or(0), model.record(&question.denial));
    let goal = syntax::abbreviate(denial.terms[0].clone(), SENTENCE_WIDTH);
    let sentence = format!("{} asks: does `{goal}` hold?", denial.actor.as_deref().unwrap_or_default());
    Prompt { agent, sentence, fields: question.fields, inputs: model.inputs(&question.denial), template: denial }
}

/// Where two moves read the same, adds the bindings in which they differ.
fn tell_twins_apart(moves: &mut [NextMove]) {
    for twins in moves.chunk_by_mut(|a, b| a.sentence == b.sentence).filter(|twins| twins.len() > 1) {
        let bindings = |twin: &NextMove| twin.chosen.as_move().map(|it| it.bindings.clone()).unwrap_or_default();
        let all = Vec::from_iter(twins.iter().map(bindings));
        for ((twin, own), number) in twins.iter_mut().zip(&all).zip(1..) {
            let own = own.iter().filter(|binding| all.iter().any(|other| !other.contains(binding)));
            let own: Vec<_> =
                own.map(|(name, value)| syntax::abbreviate(format!("{name} = {value}"), SENTENCE_WIDTH)).collect();
            twin.sentence +=
                &if own.is_empty() { format!(" (way {number})") } else { format!(", with `{}`", own.join(", ")) };
        }
    }
}
