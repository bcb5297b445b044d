//! `colloquy fmt`, as a process.

#[allow(dead_code)]
mod support;

use std::fs;

use support::{assert_says, colloquy, colloquy_words, folder_of, on_examples};
use tempfile::TempDir;

const UNTIDY: &str = "a(p,P)::null. % Done.";
const TIDY: &str = "a(p, P) :: null. % Done.\n";

fn text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn it_rewrites_and_names_only_the_files_that_change() {
    let folder = folder_of(&[("a.lcc", UNTIDY), ("b.lcc", TIDY)]);
    let modified = || folder.path().join("b.lcc").metadata().unwrap().modified().unwrap();
    let before = modified();
    assert_eq!(colloquy(&folder, "fmt a.lcc b.lcc"), (0, "Formatted a.lcc\n".into()));
    assert_eq!((text(&folder, "a.lcc"), modified()), (TIDY.into(), before));
    assert_eq!(colloquy(&folder, "fmt ."), (0, "Nothing to change.\n".into()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn check_writes_nothing() {
    let folder = folder_of(&[("a.lcc", UNTIDY)]);
    assert_eq!(colloquy(&folder, "fmt --check a.lcc"), (1, "Would format a.lcc\n".into()));
    let (status, json) = colloquy(&folder, "fmt --check --json a.lcc");
    let expected = serde_json::json!({"version": 1, "files": ["a.lcc"], "diagnostics": []});
    assert_eq!((status, serde_json::from_str::<serde_json::Value>(&json).unwrap()), (1, expected));
    assert_eq!(text(&folder, "a.lcc"), UNTIDY);
}

#[test]
fn each_folder_says_whose_its_scripts_are() {
    assert_eq!(on_examples("fmt --check table1 fish-market"), (0, "Nothing to change.\n".into()));
}

#[test]
fn a_syntax_error_leaves_its_file_and_stops_no_other() {
    let folder = folder_of(&[("a.lcc", "p( a,\n"), ("b.lcc", UNTIDY)]);
    let (status, printed) = colloquy(&folder, "fmt a.lcc b.lcc");
    assert_eq!(status, 1);
    assert!(printed.contains("a.lcc:1:") && printed.contains("1 file could not be formatted."), "{printed}");
    assert_eq!([text(&folder, "a.lcc"), text(&folder, "b.lcc")], ["p( a,\n", TIDY]);
}

#[test]
fn a_file_that_cannot_be_read_or_written_is_a_wrong_call() {
    let folder = folder_of(&[("a.lcc", UNTIDY)]);
    assert_eq!(colloquy(&folder, "fmt a.lcc missing.lcc").0, 2);
    let path = folder.path().join("a.lcc");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(colloquy(&folder, "fmt a.lcc"), (2, "error: cannot write a.lcc: it is read-only\n".into()));
    assert_eq!(text(&folder, "a.lcc"), UNTIDY);
}

#[cfg(unix)]
#[test]
fn a_link_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder_of(&[("real.lcc", UNTIDY)]);
    let (real, link) = (folder.path().join("real.lcc"), folder.path().join("link.lcc"));
    fs::set_permissions(&real, fs::Permissions::from_mode(0o664)).unwrap();
    symlink(&real, &link).unwrap();
    assert_eq!(colloquy(&folder, "fmt link.lcc").0, 0);
    assert!(link.is_symlink());
    assert_eq!(
        (text(&folder, "real.lcc"), real.metadata().unwrap().permissions().mode() & 0o777),
        (TIDY.into(), 0o664)
    );
}

#[test]
fn only_canonical_changes_the_spelling() {
    let folder = folder_of(&[("a.XLCC", "a(p, P) ::= null ← ready(). // Done.\n")]);
    assert_eq!(colloquy(&folder, "fmt --check .").0, 0);
    assert_eq!(colloquy(&folder, "fmt --canonical --check .").0, 1);
    assert_eq!(colloquy(&folder, "fmt --canonical a.XLCC").0, 0);
    assert_eq!(text(&folder, "a.XLCC"), "a(p, P) :: null <- ready. % Done.\n");
}

#[test]
fn a_dash_formats_standard_input() {
    assert_eq!(colloquy_words(".", &["fmt", "-"], UNTIDY), (0, TIDY.into()));
    assert_eq!(
        colloquy_words(".", &["fmt", "-", "--stdin-name", "a.scenario"], "agent   b."),
        (0, "agent b.\n".into())
    );
    assert_says(colloquy_words(".", &["fmt", "-"], "a(p,P)::(null."), 1, ":1:");
}
