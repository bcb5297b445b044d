//! The command loses nothing, and keeps its status, when the disk or a stream lets it down.

#[allow(dead_code)]
mod support;

use std::fs;
use std::process::{Command, Stdio};

use support::*;

const COMMAND: &str = env!("CARGO_BIN_EXE_colloquy");

#[test]
fn a_forced_unshare_that_fails_leaves_every_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["auction.acl", "table1.script"];
    names.iter().for_each(|name| fs::write(folder.path().join(name), "mine").unwrap());
    // With the signal ignored, a write past the limit on a file's size fails as it would on a full disk.
    let script = r#"trap "" XFSZ; ulimit -f 1; exec "$0" unshare '#example=table1' --into . --force"#;
    let output = Command::new("sh").args(["-c", script, COMMAND]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    let left = fs::read_dir(&folder).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    assert_eq!(Vec::from_iter(left), ["mine", "mine"]);
}

#[test]
fn a_closed_standard_error_changes_neither_the_output_nor_the_status() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("warned.lcc"), "a(p, A) :: null. a(q, B) :: hi <= a(nobody, A).").unwrap();
    fs::write(folder.path().join("broken.lcc"), "a(p, A) ::").unwrap();
    for call in [
        "run missing.lcc",
        "run warned.lcc",
        "verify warned.lcc --max-states 0",
        "share broken.lcc",
        "export --format svg broken.lcc",
        "export --format csv warned.lcc",
    ] {
        let run =
            |stderr: Stdio| Command::new(COMMAND).args(call.split(' ')).current_dir(&folder).stderr(stderr).output();
        let (open, closed) = (run(Stdio::piped()).unwrap(), run(std::io::pipe().unwrap().1.into()).unwrap());
        assert!(!open.stderr.is_empty(), "{call}");
        assert_eq!((closed.status, closed.stdout.is_empty()), (open.status, open.stdout.is_empty()), "{call}");
    }
}

#[test]
fn an_unpacked_zip_keeps_the_order_of_its_files_and_its_moment() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = r#"{"version": 1, "content": {"title": "Kept", "moment": {"cursor": 1},
        "files": [{"name": "z.lcc", "text": ""}, {"name": "a.scenario", "text": ""}]}}"#;
    let files = [
        ("z.lcc", "a(p, A) :: null. agent zoe plays p."),
        ("a.scenario", "agent al plays p."),
        ("colloquy.json", manifest),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    for paths in [".", "a.scenario colloquy.json z.lcc"] {
        assert!(colloquy(&folder, &format!("run {paths}")).1.starts_with("1  zoe"), "{paths}");
        let shared = share::read_link(&colloquy(&folder, &format!("share {paths}")).1).unwrap();
        assert_eq!((&*shared.title, &*shared.files[0].name, shared.moment.cursor), ("Kept", "z.lcc", 1));
    }
    fs::write(folder.path().join("colloquy.json"), "{").unwrap();
    let (status, printed) = colloquy(&folder, "run .");
    assert!(status == 2 && printed.contains("`colloquy.json` is damaged"), "{printed}");
}
