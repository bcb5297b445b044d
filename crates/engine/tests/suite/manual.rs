//! The samples in `docs/` work.

use colloquy_engine::{FileKind, Options, Outcome, check};

use crate::support::*;

#[test]
fn each_languages_sample_is_clean_and_completes() {
    for (page, steps) in [("lcc.md", 4), ("acl.md", 4), ("institutions.md", 10)] {
        let text = read(format!("../../docs/{page}").as_ref()).text;
        let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        let files = blocks.map(|(extension, text)| file(&format!("sample.{extension}"), text));
        let files: Vec<_> = files.filter(|file| FileKind::of(&file.name).is_some()).collect();
        assert_eq!(check(&files), [], "{page}");
        let report = run_with(&files, Options::default());
        assert_eq!((report.verdict.outcome, report.step_count), (Outcome::Completed, steps), "{page}");
        assert!(report.steps.iter().all(|step| step.violation.is_none() && step.refusal.is_none()), "{page}");
    }
}
