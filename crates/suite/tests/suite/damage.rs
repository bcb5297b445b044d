//! Whatever is done to a file, a link or a room's messages, the engine answers. `scripts/fuzz` tries far more.

use std::panic::catch_unwind;

use exercise::Sheet;
use oorandom::Rand32;

use crate::probes::Target;
use crate::seeds::{TARGETS, name, seeds};
use crate::support::*;

const SCRAPS: [&str; 16] =
    ["(", ")", "[", "{", ".", ",", ";", "'", "\"", "é😀", "#", "/*", " par ", "_", "\u{feff}", "\n"];
const NUMBERS: [&str; 8] = ["0", "1", "2", "7", "-1", "4294967295", "9223372036854775807", "18446744073709551615"];

struct Vandal(Rand32);

impl Vandal {
    fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u32) as usize
    }

    fn pick<'a>(&mut self, pieces: &[&'a str]) -> &'a str {
        pieces[self.below(pieces.len())]
    }

    fn damage(&mut self, text: &str) -> String {
        let mut pieces = pieces(text);
        let (at, other) = (self.below(pieces.len()), self.below(pieces.len()));
        let starting = |test: fn(char) -> bool, from| (from..pieces.len()).find(|at| pieces[*at].starts_with(test));
        let (number, word) = (starting(char::is_numeric, at), starting(char::is_alphabetic, at));
        match (self.below(6), number, word.zip(starting(char::is_alphabetic, other))) {
            (0 | 1, Some(number), _) => pieces[number] = self.pick(&NUMBERS),
            (2, _, Some((word, other))) => pieces[word] = pieces[other],
            (3, ..) => pieces[at] = self.pick(&SCRAPS),
            (4, ..) => drop(pieces.drain(at..pieces.len().min(at + self.below(6)))),
            _ => drop(pieces.splice(at..at, Vec::from_iter(pieces[other..].iter().copied().take(self.below(20))))),
        }
        pieces.concat()
    }

    /// Short runs of the text's own words and marks, in any order.
    fn soup(&mut self, text: &str) -> String {
        let pieces = pieces(text);
        (0..self.below(40))
            .flat_map(|_| pieces[self.below(pieces.len())..].iter().copied().take(self.below(8)))
            .collect()
    }
}

/// Each word or number, and each other character.
fn pieces(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let piece;
        let word = rest.find(|it: char| !it.is_alphanumeric()).unwrap_or(rest.len());
        (piece, rest) = rest.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
    }
    pieces
}

fn withstands_damage(target: Target, rounds: usize) {
    let (mut vandal, seeds) = (Vandal(Rand32::new(1)), seeds(target));
    let probe = |input: String| {
        catch_unwind(|| target.probe(input.as_bytes())).unwrap_or_else(|_| panic!("the input was:\n{input}"))
    };
    let mut sound = 0;
    for seed in seeds.iter().cycle().take(rounds) {
        sound += usize::from(probe(vandal.damage(seed)));
        probe(vandal.soup(seed));
    }
    assert!((rounds / 10..rounds).contains(&sound), "the damage should both break and spare: {sound} were sound");
}

#[test]
fn damaged_lcc_gets_an_answer() {
    withstands_damage(Target::Lcc, crate::variations::count(400) as usize);
}

#[test]
fn a_damaged_acl_gets_an_answer() {
    withstands_damage(Target::Acl, 500);
}

#[test]
fn a_damaged_institution_gets_an_answer() {
    withstands_damage(Target::Institution, 400);
}

#[test]
fn a_damaged_link_gets_an_answer() {
    withstands_damage(Target::Link, 400);
}

#[test]
fn a_tab_outlives_damaged_messages() {
    withstands_damage(Target::Room, 200);
}

#[test]
fn the_fuzzer_starts_from_inputs_that_run_and_its_findings_stay_mended() {
    for target in TARGETS {
        let seeds = seeds(target);
        let sound = seeds.iter().filter(|seed| target.probe(seed.as_bytes())).count();
        assert!(sound > seeds.len() / 2, "only {sound} of the seeds for {target:?} run");
        for path in entries("../../fuzz/findings").iter().filter(|path| name_of(path).starts_with(&name(target))) {
            let input = std::fs::read(path).unwrap();
            assert!(catch_unwind(|| target.probe(&input)).is_ok(), "{}", path.display());
        }
    }
}

#[test]
fn a_damaged_exercise_has_its_flaws_within_its_text() {
    let (mut vandal, mut flawed) = (Vandal(Rand32::new(1)), 0);
    for folder in entries("../../lessons").into_iter().filter(|path| path.is_dir()) {
        let (text, starter) = (read(&folder.join("exercise.md")).text, project(&folder));
        for _ in 0..100 {
            let damaged = (0..5).fold(text.clone(), |text, _| vandal.damage(&text));
            let flaws = Sheet::read(&damaged, &starter).flaws;
            assert!(flaws.iter().all(|flaw| (1..=damaged.lines().count() + 1).contains(&flaw.line)), "{damaged}");
            flawed += usize::from(!flaws.is_empty());
        }
    }
    assert!((1..1_500).contains(&flawed));
}
