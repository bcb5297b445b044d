//! The animated export, and the pictures that are made with it.

use api::{File, Format, MoveKind, Options, Setup};
use share::Example;

use crate::support::*;

fn setup(files: Vec<File>) -> Setup {
    Setup { files, ..Setup::default() }
}

fn animation(files: Vec<File>) -> String {
    export::export(&setup(files), Format::Animation).unwrap().text
}

#[test]
fn it_has_no_script_and_moves_only_if_motion_is_welcome() {
    let text = animation(vec![
        file("a.lcc", "a(p, A) :: hi => a(q, B). a(q, B) :: hi <= a(p, A). agent '<script>' plays p. agent b plays q."),
        file("b.scenario", r#"phrase hi :: "</text><script>&". icon q :: "<". caption 1 :: "<image href='x'/>"."#),
    ]);
    assert!(!text.contains("<script") && !text.contains("<image") && text.contains("&lt;script&gt;&amp;"), "{text}");
    assert!(text.find("prefers-reduced-motion:no-preference").unwrap() < text.find("animation:").unwrap());
}

#[test]
fn its_last_frame_has_each_duty_whole_and_each_ties_label_at_a_height_of_its_own() {
    let text = animation(example("table1"));
    let last = &text[text.find(r#"class="last""#).unwrap()..];
    assert!(!last.contains('…') && last.contains(">for 43<"), "{last}");
    let heights = last.split(r#"<g class="halo">"#).skip(1).map(|label| label.split('"').nth(3));
    assert_eq!(std::collections::BTreeSet::from_iter(heights).len(), 4);
}

#[test]
fn a_long_run_is_cut_short_and_says_so() {
    let text =
        animation(vec![file("a.lcc", "a(p(N), A) :: null then a(p(M), A) <- M is N + 1. agent ann plays p(0).")]);
    assert!(text.contains("Step 200 of 10000, and the rest is left out"));
}

#[test]
fn the_committed_pictures_are_those_of_the_examples() {
    let picture = |Example { name, .. }: &Example| {
        let steps = run_with(&example(name), Options::default()).steps;
        let is_speech = |at: &usize| {
            matches!(steps[*at].kind, MoveKind::Send | MoveKind::Act) || steps[*at].subject.starts_with("speak")
        };
        let cursor = (0..=steps.len() / 2).rfind(is_speech).unwrap_or(0) + 1;
        (format!("../../web/pictures/{name}.svg"), export::picture(&setup(example(name)), cursor).unwrap())
    };
    let pictures = Example::all().iter().filter(|it| it.featured).map(picture);
    let all = pictures.chain([("../../docs/auction.svg".into(), animation(example("table1")))]);
    let stale = Vec::from_iter(all.filter(|(path, text)| std::fs::read_to_string(path).ok().as_ref() != Some(text)));
    stale.iter().for_each(|(path, text)| std::fs::write(path, text).unwrap());
    assert!(stale.is_empty(), "Some pictures were out of date, and have been written again. Commit them.");
}
