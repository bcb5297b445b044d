//! What an author wants on the stage: phrases, gauges, captions, icons and an arrangement. None of it changes a run.

mod icons;
mod phrases;

use api::stage::{GaugeKind, Icon};
use logic::{Goal, Term, Variables};
use syntax::{Diagnostic, Edit, Kind, Reader, Sequence, Span, Tree};

pub use phrases::{Phrases, Wording, gaps_in};

use self::icons::ICONS;

pub(crate) const KEYWORDS: [&str; 5] = ["phrase", "show", "caption", "icon", "arrange"];
/// Each is solved at every step that is shown.
const MOST_GOALS: usize = 100;
const MOST_PHRASES: usize = 1_000;

#[derive(Default)]
pub struct Staging {
    pub phrases: Phrases,
    pub gauges: Vec<Gauge>,
    pub captions: Vec<Caption>,
    /// Each with the name of an agent or a role.
    pub icons: Vec<(String, Icon)>,
    pub arrangement: Option<Arrangement>,
    /// What each phrase, icon, hub or `on` is for, in the order written.
    pub subjects: Vec<Subject>,
}

pub struct Subject {
    pub name: String,
    /// Each name in a phrase's pattern, with its number of parts.
    pub functors: Vec<(String, usize)>,
    pub span: Span,
}

/// Its terms are templates that share their variables.
pub struct Gauge {
    pub kind: GaugeKind,
    pub label: Wording,
    /// The value and, for a bar, the most that it can be.
    pub values: Vec<Term>,
    /// None for the whole run.
    pub agent: Option<Term>,
    pub goals: Vec<Goal>,
}

pub struct Caption {
    /// If there is one, there are no goals.
    pub step: Option<usize>,
    pub goals: Vec<Goal>,
    pub text: Wording,
}

pub enum Arrangement {
    Row,
    Ring,
    /// With the name of the agent in the middle, or of its role.
    Hub(String),
}

impl Staging {
    /// Reads what follows one of the [`KEYWORDS`]. It gives the goal that the line asks, if it asks one.
    pub(crate) fn read(&mut self, keyword: &str, reader: &mut Reader) -> Result<Option<Tree>, Diagnostic> {
        let head = reader.term(if keyword == "caption" { 1199 } else { 0 });
        if let Some(colon) = single_colon(&head) {
            let error = Diagnostic::error(colon, "Expected `::`, with two colons, before the words.");
            reader.report(error.with_fix("Write `::`", [Edit::replace(colon, " :: ")]));
        }
        let agent = (keyword == "show" && reader.eat("on")).then(|| reader.term(0));
        let body = (keyword != "arrange").then(|| {
            reader.expect("::");
            reader.body(Sequence::Goals)
        });
        let Some(span) = reader.end_item() else { return Ok(None) };
        self.check_limits(span)?;
        let subject = match (keyword, head.callable()) {
            ("arrange", Some((_, [middle]))) => Some(middle),
            ("phrase" | "icon", _) => Some(&head),
            _ => agent.as_ref(),
        };
        if let Some((name, span)) = subject.and_then(|it| Some((it.callable()?.0, it.span))) {
            let functors = if keyword == "phrase" { functors_in(&head) } else { Vec::new() };
            self.subjects.push(Subject { name: name.into(), functors, span });
        }
        let (Some(body), mut variables) = (body, Variables::default()) else {
            return self.arrange(&head).map(|()| None);
        };
        match (keyword, &head.kind) {
            ("phrase", Kind::Variable(_)) => {
                return Err(Diagnostic::error(head.span, "This would match everything. Name a message or a term."));
            }
            ("phrase", _) => self.phrases.0.push((variables.template(&head), Wording::read(&body, &mut variables)?)),
            ("icon", _) => self.icons.push((name_in(&head)?, icon(&body)?)),
            ("show", _) => return self.add_gauge(&head, agent.as_ref(), &body).map(|()| Some(body)),
            (_, Kind::Integer(step @ 0..)) => {
                let (step, text) = (usize::try_from(*step).ok(), Wording::read(&body, &mut variables)?);
                self.captions.extend(step.map(|_| Caption { step, goals: Vec::new(), text }));
            }
            _ => {
                self.captions.push(Caption {
                    step: None,
                    goals: variables.goals(&head),
                    text: Wording::read(&body, &mut variables)?,
                });
                return Ok(Some(head));
            }
        }
        Ok(None)
    }

    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.gauges.iter().flat_map(|it| &it.goals).chain(self.captions.iter().flat_map(|it| &it.goals))
    }

    fn check_limits(&self, span: Span) -> Result<(), Diagnostic> {
        let is_past = self.gauges.len() + self.captions.len() >= MOST_GOALS
            || self.phrases.0.len() + self.icons.len() >= MOST_PHRASES;
        let message = "A stage may have 100 `show` and `caption` lines, and 1,000 `phrase` and `icon` lines. This passes a limit.";
        if is_past { Err(Diagnostic::error(span, message)) } else { Ok(()) }
    }

    fn arrange(&mut self, head: &Tree) -> Result<(), Diagnostic> {
        self.arrangement = Some(match head.callable() {
            Some(("row", [])) => Arrangement::Row,
            Some(("ring", [])) => Arrangement::Ring,
            Some(("hub", [middle])) => Arrangement::Hub(name_in(middle)?),
            _ => {
                return Err(Diagnostic::error(head.span, "Expected `row`, `ring` or `hub(Agent)`.")
                    .with_nearest(head, ["row", "ring", "hub"]));
            }
        });
        Ok(())
    }

    fn add_gauge(&mut self, head: &Tree, agent: Option<&Tree>, body: &Tree) -> Result<(), Diagnostic> {
        let (kind, label, values) = match head.callable() {
            Some(("number", [label, values @ ..])) if values.len() == 1 => (GaugeKind::Number, label, values),
            Some(("bar", [label, values @ ..])) if values.len() == 2 => (GaugeKind::Bar, label, values),
            Some(("plot", [label, values @ ..])) if values.len() == 1 => (GaugeKind::Plot, label, values),
            Some(("badge", [label])) => (GaugeKind::Badge, label, &[][..]),
            _ => {
                let message = "Expected `number(Label, Value)`, `bar(Label, Value, Most)`, `plot(Label, Value)` or `badge(Label)`.";
                return Err(
                    Diagnostic::error(head.span, message).with_nearest(head, ["number", "bar", "plot", "badge"])
                );
            }
        };
        let mut variables = Variables::default();
        let (goals, known) = (variables.goals(body), variables.slot_count());
        let label = Wording::read(label, &mut variables)?;
        let mut given = |tree: &Tree| match variables.template(tree) {
            template if variables.slot_count() == known && template != Term::Anonymous => Ok(template),
            _ => Err(Diagnostic::error(
                tree.span,
                "The goal after `::` gives this no value. Use one of its variables, or write the value or the agent here.",
            )),
        };
        let (agent, values) = (agent.map(&mut given).transpose()?, values.iter().map(given).collect::<Result<_, _>>()?);
        self.gauges.push(Gauge { kind, label, values, agent, goals });
        Ok(())
    }
}

fn functors_in(tree: &Tree) -> Vec<(String, usize)> {
    let Some((name, parts)) = tree.callable() else { return Vec::new() };
    let mut functors = vec![(name.into(), parts.len())];
    parts.iter().for_each(|part| functors.append(&mut functors_in(part)));
    functors
}

/// A `:` is an operator, so a caption's goal reads on through one and takes in its words.
fn single_colon(head: &Tree) -> Option<Span> {
    head.conjuncts().into_iter().find_map(|mut goal| {
        while let (Kind::Compound(_, parts), None) = (&goal.kind, goal.pair(":")) {
            goal = parts.last().filter(|last| last.span.end == goal.span.end)?;
        }
        let (before, words) = goal.pair(":").filter(|(_, words)| matches!(words.kind, Kind::Text(_)))?;
        Some(Span { start: before.span.end, end: words.span.start, ..goal.span })
    })
}

fn name_in(tree: &Tree) -> Result<String, Diagnostic> {
    let error =
        || Diagnostic::error(tree.span, "Expected the name of an agent or a role. One with a capital goes in quotes.");
    Variables::default().template(tree).agent_name().ok_or_else(error)
}

fn icon(tree: &Tree) -> Result<Icon, Diagnostic> {
    const LONGEST: usize = 8;
    match (&tree.kind, ICONS.iter().find(|(name, _)| tree.atom() == Some(name))) {
        (_, Some((_, path))) => Ok(Icon::Path((*path).into())),
        (Kind::Text(text), _) if text.chars().count() <= LONGEST => Ok(Icon::Text(text.clone())),
        _ => {
            let names = ICONS.map(|(name, _)| name);
            let message =
                format!("Expected a letter or an emoji in double quotes, or one of `{}`.", names.join("`, `"));
            Err(Diagnostic::error(tree.span, message).with_nearest(tree, names))
        }
    }
}
