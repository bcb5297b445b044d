//! How a social state is shown.

use std::any::Any;

use api::view::{Badge, Card, Composer, Figure, Item, Label, Mood, Section, Subject, TERM_WIDTH, Watch};
use layer::{Countdown, Debt, LayerStep, RowContents, Shown, Words};
use syntax::abbreviate;

use super::{AclLayer, AclStep};
use crate::Step;
use crate::inspect::agents::{Duty, Strength};
use crate::inspect::table;
use crate::inspect::words::Teller;
use crate::run::state::Reputation;

const MOST_SUGGESTIONS: usize = 50;

impl Shown for AclLayer {
    fn decorate(&self, name: &str, figure: &mut Figure, words: Words) {
        let state = &self.state;
        let badge = |duty: Duty| {
            let (mood, words) = match duty.strength {
                Strength::Permitted => (Mood::May, "may send"),
                Strength::Obliged => (Mood::Must, "must send"),
                Strength::Committed => (Mood::Must, "committed to"),
                Strength::Pledged => (Mood::Idle, "has promised"),
            };
            Badge { mood, text: format!("{words} {}", duty.brief), about: duty.acts }
        };
        let (offences, roles): (Vec<_>, Vec<_>) = state.roles(name).into_iter().partition(|role| role == "violator");
        let offences = offences
            .into_iter()
            .chain(state.reputation(name).is_evicted.then(|| "evicted".into()))
            .map(|text| Badge::new(Mood::Trouble, text));
        figure.badges.splice(..0, offences.chain(state.duties(name, words.map(Teller)).into_iter().map(badge)));
        let label = |text: String| Label { about: vec![text.clone()], text };
        figure.roles.extend(roles.into_iter().filter(|_| self.rules.leads).map(label));
    }

    fn debts(&self, words: Words) -> Vec<Debt> {
        self.state.debts(words.map(Teller))
    }

    fn countdowns(&self) -> Vec<Countdown> {
        self.state.countdowns()
    }

    fn stage_goals(&self) -> &'static [(&'static str, usize)] {
        crate::Acl::GOALS
    }

    fn stage_answers(&self, goal: &logic::Term) -> Vec<logic::Term> {
        self.state.answers(goal)
    }

    fn add_to_card(&self, name: &str, card: &mut Card) {
        let (state, duties) = (&self.state, self.state.duties(name, None));
        let of_strength = |title, strength| {
            let duties = duties.iter().filter(|duty| {
                duty.strength == strength || strength == Strength::Committed && duty.strength == Strength::Pledged
            });
            Section::new(
                title,
                duties.map(|duty| Item { text: abbreviate(duty.text.clone(), TERM_WIDTH), span: duty.span }),
            )
        };
        let Reputation { out_of_turn, missed_deadlines, kept, broken, is_evicted, .. } = state.reputation(name);
        let open =
            duties.iter().filter(|duty| matches!(duty.strength, Strength::Committed | Strength::Pledged)).count();
        let mut reputation = vec![
            format!("acts not permitted: {out_of_turn}"),
            format!("commitments: {kept} kept, {open} open, {broken} broken"),
        ];
        reputation.extend((missed_deadlines > 0).then(|| format!("deadlines missed: {missed_deadlines}")));
        reputation.extend(is_evicted.then(|| "evicted".into()));
        card.sections.extend([
            Section::new(
                if self.rules.is_alone { "Role" } else { "Named as" },
                state.roles(name).into_iter().map(Item::plain),
            ),
            of_strength("May", Strength::Permitted),
            of_strength("Must", Strength::Obliged),
            of_strength("Committed to", Strength::Committed),
            Section::new("Reputation", reputation.into_iter().map(Item::plain)),
        ]);
    }

    fn watched(&self, Watch { subject, name }: &Watch) -> Vec<String> {
        let value = (*subject == Subject::Social).then(|| self.state.variable(name)).flatten();
        Vec::from_iter(value.map(|value| format!("It is `{value}`.")))
    }

    fn composer(&self) -> Option<Composer> {
        let (state, latest) = (&self.state, self.state.latest_conversation());
        let others = state.conversations().into_iter().rev().filter(|id| Some(id.as_str()) != latest);
        let conversations = latest.map(String::from).into_iter().chain(others).take(MOST_SUGGESTIONS).collect();
        Some(Composer::Act {
            performatives: self.rules.acl.performatives().into_iter().take(MOST_SUGGESTIONS).collect(),
            conversations,
        })
    }

    fn forms(&self, agent: &str, position: usize) -> Vec<api::view::Prompt> {
        let rank = self.state.agents.rank(agent);
        rank.map(|rank| self.rules.acl.specification.forms(&self.state, rank, position)).unwrap_or_default()
    }

    fn has_table(&self) -> bool {
        true
    }

    fn row(
        &self,
        before: Option<&dyn LayerStep>,
        steps: &[&dyn LayerStep],
        keeps_unchanged: bool,
        words: Words,
    ) -> RowContents {
        table::row(
            before.and_then(own),
            &Vec::from_iter(steps.iter().copied().filter_map(own)),
            keeps_unchanged,
            words.map(Teller),
        )
    }
}

fn own(step: &dyn LayerStep) -> Option<&Step> {
    (step as &dyn Any).downcast_ref::<AclStep>().map(|own| &own.step)
}
