//! How layers are shown: each adds its part to one figure, one card and one trace.

use std::ops::Range;

use institution::Code;
use model::Model;

use super::{Layers, State, Step};
use crate::Social;
use crate::export::Datum;
use crate::language::{Language, TERM_WIDTH, numbered_rows, plain, section};
use crate::view::{Badge, Card, Composer, Figure, Item, Mood, Question, Row};

impl Language for Layers {
    fn figure(&self, state: &State, agent: usize, name: &str) -> Figure {
        let private = self.program(state, agent).map(|(lcc, private)| lcc.figure(private, agent, name));
        let mut figure = private.unwrap_or(Figure { agent, roles: Vec::new(), mail: 0, badges: Vec::new() });
        if let Some(social) = self.rules.acl.as_ref().map(|acl| acl.figure(&state.public.social, agent, name)) {
            figure.badges.splice(..0, social.badges);
            figure.roles.extend(social.roles.into_iter().filter(|_| self.rules.institution.is_none()));
        }
        if let Some((institution, rank)) = self.governed(state, agent) {
            let governed = &state.public.governed;
            figure.roles.splice(..0, institution.whereabouts(governed, rank));
            let owed = institution.obligations(governed, Some(rank));
            figure
                .badges
                .splice(..0, owed.map(|owed| Badge { mood: Mood::Must, text: format!("owes {}", owed.message) }));
        }
        figure
    }

    fn card(&self, state: &State, steps: &[Step], agent: usize, name: &str) -> Card {
        let private = self.program(state, agent).map(|(lcc, private)| {
            lcc.card(private, &Vec::from_iter(steps.iter().filter_map(|step| step.private.clone())), agent, name)
        });
        let mut card = private.unwrap_or(Card { agent, sections: Vec::new(), clause: Vec::new() });
        if let Some((institution, rank)) = self.governed(state, agent) {
            let governed = &state.public.governed;
            let waits = institution.waits(governed, rank).into_iter().map(|(_, note)| (note.text, note.span));
            let owed = institution.obligations(governed, Some(rank)).map(|owed| (owed.text, Some(owed.span)));
            card.sections.extend([
                section("May play", institution.allowed(governed, rank).iter().map(|role| plain((*role).into()))),
                section("Is", institution.whereabouts(governed, rank).into_iter().map(plain)),
                section("Pending", waits.chain(owed).map(|(text, span)| Item { text: text.replace('`', ""), span })),
            ]);
        }
        if let Some(mut social) = self.rules.acl.as_ref().map(|acl| acl.card(&state.public.social, &[], agent, name)) {
            social.sections[0].title = "Named as".into();
            card.sections.append(&mut social.sections);
        }
        card
    }

    fn variables(&self, state: &State, _: Option<&Step>) -> Vec<(&'static str, Datum)> {
        let mut variables = self.private(state).map(|(lcc, private)| lcc.variables(private, None)).unwrap_or_default();
        match &self.rules.acl {
            Some(acl) => variables.extend(acl.variables(&state.public.social, state.latest_act.as_deref())),
            None => variables.push(("time", Datum::Number(state.public.time))),
        }
        if let Some(institution) = &self.rules.institution {
            let governed = &state.public.governed;
            let whereabouts =
                |rank| (governed.name(rank), Datum::Set(institution.whereabouts(governed, rank).into_iter().collect()));
            variables.extend([
                (
                    "properties",
                    Datum::Map(
                        self.properties(state).into_iter().map(|(key, value)| (key, Datum::Text(value))).collect(),
                    ),
                ),
                ("whereabouts", Datum::Map((0..governed.agent_count()).map(whereabouts).collect())),
                (
                    "obligations",
                    Datum::List(
                        institution
                            .obligations(governed, None)
                            .map(|it| Datum::Text(it.text.replace('`', "")))
                            .collect(),
                    ),
                ),
            ]);
        }
        variables
    }

    fn has_secrets(&self) -> bool {
        self.lcc.is_some()
    }

    fn is_unread(&self, state: &State, agent: usize, sent_at: usize) -> bool {
        self.program(state, agent).is_some_and(|(lcc, private)| lcc.is_unread(private, agent, sent_at))
    }

    fn facts(&self, state: &State, agent: usize) -> Vec<String> {
        self.program(state, agent).map(|(lcc, private)| lcc.facts(private, agent)).unwrap_or_default()
    }

    fn properties(&self, state: &State) -> Vec<(String, String)> {
        self.rules
            .institution
            .iter()
            .flat_map(|institution| institution.properties(&state.public.governed, usize::MAX))
            .collect()
    }

    fn property(&self, state: &State, name: &str) -> Vec<String> {
        self.rules.institution.iter().flat_map(|it| it.values_of(&state.public.governed, name, TERM_WIDTH)).collect()
    }

    fn places(&self, state: &State, scene: &str) -> Vec<(u64, &'static str)> {
        self.rules
            .institution
            .iter()
            .flat_map(|institution| institution.places(&state.public.governed, scene))
            .collect()
    }

    fn playing(&self, state: &State, agent: usize) -> Vec<lcc::Playing> {
        let private = self.program(state, agent);
        private.into_iter().flat_map(|(lcc, private)| lcc.playing(private, agent)).collect()
    }

    fn clock(&self, state: &State) -> Option<u64> {
        Some(state.public.time)
    }

    fn composer(&self, state: &State) -> Option<Composer> {
        match &self.rules.institution {
            Some(_) => Some(Composer::Operation),
            None => self.rules.acl.as_ref()?.composer(&state.public.social),
        }
    }

    fn forms(&self, state: &State, agent: usize) -> Vec<Question> {
        let governed = self.governed(state, agent).filter(|_| agent >= self.programs());
        let forms =
            governed.into_iter().flat_map(|(institution, rank)| institution.forms(&state.public.governed, rank));
        let question = |form: institution::Form| Question {
            agent,
            sentence: syntax::abbreviate(form.sentence, TERM_WIDTH),
            fields: form.fields,
            template: form.template,
        };
        forms.map(question).collect()
    }

    fn has_scenes(&self) -> bool {
        self.rules.institution.is_some()
    }

    fn scenes(&self, state: &State) -> Option<String> {
        serde_json::to_string(&self.rules.institution.as_ref()?.chart(&state.public.governed)).ok()
    }

    fn refusal_code(&self, step: &Step) -> Option<Code> {
        Some(step.change.operations.first()?.refused.as_ref()?.code)
    }

    fn social(&self, step: &Step) -> Option<Social> {
        self.rules.acl.as_ref()?.social(step.change.act.as_ref()?)
    }

    /// A row takes in the steps that the ACL does not see.
    fn row_ranges(&self, steps: &[Step]) -> Option<Vec<Range<usize>>> {
        let ends = (1..).zip(steps).filter(|(_, step)| step.change.act.as_ref().is_some_and(acl::Step::ends_row));
        self.rules
            .acl
            .as_ref()
            .map(|_| ends.scan(0, |start, (end, _)| Some(std::mem::replace(start, end)..end)).collect())
    }

    fn rows(&self, steps: &[Step], ranges: &[Range<usize>], first_number: usize, keeps_unchanged: bool) -> Vec<Row> {
        numbered_rows(self, steps, ranges, first_number, |range| {
            // The step before a row is the last of the row before, and so has an act.
            let acts: Vec<_> = steps[range.start.saturating_sub(1)..range.end]
                .iter()
                .filter_map(|step| step.change.act.clone())
                .collect();
            acl::row(&acts, range.start.min(1)..acts.len(), keeps_unchanged)
        })
    }
}
