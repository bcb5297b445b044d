//! Writes the fuzzer's first inputs, in a folder for each target under the one that is given.

#![allow(clippy::disallowed_methods, dead_code, unreachable_pub)]

#[path = "../tests/suite/browser.rs"]
mod browser;
#[path = "../tests/suite/probes/mod.rs"]
mod probes;
#[path = "../tests/suite/seeds.rs"]
mod seeds;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let corpus = PathBuf::from(env::args_os().nth(1).ok_or(io::Error::other("name the folder to write in"))?);
    for target in seeds::TARGETS {
        let folder = corpus.join(seeds::name(target));
        fs::create_dir_all(&folder)?;
        for (number, seed) in seeds::seeds(target).iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed)?;
        }
    }
    Ok(())
}
