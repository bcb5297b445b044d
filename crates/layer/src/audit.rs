//! What checking a log must know of a layer.

use logic::Term;
use model::Note;
use syntax::Span;

use crate::{Reaction, Utterance};

/// One line of a log.
pub struct LoggedAct {
    /// Its conversation is 1 if the line has none.
    pub said: Utterance,
    pub has_conversation: bool,
    /// The message as it was written, for a language that has a spelling of its own.
    pub text: Option<String>,
}

/// Something that an agent could say next.
pub struct Sayable {
    pub message: String,
    pub to: String,
    pub span: Option<Span>,
}

pub struct Obligation {
    pub debtor: String,
    pub sentence: String,
    /// The last time at which it can be met.
    pub last_time: Option<u64>,
    pub span: Option<Span>,
}

pub trait Audited {
    /// Each way in which the act could be made now, or else why it cannot. Only the leading layer is asked.
    fn hear_logged(&self, _act: &LoggedAct) -> Result<Vec<Reaction>, Note> {
        Ok(Vec::new())
    }

    /// Those who may make silent moves although the log never names them.
    fn bystanders(&self) -> Vec<Term> {
        Vec::new()
    }

    /// An agent's moves that leave no line in a log, and whether those are all. `parties` are those of the next line.
    fn silent_moves(&self, _agent: &Term, _parties: &[Term]) -> (Vec<Reaction>, bool) {
        (Vec::new(), true)
    }

    /// About how many silent moves these parties need before the first can say this to the rest. With no message, before all have left.
    fn distance(&self, _parties: &[Term], _message: Option<&Term>) -> usize {
        0
    }

    /// Whether the time of a line can bear on anything.
    fn uses_time(&self) -> bool {
        false
    }

    /// Why it would have taken any log at all, if it would.
    fn vacuity(&self) -> Option<Note> {
        None
    }

    fn sayable(&self, _agent: &str) -> Vec<Sayable> {
        Vec::new()
    }

    fn obligations(&self) -> Vec<Obligation> {
        Vec::new()
    }

    /// Why a run with no LCC agents could not end here.
    fn unfinished(&self) -> Vec<Note> {
        Vec::new()
    }
}
