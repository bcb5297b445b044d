//! One agent's moves, when nobody is there to answer its open constraints. Each may fail, or hold with values from the log.

use std::cell::Cell;

use layer::Sayable;
use logic::{Answer, Bindings, Printer, Slot, Term, unknown_names};
use model::{Flow, Note, Offer, Visitor};

use crate::read::program::{NodeId, NodeKind};
use crate::run::agent::Agent;
use crate::run::expectation::{Expectation, Expecting, LoggedSend, Sends};
use crate::run::state::AgentState;
use crate::run::step::{Change, Effect, WorkedStep};
use crate::run::turn;
use crate::{Lcc, LocalState, Outside, Parcel, State, Step};

/// With more ways than this to give the log's values to a goal's unknowns, they are only left open.
const MOST_GUESSES: usize = 64;
const MOST_TURNS: usize = 10_000;
const MOST_ANSWERS_IN_A_STEP: usize = 64;

pub enum Finding<'a> {
    /// With the answers that it takes, in their order.
    Step(&'a [Step], Step),
    /// Only if any send is wanted: one whose values are for an open constraint to give, as it is written.
    Unsettled(Sayable),
    Error(Note),
    /// Only if reasons are wanted.
    Blocked(Note),
}

#[derive(Clone, Copy)]
pub struct Inquiry<'a> {
    pub agent: usize,
    pub expectation: Expectation<'a>,
    /// The agent's next line in the log, from which open constraints take their values.
    pub next_line: Option<&'a LoggedSend>,
    pub wants_reasons: bool,
}

#[derive(Default)]
pub struct Effort {
    pub turns: usize,
    /// If not, the same state and mail give the same moves whatever the log goes on to say.
    pub has_read_log: bool,
}

struct Following<'a> {
    agent: Agent<'a>,
    inquiry: Inquiry<'a>,
    visit: &'a mut dyn FnMut(Finding),
    answers: Vec<Step>,
    effort: Effort,
}

struct Collector {
    offers: Vec<Offer<Step>>,
    wants_reasons: bool,
}

impl Visitor<Step> for Collector {
    fn visit(&mut self, _: usize, offer: Offer<Step>) -> Flow {
        self.offers.push(offer);
        Flow::More
    }

    fn wants_reasons(&self) -> bool {
        self.wants_reasons
    }
}

impl Lcc {
    pub fn follow(&self, state: &State, inquiry: Inquiry, visit: &mut dyn FnMut(Finding)) -> Effort {
        let seat = state.agents[inquiry.agent].clone();
        self.follow_seat(seat, (state.now(), state.outside.as_deref()), inquiry, visit)
    }

    /// The same, of an agent that sees nothing but this mail and the time.
    pub fn follow_apart(
        &self,
        (standing, mail): (&LocalState, &[Parcel]),
        now: u64,
        inquiry: Inquiry,
        visit: &mut dyn FnMut(Finding),
    ) -> Effort {
        self.follow_seat(standing.with_mail(now, mail.iter().cloned()), (now, None), inquiry, visit)
    }

    fn follow_seat(
        &self,
        mut seat: AgentState,
        (now, outside): (u64, Option<&dyn Outside>),
        inquiry: Inquiry,
        visit: &mut dyn FnMut(Finding),
    ) -> Effort {
        let outside = Expecting { outside, now, expectation: inquiry.expectation, was_asked: Cell::new(false) };
        let agent = Agent { outside: Some(&outside), ..self.agent(inquiry.agent) };
        let mut following = Following { agent, inquiry, visit, answers: Vec::new(), effort: Effort::default() };
        following.take_turn(&mut seat, &[]);
        Effort { has_read_log: following.effort.has_read_log || outside.was_asked.get(), ..following.effort }
    }

    /// Whether a step is the logged send. `has_hearers` says that a layer has yet to decide who hears it.
    pub fn is_logged(&self, step: &WorkedStep, logged: &LoggedSend, has_hearers: bool) -> bool {
        let Effect::Send { to, envelope } = &step.effect else { return false };
        let mut to = to.clone();
        syntax::order::sort(&mut to);
        let spell = |term: &Term| Printer::canonical().print(term);
        (!has_hearers || to[..] == logged.to)
            && logged.conversation.as_ref().is_none_or(|it| *it == envelope.conversation())
            && match logged.message.is_ground() {
                true => envelope.message == logged.message,
                false => spell(&envelope.shown()) == spell(&logged.message),
            }
    }
}

fn question(denial: &Step) -> Option<(&Answer, NodeId)> {
    if let Effect::Answer(no, _, node) = &denial.effect { Some((no, *node)) } else { None }
}

impl Following<'_> {
    /// The questions in `tried` have been answered on other paths.
    fn take_turn(&mut self, seat: &mut AgentState, tried: &[Step]) {
        self.effort.turns += 1;
        if self.effort.turns > MOST_TURNS || self.answers.len() > MOST_ANSWERS_IN_A_STEP {
            let text = format!("{} has too many open constraints in one turn to try every answer.", self.agent.name());
            return (self.visit)(Finding::Error(Note { is_limit: true, ..Note::new(text) }));
        }
        let has_else = self.agent.lcc.has_else;
        // Outside an `else`, an answer bears only on the step that asked.
        let asker = self.answers.last().and_then(question).map(|(_, node)| node).filter(|_| !has_else);
        let is_denied = seat.latest.answers().is_some_and(|it| it.values.is_none());
        let mut collector = Collector { offers: Vec::new(), wants_reasons: self.inquiry.wants_reasons && !is_denied };
        turn::offers(self.agent, seat, &mut collector);
        let mut asked = tried.to_vec();
        for offer in collector.offers {
            match offer {
                Offer::Ready(step) if asker.is_some_and(|node| node != step.node) => {}
                Offer::Ready(step) => (self.visit)(Finding::Step(&self.answers, step)),
                Offer::Error(note) => (self.visit)(Finding::Error(*note)),
                Offer::Blocked(note) => (self.visit)(Finding::Blocked(*note)),
                Offer::Question(new) if asked.iter().any(|old| is_same_question(old, &new.denial)) => {}
                Offer::Question(new) => asked.push(new.denial),
            }
        }
        // Inside one, any answer may bear on any step, so the later questions wait until the first is answered.
        let (new, tried) =
            if has_else { (&asked[..asked.len().min(1)], &[][..]) } else { (&asked[tried.len()..], &asked[..]) };
        for denial in new {
            self.effort.has_read_log = true;
            self.unsettled(denial).into_iter().for_each(|send| (self.visit)(Finding::Unsettled(send)));
            for answer in self.affirmations(denial).into_iter().chain([denial.clone()]) {
                let before = std::mem::replace(&mut seat.latest, answer.clone());
                self.answers.push(answer);
                self.take_turn(seat, tried);
                self.answers.pop();
                seat.latest = before;
            }
        }
    }

    fn unsettled(&self, denial: &Step) -> Option<Sayable> {
        let (no, node) = question(denial).filter(|_| matches!(self.inquiry.expectation.sends, Sends::Any))?;
        let node = self.agent.lcc.program.node(node);
        let NodeKind::Send(send) = &node.kind else { return None };
        let (message, to) = (send.message.to_string(), format!("`{}`", send.peer));
        (!no.goal.is_ground()).then_some(Sayable { message, to, span: Some(node.span) })
    }

    fn affirmations(&self, denial: &Step) -> Vec<Step> {
        let Effect::Answer(no, span, node) = &denial.effect else { return Vec::new() };
        let fields = unknown_names(&no.goal);
        let own = self.agent.lcc.program.node(*node).span;
        let is_in_the_step = own.file == span.file && own.start <= span.start && span.end <= own.end;
        let given = if is_in_the_step && !fields.is_empty() { self.values_in_send(*node) } else { Vec::new() };
        let mut options =
            Vec::from_iter(fields.iter().map(|field| match given.iter().find(|(name, _)| name == field) {
                Some((_, values)) => values.clone(),
                None => self.guesses(),
            }));
        if options.iter().fold(1_usize, |count, it| count.saturating_mul(it.len())) > MOST_GUESSES {
            options.iter_mut().filter(|it| it.len() > 2).for_each(|it| *it = vec![Term::Anonymous]);
        }
        let widen = |lists: Vec<Vec<Term>>, values: &Vec<Term>| {
            let longer = |list: &Vec<Term>, value: &Term| list.iter().chain([value]).cloned().collect();
            lists.iter().flat_map(|list| values.iter().map(move |value| longer(list, value))).collect()
        };
        let affirm =
            |values| denial.with_answer(Answer::new(no.goal.clone(), Some(values), no.earlier.clone()), *span, *node);
        options.iter().fold(vec![Vec::new()], widen).into_iter().map(affirm).collect()
    }

    /// What the line says of the variables of a send that is to be that line.
    fn values_in_send(&self, node: NodeId) -> Vec<(&'static str, Vec<Term>)> {
        let program = &self.agent.lcc.program;
        let (NodeKind::Send(send), Sends::Only(logged)) = (&program.node(node).kind, self.inquiry.expectation.sends)
        else {
            return Vec::new();
        };
        let (names, mut bindings) = (program.variables_at(node), Bindings::new(0));
        let mut slots: Vec<Slot> = vec![None; names.len()];
        if !logged.message.is_ground()
            || !bindings.unify_template(&send.message, &mut slots[..], &logged.message).unwrap_or(false)
        {
            return Vec::new();
        }
        let of_message = names.iter().zip(slots).filter_map(|(name, value)| Some((name.as_str(), vec![value?])));
        let name_of =
            |term: &Term| if let Term::Var(slot) = term { Some(names[slot.number() as usize].as_str()) } else { None };
        let of_peer = name_of(&send.peer).map(|name| (name, self.recipients(logged)));
        let conversation = send.instance.as_ref().and_then(name_of).zip(logged.conversation.clone().map(|it| vec![it]));
        of_message.chain(of_peer).chain(conversation).collect()
    }

    /// As a send could name them.
    fn recipients(&self, logged: &LoggedSend) -> Vec<Term> {
        let ids = Vec::from_iter(logged.to.iter().map(|agent| self.agent.lcc.cast.id(*agent).clone()));
        let only = ids.first().filter(|_| ids.len() == 1).cloned();
        only.into_iter().chain([Term::list(ids, Term::NIL)]).collect()
    }

    /// Any part of the next line or, for a value that only a later one shows, none.
    fn guesses(&self) -> Vec<Term> {
        let Some(logged) = self.inquiry.next_line else { return vec![Term::Anonymous] };
        let parts = logged.message.subterms().filter(|it| it.is_ground()).take(MOST_GUESSES).cloned();
        let mut all = syntax::order::distinct(parts.chain(self.recipients(logged)).chain(logged.conversation.clone()));
        all.push(Term::Anonymous);
        all
    }
}

fn is_same_question(one: &Step, other: &Step) -> bool {
    question(one).zip(question(other)).is_some_and(|((one, at), (other, also))| at == also && one.asks_as(other))
}

impl WorkedStep {
    pub fn is_silent(&self) -> bool {
        !matches!(&self.effect, Effect::Send { to, .. } if !to.is_empty())
    }

    /// What it learns and forgets.
    pub fn changes_to_facts(&self) -> impl Iterator<Item = &logic::Change> {
        self.changes.iter().filter_map(|it| if let Change::Fact(change) = it { Some(change) } else { None })
    }

    /// The role that its agent started in, if it is that agent's first step.
    pub fn outermost_role(&self) -> Option<&Term> {
        self.adoptions.last().map(|adoption| &adoption.role)
    }
}

impl Parcel {
    pub fn addressed_to(&self) -> &Term {
        &self.0.addressed_to
    }

    pub fn sender_roles(&self) -> impl Iterator<Item = &Term> {
        self.0.sender_roles.iter_list()
    }

    pub fn conversation(&self) -> Term {
        self.0.conversation()
    }
}
