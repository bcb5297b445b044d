//! Gives a view of any moment of a run.

use std::ops::Range;

use api::view::{Change, Entry, Focus, NextMove, NextMoves, Panel, SequenceRows, TERM_WIDTH, Table, View, Window};
use api::{Json, Sources, Verdict};
use explore::{History, Turn};
use model::{Ending, Model, Seating};
use project::Composed;
use stage::Director;
use syntax::abbreviate;

use crate::moves::next_moves;

const STEPS_IN_A_WINDOW: usize = 120;
const ENTRIES_IN_A_CELL: usize = 40;
const MOST_CONVERSATIONS: usize = 50;
/// How many steps around the cursor are searched for conversations.
const STEPS_SEARCHED: usize = 2_000;
pub(crate) const CARDS_ON_A_PAGE: usize = 6;

pub(crate) struct Show<'a> {
    pub(crate) model: &'a Composed,
    pub(crate) sources: &'a Sources,
    pub(crate) history: &'a History<Composed>,
    pub(crate) ending: &'a Ending,
    pub(crate) turn: Option<&'a Turn<project::Step>>,
    pub(crate) agents: &'a [String],
    /// Those whom the person plays.
    pub(crate) people: &'a [usize],
    /// If there are any, the view has only what these could know.
    pub(crate) viewers: &'a [usize],
    /// Those whose moves are offered, if not everyone's.
    pub(crate) movers: Option<&'a [usize]>,
    pub(crate) row_ranges: Option<&'a [Range<usize>]>,
    /// The cursors that have a caption, if they have been counted.
    pub(crate) stops: Option<&'a [usize]>,
    pub(crate) is_in_words: bool,
}

impl Show<'_> {
    pub(crate) fn view(&self, focus: &Focus) -> View {
        let cursor = focus.cursor.min(self.length());
        let state = self.history.state_at(self.model, cursor);
        let (director, has_words) =
            (self.director(), self.row_ranges.is_some() || !self.model.staging.phrases.is_empty());
        let stage = director.stage(&state, cursor);
        let conversations = self.conversations(cursor);
        let only = focus.conversation.as_ref().filter(|it| conversations.contains(it));
        let (panel, sequence) = self.panel(&state, cursor, &focus.window, only);
        let mut view = View {
            conversation: only.cloned(),
            conversations,
            sequence,
            agents: self.agents.into(),
            length: self.length(),
            cursor,
            stage: Json::of(&stage),
            may_assume: false,
            clock: stage.clock,
            step: stage.step,
            tour: director.tour(&state, cursor, self.stops),
            edit_effect: None,
            is_in_words: has_words.then_some(self.is_in_words),
            panel,
            has_social_state: self.row_ranges.is_some(),
            has_scenes: self.model.has_scenes(),
            is_narrowed: !self.viewers.is_empty(),
            next: self.next_moves(&state, cursor, focus.breadth),
            verdict: self.verdict(),
            chosen: Vec::new(),
            marker: None,
            misfit: None,
            watched: focus.watch.as_ref().map(|watch| (watch.clone(), self.watched(watch, &state, cursor))),
            people: self.people.into(),
            turn: self.turn.and_then(|turn| self.agents.iter().position(|name| *name == turn.name)),
        };
        crate::visibility::narrow(&mut view, self.viewers);
        view
    }

    pub(crate) fn director(&self) -> Director<'_> {
        let Show { model, history, agents, people, viewers, .. } = *self;
        Director { model, history, agents, people, viewers, words: model.words(self.is_in_words) }
    }

    fn steps(&self) -> &[project::Step] {
        self.history.steps()
    }

    fn length(&self) -> usize {
        self.steps().len()
    }

    fn next_moves(&self, state: &project::State, cursor: usize, breadth: usize) -> NextMoves {
        let turn = self.turn.filter(|_| cursor == self.length());
        let planned = self.steps().get(cursor).or(turn.and_then(|turn| turn.scripted.as_ref()));
        let mut next = next_moves(self, state, planned, breadth);
        if let Some(turn) = turn.filter(|turn| turn.may_pass) {
            let rest = if turn.scripted.is_some() && self.model.tourists() == 0 {
                ", though the script goes on as if it had not"
            } else {
                ""
            };
            let (sentence, chosen) =
                (format!("{} lets the turn pass{rest}", turn.name), Seating::Pass.for_agent(&turn.name));
            next.moves.push(NextMove { agent: None, sentence, is_planned: false, chosen });
        }
        next
    }

    fn verdict(&self) -> Verdict {
        let mut verdict = self.model.verdict(self.ending.clone(), self.sources);
        if let Some(turn) = self.turn {
            verdict.summary = format!("It is for {} to move.", turn.name);
        }
        verdict
    }

    /// Only what the viewers take part in counts, since the names of other conversations would give those away.
    fn conversation_of(&self, step: &project::Step) -> Option<String> {
        let is_own = || self.model.actor(step).agent().is_some_and(|agent| self.viewers.contains(&agent));
        self.model.conversation(step).filter(|_| self.viewers.is_empty() || is_own())
    }

    /// Those of the steps around the cursor, in the order in which they come. None if there is only one.
    fn conversations(&self, cursor: usize) -> Vec<String> {
        let (mut names, first) = (Vec::new(), cursor.saturating_sub(STEPS_SEARCHED / 2));
        for name in self.steps()[first..].iter().take(STEPS_SEARCHED).filter_map(|step| self.conversation_of(step)) {
            names.extend((names.len() < MOST_CONVERSATIONS && !names.contains(&name)).then_some(name));
        }
        if names.len() > 1 { names } else { Vec::new() }
    }

    fn sequence(
        &self,
        state: &project::State,
        cursor: usize,
        first: Option<usize>,
        only: Option<&String>,
    ) -> (Panel, SequenceRows) {
        let is_shown = |position: &usize| self.conversation_of(&self.steps()[*position]).as_ref() == only;
        let shown = only.map(|_| Vec::from_iter((0..self.length()).filter(is_shown)));
        let made = cursor;
        let (count, cursor) =
            shown.as_ref().map_or((self.length(), cursor), |it| (it.len(), it.partition_point(|at| *at < cursor)));
        let first = first.unwrap_or(cursor.saturating_sub(STEPS_IN_A_WINDOW / 2)).min(count);
        let step = |row: usize| self.director().step(shown.as_ref().map_or(row, |shown| shown[row]), state);
        let mut steps = Vec::from_iter((first..count).take(STEPS_IN_A_WINDOW).map(step));
        self.model.mark_losses(&self.steps()[..made], &mut steps);
        steps
            .iter_mut()
            .for_each(|step| step.lost_by.retain(|it| self.viewers.is_empty() || self.viewers.contains(it)));
        (Panel::Sequence(steps), SequenceRows { first, cursor, count })
    }

    fn panel(
        &self,
        state: &project::State,
        cursor: usize,
        window: &Window,
        only: Option<&String>,
    ) -> (Panel, SequenceRows) {
        let panel = match (window, self.row_ranges) {
            (&Window::Social { page, keeps_unchanged }, Some(ranges)) => {
                let so_far = &ranges[..ranges.partition_point(|range| range.end <= cursor)];
                Panel::Social(self.table(so_far, page, keeps_unchanged, only))
            }
            (Window::Social { .. }, None) | (Window::Scenes, _) => match self.model.scenes(state) {
                Some(scenes) => Panel::Scenes(scenes),
                None => return self.sequence(state, cursor, None, only),
            },
            (&Window::Sequence { first }, _) => return self.sequence(state, cursor, first, only),
            (&Window::Agents { page }, _) => {
                let (agents, own) = (self.agents, if self.model.has_secrets() { self.viewers } else { self.people });
                let shown = if own.is_empty() { (0..agents.len()).collect() } else { own.to_vec() };
                let (page, pages) = turn_to(page, shown.len(), CARDS_ON_A_PAGE);
                let shown = shown.into_iter().skip(page * CARDS_ON_A_PAGE).take(CARDS_ON_A_PAGE);
                let cards = shown.map(|agent| self.model.card(state, &self.steps()[..cursor], agent, &agents[agent]));
                Panel::Agents { cards: cards.collect(), page, pages }
            }
        };
        (panel, SequenceRows::default())
    }

    /// A row of ticks or a deed may bear on any conversation, so it is always shown.
    fn table(&self, ranges: &[Range<usize>], page: usize, keeps_unchanged: bool, only: Option<&String>) -> Table {
        let conversation = |row: usize| self.model.conversation(&self.steps()[ranges[row].end - 1]);
        let shown = Vec::from_iter(
            (0..ranges.len()).filter(|row| only.is_none() || conversation(*row).is_none_or(|it| Some(&it) == only)),
        );
        let (page, pages) = turn_to(page, shown.len(), Table::MOST_ROWS);
        let end = shown.len() - page * Table::MOST_ROWS;
        let row = |row: &usize| {
            self.model.rows(self.steps(), &ranges[*row..=*row], row + 1, keeps_unchanged, self.director().words)
        };
        let mut rows = Vec::from_iter(shown[end.saturating_sub(Table::MOST_ROWS)..end].iter().flat_map(row));
        rows.iter_mut().for_each(|row| row.milestones.truncate(ENTRIES_IN_A_CELL));
        for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
            if cell.len() > ENTRIES_IN_A_CELL {
                let text = format!("… and {} more", cell.drain(ENTRIES_IN_A_CELL..).count());
                cell.push(Entry { text, change: Change::Kept, span: None });
            }
            cell.iter_mut().for_each(|entry| entry.text = abbreviate(std::mem::take(&mut entry.text), TERM_WIDTH));
        }
        Table { rows, page, pages }
    }
}

/// The nearest page that exists, and how many do.
fn turn_to(page: usize, items: usize, on_a_page: usize) -> (usize, usize) {
    let pages = items.div_ceil(on_a_page).max(1);
    (page.min(pages - 1), pages)
}
