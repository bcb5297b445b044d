//! A step, as the command's JSON spells it.

use serde::Serialize;
use serde_json::Value;

use crate::{MoveKind, Social, StepReport};

/// A step of a run. Only a program is given its `id`, `term` and `conversation`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct JsonStep {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<usize>,
    #[serde(flatten)]
    pub deed: JsonDeed,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "unknown"))]
    pub term: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conversation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violation: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub social: Option<Social>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum JsonDeed {
    Send { agent: Option<String>, to: Vec<String>, message: String },
    Act { agent: Option<String>, to: Vec<String>, message: String },
    Receive { agent: Option<String>, from: Option<String>, message: String },
    Role { agent: Option<String>, role: String },
    Null { agent: Option<String> },
    Answer { agent: Option<String> },
    Deed { agent: Option<String>, deed: String },
    Operation { agent: Option<String>, to: Vec<String>, operation: String, refused: Option<String> },
    Fault { fault: String },
    Tick { time: Option<u64> },
}

impl JsonStep {
    pub fn of(report: &StepReport) -> JsonStep {
        let (agent, to, subject) = (report.agent.clone(), report.peers.clone(), report.subject.clone());
        let deed = match report.kind {
            MoveKind::Send => JsonDeed::Send { agent, to, message: subject },
            MoveKind::Act => JsonDeed::Act { agent, to, message: subject },
            MoveKind::Receive => JsonDeed::Receive { agent, from: to.into_iter().next(), message: subject },
            MoveKind::Role => JsonDeed::Role { agent, role: subject },
            MoveKind::Null => JsonDeed::Null { agent },
            MoveKind::Answer => JsonDeed::Answer { agent },
            MoveKind::Deed => JsonDeed::Deed { agent, deed: subject },
            MoveKind::Operation => {
                JsonDeed::Operation { agent, to, operation: subject, refused: report.refused.clone() }
            }
            MoveKind::Fault => JsonDeed::Fault { fault: subject },
            MoveKind::Tick => JsonDeed::Tick { time: subject.parse().ok() },
        };
        let StepReport { violation, refusal, social, .. } = report;
        let (reason, violation) = (
            violation.clone().or(refusal.clone()),
            (social.is_some() || violation.is_some()).then_some(violation.is_some()),
        );
        JsonStep { id: None, deed, term: None, conversation: None, violation, social: social.clone(), reason }
    }
}
