//! Random protocols in which a hub deals with a crowd. Many tell its members apart, in ways that are easy to miss.

use crate::dice::Dice;

/// Each gives `W` a value. `Ps` is from `peers`, `Came` has the voters, latest first, and `seen/2` their votes.
const CHOICES: [&str; 32] = [
    "member(W, Ps)",
    "select(W, Ps, Rest) and Rest \\= []",
    "Came = [W|_]",
    "reverse(Came, [W|_])",
    "seen(W, 1)",
    "retract(seen(W, _))",
    "seen(W, V) and not((seen(_, U), U @> V))",
    "findall(P, seen(P, 1), W)",
    "findall(P, seen(P, 2), L) and length(L, K) and K < 2 and member(W, L)",
    "findall(P, seen(P, 1), [W])",
    "member(W, Ps) and forall(member(P, Ps), seen(P, _))",
    "member(W, Ps) and (seen(_, 1) -> true ; seen(W, 2))",
    "Ps = [W|_]",
    "nth1(2, Ps, W)",
    "append(_, [W], Ps)",
    "head(Ps, W)",
    "once(member(W, Ps))",
    "memberchk(W, Ps)",
    "(seen(W, _) -> true ; fail)",
    "first(W)",
    "findall(P, seen(P, _), [W|_])",
    "findall(P, member(P, Ps), L) and L == Came and member(W, Came) and Came = [W|_]",
    "msort(Came, [W|_])",
    "member(W, Ps) and member(X, Ps) and W @< X",
    "member(W, Came) and member(X, Came) and compare(>, f(W), f(X))",
    "forall(member(P, Ps), (retractall(last(_)), assert(last(P)))) and last(W)",
    "forall(seen(P, _), note(P)) and last(W)",
    "member(W, Ps) and member(X, Ps) and G =.. ['@<', W, X] and call(G)",
    "W = worker1",
    "W = worker2 and seen(W, _)",
    "member(W, Ps) and (not((seen(_, V), seen(_, U), V \\= U, V > 0)) -> true ; true)",
    "(\\+ (seen(_, V), seen(_, U), V \\= U, V > 0) ; true) and member(W, Ps)",
];

/// How many of the first choices treat all workers alike.
const FAIR_CHOICES: usize = 12;

const RULES: &str = "head([X|_], X). first(X) :- seen(X, _), !. note(X) :- retractall(last(_)), assert(last(X)).
seen(_, _) :- fail. last(_) :- fail.";

/// How a worker goes on once it has voted.
const SEQUELS: [&str; 11] = [
    "(win <= a(_, H) or over <= a(_, H))",
    "(win <= a(_, H) else over <= a(_, H))",
    "(win <= a(_, H) then thanks => a(_, H) or null)",
    "(win <= a(_, H) par over <= a(_, H))",
    "(win <= a(_, H) or after(1))",
    "((win <= a(_, H) then never <= a(_, H)) else null)",
    "((null <- now(T) and T > 0 then never <= a(_, H)) or (null <- now(0)))",
    "hello => a(worker, _) then (hello <= a(_, _) or win <= a(_, _))",
    "hello(V) => a(worker, Os) <- peers(worker, Os) then (assert(met(O)) <- hello(1) <= a(_, O) or over <= a(_, _))",
    "((null <- V = 1 then a(pinger, W)) or (null <- V \\= 1 then win <= a(_, H)))",
    "(win <= a(_, H) then a(pinger, W) or over <= a(_, H))",
];

const GOALS: [&str; 16] = [
    "sent(hub, win, A), sent(A, vote(1), hub), sent(_, vote(2), hub)",
    "sent(hub, win, A), sent(A, vote(2), hub), sent(_, vote(1), hub)",
    "sent(hub, win, A), before(sent(A, vote(_), hub), sent(_, vote(_), hub))",
    "sent(hub, win, A), before(sent(_, vote(_), hub), sent(A, vote(_), hub))",
    "finished(hub)",
    "sent(_, vote(_), _)",
    "finished(A), A \\= hub, not(finished(hub))",
    "waiting(A, win), waiting(A, over)",
    "waiting(hub, vote(1)), waiting(hub, vote(2))",
    "finished(A), waiting(A, win)",
    "knows(hub, seen(A, 1)), knows(hub, seen(B, 2)), finished(B), not(finished(A))",
    "knows(A, met(B)), knows(B, met(A))",
    "findall(A, sent(A, vote(1), _), As), length(As, 2)",
    "sent(hub, win, worker2)",
    "crashed(A), sent(hub, win, A)",
    "plays(A, pinger), not(plays(hub, gathering))",
];

const PROMISES: [&str; 6] = [
    "sent(A, vote(_), hub) leads_to sent(hub, over, A)",
    "sent(A, vote(1), hub) leads_to sent(hub, win, A)",
    "sent(hub, win, A) leads_to finished(A)",
    "sent(A, ping, _) leads_to sent(_, pong, A)",
    "sent(A, hello, B) leads_to (finished(A) ; finished(B))",
    "findall(A, finished(A), As), As = [_] leads_to finished(hub)",
];

pub(crate) fn project(dice: &mut Dice) -> String {
    project_with("", dice)
}

/// The hub's choice, or else the workers' sequel, has this text if any does.
pub(crate) fn project_with(wanted: &str, dice: &mut Dice) -> String {
    let choices = dice.pick(&[&CHOICES[..FAIR_CHOICES], &CHOICES[FAIR_CHOICES..]]);
    let mut pick = |all: &[&'static str], usual: &[&'static str]| {
        let fitting = Vec::from_iter(all.iter().copied().filter(|it| !wanted.is_empty() && it.contains(wanted)));
        dice.pick(if fitting.is_empty() { usual } else { &fitting })
    };
    let (choice, sequel) = (pick(&CHOICES, choices), pick(&SEQUELS, &SEQUELS));
    let (call, answer) = dice.pick(&[("go => a(worker, Ps)", "go <= a(hub, H)"), ("null", "null <- H = hub")]);
    let patience = dice.pick(&["Waiting = []", "Waiting = []", "Came \\= []", "length(Waiting, Left) and Left < 2"]);
    let votes = if choice.contains("V > 0") { dice.pick(&["[1, odd]", "[odd, 1]", "[2, 1, z]"]) } else { "[1, 2]" };
    let crowd = 2 + dice.below(3) / 2;
    let cast = match dice.below(6) {
        5 => "agent worker1 plays worker. likes(1). agent worker2 plays worker. likes(2).".into(),
        _ => format!("likes(V) :- member(V, {votes}). agents {crowd} play worker."),
    };
    let extra = match dice.below(8) {
        _ if sequel.contains("pinger") => "agent echo plays ponger.",
        6 => "agent early plays teller. agent late plays listener.",
        7 => "agent top plays spinner.",
        _ => "",
    };
    let faults = dice.pick(&["", "", "", "", "lose(1)", "duplicate(1)", "crash(1)"]);
    let clocks = ["clock(2, urgent).", "clock(forever, urgent).", "clock(1).", "clock(forever)."];
    let clock = if sequel.contains("after") || sequel.contains("now") { dice.pick(&clocks) } else { "" };
    let network = dice.pick(&["", "network(fifo)."]);
    let properties = [
        format!("always safe :: not(({})).", dice.pick(&GOALS)),
        format!("sometimes one :: {}.", dice.pick(&GOALS[..2])),
        format!("sometimes other :: {}.", dice.pick(&GOALS)),
        format!("eventually live1 :: {}.", dice.pick(&GOALS[2..8])),
        // It keeps one worker in its place, and two more are needed to change places.
        if crowd > 2 { format!("whenever live2 :: {}.", dice.pick(&PROMISES)) } else { String::new() },
    ];
    let fewest = dice.pick(&[0, 0, 1, 3]);
    let properties = Vec::from_iter(properties.into_iter().filter(|_| dice.below(4) >= fewest)).join("\n");
    let bound = if dice.below(10) == 9 { "bound :: not(sent(_, thanks, _)), not(waiting(_, hello))." } else { "" };
    format!(
        "a(hub, H) :: {call} <- peers(worker, Ps) then a(gathering(Ps, Ps, []), H).
a(gathering(Ps, Waiting, Came), H) ::
  (assert(seen(Q, Vote)) <- vote(Vote) <= a(_, Q) <- select(Q, Waiting, Others) then a(gathering(Ps, Others, [Q|Came]), H))
  or (null <- {patience} then win => a(_, W) <- {choice} then over => a(_, Ps)).
a(worker, W) :: {answer} then vote(V) => a(_, H) <- likes(V) then {sequel}.
a(pinger, W) :: ping => a(ponger, E) then pong <= a(_, E) then a(pinger, W).
a(ponger, E) :: ping <= a(_, W) then pong => a(_, W) then a(ponger, E).
a(spinner, S) :: null then null then a(spinner, S).
a(teller, T) :: tip => a(listener, _).
a(listener, L) :: tip <= a(_, _) else (null then never <= a(_, _)).
{RULES}
faults([{faults}]). {clock} {network}
{properties} {bound}
{cast} agent hub plays hub. {extra}"
    )
}
