//! A game that a class plays through a relay which it does not trust. `docs/classes.md` has the design.
//!
//! The [`Host`] and each [`Player`] are state machines: bytes and the time go in, and bytes come out.

mod casting;
mod class;
mod host;
mod invitation;
mod player;
mod results;
mod seal;
mod wire;

pub use self::casting::casting;
pub use self::class::{Class, ClassError, MOST_PLAYERS};
pub use self::host::{Host, Letter};
pub use self::invitation::{BadInvitation, GameKey, Invitation, JOURNALS, Subjects};
pub use self::player::{News, Player};
pub use self::seal::{Secret, random};
pub use self::wire::View;
