//! `include_dir` does not notice a new example by itself.

fn main() {
    println!("cargo::rerun-if-changed=../../examples");
}
