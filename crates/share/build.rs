//! Finds the examples, and has a change to them rebuild the crate, which `include_dir` does not do by itself.

use std::path::Path;

fn main() {
    // A package has its own copy, made from the link `gallery`. A checkout on Windows may have no links.
    let folders = ["../../examples", "gallery"].map(|name| Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
    let folder = &folders[usize::from(folders[1].is_dir())];
    println!("cargo::rerun-if-changed={}", folder.display());
    println!("cargo::rustc-env=EXAMPLES={}", folder.display());
}
