//! An exercise's checks.

use colloquy_web::analysis::{Bulletin, Excuse};
use engine::File;
use engine::exercise::{Marking, Sheet};
use engine::share::Exercise;

use crate::pace::Pace;

pub(crate) async fn mark(exercise: &Exercise, answer: Option<Vec<File>>, pace: Pace) -> Result<Bulletin, Excuse> {
    let sheet = Sheet::sound(exercise)?;
    let answer = answer.or_else(|| sheet.solved()).ok_or("The exercise has no solution.".to_owned())?;
    let mut marking = Marking::new(&sheet, answer);
    let stop = pace.drive(&mut marking, Marking::advance, |_| String::new()).await;
    Ok(Bulletin::Marked(marking.finish(stop)))
}
