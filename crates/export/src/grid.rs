//! A run's table: Table 1 in a language that has a social state, and otherwise its steps.

use api::view::{COLUMNS, Change, Entry, Row, Step};
use project::Composed;

use super::text::legible;
use super::{Budget, ExportError, Story, csv};

pub(super) struct Grid {
    /// Each heading, with its share of the width of a page.
    pub(super) columns: Vec<(&'static str, usize)>,
    pub(super) rows: Vec<Vec<Vec<Entry>>>,
}

impl Grid {
    pub(super) fn of(
        model: &Composed,
        steps: &[project::Step],
        story: &Story,
        budget: &mut Budget,
    ) -> Result<Grid, ExportError> {
        let Some(ranges) = model.row_ranges(steps) else {
            let columns = vec![("Step", 2), ("Kind", 3), ("Agent", 4), ("To or from", 5), ("Message or role", 20)];
            return Ok(Grid { columns, rows: story.steps.iter().map(|step| step_cells(step, story)).collect() });
        };
        let mut rows = Vec::new();
        for (range, number) in ranges.chunks(1).zip(1..) {
            for row in model.rows(steps, range, number, false, None) {
                budget.spend(row.cells.iter().flatten().map(|entry| entry.text.len()).sum(), row.steps.end - 1)?;
                rows.push(social_cells(row));
            }
        }
        let middle = COLUMNS.into_iter().zip([9, 9, 10, 10, 8]);
        Ok(Grid { columns: [("Row", 2)].into_iter().chain(middle).chain([("Violation", 7)]).collect(), rows })
    }

    pub(super) fn to_csv(&self) -> String {
        let headings = self.columns.iter().map(|(heading, _)| (*heading).into()).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(|cell| csv_field(cell)).collect::<Vec<_>>());
        csv::write([headings].into_iter().chain(rows))
    }
}

fn plain(texts: impl IntoIterator<Item = String>) -> Vec<Entry> {
    texts.into_iter().map(|text| Entry { text, change: Change::Kept, span: None }).collect()
}

fn step_cells(step: &Step, story: &Story) -> Vec<Vec<Entry>> {
    let name = |agent: &usize| story.agents[*agent].clone();
    vec![
        plain([(step.position + 1).to_string()]),
        plain([if step.is_refused() { "refused" } else { step.kind.name() }.into()]),
        plain(step.agent.iter().map(name)),
        plain(step.peers.iter().map(name)),
        plain([step.subject.clone()]),
    ]
}

fn social_cells(Row { number, act, violation, cells, .. }: Row) -> Vec<Vec<Entry>> {
    let first = [plain([number.to_string()]), plain([act.unwrap_or_else(|| "(time passes)".into())])];
    first.into_iter().chain(cells).chain([plain(violation.map(|reason| reason.replace('`', "")))]).collect()
}

/// Marks are words, since a spreadsheet takes a leading sign for the start of a formula.
fn csv_field(cell: &[Entry]) -> String {
    let line = |Entry { text, change, .. }: &Entry| {
        let word = match change {
            Change::Added => "added: ",
            Change::Changed => "changed: ",
            Change::Removed => "removed: ",
            Change::Kept => return csv::text(text),
        };
        word.chars().chain(legible(text)).collect::<String>()
    };
    cell.iter().map(line).collect::<Vec<_>>().join("\n")
}
