//! What a verifier needs: keys, a state in pieces, the goals of properties, and what its reductions must know.

pub(crate) mod apart;
mod awaited;
pub(crate) mod goals;
pub(crate) mod reduced_key;
pub(crate) mod symmetry;
pub(crate) mod vocabulary;
