//! How an institution is shown.

use api::Json;
use api::chart::Chart;
use api::view::{Badge, Card, Composer, Figure, Item, Mood, Prompt, Section, Subject, TERM_WIDTH, Watch};
use layer::Shown;

use super::InstitutionLayer;
use crate::inspect::agents::Owed;

impl Shown for InstitutionLayer {
    fn decorate(&self, agent: &str, figure: &mut Figure) {
        let Some(rank) = self.state.rank_of_name(agent) else { return };
        let badge = |Owed { message, .. }| Badge {
            mood: Mood::Must,
            text: format!("owes {message}"),
            about: Vec::from_iter(message.parts().map(|(name, _)| name.into())),
        };
        figure.roles.splice(..0, self.institution().whereabouts(&self.state, rank));
        figure.badges.splice(..0, self.institution().obligations(&self.state, Some(rank)).map(badge));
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
