//! How requests and replies travel between the page and its workers: as Postcard, which needs the least code to read.
//!
//! It has no field names, so both ends must be of one release. The page names its workers' files by their hashes.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("plain data can be encoded")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// For a stored type that leaves out its default fields, which only a format with field names can read back. In a message
/// it goes as its JSON. The type derives both traits with `#[serde(remote = "Self")]`.
macro_rules! sent_as_json {
    ($($stored:ident),*) => {$(
        impl serde::Serialize for $stored {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    $stored::serialize(self, serializer)
                } else {
                    $crate::Json::of(self).serialize(serializer)
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $stored {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    $stored::deserialize(deserializer)
                } else {
                    $crate::Json::deserialize(deserializer)?.read().ok_or_else(|| serde::de::Error::custom("bad JSON"))
                }
            }
        }
    )*};
}

pub(crate) use sent_as_json;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Exercise, File, Snapshot};

    #[test]
    fn what_leaves_out_its_defaults_comes_back_whole() {
        let files = vec![File { name: "a.lcc".into(), text: "é".into() }];
        let full = Snapshot { exercise: Some(Exercise::default()), ..Snapshot::of_files(files) };
        let sent = (Snapshot::default(), full.exercise.clone(), full.moment.clone(), full);
        assert_eq!(decode(&encode(&sent)), Some(sent));
    }
}
