//! `relation outranks(chair, member).`, which holds of those two roles and of any two agents who play them.

use std::collections::BTreeMap;
use std::rc::Rc;

use api::view::Item;
use logic::{Knowledge, Symbol};
use syntax::{Diagnostic, Kind, Span, Tree};

use crate::Member;

#[derive(Clone, Copy)]
pub struct Relation {
    pub name: &'static str,
    pub roles: [&'static str; 2],
    pub span: Span,
}

impl Relation {
    pub(crate) fn of(tree: &Tree) -> Result<Relation, Diagnostic> {
        let error = |span| Diagnostic::error(span, "Expected a name and two roles, as in `outranks(chair, member)`.");
        let Some((name, [one, other])) = tree.callable() else { return Err(error(tree.span)) };
        let role = |it: &Tree| it.atom().map(intern).ok_or_else(|| error(it.span).with_small_letter(it));
        Ok(Relation { name: intern(name), roles: [role(one)?, role(other)?], span: tree.span })
    }

    /// It holds of two agents if `goal` gives them its roles, and `unless` does not.
    fn add_rule(&self, goal: &str, unless: Option<&str>, knowledge: &mut Knowledge) {
        let tree = |kind| Tree::new(kind, self.span);
        let call = |name: &str, one, other| tree(Kind::Compound(name.into(), vec![tree(one), tree(other)]));
        let agent = |name: &str| Kind::Variable(name.into());
        let both = |goal| {
            [("A", 0), ("B", 1)].map(|(name, side)| call(goal, agent(name), Kind::Atom(self.roles[side].into())))
        };
        let all = |goals| tree(Kind::Chain(",".into(), goals));
        let exception = unless.map(|it| tree(Kind::Compound("\\+".into(), vec![all(both(it).into())])));
        let goals = both(goal).into_iter().chain([call("\\==", agent("A"), agent("B"))]).chain(exception).collect();
        // A name that no clause may define was reported when the relation was added as a fact.
        _ = knowledge.add(&call(self.name, agent("A"), agent("B")), Some(&all(goals)));
    }
}

/// Stands for the cast in the rules that relate agents.
pub const CAST_AS: &str = "is cast as";

fn intern(name: &str) -> &'static str {
    Symbol::new(name).as_str()
}

/// Common knowledge, in which the relations also hold of those whom `cast` gives their roles and, if goals can ask that,
/// of those who play them now.
pub fn with_agents(
    common: &Rc<Knowledge>,
    relations: &[Relation],
    cast: &[Member],
    asks_who_plays: bool,
) -> Rc<Knowledge> {
    if relations.is_empty() {
        return common.clone();
    }
    let (mut knowledge, cast_as) = (Knowledge::clone(common), (!cast.is_empty()).then_some(CAST_AS));
    for relation in relations {
        cast_as.inspect(|goal| relation.add_rule(goal, None, &mut knowledge));
        asks_who_plays.then(|| relation.add_rule("plays", cast_as, &mut knowledge));
    }
    for Member { id, name, role, span, .. } in cast {
        let id = match id {
            logic::Term::Int(number) => Kind::Integer(*number),
            logic::Term::Text(_) => Kind::Text(name.clone()),
            _ => Kind::Atom(name.clone()),
        };
        let parts = [id, Kind::Atom(role.parts().unwrap_or_default().0.into())].map(|it| Tree::new(it, *span));
        _ = knowledge.add(&Tree::new(Kind::Compound(CAST_AS.into(), parts.into()), *span), None);
    }
    knowledge.into()
}

/// For each of the cast, the relations that its role is in, as its card lists them.
pub fn by_agent(relations: &[Relation], cast: &[Member]) -> BTreeMap<String, Rc<[Item]>> {
    let (mut by_role, mut by_agent) = (BTreeMap::<_, Rc<[Item]>>::new(), BTreeMap::new());
    for member in cast.iter().filter(|_| !relations.is_empty()) {
        let role = member.role.parts().unwrap_or_default().0;
        let item =
            |it: &Relation| Item { text: format!("{} {} {}", it.roles[0], it.name, it.roles[1]), span: Some(it.span) };
        let own = || relations.iter().filter(|it| it.roles.contains(&role)).map(item).collect();
        by_agent.insert(member.name.clone(), by_role.entry(role).or_insert_with(own).clone());
    }
    by_agent
}
