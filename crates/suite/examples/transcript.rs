//! Records the native engine's runs and views of many projects. A browser test expects the same of wasm.

#[allow(dead_code)]
#[path = "../tests/suite/dice.rs"]
mod dice;
#[path = "../tests/suite/generate.rs"]
mod generate;
mod recording;

use api::view::{Focus, Window};
use api::{Action, File, Options, Setup};
use oorandom::Rand32;
use recording::Recording;
use session::Session;

const PROTOCOLS: u64 = 100;
const FLOATS: &str = "a(r, A) :: m(X, Y) => a(r, A) <- between(1, 900, N) and X is N ** 0.3 and Y is sqrt(N) / 7.";
const AUCTION: [(&str, &str); 2] = [
    ("auction.acl", include_str!("../../../examples/table1/auction.acl")),
    ("table1.script", include_str!("../../../examples/table1/table1.script")),
];

fn main() {
    let file = |(name, text): (&str, &str)| File { name: name.into(), text: text.into() };
    let mut recording = Recording::of_engine("generated protocols");
    for seed in 0..PROTOCOLS {
        let files = match seed % 10 {
            0 => AUCTION.map(file).into(),
            1 => vec![file(("floats.lcc", FLOATS))],
            _ => vec![file(("generated.lcc", &generate::protocol(&mut dice::Dice::seeded(seed))))],
        };
        // A seed beyond 32 bits would show a `usize` where a `u64` is needed.
        let options = Options { seed: (seed % 2 == 1).then_some(seed << 40), ..Options::default() };
        explore(Setup { files, options, choices: Vec::new() }, Rand32::new(seed), &mut recording);
    }
    recording.print();
}

/// Runs a project, then makes a few moves at random places, looking through each window in turn.
fn explore(setup: Setup, mut random: Rand32, recording: &mut Recording) {
    let (mut session, mut below) = (Session::default(), |bound: usize| random.rand_range(0..bound as u32) as usize);
    let mut ask = |action, cursor, window| {
        recording
            .ask(&mut session, action, Focus { cursor, window, ..Focus::default() })
            .view
            .expect("the project runs")
    };
    let mut view = ask(Action::Open(setup), 0, Window::Sequence { first: Some(0) });
    for _ in 0..2 {
        view = ask(Action::Look, below(view.length + 1), Window::Agents { page: 0 });
        if let Some(next) = view.next.moves.get(below(view.next.moves.len().max(1))) {
            view = ask(
                Action::Choose(next.chosen.clone()),
                view.cursor,
                Window::Social { page: 0, keeps_unchanged: true },
            );
        }
    }
}
