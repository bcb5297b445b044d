//! An exercise's checks.

use api::analysis::{AnalysisError, AnalysisReply};
use api::marking::ExerciseError;
use api::{Exercise, File};
use exercise::{Marking, Sheet};

use super::pace::Pace;

pub(super) async fn mark(
    exercise: &Exercise,
    answer: Option<Vec<File>>,
    pace: Pace,
) -> Result<AnalysisReply, AnalysisError> {
    let sheet = Sheet::sound(exercise)?;
    let answer = answer.or_else(|| sheet.solved()).ok_or(ExerciseError::NoSolution)?;
    let mut marking = Marking::new(&sheet, answer);
    let stop = pace.drive(&mut marking, Marking::advance, |_| String::new()).await;
    Ok(AnalysisReply::Marked(marking.finish(stop)))
}
