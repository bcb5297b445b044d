//! A program that is running, and the pipes to it. A thread does the reading and writing, so that no wait on it is endless.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

const LONGEST_LINE: u64 = 1 << 20;
/// How long a program has to end by itself, once its input or its output has.
const GRACE: Duration = Duration::from_secs(1);

pub(super) enum Failure {
    Slow,
    Gone(Option<ExitStatus>),
    Flood,
    Refused,
}

enum Order {
    Exchange(Vec<u8>),
    /// The program's input is closed after this line.
    Last(Vec<u8>),
}

pub(super) struct Process {
    child: Child,
    orders: Sender<Order>,
    lines: Receiver<Result<Vec<u8>, Failure>>,
    has_failed: bool,
}

/// The next line that is not blank.
pub(super) fn read_line(reader: &mut impl BufRead) -> Result<Vec<u8>, Failure> {
    let (mut line, mut reader) = (Vec::new(), reader.take(LONGEST_LINE));
    loop {
        match reader.read_until(b'\n', &mut line) {
            _ if reader.limit() == 0 => return Err(Failure::Flood),
            Ok(0) | Err(_) => return Err(Failure::Gone(None)),
            Ok(_) if line.trim_ascii().is_empty() => {}
            Ok(_) => return Ok(line),
        }
    }
}

impl Process {
    pub(super) fn start(words: &[String]) -> io::Result<Process> {
        let mut child =
            Command::new(&words[0]).args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, mut output) =
            (child.stdin.take().expect("it is piped"), BufReader::new(child.stdout.take().expect("it is piped")));
        let ((orders, received), (read, lines)) = (mpsc::channel(), mpsc::channel());
        let process = Process { child, orders, lines, has_failed: false };
        thread::Builder::new().spawn(move || {
            // A program that has closed its input may still have answered, so a failed write decides nothing.
            while let Ok(order) = received.recv() {
                let (Order::Exchange(line) | Order::Last(line)) = &order;
                _ = input.write_all(line);
                if matches!(order, Order::Last(_)) || read.send(read_line(&mut output)).is_err() {
                    break;
                }
            }
            drop(input);
            _ = io::copy(&mut output.take(LONGEST_LINE), &mut io::sink());
        })?;
        Ok(process)
    }

    pub(super) fn exchange(&mut self, line: Vec<u8>, deadline: Instant) -> Result<Vec<u8>, Failure> {
        _ = self.orders.send(Order::Exchange(line));
        let answer = match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Timeout) => Err(Failure::Slow),
            Err(RecvTimeoutError::Disconnected) | Ok(Err(Failure::Gone(_))) => Err(Failure::Gone(self.wait(GRACE))),
            Ok(answer) => answer,
        };
        self.has_failed |= answer.is_err();
        answer
    }

    pub(super) fn say_last(&mut self, line: Vec<u8>) {
        _ = self.orders.send(Order::Last(line));
    }

    /// The standard library has no wait with a limit.
    fn wait(&mut self, limit: Duration) -> Option<ExitStatus> {
        let (start, mut pause) = (Instant::now(), Duration::from_micros(50));
        while self.child.try_wait().ok()?.is_none() && start.elapsed() < limit {
            thread::sleep(pause);
            pause = (pause * 2).min(Duration::from_millis(20));
        }
        self.child.try_wait().ok()?
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The thread ends when the program's output does, which is as the program ends.
        if !self.has_failed && matches!(self.lines.recv_timeout(GRACE), Err(RecvTimeoutError::Disconnected)) {
            self.wait(GRACE);
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
