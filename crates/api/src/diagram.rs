//! A picture of LCC's roles, made from the source alone.

use serde::Serialize;
use syntax::Span;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Diagram {
    pub shapes: Vec<Shape>,
    pub arrows: Vec<DiagramArrow>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Shape {
    pub kind: ShapeKind,
    /// What it does, and then its details.
    pub lines: Vec<String>,
    pub span: Option<Span>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DiagramArrow {
    /// Positions among the shapes.
    pub from: usize,
    pub to: usize,
    pub lines: Vec<String>,
    /// Whether it is a change of role.
    pub is_call: bool,
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ShapeKind {
    Role,
    Send,
    Receive,
    Call,
    Step,
    Joiner,
    End,
}
