//! Properties, guards, actions and norms.

use layer::REPUTATION_COUNTS;
use logic::{Goal, Printer, Symbol, Term, could_unify, is_built_in, subgoals, unknowns};
use syntax::Span;

use super::Checker;
use crate::read::ast::{Move, Name, Norm, Property, Scene, Scheme, Tail};
use crate::run::guard::{GOALS, is_provided};

impl Checker<'_> {
    pub(super) fn clauses(&mut self) {
        let charter = self.charter;
        self.properties(&[], &charter.properties);
        for scene in &charter.scenes {
            self.properties(&charter.properties, &scene.properties);
            for it in &scene.moves {
                self.tail(&it.tail, Some(scene), it.scheme().map(given_by).unwrap_or_default());
            }
        }
        charter.norms.iter().for_each(|norm| self.norm(norm));
        for arc in charter.transitions.iter().flat_map(|transition| transition.arcs()) {
            let is_in_each =
                |name: &&str| arc.label.iter().all(|all| all.iter().any(|ticket| ticket.variable == *name));
            let given = arc.tickets().map(|ticket| ticket.variable).filter(is_in_each).map(String::from).collect();
            self.tail(&arc.tail, charter.scene(arc.scene.text), given);
        }
        // A rule of common knowledge may read any of them.
        let rules = || self.common.clauses().flat_map(|(_, body)| body).flat_map(|goal| subgoals(&goal.term));
        let is_read =
            |key: &Term| rules().any(|goal| matches!(goal.parts(), Some(("get", [read, _])) if could_unify(key, read)));
        let all = charter.properties.iter().chain(charter.scenes.iter().flat_map(|scene| &scene.properties));
        for Property { key, span, .. } in
            Vec::from_iter(all.filter(|it| !self.properties_used.contains(&it.span) && !is_read(&it.key)))
        {
            self.warn(*span, format!("No guard or action uses the property `{key}`."));
        }
    }

    fn properties(&mut self, outer: &[Property], own: &[Property]) {
        for (position, Property { key, default, span }) in own.iter().enumerate() {
            if let Some(other) = outer.iter().chain(&own[..position]).find(|other| could_unify(&other.key, key)) {
                self.error(3, *span, format!("`{key}` overlaps the property `{}`.", other.key));
            }
            if !default.is_ground() {
                self.error(3, *span, format!("The default of `{key}` cannot hold a variable."));
            }
        }
    }

    fn norm(&mut self, Norm { trigger, scene, tail, span, .. }: &Norm) {
        let Some(scene) = self.use_scene(*scene) else { return };
        self.scheme(scene, trigger);
        self.tail(tail, Some(scene), given_by(trigger));
        let could_meet = |one: Name, other: Name| {
            self.charter.includes(one.text, other.text) || self.charter.includes(other.text, one.text)
        };
        let fits = |scheme: &Scheme| {
            could_unify(&scheme.message, &trigger.message)
                && scheme.hearer.is_some() == trigger.hearer.is_some()
                && could_meet(scheme.speaker_role, trigger.speaker_role)
                && could_meet(scheme.hearer_role, trigger.hearer_role)
        };
        if !scene.moves.iter().filter_map(Move::scheme).any(fits) {
            self.error(
                13,
                *span,
                format!("No move of `{}` is like this norm's trigger, so it never applies.", scene.name.text),
            );
        }
    }

    /// `bound` names the variables that have values before the guard.
    fn tail(&mut self, tail: &Tail, scene: Option<&Scene>, mut bound: Vec<String>) {
        for Goal { term, span } in &tail.guard {
            let before = bound.len();
            for goal in subgoals(term) {
                self.goal(goal, *span, scene, &bound);
                if logic::inner_goals(goal).is_empty() {
                    bound.extend(names_in(goal));
                }
            }
            bound.truncate(before);
            if !matches!(term.parts(), Some(("\\+" | "not" | "forall", _))) {
                bound.extend(names_in(term));
            }
        }
        tail.actions.iter().for_each(|action| self.action(&action.term, action, scene, &bound));
    }

    fn goal(&mut self, goal: &Term, span: Span, scene: Option<&Scene>, bound: &[String]) {
        let (Some(functor), Some((name, arguments))) = (goal.functor(), goal.parts()) else { return };
        match (name, arguments) {
            ("is", [_, expression]) => self.needs(expression, span, bound),
            ("<" | ">" | "=<" | ">=" | "=:=" | "=\\=", [_, _]) => self.needs(goal, span, bound),
            ("get", [key, _]) => self.key(key, span, scene),
            ("count", [Term::Atom(role), _]) | ("plays", [_, Term::Atom(role)]) => {
                _ = self.use_role(named(*role, span))
            }
            ("owes", [_, Term::Atom(scene), _]) => _ = self.use_scene(named(*scene, span)),
            ("assert" | "asserta" | "assertz" | "retract" | "retractall", [_]) => {
                self.error(
                    1,
                    span,
                    format!("A guard changes nothing, so it cannot use `{name}`. Set a property after `do`."),
                );
            }
            ("reputation", [_, count, _]) if !self.common.defines(functor) => match count.parts() {
                _ if !self.charter.has_reputations => {
                    self.error(1, span, "Reputations are kept by an ACL, and this project has no `.acl` file.".into())
                }
                Some((text, _)) if !REPUTATION_COUNTS.contains(&text) => self.typo(
                    1,
                    Name { text, span },
                    format!("A reputation has no count of `{text}`."),
                    REPUTATION_COUNTS,
                ),
                _ => {}
            },
            _ if is_built_in(functor) || is_provided(functor) || self.common.defines(functor) => {}
            _ => {
                let rules =
                    self.common.clauses().filter_map(|(head, _)| head.parts()).map(|(name, it)| (name, it.len()));
                let library = [("member", 2), ("length", 2), ("findall", 3), ("integer", 1)];
                let known = Vec::from_iter(GOALS.into_iter().chain(library).chain(rules));
                let message = match known.iter().find(|(other, _)| *other == name) {
                    Some((_, arity)) => format!("Nothing defines `{functor}`, though there is `{name}/{arity}`."),
                    None => format!("Nothing defines `{functor}`."),
                };
                let alike = known.into_iter().filter(|(_, arity)| *arity == arguments.len()).map(|(name, _)| name);
                self.typo(1, Name { text: name, span }, message, alike);
            }
        }
    }

    /// `written` is the action itself, or the one whose sanction it is.
    fn action(&mut self, action: &Term, written: &Goal, scene: Option<&Scene>, bound: &[String]) {
        let span = written.span;
        match action.parts() {
            Some(("set" | "add", [key, _])) => {
                self.key(key, span, scene);
                self.needs(action, span, bound);
            }
            Some(("oblige", [agent, Term::Atom(place), message, rest @ ..])) if matches!(rest.len(), 0 | 2) => {
                rest.iter().take(1).chain([agent]).for_each(|term| self.needs(term, span, bound));
                rest.iter()
                    .skip(1)
                    .flat_map(Term::iter_list)
                    .for_each(|sanction| self.action(sanction, written, scene, bound));
                if let Some(lone) = rest.get(1).filter(|it| matches!(it.parts(), Some(("set" | "add" | "oblige", _)))) {
                    self.warn(span, format!("Sanctions are a list, so this one would never run. Write `[{lone}]`."));
                    self.offer_sanctions(action, written, Some(lone));
                }
                let can_say = |scene: &Scene| {
                    scene.moves.iter().filter_map(Move::scheme).any(|it| could_unify(&it.message, message))
                };
                if self.use_scene(named(*place, span)).is_some_and(|scene| !can_say(scene)) {
                    self.error(
                        13,
                        span,
                        format!("No move of `{}` says `{message}`, so nobody could meet this.", place.as_str()),
                    );
                }
            }
            Some(("oblige", [_, _, _, _])) => {
                self.error(1, span, "A deadline needs a list of sanctions after it. For none, write `[]`.".into());
                self.offer_sanctions(action, written, None);
            }
            _ => {
                let message = "Expected `set(Key, Value)`, `add(Key, Amount)` or `oblige(Agent, Scene, Message)`, \
                               which may end with a number of ticks and a list of sanctions.";
                let text = action.parts().unwrap_or_default().0;
                self.typo(1, Name { text, span }, message.into(), ["set", "add", "oblige"]);
            }
        }
    }

    /// Gives the last problem a fix, in which the obligation ends with a list.
    fn offer_sanctions(&mut self, obligation: &Term, written: &Goal, sanction: Option<&Term>) {
        let Some(problem) = self.diagnostics.pop_if(|_| *obligation == written.term) else { return };
        let arguments = obligation.arguments()[..4].iter().cloned().chain([Term::list(sanction.cloned(), Term::NIL)]);
        let mended = Printer::new(usize::MAX).print(&Term::compound(Symbol::new("oblige"), arguments));
        self.diagnostics.push(problem.with_spelling(written.span, &mended));
    }

    fn key(&mut self, key: &Term, span: Span, scene: Option<&Scene>) {
        let in_scope = || self.charter.properties.iter().chain(scene.into_iter().flat_map(|scene| &scene.properties));
        let declared: Vec<_> =
            in_scope().filter(|property| could_unify(&property.key, key)).map(|it| it.span).collect();
        if declared.is_empty() {
            let known = Vec::from_iter(in_scope().filter_map(|it| Some(it.key.parts()?.0)));
            let text = key.parts().unwrap_or_default().0;
            self.typo(3, Name { text, span }, format!("No property here has the key `{key}`."), known);
        }
        self.properties_used
            .extend(declared.into_iter().filter(|span| !self.properties_used.contains(span)).collect::<Vec<_>>());
    }

    fn needs(&mut self, term: &Term, span: Span, bound: &[String]) {
        let unbound = names_in(term).into_iter().find(|name| !bound.contains(name));
        if let Some(name) = unbound.or_else(|| (!term.is_ground() && unknowns(term).is_empty()).then(|| "_".into())) {
            let message = format!("Nothing earlier in this clause gives `{name}` a value.");
            self.typo(8, named(Symbol::new(&name), span), message, bound.iter().map(|it| Symbol::new(it).as_str()));
        }
    }
}

fn named(symbol: Symbol, span: Span) -> Name {
    Name { text: symbol.as_str(), span }
}

fn names_in(term: &Term) -> Vec<String> {
    unknowns(term).iter().map(Term::to_string).collect()
}

fn given_by(scheme: &Scheme) -> Vec<String> {
    [&scheme.speaker, &scheme.message].into_iter().chain(&scheme.hearer).flat_map(names_in).collect()
}
