//! Standard error, which may be closed or full. What cannot be written there must not change a command's output or status.

use std::fmt::Display;
use std::io::{self, Write};

pub(crate) struct Stderr(anstream::Stderr);

pub(crate) fn stream() -> Stderr {
    Stderr(anstream::stderr())
}

pub(crate) fn say(line: impl Display) {
    _ = writeln!(stream(), "{line}");
}

impl Write for Stderr {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        _ = self.0.write_all(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        _ = self.0.flush();
        Ok(())
    }
}
