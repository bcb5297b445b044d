//! Files as editors save them and as papers print them.

use api::{File, FileKind, Options, TokenClass, json};
use project::check;
use serde_json::Value;

use crate::support::*;

/// Changes a piece of text, given whether that is in quotes.
type Change = fn(&str, bool) -> String;

pub(crate) const VARIATIONS: [(&str, Change); 9] = [
    ("CRLF", |text, _| text.replace('\n', "\r\n")),
    ("tabs", |text, is_quoted| outside(text, is_quoted, &[(" ", "\t")])),
    ("non-breaking spaces", |text, is_quoted| outside(text, is_quoted, &[(" ", "\u{a0}")])),
    ("zero-width spaces", |text, is_quoted| {
        text.chars().flat_map(|c| [c].into_iter().chain((!is_quoted && c != '\n').then_some('\u{200b}'))).collect()
    }),
    ("soft hyphens", |text, is_quoted| outside(text, is_quoted, &[("er", "e\u{ad}r")])),
    ("ligatures", |text, is_quoted| outside(text, is_quoted, &[("ff", "ﬀ"), ("fi", "ﬁ"), ("fl", "ﬂ"), ("st", "ﬆ")])),
    ("minus signs", |text, is_quoted| outside(text, is_quoted, &[("-", "−")])),
    ("en dashes", |text, is_quoted| outside(text, is_quoted, &[("-", "–")])),
    ("curly quotes", |text, is_quoted| match text.split_at_checked(1).filter(|_| is_quoted) {
        Some(("'", rest)) => format!("‘{}’", &rest[..rest.len() - 1]),
        Some((_, rest)) => format!("“{}”", &rest[..rest.len() - 1]),
        None => text.into(),
    }),
];

fn outside(text: &str, is_quoted: bool, pairs: &[(&str, &str)]) -> String {
    pairs.iter().filter(|_| !is_quoted).fold(text.into(), |text, (old, new)| text.replace(old, new))
}

/// Each file changed, with a byte-order mark, no final newline and a name in capitals.
pub(crate) fn varied(files: &[File], change: Change) -> Vec<File> {
    let vary = |File { name, text }: &File| {
        let kind = if text.contains("time ") { FileKind::of(name).unwrap() } else { FileKind::Lcc };
        let kind = if name.ends_with(".acl") { FileKind::Acl } else { kind };
        let is_quoted = |(range, class): &(std::ops::Range<usize>, _)| {
            *class == TokenClass::Literal && text[range.clone()].starts_with(['\'', '"'])
        };
        let (mut changed, mut end) = (String::from('\u{feff}'), 0);
        for (range, _) in kind.highlight(text).into_iter().filter(is_quoted) {
            changed += &(change(&text[end..range.start], false) + &change(&text[range.clone()], true));
            end = range.end;
        }
        file(&name.to_uppercase(), &(changed + &change(text[end..].trim_end(), false)))
    };
    files.iter().map(vary).collect()
}

/// What a project does, without the places in its text.
pub(crate) fn behaviour(files: &[File]) -> Vec<Value> {
    let run = |(seed, assume)| {
        let mut report = json::report(&run_with(files, Options { seed, assume, max_steps: 150 }));
        ["outcome", "steps", "facts"].map(|key| report[key].take())
    };
    [(None, false), (Some(1), true)].into_iter().flat_map(run).collect()
}

#[test]
fn no_variation_changes_an_example() {
    let lines = |files: &[File]| check(files).iter().map(|problem| problem.place.line).collect::<Vec<_>>();
    for name in example_names().into_iter().filter(|name| !has_errors(&example(name))) {
        let files = example(&name);
        let (wanted, problems) = (behaviour(&files), lines(&files));
        for (variation, change) in VARIATIONS {
            let files = varied(&files, change);
            assert_eq!(lines(&files), problems, "{name}: {variation}: {:?}", check(&files).first());
            assert!(behaviour(&files) == wanted, "{name}: {variation}");
        }
    }
}

pub(crate) fn has_errors(files: &[File]) -> bool {
    check(files).iter().any(|problem| problem.severity == api::Severity::Error)
}

#[test]
fn a_place_covers_the_text_as_it_was_written() {
    let text = "\u{feff}a(ﬁrst, A) ::\r\n\u{a0}hi ⇒ a(ﬂo\u{200b}or, B).";
    let place = check(&[file("a.lcc", text)]).into_iter().find(|it| it.message.contains("`floor`")).unwrap().place;
    assert_eq!((place.line, place.column, &text[place.span.range()]), (2, 9, "ﬂo\u{200b}or"));
}

#[test]
fn a_minus_sign_after_less_than_is_still_a_sign() {
    assert_eq!(sends(&run_lcc("a(p, P) :: n(X) => a(p, P) <− X = −2 and X<−1.")), ["p -> [p]: n(-2)"]);
}

#[test]
fn equation_numbers_are_one_error_with_one_fix() {
    let files = [file("a.lcc", include_str!("../mistakes/numbered.lcc"))];
    let problems = check(&files);
    assert_eq!(problems.len(), 1);
    let mended = crate::messages::fixed(&files, &problems[0].fixes[0]);
    assert_eq!(sends(&run_lcc(&mended[0].text)).len(), 2);
}

#[test]
fn a_bracketed_operand_is_no_equation_number() {
    let text = "@annotation(as in Figure (2)\n)\na(p, P) :: n(X) => a(p, P) <- X is 3 * (2)\n  then n(_) <= a(p, P).";
    assert_eq!(sends(&run_lcc(text)), ["p -> [p]: n(6)"]);
}

#[test]
fn quoted_text_is_kept_and_a_lookalike_in_it_is_pointed_out() {
    let text = "a(p, P) :: \"ﬁsh\" => a(p, P) then _ <= a(p, P).";
    assert_eq!(sends(&run_lcc(text)), ["p -> [p]: \"ﬁsh\""]);
    let problems = check(&[file("a.lcc", text)]);
    assert_has(&problems[0].message, "a ligature");
    assert_eq!(problems[0].fixes[0].edits[0].text, "\"fish\"");
}

#[test]
fn text_that_is_not_utf8_is_called_so() {
    let units = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let mut encodings = vec![(b"%\n% caf\xe9".to_vec(), 2)];
    for text in ["% one", "\u{feff}% one"] {
        encodings.extend([u16::to_le_bytes, u16::to_be_bytes].map(|order| (units(text, order), 1)));
    }
    for (bytes, line) in encodings {
        let message = File::from_bytes("a.lcc".into(), bytes).unwrap_err();
        assert_has(&message, &format!("a.lcc:{line}: this is not UTF-8 text"));
    }
}

#[test]
fn a_script_may_be_spaced_and_wrapped_in_any_way() {
    let with = |script: &str| {
        let mut files = example("table1");
        files.iter_mut().find(|file| file.name.ends_with(".script")).unwrap().text = script.into();
        behaviour(&files)
    };
    let printed = "time 34\nJoe, {Bob,Pat}, announce, {protocol=auction, item=book, price=40, timeout=3}, 6, 1\n\
                   Bob, {Joe,Pat}, accept, null, 6, 2";
    let tight = printed.replace(", ", ",");
    let loose = printed.replace(',', " \t, ").replace('=', " = ").replace('\n', " % a remark\n\n// another\n  ");
    for script in [tight, loose, printed.replace(", ", ",\n")] {
        assert_eq!(with(&script), with(printed), "{script}");
    }
}
