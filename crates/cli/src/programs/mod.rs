//! `--program AGENT=COMMAND`, and `--play AGENT --json`: agents that are played over JSON lines.
//!
//! This is the only place where the command starts a program, and only its own arguments say which.

#[cfg(unix)]
mod polled;
pub(crate) mod process;
#[cfg(any(not(unix), test))]
mod threaded;

use std::io::{self, Write};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use api::Outcome;
use api::seat::{ProgramAnswer, ToProgram};
use clap::Args;
use session::game::{Game, Next};

#[cfg(unix)]
use self::polled::Pipes;
use self::process::{Failure, Process, read_line};
#[cfg(not(unix))]
use self::threaded::Pipes;
use crate::error::Error;

/// A program that is refused so often in one turn is taken to be broken.
pub(crate) const MOST_REFUSALS: usize = 10;
/// Once a program has been too slow so often, and in most of its runs, it is not waited for again.
const MOST_TIMEOUTS: u32 = 3;

#[derive(Args)]
pub(crate) struct Programs {
    /// Have a program play this agent, over JSON lines. It is started with no shell. It may be given more than once
    #[arg(long = "program", value_name = "AGENT=COMMAND", value_parser = parse)]
    all: Vec<Program>,
    /// How long a program may take over one turn
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    turn_timeout: Duration,
}

#[derive(Clone)]
struct Program {
    agent: String,
    command: String,
    words: Vec<String>,
    /// How many runs it has been started for, and in how many it was too slow.
    record: std::sync::Arc<[AtomicU32; 2]>,
}

pub(crate) fn words_of(command: &str) -> Result<Vec<String>, Error> {
    shlex::split(command).filter(|words| !words.is_empty()).ok_or(Error::NotAProgram)
}

fn parse(text: &str) -> Result<Program, Error> {
    let (agent, command) = text.split_once('=').ok_or(Error::NotAProgram)?;
    let words = words_of(command)?;
    Ok(Program { agent: agent.trim().into(), command: command.trim().into(), words, record: Default::default() })
}

pub(crate) fn seconds(text: &str) -> Result<Duration, Error> {
    const A_DAY: f64 = 86_400.0;
    text.parse().ok().filter(|it| *it > 0.0 && *it <= A_DAY).map(Duration::from_secs_f64).ok_or(Error::NotATimeout)
}

/// A run that is over.
pub(crate) struct Played {
    pub(crate) game: Game,
    /// Given if a program has spoiled it.
    pub(crate) failure: Option<String>,
}

impl Programs {
    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The agents that they play, and then those that are played over the command's own streams.
    pub(crate) fn seats(&self, own: &[String]) -> Vec<String> {
        self.all.iter().map(|it| &it.agent).chain(own).cloned().collect()
    }

    /// Starts each program, and plays the game to its end. Its later seats are told on `out`, and answer on standard input.
    pub(crate) fn play(&self, mut game: Game, own_seats: usize, out: &mut impl Write) -> Result<Played, Error> {
        let (mut processes, mut failure) = (Vec::new(), None);
        for program in &self.all {
            let [runs, timeouts] =
                [program.record[0].fetch_add(1, Ordering::Relaxed), program.record[1].load(Ordering::Relaxed)];
            if timeouts >= MOST_TIMEOUTS && 2 * timeouts > runs {
                program.record[1].fetch_add(1, Ordering::Relaxed);
                failure = Some(program.blame("was too slow in most of its runs, and so was not started again."));
                break;
            }
            let started = Process::start(&program.words);
            processes.push(started.map_err(|source| Error::Io {
                action: format!("start `{}` for {}", program.command, program.agent),
                source,
            })?);
        }
        while failure.is_none() {
            let (seat, turn) = match game.advance() {
                Next::Moved => continue,
                Next::Over => break,
                Next::Turn(seat, turn) => (seat, *turn),
            };
            match processes.get_mut(seat).zip(self.all.get(seat)) {
                Some((process, program)) => {
                    let deadline = Instant::now() + self.turn_timeout;
                    let result = take_turn(&mut game, turn, MOST_REFUSALS, |line| process.exchange(line, deadline));
                    failure = result.err().map(|(why, refusal)| program.explain(why, refusal, self.turn_timeout));
                }
                None => {
                    let mut exchange = |line: Vec<u8>| {
                        out.write_all(&line).and_then(|()| out.flush()).map_err(|_| Failure::Gone(None))?;
                        read_line(&mut io::stdin().lock())
                    };
                    if take_turn(&mut game, turn, usize::MAX, &mut exchange).is_err() {
                        game.abandon(Outcome::NeedsInput, "The input has ended.".into());
                    }
                }
            }
        }
        failure.iter().for_each(|why| game.abandon(Outcome::Error, why.clone()));
        processes.into_iter().enumerate().for_each(|(seat, process)| process.finish(game.end(seat).line()));
        // A reader that has gone has no use for the end.
        (0..own_seats).for_each(|seat| _ = out.write_all(&game.end(self.all.len() + seat).line()));
        Ok(Played { game, failure })
    }
}

/// A failure comes with the reason for the latest refusal, if there was one.
fn take_turn(
    game: &mut Game,
    turn: api::seat::ProgramTurn,
    most_refusals: usize,
    mut exchange: impl FnMut(Vec<u8>) -> Result<Vec<u8>, Failure>,
) -> Result<(), (Failure, Option<String>)> {
    let (number, mut message, mut refusal) = (turn.turn, ToProgram::Turn(turn), None);
    for _ in 0..most_refusals {
        let line = exchange(message.line()).map_err(|why| (why, refusal.take()))?;
        let answer = serde_json::from_slice::<ProgramAnswer>(&line).map_err(|error| {
            let (said, why) =
                (String::from_iter(String::from_utf8_lossy(&line).trim().chars().take(60)), error.to_string());
            format!(
                "`{said}` is no answer: {}. Anything else belongs on standard error.",
                why.split(" at line ").next().unwrap_or_default()
            )
        });
        let Err(reason) = answer.and_then(|answer| game.answer(&answer)) else { return Ok(()) };
        (message, refusal) = (ToProgram::Refused { turn: number, reason: reason.clone() }, Some(reason));
    }
    Err((Failure::Refused, refusal))
}

impl Program {
    fn blame(&self, predicate: &str) -> String {
        format!("The program for {}, `{}`, {predicate}", self.agent, self.command)
    }

    fn explain(&self, failure: Failure, refusal: Option<String>, timeout: Duration) -> String {
        if let Failure::Slow = failure {
            self.record[1].fetch_add(1, Ordering::Relaxed);
        }
        let what = failure.in_words(timeout);
        self.blame(&what) + &refusal.map(|why| format!(" Its last answer was refused: {why}")).unwrap_or_default()
    }
}
