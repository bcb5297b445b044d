//! One program's seat: what it is told of a run, what it is offered, and what its answer means.

use api::json::JsonStep;
use api::seat::{Blanks, ComposedAct, Composes, FieldType, KnownFact, ProgramAnswer, ProgramTurn};
use api::view::{Composer, Input, Prompt};
use logic::json::{read_text, read_tree, tree};
use logic::{Printer, Term};
use model::{Actor, Decision, Flow, Model, Move, MoveKind, Offer, Seating};
use project::{Composed, State, Step};
use serde_json::Value;

const MOST_MOVES: usize = 1_000;
const MOST_QUESTIONS: usize = 100;

pub(super) struct Seat {
    pub(super) name: String,
    /// How many of the run's steps it has been told of, or passed over.
    told: usize,
    pub(super) turns: u64,
}

/// Ids count through the moves, and then through the prompts.
pub(super) struct Offered {
    pub(super) moves: Vec<(Step, Move)>,
    pub(super) prompts: Vec<Prompt>,
    has_more: bool,
    may_pass: bool,
}

impl Seat {
    pub(super) fn new(name: &str) -> Seat {
        Seat { name: name.into(), told: 0, turns: 0 }
    }

    pub(super) fn agent(&self, state: &State) -> Option<usize> {
        state.names().iter().position(|name| *name == self.name)
    }

    /// What the script had the agent do comes first, unless it would be refused.
    pub(super) fn offer(&mut self, model: &Composed, state: &State, scripted: Option<Step>, may_pass: bool) -> Offered {
        let scripted = scripted.filter(|step| model.refusal_code(step).is_none());
        let moves = Vec::from_iter(scripted.map(|step| (step.clone(), model.record(&step))));
        let mut offered = Offered { moves, prompts: Vec::new(), has_more: false, may_pass };
        self.turns += 1;
        let mut note = |offer| {
            match offer {
                _ if offered.moves.len() >= MOST_MOVES || offered.prompts.len() >= MOST_QUESTIONS => {
                    offered.has_more = true
                }
                Offer::Ready(step) if model.refusal_code(&step).is_none() => {
                    let made = model.record(&step);
                    // Two equal letters make two offers, but one move.
                    if [offered.moves.first(), offered.moves.last()].iter().flatten().all(|(_, other)| *other != made) {
                        offered.moves.push((step, made));
                    }
                }
                Offer::Question(question) => {
                    let prompt = crate::moves::ask(model, *question);
                    offered.prompts.extend((!offered.prompts.contains(&prompt)).then_some(prompt));
                }
                _ => {}
            }
            if offered.has_more { Flow::Stop } else { Flow::More }
        };
        if let Some(agent) = self.agent(state) {
            model.offers(state, Actor::Agent(agent), &mut |_, offer| note(offer));
            offered.prompts.extend(model.forms(state, agent).into_iter().take(MOST_QUESTIONS));
        } else {
            // One of the cast is not in the state until its first move.
            let is_own = |mover: &usize| model.mover_id(*mover).agent_name().as_ref() == Some(&self.name);
            let mover = (0..model.movers(state)).find(is_own);
            mover.into_iter().for_each(|mover| _ = model.moves(state, mover, &mut |offer| _ = note(offer)));
        }
        offered
    }

    pub(super) fn turn(&mut self, model: &Composed, state: &State, steps: &[Step], offered: &Offered) -> ProgramTurn {
        let told = |(id, (step, _)): (usize, &(Step, Move))| {
            let names = step.names_after().unwrap_or(state.names());
            JsonStep { id: Some(id), ..describe(model, step, crate::report::step(model, step, names, None)) }
        };
        let prompts = (offered.moves.len()..).zip(&offered.prompts);
        let (questions, forms): (Vec<_>, Vec<_>) = prompts.partition(|(_, prompt)| prompt.can_be_denied());
        let own = model.lcc().zip(state.private()).zip(self.agent(state).filter(|agent| *agent < model.programs()));
        let facts = own.iter().flat_map(|((lcc, private), agent)| lcc.holdings(private, *agent));
        let known = |fact: Term| KnownFact { fact: Printer::new(usize::MAX).print(&fact), term: tree(&fact) };
        ProgramTurn {
            turn: self.turns,
            agent: self.name.clone(),
            seen: self.news(model, state, steps),
            moves: offered.moves.iter().enumerate().map(told).collect(),
            questions: questions.into_iter().map(blanks).collect(),
            forms: forms.into_iter().map(blanks).collect(),
            may_pass: offered.may_pass,
            has_more: offered.has_more,
            composes: self.composes(model, state),
            time: model.time_shown(state),
            knows: (self.turns == 1).then(|| facts.map(known).collect()),
        }
    }

    /// An LCC agent says only what its clause lets it.
    fn composes(&self, model: &Composed, state: &State) -> Option<Composes> {
        let has_clause = self.agent(state).is_some_and(|agent| agent < model.programs());
        let composer = (!has_clause).then(|| model.composer(state)).flatten()?;
        Some(if composer == Composer::Operation { Composes::Operation } else { Composes::Act })
    }

    /// The steps that it has yet to be told of, as far as a person in its seat would see them.
    pub(super) fn news(&mut self, model: &Composed, state: &State, steps: &[Step]) -> Vec<JsonStep> {
        let new = &steps[std::mem::replace(&mut self.told, steps.len())..];
        new.iter().filter_map(|step| Some(describe(model, step, self.sight_of(model, state, step)?))).collect()
    }

    pub(super) fn sight_of(&self, model: &Composed, state: &State, step: &Step) -> Option<api::StepReport> {
        let is_open = !model.has_secrets() || model.actor(step).agent().is_some_and(|it| Some(it) == self.agent(state));
        // Telling a step costs far more than seeing that it is none of this agent's business.
        let is_private = step.private().is_some_and(|it| it.is_silent()) && model.actor(step) != Actor::Environment;
        let social = (!model.has_secrets()).then(|| model.social(step)).flatten();
        let mut report = (is_open || !is_private).then(|| crate::report::step(model, step, state.names(), social))?;
        if !is_open && report.kind != MoveKind::Tick {
            report.peers.retain(|peer| *peer == self.name);
            report.refusal = None;
            report.peers.first()?;
            // The whole sentence names the other recipients.
            let sender = report.agent.as_deref().unwrap_or("The network");
            report.sentence = format!("{sender} sends `{}` to {}", report.subject, self.name);
        }
        Some(report)
    }

    pub(super) fn decision(
        &self,
        model: &Composed,
        state: &State,
        offered: &Offered,
        answer: &ProgramAnswer,
    ) -> Result<Decision, String> {
        let composes =
            |what| self.composes(model, state).filter(|it| *it == what).ok_or("It cannot compose that here.");
        match (answer.id, answer.pass.unwrap_or(false), &answer.act, &answer.operation) {
            _ if answer.turn != self.turns => Err(format!("It is turn {}, and not turn {}.", self.turns, answer.turn)),
            (Some(id), false, None, None) => offered.pick(id, answer),
            (None, true, None, None) if offered.may_pass => Ok(Seating::Pass.for_agent(&self.name)),
            (None, true, None, None) => Err("It cannot pass this turn.".into()),
            (None, false, Some(ComposedAct { to, performative, content, conversation }), None) => {
                composes(Composes::Act)?;
                let Some(Composer::Act { conversations, .. }) = model.composer(state) else {
                    unreachable!("it composes acts")
                };
                let quoted = |name: &String| format!("\"{}\"", name.replace('"', "'"));
                let conversation = conversation.as_ref().or(conversations.first()).map_or("1".into(), quoted);
                let (to, content) =
                    (Vec::from_iter(to.iter().map(quoted)).join(","), content.as_deref().unwrap_or_default());
                Ok(Move::compose([&self.name, &to, performative, content, &conversation]).into())
            }
            (None, false, None, Some(text)) => {
                composes(Composes::Operation)?;
                let made = model.record(&model.resolve(state, &Move::operation(text)).map_err(|why| why.to_string())?);
                let is_own = made.actor.as_ref() == Some(&self.name);
                is_own.then(|| made.into()).ok_or_else(|| format!("That is no operation of {}'s.", self.name))
            }
            _ => Err("An answer has just one of `move`, `pass`, `act` and `operation`.".into()),
        }
    }
}

impl Offered {
    fn pick(&self, id: usize, ProgramAnswer { values, no, .. }: &ProgramAnswer) -> Result<Decision, String> {
        let (is_no, given) = (no.unwrap_or(false), values.iter().flatten());
        let Some(prompt) = id.checked_sub(self.moves.len()).and_then(|position| self.prompts.get(position)) else {
            return match self.moves.get(id) {
                Some(_) if is_no || given.count() > 0 => {
                    Err(format!("{id} is a move, which takes neither `values` nor `no`."))
                }
                Some((_, made)) => Ok(made.clone().into()),
                None => Err(format!("Nothing in this turn has the id {id}.")),
            };
        };
        if let Some((name, _)) = given.clone().find(|(name, _)| is_no || !prompt.fields.contains(name)) {
            return Err(if is_no {
                "A `no` has no `values`.".into()
            } else {
                format!("`{name}` is not one of its fields.")
            });
        }
        let text = |field: &String| match values.as_ref().and_then(|all| all.get(field)) {
            Some(Value::String(text)) => Ok(text.clone()),
            Some(other) => {
                read_tree(other).map(|term| Printer::new(usize::MAX).print_within(&term, syntax::ARGUMENT_PRIORITY))
            }
            None => Err(format!("`values` has nothing for `{field}`.")),
        };
        match is_no {
            true if prompt.can_be_denied() => Ok(prompt.answer(None)),
            true => Err(format!("{id} is a form, and no question.")),
            false => Ok(prompt.answer(Some(prompt.fields.iter().map(text).collect::<Result<_, _>>()?))),
        }
    }
}

/// In the form of a run's steps, with what a program would otherwise have to parse.
fn describe(model: &Composed, step: &Step, report: api::StepReport) -> JsonStep {
    let has_term = matches!(report.kind, MoveKind::Send | MoveKind::Receive | MoveKind::Role | MoveKind::Operation);
    let said = step.layer_steps().find_map(|it| it.message()).filter(|_| step.private().is_none());
    let term = said.or_else(|| has_term.then(|| read_text(&report.subject).ok()).flatten());
    JsonStep { term: term.as_ref().map(tree), conversation: model.conversation(step), ..JsonStep::of(&report) }
}

fn blanks((id, Prompt { fields, inputs, template, .. }): (usize, &Prompt)) -> Blanks {
    let goal = match &template.terms[..] {
        [to, performative, content, conversation] => format!("{performative}({content}) to {to} in {conversation}"),
        terms => terms.first().cloned().unwrap_or_default(),
    };
    let typed = |(name, input): (&String, &Input)| match input {
        Input::Text => None,
        Input::Menu(values) => Some((name.clone(), FieldType::OneOf { one_of: values.clone() })),
        Input::Number { least, most } => {
            Some((name.clone(), FieldType::Range { least: least.parse().ok()?, most: most.parse().ok()? }))
        }
    };
    let term = read_text(goal.split(" to {").next().unwrap_or_default()).map_or(Value::Null, |term| tree(&term));
    Blanks { id, term, goal, fields: fields.clone(), types: fields.iter().zip(inputs).filter_map(typed).collect() }
}
