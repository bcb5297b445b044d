//! `run --play`: the person makes some agents' moves, and answers open constraints, a line at a time.

use std::io;
use std::io::Write;

use api::view::{Card, Composer, Focus, Input, Panel, Prompt, View, Window};
use api::{Action, Choice, Decision, File, Options, Outcome, Request, Response, Seating, Setup};
use session::Session;
use session::game::SeatError;

use crate::error::Error;
use crate::print;
use crate::print::plain;

/// How many solutions of one step are listed.
const BREADTH: usize = 20;

pub(crate) struct Game<'a, Out> {
    session: Session,
    input: io::Lines<io::StdinLock<'static>>,
    out: &'a mut Out,
    /// How many steps have been printed.
    told: usize,
}

enum Entry<'a> {
    Move(&'a Decision),
    Question(&'a Prompt),
    Compose(&'a str, &'a str),
    Operation,
}

impl<'a, Out: Write> Game<'a, Out> {
    /// The project has no errors. Fails if one of the names is no agent's.
    pub(crate) fn start(files: &[File], options: Options, names: &[String], out: &'a mut Out) -> Result<Self, Error> {
        let mut game = Game { session: Session::default(), input: io::stdin().lines(), out, told: 0 };
        let mut setup = Setup { files: files.into(), options, choices: Vec::new() };
        let agents = game.view(Action::Open(setup.clone()), Window::Agents { page: 0 }).agents;
        if let Some(name) = names.iter().find(|name| !agents.contains(name)) {
            return Err(SeatError::NoSuchAgent { name: name.clone(), agents }.into());
        }
        setup.choices = names.iter().map(|name| Choice { at: 0, chosen: Seating::Person.for_agent(name) }).collect();
        game.view(Action::Open(setup), Window::Agents { page: 0 });
        Ok(game)
    }

    /// Plays until the run ends, or the input does.
    pub(crate) fn play(mut self, files: &[File]) -> io::Result<Outcome> {
        loop {
            self.tell_new_steps()?;
            let view = self.view(Action::Look, Window::Agents { page: 0 });
            let goes_on = view.verdict.outcome == Outcome::NeedsInput && self.take_turn(&view)?;
            if !goes_on {
                writeln!(self.out)?;
                print::ending(&view.verdict, view.length, files, self.out)?;
                return Ok(view.verdict.outcome);
            }
        }
    }

    fn ask_engine(&mut self, action: Action, window: Window) -> Response {
        self.session.handle(Request {
            action,
            focus: Focus { cursor: usize::MAX, window, breadth: BREADTH, ..Focus::default() },
        })
    }

    fn view(&mut self, action: Action, window: Window) -> View {
        self.ask_engine(action, window).view.expect("a project with no errors has a run")
    }

    fn tell_new_steps(&mut self) -> io::Result<()> {
        loop {
            let Panel::Sequence(steps) = self.view(Action::Look, Window::Sequence { first: Some(self.told) }).panel
            else {
                return Ok(());
            };
            if steps.is_empty() {
                return Ok(());
            }
            for step in steps {
                self.told += 1;
                writeln!(
                    self.out,
                    "{:>3}  {}",
                    self.told,
                    print::told(&step.sentence, &step.violation, &step.refusal)
                )?;
            }
        }
    }

    /// False if the input ends first.
    fn take_turn(&mut self, view: &View) -> io::Result<bool> {
        writeln!(self.out, "\n{}", plain(&view.verdict.summary))?;
        if let Panel::Agents { cards, .. } = &view.panel {
            cards.iter().filter(|card| Some(card.agent) == view.turn).try_for_each(|card| self.show_card(card))?;
        }
        let entries = entries(view);
        for ((words, _), number) in entries.iter().zip(1..) {
            writeln!(self.out, "  [{number}] {}", plain(words))?;
        }
        loop {
            let entry = match &entries[..] {
                [(_, only @ Entry::Question(_))] => only,
                _ => {
                    let Some(line) = self.prompt("Your choice")? else { return Ok(false) };
                    let number = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                    let Some((_, entry)) = number.and_then(|number| entries.get(number)) else {
                        writeln!(self.out, "Type one of the numbers in brackets. Ctrl+D ends the run.")?;
                        continue;
                    };
                    entry
                }
            };
            let Some(chosen) = self.fill_in(entry)? else { return Ok(false) };
            match self.ask_engine(Action::Choose(chosen), Window::Agents { page: 0 }).choices {
                Some(Err(refusal)) => writeln!(self.out, "{}", print::inert(&refusal.to_string()))?,
                _ => return Ok(true),
            }
        }
    }

    fn show_card(&mut self, card: &Card) -> io::Result<()> {
        for section in card.sections.iter().filter(|section| !section.items.is_empty() && !section.is_shared) {
            let items: Vec<_> = section.items.iter().map(|item| item.text.as_str()).collect();
            let more = if section.left_out > 0 { format!("; and {} more", section.left_out) } else { String::new() };
            writeln!(self.out, "  {}: {}{more}", section.title, print::inert(&items.join("; ")))?;
        }
        Ok(())
    }

    fn fill_in(&mut self, entry: &Entry) -> io::Result<Option<Decision>> {
        match *entry {
            Entry::Move(chosen) => Ok(Some(chosen.clone())),
            Entry::Operation => Ok(self.prompt("Operation")?.map(|text| api::Move::operation(&text).into())),
            Entry::Question(form) if !form.can_be_denied() => {
                Ok(self.prompt_each(&labels(form))?.map(|values| form.answer(Some(values))))
            }
            Entry::Question(question) => {
                let holds = loop {
                    match self.prompt("Does it hold? y or n")?.map(|line| line.to_lowercase()).as_deref() {
                        None => return Ok(None),
                        Some("y" | "yes") => break true,
                        Some("n" | "no") => break false,
                        Some(_) => writeln!(self.out, "Type y or n. After y you are asked for any values.")?,
                    }
                };
                let values = if holds { self.prompt_each(&labels(question))?.map(Some) } else { Some(None) };
                Ok(values.map(|values| question.answer(values)))
            }
            Entry::Compose(sender, conversation) => {
                let values = self.prompt_each(&["To", "Performative", "Content, if any"])?;
                Ok(values.map(|values| {
                    api::Move::compose([sender, &values[0], &values[1], &values[2], conversation]).into()
                }))
            }
        }
    }

    fn prompt_each(&mut self, labels: &[impl AsRef<str>]) -> io::Result<Option<Vec<String>>> {
        labels.iter().map(|label| self.prompt(label.as_ref())).collect()
    }

    /// None at the end of the input.
    fn prompt(&mut self, label: &str) -> io::Result<Option<String>> {
        write!(self.out, "{label}: ")?;
        self.out.flush()?;
        Ok(self.input.next().transpose()?.map(|line| line.trim().into()))
    }
}

fn labels(question: &api::view::Prompt) -> Vec<String> {
    let label = |(name, input): (&String, &Input)| match input {
        Input::Text => name.clone(),
        Input::Menu(values) => print::inert(&format!("{name} ({})", values.join(", "))),
        Input::Number { least, most } => format!("{name} ({least} to {most})"),
    };
    question.fields.iter().zip(&question.inputs).map(label).collect()
}

fn entries(view: &View) -> Vec<(String, Entry<'_>)> {
    let next = &view.next;
    let moves = next.moves.iter().map(|next| (next.sentence.clone(), Entry::Move(&next.chosen)));
    let asked = next.questions.iter().chain(&next.forms);
    let questions = asked.map(|question| (question.sentence.clone(), Entry::Question(question)));
    let compose = next.composer.as_ref().zip(view.turn).map(|(composer, agent)| match composer {
        Composer::Act { conversations, .. } => (
            "Say something else".into(),
            Entry::Compose(&view.agents[agent], conversations.first().map_or("1", String::as_str)),
        ),
        Composer::Operation => ("Type an operation".into(), Entry::Operation),
    });
    questions.chain(moves).chain(compose).collect()
}
