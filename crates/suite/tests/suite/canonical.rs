//! Turning other spellings into the canonical one.

use api::File;
use ide::canonical;

use crate::support::*;
use crate::typeset::{VARIATIONS, behaviour, has_errors, varied};

fn rewritten(files: &[File], position: usize) -> File {
    let text = canonical(files, position).unwrap_or_else(|problem| panic!("{problem:?}"));
    File { text, ..files[position].clone() }
}

fn all_rewritten(files: &[File]) -> Vec<File> {
    (0..files.len()).map(|position| rewritten(files, position)).collect()
}

#[test]
fn the_run_is_the_same_whichever_files_are_rewritten_and_once_is_enough() {
    let folders = [entries("tests/dialects"), entries("tests/cases")].concat();
    let examples = example_names().into_iter().map(|name| example(&name));
    for files in folders.iter().map(project).chain(examples.filter(|files| !has_errors(files))) {
        let (before, all) = (behaviour(&files), all_rewritten(&files));
        assert_eq!(behaviour(&all), before, "{all:?}");
        assert_eq!(all_rewritten(&all), all);
        for position in (0..files.len()).filter(|position| all[*position] != files[*position]) {
            let mut mixed = files.clone();
            mixed[position] = all[position].clone();
            assert_eq!(behaviour(&mixed), before, "{mixed:?}");
        }
    }
}

#[test]
fn each_dialect_reads_well_afterwards() {
    let folders = [entries("tests/dialects"), entries("tests/cases")].concat();
    let is_dialect = |folder: &&std::path::PathBuf| folder.to_string_lossy().contains("dialect");
    let files = folders.iter().filter(is_dialect).flat_map(|folder| all_rewritten(&project(folder)));
    let texts: String = files.map(|file| format!("=== {}\n{}\n", file.name, file.text)).collect();
    insta::assert_snapshot!(texts);
}

#[test]
fn typesetting_is_undone_in_every_kind_of_file() {
    let code = |files: Vec<File>| -> Vec<String> {
        let without_comment = |line: &str| line.split('%').next().unwrap().replace([' ', '\t'], "");
        all_rewritten(&files).iter().map(|file| file.text.lines().map(without_comment).collect()).collect()
    };
    for name in ["three-ways", "lcc-haggle", "table1"] {
        for (variation, change) in VARIATIONS {
            assert_eq!(code(varied(&example(name), change)), code(example(name)), "{name}: {variation}");
        }
    }
}

#[test]
fn a_declaration_that_another_file_depends_on_is_kept() {
    let roles = "r(p, initial)\na(p, P) :: hi => a(q, Q)\na(q, Q) :: hi <= a(p, P)";
    let files = [file("roles.lcc", roles), file("more.lcc", "r(q, necessary, 2)")];
    assert_has(&format!("\n{}", rewritten(&files, 0).text), "\nr(p, initial).");
    assert_eq!(behaviour(&all_rewritten(&files)), behaviour(&files));
}

#[test]
fn a_file_that_cannot_be_read_is_refused_at_its_error() {
    let problem = canonical(&[file("a.lcc", "% one\na(p, P) :: hi ⇒ a(q, Q")], 0).unwrap_err();
    assert_eq!((problem.place.line, problem.place.column), (2, 18));
}
