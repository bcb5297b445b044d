//! A specification as it was written.

use std::collections::{BTreeMap, BTreeSet};

use rust_decimal::Decimal;
use scenario::Sentinel;
use syntax::Span;

#[derive(Default)]
pub(crate) struct Specification {
    /// Each protocol's rules, by the protocol's name.
    pub(crate) converse: BTreeMap<String, Vec<Statement>>,
    /// What an act means in a protocol, by the protocol's name and the performative.
    pub(crate) protocols: BTreeMap<(String, String), Vec<Statement>>,
    /// What an act means anywhere, by its performative.
    pub(crate) speech_acts: BTreeMap<String, Vec<Statement>>,
    /// The domain constraints, by name. They run after each act, in any protocol.
    pub(crate) constraints: BTreeMap<String, Vec<Statement>>,
    pub(crate) headings: Vec<Heading>,
    /// The last token of the last file.
    pub(crate) end: Span,
    pub(crate) sentinel: Option<Sentinel>,
    /// Empty unless the ACL leads, since whoever else speaks has been held to it already.
    pub(crate) ontology: std::rc::Rc<scenario::Ontology>,
    /// It must be given before any text is read.
    pub(crate) relations: std::rc::Rc<crate::run::relations::Relations>,
    pub(crate) parts: Vec<layer::Part>,
    /// Whether any condition asks what has been said, and any rule has a deadline.
    pub(crate) has_memory: bool,
    pub(crate) has_deadlines: bool,
    /// The performatives that some `commit` gives a meaning, so that they need no block.
    pub(crate) pledged: BTreeSet<String>,
    /// Whether any rule opens a sub-conversation.
    pub(crate) nests: bool,
    /// Whether any condition here reads a reputation, and whether anything in the project does.
    pub(crate) rules_read_reputation: bool,
    pub(crate) reads_reputation: bool,
}

/// A block's heading, written `[name]`.
pub(crate) struct Heading {
    pub(crate) names: Names,
    pub(crate) name: String,
    pub(crate) span: Span,
}

/// What a heading names.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Names {
    /// A protocol, under `converse-function`.
    Converse,
    /// A protocol, under `protocol-semantics`.
    Protocol,
    /// A performative, in this protocol.
    Act(String),
    SpeechAct,
    Constraint,
}

/// A statement of a block, or a rule of the converse function. The parser keeps each kind to its own sections.
pub(crate) struct Statement {
    pub(crate) kind: StatementKind,
    pub(crate) span: Span,
}

pub(crate) enum StatementKind {
    Group(Vec<Statement>),
    If {
        condition: Condition,
        written: String,
        then: Box<Statement>,
        otherwise: Option<Box<Statement>>,
    },
    Initiator(ActPattern),
    Contingent {
        force: Force,
        holders: Expr,
        /// Any one of them will do.
        acts: Vec<ActPattern>,
        deadline: Option<Expr>,
    },
    /// The act's content, written `C`.
    Content,
    Terminate,
    Assign(String, Expr),
    Add(Expr),
    Remove(Expr),
    Persistent {
        holder: Expr,
        action: Expr,
        is_release: bool,
    },
    Commit(Box<Promise>),
}

/// `commit Debtor to Creditor if Condition then Consequence within Ticks`. The two acts are names or calls.
pub(crate) struct Promise {
    pub(crate) debtor: Expr,
    pub(crate) creditor: Expr,
    pub(crate) condition: Option<Expr>,
    pub(crate) consequence: Expr,
    pub(crate) ticks: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Force {
    Obliged,
    Permitted,
}

impl Force {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Force::Obliged => "obliged",
            Force::Permitted => "permitted",
        }
    }
}

/// `performative(receivers, content)`
pub(crate) struct ActPattern {
    pub(crate) performative: String,
    /// Where the performative is written.
    pub(crate) span: Span,
    pub(crate) receivers: Expr,
    pub(crate) content: Option<Expr>,
    /// The protocol of the sub-conversation that the act opens.
    pub(crate) opens: Option<String>,
}

pub(crate) enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    Compare(Expr, &'static str, Expr),
    Member(Expr, Expr),
    /// The proposition is in the conversation's state.
    Holds(Expr),
    /// A call whose name is that of a relation between roles.
    Related(Expr, std::rc::Rc<crate::run::relations::Relations>),
    /// Who, and the performative.
    Said(Expr, String),
}

pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) span: Span,
}

pub(crate) enum ExprKind {
    Null,
    Number(Decimal),
    Name(String),
    Text(String),
    Variable(String),
    Pattern(String),
    Sender,
    Receivers,
    Content,
    Set(Vec<Expr>),
    /// `{a=1, b=2}`, or one binding with no braces.
    Bindings {
        pairs: Vec<(String, Expr)>,
        has_braces: bool,
    },
    Call(String, Vec<Expr>),
    /// `member of …` or `>=…` as an argument, which is data.
    Described(&'static str, Box<Expr>),
    /// Actions in order, written `(a then b)`.
    Sequence(Vec<Expr>),
    /// Operands, and the operators between them, which apply from the left.
    Chain(Vec<Expr>, Vec<&'static str>),
    Attitude {
        letter: &'static str,
        holder: Box<Expr>,
        doer: Doer,
        object: Box<Expr>,
    },
}

pub(crate) enum Doer {
    /// The object is not an action.
    None,
    Holder,
    Named(Box<Expr>),
}

impl Specification {
    pub(crate) fn statements(&self) -> impl Iterator<Item = &Statement> {
        let named = [&self.converse, &self.speech_acts, &self.constraints].into_iter().flat_map(BTreeMap::values);
        named.chain(self.protocols.values()).flatten()
    }
}

impl Statement {
    /// This statement and every one inside it.
    pub(crate) fn with_inner(&self) -> Vec<&Statement> {
        let inner: Vec<&Statement> = match &self.kind {
            StatementKind::Group(statements) => statements.iter().collect(),
            StatementKind::If { then, otherwise, .. } => std::iter::once(&**then).chain(otherwise.as_deref()).collect(),
            _ => Vec::new(),
        };
        std::iter::once(self).chain(inner.into_iter().flat_map(Statement::with_inner)).collect()
    }

    pub(crate) fn acts(&self) -> &[ActPattern] {
        match &self.kind {
            StatementKind::Initiator(act) => std::slice::from_ref(act),
            StatementKind::Contingent { acts, .. } => acts,
            _ => &[],
        }
    }

    /// The outermost expressions of this statement itself.
    pub(crate) fn expressions(&self) -> Vec<&Expr> {
        let own = match &self.kind {
            StatementKind::If { condition, .. } => condition.expressions(),
            StatementKind::Assign(_, expr) | StatementKind::Add(expr) | StatementKind::Remove(expr) => vec![expr],
            StatementKind::Contingent { holders, deadline, .. } => std::iter::once(holders).chain(deadline).collect(),
            StatementKind::Persistent { holder, action, .. } => vec![holder, action],
            StatementKind::Commit(promise) => {
                let Promise { debtor, creditor, condition, consequence, ticks } = &**promise;
                // An act's own name is no value.
                let acts = condition.iter().chain([consequence]).filter(|it| !matches!(it.kind, ExprKind::Name(_)));
                [debtor, creditor].into_iter().chain(acts).chain(ticks).collect()
            }
            _ => Vec::new(),
        };
        own.into_iter()
            .chain(self.acts().iter().flat_map(|act| std::iter::once(&act.receivers).chain(&act.content)))
            .collect()
    }
}

impl Condition {
    /// The performatives that it asks about.
    pub(crate) fn said(&self) -> Vec<&str> {
        match self {
            Condition::All(parts) | Condition::Any(parts) => parts.iter().flat_map(Condition::said).collect(),
            Condition::Not(inner) => inner.said(),
            Condition::Said(_, performative) => vec![performative],
            _ => Vec::new(),
        }
    }

    pub(crate) fn expressions(&self) -> Vec<&Expr> {
        match self {
            Condition::All(parts) | Condition::Any(parts) => parts.iter().flat_map(Condition::expressions).collect(),
            Condition::Not(inner) => inner.expressions(),
            Condition::Compare(left, _, right) | Condition::Member(left, right) => vec![left, right],
            Condition::Holds(expr) | Condition::Related(expr, _) | Condition::Said(expr, _) => vec![expr],
        }
    }
}

impl Expr {
    /// Whose reputation this is and which count of it, if it is written like one.
    pub(crate) fn reputation(&self) -> Option<(&Expr, &str)> {
        let ExprKind::Call(name, arguments) = &self.kind else { return None };
        let [who, Expr { kind: ExprKind::Name(measure), .. }] = &arguments[..] else { return None };
        (name == "reputation" && layer::REPUTATION_COUNTS.contains(&&**measure)).then_some((who, measure))
    }

    /// This expression and every one inside it, in the order written.
    pub(crate) fn with_inner(&self) -> Vec<&Expr> {
        let inner: Vec<&Expr> = match &self.kind {
            ExprKind::Set(parts) | ExprKind::Call(_, parts) | ExprKind::Sequence(parts) | ExprKind::Chain(parts, _) => {
                parts.iter().collect()
            }
            ExprKind::Bindings { pairs, .. } => pairs.iter().map(|(_, value)| value).collect(),
            ExprKind::Described(_, inner) => vec![inner],
            ExprKind::Attitude { holder, doer: Doer::Named(doer), object, .. } => vec![holder, doer, object],
            ExprKind::Attitude { holder, object, .. } => vec![holder, object],
            _ => Vec::new(),
        };
        std::iter::once(self).chain(inner.into_iter().flat_map(Expr::with_inner)).collect()
    }
}
