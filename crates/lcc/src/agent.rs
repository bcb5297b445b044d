//! What one agent can see of a project: the protocol, who else there is, and its own knowledge.

use logic::{Bindings, Error, Functor, Knowledge, Term, World, sym};

use crate::Lcc;
use crate::cast::Player;
use crate::program::{Call, Clause, ClauseId};
use crate::scope::{Scope, SlotArray};

#[derive(Clone, Copy)]
pub(crate) struct Agent<'a> {
    pub(crate) lcc: &'a Lcc,
    pub(crate) position: usize,
    pub(crate) player: &'a Player,
}

/// Why a step cannot even be tried. It ends the run.
pub(crate) enum Fault {
    Logic(Error),
    /// A clause of a sentence.
    Other(Box<String>),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::Logic(error)
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Fault::Logic(error) => error.fmt(f),
            Fault::Other(text) => text.fmt(f),
        }
    }
}

impl<'a> Agent<'a> {
    pub(crate) fn name(&self) -> &'a str {
        &self.player.member.name
    }

    /// The role that a call asks for, and the clauses that might fit it.
    #[inline]
    pub(crate) fn callee(
        &self,
        call: &Call,
        caller: &mut Scope,
        bindings: &mut Bindings,
    ) -> Result<(Term, &'a [ClauseId]), Fault> {
        // Choices of calls can multiply without ever reaching a constraint, so they too count as work.
        const COST_OF_A_CALL: u32 = 50;
        bindings.spend(COST_OF_A_CALL)?;
        if !bindings.unify_template(&call.id, caller, &self.player.member.id)? {
            let other = bindings.instantiate(&call.id, caller)?;
            return Err(Fault::Other(
                format!("an agent takes on roles only for itself, and this call names `{other}`").into(),
            ));
        }
        let role = bindings.instantiate(&call.role, caller)?;
        let program = &self.lcc.program;
        match call.role_number {
            Some(number) => Ok((role, &program.roles[number])),
            None if role.is_variable() => Err(Fault::Other(format!("the role `{role}` has no value yet").into())),
            None => match program.clauses_of(&role) {
                [] => Err(Fault::Other(format!("no clause defines the role `{role}`").into())),
                clauses => Ok((role, clauses)),
            },
        }
    }

    /// A new use of the clause, if its head fits. The caller undoes the bindings.
    #[inline]
    pub(crate) fn adopt(
        &self,
        clause: &Clause,
        role: &Term,
        caller: &Scope,
        serial: u64,
        bindings: &mut Bindings,
    ) -> Result<Option<Scope>, Error> {
        let mut slots = SlotArray::empty(clause.variables.len());
        let fits = bindings.unify_template(&clause.role, &mut *slots, role)?
            && bindings.unify_template(&clause.id, &mut *slots, &self.player.member.id)?;
        Ok(fits.then(|| Scope::new(serial, with_role(role, &caller.roles), slots)))
    }

    /// The other agents that a message to this role could go to.
    #[inline]
    pub(crate) fn peers(&self, role: &Term) -> impl DoubleEndedIterator<Item = usize> + use<'a> {
        let me = self.position;
        self.lcc.cast.addressees(role).iter().copied().filter(move |peer| *peer != me)
    }
}

/// Puts a role at the front of a list of roles, in place of any of the same name and arity.
#[inline]
fn with_role(role: &Term, roles: &Term) -> Term {
    let callers = match roles.split_list() {
        Some((latest, _)) if role.is_ground() && role.arguments().is_empty() && latest == role => return roles.clone(),
        Some((latest, callers)) if latest.functor() == role.functor() => callers.clone(),
        _ => Term::list(
            roles.items().0.into_iter().filter(|other| other.functor() != role.functor()).cloned(),
            Term::NIL,
        ),
    };
    Term::compound(sym::CONS, [role.clone(), callers])
}

/// Whether a pattern matches one of a list of roles. It keeps the bindings of the first that it unifies with.
#[inline]
pub(crate) fn plays(pattern: &Term, mut roles: &Term, bindings: &mut Bindings) -> Result<bool, Error> {
    let bare_name = if let Term::Atom(name) = bindings.walk(pattern) { Some(*name) } else { None };
    while let Some((role, callers)) = roles.split_list() {
        let mark = bindings.mark();
        if if bare_name.is_some() { role.name() == bare_name } else { bindings.unify(pattern, role)? } {
            return Ok(true);
        }
        bindings.undo(mark);
        roles = callers;
    }
    Ok(false)
}

pub(crate) fn is_about_the_run(functor: Functor) -> bool {
    matches!(functor, Functor(sym::PEERS, 2) | Functor(sym::NOW | sym::ME, 1))
}

impl World for Agent<'_> {
    fn knowledge(&self) -> [&Knowledge; 2] {
        [&self.player.member.knowledge, &self.lcc.cast.common]
    }

    fn learns(&self, functor: Functor) -> bool {
        let sets = [&self.player.reach.learned, &self.player.privately_learned, &self.lcc.cast.commonly_learned];
        sets.iter().any(|set| set.contains(&functor))
    }

    fn provides(&self, functor: Functor) -> bool {
        is_about_the_run(functor)
    }

    fn answer(&self, goal: &Term) -> Option<Term> {
        let name = goal.name()?;
        Some(match (name, goal.arguments()) {
            (sym::PEERS, [role, _]) => {
                let ids = self.peers(role).map(|peer| self.lcc.cast.id(peer).clone());
                Term::compound(name, [role.clone(), Term::list(ids, Term::NIL)])
            }
            (sym::ME, _) => Term::compound(name, [self.player.member.id.clone()]),
            // Nothing in an LCC run advances the clock.
            _ => Term::compound(name, [Term::Int(0)]),
        })
    }

    fn assumes(&self) -> bool {
        self.lcc.assumes
    }
}
