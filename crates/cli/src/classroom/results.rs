//! What a host prints once its game is over.

use std::io::Write;
use std::path::Path;

use api::{Trace, json};
use class::Class;
use export::csv::{text, write};
use serde_json::json;

use crate::error::{Error, cannot};
use crate::{Done, Status, links, print};

const HEADINGS: [&str; 8] = ["round", "group", "step", "player", "agent", "kind", "peers", "subject"];

pub(super) fn tell(class: &Class, csv: Option<&Path>, as_json: bool, out: &mut impl Write) -> Result<Done, Error> {
    let (mut runs, mut lines, mut rows) = (Vec::new(), String::new(), vec![Vec::from(HEADINGS.map(String::from))]);
    for (round, group, names, game) in class.runs() {
        let (report, link) = (
            game.report(Trace::Kept, &class.table.sources, Vec::new()),
            links::of_run(&class.terms.files, game.replay()),
        );
        let players = Vec::from_iter(class.terms.seats.iter().map(String::as_str).zip(names));
        for (number, step) in (1_usize..).zip(&report.steps) {
            let agent = step.agent.as_deref().unwrap_or_default();
            let player = players.iter().find(|(seat, _)| *seat == agent).map_or("", |(_, name)| name);
            let kind = json!(step.kind);
            let words =
                [player, agent, kind.as_str().unwrap_or_default(), &step.peers.join(";"), &step.subject].map(text);
            rows.push([round, group, number].map(|it| it.to_string()).into_iter().chain(words).collect());
        }
        let cast = api::list(
            players
                .iter()
                .map(|(seat, name)| format!("{name} as {seat}"))
                .collect::<Vec<_>>()
                .iter()
                .map(String::as_str),
        );
        let outcome = report.verdict.outcome.name();
        lines += &format!(
            "\nRound {round}, group {group}, with {}: {outcome}\n{}\n",
            print::inert(&cast),
            link.as_deref().unwrap_or_default()
        );
        let mut run = json::report(&report);
        (run["round"], run["group"], run["link"]) = (json!(round), json!(group), json!(link));
        run["players"] = players.into_iter().collect();
        runs.push(run);
    }
    let written = match as_json {
        true => writeln!(out, "{}", json!({ "version": json::VERSION, "runs": runs })),
        false => write!(out, "{lines}"),
    };
    // The runs are printed first, so that a file which cannot be written loses nothing.
    if let Some(path) = csv {
        std::fs::write(path, write(rows)).map_err(cannot(format!("write {}", path.display())))?;
    }
    Ok((Status::Well, written))
}
