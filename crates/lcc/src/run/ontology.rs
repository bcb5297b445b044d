//! What the ontology says of a send, and of the values that an open constraint asks for.

use api::view::Input;
use layer::WrittenMessage;
use logic::{Answer, Term, subgoals, unknowns};
use scenario::{Lists, Ontology, Place};
use syntax::Span;

use crate::read::program::NodeKind;
use crate::run::agent::StepError;
use crate::run::mail::Envelope;
use crate::run::step::Effect;
use crate::{Lcc, Step};

impl Lcc {
    pub fn has_ontology(&self) -> bool {
        self.has_ontology
    }

    #[cold]
    pub(crate) fn check_message(&self, Envelope { message, domains, .. }: &Envelope) -> Result<(), StepError> {
        let domain_fault = |goal: &Term| {
            let [variable, domain] = goal.arguments() else { return None };
            let place = self.ontology.place(message, variable)?;
            domain.subterms().filter(|end| end.arguments().is_empty()).find_map(|end| place.fault(end))
        };
        let fault =
            self.ontology.fault(message, Lists::Bracketed).or_else(|| domains.iter_list().find_map(domain_fault));
        fault.map_or(Ok(()), |why| Err(StepError::Other(why)))
    }

    pub(crate) fn written_messages(&self) -> Vec<WrittenMessage<'_>> {
        let nodes = self.program.nodes.iter();
        nodes.filter_map(|it| Some(WrittenMessage::new(&it.exchange()?.message, it.conditions().0, it.span))).collect()
    }

    /// For each unknown of an open goal, where it stands in the message of the step that asks it, or of one that must follow.
    pub(crate) fn places(&self, goal: &Term, span: Span) -> Vec<Option<Place<'_>>> {
        let mut nodes = self.program.nodes.iter().filter(|_| self.has_ontology);
        let asker = nodes.find_map(|node| {
            let (pre, post) = node.conditions();
            let inner = subgoals(&pre.iter().chain(post).find(|it| it.span == span)?.term);
            let [written] = Vec::from_iter(inner.into_iter().filter(|it| it.functor() == goal.functor()))[..] else {
                return None;
            };
            Some((node, written))
        });
        let place = |unknown: &Term| {
            let (node, written) = asker?;
            let variable = counterpart(written, goal, unknown)?;
            let sequel = std::iter::successors(Some(node), |it| it.next.map(|next| self.program.node(next)));
            let steps = sequel.take_while(|it| !matches!(it.kind, NodeKind::Group(..)) && it.call().is_none());
            steps.filter_map(|it| it.exchange()).find_map(|it| self.ontology.place(&it.message, variable))
        };
        unknowns(goal).iter().map(place).collect()
    }

    /// How a person gives each value that the question asks for.
    pub fn inputs(&self, denial: &Step) -> Vec<Input> {
        let Effect::Answer(no, span, _) = &denial.effect else { return Vec::new() };
        self.places(&no.goal, *span).iter().map(|place| place.as_ref().map_or(Input::Text, Place::input)).collect()
    }

    /// An answer holds for every goal like it until the agent moves, and another may want other values.
    fn is_asked_elsewhere(&self, denial: &Step, goal: &Term) -> bool {
        let count = |goals: &[logic::Goal]| {
            goals.iter().flat_map(|it| subgoals(&it.term)).filter(|it| it.functor() == goal.functor()).count()
        };
        let knowledge = [&self.cast.players[denial.agent].member.knowledge, &self.cast.common];
        let mut askers = knowledge.iter().flat_map(|it| it.clauses()).map(|(_, body)| count(body)).sum::<usize>();
        self.could_start_with(denial.agent, &denial.after, |step| {
            askers += count(step.conditions().0) + count(step.conditions().1);
            false
        });
        askers > 1
    }

    /// Every yes that the ontology allows. None unless the question asks for values, and they can all be listed.
    pub fn typed_answers(&self, denial: &Step) -> Option<Vec<Step>> {
        let Effect::Answer(no, span, asker) = &denial.effect else { return None };
        let places = self.places(&no.goal, *span).into_iter().collect::<Option<Vec<_>>>()?;
        if places.is_empty()
            || places.iter().any(|it| it.depends_on_others)
            || self.is_asked_elsewhere(denial, &no.goal)
        {
            return None;
        }
        let yes =
            |values| denial.with_answer(Answer::new(no.goal.clone(), Some(values), no.earlier.clone()), *span, *asker);
        Some(Ontology::combinations(&places)?.into_iter().map(yes).collect())
    }
}

/// The variable of the source that stands where the goal, as it was asked, has this unknown.
fn counterpart<'a>(written: &'a Term, asked: &Term, unknown: &Term) -> Option<&'a Term> {
    let mut pending = vec![(written, asked)];
    while let Some((written, asked)) = pending.pop() {
        if asked == unknown && matches!(written, Term::Var(_)) {
            return Some(written);
        }
        pending.extend(written.arguments().iter().zip(asked.arguments()).rev());
    }
    None
}
