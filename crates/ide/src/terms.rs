//! Finds what each word is in a file of Prolog terms, from what the reader has made of the tokens around it.

use rustc_hash::FxHashSet;
use syntax::{FileId, Lexeme, Outline, Role, Span, Token, TokenReading, infix};

use super::glossary;
use super::glossary::Entry;
use super::kinds::{Dialect, Slot, Sort};
use super::mention::Mention;

/// An operator that binds this tightly makes data of its operands.
const COMPARISON: u16 = 700;

/// An open bracket, or the item itself.
#[derive(Clone, Copy)]
struct Frame {
    slot: Slot,
    /// The built-in word whose arguments these are, and which of them comes next.
    call: Option<(&'static Entry, usize)>,
    /// Whether `then` and its kin lead to a step here.
    has_steps: bool,
    /// Whether a name that stands directly inside is being defined.
    defines: bool,
}

struct Walk<'a> {
    file: FileId,
    dialect: Dialect,
    has_institution: bool,
    own: &'a FxHashSet<(&'a str, usize)>,
    tokens: &'a [Token<'a>],
    readings: &'a [TokenReading],
    mentions: &'a mut Vec<Mention>,
    item: usize,
    frames: Vec<Frame>,
    /// What a keyword has said of the next operand: its slot, and whether it is being defined.
    announced: Option<(Slot, bool)>,
    after_operand: bool,
    /// The mention that names the scene or the transition that this item stands under.
    section: Option<usize>,
}

pub(super) fn read(
    file: FileId,
    Outline { tokens, readings, .. }: &Outline,
    dialect: Dialect,
    has_institution: bool,
    own: &FxHashSet<(&str, usize)>,
    mentions: &mut Vec<Mention>,
) {
    let (frames, item, announced, after_operand, section) = (Vec::new(), mentions.len(), None, false, None);
    let mut walk = Walk {
        file,
        dialect,
        has_institution,
        own,
        tokens,
        readings,
        mentions,
        item,
        frames,
        announced,
        after_operand,
        section,
    };
    (0..tokens.len()).for_each(|position| walk.token(position));
}

impl<'a> Walk<'a> {
    fn is(&self, position: usize, text: &str) -> bool {
        self.tokens.get(position).is_some_and(|token| token.is(text))
    }

    /// The position of what follows a token and its arguments.
    fn after(&self, position: usize) -> usize {
        position + self.readings[position].argument_tokens + 1
    }

    fn token(&mut self, position: usize) {
        let (token, TokenReading { role, starts_item, .. }) = (&self.tokens[position], self.readings[position]);
        if starts_item || self.frames.is_empty() {
            let is_head = token.is("a") && self.is(self.after(position), "::") && self.dialect == Dialect::Lcc;
            self.frames = vec![Frame { slot: Slot::Item, call: None, has_steps: is_head, defines: false }];
            (self.item, self.announced, self.after_operand) = (self.mentions.len(), None, false);
        }
        match token.lexeme {
            Lexeme::FullStop => self.frames.clear(),
            Lexeme::Name | Lexeme::Quoted | Lexeme::Variable => self.word(position),
            Lexeme::Number | Lexeme::Text => {
                self.gaps_in(position);
                (self.announced, self.after_operand) = (None, true);
            }
            Lexeme::Symbol => self.joiner(position, glossary::find(self.dialect, Slot::Joiner, &token.text, 0)),
            _ if role == Role::Opener => self.open(position),
            _ if role == Role::Closer => {
                self.frames.truncate((self.frames.len() - 1).max(1));
                (self.announced, self.after_operand) = (None, true);
            }
            _ => {
                let is_comma = token.is(",");
                let frame = self.frame();
                if let Some((entry, argument)) = frame.call.filter(|_| is_comma) {
                    frame.call = Some((entry, argument + 1));
                    (frame.slot, frame.defines) = (entry.slot_of(argument + 1), false);
                }
                (self.announced, self.after_operand) = (None, false);
            }
        }
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("an item has a frame")
    }

    /// The word that the item starts with, if the glossary has it.
    fn keyword(&self) -> Option<&'static str> {
        Some(self.mentions.get(self.item)?.entry?.name)
    }

    /// The variables in braces, in the words that are for the stage.
    fn gaps_in(&mut self, position: usize) {
        let Token { text, range, .. } = &self.tokens[position];
        // An escape would put the text out of step with the source.
        if !matches!(self.keyword(), Some("phrase" | "show" | "caption")) || range.len() != text.len() + 2 {
            return;
        }
        for name in scenario::staging::gaps_in(text) {
            let span = Span::new(self.file, range.start + 1 + name.start, range.start + 1 + name.end);
            self.mentions.push(Mention::new(span, text[name].into(), Sort::Variable, Slot::Value, self.item));
        }
    }

    fn open(&mut self, position: usize) {
        let (outer, start) = (*self.frame(), self.tokens[position].range.start as u32);
        let is_call = position > 0 && self.after(position - 1) > position;
        let frame = match self.mentions.last().filter(|callee| is_call && callee.span.end == start) {
            Some(Mention { entry: Some(entry), slot, .. }) if !entry.parameters.is_empty() => {
                let declares = matches!(entry.name, "param" | "plays") || (entry.name == "a" && outer.has_steps);
                let defines = *slot == Slot::Item && declares;
                Frame { slot: entry.slot_of(0), call: Some((entry, 0)), has_steps: false, defines }
            }
            Some(Mention { entry: None, .. }) => {
                Frame { slot: Slot::Name(Sort::Data), call: None, has_steps: false, defines: false }
            }
            _ => {
                let slot = self.announced.map_or(outer.slot, |(slot, _)| slot);
                Frame { slot, call: None, has_steps: slot == Slot::Step, defines: false }
            }
        };
        self.frames.push(frame);
        (self.announced, self.after_operand) = (None, false);
    }

    fn joiner(&mut self, position: usize, entry: Option<&'static Entry>) {
        if entry.is_some() {
            self.note(position, Sort::Word, Slot::Joiner).entry = entry;
        }
        let (text, is_governed) = (self.tokens[position].text.clone(), self.dialect == Dialect::Institution);
        if text == "::" {
            self.frames.truncate(1);
        }
        let (is_arrow, keyword) = (self.is_arrow(position), self.keyword());
        let frame = self.frame();
        let is_heading = frame.slot == Slot::Item;
        match &*text {
            "::" | "then" | "or" | "else" | "par" if frame.has_steps => frame.slot = Slot::Step,
            "::" if keyword == Some("icon") => frame.slot = Slot::Setting,
            "::" | ":-" | "<-" => frame.slot = Slot::Goal,
            _ => {}
        }
        let next = match &*text {
            _ if is_arrow => Some(Slot::Step),
            "plays" | "play" | "extends" | "as" => Some(Slot::Name(Sort::Role)),
            "says" => Some(Slot::Name(Sort::Message)),
            "to" | "on" => Some(Slot::Name(Sort::Agent)),
            "in" if is_governed => Some(Slot::Name(Sort::Scene)),
            "->" if is_governed && is_heading => Some(Slot::Name(self.sort_of_end(position + 1))),
            _ => self.is_tight(position).then_some(Slot::Value),
        };
        (self.announced, self.after_operand) = (next.map(|slot| (slot, false)), false);
    }

    fn is_arrow(&self, position: usize) -> bool {
        let is_comparison = !self.is(position + 1, "a") && self.tokens.len() > position + 1;
        let is_step = self.frames.last().is_some_and(|frame| frame.slot == Slot::Step);
        self.is(position, "=>") || (self.is(position, "<=") && (is_step || !is_comparison))
    }

    fn is_tight(&self, position: usize) -> bool {
        let operator = self.tokens.get(position).filter(|token| token.is(&token.text) && !token.is("as"));
        operator.is_some_and(|it| it.is("<=") || infix(&it.text).is_some_and(|it| it.priority <= COMPARISON))
    }

    /// What stands at one end of an institution's `->`.
    fn sort_of_end(&self, position: usize) -> Sort {
        match self.section.map(|section| &self.mentions[section]) {
            Some(Mention { sort: Sort::Transition, name, .. }) if self.is(position, name) => Sort::Transition,
            Some(Mention { sort: Sort::Transition, .. }) => Sort::Scene,
            _ => Sort::Place,
        }
    }

    fn word(&mut self, position: usize) {
        let (Token { lexeme, text, .. }, arity) = (self.tokens[position].clone(), self.readings[position].arity);
        let joiner = glossary::find(self.dialect, Slot::Joiner, &text, 0);
        let role = self.readings[position].role;
        // In a line that is only half typed, the reader may not have come as far as a keyword.
        if role == Role::Infix || (self.after_operand && lexeme == Lexeme::Name && joiner.is_some()) {
            return self.joiner(position, joiner);
        }
        let frame = *self.frame();
        let (expected, defines) = self.announced.take().unwrap_or((frame.slot, frame.defines));
        let next = self.after(position);
        let slot = match expected {
            Slot::Step | Slot::Goal if self.is_arrow(next) => Slot::Name(Sort::Message),
            Slot::Goal if self.is_tight(next) => Slot::Value,
            Slot::Item if self.dialect == Dialect::Institution && self.is(next, "->") => {
                Slot::Name(self.sort_of_end(position))
            }
            _ => expected,
        };
        let entry = self.entry(position, slot);
        let sort = match slot {
            _ if lexeme == Lexeme::Variable => Sort::Variable,
            _ if entry.is_some() => Sort::Word,
            Slot::Name(sort) => sort,
            Slot::Item | Slot::Step | Slot::Goal => Sort::Predicate,
            _ => Sort::Data,
        };
        if defines && matches!(sort, Sort::Scene | Sort::Transition) {
            self.section = Some(self.mentions.len());
        }
        let is_keyword = entry.is_some() && arity == 0 && (slot == Slot::Item || matches!(&*text, "not" | "after"));
        let mention = self.note(position, sort, if self.after_operand { Slot::Joiner } else { slot });
        (mention.entry, mention.arity) = (entry, arity);
        mention.is_definition = defines || (slot == Slot::Item && sort == Sort::Predicate);
        self.after_operand = !is_keyword;
        if is_keyword {
            match &*text {
                "caption" => self.frame().slot = Slot::Goal,
                "show" | "arrange" => self.frame().slot = Slot::Setting,
                "phrase" | "icon" => self.frame().slot = Slot::Name(Sort::Data),
                _ => {}
            }
            self.announced = declared_by(&text).map(|sort| (Slot::Name(sort), text != "agents"));
        }
    }

    fn entry(&self, position: usize, slot: Slot) -> Option<&'static Entry> {
        let (token, arity) = (&self.tokens[position], self.readings[position].arity);
        let find = |slot| glossary::find(self.dialect, slot, &token.text, arity);
        let is_hidden = self.dialect == Dialect::Lcc && self.own.contains(&(&*token.text, arity));
        match slot {
            _ if token.lexeme != Lexeme::Name => None,
            // A phrase may be for an operation, whose name is not the author's to change.
            _ if self.has_institution && self.keyword() == Some("phrase") && self.mentions.len() == self.item + 1 => {
                glossary::find(Dialect::Operations, Slot::Item, &token.text, arity).or_else(|| find(slot))
            }
            // While its arguments are being typed, it may have too few.
            Slot::Item | Slot::Step if token.is("a") && arity > 0 => glossary::find(self.dialect, slot, "a", 2),
            // In a property, `null` is an ACL's nobody.
            Slot::Name(Sort::Agent) if token.is("null") => glossary::find(Dialect::Acl, Slot::Value, "null", 0),
            Slot::Item | Slot::Step | Slot::Goal if is_hidden => None,
            Slot::Step | Slot::Goal => find(slot).or_else(|| find(Slot::Step)).or_else(|| find(Slot::Goal)),
            _ => find(slot),
        }
    }

    fn note(&mut self, position: usize, sort: Sort, slot: Slot) -> &mut Mention {
        let Token { text, range, .. } = &self.tokens[position];
        let mention = Mention::new(Span::new(self.file, range.start, range.end), text.clone(), sort, slot, self.item);
        let end = self.tokens[self.after(position) - 1].range.end as u32;
        let scene = self.section.filter(|it| sort != Sort::Variable || self.mentions[*it].sort == Sort::Transition);
        self.mentions.push(Mention { end, scene, ..mention });
        self.mentions.last_mut().expect("one was just added")
    }
}

fn declared_by(keyword: &str) -> Option<Sort> {
    Some(match keyword {
        "agent" => Sort::Agent,
        "agents" => Sort::Param,
        "role" => Sort::Role,
        "property" => Sort::Key,
        "scene" => Sort::Scene,
        "transition" => Sort::Transition,
        "always" | "sometimes" | "eventually" | "whenever" | "measure" | "norm" | "institution" => Sort::Title,
        _ => return None,
    })
}
