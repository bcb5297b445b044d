//! What `package/index.ts` calls. Each argument and result is JSON, and a result is what the command would print.

use analysis::conformance::{Checker, conform};
use analysis::table::Table;
use analysis::verification::Verification;
use api::seat::ToProgram;
use api::verification::Scope;
use api::{File, Gap, MAX_PROJECT_BYTES, Options, Replay, Setup, Trace, check_names, json};
use colloquy_wasm::is_short_of_memory;
use serde_json::json;
use session::game::{Game, Next};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, broken, read};

fn read_files(text: &str) -> Result<Vec<File>, Failure> {
    let given: Vec<File> = read("the files", text)?;
    check_names(given.iter().map(|file| file.name.as_str()))?;
    if given.iter().map(|file| file.text.len()).sum::<usize>() > MAX_PROJECT_BYTES {
        return Err("That is more than 2 MB of text, which is the limit for a project.".into());
    }
    given.into_iter().map(|File { name, text }| Ok(File::from_bytes(name, text.into_bytes())?)).collect()
}

#[wasm_bindgen]
pub fn check(files: &str) -> Result<String, Failure> {
    let files = read_files(files)?;
    let problems = project::check(&files);
    Ok(json::with_fixes(json::problems(&problems), &problems, &files).to_string())
}

#[wasm_bindgen]
pub fn verify(files: &str, max_states: Option<u32>, assume: bool) -> Result<String, Failure> {
    let (files, usual) = (read_files(files)?, Scope::default());
    let scope = Scope { max_states: max_states.map_or(usual.max_states, |it| it as usize), assume, ..usual };
    let mut verification = Verification::new(&files, scope).map_err(|problems| broken(&problems, &files))?;
    let mut stop = None;
    while stop.is_none() && verification.advance() {
        stop = is_short_of_memory().then_some(Gap::Memory);
    }
    let findings = verification.finish(stop);
    let replay = |run: &Replay| session::replay(&files, run, Trace::WithStates).ok();
    let runs = Vec::from_iter(findings.results.iter().map(|answer| answer.run.as_ref().and_then(replay)));
    Ok(json::with_fixes(json::findings(&findings, &runs, &files), &findings.warnings, &files).to_string())
}

#[wasm_bindgen(js_name = conform)]
pub fn check_log(files: &str, log: &[u8]) -> Result<String, Failure> {
    let files = read_files(files)?;
    let mut checker = Checker::new(&files, false).map_err(|problems| broken(&problems, &files))?;
    let warnings = std::mem::take(&mut checker.warnings);
    Ok(json::with_fixes(json::conformance(&conform(checker, log)?, &warnings), &warnings, &files).to_string())
}

#[wasm_bindgen]
pub struct Run {
    files: Vec<File>,
    table: Table,
    game: Game,
}

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(constructor)]
    pub fn new(files: &str, options: &str, seats: &str) -> Result<Run, Failure> {
        let (files, options) = (read_files(files)?, read::<Options>("the options", options)?);
        let table = Table::new(&files, options).map_err(|problems| broken(&problems, &files))?;
        let game = table.game(options, &read::<Vec<String>>("the seats", seats)?)?;
        Ok(Run { files, table, game })
    }

    pub fn advance(&mut self) -> String {
        match self.game.advance() {
            Next::Moved => json!({ "type": "step", "step": self.latest_step() }),
            Next::Turn(_, turn) => json!(ToProgram::Turn(*turn)),
            Next::Over => json!({ "type": "end", "outcome": self.game.ending().outcome }),
        }
        .to_string()
    }

    /// Gives the step that the answer has made, if it has made one.
    pub fn answer(&mut self, answer: &str) -> Result<String, Failure> {
        let before = self.game.steps().len();
        self.game.answer(&read("the answer", answer)?)?;
        Ok(json!((self.game.steps().len() > before).then(|| self.latest_step())).to_string())
    }

    /// False if it has stopped at a seat's turn.
    pub fn finish(&mut self) -> bool {
        loop {
            match self.game.advance() {
                Next::Moved => {}
                next => return matches!(next, Next::Over),
            }
        }
    }

    pub fn report(&self) -> String {
        let report = self.game.report(Trace::WithStates, &self.table.sources, self.table.warnings.clone());
        json::with_fixes(json::report(&report), &report.warnings, &self.files).to_string()
    }

    pub fn share(&self) -> Result<String, Failure> {
        Ok(share::write_run_link("", &self.files, self.game.replay())?)
    }

    pub fn export(&self, format: &str) -> Result<String, Failure> {
        let Replay { options, choices } = self.game.replay();
        let format = api::Format::ALL.into_iter().find(|it| format!("{it:?}").eq_ignore_ascii_case(format));
        let format = format.ok_or("The formats are svg, mermaid, csv, latex, itf and animation.")?;
        Ok(export::export(&Setup { files: self.files.clone(), options, choices }, format)?.text)
    }

    fn latest_step(&self) -> Option<json::JsonStep> {
        self.game.latest_step().as_ref().map(json::JsonStep::of)
    }
}
