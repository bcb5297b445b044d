//! What a project lacks, and the change that would add it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{File, Remark};

/// A change that one click makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Remedy {
    /// A few words that start with a verb, with source text in backticks.
    pub title: String,
    /// It is made if the project has none of this name.
    pub file: String,
    /// The bytes of the file that the new text takes the place of.
    pub replaces: Range<usize>,
    pub text: String,
}

/// Why there is nothing to try.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Lack {
    pub remark: Remark,
    pub remedy: Option<Remedy>,
}

impl Remedy {
    pub fn apply(&self, files: &[File]) -> Vec<File> {
        let mut files = files.to_vec();
        match files.iter_mut().find(|file| file.name == self.file) {
            Some(file) => file.text.replace_range(self.replaces.clone(), &self.text),
            None => files.push(File { name: self.file.clone(), text: self.text.clone() }),
        }
        files
    }
}
