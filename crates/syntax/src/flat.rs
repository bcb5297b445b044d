//! A term as data that can leave its process.

use serde::{Deserialize, Serialize};

/// Arguments come before their name, so no reader recurses, however long a list or a chain of last arguments is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flat(pub Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// A name, and how many of the terms before it are its arguments.
    Name(String, usize),
    Integer(i64),
    /// A float, as its bits.
    Float(u64),
    Text(String),
    /// A variable's name and number.
    Variable(String, u64),
    Anonymous,
}
