//! What a class has done: its runs, every move, and its measures beside those of the project's programs.

use std::collections::BTreeMap;

use analysis::simulation::{Simulator, Tally};
use api::class::{ClassResults, GroupRun};
use api::simulation::{Point, Series, Summary};
use api::{Problem, Replay, Report, Trace, counted, figures};
use export::csv::{text, write};
use serde_json::json;
use session::game::{Answered, Game};

use crate::class::{Class, Team};

const HEADINGS: [&str; 9] = ["round", "group", "step", "agent", "player", "moved_by", "kind", "peers", "subject"];
const SIMULATED_RUNS: u32 = 1_000;

/// Each with its round and its group, counted from 1.
fn ended(rounds: &[Vec<Team>]) -> impl Iterator<Item = (usize, usize, &Team)> {
    let all = (1..).zip(rounds).flat_map(|(round, teams)| (1..).zip(teams).map(move |(group, it)| (round, group, it)));
    all.filter(|(.., team)| team.group.is_over())
}

impl Class {
    /// In the order of the results' runs.
    pub fn reports(&self) -> impl Iterator<Item = Report> {
        ended(&self.rounds)
            .map(|(.., team)| team.group.game().report(Trace::Kept, &self.cast.table.sources, Vec::new()))
    }

    /// The simulation ends early once `is_late`.
    pub fn results(&mut self, is_late: impl Fn() -> bool) -> ClassResults {
        let run = |(round, group, team): (usize, usize, &Team)| GroupRun {
            round,
            group,
            players: self
                .cast
                .seats
                .iter()
                .zip(&team.players)
                .map(|(seat, it)| (seat.clone(), self.players[*it].name.clone()))
                .collect(),
            outcome: (!team.group.was_stopped()).then(|| team.group.game().ending().outcome),
            stand_ins: team.group.answers().iter().filter(|it| it.is_stand_in).count(),
            link: self.link(team.group.game().replay()),
        };
        let runs = Vec::from_iter(ended(&self.rounds).map(run));
        let stopped = runs.iter().filter(|run| run.outcome.is_none()).count();
        let mut remarks = Vec::from_iter(
            (stopped > 0).then(|| format!("The measures leave out {} that the host stopped.", counted(stopped, "run"))),
        );
        let answers = Vec::from_iter(
            ended(&self.rounds).filter(|it| !it.2.group.was_stopped()).flat_map(|it| it.2.group.answers()),
        );
        let stand_ins = answers.iter().filter(|it| it.is_stand_in).count();
        if stand_ins > 0 {
            let all = counted(answers.len(), "move");
            remarks.push(format!(
                "A program made {} of the class's {all}, for absent players.",
                figures(stand_ins as u64)
            ));
        }
        let study = self.study(is_late, &mut remarks).unwrap_or_else(|Problem { place, message, .. }| {
            remarks.push(format!("There are no measures. {}:{}: {message}", place.file, place.line));
            Vec::new()
        });
        ClassResults { csv: self.csv(&runs), runs, study, remarks }
    }

    /// The link to one of the runs in the results' simulation.
    pub fn simulated_run(&self, number: u32) -> Option<String> {
        self.link(self.cast.table.simulator.as_ref()?.replay(number))
    }

    fn link(&self, run: Replay) -> Option<String> {
        share::write_run_link(&self.terms.title, &self.cast.files, run).ok()
    }

    fn csv(&self, runs: &[GroupRun]) -> String {
        let mut rows = vec![Vec::from(HEADINGS.map(String::from))];
        for ((run, report), (.., team)) in runs.iter().zip(self.reports()).zip(ended(&self.rounds)) {
            let answers = team.group.answers();
            for (position, step) in report.steps.iter().enumerate() {
                let agent = step.agent.as_deref().unwrap_or_default();
                let seat = run.players.iter().position(|(seat, _)| seat == agent);
                let answer = answers.get(answers.partition_point(|it| it.steps.end <= position));
                let moved_by = match answer.filter(|it| it.steps.contains(&position)) {
                    Some(Answered { is_stand_in: true, .. }) => "stand-in",
                    Some(_) => "player",
                    None if agent.is_empty() => "",
                    None => "program",
                };
                let (player, kind) = (seat.map_or("", |seat| &run.players[seat].1), json!(step.kind));
                let words =
                    [agent, player, moved_by, kind.as_str().unwrap_or_default(), &step.peers.join(";"), &step.subject]
                        .map(text);
                rows.push(
                    [run.round, run.group, position + 1].map(|it| it.to_string()).into_iter().chain(words).collect(),
                );
            }
        }
        write(rows)
    }

    fn study(&mut self, is_late: impl Fn() -> bool, remarks: &mut Vec<String>) -> Result<Vec<Series>, Problem> {
        let Some(simulator) = &mut self.cast.table.simulator else {
            return project::check(&self.cast.files).into_iter().find(Problem::is_error).map_or(Ok(Vec::new()), Err);
        };
        let games = (0..).zip(ended(&self.rounds)).filter(|(_, (.., team))| !team.group.was_stopped());
        let (mut played, reasons) = tally_of(simulator, games.map(|(number, (.., team))| (number, team.group.game())))?;
        let mut tally = Tally::default();
        match &simulator.lack {
            Some(lack) => remarks.push(format!("There is no simulation. {}", lack.remark.text)),
            None => (0..SIMULATED_RUNS)
                .take_while(|number| *number == 0 || !is_late())
                .try_for_each(|number| simulator.run(number, &mut tally))?,
        }
        let series = |(name, summary): (&str, Summary)| Series {
            project: format!("{name}, in {}", counted(summary.runs as usize, "run")),
            param: None,
            second: None,
            points: vec![Point { value: None, summary }],
        };
        played.share_bars_with(&mut tally);
        let simulated = simulator.summary(&tally);
        simulator.reasons = reasons;
        let both = [("The class", simulator.summary(&played)), ("The programs", simulated)];
        simulator.reasons.clear();
        Ok(both.into_iter().filter(|(_, summary)| summary.runs > 0).map(series).collect())
    }
}

/// With why each game ended, by its number, since no seed can make it again.
fn tally_of<'a>(
    simulator: &mut Simulator,
    games: impl Iterator<Item = (u32, &'a Game)>,
) -> Result<(Tally, BTreeMap<u32, String>), Problem> {
    let (mut tally, mut reasons) = (Tally::default(), BTreeMap::new());
    for (number, game) in games {
        simulator.add(number, Some((game.steps(), game.ending().outcome)), &mut tally)?;
        reasons.insert(number, simulator.reason(game.ending()));
    }
    Ok((tally, reasons))
}
