//! Compares the engine with `reference/lcc.pl`, which shares no code with it.

use std::collections::BTreeSet;
use std::process::Command;

use crate::support::*;
use crate::{generate, variations};

#[test]
fn generated_protocols_run_as_in_prolog() {
    let count = variations::count(300);
    let (mut outcomes, mut sent) = (BTreeSet::new(), 0);
    for seed in 0..count {
        let text = generate::protocol(seed);
        let wanted: Vec<_> = prolog("run", &text).lines().map(unname_variables).collect();

        let report = run_lcc(&text);
        let ending = format!("{} after {} steps", report.verdict.outcome.name(), report.step_count);
        let found: Vec<_> = sends(&report).iter().chain([&ending]).map(|line| unname_variables(line)).collect();
        assert_eq!(found, wanted, "seed {seed}:\n{text}");
        outcomes.insert(report.verdict.outcome.name());
        sent += sends(&report).len() as u64;
    }
    assert_eq!(Vec::from_iter(outcomes), ["completed", "deadlock", "unread"], "the protocols are too much alike");
    assert!(sent > 2 * count, "the runs are too short to show much: {sent} sends");
}

/// What the reference prints. One test at a time may use each mode.
pub(crate) fn prolog(mode: &str, text: &str) -> String {
    let scratch = format!("{}/oracle-{mode}.lcc", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&scratch, text).unwrap();
    let prolog = Command::new("swipl").args(["-O", "../../reference/lcc.pl", mode, &scratch]).output();
    let prolog = prolog.expect("SWI-Prolog is installed");
    assert!(prolog.status.success(), "{}\n{text}", String::from_utf8_lossy(&prolog.stderr));
    String::from_utf8(prolog.stdout).unwrap()
}

fn unname_variables(line: &str) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let letters: Vec<_> = line.chars().collect();
    let words = letters.chunk_by(|a, b| is_word(*a) && is_word(*b));
    words.flat_map(|word| if word[0].is_uppercase() || word[0] == '_' { &['_'] } else { word }).collect()
}
