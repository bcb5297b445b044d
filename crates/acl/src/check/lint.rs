//! Names that just miss one in the specification: in a script's lines, and where a rule treats a name as data.

use std::collections::{BTreeMap, BTreeSet};

use syntax::order;
use syntax::{Diagnostic, Edit, Respelling, Span, near_miss};

use crate::Acl;
use crate::check::errors::{BUILT_IN, MOST_SEARCHES, expressions, variables_set};
use crate::read::ast::{Expr, ExprKind, Names, Statement, StatementKind};
use crate::read::value::Kind;
use crate::run::input::Act;

/// The names of one kind that a specification has.
struct Known<'a> {
    names: BTreeSet<&'a str>,
    /// What each unknown word has been found to mean, since a long script says the same few again and again.
    meanings: BTreeMap<String, Option<&'a str>>,
}

impl<'a> Known<'a> {
    fn new(names: impl IntoIterator<Item = &'a str>) -> Known<'a> {
        Known { names: names.into_iter().collect(), meanings: BTreeMap::new() }
    }

    /// A warning, if the word is not one of the names but nearly so.
    fn typo(&mut self, word: &str, span: Span, lack: &str) -> Option<Diagnostic> {
        if !self.names.contains(word) && self.meanings.len() < MOST_SEARCHES {
            self.meanings.entry(word.into()).or_insert_with(|| near_miss(word, self.names.iter().copied()));
        }
        let respelling = Respelling::new(span, word, (*self.meanings.get(word)?)?);
        Some(Diagnostic::warning(span, format!("{lack} `{word}`.")).with_near_miss(respelling))
    }
}

const NO_ACT: &str = "The specification has no performative";
const NO_PROTOCOL: &str = "The specification has no protocol";

impl Acl {
    /// For a project in which only the script can open a conversation.
    pub fn lint_openings(&self) -> Option<Diagnostic> {
        let (protocol, opener) = self.protocols().into_iter().next()?;
        let (_, span) = self.placed_acts().next()?;
        let statements = || self.specification.statements().flat_map(Statement::with_inner);
        let is_assigned =
            statements().any(|it| matches!(&it.kind, StatementKind::Assign(name, _) if name == "protocol"));
        let act = opener.map_or("an act".into(), |opener| format!("an act `{opener}`"));
        let message = format!(
            "No act of the script opens a protocol, so no rule applies and every act complies. \
         To open `{protocol}`, start with {act} whose content has `protocol={protocol}`."
        );
        (!is_assigned && self.placed_acts().all(|(act, _)| act.protocol().is_none()))
            .then(|| Diagnostic::warning(span, message))
    }

    /// Warnings that a run does not need. Call it only if all of the text could be read.
    pub fn lint(&self) -> Vec<Diagnostic> {
        let specification = &self.specification;
        let statements = Vec::from_iter(specification.statements().flat_map(Statement::with_inner));
        let parts = Vec::from_iter(specification.statements().flat_map(expressions));
        let in_protocols = || specification.protocols.keys();
        let allowed = statements.iter().flat_map(|it| it.acts()).map(|act| &act.performative);
        let performatives = in_protocols()
            .map(|key| &key.1)
            .chain(specification.speech_acts.keys())
            .chain(allowed)
            .chain(&specification.pledged);
        let mut performatives = Known::new(performatives.map(String::as_str));
        let protocols = in_protocols().map(|key| &key.0).chain(specification.converse.keys());
        let mut protocols = Known::new(protocols.map(String::as_str));
        let read =
            parts.iter().filter_map(|it| if let ExprKind::Variable(name) = &it.kind { Some(&**name) } else { None });
        let mut variables = Known::new(specification.statements().flat_map(variables_set).chain(read).chain(BUILT_IN));

        let mut warnings = self.misnamed_speech_acts();
        for statement in &statements {
            if let StatementKind::If { condition, .. } = &statement.kind {
                warnings.extend(
                    condition.said().into_iter().filter_map(|it| performatives.typo(it, statement.span, NO_ACT)),
                );
            }
        }
        for Expr { kind, span } in parts {
            match kind {
                ExprKind::Name(name) if name.eq_ignore_ascii_case("null") || name == "nul" => {
                    let warning = Diagnostic::warning(*span, format!("`{name}` is a plain name here."));
                    warnings.push(warning.with_near_miss(Respelling::new(*span, name, "null")));
                }
                ExprKind::Bindings { pairs, .. } => {
                    for (_, Expr { kind, span }) in pairs.iter().filter(|(name, _)| name == "protocol") {
                        if let ExprKind::Name(name) = kind {
                            warnings.extend(protocols.typo(name, *span, NO_PROTOCOL));
                        }
                    }
                }
                _ => {}
            }
        }
        for (act, span) in self.placed_acts() {
            warnings.extend(performatives.typo(act.performative.shown(), span, NO_ACT));
            if let Some(name) = act.protocol().map(|it| it.shown()).filter(|name| !protocols.names.contains(name)) {
                let typo = protocols.typo(name, span, NO_PROTOCOL);
                warnings.push(typo.unwrap_or_else(|| Diagnostic::warning(span, format!("{NO_PROTOCOL} `{name}`."))));
            }
            let names = act.content.pairs().iter().map(|(name, _)| name);
            warnings.extend(names.filter_map(|name| variables.typo(name, span, "The specification has no variable")));
        }
        warnings.extend(self.miscased_agents());
        warnings
    }

    pub fn lint_replacements(&self, files: &[api::File]) -> Vec<Diagnostic> {
        let mut latest = rustc_hash::FxHashMap::default();
        let name_of = |span: Span| {
            self.part_at(span).map_or(files[span.file.0 as usize].name.clone(), |it| format!("`use {it}`"))
        };
        let blocks = self.specification.headings.iter().filter(|it| it.names != Names::Protocol);
        let warnings = blocks.filter_map(|it| {
            let earlier =
                latest.insert((&it.names, &it.name), it.span).filter(|earlier| earlier.file != it.span.file)?;
            let (one, other) = (name_of(earlier), name_of(it.span));
            Some(Diagnostic::warning(
                it.span,
                format!("{one} and {other} both have this block `[{}]`. That of {other} replaces the other.", it.name),
            ))
        });
        warnings.collect()
    }

    pub(crate) fn placed_acts(&self) -> impl Iterator<Item = (&Act, Span)> {
        self.script.iter().filter_map(|line| Some((line.input.as_act()?, line.span)))
    }

    /// A block for an act that nothing makes, beside a protocol's act that has no such block.
    fn misnamed_speech_acts(&self) -> Vec<Diagnostic> {
        let specification = &self.specification;
        let in_protocols = order::set_of(specification.protocols.keys().map(|key| key.1.as_str()));
        let scripted = order::set_of(self.placed_acts().map(|(act, _)| act.performative.shown()));
        let bare =
            Vec::from_iter(in_protocols.iter().copied().filter(|it| !specification.speech_acts.contains_key(*it)));
        let headings = specification.headings.iter().filter(|heading| heading.names == Names::SpeechAct);
        let idle = headings.filter(|it| !in_protocols.contains(&*it.name) && !scripted.contains(&*it.name));
        let warnings = idle.take(MOST_SEARCHES).filter_map(|heading| {
            // `disconfirm` is no typo for `confirm`.
            let meant = near_miss(&heading.name, bare.iter().copied())
                .filter(|it| it.len().abs_diff(heading.name.len()) <= 1)?;
            let message = format!("No protocol has an act `{}`. Did you mean `{meant}`?", heading.name);
            let edit = Edit::replace(heading.span, format!("[{meant}]"));
            Some(Diagnostic::warning(heading.span, message).with_fix(format!("Write `[{meant}]`"), [edit]))
        });
        warnings.collect()
    }

    /// `Pam` may well be someone other than `Pat`, but `pat` hardly is.
    fn miscased_agents(&self) -> Vec<Diagnostic> {
        let (mut spellings, mut warnings) = (BTreeMap::new(), Vec::new());
        for (act, span) in self.placed_acts() {
            let agents = std::iter::once(&act.sender).chain(act.receivers.members());
            for name in agents.filter(|agent| matches!(agent.kind(), Kind::Name)).map(|agent| agent.shown()) {
                let first = *spellings.entry(name.to_ascii_lowercase()).or_insert(name);
                if first != name {
                    let message = format!("Capitals count, so `{name}` and `{first}` are two agents.");
                    warnings
                        .push(Diagnostic::warning(span, message).with_near_miss(Respelling::new(span, name, first)));
                }
            }
        }
        warnings
    }
}
