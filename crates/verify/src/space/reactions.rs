//! What one agent does with its mail. The model is asked once, and the answer serves in every state.

use api::Gap;
use model::Later;

use super::agent::{Delivery, Move, NO_LETTER, Reaction};
use super::{PartsSpace, Signs, Survey};
use crate::intern;
use crate::subject::{LocalMove, Parts};

impl<P: Parts> PartsSpace<P> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn reaction(&mut self, agent: usize, situation: u32, letter: u32, survey: &mut Survey<P>) -> Reaction {
        let known = self.agents[agent].reactions.get(situation, letter);
        known.unwrap_or_else(|| self.add_reaction(agent, situation, letter, survey))
    }

    #[cold]
    fn add_reaction(&mut self, agent: usize, situation: u32, letter: u32, survey: &mut Survey<P>) -> Reaction {
        let reaction = self.work_out_reaction(agent, situation, &[letter], survey);
        self.agents[agent].reactions.set(situation, letter, reaction);
        reaction
    }

    /// For an agent that reads all its mail at once.
    pub(super) fn mailbox_reaction(
        &mut self,
        agent: usize,
        situation: u32,
        mailbox: u32,
        survey: &mut Survey<P>,
    ) -> Reaction {
        self.agents[agent].mailbox_reactions.get(mailbox, situation).unwrap_or_else(|| {
            let letters = self.agents[agent].mail.letters(mailbox).to_vec();
            let reaction = self.work_out_reaction(agent, situation, &letters, survey);
            self.agents[agent].mailbox_reactions.set(mailbox, situation, reaction);
            reaction
        })
    }

    #[cold]
    fn work_out_reaction(&mut self, agent: usize, situation: u32, letters: &[u32], survey: &mut Survey<P>) -> Reaction {
        let (subject, own) = (self.subject.clone(), &self.agents[agent]);
        let (local, time) = own.situation(situation);
        let (local, mail) =
            (own.local(local).clone(), Vec::from_iter(letters.iter().filter_map(|it| own.letter(*it)).cloned()));
        let first = self.moves.len() as u32;
        let mut signs = match self.clock.map(|_| subject.later(agent, &local, time, &mail)) {
            Some(Later::Yes) => Signs::WAITS_SURELY,
            Some(Later::Undecided) => Signs::WAITS,
            Some(Later::No) | None => Signs::NONE,
        };
        subject.local_moves(agent, &local, time, &mail, &mut |found| match found {
            LocalMove::Other(offer) => {
                signs.add(Signs::of(&offer));
                Gap::behind(&offer).inspect(|(gap, note)| survey.add_gap(*gap, note));
            }
            LocalMove::Ready { after, takes, sends, utterances, span } => {
                let first_delivery = self.deliveries.len() as u32;
                if let Some((letter, recipients)) = sends {
                    let key = subject.letter_key(&letter);
                    survey.weigh(key.len());
                    self.deliveries.extend(recipients.into_iter().map(|recipient| Delivery {
                        recipient: recipient as u32,
                        letter: self.agents[recipient].number_letter(&subject, &key, &letter),
                    }));
                }
                let key = subject.local_key(agent, &after);
                survey.weigh(key.len());
                survey.reached.extend(span);
                self.move_spans.push(span);
                self.moves.push(Move {
                    local: self.agents[agent].number_local(&subject, key, after),
                    first_delivery,
                    deliveries_end: self.deliveries.len() as u32,
                    speech: intern(&mut self.speeches, &survey.judge.chronicle.number(&utterances)[..]),
                    taken: takes.map_or(NO_LETTER, |position| letters[position]),
                });
            }
        });
        Reaction { first, end: self.moves.len() as u32, signs }
    }
}
