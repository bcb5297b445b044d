//! Why an operation is not allowed.

use logic::{Error, Term};
use serde::Serialize;
use syntax::Span;

/// Scripts depend on these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    AlreadyStarted,
    NotStarted,
    UnknownRole,
    InternalRole,
    RoleConflict,
    RoleNotAllowed,
    AlreadyPresent,
    NotPresent,
    NotQuorate,
    NotGround,
    NotInOntology,
    SelfAddress,
    NoReceiver,
    NoSuchMove,
    GuardFailed,
    TimeBackwards,
    NoSuchArc,
    AlreadyWaiting,
    CannotLeaveHere,
    CannotStayHere,
    BelowMinimum,
    NotWaiting,
    BadChoice,
    BadInstance,
    NothingSelected,
    AwaitingPartners,
    AwaitingChoice,
    ChoicesDisagree,
    NoInstance,
    NoAccessHere,
    SceneFull,
    UnknownAgent,
    StillActive,
    Owes,
    EvalError,
}

#[derive(Clone, Debug)]
pub struct Refused {
    pub code: Code,
    /// A clause of a sentence, with source text in backticks.
    pub why: String,
    pub span: Option<Span>,
}

impl Refused {
    pub fn new(code: Code, why: String) -> Refused {
        Refused { code, why, span: None }
    }

    pub(crate) fn at(code: Code, why: String, span: Span) -> Refused {
        Refused { code, why, span: Some(span) }
    }
}

impl crate::Institution {
    pub(crate) fn refusal(&self, goal: &Term, error: &Error, span: Span) -> Refused {
        let refused = Refused::at(Code::EvalError, format!("`{goal}` cannot be worked out: {error}"), span);
        if error.is_limit() { self.note_limit(refused) } else { refused }
    }

    /// `what` is a clause that says what there would be too many of.
    pub(crate) fn past_limit(&self, what: String) -> Refused {
        self.note_limit(Refused::new(Code::EvalError, format!("{what}, which is the limit")))
    }
}

/// Returns from the operation with a refusal, unless the precondition holds.
macro_rules! require {
    ($precondition:expr, $code:ident, $($why:tt)+) => {
        if !$precondition {
            return Err($crate::Refused::new($crate::Code::$code, format!($($why)+)));
        }
    };
}

pub(crate) use require;
