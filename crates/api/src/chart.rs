//! The maps of an institution, and where everyone is on them. Every list here is a window.

use serde::Serialize;
use syntax::Span;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Chart {
    pub name: &'static str,
    pub network: ChartGraph,
    /// None unless some roles are related.
    pub roles: Option<ChartGraph>,
    /// Each scene's places and moves.
    pub scenes: Vec<ChartGraph>,
    pub instances: Vec<LiveInstance>,
    /// Those at `entry`, at `exit` and at each transition.
    pub crowds: Vec<(&'static str, Crowd)>,
    pub properties: Vec<String>,
    pub obligations: Vec<ChartLine>,
    pub waits: Vec<ChartLine>,
}

/// It depends on the source alone.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ChartGraph {
    pub name: &'static str,
    pub nodes: Vec<ChartNode>,
    pub edges: Vec<ChartEdge>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ChartNode {
    pub name: &'static str,
    pub kind: ChartNodeKind,
    pub span: Option<Span>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ChartEdge {
    pub from: &'static str,
    pub to: &'static str,
    pub label: Vec<String>,
    pub span: Span,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LiveInstance {
    pub id: u64,
    pub scene: &'static str,
    pub place: &'static str,
    pub is_running: bool,
    pub members: Crowd,
    /// Its length, and the ticks that are left.
    pub timeout: Option<(u64, u64)>,
    /// The position of its latest move among the scene's edges.
    pub latest: Option<usize>,
    pub properties: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Crowd {
    /// The first few, each with its role if it has one.
    pub agents: Vec<(String, &'static str)>,
    pub count: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ChartLine {
    pub agent: String,
    pub text: String,
    pub span: Option<Span>,
}

/// The first five are on the map of scenes, the next three inside a scene, and the last on the map of roles.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ChartNodeKind {
    Door,
    Scene,
    And,
    Or,
    Xor,
    Start,
    Place,
    Closing,
    Role,
}
