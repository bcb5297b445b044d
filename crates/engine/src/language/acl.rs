//! How a social state is shown.

use std::ops::Range;

use acl::{Acl, State, Step, Strength};
use syntax::abbreviate;

use super::{Language, TERM_WIDTH, numbered_rows, plain, section};
use crate::Social;
use crate::export::Datum;
use crate::view::{Badge, Card, Composer, Figure, Item, Mood, Row};

const MOST_SUGGESTIONS: usize = 50;

impl Language for Acl {
    fn figure(&self, state: &State, agent: usize, name: &str) -> Figure {
        let badge = |duty: acl::Duty| {
            let (mood, words) = match duty.strength {
                Strength::Permitted => (Mood::May, "may"),
                Strength::Obliged => (Mood::Must, "must"),
                Strength::Committed => (Mood::Must, "committed to"),
            };
            Badge { mood, text: format!("{words} {}", duty.brief) }
        };
        let (offences, roles): (Vec<_>, _) = state.roles(name).into_iter().partition(|role| role == "violator");
        let offences = offences
            .into_iter()
            .chain(state.reputation(name).is_evicted.then(|| "evicted".into()))
            .map(|text| Badge { mood: Mood::Trouble, text });
        Figure { agent, roles, mail: 0, badges: offences.chain(state.duties(name).into_iter().map(badge)).collect() }
    }

    fn card(&self, state: &State, _: &[Step], agent: usize, name: &str) -> Card {
        let duties = state.duties(name);
        let of_strength = |title, strength| {
            let duties = duties.iter().filter(|duty| duty.strength == strength);
            section(title, duties.map(|duty| Item { text: abbreviate(duty.text.clone(), TERM_WIDTH), span: duty.span }))
        };
        let acl::Reputation { out_of_turn, missed_deadlines, kept, broken, is_evicted } = state.reputation(name);
        let open = duties.iter().filter(|duty| duty.strength == Strength::Committed).count();
        let mut reputation = vec![
            format!("acts not permitted: {out_of_turn}"),
            format!("commitments: {kept} kept, {open} open, {broken} broken"),
        ];
        reputation.extend((missed_deadlines > 0).then(|| format!("deadlines missed: {missed_deadlines}")));
        reputation.extend(is_evicted.then(|| "evicted".into()));
        let sections = vec![
            section("Role", state.roles(name).into_iter().map(plain)),
            of_strength("May", Strength::Permitted),
            of_strength("Must", Strength::Obliged),
            of_strength("Committed to", Strength::Committed),
            section("Reputation", reputation.into_iter().map(plain)),
        ];
        Card { agent, sections, clause: Vec::new() }
    }

    fn variables(&self, state: &State, latest: Option<&Step>) -> Vec<(&'static str, Datum)> {
        let acl::Social { variables, propositions, contingent, persistent } =
            latest.map(Step::social).unwrap_or_default();
        vec![
            ("time", Datum::Number(state.time())),
            ("conversation", Datum::Text(state.latest_conversation().unwrap_or_default().into())),
            ("variables", Datum::Map(variables.into_iter().map(|(name, value)| (name, Datum::Text(value))).collect())),
            ("propositions", Datum::Set(propositions.into_iter().collect())),
            ("contingent", Datum::Set(contingent.into_iter().collect())),
            ("persistent", Datum::Set(persistent.into_iter().collect())),
        ]
    }

    fn clock(&self, state: &State) -> Option<u64> {
        Some(state.time())
    }

    fn composer(&self, state: &State) -> Option<Composer> {
        let latest = state.latest_conversation();
        let others = state.conversations().into_iter().rev().filter(|id| Some(id.as_str()) != latest);
        let conversations = latest.map(String::from).into_iter().chain(others).take(MOST_SUGGESTIONS).collect();
        Some(Composer::Act {
            performatives: self.performatives().into_iter().take(MOST_SUGGESTIONS).collect(),
            conversations,
        })
    }

    fn social(&self, step: &Step) -> Option<Social> {
        let acl::Social { variables, propositions, contingent, persistent } = step.social();
        Some(Social { variables: variables.into_iter().collect(), propositions, contingent, persistent })
    }

    fn row_ranges(&self, steps: &[Step]) -> Option<Vec<Range<usize>>> {
        Some(acl::rows(steps))
    }

    fn rows(&self, steps: &[Step], ranges: &[Range<usize>], first_number: usize, keeps_unchanged: bool) -> Vec<Row> {
        numbered_rows(self, steps, ranges, first_number, |range| acl::row(steps, range, keeps_unchanged))
    }
}
