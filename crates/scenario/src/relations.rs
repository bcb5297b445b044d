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

    fn add_rule(&self, knowledge: &mut Knowledge) {
        let tree = |kind| Tree::new(kind, self.span);
        let call = |name: &str, one, other| tree(Kind::Compound(name.into(), vec![tree(one), tree(other)]));
        let agent = |name: &str| Kind::Variable(name.into());
        let plays = |name, role: &str| call("plays", agent(name), Kind::Atom(role.into()));
        let goals = vec![plays("A", self.roles[0]), plays("B", self.roles[1]), call("\\==", agent("A"), agent("B"))];
        // A name that no clause may define was reported when the relation was added as a fact.
        _ = knowledge.add(&call(self.name, agent("A"), agent("B")), Some(&tree(Kind::Chain(",".into(), goals))));
    }
}

fn intern(name: &str) -> &'static str {
    Symbol::new(name).as_str()
}

/// Common knowledge, in which the relations also hold of agents, for goals that can ask who `plays` what. If nothing else
/// answers that, `cast` does.
pub fn with_agents(common: &Rc<Knowledge>, relations: &[Relation], cast: &[Member]) -> Rc<Knowledge> {
    if relations.is_empty() {
        return common.clone();
    }
    let mut knowledge = Knowledge::clone(common);
    relations.iter().for_each(|relation| relation.add_rule(&mut knowledge));
    for Member { name, role, span, .. } in cast {
        let words = [name, role.parts().unwrap_or_default().0].map(|it| Tree::new(Kind::Atom(it.into()), *span));
        _ = knowledge.add(&Tree::new(Kind::Compound("plays".into(), words.into()), *span), None);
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
