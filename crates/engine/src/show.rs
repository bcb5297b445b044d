//! A finished run, which gives a view of any of its moments.

use std::collections::BTreeSet;
use std::ops::Range;

use explore::{Choice, Seating, Settings, Timeline};
use model::{EventKind, Move, Outcome, Refusal};
use syntax::abbreviate;

use crate::Verdict;
use crate::language::{Language, TERM_WIDTH};
use crate::moves::next_moves;
use crate::remark::Sources;
use crate::view::{Entry, Figure, Focus, Mark, NextMove, NextMoves, Panel, Stage, Step, Table, View, Window};

const FIGURES_ON_STAGE: usize = 12;
const BADGES_ON_A_FIGURE: usize = 4;
const STEPS_IN_A_WINDOW: usize = 120;
const ROWS_ON_A_PAGE: usize = 30;
const ENTRIES_IN_A_CELL: usize = 40;
const CARDS_ON_A_PAGE: usize = 6;

/// A run in any language.
pub(crate) trait Shown {
    fn length(&self) -> usize;

    /// Who makes a step and where it stands in the source, in words that survive an edit.
    fn signature(&self, position: usize) -> (Option<&str>, String);

    /// Runs again with this move at `cursor`, and without the choices after it. Gives the cursor after the move.
    fn choose(&mut self, cursor: usize, chosen: &Move) -> Result<usize, Refusal>;

    /// The choices that the run makes.
    fn choices(&self) -> &[Choice];

    fn view(&self, focus: &Focus) -> View;
}

pub(crate) struct Run<L: Language> {
    model: Box<L>,
    sources: Sources,
    settings: Settings,
    course: Course<L>,
}

/// All that a choice changes.
struct Course<L: Language> {
    choices: Vec<Choice>,
    timeline: Timeline<L>,
    agents: Vec<String>,
    /// Those of them whom the person plays.
    people: Vec<usize>,
    row_ranges: Option<Vec<Range<usize>>>,
}

impl<L: Language> Course<L> {
    fn new(model: &L, settings: Settings, mut choices: Vec<Choice>) -> Self {
        let timeline = Timeline::run(model, settings, &choices);
        choices.truncate(timeline.choices_made);
        let (mut agents, row_ranges) = (model.agents(&timeline.last_state), model.row_ranges(&timeline.steps));
        // In an ACL run, the person's agent may have yet to appear.
        agents.extend(Vec::from_iter(timeline.people.iter().filter(|name| !agents.contains(name)).cloned()));
        let people = (0..agents.len()).filter(|agent| timeline.people.contains(&agents[*agent])).collect();
        Course { choices, timeline, agents, people, row_ranges }
    }
}

impl<L: Language> Shown for Run<L> {
    fn length(&self) -> usize {
        self.steps().len()
    }

    fn signature(&self, position: usize) -> (Option<&str>, String) {
        let step = &self.steps()[position];
        (self.model.actor(step).agent().map(|agent| self.course.agents[agent].as_str()), self.model.path(step))
    }

    fn choose(&mut self, cursor: usize, chosen: &Move) -> Result<usize, Refusal> {
        let (timeline, length) = (&self.course.timeline, self.length());
        let is_over = cursor == length && timeline.ending.outcome != Outcome::NeedsInput;
        let (at, chosen, cursor) = match Seating::of(chosen) {
            // Where nothing is left to play, the person starts the run again.
            Some(Seating::Person) if is_over => (0, chosen.clone(), 0),
            Some(Seating::Person | Seating::Pass) => (cursor, chosen.clone(), cursor),
            // The moves that they have made stay.
            Some(Seating::Program) => (length, chosen.clone(), cursor),
            None => {
                let step = self.model.resolve(&timeline.state_at(&self.model, cursor), chosen)?;
                (cursor, self.model.record(&step), cursor + 1)
            }
        };
        let is_kept = |choice: &&Choice| choice.at < at || (choice.at == at && Seating::of(&choice.chosen).is_some());
        let mut choices: Vec<_> = self.course.choices.iter().filter(is_kept).cloned().collect();
        // Going back in the run changes neither whom the person plays, nor whom they have handed back.
        let kept_seats = self.course.choices[choices.len()..]
            .iter()
            .filter(|choice| matches!(Seating::of(&choice.chosen), Some(Seating::Person | Seating::Program)));
        choices.extend(kept_seats.map(|choice| Choice { at, ..choice.clone() }).chain([Choice { at, chosen }]));
        self.course = Course::new(&self.model, self.settings, choices);
        Ok(cursor)
    }

    fn choices(&self) -> &[Choice] {
        &self.course.choices
    }

    fn view(&self, focus: &Focus) -> View {
        let Course { choices, timeline, agents, people, .. } = &self.course;
        let cursor = focus.cursor.min(self.length());
        let state = timeline.state_at(&self.model, cursor);
        let step = cursor.checked_sub(1).map(|position| self.step(position, &state));
        let mut view = View {
            agents: agents.clone(),
            length: self.length(),
            cursor,
            stage: self.stage(&state, step.as_ref()),
            step,
            panel: self.panel(&state, cursor, &focus.window),
            has_social_state: self.course.row_ranges.is_some(),
            next: self.next_moves(&state, cursor, focus.breadth),
            verdict: self.verdict(),
            chosen: choices
                .iter()
                .filter(|choice| Seating::of(&choice.chosen).is_none())
                .map(|choice| choice.at)
                .collect(),
            people: people.clone(),
            turn: timeline.turn.as_ref().and_then(|turn| agents.iter().position(|name| *name == turn.name)),
        };
        view.narrow_to_people();
        view
    }
}

impl<L: Language> Run<L> {
    pub(crate) fn new(model: Box<L>, sources: Sources, settings: Settings, choices: Vec<Choice>) -> Self {
        Run { course: Course::new(&model, settings, choices), model, sources, settings }
    }

    fn steps(&self) -> &[L::Step] {
        &self.course.timeline.steps
    }

    fn next_moves(&self, state: &L::State, cursor: usize, breadth: usize) -> NextMoves {
        let turn = self.course.timeline.turn.as_ref().filter(|_| cursor == self.length());
        let planned = self.steps().get(cursor).or(turn.and_then(|turn| turn.scripted.as_ref()));
        let mut next = next_moves(&*self.model, state, planned, &self.course.people, breadth, &self.sources);
        if let Some(turn) = turn.filter(|turn| turn.may_pass) {
            let (sentence, chosen) = (format!("{} lets the turn pass", turn.name), Seating::Pass.for_agent(&turn.name));
            next.moves.push(NextMove { agent: None, sentence, is_planned: false, chosen });
        }
        next
    }

    fn verdict(&self) -> Verdict {
        let timeline = &self.course.timeline;
        let mut verdict = Verdict::new(&*self.model, timeline.ending.clone(), &self.sources);
        if timeline.has_left_script && verdict.outcome == Outcome::Completed {
            verdict.summary = "The rest of the script is set aside, so any further move is yours.".into();
        }
        if let Some(turn) = &timeline.turn {
            verdict.summary = format!("It is for {} to move.", turn.name);
        }
        verdict
    }

    fn step(&self, position: usize, at_cursor: &L::State) -> Step {
        Step::of(&*self.model, &self.steps()[position], position, at_cursor, TERM_WIDTH)
    }

    fn stage(&self, state: &L::State, step: Option<&Step>) -> Stage {
        let involved = step.into_iter().flat_map(|step| step.agent.iter().chain(&step.peers)).copied();
        let mut on_stage = BTreeSet::new();
        for agent in involved.chain(self.course.people.iter().copied()).chain(0..self.course.agents.len()) {
            if on_stage.len() < FIGURES_ON_STAGE {
                on_stage.insert(agent);
            }
        }
        let figure = |agent: usize| -> Figure {
            let mut figure = self.model.figure(state, agent, &self.course.agents[agent]);
            figure.roles.truncate(BADGES_ON_A_FIGURE);
            if figure.badges.len() > BADGES_ON_A_FIGURE {
                figure.badges.truncate(BADGES_ON_A_FIGURE);
                figure.badges[BADGES_ON_A_FIGURE - 1].text = "and more".into();
            }
            figure
        };
        Stage { figures: on_stage.into_iter().map(figure).collect(), clock: self.model.clock(state) }
    }

    fn panel(&self, state: &L::State, cursor: usize, window: &Window) -> Panel {
        let sequence = |first: Option<usize>| {
            let first = first.unwrap_or(cursor.saturating_sub(STEPS_IN_A_WINDOW / 2));
            let positions = (first..self.length()).take(STEPS_IN_A_WINDOW);
            Panel::Sequence(positions.map(|position| self.step(position, state)).collect())
        };
        match (window, &self.course.row_ranges) {
            (&Window::Social { page, keeps_unchanged }, Some(ranges)) => {
                let so_far = &ranges[..ranges.partition_point(|range| range.end <= cursor)];
                Panel::Social(self.table(so_far, page, keeps_unchanged))
            }
            (Window::Social { .. }, None) => sequence(None),
            (&Window::Sequence { first }, _) => sequence(first),
            (&Window::Agents { page }, _) => {
                let Course { agents, people, .. } = &self.course;
                let shown = if people.is_empty() { (0..agents.len()).collect() } else { people.clone() };
                let (page, pages) = turn_to(page, shown.len(), CARDS_ON_A_PAGE);
                let shown = shown.into_iter().skip(page * CARDS_ON_A_PAGE).take(CARDS_ON_A_PAGE);
                let cards = shown.map(|agent| self.model.card(state, &self.steps()[..cursor], agent, &agents[agent]));
                Panel::Agents { cards: cards.collect(), page, pages }
            }
        }
    }

    fn table(&self, ranges: &[Range<usize>], page: usize, keeps_unchanged: bool) -> Table {
        let (page, pages) = turn_to(page, ranges.len(), ROWS_ON_A_PAGE);
        let end = ranges.len() - page * ROWS_ON_A_PAGE;
        let first = end.saturating_sub(ROWS_ON_A_PAGE);
        let mut rows = self.model.rows(self.steps(), &ranges[first..end], first + 1, keeps_unchanged);
        for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
            if cell.len() > ENTRIES_IN_A_CELL {
                let text = format!("… and {} more", cell.drain(ENTRIES_IN_A_CELL..).count());
                cell.push(Entry { text, mark: Mark::Kept, span: None });
            }
            cell.iter_mut().for_each(|entry| entry.text = abbreviate(std::mem::take(&mut entry.text), TERM_WIDTH));
        }
        Table { rows, page, pages }
    }
}

impl Step {
    /// With each term cut to about `width` bytes.
    pub(crate) fn of<L: Language>(
        model: &L,
        step: &L::Step,
        position: usize,
        at_cursor: &L::State,
        width: usize,
    ) -> Step {
        let model::Event { kind, peers, subject, sentence, violation, spans } = model.event(step, width);
        let is_unread = |peer: &usize| kind == EventKind::Send && model.is_unread(at_cursor, *peer, position);
        let (agent, unread_by) = (model.actor(step).agent(), peers.iter().copied().filter(is_unread).collect());
        Step { position, kind, agent, peers, unread_by, subject, sentence, violation, spans }
    }
}

/// The nearest page that exists, and how many do.
fn turn_to(page: usize, items: usize, on_a_page: usize) -> (usize, usize) {
    let pages = items.div_ceil(on_a_page).max(1);
    (page.min(pages - 1), pages)
}
