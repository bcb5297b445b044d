//! The published parts, which a scenario asks for with `use name.`
//!
//! A part that has been released never changes: a better one gets a new name.

use layer::Part;
use syntax::{Diagnostic, Tree};

/// That of the language in which they are all written.
pub(crate) const EXTENSION: &str = "acl";

/// Each with its text. The protocols need the first.
pub const PARTS: [(&str, &str); 4] = [
    ("fipa_acts", include_str!("../parts/fipa_acts.acl")),
    ("fipa_request", include_str!("../parts/fipa_request.acl")),
    ("fipa_query", include_str!("../parts/fipa_query.acl")),
    ("fipa_contract_net", include_str!("../parts/fipa_contract_net.acl")),
];

/// Each part once, however often it is asked for.
pub(crate) fn find(names: &[Tree], diagnostics: &mut Vec<Diagnostic>) -> Vec<Part> {
    let mut parts = Vec::<Part>::new();
    for written in names {
        let Some(own) = PARTS.into_iter().find(|(name, _)| written.atom() == Some(name)) else {
            let known = PARTS.map(|(name, _)| name);
            let message = format!("There is no such published part. There are `{}`.", known.join("`, `"));
            diagnostics.push(Diagnostic::error(written.span, message).with_nearest(written, known));
            continue;
        };
        for (name, text) in [PARTS[0], own] {
            if parts.iter().all(|it| it.name != name) {
                parts.push(Part { name, text, span: written.span });
            }
        }
    }
    parts
}
