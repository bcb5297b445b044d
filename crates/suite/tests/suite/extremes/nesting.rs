//! Each way to nest, in each kind of file. What stands around a nest counts towards its depth.

use api::Move;

use super::*;

const NESTING: Limit = Limit { most: 256, words: "nested more than 256 deep" };

fn nest(opener: &str, core: &str, closer: &str, depth: usize) -> String {
    format!("{}{core}{}", opener.repeat(depth), closer.repeat(depth))
}

/// The engine loops on a last argument, and recurses on the others.
fn term(depth: usize) -> String {
    nest("f(", "x", ",y)", depth)
}

pub(crate) fn nesting() -> Vec<Case> {
    [in_lcc(), in_acl(), in_institutions()].into_iter().flatten().flatten().collect()
}

fn in_lcc() -> Vec<[Case; 2]> {
    let sent = |name, message: fn(usize) -> String| {
        NESTING.both_sides(name, Some("a.lcc:2"), |depth| {
            lcc(format!("a(r, R) :: M <= a(s, _).\na(s, S) :: {} => a(r, _).", message(depth)))
        })
    };
    let body = |name, body: fn(usize) -> String| {
        NESTING.both_sides(name, Some("a.lcc:2"), |depth| lcc(format!("a(r, R) ::\n{}.", body(depth))))
    };
    let scenario = |name, line: fn(usize) -> String| {
        NESTING.both_sides(name, Some("a.scenario:2"), |depth| {
            let role = "a(r(X), R) :: null <- known(Y).".into();
            Case::of([("lcc", role), ("scenario", format!("known(x). agent p plays r(x).\n{}.", line(depth)))])
        })
    };
    vec![
        sent("a message", term),
        sent("last arguments", |depth| nest("f(", "x", ")", depth)),
        sent("lists", |depth| format!("m({})", nest("[", "x", ",y]", depth - 1))),
        body("groups of `then`", |depth| nest("(", "null", " then null)", depth)),
        body("groups of `or`", |depth| nest("(", "null", " or null)", depth)),
        body("groups of every joiner", |depth| {
            let joiners = [" then null)", " or null)", " else null)"].into_iter().cycle();
            format!("{}null par null{}", "(".repeat(depth), String::from_iter(joiners.take(depth)))
        }),
        body("groups of goals", |depth| format!("null <- {}", nest("(", "true", ", true)", depth - 1))),
        body("goals in goals", |depth| format!("null <- {}", nest("findall(x, ", "true", ", _)", depth - 1))),
        body("negations", |depth| format!("null <- {}fail", "\\+ ".repeat(depth - 1))),
        body("arithmetic", |depth| format!("null <- X is {}", nest("(", "1", " + 1)", depth - 1))),
        body("finite domains", |depth| format!("null <- X #= {} and Y = 1", nest("(", "Y", " + 1)", depth - 1))),
        scenario("knowledge", |depth| format!("known({})", term(depth - 1))),
        scenario("a starting role", |depth| format!("agent q plays r({})", term(depth - 1))),
        scenario("a property", |depth| format!("always calm :: {}", nest("not(", "true", ")", depth))),
        NESTING.both_sides("a term that a run builds", Some("a.lcc:2"), |depth| {
            lcc(format!(
                "deep(0, x). deep(N, f(T, y)) :- N > 0, M is N - 1, deep(M, T). a(r, R) :: M <= a(s, _).
                 a(s, S) :: T => a(r, _) <- deep({depth}, T)."
            ))
        }),
        NESTING.both_sides("a typed answer", None, |depth| {
            let values = Some(vec![("X".into(), term(depth))]);
            let answer = Move::answer("r".into(), "wants/1".into(), "wants(X)".into(), values);
            lcc("a(r, R) :: null <- wants(X).".into()).typing(answer)
        }),
    ]
}

fn in_acl() -> Vec<[Case; 2]> {
    let meaning = |name, meaning: fn(usize) -> String| {
        NESTING.both_sides(name, Some("a.acl:6"), |depth| acl_meaning(&meaning(depth)))
    };
    vec![
        meaning("ACL terms", |depth| format!("x := {}", term(depth).replace('x', "z"))),
        meaning("ACL sums", |depth| format!("x := {}", nest("(", "1", " + 1)", depth))),
        meaning("ACL sets", |depth| format!("x := {}", nest("{", "z", ",y}", depth))),
        meaning("ACL bindings", |depth| format!("x := {}", nest("{y=", "z", "}", depth))),
        meaning("ACL attitudes", |depth| format!("{}rain", "believe S ".repeat(depth))),
        meaning("ACL negations", |depth| format!("if {}1 = 1 then x := 1", "not ".repeat(depth - 1))),
        meaning("ACL conditions", |depth| format!("if {} then x := 1", nest("(", "1 = 1", " and 2 = 2)", depth - 1))),
        meaning("ACL groups", |depth| nest("(", "x := 1", "; y := 2)", depth)),
        meaning("ACL statements under `if`", |depth| format!("{}x := 1", "if 1 = 1 then ".repeat(depth))),
        meaning("an ACL value that a run builds", |depth| format!("x := z; {}", "x := f(#x);".repeat(depth))),
        NESTING.both_sides("ACL rules", Some("a.acl:3"), |depth| {
            acl_rules(&format!("{}permitted Ben, say(Ann);", "if 1 = 1 then ".repeat(depth - 1)))
        }),
        NESTING.both_sides("an ACL script", Some("a.script:2"), |depth| {
            acl(ONCE, "count := 1", &format!("Ben, Ann, say, {}, 1", term(depth)))
        }),
        NESTING.both_sides("a typed act", None, |depth| {
            acl(ONCE, "count := 1", "").typing(Move::act(["Ben", "Ann", "say", &term(depth), "1"]))
        }),
    ]
}

fn in_institutions() -> Vec<[Case; 2]> {
    const KEEP: &str = "do set(kept, X)";
    vec![
        NESTING.both_sides("a property's default", Some("a.ei:2"), |depth| institution(&term(depth), KEEP, "")),
        NESTING.both_sides("a guard", Some("a.ei:5"), |depth| {
            institution("0", &format!("if {}", nest("not(", "true", ")", depth)), &tell("x"))
        }),
        NESTING.both_sides("an action", Some("a.ei:5"), |depth| {
            institution("0", &format!("do set(kept, {})", term(depth - 1)), &tell("x"))
        }),
        NESTING.both_sides("an institution's script", Some("a.script:4"), |depth| {
            institution("0", KEEP, &tell(&term(depth - 2)))
        }),
        NESTING.both_sides("a typed operation", None, |depth| {
            institution("0", KEEP, "").typing(Move::operation(&tell(&term(depth - 2))))
        }),
    ]
}
