//! What a search by symmetry knows of a piece of a state.

/// A bit for each agent, by its position in the cast.
pub type AgentSet = u128;

/// A piece of a state, with the names of interchangeable agents taken out.
pub struct Shape {
    /// The same for any two pieces that differ only in those names.
    pub text: String,
    /// Who stood in each gap of the text: one agent, or those of a list that has no order.
    pub agents: Vec<AgentSet>,
}

/// In ascending order.
pub fn agents_in(mut set: AgentSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let agent = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(agent)
    })
}
