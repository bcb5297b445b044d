//! The steps and goals that other interpreters have and we do not.

use api::Interpreter;
use logic::{Functor, is_built_in};
use rustc_hash::FxHashSet;
use syntax::{Kind, Span, Tree};

use super::usage::{is_joiner, is_receive};
use super::{Items, Origin, Translation, Usage, functor};
use crate::Definition;

pub(super) fn translate(items: &mut Items, usage: &mut Usage, cyclic: &FxHashSet<Functor>) {
    usage.defined.extend(items.clauses.iter().filter_map(|clause| functor(&clause.head)));
    for position in 0..items.definitions.len() {
        let origin = items.origin(items.definitions[position].head.span.file);
        let mut translator = Translator { usage, origin, translations: &mut items.translations };
        let definition = &mut items.definitions[position];
        translator.steps(&mut definition.body);
        if role_of(&definition.head).is_some_and(|role| cyclic.contains(&role)) {
            translator.repeat(definition);
        }
    }
}

fn role_of(agent: &Tree) -> Option<Functor> {
    functor(agent.pair("a")?.0)
}

fn take(tree: &mut Tree) -> Tree {
    std::mem::replace(tree, Tree::new(Kind::Missing, tree.span))
}

fn is_conjunction(operator: &str) -> bool {
    matches!(operator, "and" | ",")
}

/// `first` and `second` as they would be read with `operator` between them.
fn join(first: Tree, operator: &str, second: Tree, span: Span) -> Tree {
    let (mut name, mut parts) = (operator.to_owned(), Vec::new());
    for tree in [first, second] {
        match tree.kind {
            Kind::Chain(own, more) if !tree.bracketed && (own == operator || (own == "," && operator == "and")) => {
                name = if parts.is_empty() { own } else { name };
                parts.extend(more);
            }
            _ => parts.push(tree),
        }
    }
    Tree::new(Kind::Chain(name, parts), span)
}

struct Translator<'a> {
    usage: &'a Usage,
    origin: Origin,
    translations: &'a mut Vec<Translation>,
}

impl Translator<'_> {
    fn steps(&mut self, tree: &mut Tree) {
        match &mut tree.kind {
            Kind::Chain(operator, parts) if is_joiner(operator) => parts.iter_mut().for_each(|part| self.steps(part)),
            Kind::Compound(arrow, sides) if arrow == "<-" => {
                let [left, right] = &mut sides[..] else { return };
                if is_receive(right) {
                    self.steps(right);
                    self.goals(left);
                    return self.postcondition(left);
                }
                self.goals(right);
                if self.is_bare_goal(left) && !mentions_agent(right) {
                    self.goals(left);
                    let (constraint, needs_brackets) =
                        (Some(right.span), !right.bracketed && is_looser_than_and(right));
                    self.translations.push(Translation::BareGoal { goal: left.span, constraint, needs_brackets });
                    let goal = std::mem::replace(left, Tree::new(Kind::Atom("null".into()), left.span));
                    *right = join(take(right), "and", goal, tree.span);
                }
            }
            _ => {
                if self.is_bare_goal(tree) {
                    self.goals(tree);
                    self.translations.push(Translation::BareGoal {
                        goal: tree.span,
                        constraint: None,
                        needs_brackets: false,
                    });
                    let (span, null) = (tree.span, Tree::new(Kind::Atom("null".into()), tree.span));
                    *tree = Tree::new(Kind::Compound("<-".into(), vec![null, take(tree)]), span);
                }
            }
        }
    }

    /// A goal that nothing defines is a step only where scalsc's spelling shows that it is no typo.
    fn is_bare_goal(&self, tree: &Tree) -> bool {
        if let Kind::Chain(operator, parts) = &tree.kind {
            return is_conjunction(operator) && parts.iter().all(|part| self.is_bare_goal(part));
        }
        let Some(((name, arguments), functor)) = tree.callable().zip(functor(tree)) else { return false };
        let is_scalsc = self.origin.extension == Some(Interpreter::Scalsc);
        match (name, arguments) {
            ("null", []) | ("after", [_]) | ("a" | "=>" | "<=" | "<-" | "->", _) => false,
            _ if self.is_wrapper(tree) => true,
            _ if mentions_agent(tree) => false,
            ("=<" | ">=", [left, _]) => self.origin.spells_scalsc && !self.is_message_or_role(left),
            _ if self.is_message_or_role(tree) => is_scalsc,
            _ => self.origin.spells_scalsc || is_built_in(functor) || self.usage.defined.contains(&functor),
        }
    }

    fn is_message_or_role(&self, tree: &Tree) -> bool {
        functor(tree).is_some_and(|functor| self.usage.messages_and_roles.contains(&functor))
    }

    /// Whether this is scalsc's `e`, `i` or `k`, and not the project's own predicate of that name.
    fn is_wrapper(&self, tree: &Tree) -> bool {
        let Some(("e", [inner, _]) | ("e" | "i" | "k", [inner])) = tree.callable() else { return false };
        let Usage { asked, concluded, defined, .. } = self.usage;
        let is_learned = |functor| asked.contains(&functor) && concluded.contains(&functor);
        let is_own = |functor| defined.contains(&functor) || (is_learned(functor) && !self.origin.spells_scalsc);
        let holds_goal = match inner.kind {
            Kind::Compound(..) | Kind::Chain(..) | Kind::Atom(_) => true,
            Kind::Variable(_) => self.origin.extension == Some(Interpreter::Scalsc),
            _ => false,
        };
        holds_goal && !functor(tree).is_some_and(is_own)
    }

    fn goals(&mut self, tree: &mut Tree) {
        let (is_wrapper, whole) = (self.is_wrapper(tree), tree.span);
        let (name, arguments) = match &mut tree.kind {
            Kind::Chain(_, parts) => return parts.iter_mut().for_each(|part| self.goals(part)),
            Kind::Compound(name, arguments) => (name, arguments),
            _ => return,
        };
        let opening = whole.until(arguments[0].span);
        let brackets = if tree.bracketed { "(" } else { "" };
        match (name.as_str(), &mut arguments[..]) {
            ("k", _) if is_wrapper => {
                *name = "assert".into();
                self.translations.push(Translation::Respelled(opening, format!("{brackets}assert(")));
            }
            (_, [goal, ..]) if is_wrapper => {
                let needs_brackets =
                    !goal.bracketed && (is_looser_than_and(goal) || matches!(goal.kind, Kind::Chain(..)));
                let span = goal.span;
                self.goals(goal);
                self.translations.push(Translation::Unwrapped { whole, goal: span, needs_brackets });
                *tree = Tree { bracketed: goal.bracketed || needs_brackets, span: whole, ..take(goal) };
            }
            ("_findPeers", [role, _]) => {
                *name = "peers".into();
                self.translations.push(Translation::Respelled(opening, format!("{brackets}peers(")));
                if let Kind::Text(text) = &role.kind {
                    role.kind = if text.is_empty() { Kind::Variable("_".into()) } else { Kind::Atom(text.clone()) };
                    let written = logic::Variables::default().template(role).to_string();
                    self.translations.push(Translation::Respelled(role.span, written));
                }
            }
            ("not" | "\\+" | "once" | "ignore" | "->" | "*->" | "forall", goals) => {
                goals.iter_mut().for_each(|goal| self.goals(goal));
            }
            ("findall", [_, goal, _]) => self.goals(goal),
            _ => {}
        }
    }

    /// XLCC's constraints were functions of its host, so one that nothing defines is asked and never learned.
    fn postcondition(&mut self, tree: &mut Tree) {
        if !self.origin.declares_xlcc && self.origin.extension != Some(Interpreter::Xlcc) {
            return;
        }
        let is_open = |functor: Functor| {
            let is_provided = matches!((functor.0.as_str(), functor.1), ("peers", 2) | ("me" | "now", 1));
            !is_provided && !is_built_in(functor) && !self.usage.defined.contains(&functor)
        };
        if functor(tree).is_some_and(is_open) {
            self.translations.push(Translation::Asked(tree.span));
            *tree = Tree { span: tree.span, bracketed: false, kind: Kind::Compound("call".into(), vec![take(tree)]) };
        } else if let Kind::Chain(operator, parts) = &mut tree.kind
            && is_conjunction(operator)
        {
            parts.iter_mut().for_each(|part| self.postcondition(part));
        }
    }

    /// Makes a clause start again when it has finished, unless it already ends by doing so.
    fn repeat(&mut self, Definition { head, body }: &mut Definition) {
        let (last, needs_brackets) = match &body.kind {
            Kind::Chain(operator, parts) if operator == "then" => (parts.last().unwrap_or(body), false),
            Kind::Chain(..) => (&*body, !body.bracketed),
            _ => (&*body, false),
        };
        if role_of(last) != role_of(head) {
            let span = body.span;
            self.translations.push(Translation::Repeated { head: head.span, body: span, needs_brackets });
            body.bracketed |= needs_brackets;
            *body = join(take(body), "then", head.clone(), span);
        }
    }
}

fn is_looser_than_and(tree: &Tree) -> bool {
    match &tree.kind {
        Kind::Chain(operator, _) => !is_conjunction(operator),
        _ => tree.pair("->").is_some() || tree.pair("*->").is_some(),
    }
}

/// Whether this or an operand is `a(Role, Id)`, as it is in a step whose arrow is wrong.
fn mentions_agent(tree: &Tree) -> bool {
    let is_agent = |tree: &Tree| tree.callable().is_some_and(|(name, arguments)| name == "a" && !arguments.is_empty());
    is_agent(tree) || tree.callable().is_some_and(|(_, operands)| operands.iter().any(is_agent))
}
