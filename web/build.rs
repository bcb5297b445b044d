//! Names the build after its sources, so that the page can tell a cached worker from its own.

#![allow(clippy::disallowed_methods)]

use std::hash::{DefaultHasher, Hash, Hasher};

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for source in ["../crates", "../examples", "../Cargo.lock", "src"] {
        println!("cargo::rerun-if-changed={source}");
        for entry in walkdir::WalkDir::new(source).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                std::fs::read(entry.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=COLLOQUY_BUILD={:x}", hasher.finish());
    Ok(())
}
