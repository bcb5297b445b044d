//! From `agent` and `agents` lines to the members of the cast.

use std::rc::Rc;

use logic::{Knowledge, Term, Variables};
use model::MAX_AGENTS;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::order;
use syntax::{Diagnostic, Span, Tree};

use crate::Member;
use crate::params::{Param, whole_number};

/// One line, with the clauses that follow it.
pub(crate) struct Entry {
    /// An agent's name or, for a crowd, how many there are.
    who: Tree,
    is_crowd: bool,
    role: Term,
    pub(crate) knowledge: Knowledge,
    pub(crate) span: Span,
}

impl Entry {
    pub(crate) fn new(who: Tree, is_crowd: bool, role: &Tree, span: Span) -> Result<Entry, Diagnostic> {
        if !is_crowd && agent_name(&who).is_none() {
            let message = "Expected an agent's name, which starts with a small letter or stands in quotes.";
            return Err(Diagnostic::error(who.span, message).with_small_letter(&who));
        }
        if role.callable().is_none() {
            let error = Diagnostic::error(role.span, "Expected a role, which starts with a small letter.");
            return Err(error.with_small_letter(role));
        }
        Ok(Entry { who, is_crowd, role: Variables::default().template(role), knowledge: Knowledge::default(), span })
    }

    pub(crate) fn role_name(&self) -> &str {
        self.role.parts().unwrap_or_default().0
    }

    /// None for a crowd.
    pub(crate) fn name(&self) -> Option<String> {
        agent_name(&self.who).filter(|_| !self.is_crowd)
    }
}

pub(crate) fn agent_name(id: &Tree) -> Option<String> {
    Variables::default().template(id).agent_name()
}

/// The cast, in the order of its files. Agents that another interpreter's declarations give come last in each file.
pub(crate) fn members(mut entries: Vec<Entry>, params: &[Param], diagnostics: &mut Vec<Diagnostic>) -> Vec<Member> {
    order::sort_by_key(&mut entries, |entry| entry.span.file);
    let (mut members, mut names) = (Vec::new(), FxHashSet::default());
    // A second crowd in the same role goes on from where the first stopped.
    let mut numbered = FxHashMap::<&str, u64>::default();
    for Entry { who, is_crowd, role, knowledge, span } in entries {
        let ids = if is_crowd {
            let count = whole_number(&who, params, "how many agents there are").map_err(|it| diagnostics.push(it));
            let (stem, count) = (role.parts().unwrap_or_default().0, count.unwrap_or(0).min(MAX_AGENTS as u64 + 1));
            let last = numbered.entry(stem).or_default();
            *last += count;
            (*last - count + 1..=*last).map(|number| Term::atom(&format!("{stem}{number}"))).collect()
        } else {
            vec![Variables::default().template(&who)]
        };
        let (knowledge, counted_by) = (Rc::new(knowledge), who.atom().filter(|_| is_crowd).map(Rc::from));
        for id in ids {
            let name = id.agent_name().unwrap_or_default();
            if !names.insert(name.clone()) {
                diagnostics.push(Diagnostic::error(who.span, format!("`{name}` is already in the cast.")));
            } else if members.len() == MAX_AGENTS {
                let message = format!("The cast has more than {MAX_AGENTS} agents, which is the limit.");
                diagnostics.push(Diagnostic::error(span, message));
                return members;
            } else {
                let (role, knowledge, counted_by) = (role.clone(), knowledge.clone(), counted_by.clone());
                members.push(Member { id, name, role, knowledge, counted_by, span });
            }
        }
    }
    members
}
