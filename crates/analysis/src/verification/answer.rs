//! One verdict, with how far it reaches and whether it says anything.

use api::Gap;
use api::verification::{Answer, PropertyKind, Within};
use model::{Marker, Note, Shows};
use project::Step;
use verify::{Finding, Verifiable};

use super::{Verification, replay_of, words};

impl Verification {
    /// `for_ever` is what a search with no last time made of the same question. `extent` is that of this search.
    pub(super) fn answer(&self, own: &Finding<Step>, for_ever: Option<&Finding<Step>>, extent: Within) -> Answer {
        let is_late = own.holds.is_none() && own.gaps == [Gap::LastTime];
        // A run that goes past the last time is no run of this project, so only a proof carries over.
        let proof = for_ever.filter(|it| is_late && it.holds.is_some() && it.trace.is_none());
        let finding @ Finding { question, property, .. } = proof.unwrap_or(own);
        let is_refuted_later = for_ever.is_some_and(|it| it.holds == Some(false)) && finding.holds != Some(false);
        // Up to a last time no run goes on for ever, so to say that this holds so far would say nothing.
        let holds = finding.holds.filter(|_| !(is_refuted_later && *question == PropertyKind::NoStuckAgent));
        let has = |gap| finding.gaps.contains(&gap);
        let within = Within { time: extent.time.filter(|_| has(Gap::LastTime)), bound: has(Gap::Bound), ..extent };
        let name = property.map_or(question.name(), |it| &self.properties.claims.properties[it].name);
        let run = finding.trace.as_ref().map(|trace| {
            let shows = match (holds, trace.loop_start, finding.cut_by) {
                (_, Some(start), _) => Shows::Loop(start),
                (.., Some(gap)) => Shows::CutOff(gap.limit()),
                _ if *question == PropertyKind::NoError => Shows::Error,
                (Some(true), ..) => Shows::Holding,
                (Some(false), ..) => Shows::Failing,
                (None, ..) => Shows::State,
            };
            replay_of(self.subject.model(), &trace.steps, Marker { property: name.into(), shows })
        });
        let afterword = match for_ever.filter(|it| it.holds.is_some()) {
            _ if proof.is_some() => Some("This was shown with no last time, as under `clock(forever)`."),
            _ if is_refuted_later => Some("Under `clock(forever)` it fails."),
            Some(_) if is_late => Some("Under `clock(forever)` it holds."),
            _ if is_late && self.subject.can_forget_time() => Some("To settle it, use `clock(forever)`."),
            _ => finding.may_be_long.then_some("There may be a shorter run that shows it."),
        };
        let detail = match (finding.note.clone(), afterword) {
            (Some(note), Some(more)) => Some(Note { text: format!("{} {more}", note.text), ..note }),
            (note, more) => note.or(more.map(Note::new)),
        };
        let vacuity = self.vacuity(finding, holds);
        Answer {
            name: name.into(),
            question: *question,
            holds,
            gaps: finding.gaps.clone(),
            within,
            sentence: words::verdict(name, finding, holds, within, vacuity.as_ref().map(|note| &*note.text)),
            vacuity: vacuity.map(|note| self.sources.remark(note)),
            detail: detail.map(|note| self.sources.remark(note)),
            run,
            never_began: finding.never_began,
            holds_for_ever: for_ever.is_some_and(|it| it.holds == Some(true)),
        }
    }

    fn vacuity(&self, finding: &Finding<Step>, holds: Option<bool>) -> Option<Note> {
        let idle = match finding.property {
            _ if !finding.never_began || holds != Some(true) => None,
            Some(property) => {
                Some(Note::new("its left side never holds.").at(self.properties.claims.properties[property].span))
            }
            None => self.subject.defines_protocols().then(|| Note::new(words::NO_PROTOCOL_OPENED)),
        };
        finding.property.and_then(|property| self.properties.doubts.get(property)?.clone()).or(idle)
    }
}
