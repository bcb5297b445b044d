//! Says which reductions a search used, and what ruled the others out.

use api::verification::{Reduction, ReductionKind};
use model::Note;
use verify::{Reductions, Verifiable};

use super::Verification;

impl Verification {
    pub(super) fn reductions(&self, Reductions { symmetry, partial_order }: Reductions) -> Vec<Reduction> {
        let names = |group: &Vec<usize>| {
            let names = Vec::from_iter(group.iter().map(|agent| self.subject.id(*agent).to_string()));
            model::list(names.iter().map(String::as_str))
        };
        let among = |groups: Vec<Vec<usize>>| {
            format!(" among {}", Vec::from_iter(groups.iter().map(names)).join(", and among "))
        };
        let outcomes = [
            (ReductionKind::Symmetry, "Symmetry", symmetry.map(among)),
            (ReductionKind::PartialOrder, "Partial-order reduction", partial_order.map(|()| String::new())),
        ];
        let tell = |(kind, name, outcome): (_, &str, Result<String, Note>)| {
            let is_used = outcome.is_ok();
            let note = match outcome {
                Ok(how) => Note::new(format!("{name} was used{how}.")),
                Err(why) => Note { text: format!("{name} was not used, as {}.", why.text), ..why },
            };
            Reduction { kind, is_used, remark: self.sources.remark(note) }
        };
        outcomes.map(tell).into()
    }
}
