//! What a host prints once its game is over.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use api::class::{ClassResults, GroupRun};
use api::simulation::Series;
use api::{Report, json};
use class::Class;
use serde_json::{Value, json};

use crate::error::{Error, cannot};
use crate::{Done, Status, print, simulate};

const LONGEST_SIMULATION: Duration = Duration::from_secs(2);

pub(super) fn tell(class: &mut Class, csv: Option<&Path>, as_json: bool, out: &mut impl Write) -> Result<Done, Error> {
    let start = Instant::now();
    let mut results = class.results(|| start.elapsed() > LONGEST_SIMULATION);
    results.study.iter_mut().for_each(forget_seeds);
    let written =
        if as_json { writeln!(out, "{}", to_json(&results, class.reports())) } else { in_words(&results, out) };
    // The runs are printed first, so that a file which cannot be written loses nothing.
    if let Some(path) = csv {
        std::fs::write(path, results.csv).map_err(cannot(format!("write {}", path.display())))?;
    }
    Ok((Status::Well, written))
}

/// No seed repeats what people have done.
fn forget_seeds(series: &mut Series) {
    for summary in series.points.iter_mut().map(|point| &mut point.summary) {
        summary
            .outcomes
            .iter_mut()
            .chain(&mut summary.properties)
            .for_each(|it| (it.sample, it.exception) = (None, None));
        summary.measures.iter_mut().flat_map(|measure| &mut measure.bars).for_each(|bar| bar.sample = None);
    }
}

fn to_json(results: &ClassResults, reports: impl Iterator<Item = Report>) -> Value {
    let run = |(GroupRun { round, group, players, stand_ins, link, .. }, report): (&GroupRun, Report)| {
        let mut run = json::report(&report);
        (run["round"], run["group"], run["stand_ins"], run["link"]) =
            (json!(round), json!(group), json!(stand_ins), json!(link));
        run["players"] = players.iter().cloned().collect();
        run
    };
    let mut object = json::study(&results.study);
    (object["runs"], object["remarks"]) = (results.runs.iter().zip(reports).map(run).collect(), json!(results.remarks));
    object
}

fn in_words(ClassResults { runs, study, remarks, .. }: &ClassResults, out: &mut impl Write) -> io::Result<()> {
    for GroupRun { round, group, players, outcome, link, .. } in runs {
        let cast = Vec::from_iter(players.iter().map(|(seat, name)| format!("{name} as {seat}")));
        let (cast, outcome) = (api::list(cast.iter().map(String::as_str)), outcome.map_or("stopped", |it| it.name()));
        writeln!(out, "\nRound {round}, group {group}, with {}: {outcome}", print::inert(&cast))?;
        writeln!(out, "{}", link.as_deref().unwrap_or("The run is too long for a link."))?;
    }
    writeln!(out)?;
    simulate::tabulate(study, out)?;
    remarks.iter().try_for_each(|remark| writeln!(out, "{}", print::plain(remark)))
}
