//! What a language adds to a [`Model`] so that it can be shown.

mod acl;
mod lcc;

use std::ops::Range;

use model::{Clause, Letter, Model};

use crate::Social;
use crate::export::Datum;
use crate::view::{Card, Composer, Figure, Item, Line, Question, Row, Section};

/// How many bytes of a term a view shows.
pub(crate) const TERM_WIDTH: usize = 400;
const ITEMS_IN_A_SECTION: usize = 40;

pub(crate) trait Language: Model + 'static {
    fn figure(&self, state: &Self::State, agent: usize, name: &str) -> Figure;

    /// `steps` led to `state`.
    fn card(&self, state: &Self::State, steps: &[Self::Step], agent: usize, name: &str) -> Card;

    /// The card of an agent whose clause is away in an envelope.
    fn without_clause(card: Card) -> Card {
        card
    }

    /// A letter's content, its role and its sender's roles, in a language that has a [post](Model::post).
    fn spell(&self, _letter: &Letter, _width: usize) -> [String; 3] {
        Default::default()
    }

    fn spell_clause(&self, _agent: usize, _clause: &Clause) -> Vec<Line> {
        Vec::new()
    }

    /// A state as a trace's variables, which are the same in every state. `latest` led to it.
    fn variables(&self, state: &Self::State, latest: Option<&Self::Step>) -> Vec<(&'static str, Datum)>;

    /// Whether the agent has yet to take what was sent at this position of the run.
    fn is_unread(&self, _state: &Self::State, _agent: usize, _sent_at: usize) -> bool {
        false
    }

    fn facts(&self, _state: &Self::State, _agent: usize) -> Vec<String> {
        Vec::new()
    }

    /// Whether an agent knows what others do not.
    fn has_secrets(&self) -> bool {
        false
    }

    /// An institution's store.
    fn properties(&self, _state: &Self::State) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Sentences that give each value of this property, in the institution and in its instances.
    fn property(&self, _state: &Self::State, _name: &str) -> Vec<String> {
        Vec::new()
    }

    /// Each live instance of the scene, and the place that it is at.
    fn places(&self, _state: &Self::State, _scene: &str) -> Vec<(u64, &'static str)> {
        Vec::new()
    }

    /// The roles in which an LCC agent has a next step.
    fn playing(&self, _state: &Self::State, _agent: usize) -> Vec<::lcc::Playing> {
        Vec::new()
    }

    /// The agent's moves that need values from a person.
    fn forms(&self, _state: &Self::State, _agent: usize) -> Vec<Question> {
        Vec::new()
    }

    fn has_scenes(&self) -> bool {
        false
    }

    /// For [`Panel::Scenes`](crate::view::Panel::Scenes).
    fn scenes(&self, _state: &Self::State) -> Option<String> {
        None
    }

    fn refusal_code(&self, _step: &Self::Step) -> Option<institution::Code> {
        None
    }

    fn clock(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    fn composer(&self, _state: &Self::State) -> Option<Composer> {
        None
    }

    fn social(&self, _step: &Self::Step) -> Option<Social> {
        None
    }

    /// The steps of each row of Table 1, in a language that has a social state.
    fn row_ranges(&self, _steps: &[Self::Step]) -> Option<Vec<Range<usize>>> {
        None
    }

    fn rows(
        &self,
        _steps: &[Self::Step],
        _ranges: &[Range<usize>],
        _first_number: usize,
        _keeps_unchanged: bool,
    ) -> Vec<Row> {
        Vec::new()
    }
}

pub(crate) fn section(title: &str, items: impl IntoIterator<Item = Item>) -> Section {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(ITEMS_IN_A_SECTION).collect();
    Section { title: title.into(), items: shown, left_out: items.count(), is_shared: false }
}

pub(crate) fn plain(text: String) -> Item {
    Item { text: syntax::abbreviate(text, TERM_WIDTH), span: None }
}

/// The table's rows for these ranges of steps. Each belongs to whoever made its last step.
pub(crate) fn numbered_rows<M: Model>(
    model: &M,
    steps: &[M::Step],
    ranges: &[Range<usize>],
    first_number: usize,
    contents: impl Fn(Range<usize>) -> ::acl::Row,
) -> Vec<Row> {
    let row = |(range, number): (&Range<usize>, usize)| {
        let ::acl::Row { act, violation, cells } = contents(range.clone());
        Row { number, steps: range.clone(), agent: model.actor(&steps[range.end - 1]).agent(), act, violation, cells }
    };
    ranges.iter().zip(first_number..).map(row).collect()
}
