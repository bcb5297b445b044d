//! From one place in a project to others.

use api::Sources;
use api::editor::{Destination, Destinations, EditorError};
use syntax::{Span, abbreviate};

use super::Assistant;
use super::kinds::{Dialect, Slot, Sort, dialect_of};
use super::mention::Mention;

const MOST_DESTINATIONS: usize = 200;

/// Where following a name leads.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Receives,
    Sends,
    Definition,
}

impl Way {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Way::Receives => "Receives",
            Way::Sends => "Sends",
            Way::Definition => "Definition",
        }
    }
}

impl Assistant {
    /// From a send to the receives that can take it, from a receive back, and from a name to its definitions.
    pub fn follow(&self, caret: Span) -> Result<Destinations, EditorError> {
        let here = self.name_at(caret)?;
        let name = here.name.clone();
        match self.way_from(here) {
            None if here.entry.is_some() => Err(EditorError::BuiltIn { name }),
            None if self.index().definitions(here).is_empty() => Err(EditorError::Undefined { name }),
            None => Err(EditorError::AtDefinition { name }),
            Some((Way::Receives, spans)) if spans.is_empty() => Err(EditorError::NoReceive),
            Some((Way::Sends, spans)) if spans.is_empty() => Err(EditorError::NoSend),
            Some((way, spans)) => Ok(self.destinations(way.heading().into(), spans)),
        }
    }

    pub fn uses(&self, caret: Span) -> Result<Destinations, EditorError> {
        let here = self.name_at(caret)?;
        let spans = self.index().uses(here).map(|mention| mention.span).collect();
        Ok(self.destinations(format!("Uses of `{}`", here.name), spans))
    }

    /// Where a breakpoint that is asked for on this line belongs: the first place from there that a step can light.
    pub fn stop(&self, line: Span) -> Option<Span> {
        let dialect = dialect_of(&self.files, line.file)?;
        let is_ahead = |span: &Span| span.file == line.file && span.end > line.start;
        if dialect == Dialect::Lcc {
            let step = self.roles().move_spans().filter(is_ahead).min()?;
            return Some(Span { start: step.start.max(line.start), ..step });
        }
        let index = self.index();
        let can_be_lit = |mention: &&Mention| match dialect {
            Dialect::Institution => index.0[mention.item].slot != Slot::Item || index.0[mention.item].name == "norm",
            Dialect::Acl => {
                let is_heading = mention.is_definition && mention.sort != Sort::Social;
                !is_heading && !syntax::acl_lexer::SECTIONS.contains(&&*mention.name)
            }
            _ => true,
        };
        index.0.iter().filter(|mention| is_ahead(&mention.span)).find(can_be_lit).map(|mention| mention.span)
    }

    pub(super) fn name_at(&self, caret: Span) -> Result<&Mention, EditorError> {
        self.index().at(caret).ok_or(EditorError::NoName)
    }

    pub(super) fn way_from(&self, here: &Mention) -> Option<(Way, Vec<Span>)> {
        let is_exchange = here.sort == Sort::Message || (here.sort == Sort::Word && matches!(&*here.name, "=>" | "<="));
        if let Some((is_send, others)) = is_exchange.then(|| self.roles().counterparts(here.span)).flatten() {
            return Some((if is_send { Way::Receives } else { Way::Sends }, others));
        }
        let definitions = self.index().definitions(here).into_iter().filter(|it| it.sort != Sort::Word);
        let spans = Vec::from_iter(definitions.map(|mention| mention.span));
        spans.iter().any(|span| *span != here.span).then_some((Way::Definition, spans))
    }

    fn destinations(&self, heading: String, spans: Vec<Span>) -> Destinations {
        const MARGIN: usize = 60;
        let sources = Sources::new(&self.files);
        let destination = |span: &Span| {
            let (before, rest) = self.text(*span).split_at(span.start as usize);
            let line = rest.lines().next().unwrap_or_default();
            let (own, after) = line.split_at(span.range().len().min(line.len()));
            let lead = before.char_indices().rev().take(MARGIN).take_while(|(_, c)| *c != '\n').last();
            let before = lead.map_or("", |(start, _)| before[start..].trim_start());
            let excerpt = [before.into(), abbreviate(own.into(), MARGIN), abbreviate(after.into(), MARGIN)];
            Destination { place: sources.place(*span), excerpt }
        };
        let list = spans.iter().take(MOST_DESTINATIONS).map(destination).collect();
        Destinations { heading, list, left_out: spans.len().saturating_sub(MOST_DESTINATIONS) }
    }
}
