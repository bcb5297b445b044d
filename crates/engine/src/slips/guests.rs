//! The roles of an institution's guests, and what they `may_say`.

use std::iter::repeat;

use institution::Institution;
use logic::{Knowledge, Term};
use syntax::{Diagnostic, Severity, Span};

use super::{Slip, unheard, unmatched};
use crate::brief::{Brief, Guest};

/// For an institution with no LCC agents. A guest who can do or say nothing would break no property.
/// `start` is where common knowledge is reported.
pub(crate) fn check_guests(
    brief: &Brief,
    institution: &Institution,
    start: Span,
    severity: Severity,
) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let mut report = |severity, span, slip: Slip| diagnostics.push(slip.at(severity, span));
    let (guests, nothing) = (brief.guests(institution), Knowledge::default());
    let spans = brief.cast.iter().map(|member| (member.span, &*member.knowledge));
    for (Guest { id, role, messages }, (span, own)) in guests.iter().zip(spans.chain(repeat((start, &nothing)))) {
        let roles = institution.role_names().map(Term::atom);
        if let Some(why) = role.and_then(|role| unmatched(&Term::atom(role), roles, "The institution has no role")) {
            report(severity, span, why.last());
        }
        if let Err(why) = brief.messages(id, own) {
            report(severity, span, format!("What {id} `may_say` cannot be listed: {why}.").into());
        }
        if let Some(why) = messages.iter().find_map(|message| unheard(institution, message)) {
            report(Severity::Warning, span, why.after(format!("{id} `may_say` what is never accepted: ")));
        }
    }
    let everyones = brief.cast.iter().map(|member| (member.span, Some(&member.id), &*member.knowledge));
    for (span, owner, knowledge) in everyones.chain([(start, None, &*brief.claims.common)]) {
        for (head, _) in knowledge.clauses() {
            let Some(("may_say", [who, _])) = head.parts() else { continue };
            match owner {
                _ if who.is_variable() || Some(who) == owner => {}
                _ if guests.iter().all(|guest| guest.id != *who) => {
                    report(severity, span, format!("`{head}` names `{who}`, who is not in the cast.").into());
                }
                Some(owner) => report(
                    severity,
                    span,
                    format!(
                        "Only {owner} knows `{head}`. Put it above the first `agent` line, or under that of {who}."
                    )
                    .into(),
                ),
                None => {}
            }
        }
    }
    diagnostics
}
