//! Warnings about what is allowed but probably not meant. A run needs none of this.
//!
//! A false alarm is worse than silence, so each check keeps quiet where the text leaves room for doubt.

mod messages;
mod predicates;
mod roles;
mod timers;
mod variables;

use logic::{Knowledge, Term};
use syntax::Diagnostic;

use crate::Lcc;
use crate::check::traffic::Traffic;

/// Only the first problems are ever listed, and seeking the cause of each of thousands would be slow.
const MOST_OF_A_KIND: usize = 200;

struct Lint<'a> {
    lcc: &'a Lcc,
    traffic: Traffic<'a>,
    /// The text of each file.
    texts: &'a [&'a str],
    /// Whether an ACL or an institution hears the messages too.
    is_layered: bool,
}

impl Lcc {
    /// `texts` are those of the project's files. `is_layered` says whether it has an ACL or an institution.
    pub fn lint(&self, texts: &[&str], is_layered: bool) -> Vec<Diagnostic> {
        // What could not be read may hold whatever seems to be missing.
        if self.has_gaps {
            return Vec::new();
        }
        let lint = Lint { lcc: self, traffic: Traffic::new(&self.program), texts, is_layered };
        [lint.messages(), lint.roles(), lint.resting_roles(), lint.variables(), lint.predicates(), lint.timers()]
            .concat()
    }
}

impl Lint<'_> {
    /// Common knowledge, and each agent's own. A crowd shares one.
    fn knowledge(&self) -> Vec<&Knowledge> {
        let own = self.lcc.cast.players.iter().map(|player| &*player.member.knowledge);
        let mut all = Vec::from_iter(std::iter::once(&*self.lcc.cast.common).chain(own));
        all.dedup_by(|one, other| std::ptr::eq(*one, *other));
        all
    }

    /// Whether a call names a role that has no clause, so that there is no telling which role it should reach.
    fn has_stray_call(&self) -> bool {
        let mut calls = self.lcc.program.nodes.iter().filter_map(|node| node.call());
        calls.any(|call| call.role_number.is_none() && !call.role.is_variable())
    }
}

fn name_of(term: &Term) -> &'static str {
    term.parts().unwrap_or_default().0
}

fn arguments(count: usize) -> String {
    match count {
        0 => "no arguments".into(),
        1 => "1 argument".into(),
        _ => format!("{count} arguments"),
    }
}
