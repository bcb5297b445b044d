//! What tests add to a generated protocol: trouble, and goals for its properties.

use crate::dice::Dice;
use crate::generate::protocol;

/// How many protocols a test tries. `scripts/test --full` tries six times as many as usual.
pub(crate) fn count(usually: u64) -> u64 {
    let times = if std::env::var_os("COLLOQUY_FULL").is_some() { 6 } else { 1 };
    std::env::var("COLLOQUY_PROTOCOLS").map_or(times * usually, |count| count.parse().unwrap())
}

/// A protocol, with timeouts, a clock and faults in some mix.
pub(crate) fn troubled_protocol(dice: &mut Dice) -> String {
    let faults = dice.pick(&["", "lose(1)", "duplicate(1)", "crash(1)", "lose(1), duplicate(1), crash(1)"]);
    let (clock, text) = (dice.pick(&["", "clock(2).", "clock(3, urgent)."]), protocol(dice));
    let timed = text.replace("or null)", "or after(2))").replace("or (null <- ", "or (after(1) <- ");
    format!("faults([{faults}]). {clock}\n{}", if clock.is_empty() { text } else { timed })
}

/// The same, with some of its choices ranked by `else`.
pub(crate) fn with_else(protocol: &str, dice: &mut Dice) -> String {
    let mut pieces = protocol.split(" or ");
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |joined, piece| joined + dice.pick(&[" or ", " else "]) + piece)
}

/// Some of the goals that ask about a state of these protocols.
pub(crate) fn state_goals(dice: &mut Dice) -> impl Iterator<Item = String> {
    std::iter::repeat_with(move || {
        let [kind, one, message] = [10, 2, 3].map(|bound| dice.below(bound));
        match kind {
            0 => format!("sent(p{one}, m{message}(_), _)"),
            1 => format!("sent(_, m{message}(f(_)), p{one})"),
            2 => format!("sent(_, m{message}(X), _), integer(X), X > 0"),
            3 => format!("before(sent(p{one}, _, _), sent(p{}, _, _))", 1 - one),
            4 => format!("sent(p{one}, _, _, 2)"),
            5 => format!("waiting(p{one}, m{message}(_))"),
            6 => format!("knows(p{one}, seen(_))"),
            7 => format!("finished(p{one}), not(finished(p{}))", 1 - one),
            8 => "plays(desk, server(N)), N > 0".into(),
            _ => format!("not(plays(p{one}, r{one}(0)))"),
        }
    })
}
