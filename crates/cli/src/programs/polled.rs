//! The pipes to a program, where the system can wait on one with a limit.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, poll};

use super::process::{Failure, read_line};

pub(super) struct Pipes {
    input: Timed<ChildStdin>,
    output: BufReader<Timed<ChildStdout>>,
}

struct Timed<Pipe> {
    pipe: Pipe,
    deadline: Instant,
}

impl<Pipe: AsFd> Timed<Pipe> {
    fn wait(&self, event: PollFlags) -> io::Result<()> {
        let left = self.deadline.saturating_duration_since(Instant::now()).try_into().map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(&self.pipe, event)], Some(&left))? {
            0 => Err(ErrorKind::TimedOut.into()),
            _ => Ok(()),
        }
    }
}

impl Read for Timed<ChildStdout> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.wait(PollFlags::IN).and_then(|()| self.pipe.read(buffer))
    }
}

impl Write for Timed<ChildStdin> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.pipe.write(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.wait(PollFlags::OUT)?,
                result => return result,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Pipes {
    pub(super) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Pipes> {
        rustix::io::ioctl_fionbio(&input, true)?;
        let deadline = Instant::now();
        Ok(Pipes { input: Timed { pipe: input, deadline }, output: BufReader::new(Timed { pipe: output, deadline }) })
    }

    pub(super) fn exchange(&mut self, line: Vec<u8>, deadline: Instant) -> Result<Vec<u8>, Failure> {
        (self.input.deadline, self.output.get_mut().deadline) = (deadline, deadline);
        match self.input.write_all(&line) {
            Err(error) if error.kind() == ErrorKind::TimedOut => Err(Failure::Slow),
            // A program that has closed its input may still have answered.
            _ => read_line(&mut self.output),
        }
    }

    /// Closes the program's input after this line, and waits for its output to end.
    pub(super) fn close(self, line: Vec<u8>, deadline: Instant) {
        let Pipes { input, mut output } = self;
        _ = Timed { deadline, ..input }.write_all(&line);
        output.get_mut().deadline = deadline;
        _ = read_line(&mut output);
    }
}
