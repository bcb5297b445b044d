//! What a layer adds to the views of a run.

use api::view::{Card, Composer, Entry, Figure, Prompt, Watch};

use logic::Term;
use scenario::staging::Phrases;

use crate::LayerStep;

/// The author's phrases, if plain words are wanted in place of the notation.
pub type Words<'a> = Option<&'a Phrases>;

/// How many debts or timers a layer lists.
pub const MOST_ON_STAGE: usize = 120;

#[derive(PartialEq)]
pub struct Debt {
    pub debtor: String,
    pub creditor: String,
    pub text: String,
    /// The names of the acts that would meet it.
    pub acts: Vec<String>,
    /// False while it waits for a condition.
    pub is_due: bool,
}

pub struct Countdown {
    pub agent: Option<String>,
    pub label: String,
    pub ticks_left: u64,
}

pub trait Shown {
    /// Adds to the figure that stands for an agent on the stage.
    fn decorate(&self, _agent: &str, _figure: &mut Figure, _words: Words) {}

    /// The first few obligations and commitments that stand.
    fn debts(&self, _words: Words) -> Vec<Debt> {
        Vec::new()
    }

    /// The first few timers that are running.
    fn countdowns(&self) -> Vec<Countdown> {
        Vec::new()
    }

    /// The goals of a property that it answers, which the stage may ask too.
    fn stage_goals(&self) -> &'static [(&'static str, usize)] {
        &[]
    }

    fn stage_answers(&self, _goal: &Term) -> Vec<Term> {
        Vec::new()
    }

    fn add_to_card(&self, _agent: &str, _card: &mut Card) {}

    /// Sentences that say what a name in its source stands for now.
    fn watched(&self, _watch: &Watch) -> Vec<String> {
        Vec::new()
    }

    /// How a person can write any move at all. Only the leading layer is asked.
    fn composer(&self) -> Option<Composer> {
        None
    }

    /// The moves of an agent with no program that need values from a person.
    fn forms(&self, _agent: &str, _position: usize) -> Vec<Prompt> {
        Vec::new()
    }

    fn has_scenes(&self) -> bool {
        false
    }

    /// For [`Panel::Scenes`](api::view::Panel::Scenes).
    fn scenes(&self) -> Option<api::Json<api::chart::Chart>> {
        None
    }

    fn has_table(&self) -> bool {
        false
    }

    /// One row of its table, from its own steps in that row and the one before them.
    fn row(
        &self,
        _before: Option<&dyn LayerStep>,
        _steps: &[&dyn LayerStep],
        _keeps_unchanged: bool,
        _words: Words,
    ) -> RowContents {
        RowContents::default()
    }
}

#[derive(Default)]
pub struct RowContents {
    /// None for a row of ticks.
    pub act: Option<String>,
    pub violation: Option<String>,
    /// Variables, propositions, contingent relations and persistent relations.
    pub cells: [Vec<Entry>; 4],
    pub milestones: Vec<api::view::Milestone>,
    /// How many conversations lie around that of its act.
    pub depth: usize,
}
