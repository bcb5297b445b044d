//! How links, drafts and room journals spell a [`Decision`]. Nothing here may change: `docs/formats.md` has the format.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Decision, Limit, Marker, Move, MoveKind, Seating, Shows};

const MARK: &str = "mark";
const SEATINGS: [(Seating, &str); 3] =
    [(Seating::Person, "person"), (Seating::Program, "program"), (Seating::Pass, "pass")];
const LIMITS: [(Limit, &str); 4] =
    [(Limit::Steps, "steps"), (Limit::Clock, "clock"), (Limit::Bound, "bound"), (Limit::Search, "search")];

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct StoredDecision {
    actor: Option<String>,
    kind: String,
    path: String,
    terms: Vec<String>,
    bindings: Vec<(String, String)>,
}

fn word_for<T: PartialEq>(table: &[(T, &str)], value: T) -> String {
    table.iter().filter(|(own, _)| *own == value).map(|(_, word)| *word).collect()
}

fn meaning_of<T: Copy>(table: &[(T, &str)], word: &str) -> Option<T> {
    table.iter().find(|(_, own)| *own == word).map(|(value, _)| *value)
}

fn spell(shows: Shows) -> Vec<String> {
    match shows {
        Shows::Holding => vec!["holds".into()],
        Shows::Failing => vec!["fails".into()],
        Shows::Error => vec!["error".into()],
        Shows::Loop(start) => vec!["loop".into(), start.to_string()],
        Shows::CutOff(limit) => vec!["cut".into(), word_for(&LIMITS, limit)],
        Shows::End => vec!["end".into()],
        Shows::State => Vec::new(),
    }
}

fn read_shows(terms: &[String]) -> Option<Shows> {
    Some(match (terms.first()?.as_str(), &terms[1..]) {
        ("holds", []) => Shows::Holding,
        ("fails", []) => Shows::Failing,
        ("error", []) => Shows::Error,
        ("end", []) => Shows::End,
        ("cut", [word]) => Shows::CutOff(meaning_of(&LIMITS, word)?),
        ("loop", [start]) => Shows::Loop(start.parse().ok()?),
        _ => return None,
    })
}

impl StoredDecision {
    fn of(decision: Decision) -> StoredDecision {
        match decision {
            Decision::Move(Move { actor, kind, path, terms, bindings }) => {
                StoredDecision { actor, kind: kind.name().into(), path, terms, bindings }
            }
            Decision::Seat { agent, seating } => {
                StoredDecision { actor: Some(agent), kind: word_for(&SEATINGS, seating), ..StoredDecision::default() }
            }
            Decision::Mark(Marker { property, shows }) => {
                StoredDecision { kind: MARK.into(), path: property, terms: spell(shows), ..StoredDecision::default() }
            }
        }
    }

    fn read(self) -> Option<Decision> {
        let StoredDecision { actor, kind, path, terms, bindings } = self;
        Some(if kind == MARK {
            Decision::Mark(Marker { property: path, shows: read_shows(&terms).unwrap_or(Shows::State) })
        } else if let Some(seating) = meaning_of(&SEATINGS, &kind) {
            Decision::Seat { agent: actor.unwrap_or_default(), seating }
        } else {
            let kind = MoveKind::ALL.into_iter().find(|it| it.name() == kind)?;
            Decision::Move(Move { actor, kind, path, terms, bindings })
        })
    }
}

impl Serialize for Decision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredDecision::of(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Decision {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Decision, D::Error> {
        StoredDecision::deserialize(deserializer)?.read().ok_or_else(|| D::Error::custom("no such kind of move"))
    }
}
