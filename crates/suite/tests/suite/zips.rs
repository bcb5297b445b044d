//! Zips: our own, and those that people make.

use std::io::{Cursor, Write};

use share::{unzip, zip};
use zip::write::SimpleFileOptions;

use crate::support::*;

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn generated_projects_come_back_whole() {
    for snapshot in (0..100).map(crate::links::generated) {
        assert_eq!(unzip(&zip(&snapshot).unwrap()), Ok(snapshot));
    }
}

#[test]
fn a_zipped_folder_opens_without_its_other_files() {
    let archive = zipped(&[
        ("week 1/b.scenario", b"b"),
        ("week 1/notes.pdf", b"\xff"),
        ("week 1/marks.data", b"\xff"),
        ("__MACOSX/week 1/._a.lcc", b"\xff"),
        (r"week 1\a.lcc", b"a"),
    ]);
    assert_eq!(unzip(&archive).unwrap().files, [file("a.lcc", "a"), file("b.scenario", "b")]);
}

#[test]
fn another_interpreters_folder_opens() {
    let archive = zipped(&[("rent.inst", b"a"), ("rent.data", b"b")]);
    assert_eq!(unzip(&archive).unwrap().files.len(), 2);
}

#[test]
fn a_zip_that_cannot_open_says_why() {
    let whole = zipped(&[("a.lcc", b"a")]);
    for (archive, words) in [
        (whole[..whole.len() - 30].to_vec(), "cannot be read"),
        (zipped(&[("notes.txt", b"")]), "no project file"),
        (zipped(&[("one/a.lcc", b""), ("two/a.lcc", b"")]), "already a file"),
        (zipped(&[("a.lcc", b"\n\xe9")]), "a.lcc:2: this is not UTF-8"),
        (zipped(&[("a.lcc", &vec![b' '; 5 << 20])]), "4 MB"),
        (zipped(&[("a.lcc", b""), ("colloquy.json", br#"{"version": 2, "content": 0}"#)]), "newer release"),
    ] {
        assert_has(&unzip(&archive).unwrap_err(), words);
    }
}

#[test]
fn a_backup_opens_again_unless_it_could_name_any_key() {
    use share::{Backup, BackupError, Draft};
    let draft = Draft { snapshot: api::Snapshot::of_files(example("hello")), ..Draft::default() };
    let json = Backup { drafts: vec![("lesson-roles".into(), draft)], passed: vec!["roles".into()] }.to_json();
    assert_eq!(Backup::from_json(json.as_bytes()).map(|backup| backup.to_json()), Ok(json.clone()));
    for (from, to, error) in [
        ("lesson-roles", "a'b", BackupError::Damaged),
        ("hello.lcc", "../a.lcc", BackupError::Damaged),
        (r#""version":1"#, r#""version":2"#, BackupError::Newer),
    ] {
        assert_eq!(Backup::from_json(json.replace(from, to).as_bytes()), Err(error));
    }
}
