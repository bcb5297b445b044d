//! The tasks that visit every state.

use analysis::promela::{Refused, Translated, Translation};
use analysis::verification::Verification;
use api::analysis::{AnalysisError, AnalysisReply, Verified};
use api::verification::{Counts, Findings, Scope};
use api::{File, Json, counted, figures};

use super::pace::Pace;

fn tell(Counts { states, moves }: Counts) -> String {
    format!("{}, {} move{}", counted(states, "state"), figures(moves), if moves == 1 { "" } else { "s" })
}

pub(super) async fn verify(files: &[File], scope: Scope, pace: Pace) -> Result<AnalysisReply, AnalysisError> {
    let mut verification = Verification::new(files, scope)?;
    let stop = pace.drive(&mut verification, Verification::advance, |it| tell(it.counts())).await;
    let Findings { counts, results, lack, cut, caveats, more_time, suggestion, opening_act, unreached, graph, .. } =
        verification.finish(stop);
    if let Some(lack) = lack {
        return Err(lack.into());
    }
    let graph = (!graph.is_empty()).then(|| Json::of(&graph));
    let extent = format!("{}, in {}", tell(counts), pace.elapsed());
    Ok(AnalysisReply::Verified(
        Verified { extent, results, cut, caveats, more_time, suggestion, opening_act, unreached, graph }.into(),
    ))
}

pub(super) async fn promela(files: &[File], scope: Scope, pace: Pace) -> Result<AnalysisReply, AnalysisError> {
    let excuse = |refused| match refused {
        Refused::Source(problems) => AnalysisError::from(problems),
        Refused::Because(why) => AnalysisError::NoPromela(why),
    };
    let mut translation = Translation::new(files, scope).map_err(excuse)?;
    let stop = pace.drive(&mut translation, Translation::advance, |it| tell(it.counts())).await;
    let Translated { text, left_out } = translation.finish(stop).map_err(excuse)?;
    Ok(AnalysisReply::Promela { model: text, left_out })
}
