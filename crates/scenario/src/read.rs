//! Reads the items of `.scenario` and `.lcc` files.

use api::Interpreter;
use logic::{Goal, Knowledge, Variables};
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::{ARGUMENT_PRIORITY, Diagnostic, Edit, FileId, Kind, Outline, Reader, Sequence, Span, Tree, near_miss};

use crate::cast::Entry;
use crate::dialect::{Clause, Declaration, Header, Items, Origin, Usage, functor};
use crate::expectations::Expectation;
use crate::relations::Relation;
use crate::{
    Claim, Defined, Definition, Measure, Param, Property, Scenario, Translation, cast, ontology, settings, staging,
};

const PROPERTIES: [&str; 5] = ["always", "sometimes", "eventually", "whenever", "bound"];
/// The declarations that are about the whole project, in whatever language.
pub const DECLARATIONS: [&str; 4] = ["type", "message", "relation", "use"];

/// Gathers one scenario from several files.
#[derive(Default)]
pub struct ScenarioReader {
    scenario: Scenario,
    common: Knowledge,
    /// These wait for the end, since a later file may show what a fact is.
    items: Items,
    usage: Usage,
    property_names: FxHashSet<String>,
    settings: Vec<Tree>,
    ontology: ontology::Declarations,
    /// Whose knowledge the next clause is: the latest agent of this file, or everyone's.
    owner: Option<usize>,
    /// The full stop of the item before, if that was a role's clause.
    role_end: Option<Span>,
}

impl ScenarioReader {
    pub fn read(&mut self, file: FileId, text: &str) {
        self.read_from(None, file, text);
    }

    /// Reads a file whose extension may show that it was written for another interpreter.
    pub fn read_from(&mut self, extension: Option<Interpreter>, file: FileId, text: &str) {
        let mut reader = reader_for(extension, file, text);
        let spells_scalsc = extension == Some(Interpreter::Scalsc) || reader.has_symbol(&["::=", "<--"]);
        self.items.origins.insert(file.0, Origin { extension, spells_scalsc, declares_xlcc: false });
        (self.owner, self.role_end) = (None, None);
        while reader.begin_item() {
            if let Err(diagnostic) = self.item(&mut reader) {
                self.items.diagnostics.push(diagnostic);
            }
        }
        self.items.diagnostics.extend(reader.into_diagnostics());
    }

    pub fn finish(mut self) -> (Scenario, Vec<Definition>, Vec<Diagnostic>) {
        self.items.translate(&mut self.usage);
        let clauses = std::mem::take(&mut self.items.clauses);
        let (params, others): (Vec<_>, Vec<_>) = clauses.iter().partition(|it| it.head.pair("param").is_some());
        let mut counts = FxHashMap::<_, usize>::default();
        others.iter().for_each(|clause| *counts.entry(functor(&clause.head)).or_default() += 1);
        let common = others.iter().filter(|it| it.owner.is_none());
        let predicates = common.filter_map(|it| Some((Defined::Predicate(functor(&it.head)?), it.head.span)));
        let role = |Definition { head, .. }: &Definition| Some((Defined::Role(functor(head.pair("a")?.0)?), head.span));
        let (all, mut seen) = (predicates.chain(self.items.definitions.iter().filter_map(role)), FxHashSet::default());
        self.scenario.definitions = all.filter(|(what, span)| seen.insert((*what, span.file.0))).collect();
        for clause @ Clause { owner, head, body, .. } in others {
            self.add(*owner, clause);
            if body.is_none() && !self.usage.mentions(head) {
                match settings::misspelling(head).or_else(|| settings::directive(head)).or_else(|| idle_start(head)) {
                    Some(warning) => self.items.diagnostics.push(warning),
                    None if owner.is_none() && counts[&functor(head)] == 1 => {
                        self.scenario.unasked.extend(functor(head).map(|functor| (functor, head.span)));
                    }
                    None => {}
                }
            }
        }
        self.add_params(&params);
        let reputation = logic::Functor(logic::Symbol::new("reputation"), 3);
        self.scenario.asks_reputation =
            self.usage.asked.contains(&reputation) || self.usage.concluded.contains(&reputation);
        let Items { definitions, mut entries, unreadable_roles, starts, translations, mut diagnostics, .. } =
            self.items;
        settings::apply(&self.settings, &mut self.scenario, &mut diagnostics);
        if let Some(Tree { span: line, .. }) = self.settings.iter().rfind(|it| it.atom() == Some("new_cast")) {
            entries.retain(|entry| (entry.span.file, entry.span.start) > (line.file, line.start));
        }
        let cast = cast::members(entries, &self.scenario.params, &mut diagnostics);
        let starts = starts.iter().map(|role| Variables::default().template(role)).collect();
        let common = self.common.into();
        let ontology = ontology::read(&self.ontology, &self.scenario.params, &cast, &mut diagnostics).into();
        (
            Scenario { cast, common, ontology, unreadable_roles, starts, translations, ..self.scenario },
            definitions,
            diagnostics,
        )
    }

    /// A name that has one value is a param, which everyone knows. One that has several is like any other fact.
    fn add_params(&mut self, clauses: &[&Clause]) {
        let name = |head| Tree::pair(head, "param").and_then(|(name, _)| name.atom());
        let mut counts = FxHashMap::<_, usize>::default();
        clauses.iter().for_each(|clause| *counts.entry(name(&clause.head)).or_default() += 1);
        for clause @ Clause { owner, head, body, .. } in clauses {
            let param = Param::of(head).filter(|_| body.is_none() && counts[&name(head)] == 1);
            self.add(owner.filter(|_| param.is_none()), clause);
            self.scenario.params.extend(param);
        }
    }

    fn add(&mut self, owner: Option<usize>, Clause { head, body, .. }: &Clause) {
        let knowledge = owner.map_or(&mut self.common, |owner| &mut self.items.entries[owner].knowledge);
        let added = knowledge.add(head, body.as_ref());
        self.items.diagnostics.extend(added.err().map(|error| error.with_small_letter(head)));
    }

    fn item(&mut self, reader: &mut Reader) -> Result<(), Diagnostic> {
        let role_end = self.role_end.take();
        for (keyword, verb) in [("agent", "plays"), ("agents", "play")] {
            if reader.declaration(keyword) {
                let who = reader.term(0);
                let role = if keyword == "agent" && reader.at_full_stop() {
                    Tree::new(Kind::Atom(crate::NO_ROLE.into()), who.span)
                } else {
                    reader.expect(verb);
                    reader.term(ARGUMENT_PRIORITY)
                };
                let Some(span) = reader.end_item() else { return Ok(()) };
                self.items.entries.push(Entry::new(who, keyword == "agents", &role, span)?);
                self.owner = Some(self.items.entries.len() - 1);
                return Ok(());
            }
        }
        if let Some(keyword) = PROPERTIES.into_iter().find(|keyword| reader.declaration(keyword)) {
            return self.property(keyword, reader);
        }
        if reader.declaration("measure") {
            return self.measure(reader);
        }
        if reader.declaration("expect") {
            self.scenario.expectations.extend(Expectation::read(reader)?);
            return Ok(());
        }
        if let Some(keyword) = DECLARATIONS.into_iter().find(|keyword| reader.declaration(keyword)) {
            return self.declaration(keyword, reader);
        }
        if let Some(keyword) = staging::KEYWORDS.into_iter().find(|keyword| reader.declaration(keyword)) {
            self.scenario.staging.read(keyword, reader)?.inspect(|goal| self.usage.note_claim(goal));
            return Ok(());
        }
        if let Some(records) = reader.records("head").or_else(|| reader.records("header")) {
            let span = self.end_loosely(reader);
            self.items.headers.extend(span.map(|span| Header { records, span }));
            return Ok(());
        }
        if reader.eat(":-") {
            let neck = reader.previous_span();
            let message =
                "There are no directives, so this line has no effect. A setting is written as a fact, with no `:-`.";
            self.items.diagnostics.push(Diagnostic::warning(neck.to(reader.skip_item()), message));
            return Ok(());
        }
        let head = reader.term(1199);
        if reader.eat("::") {
            self.role(head, reader);
            return Ok(());
        }
        if let Some(error) = reader.continues_with_a_name().then(|| misspelt_keyword(&head)).flatten() {
            reader.report(error);
            reader.skip_item();
            return Ok(());
        }
        self.clause(head, role_end, reader)
    }

    fn declaration(&mut self, keyword: &str, reader: &mut Reader) -> Result<(), Diagnostic> {
        let head = reader.term(0);
        let definition = (keyword == "type").then(|| {
            reader.expect("=");
            reader.term(ARGUMENT_PRIORITY)
        });
        if reader.end_item().is_none() {
            return Ok(());
        }
        match (keyword, definition) {
            (_, Some(definition)) => self.ontology.types.push((head, definition)),
            ("message", _) => self.ontology.messages.push(head),
            ("use", _) => self.scenario.parts.push(head),
            _ => {
                self.scenario.relations.push(Relation::of(&head)?);
                self.common.add(&head, None)?;
            }
        }
        Ok(())
    }

    fn role(&mut self, head: Tree, reader: &mut Reader) {
        let body = reader.body(Sequence::Steps);
        if self.end_loosely(reader).is_none() {
            return self.items.unreadable_roles.extend(role_name(&head));
        }
        self.role_end = reader.after_full_stop().then(|| reader.previous_span());
        self.usage.note_steps(&body);
        self.usage.messages_and_roles.extend(head.pair("a").and_then(|(role, _)| functor(role)));
        self.items.definitions.push(Definition { head, body });
    }

    fn end_loosely(&mut self, reader: &mut Reader) -> Option<Span> {
        let span = reader.end_item_loosely()?;
        self.items.translations.extend((!reader.after_full_stop()).then_some(Translation::Unstopped(span)));
        Some(span)
    }

    fn clause(&mut self, head: Tree, role_end: Option<Span>, reader: &mut Reader) -> Result<(), Diagnostic> {
        let declaration = Declaration::of(&head);
        if head.pair("a").is_some() && reader.continues_with_a_step() && !reader.continues_with_its_like() {
            self.items.unreadable_roles.extend(role_name(&head));
            reader.expect("::");
            reader.body(Sequence::Steps);
        }
        let neck = reader.eat(":-").then(|| reader.previous_span());
        let body = neck.map(|_| reader.body(if head.pair("a").is_some() { Sequence::Steps } else { Sequence::Goals }));
        let span = match declaration.filter(|_| body.is_none()) {
            // A head alone is more likely a clause that has only been begun.
            None | Some(Declaration::Start(_)) => reader.end_item(),
            Some(Declaration::Role { .. }) => {
                reader.allow_space_before_arguments();
                self.end_loosely(reader)
            }
            Some(_) => self.end_loosely(reader),
        };
        let Some(span) = span else { return Ok(()) };
        if let Some(error) = wrong_neck(&head, neck) {
            self.items.unreadable_roles.extend(leftmost(&head).last().and_then(role_name));
            return Err(error);
        }
        if matches!(head.kind, Kind::Chain(..)) || ["=>", "<=", "<-"].iter().any(|op| head.pair(op).is_some()) {
            let message = "Expected a fact, a rule or `a(Role, Id) ::` here. Did a full stop end the clause too soon?";
            let error = Diagnostic::error(head.span, message);
            return Err(match role_end {
                Some(stop) => error.with_fix("Write `then` for that full stop", [Edit::replace(stop, " then")]),
                None => error,
            });
        }
        if let Some(body) = &body {
            self.usage.note_goals(body);
            self.usage.asked.extend(functor(&head));
        }
        if body.is_none() && settings::is_setting(&head) {
            self.settings.push(head);
        } else {
            self.items.clauses.push(Clause { owner: self.owner, head, body, span });
        }
        Ok(())
    }

    fn claim(&mut self, tree: &Tree, variables: &mut Variables) -> Vec<Goal> {
        self.usage.note_claim(tree);
        variables.goals(tree)
    }

    fn measure(&mut self, reader: &mut Reader) -> Result<(), Diagnostic> {
        let head = reader.term(0);
        reader.expect("::");
        let mut variables = Variables::default();
        let goals = self.claim(&reader.body(Sequence::Goals), &mut variables);
        let Some(span) = reader.end_item() else { return Ok(()) };
        let Some((name, [value])) = head.callable() else {
            return Err(Diagnostic::error(head.span, "Expected a name and what is measured, as in `price(P)`."));
        };
        if self.scenario.measures.iter().any(|other| other.name == name) {
            return Err(Diagnostic::error(head.span, format!("Another measure is already named `{name}`.")));
        }
        let known = variables.slot_count();
        let template = variables.template(value);
        if variables.slot_count() > known || template == logic::Term::Anonymous {
            return Err(Diagnostic::error(
                value.span,
                "Expected a variable that the goal after `::` gives a value to.",
            ));
        }
        self.scenario.measures.push(Measure { name: name.into(), value: template, goals, span });
        Ok(())
    }

    fn property(&mut self, keyword: &str, reader: &mut Reader) -> Result<(), Diagnostic> {
        let name = (keyword != "bound").then(|| reader.term(0));
        reader.expect("::");
        let mut variables = Variables::default();
        let trigger = (keyword == "whenever").then(|| {
            let trigger = self.claim(&reader.term(1199), &mut variables);
            reader.expect("leads_to");
            trigger
        });
        let goals = self.claim(&reader.body(Sequence::Goals), &mut variables);
        let Some(span) = reader.end_item() else { return Ok(()) };
        let name = match name {
            None => keyword.to_owned(),
            Some(Tree { kind: Kind::Atom(name), .. }) if self.property_names.insert(name.clone()) => name,
            Some(Tree { kind: Kind::Atom(name), span, .. }) => {
                return Err(Diagnostic::error(span, format!("Another property is already named `{name}`.")));
            }
            Some(other) => {
                let error = Diagnostic::error(other.span, "Expected the property's name, a plain word.");
                return Err(error.with_small_letter(&other));
            }
        };
        let claim = match (keyword, trigger) {
            (_, Some(trigger)) => Claim::Whenever { trigger, response: goals },
            ("always", _) => Claim::Always(goals),
            ("sometimes", _) => Claim::Sometimes(goals),
            ("eventually", _) => Claim::Eventually(goals),
            _ => Claim::Bound(goals),
        };
        self.scenario.properties.push(Property { name, claim, span });
        Ok(())
    }
}

/// How a file is written, and what is wrong with that, whatever it means.
pub fn outline(extension: Option<Interpreter>, file: FileId, text: &str) -> Outline<'_> {
    let (mut errors, mut reader) = (Vec::new(), reader_for(extension, file, text).with_outline());
    while reader.begin_item() {
        // Read by itself, an item cannot clash with another.
        errors.extend(ScenarioReader::default().item(&mut reader).err());
    }
    let mut outline = reader.into_outline();
    outline.diagnostics.extend(errors);
    outline
}

fn reader_for(extension: Option<Interpreter>, file: FileId, text: &str) -> Reader<'_> {
    let mut reader = Reader::new(file, text);
    if extension.is_some() {
        reader.allow_space_before_arguments();
    }
    reader
}

/// A role with no body gives its arguments only to a cast that the project leaves to us.
fn idle_start(fact: &Tree) -> Option<Diagnostic> {
    let message = "This role has no body, and starts no agent here. Give an agent's role in a line such as `agent ann plays reader(atlas).`";
    matches!(Declaration::of(fact), Some(Declaration::Start(_))).then(|| Diagnostic::warning(fact.span, message))
}

fn role_name(head: &Tree) -> Option<String> {
    Some(head.callable()?.1.first()?.callable()?.0.to_owned())
}

/// The tree, its first operand, and so on.
fn leftmost(tree: &Tree) -> impl Iterator<Item = &Tree> {
    std::iter::successors(Some(tree), |tree| match &tree.kind {
        Kind::Compound(_, parts) | Kind::Chain(_, parts) => parts.first().filter(|it| it.span.start == tree.span.start),
        _ => None,
    })
}

/// A role's head that `:-`, `:` or `=` follows.
fn wrong_neck(head: &Tree, neck: Option<Span>) -> Option<Diagnostic> {
    if let Some(neck) = neck.filter(|_| head.pair("a").is_some()) {
        let error = Diagnostic::error(head.span, "Expected `::` after a role's head: `:-` is for rules.");
        return Some(error.with_spelling(neck, "::"));
    }
    let mut operands = leftmost(head).filter_map(|tree| tree.pair(":").or(tree.pair("=")));
    let (role, first) = operands.find(|(role, _)| role.pair("a").is_some()).filter(|_| head.pair(":").is_none())?;
    let gap = Span { start: role.span.end, ..role.span }.until(first.span);
    let error = Diagnostic::error(role.span, "Expected `::` after a role's head.");
    Some(error.with_fix("Write `::`", [Edit::replace(gap, " :: ")]))
}

/// A word that a name follows can only be meant to start a declaration.
fn misspelt_keyword(word: &Tree) -> Option<Diagnostic> {
    let (Kind::Atom(written) | Kind::Variable(written)) = &word.kind else { return None };
    let near = near_miss(
        written,
        PROPERTIES
            .into_iter()
            .chain(DECLARATIONS)
            .chain(staging::KEYWORDS)
            .chain(["agent", "agents", "measure", "expect"]),
    )?;
    let message = format!("No declaration starts with `{written}`. Did you mean `{near}`?");
    Some(Diagnostic::error(word.span, message).with_spelling(word.span, near))
}
