//! What the network and the machines may do to a run: lose a letter, deliver it twice, or stop an agent, perhaps for good.

use std::rc::Rc;

use logic::{Printer, Term};
use model::{Event, Flow, Move, MoveKind, Offer, Refusal, Visitor};
use scenario::Faults;

use crate::run::mail::{Envelope, Mailbox};
use crate::run::process::{Frame, Local, Process};
use crate::run::scope::Scope;
use crate::run::state::AgentState;
use crate::run::step::{Effect, Mishap, Stray, WorkedStep};
use crate::{Lcc, State, Step};

impl Mishap {
    fn name(&self) -> &'static str {
        match self {
            Mishap::Lose(_) => "lose",
            Mishap::Duplicate(_) => "duplicate",
            Mishap::Crash => "crash",
        }
    }

    pub(crate) fn stray(&self) -> Option<&Stray> {
        if let Mishap::Lose(stray) | Mishap::Duplicate(stray) = self { Some(stray) } else { None }
    }

    /// `crash(Agent)`, or `lose(From, Message, To)`.
    fn term(&self, lcc: &Lcc, agent: usize) -> Term {
        let victim = lcc.cast.id(agent).clone();
        match self.stray().map(|stray| &stray.envelope) {
            Some(it) => Term::named(self.name(), [lcc.cast.id(it.sender).clone(), it.shown(), victim]),
            None => Term::named(self.name(), [victim]),
        }
    }

    pub(crate) fn path(&self) -> String {
        self.name().into()
    }

    pub(crate) fn record(&self, lcc: &Lcc, agent: usize) -> Move {
        let copy = self.stray().filter(|stray| stray.twins_ahead > 0);
        Move {
            actor: None,
            kind: MoveKind::Fault,
            path: self.path(),
            terms: vec![Printer::new(usize::MAX).print(&self.term(lcc, agent))],
            bindings: Vec::from_iter(copy.map(|stray| ("copy".into(), (stray.twins_ahead + 1).to_string()))),
        }
    }

    pub(crate) fn event(&self, lcc: &Lcc, agent: usize, width: usize) -> Event {
        let name = lcc.cast.name(agent);
        let letter = |Stray { envelope, .. }: &Stray| {
            format!(
                "`{}` from {} to {name}",
                Printer::new(width).print(&envelope.shown()),
                lcc.cast.name(envelope.sender)
            )
        };
        let sentence = match self {
            Mishap::Lose(stray) => format!("The network loses {}", letter(stray)),
            Mishap::Duplicate(stray) => format!("The network duplicates {}", letter(stray)),
            Mishap::Crash => format!("{name} crashes"),
        };
        let subject = Printer::new(width).print(&self.term(lcc, agent));
        Event::new(MoveKind::Fault, vec![agent], subject, sentence, Vec::from_iter(lcc.faults_span))
    }

    #[cold]
    pub(crate) fn commit(&self, state: &mut State, step: &Step) {
        let (seat, left) = (&mut state.agents[step.agent], &mut state.faults_left);
        match self {
            Mishap::Lose(stray) => {
                left.lose -= 1;
                seat.mail.remove(stray.position);
            }
            Mishap::Duplicate(stray) => {
                left.duplicate -= 1;
                seat.mail.insert(seat.mail.letters[stray.position].clone());
            }
            Mishap::Crash => {
                left.crash -= 1;
                (seat.latest, seat.mail) = (step.clone(), Mailbox::default());
            }
        }
        state.steps += 1;
    }
}

impl AgentState {
    #[inline]
    pub(crate) fn has_crashed(&self) -> bool {
        matches!(self.latest.mishap(), Some(Mishap::Crash))
    }

    pub(crate) fn can_crash(&self) -> bool {
        !matches!(self.local().process, Process::Done) && !self.has_crashed()
    }

    pub(crate) fn suffer(&self, lcc: &Lcc, mishap: Mishap) -> Step {
        let (process, constraints) = match mishap {
            Mishap::Crash => (lcc.after_a_crash(self.latest.agent), Term::NIL),
            _ => (self.local().process.clone(), self.local().constraints.clone()),
        };
        Rc::new(WorkedStep {
            effect: Effect::Fault(mishap.into()),
            after: Local { process, constraints, ..self.local().clone() },
            adoptions: Vec::new(),
            changes: Box::default(),
            passed_over: None,
            ..WorkedStep::clone(&self.latest)
        })
    }

    /// One group for each kind of fault.
    fn mishaps(&self, Faults { lose, duplicate, crash }: Faults) -> impl Iterator<Item = (usize, Mishap)> {
        let letters = &self.mail.letters;
        let strays = move |budget: u32| {
            letters.iter().enumerate().take_while(move |_| budget > 0).map(move |(position, letter)| {
                let Envelope { sender, message, .. } = &*letter.envelope;
                let ahead = letters.range(..position).map(|other| &other.envelope);
                let twins_ahead = ahead.filter(|other| other.sender == *sender && other.message == *message).count();
                Stray { position, twins_ahead, sent_at: letter.sent_at, envelope: letter.envelope.clone() }
            })
        };
        let can_crash = crash > 0 && self.can_crash();
        (strays(lose).map(|stray| (0, Mishap::Lose(stray))))
            .chain(strays(duplicate).map(|stray| (1, Mishap::Duplicate(stray))))
            .chain(can_crash.then_some((2, Mishap::Crash)))
    }
}

impl Lcc {
    pub fn has_recoveries(&self) -> bool {
        self.cast.players.iter().any(|player| player.recovery.is_some())
    }

    /// An agent that can recover has that one move left. It counts as playing its starting role, as if that had made the call.
    fn after_a_crash(&self, agent: usize) -> Process {
        let player = &self.cast.players[agent];
        player.recovery.map_or(Process::Done, |node| {
            let start =
                Some(player.member.role.clone()).filter(Term::is_ground).or(player.member.role.name().map(Term::Atom));
            let variables = self.program.node(node).operands().map(Term::variable_bound).max().unwrap_or(0);
            Process::At(Frame::new(node, Scope::new(0, Term::list(start, Term::NIL), variables as usize), 0))
        })
    }
}

pub(crate) fn offers(lcc: &Lcc, state: &State, visitor: &mut impl Visitor<Step>) {
    const KINDS: usize = 3;
    let mut passed = None;
    for (agent, seat) in state.agents.iter().enumerate() {
        for (kind, mishap) in seat.mishaps(state.faults_left) {
            let group = agent * KINDS + kind;
            match (passed != Some(group)).then(|| visitor.visit(group, Offer::Ready(seat.suffer(lcc, mishap)))) {
                Some(Flow::Stop) => return,
                Some(Flow::NextStep) => passed = Some(group),
                Some(Flow::More) | None => {}
            }
        }
    }
}

pub(crate) fn resolve(lcc: &Lcc, state: &State, chosen: &Move) -> Result<Step, Refusal> {
    let mut found = None;
    offers(lcc, state, &mut |_, offer: Offer<Step>| {
        found = offer.into_step().ok().filter(|step| step.record(lcc) == *chosen);
        if found.is_some() { Flow::Stop } else { Flow::More }
    });
    found.ok_or(Refusal::NoSuchFault)
}
