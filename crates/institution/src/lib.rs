//! Electronic institutions, after d'Inverno, Luck, Noriega, Rodriguez-Aguilar and Sierra, as a [`Model`].
//!
//! The paper specifies one operation of thirteen. The other twelve, in `run/work`, are our reconstruction.

mod check;
mod inspect;
mod layer;
mod read;
mod run;

use std::cell::Cell;
use std::rc::Rc;

use logic::{Knowledge, subgoals};
use model::{Actor, Ending, Event, Flow, Model, Move, Note, Offer, Outcome, Refusal, Visitor};
use syntax::{Diagnostic, FileId, Span, has_errors};

pub use self::layer::LANGUAGE;
pub use read::parse::outline;
pub use run::institution::Institution;
use run::offers::Breadth;
pub use run::operation::{Operation, script_outline};
pub use run::refusal::{Code, Refused};
pub use run::state::State;
pub use run::step::Step;

/// What the rest of a project gives an institution.
#[derive(Default)]
pub struct Surroundings {
    pub common: Rc<Knowledge>,
    pub ontology: Rc<scenario::Ontology>,
    pub relations: Vec<scenario::relations::Relation>,
    /// Whether an ACL keeps reputations.
    pub has_reputations: bool,
}

impl Institution {
    /// Several files of either kind add up to one. The result may be run only if `diagnostics` ends with no error.
    pub fn new(
        files: &[(FileId, &str)],
        scripts: &[(FileId, &str)],
        surroundings: Surroundings,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut parser, mut script) = (read::parse::Parser::default(), Vec::new());
        files.iter().for_each(|(file, text)| parser.read(*file, text));
        let read::parse::Parser { mut charter, diagnostics: found, .. } = parser;
        let Surroundings { common, ontology, relations, has_reputations } = surroundings;
        let common = scenario::relations::with_agents(&common, &relations, &[], true);
        (charter.relations, charter.has_reputations) = (relations, has_reputations);
        // A clause that could not be read would make the rules see faults that are not there.
        if !has_errors(&found) {
            diagnostics.extend(check::check(
                &charter,
                &common,
                Span::new(files.first().map_or(FileId(0), |it| it.0), 0, 0),
            ));
        }
        diagnostics.extend(found);
        diagnostics
            .extend(scripts.iter().flat_map(|(file, text)| run::operation::read_script(*file, text, &mut script)));
        let asks = |goals: &[logic::Goal], name| {
            let mut goals = goals.iter().flat_map(|it| subgoals(&it.term)).filter_map(|it| it.parts());
            goals.any(|(own, _)| own == name || own == "call")
        };
        let rules_ask = |name| common.clauses().any(|(_, body)| asks(body, name));
        let reads_reputation = has_reputations
            && (rules_ask("reputation") || charter.tails().any(|(tail, _)| asks(&tail.guard, "reputation")));
        let is_asked_by_a_rule = rules_ask("said");
        let asking = charter.tails().filter(|(tail, _)| is_asked_by_a_rule || asks(&tail.guard, "said"));
        let mut asked_scenes = Vec::from_iter(asking.map(|(_, scene)| scene));
        asked_scenes.dedup();
        let sees_order = run::key::sees_order(&charter, &common);
        let (clock_use, limit_met) = (charter.clock_use(&common), Cell::default());
        Institution {
            charter,
            common,
            ontology,
            reads_reputation,
            nothing: Knowledge::default(),
            script,
            asked_scenes,
            sees_order,
            counted_utterances: Default::default(),
            clock_use,
            limit_met,
            has_asked_for_players: Cell::default(),
        }
    }
}

impl Model for Institution {
    type State = State;
    type Step = Step;

    fn start(&self) -> State {
        State::default()
    }

    fn agents(&self, state: &State) -> Vec<String> {
        (0..state.agents.len()).map(|agent| state.name(agent)).collect()
    }

    fn programs(&self) -> usize {
        0
    }

    /// A line that is refused is still a step, so that the run shows it.
    fn scripted(&self, state: &State, line: usize) -> Option<Result<Step, Note>> {
        self.script.get(line).map(|(operation, span)| Ok(Step { line: Some(*span), ..self.apply(state, operation) }))
    }

    fn offers(&self, state: &State, actor: Actor, visitor: &mut impl Visitor<Step>) {
        let operations = match actor {
            _ if !state.is_started => Vec::new(),
            Actor::Agent(agent) => self.candidates(state, &state.agents[agent], Breadth::FOR_A_PERSON).0,
            Actor::Environment => {
                let next = state.clock + 1;
                [next].into_iter().chain(self.next_due(state).filter(|due| *due > next)).map(Operation::time).collect()
            }
        };
        for (group, operation) in operations.iter().enumerate() {
            let step = self.apply(state, operation);
            let offer = match &step.refused {
                None => Offer::Ready(step),
                Some(_) if !visitor.wants_reasons() => continue,
                Some(Refused { why, span, .. }) => {
                    let text = format!("It would be refused if {}: {why}.", self.tell(&step, 120).sentence);
                    Offer::Blocked(Note::new(text).about(actor.agent()).at(*span).into())
                }
            };
            if visitor.visit(group, offer) == Flow::Stop {
                return;
            }
        }
    }

    fn resolve(&self, state: &State, chosen: &Move) -> Result<Step, Refusal> {
        let step = self.apply(state, &Operation::from_move(chosen)?);
        step.refused
            .as_ref()
            .map(|refused| Refusal::ByRules(format!("The institution refuses that: {}.", refused.why)))
            .map_or(Ok(step), Err)
    }

    fn commit(&self, state: &mut State, step: &Step) {
        *state = step.after.clone();
    }

    fn ending(&self, state: &State) -> Ending {
        Ending::new(Outcome::Completed, self.loose_ends(state).take(8).collect())
    }

    fn key(&self, state: &State) -> String {
        run::key::key(self, state)
    }

    fn actor(&self, step: &Step) -> Actor {
        step.agent().map_or(Actor::Environment, Actor::Agent)
    }

    fn path(&self, step: &Step) -> String {
        step.operation.term.parts().unwrap_or_default().0.into()
    }

    fn record(&self, step: &Step) -> Move {
        step.operation.record()
    }

    fn event(&self, step: &Step, width: usize) -> Event {
        self.tell(step, width)
    }
}
