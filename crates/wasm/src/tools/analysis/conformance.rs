//! Checks a log against the project.

use analysis::conformance::{Checker, Log, LogError};
use api::analysis::{AnalysisError, AnalysisReply};
use api::{File, counted};

use super::pace::Pace;

struct Reading<'a> {
    checker: Checker,
    log: Log<&'a [u8]>,
    error: Option<LogError>,
}

impl Reading<'_> {
    fn advance(&mut self) -> bool {
        let taken = self.log.next().map_or(Ok(false), |entry| self.checker.take(entry?));
        taken.unwrap_or_else(|error| {
            self.error = Some(error);
            false
        })
    }
}

pub(super) async fn check(files: &[File], log: &[u8], pace: Pace) -> Result<AnalysisReply, AnalysisError> {
    let unreadable = |error: LogError| AnalysisError::UnreadableLog(error.to_string());
    let checker = Checker::new(files, true)?;
    let mut reading = Reading { checker, log: Log::new(log).map_err(unreadable)?, error: None };
    let stop = pace.drive(&mut reading, Reading::advance, |it| counted(it.checker.count(), "message")).await;
    match (stop, reading.error) {
        (Some(_), _) => Err(AnalysisError::Abandoned),
        (_, Some(error)) => Err(unreadable(error)),
        _ => Ok(AnalysisReply::LogChecked(reading.checker.finish().into())),
    }
}
