//! The static rules S1 to S13, and the warnings. They ignore guards, so they do not prove freedom from deadlock.

mod clauses;
mod network;
mod scenes;
mod script;

use std::hash::Hash;

use logic::Knowledge;
use rustc_hash::FxHashSet;
use syntax::{Diagnostic, Span};

use crate::read::ast::{Charter, ENTRY, EXIT, Name, Scene};

pub(crate) struct Checker<'a> {
    charter: &'a Charter,
    common: &'a Knowledge,
    diagnostics: Vec<Diagnostic>,
    roles_used: FxHashSet<&'static str>,
    /// The places of the properties that some clause reads or writes.
    properties_used: Vec<Span>,
}

pub(crate) fn check(charter: &Charter, common: &Knowledge, start: Span) -> Vec<Diagnostic> {
    let mut checker = Checker {
        charter,
        common,
        diagnostics: Vec::new(),
        roles_used: FxHashSet::default(),
        properties_used: Vec::new(),
    };
    if charter.name.is_none() {
        checker.diagnostics.push(Diagnostic::error(start, "Expected `institution Name.` at the start."));
    }
    checker.names();
    checker.roles();
    checker.clauses();
    charter.scenes.iter().for_each(|scene| checker.scene(scene));
    checker.network();
    for role in charter.roles.iter().filter(|role| !checker.roles_used.contains(role.name.text)) {
        let message = format!("No scene, arc or norm uses the role `{}`.", role.name.text);
        checker.diagnostics.push(Diagnostic::warning(role.name.span, message));
    }
    checker.diagnostics
}

impl<'a> Checker<'a> {
    fn error(&mut self, rule: u8, span: Span, message: String) {
        self.diagnostics.push(Diagnostic::error(span, format!("{message} (Rule S{rule}.)")));
    }

    /// The same, about a word that may be a misspelling of one that is known.
    fn typo(&mut self, rule: u8, word: Name, message: String, known: impl IntoIterator<Item = &'static str>) {
        let mut error = Diagnostic::error(word.span, message).suggesting(word.text, known);
        error.message += &format!(" (Rule S{rule}.)");
        self.diagnostics.push(error);
    }

    fn warn(&mut self, span: Span, message: String) {
        self.diagnostics.push(Diagnostic::warning(span, message));
    }

    fn names(&mut self) {
        let Charter { roles, norms, scenes, transitions, .. } = self.charter;
        let nodes = scenes.iter().map(|scene| scene.name).chain(transitions.iter().map(|it| it.name));
        self.unique("role", &[], roles.iter().map(|role| role.name));
        self.unique("norm", &[], norms.iter().map(|norm| norm.name));
        self.unique("scene or transition", &[ENTRY, EXIT], nodes);
    }

    fn unique(&mut self, kind: &str, taken: &[&'static str], names: impl Iterator<Item = Name>) {
        let mut seen = FxHashSet::from_iter(taken.iter().copied());
        for Name { text, span } in names.filter(|name| !seen.insert(name.text)) {
            self.error(1, span, format!("There is already a {kind} called `{text}`."));
        }
    }

    fn unknown(&mut self, kind: &str, name: Name, known: impl Iterator<Item = &'static str>) {
        self.typo(1, name, format!("There is no {kind} called `{}`.", name.text), known);
    }

    /// Returns whether it is declared.
    fn use_role(&mut self, role: Name) -> bool {
        self.roles_used.extend(self.charter.lineage(role.text).map(|role| role.name.text));
        let is_declared = self.charter.role(role.text).is_some();
        if !is_declared {
            self.unknown("role", role, self.charter.roles.iter().map(|role| role.name.text));
        }
        is_declared
    }

    fn use_scene(&mut self, name: Name) -> Option<&'a Scene> {
        let scene = self.charter.scene(name.text);
        if scene.is_none() {
            self.unknown("scene", name, self.charter.scenes.iter().map(|scene| scene.name.text).chain([ENTRY]));
        }
        scene
    }

    fn roles(&mut self) {
        let charter = self.charter;
        let mentioned =
            charter.roles.iter().filter_map(|role| role.parent).chain(charter.separations.iter().flatten().copied());
        let related = charter.relations.iter().flat_map(|it| it.roles.map(|text| Name { text, span: it.span }));
        for name in mentioned.chain(related).filter(|name| charter.role(name.text).is_none()) {
            self.use_role(name);
        }
        for role in &charter.roles {
            let (name, lineage) =
                (role.name.text, FxHashSet::from_iter(charter.lineage(role.name.text).map(|it| it.name.text)));
            let mut conflicts =
                charter.separations.iter().filter(|sides| sides.iter().all(|side| lineage.contains(side.text)));
            if let Some(parent) = role.parent.filter(|parent| charter.includes(parent.text, name)) {
                self.error(2, parent.span, format!("`{name}` extends itself, by way of `{}`.", parent.text));
            } else if let Some([one, other]) = conflicts.next() {
                let (one, other) = (one.text, other.text);
                self.error(
                    2,
                    role.name.span,
                    format!("`{name}` includes both `{one}` and `{other}`, which are separate."),
                );
            }
        }
    }
}

/// Everything that can be reached from `roots`, and they too.
fn reached<T: Copy + Eq + Hash>(
    roots: impl IntoIterator<Item = T>,
    edges: impl IntoIterator<Item = (T, T)>,
) -> FxHashSet<T> {
    let mut onward: rustc_hash::FxHashMap<T, Vec<T>> = Default::default();
    edges.into_iter().for_each(|(from, to)| onward.entry(from).or_default().push(to));
    let (mut found, mut pending) = (FxHashSet::default(), Vec::from_iter(roots));
    while let Some(node) = pending.pop() {
        found.insert(node);
        pending.extend(onward.remove(&node).unwrap_or_default());
    }
    found
}
