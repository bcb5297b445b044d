//! The agents that come to an institution with no program, and what they `may_say`.

use std::rc::Rc;

use layer::{Doubt, Linting, unmatched};
use logic::{Bindings, Closed, Facts, Interruption, Knowledge, Query, Solver, Symbol, Term};
use rustc_hash::FxHashSet;
use scenario::Member;
use syntax::order;
use syntax::{Diagnostic, Severity, Span};

use super::doubts::unheard;
use crate::Institution;

/// How many messages `may_say` can give one agent.
const MOST_MESSAGES: usize = 10_000;

pub(super) struct Guests {
    /// The cast or, if there is none, everyone in the script.
    pub(super) all: Vec<Guest>,
    /// All that any of them may say.
    pub(super) described: Vec<Term>,
    cast: Vec<Member>,
    common: Rc<Knowledge>,
}

pub(super) struct Guest {
    pub(super) id: Term,
    /// None if only the script names it.
    pub(super) role: Option<&'static str>,
    pub(super) messages: Vec<Term>,
    /// Why its messages cannot be listed, as a clause of a sentence.
    error: Option<String>,
    span: Option<Span>,
}

impl Guests {
    pub(super) fn new(institution: &Institution, cast: &[Member], common: &Rc<Knowledge>) -> Guests {
        let guest = |id: &Term, role, own: &Knowledge, span| {
            let messages = messages(id, [own, common]);
            Guest {
                id: id.clone(),
                role,
                error: messages.as_ref().err().cloned(),
                messages: messages.unwrap_or_default(),
                span,
            }
        };
        let of_member =
            |it: &Member| guest(&it.id, it.role.parts().map(|(name, _)| name), &it.knowledge, Some(it.span));
        let (mut all, mut names) = (Vec::from_iter(cast.iter().map(of_member)), FxHashSet::default());
        let scripted = institution.scripted_agents().filter(|id| cast.is_empty() && names.insert(id.agent_name()));
        all.extend(scripted.map(|id| guest(id, None, &Knowledge::default(), None)));
        let described = order::distinct(all.iter().flat_map(|guest| guest.messages.clone()));
        Guests { all, described, cast: cast.to_vec(), common: common.clone() }
    }

    /// A guest who can do or say nothing would break no property.
    pub(super) fn lint(&self, institution: &Institution, linting: &Linting) -> Vec<Diagnostic> {
        let (severity, start, mut diagnostics) = (linting.severity, linting.file_with("may_say"), Vec::new());
        let mut report = |severity, span, doubt: Doubt| diagnostics.push(doubt.at(severity, span));
        for Guest { id, role, messages, error, span } in &self.all {
            let (roles, span) = (institution.role_names().map(Term::atom), span.unwrap_or(start));
            if let Some(why) = role.and_then(|role| unmatched(&Term::atom(role), roles, "The institution has no role"))
            {
                report(severity, span, why.last());
            }
            if let Some(why) = error {
                report(severity, span, format!("What {id} `may_say` cannot be listed: {why}.").into());
            }
            if let Some(why) = messages.iter().find_map(|message| unheard(institution, message)) {
                report(Severity::Warning, span, why.after(format!("{id} `may_say` what is never accepted: ")));
            }
        }
        let everyones = self.cast.iter().map(|member| (member.span, Some(&member.id), &*member.knowledge));
        for (span, owner, knowledge) in everyones.chain([(start, None, &*self.common)]) {
            for (head, _) in knowledge.clauses() {
                let Some(("may_say", [who, _])) = head.parts() else { continue };
                let text = match owner {
                    _ if who.is_variable() || Some(who) == owner => continue,
                    _ if self.all.iter().all(|guest| guest.id != *who) => {
                        format!("`{head}` names `{who}`, who is not in the cast.")
                    }
                    Some(owner) => format!(
                        "Only {owner} knows `{head}`. Put it above the first `agent` line, or under that of {who}."
                    ),
                    None => continue,
                };
                report(severity, span, text.into());
            }
        }
        diagnostics
    }
}

/// The solutions of `may_say(Agent, Message)`, or what is wrong with them, as a clause of a sentence.
fn messages(id: &Term, knowledge: [&Knowledge; 2]) -> Result<Vec<Term>, String> {
    let (mut bindings, mut messages) = (Bindings::new(0), Vec::new());
    let message = bindings.fresh(Symbol::new("Message"));
    let goal = Term::named("may_say", [id.clone(), message.clone()]);
    let world = Closed { knowledge, me: Some(id) };
    if !world.knowledge.iter().any(|knowledge| goal.functor().is_some_and(|it| knowledge.defines(it))) {
        return Ok(messages);
    }
    let query = Query { goal, span: Default::default(), satisfy: false };
    let mut solver = Solver::new(&world, &mut bindings, Facts::default(), vec![query]);
    let interrupted = |interruption| match interruption {
        Interruption::Open { goal, .. } => format!("nothing defines `{goal}`"),
        Interruption::Error { goal, error, .. } => format!("it fails at `{goal}`: {error}"),
    };
    while solver.next_solution().map_err(interrupted)? {
        let message = solver.solution().0.resolve(&message).map_err(|error| error.to_string())?;
        if !message.is_ground() {
            return Err(format!("`{message}` has a variable, and only whole messages can be tried"));
        }
        if messages.len() == MOST_MESSAGES {
            return Err(format!("it has more than {MOST_MESSAGES} solutions, which is the limit"));
        }
        messages.push(message);
    }
    Ok(messages)
}
