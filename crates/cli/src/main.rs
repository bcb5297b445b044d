//! The `colloquy` command.

mod arguments;
mod chosen_run;
mod classroom;
mod conform;
mod error;
mod export;
mod files;
mod format;
mod links;
mod mark;
mod pack;
mod play;
mod print;
mod programs;
mod progress;
mod run;
mod settings;
mod simulate;
mod stderr;
mod test;
mod threads;
mod verify;
mod writing;

use std::io;
use std::io::{BufWriter, Write};
use std::process::ExitCode;

use analysis::simulation::seeded;
use api::course::Material;
use api::verification::{Scope, Start};
use api::{File, Options, Outcome, Problem, json};
use clap::{CommandFactory, Parser};
// Linking it replaces `malloc`. As a `#[global_allocator]` it would take its slower, aligned path every time.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
use mimalloc as _;

use crate::arguments::{Cli, Command, Input};
use crate::error::{Error, cannot};

#[derive(Clone, Copy)]
enum Status {
    Well = 0,
    Finding = 1,
    WrongCall = 2,
    NoAnswer = 3,
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Status {
        match outcome {
            Outcome::Completed => Status::Well,
            Outcome::Deadlock | Outcome::Unread | Outcome::Error => Status::Finding,
            Outcome::Limit | Outcome::NeedsInput => Status::NoAnswer,
        }
    }
}

/// A command's status, and whether its output could be written.
type Done = (Status, io::Result<()>);

fn main() -> ExitCode {
    let mut out = BufWriter::new(anstream::stdout());
    let status = execute(Cli::parse().command, &mut out).and_then(|(status, written)| {
        match written.and_then(|()| out.flush()) {
            // A reader such as `head` may stop early.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(cannot("write the output")(error)),
            _ => Ok(status),
        }
    });
    let status = status.unwrap_or_else(|error| {
        stderr::say(format_args!("error: {}", print::inert(&error.to_string())));
        Status::WrongCall
    });
    ExitCode::from(status as u8)
}

fn execute(command: Command, out: &mut impl Write) -> Result<Done, Error> {
    Ok(match command {
        Command::Check(Input { project, json }) => {
            let files = project.read()?;
            list_problems(&project::check(&files), &files, json, out)
        }
        Command::Fmt(arguments) => format::format(&arguments, out)?,
        Command::Run(arguments) => run::run(arguments, out)?,
        Command::Test(arguments) => test::test(&arguments, out)?,
        Command::Share { input, flags, base, with_solution, property, programs, search } => {
            let (mut material, options) = (links::read(&input.project)?, flags.into());
            // An unpacked zip keeps its own run, unless the flags ask for another.
            if options != Options::default() || property.is_some() || !programs.is_empty() {
                let Material::Project(snapshot) = &mut material else { return Err(Error::RunOfACourse) };
                match chosen_run::find(&snapshot.files, options, property.as_deref(), &programs, &search)? {
                    Ok(run) => links::play_from_the_start(snapshot, run),
                    Err(status) => return Ok((status, Ok(()))),
                }
            }
            let link = links::share(&pack::for_students(material, with_solution)?, base.as_deref())?;
            (Status::Well, writeln!(out, "{}", if input.json { json::link(&link).to_string() } else { link }))
        }
        Command::Unshare { link, into, force, json } => list_paths(&links::unshare(link, &into, force)?, json, out),
        Command::Pack(arguments) => list_paths(&pack::pack(&arguments)?, arguments.json, out),
        Command::Export { project, format, flags, property, programs, search } => match format.of_run() {
            Some(format) => {
                let files = project.read()?;
                match chosen_run::find(&files, flags.into(), property.as_deref(), &programs, &search)? {
                    Ok(run) => export::run(files, run, format, out),
                    Err(status) => (status, Ok(())),
                }
            }
            None if property.is_some() || !programs.is_empty() => return Err(Error::OneRunForPromela),
            None => export::promela(&project.read()?, search, Options::from(flags).assume, out),
        },
        Command::Verify { input, flags, assume, from, seed } => {
            let files = input.project.read()?;
            let from = from.map(|steps| Start { steps, run: seeded(&files, Options { seed, ..Options::default() }) });
            verify::verify(
                &files,
                Scope { max_states: flags.max_states, assume, from, reduces: !flags.no_reduction },
                flags.max_memory,
                input.json,
                out,
            )
        }
        Command::Simulate(arguments) => simulate::simulate(arguments, out)?,
        Command::Conform { input, log } => conform::check(&input.project.read()?, &log, input.json, out)?,
        Command::Host(arguments) => classroom::host(arguments, out)?,
        Command::Join(arguments) => classroom::join(arguments)?,
        Command::Mark(arguments) => mark::mark(&arguments, out)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "colloquy", &mut script);
            (Status::Well, out.write_all(&script))
        }
    })
}

fn list_paths(paths: &[String], as_json: bool, out: &mut impl Write) -> Done {
    (Status::Well, writeln!(out, "{}", if as_json { json::files(paths).to_string() } else { paths.join("\n") }))
}

fn list_problems(problems: &[Problem], files: &[File], as_json: bool, out: &mut impl Write) -> Done {
    let has_errors = problems.iter().any(Problem::is_error);
    let written = if as_json {
        writeln!(out, "{}", json::with_fixes(json::problems(problems), problems, files))
    } else {
        print::check(problems, files, out)
    };
    (if has_errors { Status::Finding } else { Status::Well }, written)
}
