//! A program that is running. It is ended when this is dropped.

use std::io::{self, BufRead, ErrorKind, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::{MOST_REFUSALS, Pipes};

const LONGEST_LINE: u64 = 1 << 20;
/// How long a program has to end by itself, once its input or its output has.
const GRACE: Duration = Duration::from_secs(1);

pub(crate) enum Failure {
    Slow,
    Gone(Option<ExitStatus>),
    Flood,
    Refused,
}

impl Failure {
    /// A sentence whose subject is the program.
    pub(crate) fn in_words(&self, timeout: Duration) -> String {
        match self {
            Failure::Slow => format!(
                "gave no answer in {} s. It must end each answer with a line break, and flush it.",
                timeout.as_secs_f64()
            ),
            Failure::Gone(Some(status)) => format!("ended before the run did ({status})."),
            Failure::Gone(None) => "closed its output before the run had ended.".into(),
            Failure::Flood => "wrote a line of more than a megabyte.".into(),
            Failure::Refused => format!("was refused {MOST_REFUSALS} times in one turn."),
        }
    }
}

pub(crate) struct Process {
    child: Child,
    /// None once it has failed, or been told of the end.
    pipes: Option<Pipes>,
}

/// The next line that is not blank.
pub(crate) fn read_line(reader: &mut impl BufRead) -> Result<Vec<u8>, Failure> {
    let (mut line, mut reader) = (Vec::new(), reader.take(LONGEST_LINE));
    loop {
        match reader.read_until(b'\n', &mut line) {
            _ if reader.limit() == 0 => return Err(Failure::Flood),
            Err(error) if error.kind() == ErrorKind::TimedOut => return Err(Failure::Slow),
            Ok(0) | Err(_) => return Err(Failure::Gone(None)),
            Ok(_) if line.trim_ascii().is_empty() => {}
            Ok(_) => return Ok(line),
        }
    }
}

impl Process {
    pub(crate) fn start(words: &[String]) -> io::Result<Process> {
        let child = Command::new(&words[0]).args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut process = Process { child, pipes: None };
        let (input, output) = process.child.stdin.take().zip(process.child.stdout.take()).expect("both are piped");
        process.pipes = Some(Pipes::new(input, output)?);
        Ok(process)
    }

    pub(crate) fn exchange(&mut self, line: Vec<u8>, deadline: Instant) -> Result<Vec<u8>, Failure> {
        let answer = self.pipes.as_mut().map_or(Err(Failure::Gone(None)), |pipes| pipes.exchange(line, deadline));
        self.pipes.take_if(|_| answer.is_err());
        answer.map_err(|failure| {
            if let Failure::Gone(_) = failure { Failure::Gone(self.wait(Instant::now() + GRACE)) } else { failure }
        })
    }

    /// Tells it of the end, and gives it a moment to save what it has learned.
    pub(crate) fn finish(mut self, line: Vec<u8>) {
        if let Some((pipes, deadline)) = self.pipes.take().zip(Some(Instant::now() + GRACE)) {
            pipes.close(line, deadline);
            self.wait(deadline);
        }
    }

    /// The standard library has no wait with a limit.
    fn wait(&mut self, deadline: Instant) -> Option<ExitStatus> {
        let mut pause = Duration::from_micros(50);
        while self.child.try_wait().ok()?.is_none() && Instant::now() < deadline {
            thread::sleep(pause);
            pause = (pause * 2).min(Duration::from_millis(20));
        }
        self.child.try_wait().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
