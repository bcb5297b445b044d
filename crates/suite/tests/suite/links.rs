//! Links hold a project exactly, and say what is wrong with them.

use api::{Choice, Moment, Move, Options, Snapshot, ViewName};
use oorandom::Rand32;
use share::{Example, LinkError, read_link, write_link};

use crate::probes::link::forge;
use crate::support::*;

const PIECES: [&str; 16] = [
    "a(p, A) :: ",
    "é",
    "e\u{301}",
    "漢字",
    "😀",
    "\r\n",
    "\n",
    "\r",
    "\t",
    "\0",
    "\u{feff}",
    "\"",
    "\\",
    "%41",
    "#&=",
    "\u{10ffff}",
];

fn below(random: &mut Rand32, bound: usize) -> usize {
    random.rand_range(0..bound as u32) as usize
}

fn text(random: &mut Rand32, most_pieces: usize) -> String {
    let piece = |random: &mut Rand32| match below(random, 3) {
        0 => char::from_u32(random.rand_range(0..0x11_0000)).unwrap_or('?').to_string(),
        _ => PIECES[below(random, PIECES.len())].into(),
    };
    (0..below(random, most_pieces)).map(|_| piece(random)).collect()
}

pub(crate) fn generated(seed: u64) -> Snapshot {
    let random = &mut Rand32::new(seed);
    let names = ["z.lcc", "é 漢.scenario", "A.ACL", "a#b&c.script"];
    let files = names[..=below(random, 4)].iter().map(|name| file(name, &text(random, 120))).collect();
    let mut choice = |at| {
        let (actor, terms) = (Some(text(random, 4)), vec![text(random, 6)]);
        Choice {
            at,
            chosen: Move { actor, terms, bindings: vec![("X".into(), text(random, 4))], ..Move::default() }.into(),
        }
    };
    let moment = Moment {
        words: seed.is_multiple_of(2),
        choices: (0..seed as usize % 3).map(&mut choice).collect(),
        options: Options {
            seed: seed.is_multiple_of(2).then(|| u64::MAX - seed),
            max_steps: below(random, 300_000),
            assume: below(random, 2) == 0,
        },
        cursor: below(random, 100_000),
        view: [ViewName::Social, ViewName::WholeState, ViewName::Sequence, ViewName::Agents][below(random, 4)],
        file: below(random, 2),
        plays: below(random, 2) == 0,
    };
    Snapshot { title: text(random, 6), example: None, files, exercise: None, moment }
}

fn table1_at(cursor: usize) -> Snapshot {
    Snapshot { moment: Moment { cursor, ..Moment::default() }, ..Example::named("table1").unwrap().snapshot() }
}

#[test]
fn generated_projects_come_back_whole_from_letters_and_digits() {
    for seed in 0..500 {
        let (snapshot, link) = (generated(seed), write_link(&generated(seed)).unwrap());
        assert_eq!(read_link(&format!("https://example.org/play/?embed{link}")), Ok(snapshot), "seed {seed}");
        assert!(link["#project=".len()..].bytes().all(|byte| byte.is_ascii_alphanumeric()), "{link}");
    }
}

#[test]
fn every_cut_is_refused_as_a_cut() {
    for link in (0..60).map(generated).chain([table1_at(5)]).map(|snapshot| write_link(&snapshot).unwrap()) {
        // That one is a whole link, to the example's start.
        for cut in (1..link.len()).map(|end| &link[..end]).filter(|cut| *cut != "#example=table1") {
            assert_eq!(read_link(cut), Err(LinkError::Cut), "{cut}");
        }
    }
}

#[test]
fn every_changed_letter_is_refused_as_damage() {
    for link in (0..20).map(generated).chain([table1_at(5)]).map(|snapshot| write_link(&snapshot).unwrap()) {
        let after_version = link.find("=1x").unwrap() + 3;
        for at in after_version + link[after_version..].find('x').unwrap()..link.len() {
            let changed =
                format!("{}{}{}", &link[..at], if &link[at..=at] == "Q" { "q" } else { "Q" }, &link[at + 1..]);
            assert_eq!(read_link(&changed), Err(LinkError::Damaged), "{changed}");
        }
    }
    assert_eq!(read_link(&write_link(&table1_at(5)).unwrap().replace("table1", "query")), Err(LinkError::Damaged));
}

#[test]
fn a_link_opens_as_other_programs_pass_it_on() {
    for snapshot in [generated(1), table1_at(5)] {
        let link = write_link(&snapshot).unwrap();
        let (wrapped, escaped) = (format!("{}\r\n {}", &link[..40], &link[40..]), link.replace('=', "%3D"));
        for passed in
            [wrapped, escaped, format!("{link})."), format!("{link}&utm_source=x"), link.replace('&', "&amp;")]
        {
            assert_eq!(read_link(&passed).as_ref(), Ok(&snapshot), "{passed}");
        }
    }
}

#[test]
fn only_an_unedited_example_goes_by_its_name() {
    let mut snapshot = Example::named("table1").unwrap().snapshot();
    assert_eq!(write_link(&snapshot).unwrap(), "#example=table1");
    assert!(write_link(&table1_at(5)).unwrap().starts_with("#example=table1&moves="));
    snapshot.files[0].text.push(' ');
    assert!(write_link(&snapshot).unwrap().starts_with("#example=table1&edits="));
    snapshot.files.pop();
    assert!(write_link(&snapshot).unwrap().starts_with("#project="));
}

#[test]
fn other_refusals_say_which_they_are() {
    assert_eq!(read_link("#project=2x-anything"), Err(LinkError::Newer));
    assert_eq!(read_link("#example=table1&moves=10x"), Err(LinkError::Newer));
    assert_eq!(read_link("#project=1x99999999999xAB"), Err(LinkError::Oversized));
    assert_eq!(read_link("#example=nonesuch"), Err(LinkError::NoSuchExample("nonesuch".into())));
    assert_eq!(read_link("#section-2"), Err(LinkError::Foreign));
    assert_eq!(read_link(&forge("[1]")), Err(LinkError::Damaged));
}

#[test]
fn unpacking_stops_at_four_megabytes() {
    let of_size = |size: usize| {
        let (head, tail) = (r#"{"files":[{"name":"a.lcc","text":""#, r#""}]}"#);
        read_link(&forge(&format!("{head}{}{tail}", " ".repeat(size - head.len() - tail.len()))))
    };
    assert!(of_size(4 << 20).is_ok());
    assert_eq!(of_size((4 << 20) + 1), Err(LinkError::Oversized));
    let too_large = Snapshot::of_files(vec![file("a.lcc", &" ".repeat(4 << 20))]);
    assert_eq!(write_link(&too_large), Err(LinkError::Oversized));
}

#[test]
fn a_name_that_could_leave_a_folder_is_refused() {
    let with_names = |names: &[&str]| {
        let files: Vec<_> = names.iter().map(|name| file(name, "")).collect();
        read_link(&forge(&serde_json::json!({ "files": files }).to_string()))
    };
    assert!(with_names(&["a.lcc", "b..lcc"]).is_ok());
    for name in
        ["../a.lcc", "/tmp/a.lcc", "b/a.lcc", r"..\a.lcc", "C:a.lcc", "a\0.lcc", ".lcc", "..", "", "a.sh", "A.LCC"]
    {
        assert!(matches!(with_names(&["a.lcc", name]), Err(LinkError::BadFiles(_))), "{name}");
    }
    assert!(matches!(with_names(&[]), Err(LinkError::BadFiles(_))));
}

#[test]
fn an_edit_of_the_front_page_makes_a_short_link_that_opens_whole() {
    let original = share::Example::all()[0].snapshot();
    let mut snapshot = Snapshot { files: crate::support::edited("table1", "price=43", "price=45"), ..original };
    let link = share::write_link(&snapshot).unwrap();
    assert!(link.len() < 1_900, "{}", link.len());
    assert_eq!(share::read_link(&link).unwrap(), snapshot);

    snapshot.files.last_mut().unwrap().text += "arrange ring.";
    assert_eq!(share::read_link(&share::write_link(&snapshot).unwrap()).unwrap(), snapshot);
}
