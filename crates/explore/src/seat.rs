//! Choices that make no step: they say who plays an agent.

use model::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// From here on, a run stops when it is this agent's turn.
    Person,
    Program,
    /// The person lets this turn go by.
    Pass,
}

impl Seating {
    /// Links store these as a move's kind.
    fn name(self) -> &'static str {
        match self {
            Seating::Person => "person",
            Seating::Program => "program",
            Seating::Pass => "pass",
        }
    }

    pub fn of(chosen: &Move) -> Option<Seating> {
        [Seating::Person, Seating::Program, Seating::Pass].into_iter().find(|seating| seating.name() == chosen.kind)
    }

    pub fn for_agent(self, name: &str) -> Move {
        Move { actor: Some(name.into()), kind: self.name().into(), ..Move::default() }
    }
}
