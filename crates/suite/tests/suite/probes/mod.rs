//! What must hold for any bytes at all. The fuzzer, the seeded tests and the fuzzer's findings all come through here.

pub(crate) mod link;
pub(crate) mod room;
mod text;

use api::ViewName;
use api::view::Focus;

/// An input for a language is its files, in the order of [`Target::extensions`], with this between them.
pub(crate) const FILE_BREAK: char = '\u{c}';
/// Long runs cost time, and reach no more code.
pub(crate) const STEPS: usize = 40;
const VIEWS: [ViewName; 5] =
    [ViewName::Social, ViewName::WholeState, ViewName::Sequence, ViewName::Agents, ViewName::Scenes];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(unreachable_pub, reason = "the fuzzer's crate exports it")]
pub enum Target {
    Lcc,
    Acl,
    Institution,
    Link,
    Room,
}

impl Target {
    /// Panics if the engine does, or says what cannot be so. Gives whether the input was sound enough to run.
    #[allow(unreachable_pub)]
    pub fn probe(self, input: &[u8]) -> bool {
        let text = String::from_utf8_lossy(input);
        match self {
            Target::Lcc | Target::Acl | Target::Institution => text::probe(self.extensions(), &text),
            Target::Link => link::probe(&text),
            Target::Room => room::probe(&text),
        }
    }

    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Target::Lcc => &["lcc", "scenario"],
            Target::Acl => &["acl", "script", "scenario", "lcc"],
            Target::Institution => &["ei", "script", "scenario", "lcc", "acl"],
            Target::Link | Target::Room => &[],
        }
    }
}

/// `dice` is any number that the input decides.
fn focus(cursor: usize, dice: usize) -> Focus {
    Focus { cursor, window: VIEWS[dice % VIEWS.len()].into(), ..Focus::default() }
}
