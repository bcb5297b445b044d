//! The limits on how many there are of something.

use api::{MAX_PROJECT_BYTES, Options};

use super::*;

const TEXT: Limit = Limit { most: MAX_PROJECT_BYTES, words: "2 MB" };
const AGENTS: Limit = Limit { most: 1_000, words: "1000" };
const STEPS: Limit = Limit { most: 10_000, words: "limit of steps" };
const INFERENCES: Limit = Limit { most: 1_000_000, words: "limit of 1000000 inferences" };
const SOLUTIONS: Limit = Limit { most: 10_000, words: "10000" };
const CLAUSES: Limit = Limit { most: 2_000, words: "2000 clauses" };
const STATES: Limit = Limit { most: 5_000_000, words: "5,000,000" };

/// How many operations [`institution`] has made before its caller's.
const OPENING: usize = 9;

pub(crate) fn counts() -> Vec<Case> {
    [text(), agents(), steps(), constraints()].into_iter().flatten().flatten().collect()
}

fn text() -> Vec<[Case; 2]> {
    let padded = |name, place, case: fn() -> Case| {
        TEXT.both_sides(name, Some(place), |bytes| {
            let mut case = case();
            let room = bytes - case.setup.files.iter().map(|file| file.text.len()).sum::<usize>();
            case.setup.files[0].text += &format!("\n%{}", "x".repeat(room - 2));
            case
        })
    };
    vec![
        padded("LCC's text", "a.lcc:1", || lcc("a(r, R) :: null.".into())),
        padded("an ACL's text", "a.script:1", || acl_meaning("")),
        padded("an institution's text", "a.script:1", || institution("0", "", "")),
        CLAUSES.both_sides("an institution's clauses", Some("a.ei:14"), |count| {
            let mut case = institution("0", "", "");
            let charter = &mut case.setup.files[0].text;
            *charter +=
                &format!("\n{}", joined(count - charter.matches('.').count(), " ", |n| format!("property p{n} = 0.")));
            case
        }),
    ]
}

fn agents() -> Vec<[Case; 2]> {
    // One agent moves, and the rest wait for it.
    let cast = |name, others: fn(usize) -> String| {
        AGENTS.both_sides(name, Some("a.lcc:2"), |count| {
            lcc(format!("a(s, S) :: null or m => a(_, _) <- fail. a(r, R) :: m <= a(s, _).\n{}", others(count - 1)))
        })
    };
    vec![
        cast("agents one by one", |count| {
            format!("agent s plays s. {}", joined(count, " ", |n| format!("agent p{n} plays r.")))
        }),
        cast("agents in a crowd", |count| format!("agent s plays s. agents {count} play r.")),
        cast("agents for roles", |count| joined(count - 1, " ", |n| format!("a(r{n}, R) :: m <= a(s, _)."))),
        AGENTS.both_sides("agents in an ACL", Some("a.script:2"), |count| {
            let hearers = joined(count - 2, ",", |n| format!("P{n}"));
            acl("", "", &format!("Ann, {{{hearers}}}, say, null, 2"))
        }),
        AGENTS.both_sides("agents in an institution", None, |count| {
            institution("0", "", &joined(count - 2, " ", |n| format!("access(p{n}, [caller])."))).unsearched()
        }),
    ]
}

fn steps() -> Vec<[Case; 2]> {
    let countdown = |count: usize| {
        let role = "a(r(N), R) :: a(r(M), R) <- N > 0 and M is N - 1 or null <- N = 0.";
        lcc(format!("{role} agent p plays r({}).", count - 1))
    };
    vec![
        STEPS.both_sides("LCC's steps", None, countdown),
        Limit { most: 100_000, ..STEPS }.both_sides("a raised limit of steps", None, |count| {
            countdown(count).with(Options { max_steps: 100_000, ..Options::default() }).unsearched()
        }),
        STEPS.both_sides("an ACL's steps", None, |count| {
            acl("permitted Ben, say(Ann);", "", &joined(count - 1, "\n", |_| SAY.into()))
        }),
        STEPS.both_sides("an institution's steps", None, |count| {
            institution("0", "", &joined(count - OPENING, "\n", |_| tell("x")))
        }),
    ]
}

fn constraints() -> Vec<[Case; 2]> {
    /// Each goal is one inference, and so is each number that `between` gives.
    fn busy(inferences: usize) -> String {
        format!("between(1, {0}, N), N >= {0}{1}", (inferences - 1) / 2, ", true".repeat((inferences - 1) % 2))
    }
    vec![
        INFERENCES.both_sides("a constraint's inferences", Some("a.lcc:2"), |count| {
            lcc(format!("a(r, R) ::\nnull <- {}.", busy(count)))
        }),
        INFERENCES.both_sides("a guard's inferences", None, |count| {
            institution("0", &format!("if {}", busy(count)), &tell("x"))
        }),
        SOLUTIONS.both_sides("solutions", Some("a.lcc:2"), |count| {
            let die = lcc(format!("a(r, R) ::\nnull <- between(1, {count}, N)."));
            die.with(Options { seed: Some(1), ..Options::default() })
        }),
    ]
}

/// Two agents count alone, so the states are the product of theirs. Only the search meets this limit.
pub(crate) fn states() -> Vec<Case> {
    let case = |count: usize| {
        let own = (2..).take_while(|factor| factor * factor <= count).filter(|factor| count.is_multiple_of(*factor));
        let own = own.last().expect("neither number is prime");
        lcc(format!(
            "a(r(N), R) :: a(r(M), R) <- N > 1 and M is N - 1. agent p plays r({own}). agent q plays r({}).",
            count / own
        ))
    };
    STATES.both_sides("states", None, case).into()
}
