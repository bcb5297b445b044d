//! When the passing of time next changes a social state.

use model::Due;
use rust_decimal::Decimal;
use syntax::order;

use crate::read::ast::{Condition, Expr, ExprKind, Specification, Statement, StatementKind};
use crate::run::evaluate::Evaluator;
use crate::run::input::Input;
use crate::run::state::{Conversation, State};

/// The times at which a conversation's rules may come out otherwise than just before.
#[derive(Default)]
struct Turns {
    /// In no order.
    times: Vec<u64>,
    /// Whether there may be others.
    is_partial: bool,
}

impl Specification {
    /// A tick also restores the relations that a violation has emptied. That counts only if `revives`.
    pub(crate) fn next_change(&self, state: &State, revives: bool) -> Due {
        let everyone = state.conversations.by_key().take_while(|_| state.has_fresh_eviction).map(|(id, _)| (0, id));
        let mut earliest = Due::Never;
        for (due, id) in everyone.chain(state.agenda.iter().map(|(due, id)| (*due, id))) {
            if earliest.time().is_some_and(|time| time <= due.max(state.time.saturating_add(1))) {
                break;
            }
            let is_live = |it: &&Conversation| !it.is_over() && (revives || !self.is_halted(state, it));
            if let Some(conversation) = state.conversations.get(id).filter(is_live) {
                earliest = earliest.earlier(self.next_change_in(state, id, conversation));
            }
        }
        earliest
    }

    /// The first time at which a tick might change a conversation that one has just visited.
    pub(crate) fn next_turn(&self, state: &State, conversation: &Conversation) -> Option<u64> {
        let mut turns = self.turns(state, conversation);
        turns.times.extend(turns.is_partial.then_some(state.time.saturating_add(1)));
        turns.times.into_iter().filter(|time| *time > state.time).min()
    }

    fn turns(&self, state: &State, conversation: &Conversation) -> Turns {
        let rules =
            conversation.protocol().filter(|_| !conversation.is_terminated()).and_then(|it| self.converse.get(it));
        let mut turns = Turns::default();
        rules
            .into_iter()
            .flatten()
            .flat_map(Statement::with_inner)
            .for_each(|rule| turns.add_rule(rule, state, conversation));
        conversation.owed().filter_map(|made| made.value.deadline()).for_each(|due| turns.add(due));
        turns
    }

    fn next_change_in(&self, state: &State, id: &std::rc::Rc<str>, conversation: &Conversation) -> Due {
        if conversation.protocol().is_none_or(|it| !self.converse.contains_key(it)) && conversation.pledges.len() == 0 {
            return Due::Never;
        }
        let mut conversation = conversation.clone();
        let mut alone = state.without_conversations();
        alone.put(id.clone(), conversation.clone());
        conversation.variables.remove("time");

        let mut turns = self.turns(state, &conversation);
        turns.times.push(state.time.saturating_add(1));
        // A tick that cannot be worked out is a change too: the run ends there.
        let changes =
            |time: &u64| self.step(&alone, &Input::Tick(*time), None).map_or(true, |it| !it.conversations.is_empty());
        match order::distinct(turns.times).into_iter().filter(|time| *time > state.time).find(changes) {
            Some(time) => Due::At(time),
            None if turns.is_partial => Due::Unknown,
            None => Due::Never,
        }
    }

    /// Whether any rule depends on the time.
    pub(crate) fn rules_read_time(&self) -> bool {
        self.has_deadlines || self.converse.values().flatten().any(statement_reads_time)
    }

    /// Whether the time itself counts, and not only how much is left of a commitment's `within`.
    pub(crate) fn reads_absolute_time(&self) -> bool {
        let has_due_time = |it: &Statement| matches!(it.kind, StatementKind::Contingent { deadline: Some(_), .. });
        self.statements().any(|it| statement_reads_time(it) || it.with_inner().into_iter().any(has_due_time))
    }

    /// Whether what an act does depends on when it is made.
    pub(crate) fn acts_read_time(&self) -> bool {
        let blocks = self.speech_acts.values().chain(self.protocols.values()).chain(self.constraints.values());
        blocks.flatten().any(statement_reads_time)
    }
}

impl Turns {
    fn add_rule(&mut self, rule: &Statement, state: &State, conversation: &Conversation) {
        let value_at = |expr: &Expr, time: u64| {
            let state = State { time, ..state.clone() };
            Evaluator::new(&state, conversation, conversation.last_compliant.as_ref()).value(expr).ok()?.as_number()
        };
        match &rule.kind {
            StatementKind::If { condition, .. } => self.add_condition(condition, &value_at),
            StatementKind::Contingent { deadline, .. } => {
                self.is_partial |= rule.expressions().into_iter().any(reads_time);
                deadline.iter().filter_map(|it| value_at(it, state.time)).for_each(|due| self.add(due));
            }
            _ => {}
        }
    }

    fn add_condition(&mut self, condition: &Condition, value_at: &dyn Fn(&Expr, u64) -> Option<Decimal>) {
        match condition {
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|it| self.add_condition(it, value_at))
            }
            Condition::Not(inner) => self.add_condition(inner, value_at),
            Condition::Compare(left, _, right) if [left, right].into_iter().all(is_linear) => {
                let gap_at = |time| value_at(left, time)?.checked_sub(value_at(right, time)?);
                let crossing =
                    gap_at(0).zip(gap_at(1)).and_then(|(first, next)| first.checked_div(first.checked_sub(next)?));
                crossing.into_iter().for_each(|time| self.add(time));
            }
            other => self.is_partial |= other.expressions().into_iter().any(reads_time),
        }
    }

    fn add(&mut self, time: Decimal) {
        self.times.extend(u64::try_from(time.floor()).into_iter().flat_map(|time| [time, time.saturating_add(1)]));
    }
}

fn statement_reads_time(statement: &Statement) -> bool {
    statement.with_inner().into_iter().any(|it| it.expressions().into_iter().any(reads_time))
}

fn reads_time(expr: &Expr) -> bool {
    expr.with_inner().into_iter().any(|part| matches!(&part.kind, ExprKind::Variable(name) if name == "time"))
}

/// Whether it changes by the same amount with each tick.
fn is_linear(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Variable(_) => true,
        ExprKind::Chain(operands, operators) if operators.iter().all(|it| ["+", "-", "*"].contains(it)) => {
            let timed = operands.iter().filter(|operand| reads_time(operand)).count();
            operands.iter().all(is_linear) && (timed <= 1 || !operators.contains(&"*"))
        }
        _ => !reads_time(expr),
    }
}
