//! The acts that are obliged or permitted, the ticks worth making, and why other rules do not apply.

use model::{Flow, Note, Offer, Visitor};
use syntax::{Span, abbreviate};

use crate::read::ast::{Condition, ExprKind, Specification, StatementKind};
use crate::read::value::Value;
use crate::run::contents::Contents;
use crate::run::evaluate::Evaluator;
use crate::run::input::{Act, Deed, Input};
use crate::run::state::{Conversation, State};
use crate::run::transition::Step;

type Offers<'a> = Box<dyn Iterator<Item = Offer<Step>> + 'a>;

pub(crate) fn show(offers: Offers, visitor: &mut impl Visitor<Step>) {
    let wants_reasons = visitor.wants_reasons();
    for (group, offer) in offers.enumerate() {
        if (wants_reasons || !matches!(offer, Offer::Blocked(_))) && visitor.visit(group, offer) == Flow::Stop {
            return;
        }
    }
}

impl Specification {
    fn offer(&self, state: &State, input: Input) -> Offer<Step> {
        self.checked_step(state, &input, None).map_or_else(|note| Offer::Error(note.into()), Offer::Ready)
    }

    /// Each act that a relation gives the agent, with the rule that made that. The flag says that the rule leaves its content free.
    pub(crate) fn turns_to_speak<'a>(
        &self,
        state: &'a State,
        agent: usize,
    ) -> impl Iterator<Item = (Act, bool, Option<Span>)> + use<'a> {
        state.conversations.in_order().flat_map(move |(id, conversation)| {
            let relations = conversation.contingent.in_order().map(|(_, made)| made);
            let own = relations.filter(move |made| state.agents.rank(made.value.holder.key()) == Some(agent));
            own.flat_map(|made| made.value.ways.iter().map(move |way| (made, way))).filter_map(|(made, way)| {
                let (performative, (id, content)) = (Value::name(&way.performative), way.placed_in(&Value::of_id(id)));
                let act = Act::new([made.value.holder.clone(), way.receivers.clone(), performative, content, id], None);
                Some((act.ok()?, way.content.is_none() && way.opens.is_none(), made.by))
            })
        })
    }

    /// One that is blocked is an act with more contents than can be tried.
    pub(crate) fn acts_of<'a>(&'a self, state: &'a State, agent: usize, contents: Contents) -> Offers<'a> {
        let acts = self.turns_to_speak(state, agent).flat_map(move |(act, is_free, rule)| -> Offers {
            match if is_free { self.with_contents(state, act, contents) } else { Ok(vec![act]) } {
                Ok(acts) => Box::new(acts.into_iter().map(move |act| self.offer(state, Input::Act(act)))),
                Err(note) => Box::new(std::iter::once(Offer::Blocked(note.at(rule).into()))),
            }
        });
        let deeds = state.persistent.in_order().flat_map(move |(_, made)| {
            let doer =
                made.value.holder.members().iter().filter(move |doer| state.agents.rank(doer.key()) == Some(agent));
            let deed = |doer: &Value, is_kept| {
                Input::Deed(Deed { doer: doer.clone(), action: made.value.action.clone(), is_kept })
            };
            doer.flat_map(move |doer| [deed(doer, true), deed(doer, false)])
        });
        Box::new(acts.chain(deeds.map(|input| self.offer(state, input))))
    }

    pub(crate) fn ticks_and_idle_rules<'a>(&'a self, state: &'a State) -> Offers<'a> {
        let next = state.time.saturating_add(1);
        let ticks = std::iter::once(next).chain(self.next_change(state, true).time().filter(|time| *time > next));
        let idle = self.all_idle_rules(state);
        Box::new(
            ticks.map(|time| self.offer(state, Input::Tick(time))).chain(idle.map(|note| Offer::Blocked(note.into()))),
        )
    }

    /// An opening act has no holder and no receivers yet, so it cannot be offered as a move.
    fn openers(&self, state: &State) -> impl Iterator<Item = Note> {
        let is_quiet = state.conversations.by_key().all(|(_, conversation)| conversation.is_terminated());
        self.converse.iter().filter(move |_| is_quiet).flat_map(|(protocol, rules)| {
            rules.iter().filter_map(move |rule| {
                let StatementKind::Initiator(act) = &rule.kind else { return None };
                let text = format!(
                    "Anyone may open a new conversation: compose `{}`, with `protocol={protocol}` in its content.",
                    act.performative
                );
                Some(Note::new(text).at(rule.span))
            })
        })
    }

    pub(crate) fn all_idle_rules<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Note> {
        state
            .conversations
            .in_order()
            .flat_map(|(id, conversation)| self.idle_rules(state, id, conversation))
            .chain(self.openers(state))
    }

    fn idle_rules(&self, state: &State, id: &str, conversation: &Conversation) -> Vec<Note> {
        let remark = |text| vec![Note::new(text)];
        if let Some(child) = &conversation.child {
            return remark(format!("Conversation {id} is waiting for its sub-conversation {child}."));
        } else if conversation.is_over() {
            return remark(format!("Conversation {id} has terminated, so any further act in it is a violation."));
        }
        let Ok(ruling) = self.ruling(conversation.protocol(), state, conversation) else { return Vec::new() };
        if !ruling.relations.has_keys_of(&conversation.contingent) {
            return remark(format!(
                "A violation has emptied the relations of conversation {id}. The next tick restores them."
            ));
        }
        let evaluator = Evaluator::new(state, conversation, conversation.last_compliant.as_ref());
        let place = if state.conversations.len() > 1 { format!(" in conversation {id}") } else { String::new() };
        let mut notes = Vec::new();
        for (rule, condition, written) in ruling.idle {
            let because = why_false(condition, written, evaluator);
            for inner in rule.with_inner() {
                let StatementKind::Contingent { force, holders, acts, .. } = &inner.kind else { continue };
                let holders = evaluator.value(holders).unwrap_or_else(|_| Value::null());
                let who = match holders.members() {
                    [] => "Nobody is".into(),
                    [only] => format!("{only} is not"),
                    several => format!("{} are not", model::list(several.iter().map(Value::shown))),
                };
                let text = format!("{who} {} to `{}`{place}: {because}.", force.word(), acts[0].performative);
                notes.push(Note::new(text).at(inner.span));
            }
        }
        notes
    }
}

fn why_false(condition: &Condition, written: &str, evaluator: Evaluator) -> String {
    let shown = |expr| evaluator.value(expr).map_or_else(|_| "…".into(), |value| abbreviate(value.to_string(), 160));
    match condition {
        Condition::Holds(proposition) => {
            let unset = proposition.with_inner().into_iter().find_map(|expr| match &expr.kind {
                ExprKind::Variable(name) if evaluator.value(expr).is_ok_and(|value| value.is_null()) => Some(name),
                _ => None,
            });
            let cause = unset.map(|name| format!("`#{name}` has no value, and ")).unwrap_or_default();
            format!("{cause}the state does not hold `{}`", shown(proposition))
        }
        Condition::Compare(left, comparison, right) => {
            let side = |own, other| {
                evaluator.operand(own, other).map_or_else(|_| "…".into(), |it| abbreviate(it.to_string(), 160))
            };
            format!("`{written}` is `{}{comparison}{}`", side(left, right), side(right, left))
        }
        _ => format!("`{written}` does not hold"),
    }
}
