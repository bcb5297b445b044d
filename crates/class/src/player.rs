//! A player's end. The relay may lose anything, so its driver sends the [`Player::reminders`] every second or two.

use serde_json::Value;

use crate::invitation::{Invitation, Subjects};
use crate::seal::{Channel, PublicKey, Secret, random};
use crate::wire::{FromPlayer, MOST_BYTES, ToPlayer, View};

const REMOVED: &str = "You have been removed, or the game has been called off.";

pub struct Player {
    /// Where its messages go.
    pub outbox: String,
    /// Where the host's come.
    pub inbox: String,
    key: PublicKey,
    channel: Channel,
    name: String,
    serial: u64,
    view: Option<View>,
    /// An answer that is not yet known to have counted, with its attempt's number.
    pending: Option<(u64, Vec<u8>)>,
}

pub enum News {
    View,
    Refused(String),
    TurnedAway(String),
}

impl Player {
    /// The same secret gets the same seat back.
    pub fn new(invitation: &Invitation, secret: &Secret, name: &str) -> Player {
        let (subjects, key) = (Subjects::of(&invitation.game), secret.public());
        Player {
            inbox: subjects.seat(&key),
            outbox: subjects.host,
            key,
            channel: secret.channel(invitation.host),
            name: name.into(),
            serial: 0,
            view: None,
            pending: None,
        }
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    /// The turn that it has yet to answer.
    pub fn turn(&self) -> Option<&Value> {
        self.view()?.turn().filter(|_| self.pending.is_none())
    }

    fn sealed(&self, message: &FromPlayer) -> Vec<u8> {
        [&self.key[..], &self.channel.seal(message)].concat()
    }

    pub fn reminders(&self) -> Vec<Vec<u8>> {
        let hello = self.sealed(&FromPlayer::Hello { name: self.name.clone(), has: self.serial });
        self.pending.iter().map(|(_, answer)| answer.clone()).chain([hello]).collect()
    }

    /// Gives the message to send, or why the host would pass it over.
    pub fn answer(&mut self, answer: Value) -> Result<Vec<u8>, String> {
        let (round, turn) =
            self.view().and_then(|it| Some((it.round, &it.turn()?["turn"]))).ok_or("It is not your turn.")?;
        if answer["turn"] != *turn {
            return Err(format!("It is turn {turn}, and not turn {}.", answer["turn"]));
        }
        let attempt = random();
        let message = self.sealed(&FromPlayer::Answer { round, attempt, answer });
        if message.len() > MOST_BYTES {
            return Err("An answer has at most 15 KB.".into());
        }
        self.pending = Some((attempt, message.clone()));
        Ok(message)
    }

    /// None for whatever is forged, stale or malformed.
    pub fn hear(&mut self, sealed: &[u8]) -> Option<News> {
        match self.channel.open(sealed)? {
            ToPlayer::View { serial, view } if serial > self.serial => {
                let turn = |view: &View| (view.round, view.turn().map(|it| it["turn"].clone()));
                self.pending.take_if(|_| self.view.as_ref().map(turn) != Some(turn(&view)));
                let news = if view.is_removed { News::TurnedAway(REMOVED.into()) } else { News::View };
                (self.serial, self.view) = (serial, Some(view));
                Some(news)
            }
            ToPlayer::View { .. } => None,
            ToPlayer::Refused { attempt, reason } => {
                self.pending.take_if(|it| it.0 == attempt).map(|_| News::Refused(reason))
            }
            ToPlayer::TurnedAway(why) => self.view.is_none().then_some(News::TurnedAway(why)),
        }
    }
}
