//! Small random projects with conversations, invitations, added facts, deadlines, weights, recovery and commitments.

use crate::dice::Dice;
use crate::small_projects::Project;
use crate::support::file;

fn steps(dice: &mut Dice, peer: usize, is_timed: bool, size: usize) -> String {
    if size > 1 {
        let (first, joiner) = (1 + dice.below(size - 1), dice.pick(&["then", "then", "or", "par", "race"]));
        let [one, other] = [first, size - first].map(|size| steps(dice, peer, is_timed, size));
        return match joiner {
            "race" if is_timed => format!("({one} or (deadline({}) then {other}))", 1 + dice.below(2)),
            "race" => format!("({one} else {other})"),
            _ => format!("({one} {joiner} {other})"),
        };
    }
    let (message, variable) = (dice.below(2), format!("V{}", dice.below(1_000_000)));
    let conversation = dice.pick(&["", " in 1", " in 2"]);
    match dice.below(if is_timed { 11 } else { 10 }) {
        0 | 1 => format!("m{message} => a(r{peer}, p{peer}){conversation}"),
        2..=4 => format!("m{message} <= a(_, _){conversation}"),
        5 => format!("(m{message} => a(r{peer}, p{peer}) in {variable} <- new_conversation({variable}))"),
        6 => format!("(m{message} => a(r{peer}, p{peer}) <- add_common(news))"),
        7 => format!("come => a(guest, g){conversation}"),
        8 => format!("(null <- weighted({variable}, [0-3, 1-1]) and retractall(drew(_)) and assert(drew({variable})))"),
        9 => "(null <- news)".into(),
        _ => "after(1)".into(),
    }
}

fn protocol(dice: &mut Dice, is_timed: bool) -> String {
    let mut text = String::from("news :- fail.\n");
    for own in 0..2 {
        let size = 1 + dice.below(4);
        text += &format!("a(r{own}, Me) :: {}.\nagent p{own} plays r{own}.\n", steps(dice, 1 - own, is_timed, size));
    }
    text + "a(guest, G) :: come <= a(_, H) in I then m0 => a(_, H) in I.\nagent g.\n"
}

/// It keeps to what `reference/lcc.pl` runs.
pub(crate) fn timed(dice: &mut Dice) -> String {
    let network = dice.pick(&["", "network(fifo).", "network(delay(1)).", "network(delay(2))."]);
    format!("clock(forever, urgent). {network}\n{}", protocol(dice, true))
}

/// It keeps to what `reference/lcc.pl` verifies.
pub(crate) fn crashing(dice: &mut Dice) -> String {
    let faults = dice.pick(&["faults([crash(1)]).", "faults([crash(1), recover(r0), recover(r1)])."]);
    let goals = ["finished(p0)", "sent(g, m0, _)", "sent(p0, m1, _)", "knows(p1, news)", "knows(p0, drew(1))"];
    let [one, other] = [(); 2].map(|()| dice.pick(&goals));
    let protocol = protocol(dice, false).replace(" else ", " or ");
    format!("{faults}\n{protocol}sometimes both :: {one}, {other}.\nalways follows :: not(({one}, not({other}))).")
}

pub(crate) fn lcc(dice: &mut Dice) -> Project {
    let is_timed = dice.below(2) == 0;
    let (mut text, clock) = (protocol(dice, is_timed), if is_timed { dice.clock() } else { "" });
    text += dice.pick(&["", "", "faults([lose(1)]).\n", "faults([crash(1), recover(r0)]).\n", "network(fifo).\n"]);
    if !clock.is_empty() {
        text += dice.pick(&["", "", "network(delay(0..1)).\n", "network(delay(m1, 1..2)).\n"]);
    }
    text += dice.pick(&["", "", "message m0. message m1. message come.\n"]);
    let goals =
        ["finished(p0)", "finished(p1)", "sent(g, m0, _)", "knows(p1, news)", "knows(_, drew(1))", "waiting(_, m1)"];
    text += &dice.properties(&goals);
    Project {
        uses_time: is_timed,
        files: vec![file("test.lcc", &text)],
        clock,
        bound: dice.pick(&[None, None, Some("not(sent(_, _, _, 2))")]),
    }
}

pub(crate) fn acl(dice: &mut Dice) -> Project {
    let (is_timed, mut rules, mut meanings) = (dice.below(2) == 0, String::new(), String::new());
    for act in ["give", "take", "cancel", "release"] {
        let (from, to) = dice.pick(&[("A", "B"), ("B", "A")]);
        let standing = dice.pick(&["", "", " and reputation(#A, broken) = 0"]);
        rules += &format!("if not said(#{from}, {act}){standing} then permitted #{from}, {act}(#{to});\n");
    }
    for act in ["give", "take"] {
        let (condition, deadline) =
            (dice.pick(&[",", " if give then", " if take then"]), dice.pick(&["", " within 1"]));
        let pledge = format!("commit S to R{condition} pay{};", if is_timed { deadline } else { "" });
        meanings += &format!(
            "[{act}] {} {}\n",
            dice.pick(&[&*pledge, &*pledge, "seen := yes;"]),
            dice.pick(&["", "", "terminate;"])
        );
    }
    rules += dice.pick(&["", "if #check = null then permitted #A, query(#B) opens check;\n"]);
    let specification = format!(
        "converse-function\n[p]\nInitiator: open(#B);\n{rules}[check]\nInitiator: query(#D);\nobliged #D, reply(#C);\n\
         protocol-semantics\n[p]\n[open] A := S; B := R; commit S to R if take then pay;\n{meanings}\
         [check]\n[query] C := S; D := R;\n[reply] result := good; terminate;\nspeech-act-semantics\n[open] C\n[query] C\n"
    );
    let contents = dice.pick(&["message give.", "message give(1..2).", "message give([a, b]). message give."]);
    let ontology = format!(
        "{contents} message take. message cancel. message release. message pay. message reply. message open(any). message query(any).\n"
    );
    let ontology = dice.pick(&["", &ontology]);
    let goals = ["detached", "discharged", "violated", "released", "expired"]
        .map(|it| format!("commitment(_, _, _, pay, {it})"));
    let goals = Vec::from_iter(goals.iter().map(String::as_str).chain(["variable(1, check, good)"]));
    Project {
        files: vec![
            file("test.acl", &specification),
            file("test.script", "ann, ben, open, {protocol=p}, 1\n"),
            file("test.scenario", &(dice.properties(&goals) + ontology)),
        ],
        clock: if is_timed { dice.clock() } else { "" },
        bound: dice.pick(&[None, None, Some("not(commitment(_, _, _, _, discharged))")]),
        uses_time: is_timed,
    }
}

/// Three agents who tell each other what they have heard, and in which conversation. It keeps to what `reference/lcc.pl` reads.
pub(crate) fn gossip(dice: &mut Dice) -> String {
    let mut text = String::from("news(_) :- fail.\n");
    for own in 0..3 {
        let mut step = |number: usize| {
            let (to, conversation) =
                (format!("a(_, p{})", (own + 1 + dice.below(2)) % 3), dice.pick(&["", " in 1", " in 2"]));
            match dice.below(if number == 0 { 3 } else { 6 }) {
                0 => format!("m => {to}{conversation} <- add_common(news({own}))"),
                1 => format!("m => {to} in I{number} <- new_conversation(I{number})"),
                2 => format!("drew(W{number}) => {to}{conversation} <- weighted(W{number}, [a-0, b-2, c-1])"),
                3 => format!("(_ <= a(_, _) in I{number} then saw(I{number}) => {to} in I{number})"),
                4 => format!("(_ <= a(_, _){conversation} or null)"),
                _ => format!("((heard(N{number}) => {to} <- news(N{number}) and N{number} \\= {own}) or null)"),
            }
        };
        let steps = Vec::from_iter((0..7).map(|number| format!("({})", step(number))));
        text += &format!("a(r{own}, Me) :: {}.\n", steps.join(" then "));
    }
    text + "agent p0 plays r0. agent p1 plays r1. agent p2 plays r2."
}
