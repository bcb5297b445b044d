//! The spaces, indentation and seams inside one clause.

use syntax::{Lexeme, Role, infix};

use super::{Item, Shape};
use crate::word::{Bracket, Joint, Lead, Part, Seam, Word};

/// Operators that read well with spaces or without, as in `[H|T]` and `1..9`.
const MAY_TOUCH: [&str; 6] = ["|", "..", ":", "/", "^", "**"];
const JOIN_STEPS: [&str; 5] = ["par", "niob", "then", "else", "or"];

pub(super) fn arrange(item: &Item, words: &mut [Word]) {
    let mut clause = Clause { item, open: Vec::new() };
    for index in 0..words.len() {
        let part = clause.part(index, words);
        words[index].part = part;
        if index > 0 {
            words[index].spaces = usize::from(clause.has_space(index, words));
            let (lead, joint) = clause.stance(index);
            // A reader takes a line with `::` in it for the start of a clause, so a head stays whole.
            let may_break = item.neck.is_none_or(|neck| index > neck) && words[index].spaces > 0;
            words[index].lead = lead;
            words[index].seam = joint.filter(|_| may_break).map(|joint| Seam { depth: clause.open.len(), joint });
        }
        match part {
            Part::Opener(bracket) => clause.open.push(bracket),
            Part::Closer => drop(clause.open.pop()),
            _ => {}
        }
    }
}

struct Clause<'a> {
    item: &'a Item<'a>,
    open: Vec<Bracket>,
}

impl Clause<'_> {
    /// The token's role, and its canonical spelling.
    fn at(&self, index: usize) -> (Role, &str) {
        (self.item.roles[index], &self.item.tokens[index].text)
    }

    fn is_among_steps(&self) -> bool {
        self.open.last().map_or(self.item.shape == Shape::Definition, |bracket| *bracket == Bracket::Steps)
    }

    fn joins_steps(&self, index: usize) -> bool {
        let (role, text) = self.at(index);
        role == Role::Infix && JOIN_STEPS.contains(&text) && self.is_among_steps()
    }

    fn starts_step(&self, index: usize) -> bool {
        let is_first = matches!(self.item.roles[index - 1], Role::Neck | Role::Opener);
        (is_first && self.is_among_steps()) || self.joins_steps(index - 1)
    }

    fn part(&self, index: usize, words: &[Word]) -> Part {
        // `not (a, b)` has one argument, and `not(a, b)` two.
        let is_applied = || match self.item.roles[..index].last() {
            Some(Role::Prefix) => words[index].touches(),
            last => last == Some(&Role::Operand),
        };
        match self.at(index) {
            (Role::Opener, "[") => Part::Opener(Bracket::Other),
            (Role::Opener, _) if is_applied() => Part::Opener(Bracket::Call),
            (Role::Opener, _) if index > 0 && self.starts_step(index) => Part::Opener(Bracket::Steps),
            (Role::Opener, _) => Part::Opener(Bracket::Goals),
            (Role::Closer, _) => Part::Closer,
            (Role::Infix, "<-") | (Role::Keyword, "if" | "do") => Part::Guard,
            (Role::Prefix, "-")
                if self.item.tokens[index + 1].lexeme == Lexeme::Number && words[index + 1].touches() =>
            {
                Part::Sign
            }
            _ => Part::Plain,
        }
    }

    fn has_space(&self, index: usize, words: &[Word]) -> bool {
        let stays_tight = |index: usize| {
            let (role, text) = self.at(index);
            let touches = words[index].touches() && words.get(index + 1).is_some_and(Word::touches);
            role == Role::Infix && MAY_TOUCH.contains(&text) && touches
        };
        match (self.at(index - 1), self.at(index)) {
            _ if words[index].part == Part::Opener(Bracket::Call) => false,
            ((Role::Opener, _), _) | (_, (Role::Closer | Role::FullStop, _) | (Role::Infix, ",")) => false,
            // `- 1` is not the number `-1`, nor is `- (a, b)` the term `-(a, b)`.
            ((Role::Prefix, "-" | "+"), _) => {
                !words[index].touches() && !matches!(self.item.tokens[index].lexeme, Lexeme::Name | Lexeme::Variable)
            }
            ((Role::Prefix, _), _) if words[index - 1].text == "¬" => !words[index].touches(),
            _ => !stays_tight(index - 1) && !stays_tight(index),
        }
    }

    /// How a line that starts at this token is indented, and what a break there would part.
    fn stance(&self, index: usize) -> (Lead, Option<Joint>) {
        let tightness = |name| infix(if name == "niob" { "par" } else { name }).map_or(0, |it| u16::MAX - it.priority);
        let is_rule_body = self.open.is_empty() && self.item.neck.is_some_and(|neck| self.at(neck).1 == ":-");
        let among_goals = |operator| if is_rule_body { Joint::Stacked } else { Joint::Filled }(tightness(operator));
        match (self.at(index - 1), self.at(index)) {
            ((Role::Neck, _), _) => (Lead::Element, Some(Joint::Neck)),
            ((Role::Opener, _), _) | (_, (Role::Neck | Role::FullStop, _)) => (Lead::Element, None),
            (_, (Role::Keyword, "if" | "do")) => (Lead::Element, Some(Joint::Tail)),
            (_, (Role::Keyword, "leads_to")) => (Lead::Continuation, Some(Joint::Tail)),
            (_, (Role::Keyword, "to")) => (Lead::Continuation, Some(Joint::Filled(0))),
            (_, (_, operator)) if self.joins_steps(index) => {
                (Lead::Element, (operator == "else").then(|| Joint::Stacked(tightness(operator))))
            }
            ((_, operator), _) if self.joins_steps(index - 1) => {
                (Lead::Element, (operator != "else").then(|| Joint::Stacked(tightness(operator))))
            }
            (_, (Role::Infix, operator @ ("<-" | "=>" | "<="))) => {
                (Lead::Arrow, Some(Joint::Filled(tightness(operator))))
            }
            ((Role::Infix, operator @ ("," | "and" | ";" | "or")), _) => (Lead::Sibling, Some(among_goals(operator))),
            ((Role::Infix, "<-" | "|") | (Role::Keyword, "if" | "do"), _) => (Lead::Sibling, None),
            (_, (Role::Infix, "," | "and" | "or" | "|")) => (Lead::Sibling, None),
            (_, (Role::Infix, ";" | "->" | "*->")) => (Lead::Branch, None),
            _ if self.open.is_empty() && self.item.neck.is_none_or(|neck| index < neck) => (Lead::Element, None),
            ((Role::Infix, operator @ ("->" | "*->" | "+" | "-")), _) => {
                (Lead::Continuation, Some(Joint::Filled(tightness(operator))))
            }
            _ => (Lead::Continuation, None),
        }
    }
}
