//! Who owes what to whom, and by when, for the stage.

use layer::{Countdown, Debt, MOST_ON_STAGE};
use rust_decimal::prelude::ToPrimitive;

use super::words::Teller;
use crate::read::ast::Force;
use crate::read::value::{Kind, Value};
use crate::run::pledges::Stage;
use crate::run::state::{Relation, State};

impl State {
    fn obligations(&self) -> impl Iterator<Item = &Relation> {
        let relations = self.conversations.in_order().flat_map(|(_, it)| it.contingent.in_order());
        relations.map(|(_, made)| &made.value).filter(|it| it.force == Force::Obliged).take(MOST_ON_STAGE)
    }

    /// An obligation is owed to its act's receivers, and a persistent commitment to each other agent that its action names.
    pub(crate) fn debts(&self, teller: Option<Teller>) -> Vec<Debt> {
        let mut debts = Vec::new();
        let mut add = |debtor: &Value, creditors: &[Value], text: String, acts: Vec<String>, is_due| {
            let others = creditors.iter().filter(|it| *it != debtor && self.agents.rank(it.key()).is_some());
            let debt = |it: &Value| Debt {
                debtor: debtor.key().to_string(),
                creditor: it.key().to_string(),
                text: text.clone(),
                acts: acts.clone(),
                is_due,
            };
            debts.extend(others.take(MOST_ON_STAGE.saturating_sub(debts.len())).map(debt));
        };
        let name = |action: &Value| Vec::from_iter(action.shown().split('(').take(1).map(String::from));
        for it in self.obligations() {
            let (receivers, acts) = (
                Value::set(it.ways.iter().map(|way| &way.receivers)),
                it.ways.iter().map(|way| way.performative.clone()),
            );
            add(
                &it.holder,
                receivers.members(),
                teller.map_or_else(|| it.to_string(), |own| own.relation(it)),
                acts.collect(),
                true,
            );
        }
        let pledges =
            self.conversations.in_order().flat_map(|(_, it)| it.pledges.in_order()).map(|(_, made)| &made.value);
        for it in pledges.filter(|it| it.stage == Stage::Conditional).take(MOST_ON_STAGE) {
            add(
                &it.debtor,
                it.creditor.members(),
                teller.map_or_else(|| it.title(), |own| own.promise(it)),
                name(&it.consequence.0),
                false,
            );
        }
        for it in self.persistent.in_order().map(|(_, made)| &made.value).take(MOST_ON_STAGE) {
            let (Kind::Built(_, parts), [debtor]) = (it.action.kind(), it.holder.members()) else { continue };
            let text = teller.map_or_else(|| it.to_string(), |own| own.commitment(it));
            add(debtor, Value::set(parts).members(), text, name(&it.action), true);
        }
        debts
    }

    pub(crate) fn countdowns(&self) -> Vec<Countdown> {
        let countdown = |it: &Relation| {
            let ticks_left = it.deadline.as_ref()?.as_number()?.to_u64()?.saturating_sub(self.time);
            Some(Countdown { agent: Some(it.holder.key().to_string()), label: "due".into(), ticks_left })
        };
        self.obligations().filter_map(countdown).collect()
    }
}
