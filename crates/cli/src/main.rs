//! The `colloquy` command.

mod files;
mod print;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use engine::{File, Options, Outcome, Problem, Severity, Trace, json};
// Linking it replaces `malloc`. As a `#[global_allocator]` it would take its slower, aligned path every time.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
use mimalloc as _;

/// Checks and runs agent protocols written in LCC or as ACL specifications.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 all is well, 1 a finding, 2 a wrong call, 3 no answer.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Lists a project's errors and warnings
    Check(Input),
    /// Runs a project once
    Run {
        #[command(flatten)]
        input: Input,
        /// Draw moves at random from this seed, in place of taking turns
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Stop after this many steps
        #[arg(long, value_name = "N", default_value_t = Options::default().max_steps)]
        max_steps: usize,
        /// Take every open constraint to hold
        #[arg(long)]
        assume: bool,
        /// Print only the outcome and the number of steps, and keep no trace
        #[arg(long)]
        quiet: bool,
    },
}

#[derive(Args)]
struct Input {
    /// The project's .lcc, .scenario, .acl and .script files, or its folder
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy)]
enum Status {
    Well = 0,
    Finding = 1,
    WrongCall = 2,
    NoAnswer = 3,
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let (Command::Check(input) | Command::Run { input, .. }) = &command;
    let status = files::read(&input.paths).and_then(|files| {
        let mut out = BufWriter::new(anstream::stdout().lock());
        let (status, written) = execute(&command, &files, &mut out);
        match written.and_then(|()| out.flush()) {
            // A reader such as `head` may stop early.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("cannot write the output: {error}")),
            _ => Ok(status),
        }
    });
    let status = status.unwrap_or_else(|message| {
        eprintln!("error: {message}");
        Status::WrongCall
    });
    ExitCode::from(status as u8)
}

fn execute(command: &Command, files: &[File], out: &mut impl Write) -> (Status, io::Result<()>) {
    match *command {
        Command::Check(ref input) => list_problems(&engine::check(files), files, input.json, out),
        Command::Run { ref input, seed, max_steps, assume, quiet } => {
            let trace = match (quiet, input.json) {
                (true, _) => Trace::Dropped,
                (false, true) => Trace::WithStates,
                (false, false) => Trace::Kept,
            };
            let report = match engine::run(files, Options { seed, max_steps, assume }, trace) {
                Ok(report) => report,
                Err(problems) => return list_problems(&problems, files, input.json, out),
            };
            let status = match report.verdict.outcome {
                Outcome::Completed => Status::Well,
                Outcome::Deadlock | Outcome::Unread | Outcome::Error => Status::Finding,
                Outcome::Limit | Outcome::NeedsInput => Status::NoAnswer,
            };
            let written = match (input.json, quiet) {
                (true, _) => writeln!(out, "{}", json::report(&report)),
                (false, true) => print::outcome(&report, out),
                (false, false) => print::report(&report, files, out),
            };
            (status, written)
        }
    }
}

fn list_problems(
    problems: &[Problem],
    files: &[File],
    as_json: bool,
    out: &mut impl Write,
) -> (Status, io::Result<()>) {
    let has_errors = problems.iter().any(|problem| problem.severity == Severity::Error);
    let written =
        if as_json { writeln!(out, "{}", json::problems(problems)) } else { print::check(problems, files, out) };
    (if has_errors { Status::Finding } else { Status::Well }, written)
}
