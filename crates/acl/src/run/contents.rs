//! An act under an ontology: whether its content is allowed, and which it can have where no rule states one.

use api::view::{Prompt, TERM_WIDTH};
use api::{MOST_CHOICES, figures};
use logic::{Printer, Symbol, Term};
use model::{Move, MoveKind, Note, Refusal};
use scenario::{Form, Lists};
use syntax::{Span, abbreviate};

use crate::inspect::goals::term;
use crate::layer::translate::content;
use crate::read::ast::Specification;
use crate::run::input::{Act, Input};
use crate::run::script::read_value;
use crate::{State, Step};

/// What is offered for an act that could have several contents.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contents {
    Each,
    /// Nothing, since a person has a form for it.
    ByForm,
}

impl Act {
    /// As an LCC agent would send it.
    pub(crate) fn message(&self) -> Term {
        let (name, content) = (Symbol::new(self.performative.shown()), term(&self.content));
        match content.functor() {
            _ if self.content.is_null() => Term::Atom(name),
            Some(logic::Functor(own, 2..)) if own == name => content,
            _ => Term::compound(name, [content]),
        }
    }
}

impl Specification {
    /// What the ontology is asked about. An empty set is `null`, and so looks like no content at all.
    pub(crate) fn message_of(&self, act: &Act) -> Term {
        let empty = Term::compound(Symbol::new(act.performative.shown()), [Term::atom("null")]);
        let is_empty_set = act.content.is_null() && self.ontology.fault(&empty, Lists::AsSets).is_none();
        if is_empty_set { empty } else { act.message() }
    }

    pub(crate) fn checked_step(&self, state: &State, input: &Input, line: Option<Span>) -> Result<Step, Note> {
        let act = input.as_act().filter(|_| !self.ontology.is_empty());
        match act.and_then(|act| Some((act, self.ontology.fault(&self.message_of(act), Lists::AsSets)?))) {
            Some((act, why)) => {
                Err(Note::new(format!("The ontology does not allow this `{}`: {why}.", act.performative)).at(line))
            }
            None => self.step(state, input, line),
        }
    }

    pub(super) fn with_contents(&self, state: &State, act: Act, contents: Contents) -> Result<Vec<Act>, Note> {
        let name = act.performative.shown();
        if self.ontology.is_empty() || self.ontology.lacks(name).is_some() {
            let awaited =
                state.conversations.get(act.conversation.key()).map(|it| it.contents_awaited(&act)).unwrap_or_default();
            let others = Vec::from_iter(awaited.into_iter().map(|content| Act { content, ..act.clone() }));
            return Ok([vec![act], others].concat());
        }
        let whole =
            || self.ontology.forms(name).into_iter().filter(|it| it.fields.is_empty()).map(|it| it.message).collect();
        let messages = if contents == Contents::Each { self.ontology.instances_named(name) } else { Some(whole()) };
        let most = figures(MOST_CHOICES as u64);
        let messages = messages
            .ok_or_else(|| Note::new(format!("`{name}` can have more than {most} contents, which is the limit.")))?;
        Ok(messages
            .iter()
            .filter_map(|it| Some(Act { content: read_value(&content(it)).ok()?, ..act.clone() }))
            .collect())
    }

    /// `position` is the agent's in the view. A form's move has the whole message in place of the content.
    pub(crate) fn forms(&self, state: &State, agent: usize, position: usize) -> Vec<Prompt> {
        let free = self.turns_to_speak(state, agent).filter(|(_, is_free, _)| *is_free && !self.ontology.is_empty());
        let forms = free.flat_map(|(act, ..)| {
            let forms = self.ontology.forms(act.performative.shown()).into_iter().filter(|it| !it.fields.is_empty());
            forms.map(move |Form { message, fields }| {
                let Act { sender, receivers, performative, conversation, .. } = &act;
                let (message, (fields, inputs)) =
                    (Printer::new(usize::MAX).print(&message), fields.into_iter().unzip());
                let sentence = format!("{sender} says `{message}` to {receivers} in conversation {conversation}");
                let template = Move::act([
                    sender.shown(),
                    receivers.shown(),
                    performative.shown(),
                    &message,
                    conversation.shown(),
                ]);
                Prompt { agent: position, sentence: abbreviate(sentence, TERM_WIDTH), fields, inputs, template }
            })
        });
        forms.collect()
    }

    /// The act that a form's move stands for. Any other move is itself.
    pub(crate) fn filled_in(&self, chosen: &Move) -> Result<Move, Refusal> {
        let mut plain = Move { bindings: Vec::new(), ..chosen.clone() };
        if let ([_, _, message, _], MoveKind::Act, [_, ..]) = (&mut plain.terms[..], chosen.kind, &chosen.bindings[..])
        {
            *message = content(&layer::fill_in(message, &chosen.bindings)?);
        }
        Ok(plain)
    }
}
