//! The peer for the benchmark of a program's seat: `echo TURNS LINE COMMAND…` writes one line to a program so many times,
//! and reads its answer to each. It prints how many answers it has read.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

fn main() -> io::Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1));
    let [turns, line, program, arguments @ ..] = &words[..] else { return Err(io::Error::other("too few arguments")) };
    let mut child = Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let (mut output, line, mut answer, mut answers) = (BufReader::new(output), format!("{line}\n"), Vec::new(), 0);
    for _ in 0..turns.parse().map_err(io::Error::other)? {
        input.write_all(line.as_bytes())?;
        answer.clear();
        answers += usize::from(output.read_until(b'\n', &mut answer)? > 0);
    }
    drop(input);
    child.wait()?;
    writeln!(io::stdout(), "{answers}")
}
