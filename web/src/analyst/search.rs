//! The tasks that visit every state.

use colloquy_web::analysis::{Bulletin, Excuse, Verified};
use engine::promela::{Refused, Translated, Translation};
use engine::verification::{Counts, Findings, Scope, Verification};
use engine::{File, counted, figures};

use crate::pace::Pace;

fn tell(Counts { states, moves }: Counts) -> String {
    format!("{}, {} move{}", counted(states, "state"), figures(moves), if moves == 1 { "" } else { "s" })
}

pub(crate) async fn verify(files: &[File], scope: Scope, pace: Pace) -> Result<Bulletin, Excuse> {
    let mut verification = Verification::new(files, scope)?;
    let stop = pace.drive(&mut verification, Verification::advance, |it| tell(it.counts())).await;
    let Findings { counts, results, lack, cut, caveats, more_time, suggestion, opening_act, unreached, graph, .. } =
        verification.finish(stop);
    if let Some(lack) = lack {
        return Err(lack.into());
    }
    let graph = serde_json::to_string(&graph).ok().filter(|_| !graph.is_empty());
    let extent = format!("{}, in {}", tell(counts), pace.elapsed());
    Ok(Bulletin::Verified(
        Verified { extent, results, cut, caveats, more_time, suggestion, opening_act, unreached, graph }.into(),
    ))
}

pub(crate) async fn promela(files: &[File], scope: Scope, pace: Pace) -> Result<Bulletin, Excuse> {
    let excuse = |refused| match refused {
        Refused::Source(problems) => Excuse::from(problems),
        Refused::Because(why) => why.into(),
    };
    let mut translation = Translation::new(files, scope).map_err(excuse)?;
    let stop = pace.drive(&mut translation, Translation::advance, |it| tell(it.counts())).await;
    let Translated { text, left_out } = translation.finish(stop).map_err(excuse)?;
    Ok(Bulletin::Promela { model: text, left_out })
}
