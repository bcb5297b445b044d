//! The formatter changes layout, and nothing else.

use api::{File, FileKind, MAX_PROJECT_BYTES, Options, TokenClass, Trace, json};
use ide::format;
use logic::{Printer, Variables};
use oorandom::Rand32;
use project::check;
use scenario::ScenarioReader;
use session::run;
use syntax::{FileId, Lexeme, Lexer};

use crate::dice::for_all;
use crate::generate;
use crate::support::{assert_has, entries, example, example_names, file, name_of, project, read};

#[track_caller]
fn formatted(name: &str, text: &str) -> String {
    let once = format(&[file(name, text)], 0).unwrap();
    assert!(format(&[file(name, &once)], 0).unwrap() == once, "a second pass changes:\n{once}");
    once
}

fn comments(file: &File) -> Vec<&str> {
    let ranges = FileKind::of(&file.name).unwrap().highlight(&file.text).into_iter();
    ranges.filter(|(_, class)| *class == TokenClass::Comment).map(|(range, _)| file.text[range].trim_end()).collect()
}

fn role_trees(files: &[File]) -> Vec<String> {
    let mut reader = ScenarioReader::default();
    let of_roles = files.iter().filter(|file| FileKind::of(&file.name) == Some(FileKind::Lcc));
    of_roles.for_each(|file| reader.read(FileId(0), &file.text));
    let trees = reader.finish().1.into_iter().flat_map(|definition| [definition.head, definition.body]);
    trees.map(|tree| Printer::new(usize::MAX).print(&Variables::default().template(&tree))).collect()
}

/// All that a run shows but places in the source.
fn behaviour(files: &[File]) -> Option<[String; 4]> {
    let options = Options { seed: Some(1), max_steps: 200, assume: true };
    let report = json::report(&run(files, options, Trace::WithStates).ok()?);
    Some(["outcome", "steps", "facts", "properties"].map(|field| report[field].to_string()))
}

#[track_caller]
fn assert_only_layout_changes(before: &[File]) {
    let text = |files: &[File], position: usize| {
        format(files, position).unwrap_or_else(|problem| panic!("{problem:?} in\n{}", files[position].text))
    };
    let after =
        Vec::from_iter(before.iter().enumerate().map(|(position, old)| file(&old.name, &text(before, position))));
    for (position, (old, new)) in before.iter().zip(&after).enumerate() {
        assert_eq!(text(&after, position), new.text, "a second pass changes what came of\n{}", old.text);
        assert_eq!(comments(old), comments(new));
        assert_eq!(String::from_iter(old.text.split_whitespace()), String::from_iter(new.text.split_whitespace()));
    }
    assert_eq!(role_trees(before), role_trees(&after));
    assert_eq!(behaviour(before), behaviour(&after));
    assert_eq!(check(before).len(), check(&after).len());
}

/// The same tokens with other layout and more comments. Lines are joined and broken only where that is allowed.
fn scrambled(original: &File, is_acl: bool, random: &mut Rand32) -> File {
    let text = &original.text;
    let tokens: Vec<_> = if is_acl {
        syntax::acl_lexer::tokens(text).map(|it| (it.range, it.lexeme == syntax::acl_lexer::Lexeme::Comment)).collect()
    } else {
        Lexer::new(text).map(|it| (it.range, it.lexeme == Lexeme::Comment)).collect()
    };
    let is_line_bound = is_acl && FileKind::of(&original.name) == Some(FileKind::Script);
    let calm = [3, 12, 400][random.rand_range(0..3) as usize];
    let (mut out, mut end, mut after_comment) = (String::new(), 0, false);
    for (index, (range, is_comment)) in tokens.iter().enumerate() {
        let (gap, token) = (&text[end..range.start], &text[range.clone()]);
        let ahead = tokens[index..].iter().map(|(range, _)| &text[range.clone()]);
        let is_in_head = ahead.take_while(|token| *token != ".").any(|token| token == "::" || token == ":-");
        let choices: &[&str] = match gap {
            _ if after_comment || (is_line_bound && gap.contains('\n')) => &["\n", "\n\n\n\t ", "\n   "],
            "" if !is_acl && !matches!(token, "," | ")" | "]") => &[""],
            _ if is_line_bound || is_in_head || random.rand_range(0..calm) > 0 => &[" ", "   ", "\t", "\u{a0}"],
            _ if is_acl => &["\n", "\n\n\n     ", " % why \n", "\n % aside\n\n"],
            _ => &["\n ", "\n\n\n     ", " % why \n ", "\n% aside\n\n ", " /* so */ ", "\n /* two\n lines */ "],
        };
        out.extend([choices[random.rand_range(0..choices.len() as u32) as usize], token]);
        (end, after_comment) = (range.end, *is_comment);
    }
    file(&original.name, &out)
}

fn scrambled_project(files: &[File], seed: u64) -> Vec<File> {
    let has_institution = files.iter().any(|file| FileKind::of(&file.name) == Some(FileKind::Institution));
    let is_acl = |file: &File| match FileKind::of(&file.name) {
        Some(FileKind::Script) => !has_institution,
        kind => kind == Some(FileKind::Acl),
    };
    let mut random = Rand32::new(seed);
    files.iter().map(|file| scrambled(file, is_acl(file), &mut random)).collect()
}

#[test]
fn untidy_files_of_every_kind_are_tidied() {
    for path in entries("tests/untidy") {
        let File { name, text } = read(&path);
        insta::assert_snapshot!(name_of(&path), formatted(&name, &text));
    }
}

#[test]
fn every_example_is_formatted() {
    for name in example_names() {
        let files = example(&name);
        // An example may be there to show mistakes.
        let has_errors = behaviour(&files).is_none();
        for (position, file) in files.iter().enumerate().filter(|_| !has_errors) {
            assert_eq!(format(&files, position).unwrap(), file.text, "{name}/{}", file.name);
        }
    }
}

#[test]
fn cases_keep_their_meaning() {
    let projects = entries("tests/cases").into_iter().map(project);
    projects.filter(|files| behaviour(files).is_some()).for_each(|files| assert_only_layout_changes(&files));
}

#[test]
fn other_interpreters_files_keep_their_meaning() {
    entries("tests/dialects").into_iter().for_each(|folder| assert_only_layout_changes(&project(folder)));
}

#[test]
fn scrambled_examples_keep_their_meaning() {
    for files in example_names().iter().map(|name| example(name)).filter(|files| behaviour(files).is_some()) {
        (0..4).for_each(|seed| assert_only_layout_changes(&scrambled_project(&files, seed)));
    }
}

#[test]
fn generated_protocols_keep_their_meaning() {
    for_all(
        40,
        |dice| (dice.below(100) as u64, generate::protocol(dice)),
        |(seed, text)| {
            let files = [file("random.lcc", &text)];
            assert_only_layout_changes(&files);
            assert_only_layout_changes(&scrambled_project(&files, seed));
        },
    );
}

#[test]
fn spaces_that_mean_something_stay() {
    let text = "p(- 1, -1, -(1), - (1), not (a, b), not(a, b), 1 - 1, <, f(-), =(a, b)).\n";
    assert_eq!(formatted("a.lcc", text), text);
    assert_eq!(formatted("a.lcc", "p(X):-X=1 ./* c */q(X-1,X -1)."), "p(X) :- X = 1. /* c */\nq(X - 1, X - 1).\n");
}

#[test]
fn the_byte_order_mark_and_line_ends_stay() {
    assert_eq!(formatted("a.lcc", "\u{feff}% Hi.\r\np:-q. r:-s."), "\u{feff}% Hi.\r\np :- q.\r\nr :- s.\r\n");
    assert_eq!(formatted("a.ACL", "speech-act-semantics\r[a]  C"), "speech-act-semantics\r[a] C\r");
    assert_eq!(formatted("a.lcc", "p.\r\nq.\nr.\r\n"), "p.\r\nq.\nr.\r\n");
    assert_eq!(formatted("a.lcc", " \n\n"), "");
}

#[test]
fn a_syntax_error_is_refused_at_its_place() {
    for (name, text) in [
        ("a.lcc", "p.\nq(a.\n"),
        ("a.lcc", "a(p, P) :: null.\nhi => a(q, Q).\n"),
        ("a.scenario", "p.\nagnet ann plays host.\n"),
        ("a.scenario", "p.\nagent ann plays.\n"),
        ("a.acl", "speech-act-semantics\n[a] x := ;\n"),
        ("a.ei", "institution i.\nrol guest.\n"),
        ("a.script", "time 3\nAnn, Ben\n"),
        ("a.script", "time(3).\nquit(ann.\n"),
    ] {
        let problem = format(&[file("other.lcc", ""), file(name, text)], 1).unwrap_err();
        assert_eq!((&*problem.place.file, problem.place.line), (name, 2), "{}", problem.message);
    }
}

#[test]
fn other_errors_do_not_stop_it() {
    let files = [file("a.lcc", "a(p,P)::a(missing,P).\nalways x::true.\nalways x::true."), file("b.lcc", "q(")];
    assert_eq!(format(&files, 0).unwrap(), "a(p, P) :: a(missing, P).\nalways x :: true.\nalways x :: true.\n");
    assert_eq!(formatted("a.script", "fly(ann,home)."), "fly(ann, home).\n");
}

#[test]
fn long_and_deep_text_is_ordinary() {
    let list = format!("items([{}]).", vec!["item"; 100_000].join(","));
    let chain = format!("a(p,P)::{}.", vec!["hi=>a(q,Q)"; 9_000].join(" then "));
    let effects = format!("speech-act-semantics [a] {}", "x:=#x+1;".repeat(9_000));
    for (name, text) in [("a.lcc", list), ("a.lcc", chain), ("a.acl", effects)] {
        assert!(formatted(name, &text).lines().all(|line| line.len() <= 56));
    }
    let nest = format!("a(p,P)::{}null{}.", "(null then ".repeat(250), ")".repeat(250));
    assert!(formatted("a.lcc", &nest).lines().all(|line| line.len() <= 100));
}

#[test]
fn a_project_is_not_formatted_past_its_limit() {
    let padding = file("b.lcc", &"%".repeat(MAX_PROJECT_BYTES - 10));
    assert_has(&format(&[file("a.lcc", "p(a,b,c)."), padding], 0).unwrap_err().message, "2 MB");
}
