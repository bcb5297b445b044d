//! Each static rule and each warning, triggered by one change to a sound institution.

use colloquy_institution::Institution;
use syntax::{FileId, Severity};

const SOUND: &str = "institution desk.
role clerk is internal.
role caller.
separate(clerk, caller).
property calls = 0.
norm thanks :: a(clerk, _) says inform(answer) to a(caller, C) in call do oblige(C, call, inform(thanks)).
scene call.
  cast(clerk, 1, 1). cast(caller, 1, 2).
  start(ringing). closing([over]).
  ringing -> talking :: a(clerk, _) says inform(answer) to a(caller, _) do add(calls, 1).
  ringing -> over :: after 5.
  talking -> over :: a(caller, _) says inform(thanks) to all(clerk).
  talking -> over :: after 9.
transition connect is xor.
  entry -> connect :: a(clerk, X) ; a(caller, X).
  connect -> new(call) :: a(clerk, X).
  connect -> one(call) :: a(caller, X).
  connect -> exit :: a(caller, X).
transition done is xor.
  call -> done :: a(clerk, Y) ; a(caller, Y).
  done -> exit :: a(clerk, Y) ; a(caller, Y).";

/// The line, the severity and the message of each problem.
fn problems(old: &str, new: &str) -> Vec<(usize, Severity, String)> {
    assert!(SOUND.contains(old), "{old}");
    let (text, mut found) = (SOUND.replacen(old, new, 1), Vec::new());
    Institution::new(&[(FileId(0), &text)], &[], Default::default(), &mut found);
    found
        .into_iter()
        .map(|it| (text[..it.span.start as usize].matches('\n').count() + 1, it.severity, it.message))
        .collect()
}

#[track_caller]
fn check(severity: Severity, cases: &[(&str, &str, usize, &str)]) {
    for (old, new, line, words) in cases {
        let found = problems(old, new);
        assert!(found.iter().any(|it| (it.0, it.1) == (*line, severity) && it.2.contains(words)), "{new}: {found:#?}");
    }
}

#[test]
fn a_sound_institution_has_no_problem() {
    assert_eq!(problems("", ""), []);
}

#[test]
fn each_rule_is_an_error() {
    check(
        Severity::Error,
        &[
            ("role caller.", "role caller. role caller.", 3, "already a role called `caller`. (Rule S1.)"),
            ("transition done is", "scene connect. transition done is", 14, "already a scene or transition"),
            ("cast(caller", "cast(calller", 8, "Did you mean `caller`? (Rule S1.)"),
            ("in call do", "in cell do", 6, "no scene called `cell`"),
            ("do add(calls, 1)", "if sunny", 10, "Nothing defines `sunny/0`"),
            ("do add(calls, 1)", "if assert(x)", 10, "A guard changes nothing"),
            ("do add(calls, 1)", "do bump(calls)", 10, "Expected `set(Key, Value)`"),
            (
                "role caller.",
                "role caller extends x. role x extends caller.",
                3,
                "extends itself, by way of `x`. (Rule S2.)",
            ),
            ("role caller.", "role caller extends clerk.", 3, "which are separate. (Rule S2.)"),
            (
                "calls = 0.",
                "calls = 0. property n(_) = 0. property n(a) = 1.",
                5,
                "overlaps the property `n(_)`. (Rule S3.)",
            ),
            ("calls = 0.", "calls = X.", 5, "cannot hold a variable. (Rule S3.)"),
            ("add(calls", "add(cals", 10, "Did you mean `calls`? (Rule S3.)"),
            ("start(ringing).", "", 7, "needs a line `start(Place).` (Rule S4.)"),
            ("start(ringing).", "start(ringing). start(talking).", 9, "already has a start. (Rule S4.)"),
            ("caller, 1, 2", "caller, 3, 2", 8, "Rule S4"),
            ("ringing -> over :: after 5.", "lost -> over :: after 5.", 11, "from `ringing` to `lost`. (Rule S5.)"),
            ("ringing -> over ::", "ringing -> stuck ::", 11, "from `stuck` to a closing place. (Rule S5.)"),
            ("talking -> over :: after", "over -> talking :: after", 13, "no move may leave it. (Rule S5.)"),
            (
                "closing([over]).",
                "closing([over]). access(caller, [ringing, over]).",
                9,
                "which is a closing place. (Rule S6.)",
            ),
            (
                "closing([over]).",
                "closing([over]). stay(caller, [nowhere]).",
                9,
                "no place called `nowhere`. (Rule S6.)",
            ),
            (
                "closing([over]).",
                "closing([over]). access(caller, [talking]).",
                8,
                "must have access at `ringing`. (Rule S6.)",
            ),
            ("cast(clerk, 1, 1).", "", 10, "Nobody in the cast of `call` plays `clerk`. (Rule S7.)"),
            (
                "a(clerk, _) says inform(answer) to a(caller, _)",
                "a(clerk, X) says inform(answer) to a(caller, X)",
                10,
                "Rule S7",
            ),
            ("after 5", "after 0", 11, "1 tick or more. (Rule S8.)"),
            ("after 5", "after 5 if true", 11, "no guard. (Rule S8.)"),
            ("talking -> over :: after", "ringing -> over :: after", 13, "already has a timeout. (Rule S8.)"),
            ("add(calls, 1)", "add(calls, N)", 10, "gives `N` a value. (Rule S8.)"),
            ("do add", "if \\+ get(calls, N), N > 1 do add", 10, "gives `N` a value. (Rule S8.)"),
            ("call -> done", "connect -> done", 20, "is a transition, and an arc joins"),
            ("call -> done", "call -> exit", 20, "Scenes and transitions alternate"),
            ("one(call)", "one(entry)", 17, "No arc may enter `entry`. (Rule S9.)"),
            ("one(call)", "new(call)", 17, "already such an arc"),
            ("  done -> exit :: a(clerk, Y) ; a(caller, Y).", "", 19, "needs an arc in and an arc out. (Rule S9.)"),
            ("new(call) :: a(clerk, X)", "new(call) :: a(clerk, X), a(caller, X)", 16, "stands for two agents"),
            (
                "call -> done :: a(clerk, Y)",
                "call -> done :: a(clerk, Y), a(clerk, Z)",
                20,
                "room for only 1 in the role `clerk`. (Rule S10.)",
            ),
            ("cast(clerk, 1, 1).", "", 16, "not in the cast of `call`. (Rule S10.)"),
            ("exit :: a(clerk, Y)", "exit :: a(clerk, Z)", 21, "`Z` is on no arc into `done`. (Rule S11.)"),
            (
                "a(caller, Y).\n  done -> exit :: a(clerk, Y) ; a(caller, Y)",
                "a(caller, Z).\n  done -> exit :: a(clerk, Y), a(caller, Z)",
                19,
                "no choice of targets that `done` allows. (Rule S11.)",
            ),
            ("new(call)", "all(call)", 7, "never begins. (Rule S12.)"),
            (
                "  connect -> one(call) :: a(caller, X).\n",
                "",
                8,
                "bring a `caller` from `entry` to `call`. (Rule S12.)",
            ),
            (
                "call -> done :: a(clerk, Y) ; ",
                "call -> done :: ",
                8,
                "take a `clerk` from `call` to `exit`. (Rule S12.)",
            ),
            ("inform(answer) to a(caller, C)", "inform(hello) to a(caller, C)", 6, "never applies. (Rule S13.)"),
            ("call, inform(thanks))", "call, inform(bye))", 6, "nobody could meet this. (Rule S13.)"),
        ],
    );
}

#[test]
fn slips_of_syntax_are_located() {
    check(
        Severity::Error,
        &[
            ("institution desk.", "", 1, "Expected `institution Name.`"),
            ("scene call.", "scen call.", 7, "Expected `scene` here"),
            ("connect is xor", "connect is either", 14, "`transition Name is and.`"),
            ("inform(thanks) to all(clerk)", "inform(thanks) all(clerk)", 12, "Expected `to`"),
            ("new(call)", "call", 16, "Expected a target"),
            ("cast(clerk, 1, 1).", "cast(clerk, 1).", 8, "Expected `cast(Role, Min, Max)`"),
        ],
    );
}

#[test]
fn each_warning_is_given() {
    check(
        Severity::Warning,
        &[
            (
                "talking -> over :: after 9",
                "talking -> over :: a(caller, C) says inform(thanks) to all(clerk)",
                13,
                "An earlier move",
            ),
            ("  talking -> over :: after 9.\n", "", 7, "no timeout at `talking`"),
            ("  connect -> exit :: a(caller, X).\n", "", 14, "no arc to `exit`"),
            (
                "entry -> connect :: a(clerk, X) ;",
                "entry -> connect :: a(clerk, X), a(caller, Z) ; a(caller, Z) ;",
                14,
                "cross it together",
            ),
            ("talking -> over :: after", "talking -> talking :: after", 13, "Timeouts alone lead from `talking`"),
            ("role caller.", "role caller. role ghost.", 3, "uses the role `ghost`"),
            (" do add(calls, 1)", "", 5, "uses the property `calls`"),
        ],
    );
}
