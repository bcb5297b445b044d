//! How an institution is shown.

use std::rc::Rc;

use api::Json;
use api::chart::Chart;
use api::view::{Badge, Card, Composer, Figure, Item, Mood, Prompt, Section, Subject, TERM_WIDTH, Watch};
use layer::{Countdown, Debt, MOST_ON_STAGE, Shown, Words};
use logic::Term;

use super::InstitutionLayer;
use crate::inspect::agents::Owed;

use crate::run::state::Obligation;

fn spell(message: &Term, words: Words) -> String {
    words.and_then(|phrases| phrases.of(message)).map_or_else(|| message.to_string(), |it| format!("“{it}”"))
}

impl Shown for InstitutionLayer {
    fn decorate(&self, agent: &str, figure: &mut Figure, words: Words) {
        let Some(rank) = self.state.rank_of_name(agent) else { return };
        let badge = |Owed { message, .. }| Badge {
            mood: Mood::Must,
            text: format!("owes {}", spell(&message, words)),
            about: Vec::from_iter(message.parts().map(|(name, _)| name.into())),
        };
        figure.roles.splice(..0, self.institution().whereabouts(&self.state, rank));
        figure.badges.splice(..0, self.institution().obligations(&self.state, Some(rank)).map(badge));
    }

    fn debts(&self, words: Words) -> Vec<Debt> {
        let (institution, state) = (self.institution(), &self.state);
        let debt = |((agent, _), owed): (&(usize, u64), &Rc<Obligation>)| {
            let (debtor, creditor) = (state.name(*agent), state.name(institution.creditor(state, *agent, owed)?));
            let text = format!("{debtor} must say {} to {creditor}", spell(&owed.message, words));
            let acts = Vec::from_iter(owed.message.parts().map(|(name, _)| name.into()));
            Some(Debt { debtor, creditor, text, acts, is_due: true })
        };
        state.obligations.iter().take(MOST_ON_STAGE).filter_map(debt).collect()
    }

    fn countdowns(&self) -> Vec<Countdown> {
        let (institution, state) = (self.institution(), &self.state);
        let timeouts =
            state.instances.iter().filter(|(_, it)| it.is_running).take(MOST_ON_STAGE).filter_map(|(id, instance)| {
                let (ticks, _) = institution.charter.scenes[instance.scene?].timeout(instance.place)?;
                let ticks_left = instance.since.saturating_add(ticks).saturating_sub(state.clock);
                Some(Countdown { agent: None, label: institution.title(state, *id).replace('`', ""), ticks_left })
            });
        let deadlines = state.deadlines.iter().take(MOST_ON_STAGE).map(|(due, _, agent)| Countdown {
            agent: Some(state.name(*agent)),
            label: "due".into(),
            ticks_left: due.saturating_sub(state.clock),
        });
        timeouts.chain(deadlines).collect()
    }

    fn stage_goals(&self) -> &'static [(&'static str, usize)] {
        crate::Institution::GOALS
    }

    fn stage_answers(&self, goal: &Term) -> Vec<Term> {
        self.institution().answers(&self.state, goal)
    }

    fn add_to_card(&self, agent: &str, card: &mut Card) {
        let (institution, state, Some(rank)) = (self.institution(), &self.state, self.state.rank_of_name(agent)) else {
            return;
        };
        let waits = institution.waits(state, rank).into_iter().map(|(_, note)| (note.text, note.span));
        let owed = institution.obligations(state, Some(rank)).map(|owed| (owed.text, Some(owed.span)));
        card.sections.extend([
            Section::new("May play", institution.allowed(state, rank).iter().map(|role| Item::plain((*role).into()))),
            Section::new("Is", institution.whereabouts(state, rank).into_iter().map(|it| Item::plain(it.text))),
            Section::new("Pending", waits.chain(owed).map(|(text, span)| Item { text: text.replace('`', ""), span })),
        ]);
    }

    fn watched(&self, Watch { subject, name }: &Watch) -> Vec<String> {
        match subject {
            Subject::Property => self.institution().values_of(&self.state, name, TERM_WIDTH),
            Subject::Place(scene) => {
                let places = self.institution().places(&self.state, scene).into_iter();
                places.map(|(instance, place)| format!("{scene} {instance} is at `{place}`.")).collect()
            }
            _ => Vec::new(),
        }
    }

    fn composer(&self) -> Option<Composer> {
        Some(Composer::Operation)
    }

    fn forms(&self, agent: &str, position: usize) -> Vec<Prompt> {
        let rank = self.state.rank_of_name(agent);
        rank.map(|rank| self.institution().forms(&self.state, rank, position)).unwrap_or_default()
    }

    fn has_scenes(&self) -> bool {
        true
    }

    fn scenes(&self) -> Option<Json<Chart>> {
        Some(Json::of(&self.institution().chart(&self.state)))
    }
}
