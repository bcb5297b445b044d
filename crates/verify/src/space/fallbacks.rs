//! The moves of an agent at an `else` whose later branches take no letter, found one letter at a time.
//!
//! A move that takes a letter then depends on no other. One that takes none is left if no single letter takes it away.

use super::agent::{Move, NO_LETTER, Reaction};
use super::{PartsSpace, Signs, Survey};
use crate::subject::{Parts, World};

impl<P: Parts> PartsSpace<P> {
    /// Lists each move, with the place of the letter that it takes. False if some reaction is more than its moves.
    pub(super) fn list_with_fallbacks(
        &mut self,
        agent: usize,
        [situation, mailbox]: [u32; 2],
        world: &World,
        survey: &mut Survey<P>,
        found: &mut Vec<(u32, Option<usize>)>,
    ) -> bool {
        let alone = self.reaction(agent, [situation, NO_LETTER], world, survey);
        let mut is_plain = alone.signs == Signs::NONE;
        found.extend((alone.first..alone.end).map(|made| (made, None)));
        for place in self.agents[agent].mail.heads(mailbox) {
            let reaction = self.reaction(agent, [situation, self.agents[agent].mail.head(place)], world, survey);
            is_plain &= reaction.signs == Signs::NONE;
            if alone.first < alone.end {
                found.retain(|(made, place)| place.is_some() || self.has_the_like(reaction, *made));
            }
            let takes = |made: &u32| self.moves[*made as usize].taken != NO_LETTER;
            found.extend((reaction.first..reaction.end).filter(takes).map(|made| (made, Some(place))));
        }
        // Only now is it known that a run comes to these.
        let fallbacks = found.iter().filter(|(_, place)| is_plain && place.is_none());
        survey.reached.extend(fallbacks.filter_map(|(made, _)| self.move_spans[*made as usize]));
        is_plain
    }

    fn has_the_like(&self, reaction: Reaction, made: u32) -> bool {
        let gist = |made: u32| {
            let Move { local, taken, speech, first_delivery, deliveries_end, .. } = self.moves[made as usize];
            let deliveries = &self.deliveries[first_delivery as usize..deliveries_end as usize];
            (local, taken, speech, self.move_spans[made as usize], deliveries)
        };
        (reaction.first..reaction.end).any(|other| gist(other) == gist(made))
    }
}
