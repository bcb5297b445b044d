//! The operations that a script, a person or a program may ask for. The engine's own are in `work/settle.rs`.

use logic::{Printer, Term, Variables};
use model::{Move, MoveKind, Refusal};
use syntax::{ARGUMENT_PRIORITY, Diagnostic, FileId, Reader, Span, near_miss};

use crate::read::ast::{ENTRY, Reach};
use crate::run::state::LOBBY;

const FORMS: [&str; 10] = [
    "start([Staff])",
    "access(Agent, [Roles])",
    "join(Agent, Role)",
    "speak(Agent, Instance, Message, To)",
    "time(T)",
    "leave(Agent, Instance, Transition)",
    "stay(Agent, Instance, Transition)",
    "select(Agent, Transition, [Target as Role])",
    "unselect(Agent, Transition)",
    "quit(Agent)",
];

/// A term that has the form of an operation.
#[derive(Clone)]
pub struct Operation {
    pub(crate) term: Term,
    pub(crate) request: Request,
}

#[derive(Clone)]
pub(crate) enum Request {
    Start(Vec<Term>),
    Time(u64),
    By(Term, AgentOperation),
}

#[derive(Clone)]
pub(crate) enum AgentOperation {
    Access(Vec<&'static str>),
    Join(&'static str),
    Speak { instance: u64, message: Term, to: Term },
    Leave { instance: u64, transition: &'static str, stays: bool },
    Select(&'static str, Vec<Wish>),
    Unselect(&'static str),
    Quit,
}

/// `Target as Role`
#[derive(Clone)]
pub(crate) struct Wish {
    pub(crate) reach: Reach,
    pub(crate) scene: &'static str,
    pub(crate) instances: Vec<u64>,
    pub(crate) role: &'static str,
}

fn names() -> impl Iterator<Item = &'static str> {
    FORMS.iter().filter_map(|form| form.split('(').next())
}

fn word(term: &Term) -> Option<&'static str> {
    if let Term::Atom(name) = term { Some(name.as_str()) } else { None }
}

fn count(term: &Term) -> Option<u64> {
    if let Term::Int(number) = term { u64::try_from(*number).ok() } else { None }
}

fn instance(term: &Term) -> Option<u64> {
    if word(term) == Some(ENTRY) { Some(LOBBY) } else { count(term).filter(|id| *id != LOBBY) }
}

pub(crate) fn instance_term(id: u64) -> Term {
    if id == LOBBY { Term::atom(ENTRY) } else { Term::Int(id as i64) }
}

fn list<T>(term: &Term, item: impl Fn(&Term) -> Option<T>) -> Option<Vec<T>> {
    let (items, end) = term.items();
    items.into_iter().map(item).collect::<Option<_>>().filter(|_| *end == Term::NIL)
}

fn agent(term: &Term) -> Option<Term> {
    term.agent_name().map(|_| term.clone())
}

fn wish(term: &Term) -> Option<Wish> {
    let Some(("as", [target, role])) = term.parts() else { return None };
    let (name, arguments) = target.parts()?;
    let (_, reach) = Reach::ALL.into_iter().find(|(word, _)| *word == name)?;
    let (scene, instances) = match arguments {
        [] if reach == Reach::Exit => (name, Vec::new()),
        [scene] => (word(scene)?, Vec::new()),
        [scene, ids] => (word(scene)?, count(ids).map(|id| vec![id]).or_else(|| list(ids, count))?),
        _ => return None,
    };
    Some(Wish { reach, scene, instances, role: word(role)? })
}

fn request(term: &Term) -> Option<Request> {
    let (name, arguments) = term.parts()?;
    let (first, rest) = arguments.split_first()?;
    let deed = match (name, rest) {
        ("start", []) => return list(first, agent).map(Request::Start),
        ("time", []) => return count(first).map(Request::Time),
        ("access", [roles]) => AgentOperation::Access(list(roles, word)?),
        ("join", [role]) => AgentOperation::Join(word(role)?),
        ("speak", [id, message, to]) => {
            AgentOperation::Speak { instance: instance(id)?, message: message.clone(), to: to.clone() }
        }
        ("leave" | "stay", [id, by]) => {
            AgentOperation::Leave { instance: instance(id)?, transition: word(by)?, stays: name == "stay" }
        }
        ("select", [transition, wishes]) => AgentOperation::Select(word(transition)?, list(wishes, wish)?),
        ("unselect", [transition]) => AgentOperation::Unselect(word(transition)?),
        ("quit", []) => AgentOperation::Quit,
        _ => return None,
    };
    Some(Request::By(agent(first)?, deed))
}

impl Operation {
    pub fn from_term(term: Term) -> Result<Operation, String> {
        if let Some(request) = request(&term) {
            return Ok(Operation { term, request });
        }
        let written = term.parts().map_or("", |(name, _)| name);
        let meant = names().find(|name| *name == written).or_else(|| near_miss(written, names()));
        Err(match names().position(|name| Some(name) == meant) {
            Some(position) => format!("Expected `{}`, with a value for each part.", FORMS[position]),
            None => format!(
                "Expected an operation: {}.",
                Vec::from_iter(names().map(|name| format!("`{name}`"))).join(", ")
            ),
        })
    }

    /// Whether an operation has this name and so many parts.
    pub fn has_form(name: &str, arity: usize) -> bool {
        names().zip(FORMS).any(|(own, form)| own == name && form.split(',').count() == arity)
    }

    pub fn time(time: u64) -> Operation {
        let time = time.min(i64::MAX as u64);
        Operation { term: Term::named("time", [Term::Int(time as i64)]), request: Request::Time(time) }
    }

    /// The agent that asks, unless it is the host.
    pub fn agent(&self) -> Option<&Term> {
        if let Request::By(agent, _) = &self.request { Some(agent) } else { None }
    }

    pub fn new_time(&self) -> Option<u64> {
        if let Request::Time(time) = self.request { Some(time) } else { None }
    }

    /// The instance and the message, if it speaks.
    pub fn speech(&self) -> Option<(u64, &Term)> {
        if let Request::By(_, AgentOperation::Speak { instance, message, .. }) = &self.request {
            Some((*instance, message))
        } else {
            None
        }
    }

    /// To whom it speaks, as that is written.
    pub(crate) fn audience(&self) -> Option<&Term> {
        if let Request::By(_, AgentOperation::Speak { to, .. }) = &self.request { Some(to) } else { None }
    }

    pub fn record(&self) -> Move {
        Move {
            actor: self.agent().and_then(Term::agent_name),
            kind: MoveKind::Operation,
            path: self.term.parts().unwrap_or_default().0.into(),
            terms: vec![Printer::new(usize::MAX).print(&self.term)],
            bindings: Vec::new(),
        }
    }

    /// The move's bindings, as a person typed them, fill in the variables of its term.
    pub fn from_move(chosen: &Move) -> Result<Operation, Refusal> {
        let text = chosen.terms.first().map_or("", |text| text.trim().trim_end_matches('.'));
        let term = layer::fill_in(text, &chosen.bindings)?;
        Operation::from_term(term).map_err(Refusal::ByRules)
    }
}

pub(crate) fn read_script(file: FileId, text: &str, script: &mut Vec<(Operation, Span)>) -> Vec<Diagnostic> {
    let (mut reader, mut diagnostics) = (Reader::new(file, text), Vec::new());
    while reader.begin_item() {
        let term = Variables::default().template(&reader.term(ARGUMENT_PRIORITY));
        let Some(span) = reader.end_item() else { continue };
        let word = term.parts().unwrap_or_default().0;
        match Operation::from_term(term) {
            Ok(operation) => script.push((operation, span)),
            Err(message) => {
                let meant = near_miss(word, names()).filter(|_| names().all(|name| name != word));
                let respelling = meant.map(|meant| syntax::Respelling::new(span, word, meant));
                diagnostics
                    .push(respelling.into_iter().fold(Diagnostic::error(span, message), Diagnostic::with_respelling));
            }
        }
    }
    diagnostics.extend(reader.into_diagnostics());
    diagnostics
}

/// A script read as terms, whether or not they are operations.
pub fn script_outline(file: FileId, text: &str) -> syntax::Outline<'_> {
    let mut reader = Reader::new(file, text).with_outline();
    while reader.begin_item() {
        reader.term(ARGUMENT_PRIORITY);
        reader.end_item();
    }
    reader.into_outline()
}
