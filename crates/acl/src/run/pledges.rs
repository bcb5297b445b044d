//! Conditional commitments, after Singh. The code calls one a pledge, to tell it from what `p.obliged` records.
//!
//! A pledge belongs to the conversation in which it was made, and only acts there move it.

use std::rc::Rc;

use model::Note;
use rust_decimal::Decimal;
use syntax::Span;

use crate::read::ast::{Expr, ExprKind, Force, Promise, Specification};
use crate::read::value::{Kind, Value};
use crate::run::evaluate::{Evaluator, Failure};
use crate::run::input::{Act, Deed, Input};
use crate::run::society::Offence;
use crate::run::state::{Conversation, Made, Relation, State, Way};
use crate::run::transition::Step;

#[derive(Clone)]
pub(crate) struct Pledge {
    pub(crate) debtor: Value,
    pub(crate) creditor: Value,
    pub(crate) condition: Option<Promised>,
    pub(crate) consequence: Promised,
    /// The ticks that are allowed or, once it is detached, the time at which they end.
    limit: Option<Decimal>,
    pub(crate) stage: Stage,
}

/// An act such as `pay`, with any content, or `pay(10)`.
#[derive(Clone)]
pub(crate) struct Promised(pub(crate) Value);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Conditional,
    Detached,
    Discharged,
    Released,
    Cancelled,
    Expired,
    Violated,
}

impl Stage {
    pub(crate) const WORDS: [&str; 7] =
        ["conditional", "detached", "discharged", "released", "cancelled", "expired", "violated"];

    pub(crate) fn word(self) -> &'static str {
        Stage::WORDS[self as usize]
    }
}

impl Promised {
    fn performative(&self) -> &str {
        self.0.key().split('(').next().unwrap_or_default()
    }

    /// As an LCC message has it: its one argument, or else the whole term.
    fn content(&self) -> Option<&Value> {
        let Kind::Built(_, parts) = self.0.kind() else { return None };
        Some(if let [only] = &parts[..] { only } else { &self.0 })
    }

    fn is_made_by(&self, act: &Act) -> bool {
        act.performative.shown() == self.performative() && self.content().is_none_or(|it| *it == act.content)
    }
}

impl Pledge {
    /// The same at every stage.
    pub(crate) fn title(&self) -> String {
        self.spell(Value::shown)
    }

    fn spell(&self, text: fn(&Value) -> &str) -> String {
        let condition = self.condition.as_ref().map_or(",".into(), |it| format!(" if {} then", text(&it.0)));
        format!("{} to {}{condition} {}", text(&self.debtor), text(&self.creditor), text(&self.consequence.0))
    }

    pub(crate) fn is_live(&self) -> bool {
        matches!(self.stage, Stage::Conditional | Stage::Detached)
    }

    pub(crate) fn deadline(&self) -> Option<Decimal> {
        self.limit.filter(|_| self.stage == Stage::Detached)
    }

    /// All of it that the future depends on, besides its title.
    pub(crate) fn standing(&self, now: u64) -> String {
        let left = self.deadline().map(|due| due.saturating_sub(now.into())).or(self.limit.filter(|_| self.is_live()));
        format!("{} {:?}", self.stage.word(), left)
    }

    fn detach(&mut self, time: u64) {
        (self.stage, self.limit) = (Stage::Detached, self.limit.map(|ticks| ticks.saturating_add(time.into())));
    }

    /// The turn that its debtor has while it is detached.
    pub(crate) fn obligation(&self) -> Relation {
        let (performative, content) = (self.consequence.performative().into(), self.consequence.content().cloned());
        let way = Way { performative, receivers: self.creditor.clone(), content, opens: None };
        let deadline = self.deadline().map(Value::number);
        Relation { force: Force::Obliged, holder: self.debtor.clone(), ways: vec![way], deadline }
    }

    /// What a complying act makes of it, if anything.
    fn after(&self, act: &Act) -> Option<Stage> {
        let is_between = |from: &Value, to: &Value| act.sender == *from && act.receivers.members().contains(to);
        let (is_debtors, is_creditors) =
            (is_between(&self.debtor, &self.creditor), is_between(&self.creditor, &self.debtor));
        let names_it =
            [self.consequence.0.key(), self.consequence.performative(), "null"].contains(&&**act.content.key());
        let is_detached = self.stage == Stage::Detached;
        Some(match act.performative.shown() {
            _ if is_debtors && self.consequence.is_made_by(act) => Stage::Discharged,
            _ if is_creditors && self.condition.as_ref().is_some_and(|it| it.is_made_by(act)) => {
                return (!is_detached).then_some(Stage::Detached);
            }
            "release" if is_creditors && names_it => Stage::Released,
            "cancel" if is_debtors && names_it && is_detached => Stage::Violated,
            "cancel" if is_debtors && names_it => Stage::Cancelled,
            _ => return None,
        })
    }
}

impl std::fmt::Display for Pledge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.title(), self.stage.word())?;
        self.deadline().map_or(Ok(()), |time| write!(f, ", due by {time}"))
    }
}

impl Promise {
    /// One for each debtor and each other creditor.
    pub(crate) fn pledges(&self, evaluator: Evaluator, time: u64) -> Result<Vec<Pledge>, Failure> {
        let promised = |expr: &Expr| evaluator.value(expr).map(Promised);
        let (condition, consequence) =
            (self.condition.as_ref().map(promised).transpose()?, promised(&self.consequence)?);
        let ticks = |expr: &Expr| {
            let value = evaluator.value(expr)?;
            let text = match &expr.kind {
                ExprKind::Variable(name) => format!("`#{name}` is `{value}`, which is not a number of ticks."),
                _ => format!("`{value}` is not a number of ticks."),
            };
            let failure = || Failure { text, span: expr.span, is_limit: false };
            value.as_number().filter(|ticks| !ticks.is_sign_negative()).ok_or_else(failure)
        };
        let limit = self.ticks.as_ref().map(ticks).transpose()?;
        let (debtors, creditors) = (evaluator.value(&self.debtor)?, evaluator.value(&self.creditor)?);
        let mut pledges = Vec::new();
        for debtor in debtors.members() {
            for creditor in creditors.members().iter().filter(|creditor| *creditor != debtor) {
                let (debtor, creditor, condition, consequence) =
                    (debtor.clone(), creditor.clone(), condition.clone(), consequence.clone());
                pledges.push(Pledge { debtor, creditor, condition, consequence, limit, stage: Stage::Conditional });
            }
        }
        pledges.iter_mut().filter(|it| it.condition.is_none()).for_each(|it| it.detach(time));
        Ok(pledges)
    }
}

impl Conversation {
    /// To promise again what is still live changes nothing.
    pub(crate) fn pledge(&mut self, value: Pledge, by: Option<Span>) {
        let key: Rc<str> = value.spell(|it| it.key()).into();
        if !self.pledges.get(&key).is_some_and(|made| made.value.is_live()) {
            self.pledges.set(key, Made { value, by });
        }
    }

    /// The contents with which the act would detach or discharge some pledge.
    pub(crate) fn contents_awaited(&self, act: &Act) -> Vec<Value> {
        let live = self.pledges.in_order().map(|(_, made)| &made.value).filter(|it| it.is_live());
        let named =
            live.flat_map(|it| it.condition.iter().chain([&it.consequence]).map(move |promised| (it, promised)));
        let mut contents = Vec::new();
        for (pledge, content) in named.filter_map(|(pledge, promised)| Some((pledge, promised.content()?))) {
            let stage = pledge.after(&Act { content: content.clone(), ..act.clone() });
            if stage != pledge.after(act) && !contents.contains(content) {
                contents.push(content.clone());
            }
        }
        contents
    }

    pub(crate) fn owed(&self) -> impl Iterator<Item = &Made<Pledge>> {
        self.pledges.in_order().map(|(_, made)| made).filter(|made| made.value.stage == Stage::Detached)
    }

    /// Gives each live pledge the stage that `next` says, keeps the debtors' reputations, and gives those that have moved.
    pub(crate) fn move_pledges(
        &mut self,
        state: &mut State,
        next: impl Fn(&Pledge) -> Option<Stage>,
    ) -> Vec<Made<Pledge>> {
        let mut moved = Vec::new();
        for (key, made) in self.pledges.clone().in_order().filter(|(_, made)| made.value.is_live()) {
            let (Some(stage), mut made) = (next(&made.value), made.clone()) else { continue };
            match stage {
                Stage::Detached => made.value.detach(state.time),
                Stage::Discharged => state.judge(&made.value.debtor, |it| it.kept += 1),
                Stage::Violated => state.judge(&made.value.debtor, |it| it.broken += 1),
                _ => {}
            }
            made.value.stage = stage;
            self.pledges.set(key.clone(), made.clone());
            moved.push(made);
        }
        moved
    }

    /// Nobody can meet a condition once the conversation has terminated.
    pub(crate) fn expire_pledges(&mut self, state: &mut State) {
        if self.pledges.len() > 0 && self.is_terminated() {
            self.move_pledges(state, |it| (it.stage == Stage::Conditional).then_some(Stage::Expired));
        }
    }
}

impl Specification {
    /// Moves the pledges that a complying act bears on, and says why that is a violation if it is.
    pub(crate) fn move_by_act(
        &self,
        act: &Act,
        state: &mut State,
        conversation: &mut Conversation,
        spans: &mut Vec<Span>,
    ) -> Option<String> {
        let moved = conversation.move_pledges(state, |pledge| pledge.after(act));
        spans.extend(moved.iter().filter_map(|made| made.by));
        self.breach(state, &moved, "cancels")
    }

    fn breach(&self, state: &mut State, moved: &[Made<Pledge>], verb: &str) -> Option<String> {
        let Pledge { debtor, creditor, consequence, .. } =
            &moved.iter().find(|it| it.value.stage == Stage::Violated)?.value;
        let sequel = self.record_offence(state, debtor, Offence::Breach);
        Some(format!("{debtor} {verb} `{}`, which is already owed to {creditor}.{sequel}", consequence.0))
    }

    /// A deed does what the act of the same name would. `for(Ann, Action)` says whom it is done for.
    pub(crate) fn deed_on_pledges(&self, before: &State, deed: &Deed, line: Option<Span>) -> Result<Step, Note> {
        let (party, action) = match deed.action.kind() {
            Kind::Built(outline, parts) if outline == "for(_,_)" => (Some(&parts[0]), &parts[1]),
            _ => (None, &deed.action),
        };
        // What it makes of a pledge, with the other party to that.
        let effect = |pledge: &Pledge| {
            let is_owed = pledge.debtor == deed.doer && pledge.consequence.0 == *action;
            let is_condition =
                pledge.creditor == deed.doer && pledge.condition.as_ref().is_some_and(|it| it.0 == *action);
            let found = match (pledge.stage, deed.is_kept) {
                (Stage::Conditional | Stage::Detached, true) if is_owed => (Stage::Discharged, &pledge.creditor),
                (Stage::Detached, false) if is_owed => (Stage::Violated, &pledge.creditor),
                (Stage::Conditional, false) if is_owed => (Stage::Cancelled, &pledge.creditor),
                (Stage::Conditional, true) if is_condition => (Stage::Detached, &pledge.debtor),
                _ => return None,
            };
            party.is_none_or(|party| party == found.1).then(|| (found.0, found.1.clone()))
        };
        let touched = before.conversations.in_order().flat_map(|(id, conversation)| {
            conversation
                .pledges
                .in_order()
                .filter_map(move |(_, made)| Some((id, conversation, effect(&made.value)?.1)))
        });
        let touched = Vec::from_iter(touched);
        let Some((id, conversation, first)) = touched.first() else {
            return Err(Note::new(format!("{} has no open commitment to `{}`.", deed.doer, deed.action)).at(line));
        };
        if let Some((.., second)) = touched.iter().find(|(.., other)| other != first) {
            let text =
                format!("`{action}` could be for {first} or for {second}. Say which, as in `for({first}, {action})`.");
            return Err(Note::new(text).at(line));
        }
        let (mut after, mut conversation) = (before.clone(), Conversation::clone(conversation));
        let was_halted = self.is_halted(before, &conversation);
        let moved = conversation.move_pledges(&mut after, |pledge| Some(effect(pledge)?.0));
        let violation = self.breach(&mut after, &moved, "breaks");
        if !was_halted {
            conversation.contingent = self.ruling(conversation.protocol(), &after, &conversation)?.relations;
        }
        after.put(Rc::clone(id), conversation);
        let spans = line.into_iter().chain(moved.iter().filter_map(|made| made.by)).collect();
        Ok(Step { input: Input::Deed(deed.clone()), after, violation, conversations: vec![Rc::clone(id)], spans })
    }
}
