//! Finds a state's view from the numbers of its parts, so that the claims are solved once for all states that look alike.

use super::table::Field;
use super::{PartsSpace, Survey};
use crate::intern;
use crate::subject::Parts;

impl<P: Parts> PartsSpace<P> {
    /// What a claim could learn from one field, found in a state that is otherwise the first.
    #[cold]
    fn add_aspects(&mut self, field: usize, value: u32, survey: &Survey<P>) {
        for value in self.aspects[field].len() as u32..=value {
            let text = survey.judge.aspect(&self.state_of(|other| if other == field { value } else { 0 }));
            self.aspects[field].push(intern(&mut self.aspect_texts, &text[..]));
        }
    }

    /// Two values of a field with the same aspect look alike to every claim.
    pub(super) fn aspect(&mut self, field: usize, value: u32, survey: &Survey<P>) -> u32 {
        if survey.judge.chronicle.watch.patterns.is_empty() {
            return 0;
        }
        self.add_aspects(field, value, survey);
        self.aspects[field][value as usize]
    }

    pub(super) fn view_of(&mut self, state: usize, survey: &mut Survey<P>) -> u32 {
        if survey.judge.claims.properties.is_empty() {
            return 0;
        }
        let (fields, row) = (self.table.fields.clone(), self.table.row(state, self.table.width).to_vec());
        self.view(&row, &fields, survey)
    }

    #[inline(never)]
    pub(super) fn view(&mut self, row: &[u64], fields: &[Field], survey: &mut Survey<P>) -> u32 {
        let Some((history, others)) = fields.split_last() else { return 0 };
        self.scratch.clear();
        self.scratch.push(history.get(row));
        if !survey.judge.chronicle.watch.patterns.is_empty() {
            for (number, value) in others.iter().map(|field| field.get(row)).enumerate() {
                if self.aspects[number].len() <= value as usize {
                    self.add_aspects(number, value, survey);
                }
                self.scratch.push(self.aspects[number][value as usize]);
            }
        }
        if let Some(view) = self.views.get(&self.scratch[..]) {
            return *view;
        }
        let view = survey.judge.view(&self.state_of(|field| fields[field].get(row)), history.get(row));
        self.views.insert(self.scratch[..].into(), view);
        view
    }
}
