//! Whether a log of sends is a run of a project.
//!
//! `log` reads it, and `search` looks for the silent steps between its lines. Where it can, `crowd` has that done for each LCC
//! agent `apart`, so that a line costs the same however many agents there are. What is `shared` is searched in `whole`
//! states. `report` and `explain` put the result into words, and `play` makes a run of it.

mod apart;
mod crowd;
mod explain;
mod line;
mod log;
mod play;
mod report;
mod search;
mod shared;
mod whole;

use std::rc::Rc;

use api::conformance::Conformance;
use api::{File, Problem, Sources};
use layer::{LoggedAct, Utterance};
use lcc::LoggedSend;
use logic::Term;
use model::{MAX_AGENTS, Model, Note};
use project::{Composed, Project, Reader};
use rustc_hash::FxHashSet;
use serde_json::Value;

use self::crowd::Crowd;
use self::line::{Line, Setting};
pub use self::log::{Entry, Log, LogError};
use self::search::Outcome;
use self::shared::Shared;

/// How much may be done to find the steps before one line, or before the end. A turn, a step and a state each count about 1.
const MOST_WORK: usize = 500_000;
/// How many agents a log may have, where they are followed apart.
const MOST_FOLLOWED: usize = 100_000;
/// A log that is no longer than this can be played, and can be tried again in whole states.
pub const MOST_LINES_KEPT: usize = 5_000;

/// Why a goal was not met.
enum Failure {
    Certain,
    Doubtful(Note),
    /// The agents have been followed apart, with one guess at each envelope.
    NeedsWholeStates,
}

impl Failure {
    fn of(outcome: Outcome, doubt: Option<&Note>) -> Failure {
        match (outcome, doubt) {
            (Outcome::OutOfWork, _) => {
                Failure::Doubtful(Note::new("The search for receives and silent steps has passed its limit."))
            }
            (_, doubt) => doubt.cloned().map_or(Failure::Certain, Failure::Doubtful),
        }
    }
}

/// The line at which checking has stopped.
struct Halt {
    entry: Entry,
    line: Rc<Line>,
    failure: Failure,
    /// Whether LCC's agents could have sent it, and a layer objects.
    is_of_layers: bool,
}

pub struct Checker {
    model: Composed,
    sources: Sources,
    /// Empty unless a run is to be played.
    files: Vec<File>,
    pub warnings: Vec<Problem>,
    setting: Setting,
    /// Both are made at the first line, which shows whether the log has times.
    crowd: Option<Crowd>,
    shared: Option<Shared>,
    uses_time: bool,
    uses_conversations: bool,
    /// That of the last line, or none if the log has no times.
    time: Option<u64>,
    conversations: FxHashSet<Term>,
    /// Whether the log has an agent that the cast lacks.
    has_newcomers: bool,
    count: usize,
    /// The lines so far, until there are too many.
    kept: Vec<Rc<Line>>,
    halt: Option<Halt>,
}

/// Reads the log until its answer is known.
pub fn conform(mut checker: Checker, log: impl std::io::BufRead) -> Result<Conformance, LogError> {
    for entry in Log::new(log)? {
        if !checker.take(entry?)? {
            break;
        }
    }
    Ok(checker.finish())
}

/// A name that is written as a whole number is that number, as it is in a cast.
fn id_of(name: &str) -> Term {
    name.parse().ok().filter(|number: &i64| number.to_string() == name).map_or_else(|| Term::atom(name), Term::Int)
}

impl Checker {
    /// `plays` asks for a run with the log's messages. This gives the project's problems if one of them is an error.
    pub fn new(files: &[File], plays: bool) -> Result<Checker, Vec<Problem>> {
        let Project { model, problems, sources, .. } = Reader::for_a_run(false).read(files);
        let Some(mut model) = model else { return Err(problems) };
        model.lcc_mut().into_iter().for_each(|lcc| lcc.open_to_newcomers());
        let stand_ins = model.lcc().map(|lcc| (0..lcc.programs()).collect());
        let mut setting = Setting::default();
        (setting.keeps_trail, setting.stand_ins) = (plays, stand_ins.unwrap_or_default());
        Ok(Checker {
            uses_time: model.lcc().is_some_and(|lcc| lcc.uses_time()) || model.inspected().any(|it| it.uses_time()),
            uses_conversations: !model.is_governed() && model.lcc().is_some_and(|lcc| lcc.names_conversations()),
            model,
            sources,
            files: if plays { files.into() } else { Vec::new() },
            warnings: problems,
            setting,
            crowd: None,
            shared: None,
            time: None,
            conversations: FxHashSet::default(),
            has_newcomers: false,
            count: 0,
            kept: Vec::new(),
            halt: None,
        })
    }

    /// How many messages have been found to fit.
    pub fn count(&self) -> usize {
        self.count
    }

    /// False if no later line can change the answer.
    pub fn take(&mut self, entry: Entry) -> Result<bool, LogError> {
        let line = Rc::new(self.read(&entry).map_err(|why| LogError { line: entry.line, why })?);
        if self.count == 0 {
            self.begin(shared::is_entangled(&self.model, self.time.is_some()));
        }
        self.setting.keeps_trail &= self.count < MOST_LINES_KEPT;
        let most = if self.crowd.is_some() { MOST_FOLLOWED } else { MAX_AGENTS };
        let mut heard = match self.model.lcc().is_some_and(|lcc| lcc.programs() > most) {
            true => Err((
                Failure::Doubtful(Note::new(format!(
                    "The log has more than {} agents, which is the limit.",
                    api::figures(most as u64)
                ))),
                false,
            )),
            false => self.hear(&line),
        };
        if matches!(heard, Err((Failure::NeedsWholeStates, _))) && self.could_send(&line) && self.begin_again() {
            heard = self.hear(&line);
        }
        match heard {
            Ok(()) => {
                self.count += 1;
                if self.count <= MOST_LINES_KEPT { self.kept.push(line) } else { self.kept.clear() }
            }
            Err((failure, is_of_layers)) => {
                let failure = if self.could_send(&line) { failure } else { Failure::Certain };
                self.halt = Some(Halt { entry, line, failure, is_of_layers });
            }
        }
        Ok(self.halt.is_none())
    }

    /// False only if nothing in the sender's roles has the form of the message.
    fn could_send(&self, line: &Line) -> bool {
        self.model
            .lcc()
            .zip(line.send.as_ref())
            .is_none_or(|(lcc, (sender, it))| lcc.could_ever_send(*sender, &it.message))
    }

    fn begin(&mut self, in_whole_states: bool) {
        let (model, has_times) = (&self.model, self.time.is_some());
        self.crowd = model.lcc().filter(|_| !in_whole_states).map(|lcc| Crowd::new(lcc, has_times && lcc.uses_time()));
        let has_shared = self.crowd.is_none() || !model.layers().is_empty();
        self.shared = has_shared.then(|| Shared::new(model, in_whole_states, has_times, &self.setting));
    }

    /// Goes through the lines so far in whole states. False if that cannot be done, and then nothing has changed.
    fn begin_again(&mut self) -> bool {
        if self.kept.len() < self.count || self.model.lcc().is_some_and(|lcc| lcc.programs() > MAX_AGENTS) {
            return false;
        }
        let before = (self.crowd.take(), self.shared.take());
        self.begin(true);
        let has_caught_up = self.kept.clone().iter().all(|line| self.hear(line).is_ok());
        if !has_caught_up {
            (self.crowd, self.shared) = before;
        }
        has_caught_up
    }

    /// A failure comes with whether it is only the layers that object.
    fn hear(&mut self, line: &Rc<Line>) -> Result<(), (Failure, bool)> {
        let (model, mut line) = (&self.model, line.clone());
        if let (Some(crowd), Some(lcc), Some((_, logged))) = (&mut self.crowd, model.lcc(), &line.send) {
            let parcel = crowd.hear(lcc, &self.setting, &line).map_err(|failure| (failure, false))?;
            if self.has_newcomers {
                self.setting.note_roles(lcc, &parcel, &logged.to);
            }
            if let Some(LoggedAct { said, .. }) = &line.act {
                // An ACL hears the conversation that the envelope has, which the log need not give.
                let (speaker, hearers, message) = (said.speaker.clone(), said.hearers.clone(), said.message.clone());
                let said = Utterance { speaker, hearers, message, conversation: parcel.conversation() };
                let act = Some(LoggedAct { said, has_conversation: true, text: None });
                line = Line { count: line.count, time: line.time, send: None, act, parties: Vec::new() }.into();
            }
        }
        let Some(shared) = &mut self.shared else { return Ok(()) };
        shared
            .reach(model, &self.setting, Some(line.clone()), line.count)
            .map_err(|failure| (failure, !shared.has_agents()))?;
        if let Some((lcc, (parcel, to))) = model.lcc().zip(shared.search.states()[0].sent.as_ref()) {
            self.setting.note_roles(lcc, parcel, to);
        }
        Ok(())
    }

    fn read(&mut self, entry: &Entry) -> Result<Line, String> {
        let time = self.read_time(&entry.time)?;
        let has_own_spelling = self.model.lcc().is_none() && !self.model.is_governed();
        let message = match logic::json::read_message(&entry.message) {
            // A word with a capital is a name, unless it is one that a run shows for a variable with no value.
            Ok(message) if message.is_ground() => message,
            Ok(message) => logic::with_names_for_variables(&message, |name| {
                self.model.lcc().is_some_and(|lcc| lcc.has_variable(name))
            }),
            Err(_) if has_own_spelling && entry.message.is_string() => Term::Anonymous,
            Err(why) => return Err(format!("Its message is not a term. {why}")),
        };
        let parties = Vec::from_iter([&entry.from].into_iter().chain(&entry.to).map(|name| id_of(name)));
        let conversation = entry.conversation.as_deref().map(id_of);
        let act = (!self.model.layers().is_empty()).then(|| {
            let (speaker, hearers, message) = (entry.from.clone(), entry.to.clone(), message.clone());
            let said =
                Utterance { speaker, hearers, message, conversation: conversation.clone().unwrap_or(Term::Int(1)) };
            LoggedAct { said, has_conversation: conversation.is_some(), text: entry.message.as_str().map(String::from) }
        });
        let conversation = conversation.filter(|_| self.uses_conversations);
        self.setting.names_conversations |= conversation.is_some();
        let send = self.model.lcc_mut().map(|lcc| {
            let mut to = Vec::from_iter(parties.iter().map(|id| lcc.admit(id)));
            self.has_newcomers |= to.iter().any(|agent| lcc.is_newcomer(*agent));
            if to.iter().any(|agent| self.setting.stand_ins.contains(agent)) {
                self.setting.stand_ins.retain(|agent| !lcc.has_named_cast() && !to.contains(agent));
            }
            let sender = to.remove(0);
            syntax::order::sort(&mut to);
            let is_conversation_used = conversation.as_ref().is_some_and(|it| !self.conversations.insert(it.clone()));
            (sender, LoggedSend { message, to, conversation, is_conversation_used })
        });
        Ok(Line { count: self.count + 1, time, send, act, parties })
    }

    fn read_time(&mut self, written: &Value) -> Result<Option<u64>, String> {
        let number = written.as_f64().or_else(|| written.as_str()?.parse().ok());
        let time = match (written, number.filter(|it| (0.0..=i64::MAX as f64).contains(it))) {
            _ if !self.uses_time => None,
            (Value::Null, _) => None,
            (_, Some(number)) => written.as_u64().or(Some(number as u64)),
            (_, None) => {
                return Err(format!(
                    "Expected a number of ticks in `time`, not `{}`.",
                    syntax::abbreviate(written.to_string(), 60)
                ));
            }
        };
        match (std::mem::replace(&mut self.time, time), time) {
            (Some(before), Some(now)) if now < before => {
                Err(format!("Its time is {now}, and the line before has {before}. Put the log in order of time."))
            }
            (before, now) if self.count > 0 && before.is_some() != now.is_some() => {
                Err("Either every line has a `time`, or none has.".into())
            }
            _ => Ok(time),
        }
    }
}
