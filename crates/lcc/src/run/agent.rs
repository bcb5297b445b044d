//! What one agent can see of a project: the protocol, who else there is, and its own knowledge.

use logic::{Answers, Bindings, Error, Functor, Knowledge, Symbol, Term, World, sym};

use crate::read::cast::{Player, is_about_the_run};
use crate::read::program::{Call, Clause, ClauseId};
use crate::run::scope::Scope;
use crate::{Lcc, Outside};

#[derive(Clone, Copy)]
pub(crate) struct Agent<'a> {
    pub(crate) lcc: &'a Lcc,
    pub(crate) position: usize,
    pub(crate) player: &'a Player,
    pub(crate) outside: Option<&'a dyn Outside>,
}

/// Why a step cannot even be tried. It ends the run.
pub(crate) enum StepError {
    Logic(Error),
    /// A clause of a sentence.
    Other(String),
    /// A clause that says what there is too much of.
    Limit(String),
}

impl StepError {
    pub(crate) fn is_limit(&self) -> bool {
        matches!(self, StepError::Limit(_)) || matches!(self, StepError::Logic(error) if error.is_limit())
    }
}

impl From<Error> for StepError {
    fn from(error: Error) -> StepError {
        StepError::Logic(error)
    }
}

impl std::fmt::Display for StepError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            StepError::Logic(error) => error.fmt(f),
            StepError::Other(text) => text.fmt(f),
            StepError::Limit(text) => write!(f, "{text}, which is the limit"),
        }
    }
}

impl<'a> Agent<'a> {
    pub(crate) fn name(&self) -> &'a str {
        &self.player.member.name
    }

    pub(crate) fn now(&self) -> u64 {
        self.outside.map_or(0, Outside::now)
    }

    pub(crate) fn probe(&self) -> Option<&'a crate::Probe<'a>> {
        self.outside?.probe()
    }

    /// The role that a call asks for, and the clauses that might fit it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn callee(
        &self,
        call: &Call,
        caller: &mut Scope,
        bindings: &mut Bindings,
    ) -> Result<(Term, &'a [ClauseId]), StepError> {
        // Choices of calls can multiply without ever reaching a constraint, so they too count as work.
        const COST_OF_A_CALL: u32 = 50;
        bindings.spend(COST_OF_A_CALL)?;
        if !call.is_own && !bindings.unify_template(&call.id, caller, &self.player.member.id)? {
            let other = bindings.instantiate(&call.id, caller)?;
            return Err(StepError::Other(format!(
                "an agent takes on roles only for itself, and this call names `{other}`"
            )));
        }
        let role = bindings.instantiate(&call.role, caller)?;
        let program = &self.lcc.program;
        match call.role_number {
            Some(number) => Ok((role, &program.roles[number])),
            None if role.is_variable() => Err(StepError::Other(format!("the role `{role}` has no value yet"))),
            None => match program.clauses_of(&role) {
                [] => Err(StepError::Other(format!("no clause defines the role `{role}`"))),
                clauses => Ok((role, clauses)),
            },
        }
    }

    /// A new use of the clause, if its head fits. The caller undoes the bindings.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn adopt(
        &self,
        clause: &Clause,
        role: &Term,
        caller: &Scope,
        serial: u64,
        bindings: &mut Bindings,
    ) -> Result<Option<Scope>, Error> {
        let (roles, variables, id) =
            (with_role(role, &caller.roles), clause.variables.len(), Some(&self.player.member.id));
        let value = |argument| Some(bindings.walk(argument));
        match role.arguments() {
            _ if !clause.has_plain_head => {}
            [] => return Ok(Some(Scope::begun(serial, roles, variables, (1, [id, None, None, None])))),
            [a] => return Ok(Some(Scope::begun(serial, roles, variables, (2, [value(a), id, None, None])))),
            [a, b] => return Ok(Some(Scope::begun(serial, roles, variables, (3, [value(a), value(b), id, None])))),
            _ => {}
        }
        let mut scope = Scope::new(serial, roles, variables);
        let fits = bindings.unify_template(&clause.role, &mut scope, role)?
            && bindings.unify_template(&clause.id, &mut scope, &self.player.member.id)?;
        Ok(fits.then_some(scope))
    }

    /// The end of a sentence about an open goal. A fact written below the cast belongs to the last agent, which surprises.
    pub(crate) fn who_defines(&self, goal: &Term) -> String {
        let defines = |player: &&Player| goal.functor().is_some_and(|functor| player.member.knowledge.defines(functor));
        let others: Vec<_> =
            self.lcc.cast.players.iter().filter(defines).map(|player| player.member.name.as_str()).collect();
        if others.is_empty() {
            return "nothing defines it".into();
        }
        format!("it is defined only for {}. What follows an `agent` line is that agent's own", model::list(others))
    }

    /// The other agents that a message to this role could go to.
    #[inline]
    pub(crate) fn peers(&self, role: &Term) -> impl DoubleEndedIterator<Item = usize> + use<'a> {
        let me = self.position;
        self.lcc.cast.addressees(role).iter().copied().filter(move |peer| *peer != me)
    }
}

/// Puts a role at the front of a list of roles, in place of any of the same name and arity.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn with_role(role: &Term, roles: &Term) -> Term {
    match roles.split_list() {
        Some((Term::Atom(latest), _)) if matches!(role, Term::Atom(name) if name == latest) => roles.clone(),
        Some((latest, callers)) if latest.functor() == role.functor() => Term::cons(role.clone(), callers.clone()),
        _ => Term::cons(role.clone(), without(role, roles)),
    }
}

/// It shares all that follows the role left out, so a long chain of different roles is not copied at each call.
#[inline(never)]
fn without(role: &Term, roles: &Term) -> Term {
    let Some(position) = roles.iter_list().position(|other| other.functor() == role.functor()) else {
        return roles.clone();
    };
    let rest = (0..=position).fold(roles, |list, _| list.split_list().map_or(list, |(_, rest)| rest));
    Term::list(roles.iter_list().take(position).cloned().collect::<Vec<_>>(), rest.clone())
}

/// Whether a pattern matches one of a list of roles. It keeps the bindings of the first that it unifies with.
#[inline(never)]
pub(crate) fn plays(pattern: &Term, roles: &Term, bindings: &mut Bindings) -> Result<bool, Error> {
    if let Term::Atom(name) = bindings.walk(pattern) {
        return Ok(plays_named(*name, roles));
    }
    for role in roles.iter_list() {
        let mark = bindings.mark();
        if bindings.unify(pattern, role)? {
            return Ok(true);
        }
        bindings.undo(mark);
    }
    Ok(false)
}

/// Whether one of a list of roles has this name, whatever its arguments.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn plays_named(name: Symbol, roles: &Term) -> bool {
    for role in roles.iter_list() {
        if role.name() == Some(name) {
            return true;
        }
    }
    false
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
        is_about_the_run(functor) || self.outside.is_some_and(|outside| outside.provides(functor))
    }

    fn answers(&self, goal: &Term) -> Answers<'_> {
        let answers = match (goal.name(), goal.arguments()) {
            (Some(sym::PEERS), [role, _]) => {
                // LiJ names a role with a string.
                let role = if let Term::Text(name) = role { &Term::Atom(*name) } else { role };
                let own = Vec::from_iter(self.peers(role));
                let others = self.outside.map(|it| it.other_peers(self.lcc, role, &own)).unwrap_or_default();
                let answer = |peers: &Vec<usize>| {
                    let ids = peers.iter().filter(|it| **it != self.position).map(|it| self.lcc.cast.id(*it).clone());
                    Term::compound(sym::PEERS, [Term::Anonymous, Term::list(ids, Term::NIL)])
                };
                others.iter().chain([&own]).map(answer).collect()
            }
            (Some(sym::ME), _) => vec![Term::compound(sym::ME, [self.player.member.id.clone()])],
            (Some(sym::NOW), [asked]) => {
                self.probe().inspect(|probe| probe.read(asked));
                vec![Term::compound(sym::NOW, [Term::Int(self.now() as i64)])]
            }
            _ => self.outside.map(|outside| outside.answers(self.position, goal)).unwrap_or_default(),
        };
        Box::new(answers.into_iter())
    }

    fn agent(&self) -> Option<String> {
        // An ACL takes only a word for a conversation's name.
        let is_word = self.name().starts_with(char::is_alphabetic)
            && self.name().chars().all(|it| it.is_alphanumeric() || it == '_');
        Some(if is_word { self.name().into() } else { format!("agent_at_{}", self.position + 1) })
    }

    fn names_conversations(&self) -> bool {
        self.expectation().is_none_or(|it| !it.names_conversations)
    }

    fn follows_log(&self) -> bool {
        self.expectation().is_some()
    }

    fn assumes(&self) -> bool {
        self.lcc.assumes
    }

    fn is_thorough(&self) -> bool {
        self.outside.is_some_and(Outside::is_thorough)
    }
}

impl Lcc {
    #[inline]
    pub(crate) fn agent(&self, position: usize) -> Agent<'_> {
        Agent { lcc: self, position, player: &self.cast.players[position], outside: None }
    }
}
