//! The two ways in which records make a run: by mail between agents, or by one order of acts.

use api::room::Attendance;
use explore::{History, Turn};
use model::{Choice, Decision, Ending, Model, Refusal};

use crate::RoomConfig;
use crate::company::Company;
use crate::logs::Logs;
use crate::pace::Pacer;
use crate::seats::Seats;
use crate::wire::{Envelope, Message, Proposal, Record, TabId};

/// The parts of a tab that either kind of coordination works with.
pub(crate) struct Context {
    pub(crate) tab: TabId,
    pub(crate) terms: RoomConfig,
    pub(crate) logs: Logs,
    pub(crate) seats: Seats,
    pub(crate) company: Company,
    pub(crate) pacer: Pacer,
    pub(crate) outbox: Vec<Message>,
    /// The person's last move, and why it was not made.
    pub(crate) refusal: Option<(Decision, Refusal)>,
}

impl Context {
    pub(crate) fn attendance(&self, stream: usize) -> Attendance {
        if self.seats.is_here(stream) {
            Attendance::Here
        } else {
            self.company.attendance(stream, self.logs.epoch(stream) > 0)
        }
    }

    pub(crate) fn is_present(&self, stream: usize) -> bool {
        matches!(self.attendance(stream), Attendance::Here | Attendance::Elsewhere)
    }

    pub(crate) fn stream_of(&self, name: &str) -> Option<usize> {
        self.terms.cast.iter().position(|agent| agent == name)
    }

    /// The stream of the order of acts.
    pub(crate) fn order(&self) -> usize {
        self.terms.cast.len()
    }

    pub(crate) fn disclosure_stream(&self) -> usize {
        self.order() + 1
    }
}

/// What the trace so far says will happen next. Agents are their positions in the cast.
pub struct Outlook<Step> {
    /// Whether a program that is present can move.
    pub goes_on: bool,
    /// Those whose move, or whose answer, is for a person to give.
    pub turns: Vec<usize>,
    /// Those who could move if they had a tab.
    pub missed: Vec<usize>,
    /// What a script had a person's agent do.
    pub prompt: Option<Turn<Step>>,
    pub ending: Option<Ending>,
    /// Under Method 2, whether the run has stopped because there is only one clause store.
    pub is_not_linear: bool,
}

impl<Step> Default for Outlook<Step> {
    fn default() -> Self {
        let (turns, missed) = Default::default();
        Outlook { goes_on: false, turns, missed, prompt: None, ending: None, is_not_linear: false }
    }
}

pub(crate) trait Coordination<M: Model> {
    /// Is given each record once, and those of one stream in order.
    fn absorb(&mut self, record: &Record, context: &mut Context);

    /// The tab has come to hold this stream, and has every record that its last owner had.
    fn resume(&mut self, _stream: usize, _context: &Context) {}

    fn hear(&mut self, _from: TabId, _proposal: Proposal) {}

    /// It is time to say again whatever may have been lost.
    fn repeat(&mut self) {}

    /// A person's move for one of this tab's agents, or for the clock.
    fn choose(&mut self, chosen: Decision);

    /// Makes whatever moves are this tab's to make now.
    fn play(&mut self, context: &mut Context);

    /// How many steps the records hold.
    fn length(&self) -> usize;

    /// Brings the history and the state up to date with the records.
    fn catch_up(&mut self) {}

    fn trace(&self) -> (&History<M>, &M::State);

    fn outlook(&self, context: &Context) -> Outlook<M::Step>;

    fn is_person(&self, agent: usize, context: &Context) -> bool;

    /// Whether a person has played it at any point.
    fn has_been_person(&self, agent: usize, context: &Context) -> bool;

    /// The choices with which a single page makes this run.
    fn choices(&self, context: &Context) -> Vec<Choice>;

    fn envelope(&self, _position: usize) -> Option<&Envelope> {
        None
    }

    /// Under Method 2, who has the clause store after so many steps.
    fn holder(&self, _cursor: usize) -> Option<usize> {
        None
    }

    /// Whether this tab's own agents stand where the trace has them.
    fn is_faithful(&self, _context: &Context) -> bool {
        true
    }
}
