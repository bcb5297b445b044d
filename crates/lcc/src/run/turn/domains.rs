//! Carries finite-domain constraints into a turn, and out of it with each move. Only a protocol that posts one comes here.

use logic::{Bindings, Error, Term};
use syntax::order;

use super::{Halt, Turn, Walk};
use crate::run::mail::Envelope;
use crate::run::narrowing::{Narrowing, with_domains};
use crate::run::process::Process;
use crate::run::scope::Scope;
use crate::run::step::{Change, Effect, WorkedStep};

impl Turn<'_> {
    #[cold]
    pub(super) fn resume_constraints(&mut self, bindings: &mut Bindings) -> Walk {
        let Err(error) = bindings.resume(&self.local().constraints) else { return Ok(()) };
        let span = self.program.node(self.latest.node).span;
        self.report(super::error_offer(error.is_limit()), &format!("cannot keep its constraints: {error}"), span)?;
        Err(Halt::Stop)
    }

    /// Completes a step with the constraints that its agent keeps, and with what there is to say of them.
    #[cold]
    pub(super) fn keep_constraints(&self, step: &mut WorkedStep, bindings: &mut Bindings) -> Result<(), Error> {
        let held = held_by(&step.after.process);
        let kept = bindings.constraints_on(held.iter().copied())?;
        let constraints = bindings.constraints_on(step.scope.terms().chain(held))?;
        step.after.constraints = kept;
        let (subject, shown) = self.subject(step, bindings)?.unzip();
        let shown = shown.unwrap_or(Term::NIL);
        if constraints == Term::NIL && shown == Term::NIL {
            return Ok(());
        }
        let known = order::distinct(self.local().constraints.iter_list().chain(shown.iter_list()));
        let news = constraints.iter_list().filter(|goal| known.binary_search(goal).is_err()).cloned().collect();
        let narrowing = Narrowing { subject: subject.map(|term| with_domains(&term, &shown)), constraints, news };
        step.changes = step.changes.iter().cloned().chain([Change::Domains(narrowing)]).collect();
        Ok(())
    }

    /// The step's message or role as a live term, and the domains to show in it.
    fn subject(&self, step: &WorkedStep, bindings: &mut Bindings) -> Result<Option<(Term, Term)>, Error> {
        let subject = match (&step.effect, self.program.node(step.node).exchange(), step.adoptions.first()) {
            (Effect::Receive { position, message, .. }, ..) => {
                let domains = domains_on_arrival(&self.mail.letters[*position].envelope, message)?;
                return Ok(Some((message.clone(), domains)));
            }
            (Effect::Send { .. }, Some(exchange), _) => {
                bindings.instantiate(&exchange.message, &mut step.scope.clone())?
            }
            (Effect::Role, _, Some(adoption)) => adoption.role.clone(),
            _ => return Ok(None),
        };
        Ok(Some((bindings.resolve(&subject)?, bindings.domains_in([&subject])?)))
    }
}

fn held_by(process: &Process) -> Vec<&Term> {
    process.frames().into_iter().map(|frame| &frame.scope).flat_map(Scope::terms).collect()
}

/// An envelope's domains, over the variables of the message that its receiver made of it.
fn domains_on_arrival(envelope: &Envelope, received: &Term) -> Result<Term, Error> {
    let (mut bindings, mut slots) = (Bindings::new(received.variable_bound()), vec![None; envelope.slot_count]);
    bindings.unify_template(&envelope.message, &mut slots[..], received)?;
    bindings.instantiate(&envelope.domains, &mut slots[..])
}
