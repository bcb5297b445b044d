//! A value that the page only passes on.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A `T` as JSON, on its way between a worker and the page's TypeScript. The page's Rust then needs no code to read a
/// `T`, which keeps a first visit small.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string", bound = "T: ts_rs::TS"))]
pub struct Json<T> {
    text: String,
    #[serde(skip)]
    of: PhantomData<T>,
}

impl<T> Json<T> {
    pub fn from_text(text: String) -> Json<T> {
        Json { text, of: PhantomData }
    }

    pub fn of(value: &T) -> Json<T>
    where
        T: Serialize,
    {
        Json::from_text(serde_json::to_string(value).expect("plain data has a JSON form"))
    }

    pub fn read(&self) -> Option<T>
    where
        T: DeserializeOwned,
    {
        serde_json::from_slice(self.text.as_bytes()).ok()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn untyped(self) -> Json<()> {
        Json::from_text(self.text)
    }
}

// Deriving these would ask the same of `T`.

impl<T> Clone for Json<T> {
    fn clone(&self) -> Self {
        Json::from_text(self.text.clone())
    }
}

impl<T> PartialEq for Json<T> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl<T> std::fmt::Debug for Json<T> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.text)
    }
}
