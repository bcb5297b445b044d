//! Names in a script that just miss one in the institution. Any other is left for the run to refuse.

use rustc_hash::FxHashMap;
use syntax::{Diagnostic, Respelling, near_miss};

use crate::Institution;
use crate::read::ast::EXIT;
use crate::run::operation::{AgentOperation, Request};

/// Only the first problems are ever listed, and a search for each of thousands would be slow.
const MOST_WORDS: usize = 2_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Role,
    Transition,
    Scene,
    Message,
}

fn names_in(deed: &AgentOperation) -> Vec<(Kind, &'static str)> {
    match deed {
        AgentOperation::Access(roles) => roles.iter().map(|role| (Kind::Role, *role)).collect(),
        AgentOperation::Join(role) => vec![(Kind::Role, role)],
        AgentOperation::Speak { message, .. } => Vec::from_iter(message.parts().map(|(name, _)| (Kind::Message, name))),
        AgentOperation::Leave { transition, .. } | AgentOperation::Unselect(transition) => {
            vec![(Kind::Transition, transition)]
        }
        AgentOperation::Select(transition, wishes) => {
            let wished = wishes.iter().flat_map(|wish| [(Kind::Scene, wish.scene), (Kind::Role, wish.role)]);
            wished.chain([(Kind::Transition, *transition)]).collect()
        }
        AgentOperation::Quit => Vec::new(),
    }
}

impl Institution {
    /// Warnings about the script. Call it only if all of the text could be read.
    pub fn lint(&self) -> Vec<Diagnostic> {
        let (mut meanings, mut warnings) = (FxHashMap::default(), Vec::new());
        for (operation, span) in &self.script {
            let Request::By(_, deed) = &operation.request else { continue };
            for (kind, word) in names_in(deed) {
                if meanings.len() < MOST_WORDS {
                    meanings.entry((kind, word)).or_insert_with(|| self.meant(kind, word));
                }
                if let Some(Some((noun, meant))) = meanings.get(&(kind, word)) {
                    let message = format!("The institution has no {noun} called `{word}`, so it will refuse this.");
                    let respelling = Respelling::new(*span, word, meant).last();
                    warnings.push(Diagnostic::warning(*span, message).with_near_miss(respelling));
                }
            }
        }
        warnings
    }

    /// What the word should name, and the name that it misses.
    fn meant(&self, kind: Kind, word: &str) -> Option<(&'static str, &'static str)> {
        let (noun, known): (_, Vec<_>) = match kind {
            Kind::Role => ("role", self.role_names().collect()),
            Kind::Transition => ("transition", self.charter.transitions.iter().map(|it| it.name.text).collect()),
            Kind::Scene => ("scene", self.scene_names().chain([EXIT]).collect()),
            Kind::Message => ("message", self.messages().filter_map(|it| Some(it.parts()?.0)).collect()),
        };
        if known.contains(&word) { None } else { Some((noun, near_miss(word, known)?)) }
    }
}
