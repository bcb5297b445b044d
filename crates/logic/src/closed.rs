//! A world for goals that are solved outside any run.

use crate::{Answers, Functor, Knowledge, Term, World, sym};

/// Knowledge and perhaps an agent's name, with nothing about a run.
pub struct Closed<'a> {
    pub knowledge: [&'a Knowledge; 2],
    pub me: Option<&'a Term>,
}

impl World for Closed<'_> {
    fn knowledge(&self) -> [&Knowledge; 2] {
        self.knowledge
    }

    fn learns(&self, _: Functor) -> bool {
        false
    }

    fn provides(&self, functor: Functor) -> bool {
        self.me.is_some() && functor == Functor(sym::ME, 1)
    }

    fn answers(&self, _: &Term) -> Answers<'_> {
        Box::new(self.me.map(|id| Term::compound(sym::ME, [id.clone()])).into_iter())
    }

    fn assumes(&self) -> bool {
        false
    }
}
