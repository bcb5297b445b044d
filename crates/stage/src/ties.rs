//! The lines from debtors to creditors, with those that the latest step has met or broken.

use api::stage::{Standing, Tie};
use layer::Debt;
use model::{Event, Model, MoveKind};
use project::State;

use crate::Director;

const LABEL_WIDTH: usize = 32;

impl Director<'_> {
    pub(crate) fn ties(&self, state: &State, cursor: usize) -> Vec<Tie> {
        let debts = |state: &State| Vec::from_iter(state.layers().iter().flat_map(|layer| layer.debts(self.words)));
        let now = debts(state);
        let mut all =
            Vec::from_iter(now.iter().map(|it| (it, if it.is_due { Standing::Owed } else { Standing::Promised })));
        let latest = self.history.steps()[..cursor].last().filter(|_| !state.layers().is_empty());
        let before = latest.map(|_| debts(&self.history.state_at(self.model, cursor - 1))).unwrap_or_default();
        if let Some(step) = latest.filter(|_| !before.is_empty()) {
            let (event, actor) =
                (self.model.event(step, usize::MAX), self.model.actor(step).agent().map(|it| &self.agents[it]));
            all.extend(
                before.iter().filter(|it| !now.contains(it)).filter_map(|it| Some((it, fate(it, &event, actor)?))),
            );
        }
        let tie = |(debt, standing): (&Debt, Standing)| {
            let (debtor, creditor) = (self.position(&debt.debtor)?, self.position(&debt.creditor)?);
            let word = match standing {
                Standing::Promised => "promised",
                Standing::Owed => "owes",
                Standing::Met => "✓ met",
                Standing::Broken => "✕ broken",
            };
            Some(Tie {
                label: syntax::abbreviate(format!("{word}: {}", debt.acts.join(" or ")), LABEL_WIDTH),
                debtor,
                creditor,
                text: syntax::abbreviate(debt.text.replace('`', ""), api::view::TERM_WIDTH),
                standing,
            })
        };
        all.into_iter().filter_map(tie).collect()
    }
}

/// What has become of a debt that no longer stands. None if it has only lapsed.
fn fate(debt: &Debt, event: &Event, actor: Option<&String>) -> Option<Standing> {
    let is_debtors = actor == Some(&debt.debtor);
    let is_named = |text: &str| {
        debt.acts
            .iter()
            .any(|act| text.split(|it: char| !it.is_alphanumeric() && !"_-".contains(it)).any(|it| it == act))
    };
    match &event.violation {
        _ if is_debtors && event.kind == MoveKind::Deed && is_named(&event.subject) => {
            Some(if event.subject.starts_with("keeps") { Standing::Met } else { Standing::Broken })
        }
        Some(why) => (debt.is_due && (is_debtors || actor.is_none() && why.contains(&debt.debtor) && is_named(why)))
            .then_some(Standing::Broken),
        None => (is_debtors && event.name.as_ref().is_some_and(|it| debt.acts.contains(it))).then_some(Standing::Met),
    }
}
