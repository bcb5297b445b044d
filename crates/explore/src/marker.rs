//! A choice that makes no step: it ends a run where it shows something about a property.

use model::{Ending, Limit, Model, Move, Outcome};
use serde::{Deserialize, Serialize};

use crate::Runner;

const KIND: &str = "mark";
const LIMITS: [(Limit, &str); 4] =
    [(Limit::Steps, "steps"), (Limit::Clock, "clock"), (Limit::Bound, "bound"), (Limit::Search, "search")];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marker {
    /// Empty if the run only leads to a state of interest.
    pub property: String,
    pub shows: Shows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shows {
    Holding,
    Failing,
    /// The next step cannot be worked out.
    Error,
    /// The steps from this one on lead back to where they start, and the property fails for ever.
    Loop(usize),
    /// It was followed no further, so the property is undecided.
    CutOff(Limit),
    /// The run ends here, whatever the script would do next.
    End,
    State,
}

impl Marker {
    pub fn of(chosen: &Move) -> Option<Marker> {
        let terms: Vec<_> = (chosen.kind == KIND).then(|| chosen.terms.iter().map(String::as_str).collect())?;
        let shows = match terms[..] {
            ["holds"] => Shows::Holding,
            ["fails"] => Shows::Failing,
            ["error"] => Shows::Error,
            ["end"] => Shows::End,
            ["cut", word] => Shows::CutOff(LIMITS.into_iter().find(|(_, own)| *own == word)?.0),
            ["loop", start] => Shows::Loop(start.parse().ok()?),
            _ => Shows::State,
        };
        Some(Marker { property: chosen.path.clone(), shows })
    }

    /// As a link stores it.
    pub fn record(&self) -> Move {
        let terms = match self.shows {
            Shows::Holding => vec!["holds".into()],
            Shows::Failing => vec!["fails".into()],
            Shows::Error => vec!["error".into()],
            Shows::Loop(start) => vec!["loop".into(), start.to_string()],
            Shows::CutOff(limit) => {
                let word = LIMITS.into_iter().filter(|(own, _)| *own == limit).map(|(_, word)| word);
                ["cut"].into_iter().chain(word).map(String::from).collect()
            }
            Shows::End => vec!["end".into()],
            Shows::State => Vec::new(),
        };
        Move { kind: KIND.into(), path: self.property.clone(), terms, ..Move::default() }
    }

    /// How the run would end here by itself. If it would go on, it has reached a limit.
    pub(crate) fn ending<M: Model>(&self, model: &M, runner: &Runner<M>) -> Ending {
        if let Some(error) = (self.shows == Shows::Error).then(|| model.first_error(runner.state())).flatten() {
            return Ending::new(Outcome::Error, vec![error]);
        }
        if let Shows::CutOff(limit) = self.shows {
            let own = runner.clone().advance(model).err().filter(|ending| ending.limit == Some(limit));
            return own.unwrap_or(Ending::cut_off(limit, Vec::new()));
        }
        // A search that sets the rest of the script aside can end where the script would go on.
        let mut unscripted = runner.clone();
        unscripted.leave_script();
        let is_over = |ending: &Ending| ending.outcome == Outcome::Deadlock || self.shows == Shows::End;
        let unscripted = unscripted.advance(model).err().filter(is_over);
        runner
            .clone()
            .advance(model)
            .err()
            .filter(|_| self.shows != Shows::End)
            .or(unscripted)
            .unwrap_or(Ending::cut_off(Limit::Steps, Vec::new()))
    }
}
