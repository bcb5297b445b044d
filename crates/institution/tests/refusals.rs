//! Each refusal, triggered by the last line of a script whose other lines are all accepted.

use colloquy_institution::{Code, Institution, State, Step};
use model::Model;
use syntax::{FileId, has_errors};

const CLUB: &str = "institution club.
role host is internal. role guest. role spy. separate(guest, spy).
property score = 0.
scene party.
  cast(host, 1, 1). cast(guest, 1, 2).
  start(early). closing([over]). leaving(guest, [early]).
  early -> early :: a(guest, _) says tell(N) to a(host, _) if N > 0 do add(score, 10 div (N - 1)).
  early -> late :: after 5.
  late -> over :: a(host, _) says bye to all(guest).
transition door is xor.
  entry -> door :: a(host, X) ; a(guest, X).
  door -> new(party) :: a(host, X).
  door -> one(party) :: a(guest, X).
  door -> all(party) :: a(guest, X).
transition pair is and.
  entry -> pair :: a(spy, S).
  party -> pair :: a(guest, G).
  pair -> exit :: a(spy, S), a(guest, G) ; a(guest, S), a(spy, G).
transition home is xor.
  party -> home :: a(host, X) ; a(guest, X).
  home -> exit :: a(host, X) ; a(guest, X).
norm owe :: a(guest, G) says tell(3) to a(host, _) in party do oblige(G, party, tell(4), 2, [add(score, -1)]).";

const HOST: &str =
    "start([h]). access(h, [host]). join(h, host). leave(h, entry, door). select(h, door, [new(party) as host]).";

fn at_door(guest: &str) -> String {
    format!("access({guest}, [guest]). join({guest}, guest). leave({guest}, entry, door).")
}

fn inside(guest: &str) -> String {
    format!("{} select({guest}, door, [one(party, 1) as guest]).", at_door(guest))
}

/// The state before the last line, and that line's step.
#[track_caller]
fn run(script: &str) -> (Institution, State, Step) {
    let mut diagnostics = Vec::new();
    let club = Institution::new(&[(FileId(0), CLUB)], &[(FileId(1), script)], Default::default(), &mut diagnostics);
    assert!(!has_errors(&diagnostics), "{diagnostics:?}");
    let mut state = club.start();
    for line in 0.. {
        let step = club.scripted(&state, line).unwrap().unwrap();
        if club.scripted(&step.after, line + 1).is_none() {
            return (club, state, step);
        }
        assert!(step.refused.is_none(), "line {line} of {script}: {:?}", step.refused);
        state = step.after;
    }
    unreachable!()
}

#[test]
fn each_precondition_refuses_and_changes_nothing() {
    let (a, b, waiting) = (format!("{HOST} {}", inside("a")), inside("b"), format!("{HOST} {}", at_door("a")));
    let cases = [
        ("", "join(a, guest).", Code::NotStarted, "has not started"),
        (HOST, "start([]).", Code::AlreadyStarted, "already"),
        (HOST, "access(a, [cook]).", Code::UnknownRole, "`cook`"),
        (HOST, "access(a, [host]).", Code::InternalRole, "a is not on the staff"),
        (&a, "access(a, [spy]).", Code::RoleConflict, "`guest` and `spy`"),
        (HOST, "join(a, guest).", Code::RoleNotAllowed, "`guest`"),
        (HOST, "join(h, host). join(h, host).", Code::AlreadyPresent, "`entry`"),
        (HOST, "speak(a, 1, tell(2), h).", Code::NotPresent, "a is not in `party` 1"),
        (HOST, "speak(h, 1, bye, all(guest)).", Code::NotQuorate, "needs 1 in the role `guest`, and has 0"),
        (&a, "speak(a, 1, tell(X), h).", Code::NotGround, "tell(X)"),
        (&a, "speak(a, 1, tell(2), a).", Code::SelfAddress, "themselves"),
        (&a, "speak(a, 1, tell(2), z).", Code::NoReceiver, "`z`"),
        (&a, "speak(a, 1, bye, h).", Code::NoSuchMove, "may say only `tell(N) to host`"),
        (&a, "speak(a, 1, tell(0), h).", Code::GuardFailed, "`N>0` fails, as `0>0`"),
        (&a, "speak(a, 1, tell(1), h).", Code::EvalError, "zero"),
        (HOST, "time(3). time(2).", Code::TimeBackwards, "at 3"),
        (HOST, "leave(h, 1, door).", Code::NoSuchArc, "from `party` to `door`"),
        (&waiting, "join(a, guest). leave(a, entry, door).", Code::AlreadyWaiting, "`door`"),
        (&a, "leave(h, 1, home).", Code::CannotLeaveHere, "at `early`"),
        (&a, "stay(a, 1, home).", Code::CannotStayHere, "at `early`"),
        (&a, "leave(a, 1, home).", Code::BelowMinimum, "must keep 1"),
        (&a, "select(a, home, [exit as guest]).", Code::NotWaiting, "`home`"),
        (&waiting, "select(a, door, [exit as guest]).", Code::NoSuchArc, "to `exit`"),
        (&waiting, "select(a, door, [new(party) as host]).", Code::RoleNotAllowed, "`host`"),
        (&waiting, "select(a, door, []).", Code::BadChoice, "exactly one"),
        (&waiting, "select(a, door, [one(party, 7) as guest]).", Code::BadInstance, "no live instance 7"),
        (&waiting, "unselect(a, door).", Code::NothingSelected, "`door`"),
        (HOST, "quit(z).", Code::UnknownAgent, "z has not"),
        (&waiting, "quit(a).", Code::StillActive, "`door`"),
        (
            &format!("{a} {b}"),
            "speak(a, 1, tell(3), h). leave(a, 1, home). select(a, home, [exit as guest]). quit(a).",
            Code::Owes,
            "tell(4)",
        ),
    ];
    for (before, last, code, words) in cases {
        let (club, state, step) = run(&format!("{before} {last}"));
        let refused = step.refused.unwrap_or_else(|| panic!("{last} is accepted"));
        assert!(refused.code == code && refused.why.contains(words), "{last}: {refused:?}");
        assert_eq!(club.key(&step.after), club.key(&state), "{last}");
    }
}

#[test]
fn each_refusal_of_the_engine_leaves_its_agent_waiting() {
    let (a, b) = (format!("{HOST} {}", inside("a")), inside("b"));
    let spy = "access(s, [spy]). join(s, spy). leave(s, entry, pair).";
    let cases = [
        (format!("{HOST} {spy}"), "s", Code::AwaitingPartners),
        (format!("{HOST} {}", at_door("a")), "a", Code::AwaitingChoice),
        (format!("{a} {b} {}", inside("c")), "c", Code::SceneFull),
        (format!("{a} time(5). {b}"), "b", Code::NoAccessHere),
        (
            format!("{a} join(a, guest). leave(a, entry, door). select(a, door, [one(party, 1) as guest])."),
            "a",
            Code::AlreadyPresent,
        ),
        (format!("start([]). {} select(a, door, [all(party) as guest]).", at_door("a")), "a", Code::NoInstance),
    ];
    for (script, agent, code) in cases {
        let (club, _, step) = run(&script);
        let waits = club.waits(&step.after, step.after.rank_of_name(agent).unwrap());
        assert_eq!(Vec::from_iter(waits.iter().map(|(code, _)| *code)), [code], "{script}");
    }
}

#[test]
fn partners_whose_choices_fit_no_conjunction_go_on_waiting() {
    let club = CLUB.replace("separate(guest, spy).", "");
    let script = format!(
        "{HOST} {} {} access(s, [spy, guest]). join(s, spy). leave(s, entry, pair). leave(a, 1, pair).
         select(a, pair, [exit as guest]). select(s, pair, [exit as guest]). select(s, pair, [exit as spy]).",
        inside("a"),
        inside("b")
    );
    let club = Institution::new(&[(FileId(0), &club)], &[(FileId(1), &script)], Default::default(), &mut Vec::new());
    let mut states = vec![club.start()];
    while let Some(step) = club.scripted(&states[states.len() - 1], states.len() - 1) {
        states.push(step.unwrap().after);
    }
    let [.., disagreed, agreed] = &states[..] else { unreachable!() };
    let spy = agreed.rank_of_name("s").unwrap();
    assert_eq!(club.waits(disagreed, spy)[0].0, Code::ChoicesDisagree);
    assert_eq!(Vec::from_iter(club.whereabouts(agreed, spy).into_iter().map(|it| it.text)), ["at exit"]);
}

#[test]
fn an_overdue_obligation_is_a_violation_and_is_sanctioned() {
    let said = format!("{HOST} {} speak(a, 1, tell(3), h).", inside("a"));
    for (rest, score, is_violated) in
        [("time(1).", "5", false), ("time(2).", "4", true), ("speak(a, 1, tell(4), h). time(2).", "8", false)]
    {
        let (club, _, step) = run(&format!("{said} {rest}"));
        assert_eq!(Vec::from_iter(club.properties(&step.after, 80)), [("score".into(), score.into())]);
        assert_eq!(club.event(&step, 80).violation.is_some(), is_violated);
    }
}
