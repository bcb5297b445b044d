//! LCC agents, as a search that reduces by symmetry and by partial order sees it.

use std::rc::Rc;

use api::verification::Safeguard;
use lcc::{LocalState, Parcel, Renamer, Symmetry};
use logic::Term;
use model::{AgentSet, Note, Shape};
use scenario::Claims;
use verify::{Reducible, Symmetric};

use crate::Subject;

impl Subject {
    fn own_symmetry(&self) -> &Symmetry {
        self.symmetry.as_ref().expect("only the subject that `symmetry` gives is asked")
    }

    fn shaper(&self, members: AgentSet) -> Renamer<'_> {
        self.own_symmetry().shaper(self.lcc().0, members)
    }

    fn renamer<'a>(&'a self, places: &'a [usize]) -> Renamer<'a> {
        self.own_symmetry().renamer(self.lcc().0, places)
    }
}

impl Reducible for Subject {
    fn why_irreducible(&self) -> Option<Note> {
        let why = if self.model.lcc().is_some() { "messages take time" } else { "the project has no LCC agents" };
        (!self.has_parts()).then(|| Note::new(why))
    }

    fn symmetry(&self, claims: &Claims, waived: Option<Safeguard>) -> Result<Symmetric<Subject>, Note> {
        if let Some((article, noun)) = self.model.layers().last().map(|layer| layer.noun()) {
            return Err(Note::new(format!("it has {article} {noun}, which keeps the agents' names")));
        }
        if self.assumes {
            return Err(Note::new("open constraints are tried both ways, and an answer could name an agent"));
        }
        if self.lcc().0.has_ontology() {
            return Err(Note::new("it declares its messages, and a type or an answer could name an agent"));
        }
        let mut symmetry = Symmetry::of(self.lcc().0, claims, waived)?;
        let groups = std::mem::take(&mut symmetry.groups);
        let followed = if waived == Some(Safeguard::Duties) { 0 } else { symmetry.names_in_a_duty };
        let same = Subject::new(self.model.clone(), claims, false, None);
        let is_thorough = waived != Some(Safeguard::HiddenErrors);
        let subject = Rc::new(Subject { clock: self.clock, symmetry: Some(symmetry), is_thorough, ..same });
        Ok(Symmetric { subject, groups, followed })
    }

    fn local_shapes(&self, agent: usize, local: &LocalState, members: AgentSet) -> Option<Vec<Shape>> {
        self.shaper(members).local_shapes(self.lcc().1, agent, local)
    }

    fn letter_shape(&self, letter: &Parcel, members: AgentSet) -> Option<Shape> {
        self.shaper(members).parcel_shape(self.lcc().1, letter)
    }

    fn utterance_shape(&self, utterance: &Term, members: AgentSet) -> Option<Shape> {
        self.shaper(members).fact_shape(utterance)
    }

    fn renamed_local(&self, agent: usize, local: &LocalState, places: &[usize]) -> LocalState {
        self.renamer(places).local(agent, local)
    }

    fn renamed_letter(&self, letter: &Parcel, places: &[usize]) -> Parcel {
        self.renamer(places).parcel(letter)
    }

    fn renamed_utterance(&self, utterance: &Term, places: &[usize]) -> Term {
        self.renamer(places).fact(utterance)
    }

    fn awaited(&self, agent: usize, local: &LocalState) -> Vec<Term> {
        self.lcc().0.awaited(agent, local)
    }

    fn message(&self, letter: &Parcel) -> Term {
        letter.message().clone()
    }

    fn readers_of_all_mail(&self) -> Vec<bool> {
        self.lcc().0.readers_of_all_mail()
    }
}
