//! One moment of a run, as the page draws it. Every list here is a window: none grows with the run.
//!
//! An agent is its position in [`View::agents`]. Sentences have source text in backticks.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::chart::Chart;
use crate::stage::{EditEffect, Stage, Tour};
use crate::{Decision, Json, Limit, Marker, Move, MoveKind, Outcome, Remark, Span};

/// Which part of a run to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Focus {
    /// How many steps have been made. Past the end means the end.
    pub cursor: usize,
    pub window: Window,
    /// How many solutions of one step to list among the next moves.
    pub breadth: usize,
    #[serde(default)]
    pub watch: Option<Watch>,
    /// The one conversation that the table and the sequence show, if not all.
    #[serde(default)]
    pub conversation: Option<String>,
    /// Whether plain words are wanted in place of the notation.
    #[serde(default)]
    pub words: bool,
}

/// A name in the source whose value is wanted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Watch {
    pub subject: Subject,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Subject {
    /// A variable of the clause that has this span.
    Variable(Span),
    /// An ACL's variable.
    Social,
    Agent,
    /// A role, a scene or a transition.
    Role,
    /// A place of this scene.
    Place(String),
    Message,
    Fact,
    /// An institution's.
    Property,
}

impl Focus {
    pub const GREATEST_BREADTH: usize = 512;

    /// Moves the cursor, and the window with it.
    pub fn aim_at(&mut self, cursor: usize) {
        (self.cursor, self.breadth) = (cursor, Focus::default().breadth);
        match &mut self.window {
            Window::Social { page, .. } => *page = 0,
            Window::Sequence { first } => *first = None,
            Window::Agents { .. } | Window::Scenes => {}
        }
    }

    pub fn follow(&mut self, conversation: Option<String>) {
        self.conversation = conversation;
        self.aim_at(self.cursor);
    }

    pub fn broaden(&mut self) {
        self.breadth = Focus::GREATEST_BREADTH.min(self.breadth * 4);
    }
}

impl Default for Focus {
    fn default() -> Focus {
        Focus {
            cursor: 0,
            window: ViewName::default().into(),
            breadth: 8,
            watch: None,
            conversation: None,
            words: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Window {
    /// A page of rows, counted back from the cursor. With no social state, the scenes.
    Social {
        page: usize,
        keeps_unchanged: bool,
    },
    /// A stretch of steps from this one, or else around the cursor.
    Sequence {
        first: Option<usize>,
    },
    Agents {
        page: usize,
    },
    /// Without an institution, the sequence.
    Scenes,
}

impl From<ViewName> for Window {
    fn from(name: ViewName) -> Window {
        match name {
            ViewName::Social => Window::Social { page: 0, keeps_unchanged: false },
            ViewName::WholeState => Window::Social { page: 0, keeps_unchanged: true },
            ViewName::Sequence => Window::Sequence { first: None },
            ViewName::Agents => Window::Agents { page: 0 },
            ViewName::Scenes => Window::Scenes,
        }
    }
}

impl Window {
    pub fn name(&self) -> ViewName {
        match self {
            Window::Social { keeps_unchanged: false, .. } => ViewName::Social,
            Window::Social { keeps_unchanged: true, .. } => ViewName::WholeState,
            Window::Sequence { .. } => ViewName::Sequence,
            Window::Agents { .. } => ViewName::Agents,
            Window::Scenes => ViewName::Scenes,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct View {
    /// Everyone who takes part at any point of the run.
    pub agents: Vec<String>,
    pub length: usize,
    pub cursor: usize,
    /// The step just before the cursor.
    pub step: Option<Step>,
    pub stage: Json<Stage>,
    pub clock: Option<u64>,
    pub tour: Option<Tour>,
    /// Whether the run waits on an open constraint, and would meet no error if such constraints were assumed.
    pub may_assume: bool,
    pub edit_effect: Option<EditEffect>,
    /// None if the project reads the same in plain words as in its notation. Otherwise, whether this is in plain words.
    pub is_in_words: Option<bool>,
    pub panel: Panel,
    /// Some of the run's conversations, if it has several.
    pub conversations: Vec<String>,
    /// The one of them that the panel is narrowed to.
    pub conversation: Option<String>,
    pub sequence: SequenceRows,
    pub has_social_state: bool,
    pub has_scenes: bool,
    /// Whether it leaves out what other agents know, which the source would give away.
    pub is_narrowed: bool,
    pub next: NextMoves,
    pub verdict: Verdict,
    /// The positions of the steps that the person chose.
    pub chosen: Vec<usize>,
    /// The agents that the person plays.
    pub people: Vec<usize>,
    /// The one of them for whom the run has stopped.
    pub turn: Option<usize>,
    /// What the run is meant to show, if a verification found it.
    pub marker: Option<Marker>,
    /// A sentence about the first chosen move that the text no longer allows as it was made.
    pub misfit: Option<String>,
    /// What the focus watches, and its value in a few sentences.
    pub watched: Option<(Watch, Vec<String>)>,
}

/// Where a [`Panel::Sequence`] stands among the steps that it could show, which are all unless it is narrowed to one conversation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SequenceRows {
    /// How many of them come before the panel's first step, and before the cursor.
    pub first: usize,
    pub cursor: usize,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    pub position: usize,
    /// That of its message or act.
    pub conversation: Option<String>,
    pub kind: MoveKind,
    /// None for the clock, and for a fault.
    pub agent: Option<usize>,
    /// Those who are spoken to; for a receive, the sender.
    pub peers: Vec<usize>,
    /// The peers who, at the cursor, have yet to take this message.
    pub unread_by: Vec<usize>,
    /// The peers whose copy of it the network has lost by then.
    pub lost_by: Vec<usize>,
    pub subject: String,
    /// Whether the subject is an author's phrase, and not source text.
    pub is_phrased: bool,
    pub sentence: String,
    pub violation: Option<String>,
    /// What an institution would not allow: this step, or one that its agent preferred.
    pub refusal: Option<String>,
    pub spans: Vec<Span>,
}

impl Step {
    /// Its agent, and then its peers.
    pub fn involved(&self) -> impl Iterator<Item = usize> {
        self.agent.iter().chain(&self.peers).copied()
    }

    /// Whether the step itself was refused, and so did nothing.
    pub fn is_refused(&self) -> bool {
        self.kind == MoveKind::Operation && self.refusal.is_some()
    }

    /// Leaves only what the `viewers` could know of it. With none, it stays whole.
    pub fn narrow_to(&mut self, viewers: &[usize], agents: &[String]) {
        if viewers.is_empty() {
            return;
        }
        self.unread_by.retain(|peer| viewers.contains(peer));
        self.lost_by.retain(|peer| viewers.contains(peer));
        let mover = match self.agent {
            Some(agent) if !viewers.contains(&agent) => &agents[agent],
            None if self.kind == MoveKind::Fault && !self.peers.iter().any(|it| viewers.contains(it)) => "The network",
            _ => return,
        };
        self.peers.retain(|peer| self.kind != MoveKind::Receive && viewers.contains(peer));
        (self.spans, self.refusal) = (Vec::new(), None);
        if self.peers.is_empty() {
            (self.conversation, self.is_phrased) = (None, false);
            (self.kind, self.subject, self.sentence) = (MoveKind::Null, "…".into(), format!("{mover} moves, unseen"));
        } else {
            // The whole sentence also tells what the sender learned.
            let hearers = model::list(self.peers.iter().map(|peer| agents[*peer].as_str()));
            self.sentence = format!("{mover} sends {} to {hearers}", quote(&self.subject, self.is_phrased));
        }
    }

    /// What a sequence diagram writes beside it.
    pub fn label(&self) -> String {
        label(self.kind, &self.subject)
    }
}

/// A message as it stands in a sentence.
pub fn quote(message: &str, is_phrased: bool) -> String {
    if is_phrased { format!("“{message}”") } else { format!("`{message}`") }
}

pub fn label(kind: MoveKind, subject: &str) -> String {
    let verb = match kind {
        MoveKind::Receive => "takes ",
        MoveKind::Role => "becomes ",
        MoveKind::Tick => "time ",
        MoveKind::Answer => "is told ",
        MoveKind::Send | MoveKind::Act | MoveKind::Null | MoveKind::Deed | MoveKind::Operation | MoveKind::Fault => "",
    };
    format!("{verb}{subject}")
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Figure {
    pub agent: usize,
    pub roles: Vec<Label>,
    pub mail: usize,
    pub badges: Vec<Badge>,
}

/// A role that an agent plays, or where it is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Label {
    pub text: String,
    /// The names of the role, the scene or the transition that it is about.
    pub about: Vec<String>,
}

/// Something that an agent may or must do, or how it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Badge {
    pub mood: Mood,
    pub text: String,
    /// The names of the messages that it is about.
    pub about: Vec<String>,
}

impl Badge {
    pub fn new(mood: Mood, text: impl Into<String>) -> Badge {
        Badge { mood, text: text.into(), about: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Mood {
    May,
    Must,
    Idle,
    Trouble,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Panel {
    Social(Table),
    Sequence(Vec<Step>),
    Agents { cards: Vec<Card>, page: usize, pages: usize },
    Scenes(Json<Chart>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Table {
    pub rows: Vec<Row>,
    pub page: usize,
    pub pages: usize,
}

impl Table {
    pub const MOST_ROWS: usize = 30;

    /// Pages are counted back from the latest row. It is right only if no rows are left out.
    pub fn page_of(&self, row: usize) -> usize {
        let latest = self.rows.last().map_or(0, |it| it.number) + self.page * Table::MOST_ROWS;
        latest.saturating_sub(row) / Table::MOST_ROWS
    }
}

/// The headings of Guerin and Pitt's Table 1.
pub const COLUMNS: [&str; 5] = ["Speech act", "Variables", "Propositions", "Contingent", "Persistent"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Row {
    /// Rows are counted from 1.
    pub number: usize,
    pub steps: Range<usize>,
    pub agent: Option<usize>,
    /// None for a row of ticks.
    pub act: Option<String>,
    pub violation: Option<String>,
    /// One for each of the [`COLUMNS`] after the first.
    pub cells: [Vec<Entry>; 4],
    pub milestones: Vec<Milestone>,
    /// How many conversations lie around that of its act.
    pub depth: usize,
}

/// A conditional commitment comes to a stage of its life, such as `detached`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Milestone {
    pub conversation: String,
    pub commitment: String,
    pub stage: String,
}

/// All that there is to know of one agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Card {
    pub agent: usize,
    pub sections: Vec<Section>,
    /// Robertson's expanded clause, in a language that has one.
    pub clause: Vec<ClauseLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Section {
    pub title: String,
    pub items: Vec<Item>,
    pub left_out: usize,
    /// Whether it is the same on every card.
    pub is_shared: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Item {
    pub text: String,
    pub span: Option<Span>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NextMoves {
    pub moves: Vec<NextMove>,
    pub questions: Vec<Prompt>,
    /// Messages whose content is for the person to fill in.
    pub forms: Vec<Prompt>,
    /// Whether a greater [`Focus::breadth`] would list more.
    pub has_more: bool,
    /// What blocks each other step.
    pub blocked: Vec<Remark>,
    /// In a language in which anyone may say anything.
    pub composer: Option<Composer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NextMove {
    pub agent: Option<usize>,
    pub sentence: String,
    /// Whether the run as it stands makes this move next.
    pub is_planned: bool,
    pub chosen: Decision,
}

/// An open constraint, which the person may settle, or a message for them to complete.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Prompt {
    pub agent: usize,
    pub sentence: String,
    /// The variables that need values.
    pub fields: Vec<String>,
    /// One for each of them.
    pub inputs: Vec<Input>,
    pub template: Move,
}

/// How a person gives a value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Input {
    Text,
    Menu(Vec<String>),
    /// A whole number. The ends are text, since JavaScript cannot hold every one.
    Number {
        least: String,
        most: String,
    },
}

impl Prompt {
    pub fn can_be_denied(&self) -> bool {
        self.template.is_answer()
    }

    /// The move that has a value for each field, or with none says no.
    pub fn answer(&self, values: Option<Vec<String>>) -> Decision {
        let Move { actor, path, mut terms, .. } = self.template.clone();
        let values = values.map(|values| self.fields.iter().cloned().zip(values).collect());
        Decision::Move(match self.can_be_denied() {
            true => Move::answer(actor.unwrap_or_default(), path, terms.remove(0), values),
            false => Move { bindings: values.unwrap_or_default(), ..self.template.clone() },
        })
    }

    pub fn is_answered_by(&self, chosen: &Decision) -> bool {
        let Move { actor, kind, terms, .. } = &self.template;
        let compared = if self.can_be_denied() { 1 } else { terms.len() };
        chosen
            .as_move()
            .is_some_and(|it| (&it.actor, &it.kind, it.terms.get(..compared)) == (actor, kind, terms.get(..compared)))
    }
}

/// How any move at all can be written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Composer {
    /// A form for a speech act, with suggestions for its fields. The latest conversation comes first.
    Act {
        performatives: Vec<String>,
        conversations: Vec<String>,
    },
    Operation,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Entry {
    pub text: String,
    pub change: Change,
    /// The statement that made it.
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Change {
    Added,
    /// A variable with a new value.
    Changed,
    Removed,
    Kept,
}

/// One line of an expanded clause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClauseLine {
    pub indent: usize,
    pub text: String,
    pub is_closed: bool,
    pub span: Option<Span>,
}

/// How many bytes of a term a view shows.
pub const TERM_WIDTH: usize = 400;

impl Section {
    /// It lists the first of the items, and counts the rest.
    pub fn new(title: &str, items: impl IntoIterator<Item = Item>) -> Section {
        const MOST_ITEMS: usize = 40;
        let mut items = items.into_iter();
        let shown = items.by_ref().take(MOST_ITEMS).collect();
        Section { title: title.into(), items: shown, left_out: items.count(), is_shared: false }
    }
}

impl Item {
    pub fn plain(text: String) -> Item {
        Item { text: syntax::abbreviate(text, TERM_WIDTH), span: None }
    }
}

/// How a run ended, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Verdict {
    pub outcome: Outcome,
    /// Given if the outcome is a limit.
    pub limit: Option<Limit>,
    pub summary: String,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ViewName {
    /// With no social state, the scenes or else the sequence.
    #[default]
    Social,
    WholeState,
    Sequence,
    Agents,
    Scenes,
}
