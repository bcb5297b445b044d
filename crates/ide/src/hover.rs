//! What the word at the caret is.

use api::editor::Hover;
use api::view::{Subject, Watch};
use syntax::{Span, abbreviate};

use super::Assistant;
use super::kinds::{Dialect, Sort, dialect_of};
use super::mention::Mention;

const WIDTH: usize = 160;
const COMMENT_LINES: usize = 4;

impl Assistant {
    pub fn hover(&self, caret: Span) -> Option<Hover> {
        let (index, dialect) = (self.index(), dialect_of(&self.files, caret.file)?);
        let here = index.at(caret)?;
        let definition = index.definitions(here).first().copied();
        // A name that is passed as data is best explained by what it names.
        let named = definition.filter(|_| here.sort == Sort::Data).unwrap_or(here);
        let (meaning, page) = here.entry.map_or_else(
            || explain(named, dialect_of(&self.files, named.span.file).unwrap_or(dialect), definition.is_some()),
            |entry| (entry.meaning, entry.page),
        );
        let definition =
            definition.filter(|it| it.span != here.span && !matches!(it.sort, Sort::Variable | Sort::Word));
        Some(Hover {
            span: here.span,
            kind: named.sort.word(),
            name: abbreviate(here.entry.map_or(&*here.name, |entry| entry.form).into(), WIDTH),
            meaning,
            definition: definition.map(|definition| self.excerpt(definition.span)),
            page,
            watch: self.subject(named).map(|subject| Watch { subject, name: named.name.clone() }),
            leads_to: self.way_from(here).map(|(way, _)| way.heading()),
            is_own: here.entry.is_none() && here.name != "_",
        })
    }

    fn excerpt(&self, span: Span) -> String {
        let text = self.text(span);
        let start = text[..span.start as usize].rfind('\n').map_or(0, |end| end + 1);
        let comments = text[..start].lines().rev().map(str::trim).take_while(|line| line.starts_with('%'));
        let mut lines = Vec::from_iter(text[start..].lines().take(1).chain(comments.take(COMMENT_LINES)));
        lines.reverse();
        Vec::from_iter(lines.iter().map(|line| abbreviate(line.trim().into(), WIDTH))).join("\n")
    }

    fn subject(&self, mention: &Mention) -> Option<Subject> {
        let index = self.index();
        Some(match mention.sort {
            Sort::Variable if mention.name != "_" => {
                let clause = index.item(mention);
                let is_role = clause[0].name == "a" && clause[0].entry.is_some();
                is_role.then(|| Subject::Variable(clause[0].span.to(clause[clause.len() - 1].span)))?
            }
            Sort::Social => Subject::Social,
            Sort::Agent => Subject::Agent,
            Sort::Role | Sort::Scene | Sort::Transition => Subject::Role,
            Sort::Place => Subject::Place(index.0[mention.scene?].name.clone()),
            Sort::Message => Subject::Message,
            Sort::Predicate => Subject::Fact,
            Sort::Key => Subject::Property,
            _ => return None,
        })
    }
}

/// A sentence, and a page of the manual.
fn explain(mention: &Mention, dialect: Dialect, is_defined: bool) -> (&'static str, &'static str) {
    const INSTITUTIONS: &str = "institutions#an-ei-file";
    match (mention.sort, dialect) {
        (Sort::Variable, _) if mention.name == "_" => ("It matches anything, and keeps no value.", "lcc"),
        (Sort::Variable, Dialect::Acl) => ("It takes its value from a proposition that matches.", "acl#society"),
        (Sort::Variable, _) => ("It gets one value in each use of its clause, and keeps it.", "lcc"),
        (Sort::Role, Dialect::Lcc) => {
            ("A part that an agent can play. Its clause says what the agent does.", "lcc#steps")
        }
        (Sort::Role, _) => ("A part that an agent can play. Scenes say what each role may say.", INSTITUTIONS),
        (Sort::Message, Dialect::Lcc) => ("It waits in the receiver's mail until a receive matches it.", "lcc#steps"),
        (Sort::Message, Dialect::Acl | Dialect::Acts) => {
            ("A performative: the kind of a speech act. Its blocks say what it means.", "acl#what-an-act-does")
        }
        (Sort::Message, _) => ("It can be said where a move of the scene matches it.", INSTITUTIONS),
        (Sort::Predicate, _) if is_defined => ("It holds if a fact or a rule of this name says so.", "lcc#constraints"),
        (Sort::Predicate, _) => (
            "No fact or rule defines it. Either an agent learns it, or it is open, and a run asks you.",
            "lcc#constraints",
        ),
        (Sort::Agent, _) => ("One of those who take part.", "scenarios"),
        (Sort::Param, _) => ("A value that can be set under Options, or swept in a simulation.", "scenarios#params"),
        (Sort::Scene, _) => ("A conversation among roles. Several instances of it may be live at once.", INSTITUTIONS),
        (Sort::Transition, _) => ("Agents pass through it from one scene to another.", INSTITUTIONS),
        (Sort::Place, _) => ("A point that this scene's conversation can be at.", INSTITUTIONS),
        (Sort::Key, _) => ("A value that the institution keeps, and actions change.", INSTITUTIONS),
        (Sort::Social, _) if is_defined => {
            ("Part of a conversation's public state. `#` reads it, and `:=` sets it.", "acl#the-social-state")
        }
        (Sort::Social, _) => ("Nothing in this project sets it, so it is `null`.", "acl#the-social-state"),
        (Sort::Protocol, _) => {
            ("Its rules apply in a conversation whose opening act names it.", "acl#what-an-act-does")
        }
        (Sort::Title, Dialect::Lcc) => ("Results are reported under this name.", "verify#properties"),
        (_, Dialect::Acl | Dialect::Acts) => ("It stands for itself.", "acl#rules-and-statements"),
        _ => ("It stands for itself.", "lcc"),
    }
}
