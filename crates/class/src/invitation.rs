//! What names a game: the host's key to it, the players' invitation, and its subjects on the relay.

use serde::{Deserialize, Serialize};

use crate::seal::{PublicKey, Secret, random, read_key, spell};

/// The subjects of every game's journal.
pub const JOURNALS: &str = "colloquy.journal.*";
const VERSION: &str = "1";

/// Whoever has it can read the journal, and take the game over.
#[derive(Clone, Serialize, Deserialize)]
pub struct GameKey {
    pub game: String,
    pub(crate) secret: Secret,
}

/// The host's public key never crosses the relay, so only those who are invited can seal a message for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    pub relay: String,
    pub game: String,
    pub(crate) host: PublicKey,
}

#[derive(Debug, thiserror::Error)]
pub enum BadInvitation {
    #[error("that is not a whole invitation. One starts with `#join=`, and needs quotes in a shell.")]
    Damaged,
    #[error("that invitation is from a later release of Colloquy.")]
    Newer,
}

pub struct Subjects {
    pub journal: String,
    /// What players send.
    pub host: String,
    seats: String,
}

impl Subjects {
    pub fn of(game: &str) -> Subjects {
        let [journal, host, seats] = ["journal", "host", "seat"].map(|kind| format!("colloquy.{kind}.{game}"));
        Subjects { journal, host, seats }
    }

    pub(crate) fn seat(&self, player: &PublicKey) -> String {
        format!("{}.{}", self.seats, spell(player))
    }
}

impl GameKey {
    pub fn generate() -> GameKey {
        GameKey { game: format!("{:016x}", random()), secret: Secret::generate() }
    }

    pub fn invitation(&self, relay: &str) -> Invitation {
        Invitation { relay: relay.into(), game: self.game.clone(), host: self.secret.public() }
    }
}

impl std::fmt::Display for Invitation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let fields = [("join", VERSION), ("game", &self.game), ("relay", &self.relay), ("key", &spell(&self.host))];
        write!(f, "#{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish())
    }
}

impl std::str::FromStr for Invitation {
    type Err = BadInvitation;

    fn from_str(text: &str) -> Result<Invitation, BadInvitation> {
        let fragment = text.trim().rsplit('#').next().unwrap_or_default();
        let field = |name: &str| {
            let found = form_urlencoded::parse(fragment.as_bytes()).find(|(key, _)| key == name);
            found.map(|(_, value)| value.into_owned()).ok_or(BadInvitation::Damaged)
        };
        if field("join")? != VERSION {
            return Err(BadInvitation::Newer);
        }
        // It goes into subjects and a file's name.
        let game = Some(field("game")?).filter(|it| it.len() == 16 && it.bytes().all(|it| it.is_ascii_hexdigit()));
        let (game, host) = game.zip(read_key(&field("key")?)).ok_or(BadInvitation::Damaged)?;
        Ok(Invitation { relay: field("relay")?, game, host })
    }
}
