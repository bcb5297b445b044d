//! Reads `.ei` files, and goes on after an error.

mod pieces;

use logic::Variables;
use syntax::{Diagnostic, FileId, Kind, Reader, Tree, near_miss};

use self::pieces::{expected, label, name, number, places, scheme, target, word};
use crate::read::ast::*;

/// Tight enough to stop before `=`, `is` and `in`.
const OPERAND: u16 = 699;
const LABEL: u16 = 1100;
const GOALS: u16 = 1160;
/// The checks compare each clause with the others.
const MOST_CLAUSES: usize = 2_000;

type Parsed<T> = Result<T, Diagnostic>;

#[derive(Default)]
pub(crate) struct Parser {
    pub(crate) charter: Charter,
    pub(crate) diagnostics: Vec<Diagnostic>,
    section: Section,
    clauses: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Top,
    Scene,
    Transition,
    /// A section whose heading had an error.
    Unreadable,
}

/// What follows a `::`, before it is given a meaning.
struct Clause {
    body: Body,
    guard: Option<Tree>,
    actions: Option<Tree>,
}

enum Body {
    After(Tree),
    /// Who says what to whom, and for a norm where.
    Speech(Box<[Tree; 3]>, Option<Tree>),
    Label(Tree),
}

impl Parser {
    pub(crate) fn read(&mut self, file: FileId, text: &str) {
        let mut reader = Reader::new(file, text);
        self.read_items(&mut reader);
        self.diagnostics.extend(reader.into_diagnostics());
    }

    fn read_items(&mut self, reader: &mut Reader) {
        self.section = Section::Top;
        while reader.begin_item() {
            self.clauses += 1;
            if self.clauses > MOST_CLAUSES {
                let message =
                    format!("An institution may have {MOST_CLAUSES} clauses, and this one passes that limit.");
                self.diagnostics.push(Diagnostic::error(reader.skip_item(), message));
                break;
            }
            if let Err(diagnostic) = self.item(reader) {
                self.diagnostics.push(diagnostic);
            }
        }
    }

    fn item(&mut self, reader: &mut Reader) -> Parsed<()> {
        let keywords = ["institution", "role", "property", "norm", "scene", "transition"];
        let keyword = keywords.into_iter().find(|keyword| reader.declaration(keyword));
        let head = reader.term(OPERAND);
        match keyword {
            Some("role") => return self.role(&head, reader),
            Some("property") => return self.property(&head, reader),
            Some("norm") => return self.norm(&head, reader),
            Some("transition") => return self.transition(&head, reader),
            None if reader.eat("->") => return self.arrow(&head, reader),
            None if head.atom().is_some() && reader.continues_with_a_name() => {
                reader.skip_item();
                if let Some(word) = head.atom().filter(|word| scenario::DECLARATIONS.contains(word)) {
                    return Err(Diagnostic::error(head.span, format!("A `{word}` line goes in a `.scenario` file.")));
                }
                let near = head.atom().and_then(|word| near_miss(word, keywords));
                if matches!(near, Some("scene" | "transition")) {
                    self.section = Section::Unreadable;
                }
                return Err(match near {
                    Some(meant) => expected(&format!("`{meant}` here"), head.span).with_spelling(head.span, meant),
                    None => expected("`role`, `property`, `norm`, `scene` or `transition` here", head.span),
                });
            }
            Some("scene") => self.section = Section::Unreadable,
            _ => {}
        }
        let Some(span) = reader.end_item() else { return Ok(()) };
        match keyword {
            Some("scene") => {
                let (cast, starts, closing, properties, doors, may_wait, moves) = Default::default();
                self.charter.scenes.push(Scene {
                    name: name(&head, "a scene")?,
                    cast,
                    starts,
                    closing,
                    properties,
                    doors,
                    may_wait,
                    moves,
                });
                self.section = Section::Scene;
            }
            Some(_) if self.charter.name.is_some() => {
                return Err(Diagnostic::error(span, "A project has one institution."));
            }
            Some(_) => self.charter.name = Some(name(&head, "an institution")?),
            None => self.fact(&head)?,
        }
        Ok(())
    }

    fn role(&mut self, head: &Tree, reader: &mut Reader) -> Parsed<()> {
        let is_internal = reader.eat("is");
        if is_internal {
            reader.expect("internal");
        }
        let parent = reader.eat("extends").then(|| reader.term(0));
        reader.end_item();
        let parent = parent.filter(|parent| !matches!(parent.kind, Kind::Missing));
        let (name, parent) = (name(head, "a role")?, parent.map(|parent| name(&parent, "a role")).transpose()?);
        self.charter.roles.push(Role { name, is_internal, parent });
        Ok(())
    }

    fn property(&mut self, key: &Tree, reader: &mut Reader) -> Parsed<()> {
        reader.expect("=");
        let default = reader.term(OPERAND);
        let Some(span) = reader.end_item() else { return Ok(()) };
        if key.callable().is_none() {
            return Err(Diagnostic::error(key.span, "Expected a property's key, such as `takings` or `credit(_)`."));
        }
        let [key, default] = [key, &default].map(|tree| Variables::default().template(tree));
        match self.charter.scenes.last_mut().filter(|_| self.section == Section::Scene) {
            Some(scene) => scene.properties.push(Property { key, default, span }),
            None => self.charter.properties.push(Property { key, default, span }),
        }
        Ok(())
    }

    fn norm(&mut self, head: &Tree, reader: &mut Reader) -> Parsed<()> {
        let clause = clause(reader);
        let Some(span) = reader.end_item() else { return Ok(()) };
        let Body::Speech(speech, Some(scene)) = &clause.body else {
            return Err(Diagnostic::error(span, "Expected `norm Name :: a(Role, X) says Message to … in Scene`."));
        };
        let mut variables = Variables::default();
        let (name, trigger, scene) = (name(head, "a norm")?, scheme(speech, &mut variables)?, name(scene, "a scene")?);
        self.charter.norms.push(Norm { name, trigger, scene, tail: clause.tail(variables), span });
        Ok(())
    }

    fn transition(&mut self, head: &Tree, reader: &mut Reader) -> Parsed<()> {
        self.section = Section::Unreadable;
        let gate = reader.eat("is").then(|| Gate::ALL.into_iter().find(|(word, _)| reader.eat(word))).flatten();
        let Some((_, gate)) = gate else {
            return Err(Diagnostic::error(
                reader.skip_item(),
                "Expected `transition Name is and.`, or `or`, or `xor`.",
            ));
        };
        reader.end_item();
        self.charter.transitions.push(Transition {
            name: name(head, "a transition")?,
            gate,
            may_wait: false,
            ins: Vec::new(),
            outs: Vec::new(),
        });
        self.section = Section::Transition;
        Ok(())
    }

    fn fact(&mut self, fact: &Tree) -> Parsed<()> {
        if let Some((one, other)) = fact.pair("separate") {
            self.charter.separations.push([name(one, "a role")?, name(other, "a role")?]);
            return Ok(());
        }
        let is_patient = self.section == Section::Transition && fact.atom() == Some("may_wait");
        if let Some(transition) = self.charter.transitions.last_mut().filter(|_| is_patient) {
            transition.may_wait = true;
            return Ok(());
        }
        let scene = self.charter.scenes.last_mut().filter(|_| self.section == Section::Scene);
        let ways = [("access", Way::Access), ("leaving", Way::Leaving), ("stay", Way::Stay)];
        match (scene, fact.callable().unwrap_or_default()) {
            _ if self.section == Section::Unreadable => {}
            (Some(scene), ("cast", [role, min, max])) => {
                let max = if max.atom() == Some("many") {
                    i64::MAX
                } else {
                    number(max, "a number, or `many`").map_err(|error| error.suggesting(word(max), ["many"]))?
                };
                scene.cast.push(Limits {
                    role: name(role, "a role")?,
                    min: number(min, "a number")?,
                    max,
                    span: fact.span,
                });
            }
            (Some(scene), ("start", [place])) => scene.starts.push(name(place, "a place")?),
            (Some(scene), ("may_wait", [list])) => scene.may_wait.extend(places(list)?),
            (Some(scene), ("closing", [list])) => scene.closing.extend(places(list)?),
            (Some(scene), (word, [role, list])) if ways.iter().any(|(way, _)| *way == word) => {
                let way = ways.iter().find(|(way, _)| *way == word).map_or(Way::Access, |(_, way)| *way);
                scene.doors.push(Door { way, role: name(role, "a role")?, places: places(list)? });
            }
            (Some(_), _) => {
                let message = "Expected `cast(Role, Min, Max)`, `start(Place)`, `closing([Places])`, a move, \
                               or `access`, `leaving` or `stay` with a role and a list of places.";
                let known = ["cast", "start", "closing", "access", "leaving", "stay", "may_wait", "separate"];
                return Err(Diagnostic::error(fact.span, message).suggesting(word(fact), known));
            }
            (None, _) => {
                let message = "Expected a declaration here. `cast`, `start` and their kin go under a `scene`, \
                               and other facts and rules in a `.scenario` file.";
                return Err(Diagnostic::error(fact.span, message).suggesting(word(fact), ["separate"]));
            }
        }
        Ok(())
    }

    /// A move or an arc.
    fn arrow(&mut self, from: &Tree, reader: &mut Reader) -> Parsed<()> {
        let (to, clause) = (reader.term(OPERAND), clause(reader));
        let Some(span) = reader.end_item() else { return Ok(()) };
        let (Charter { scenes, transitions, .. }, mut variables) = (&mut self.charter, Variables::default());
        match (self.section, scenes.last_mut(), transitions.last_mut(), &clause.body) {
            (Section::Scene, Some(scene), _, body) => {
                let trigger = match body {
                    Body::After(ticks) => Trigger::After(number(ticks, "a number of ticks")?),
                    Body::Speech(speech, None) => Trigger::Speech(scheme(speech, &mut variables)?),
                    _ => return Err(Diagnostic::error(span, "Expected `a(Role, X) says Message to …`, or `after N`.")),
                };
                let (from, to) = (name(from, "a place")?, name(&to, "a place")?);
                scene.moves.push(Move { from, to, trigger, tail: clause.tail(variables), span });
            }
            (Section::Transition, _, Some(transition), Body::Label(tree)) => {
                let own = transition.name.text;
                let (label, leaves) = (label(tree, &mut variables)?, from.atom() == Some(own));
                let arc = |scene| Arc { scene, label, tail: clause.tail(variables), span };
                if leaves {
                    let (reach, scene) = target(&to)?;
                    transition.outs.push((reach, arc(scene)));
                } else if to.atom() == Some(own) {
                    transition.ins.push(arc(name(from, "a scene")?));
                } else {
                    let message = format!(
                        "Scenes and transitions alternate, so an arc must start or end at the transition that it stands under, `{own}`."
                    );
                    let misspelt = [from, &to].into_iter().find(|end| near_miss(word(end), [own]).is_some());
                    let error = Diagnostic::error(from.span.to(to.span), message);
                    return Err(misspelt.into_iter().fold(error, |error, end| error.with_spelling(end.span, own)));
                }
            }
            (Section::Transition, ..) => {
                return Err(Diagnostic::error(span, "Expected a label such as `a(Role, X)` after `::`."));
            }
            (Section::Unreadable, ..) => {}
            _ => return Err(Diagnostic::error(span, "Expected `scene Name.` or `transition Name is …` before this.")),
        }
        Ok(())
    }
}

/// What is wrong with how a file is written, before its rules are checked.
pub fn outline(file: FileId, text: &str) -> syntax::Outline<'_> {
    let (mut parser, mut reader) = (Parser::default(), Reader::new(file, text).with_outline());
    parser.read_items(&mut reader);
    let mut outline = reader.into_outline();
    outline.diagnostics.splice(..0, parser.diagnostics);
    outline
}

fn clause(reader: &mut Reader) -> Clause {
    reader.expect("::");
    let body = if reader.eat("after") {
        Body::After(reader.term(OPERAND))
    } else {
        let first = reader.term(LABEL);
        if reader.eat("says") {
            let message = reader.term(OPERAND);
            reader.expect("to");
            Body::Speech([first, message, reader.term(OPERAND)].into(), reader.eat("in").then(|| reader.term(0)))
        } else {
            Body::Label(first)
        }
    };
    Clause {
        body,
        guard: reader.eat("if").then(|| reader.term(GOALS)),
        actions: reader.eat("do").then(|| reader.term(GOALS)),
    }
}

impl Clause {
    fn tail(&self, mut variables: Variables) -> Tail {
        let [guard, actions] =
            [&self.guard, &self.actions].map(|tree| tree.as_ref().map_or_else(Vec::new, |it| variables.goals(it)));
        Tail { guard, actions, variables: variables.into_names() }
    }
}
