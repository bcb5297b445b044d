//! What a verifier needs: keys, a state in pieces, and the goals of properties.

pub(crate) mod apart;
pub(crate) mod goals;
pub(crate) mod reduced_key;
pub(crate) mod vocabulary;
