//! A line of a log, with its names looked up.

use layer::LoggedAct;
use lcc::{LoggedSend, Newcomers};
use logic::Term;
use model::{Move, Note};

/// A gap in time that is longer than this is crossed in jumps, and not tick by tick.
pub(super) const SHORT_GAP: u64 = 32;

pub(super) struct Line {
    /// How many messages come before it, and one.
    pub(super) count: usize,
    /// Given if the project uses time, and the log has it.
    pub(super) time: Option<u64>,
    /// With the sender. Given if the project has LCC agents.
    pub(super) send: Option<(usize, LoggedSend)>,
    /// Given if it has other layers.
    pub(super) act: Option<LoggedAct>,
    /// The sender's id, and then the recipients'.
    pub(super) parties: Vec<Term>,
}

/// What the log has shown so far that bears on every agent's turn.
#[derive(Default)]
pub(super) struct Setting {
    pub(super) newcomers: Newcomers,
    /// Each of those with a role's name, as they are listed there.
    listed: rustc_hash::FxHashSet<(usize, logic::Symbol)>,
    pub(super) names_conversations: bool,
    /// Whether steps are kept, for a run to be played.
    pub(super) keeps_trail: bool,
    /// Those of the cast who are taken to have no part: all, until the log names one. If the project names none, each that the log has not named.
    pub(super) stand_ins: Vec<usize>,
}

impl Setting {
    pub(super) fn note_roles(&mut self, lcc: &lcc::Lcc, parcel: &lcc::Parcel, to: &[usize]) {
        let addressed = to.iter().map(|agent| (*agent, parcel.addressed_to()));
        let all = addressed.chain(parcel.sender_roles().map(|role| (parcel.sender(), role)));
        for (agent, role) in all.filter(|(agent, _)| lcc.is_newcomer(*agent)) {
            if let Some(name) = role.name().filter(|name| self.listed.insert((agent, *name))) {
                self.newcomers.entry(name).or_default().push(agent);
            }
        }
    }

    /// `next_line` is the agent's own.
    pub(super) fn inquiry<'a>(
        &'a self,
        agent: usize,
        next_line: Option<&'a LoggedSend>,
        sends: lcc::Sends<'a>,
    ) -> lcc::Inquiry<'a> {
        let (audience, names_conversations) = (next_line.map_or(&[][..], |it| &it.to), self.names_conversations);
        let usual = lcc::Expectation::of(sends, &self.newcomers);
        let expectation = lcc::Expectation { audience, absent: &self.stand_ins, names_conversations, ..usual };
        lcc::Inquiry { agent, expectation, next_line, wants_reasons: false }
    }
}

/// A move of a run that has the log's sends, and where it falls: before so many lines have been sent, and at what time.
#[derive(Clone)]
pub(super) struct Footstep {
    pub(super) made: Move,
    pub(super) before_line: usize,
    pub(super) time: u64,
    pub(super) is_logged: bool,
    /// The role that its agent takes on first, if it takes one.
    pub(super) role: Option<Term>,
}

/// The latest step first.
pub(super) type Trail = rpds::List<Footstep>;

/// An error that a search has met is a doubt if the real agent need not have met it.
pub(super) fn doubt_of(error: Note) -> Option<Note> {
    let text =
        without_unlogged(&error.text).map(|text| format!("A value that the log does not show may be needed: {text}"));
    if error.is_limit { Some(error) } else { Some(Note { text: text?, ..error }) }
}

/// With `_` for each value that the log has not shown. None if it has no such value.
pub(super) fn without_unlogged(text: &str) -> Option<String> {
    let name = logic::sym::UNLOGGED.as_str();
    text.contains(name).then(|| text.replace(name, "_"))
}
