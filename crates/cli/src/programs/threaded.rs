//! The pipes to a program, where only a thread of their own can keep a wait on them from being endless. That halves the turns
//! in a second.

use std::io::{self, BufReader, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use super::process::{Failure, read_line};

pub(super) struct Pipes {
    /// Each line comes with whether it is the last.
    orders: Sender<(Vec<u8>, bool)>,
    answers: Receiver<Result<Vec<u8>, Failure>>,
}

impl Pipes {
    pub(super) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Pipes> {
        let ((orders, received), (read, answers)) = (mpsc::channel::<(Vec<u8>, bool)>(), mpsc::channel());
        let (mut input, mut output) = (Some(input), BufReader::new(output));
        thread::Builder::new().spawn(move || {
            for (line, is_last) in received {
                // A program that has closed its input may still have answered.
                _ = input.as_mut().map(|input| input.write_all(&line));
                input.take_if(|_| is_last);
                _ = read.send(read_line(&mut output));
            }
        })?;
        Ok(Pipes { orders, answers })
    }

    fn ask(&self, order: (Vec<u8>, bool), deadline: Instant) -> Result<Vec<u8>, Failure> {
        _ = self.orders.send(order);
        self.answers.recv_timeout(deadline.saturating_duration_since(Instant::now())).unwrap_or(Err(Failure::Slow))
    }

    pub(super) fn exchange(&mut self, line: Vec<u8>, deadline: Instant) -> Result<Vec<u8>, Failure> {
        self.ask((line, false), deadline)
    }

    /// Closes the program's input after this line, and waits for its output to end.
    pub(super) fn close(self, line: Vec<u8>, deadline: Instant) {
        _ = self.ask((line, true), deadline);
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    use super::{Failure, Pipes};

    #[test]
    fn it_exchanges_lines_and_gives_up_on_silence() {
        let answer = |program: &str, wait: u64| {
            let mut child =
                Command::new("sh").args(["-c", program]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
            let mut pipes = Pipes::new(child.stdin.take().unwrap(), child.stdout.take().unwrap()).unwrap();
            let answer = pipes.exchange(b"hello\n".into(), Instant::now() + Duration::from_millis(wait));
            pipes.close(Vec::new(), Instant::now());
            child.kill().and_then(|()| child.wait()).unwrap();
            answer
        };
        assert_eq!(answer("exec cat", 60_000).ok().unwrap(), b"hello\n");
        assert!(matches!(answer("exec sleep 60", 10), Err(Failure::Slow)));
        assert!(matches!(answer("true", 60_000), Err(Failure::Gone(_))));
    }
}
