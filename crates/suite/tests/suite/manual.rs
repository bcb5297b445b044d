//! The samples in `docs/` work. A page's blocks are one project, unless `project=NAME` sets some apart. `with=EXAMPLE` adds
//! that example's protocol.

use std::collections::BTreeMap;

use api::{Exercise, File, FileKind, Options, Outcome, Snapshot};
use project::check;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use share::Example;

use crate::exercises::{failures, sheet};
use crate::search::{asking, holds, verify};
use crate::support::*;

/// Other tests try these: the command's, and the browser's.
const NOT_PROJECTS: [&str; 6] = ["python", "sh", "html", "jsonc", "text", "yaml"];

fn pages() -> impl Iterator<Item = File> {
    entries("../../docs").into_iter().filter(|path| name_of(path).ends_with(".md")).map(|path| read(&path))
}

fn gather(page: &str, markdown: &str, projects: &mut BTreeMap<String, Vec<File>>) {
    let events = Vec::from_iter(Parser::new(markdown));
    for pair in events.windows(2) {
        let [Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), Event::Text(text)] = pair else { continue };
        let kind = info.split(',').next().unwrap();
        let mark = |name: &str| info.split(',').find_map(|word| word.strip_prefix(name));
        if kind == "markdown" && mark("file=").is_none() {
            gather(page, text, projects);
        } else if !NOT_PROJECTS.contains(&kind) {
            let files = projects.entry(format!("{page}{}", mark("project=").unwrap_or_default())).or_default();
            let with = mark("with=").map(example).unwrap_or_default();
            files.extend(with.into_iter().filter(|file| FileKind::is_protocol(&file.name)));
            files.push(file(mark("file=").unwrap_or(&format!("sample.{kind}")), text));
        }
    }
}

fn samples() -> BTreeMap<String, Vec<File>> {
    let mut projects = BTreeMap::new();
    pages().for_each(|page| gather(&page.name, &page.text, &mut projects));
    projects
}

#[test]
fn each_sample_is_clean_and_completes() {
    assert!(samples().len() >= 10);
    for (name, sources) in samples() {
        let Snapshot { files, exercise, .. } = Snapshot::of_sources(sources).admit().expect(&name);
        assert_eq!(check(&files), [], "{name}");
        let report = run_with(&files, Options::default());
        assert!(report.verdict.outcome == Outcome::Completed && report.step_count > 0, "{name}: {:?}", report.verdict);
        assert!(report.steps.iter().all(|step| step.violation.is_none() && step.refusal.is_none()), "{name}");
        if let Some(Exercise { text, .. }) = exercise {
            let sheet = sheet(&text, &files);
            let counts = [files, sheet.solved().unwrap()].map(|answer| failures(&sheet, answer).len());
            assert_eq!(counts, [sheet.checks.len(), 0], "{name}");
        }
    }
}

#[test]
fn the_verifiers_sample_has_the_verdicts_that_its_page_claims() {
    let sample = samples().remove("verify.md").unwrap();
    let claims =
        |files: &[File]| ["asked_first", "overtaken", "all_done", "answered"].map(|name| holds(&verify(files), name));
    assert_eq!(claims(&sample), [Some(true); 4]);
    assert_eq!(claims(&asking(sample, "faults([lose(1)]).")), [true, true, false, false].map(Some));
}

#[test]
fn each_link_to_an_example_has_one() {
    let texts = String::from_iter(pages().map(|page| page.text));
    let names = Vec::from_iter(texts.split("](../examples/").skip(1).filter_map(|rest| rest.split(')').next()));
    assert!(!names.is_empty());
    assert_eq!(names.into_iter().find(|name| Example::named(name).is_none()), None);
}

#[test]
fn the_recipes_prove_their_properties() {
    let recipes = Vec::from_iter(samples().into_iter().filter(|(name, _)| name.starts_with("recipes.md")));
    assert_eq!(recipes.len(), 2);
    for (name, files) in recipes {
        let findings = verify(&files);
        let own = Vec::from_iter(findings.results.iter().filter(|it| !it.is_built_in()));
        assert!(
            !own.is_empty() && own.iter().all(|it| it.holds == Some(true) && it.vacuity.is_none()),
            "{name}: {own:#?}"
        );
    }
}
