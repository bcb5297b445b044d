//! Compares seeded random constraints with SWI-Prolog's clpfd. `COLLOQUY_CONSTRAINTS=10000` tries more.

use std::process::Command;

use api::{MoveKind, Outcome};
use oorandom::Rand32;

use crate::support::*;

const VARIABLES: [&str; 3] = ["X", "Y", "Z"];
const RELATIONS: [&str; 6] = ["#=", "#\\=", "#<", "#=<", "#>", "#>="];

struct Dice(Rand32);

impl Dice {
    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.0.rand_range(0..(high - low + 1) as u32) as i32
    }

    fn one_of(&mut self, options: &[&'static str]) -> &'static str {
        options[self.0.rand_range(0..options.len() as u32) as usize]
    }

    fn domain(&mut self) -> String {
        let (low, middle, gap) = (self.between(-7, 2), self.between(0, 7), self.between(1, 3));
        match self.between(0, 2) {
            0 => format!("{low}.. {} \\/ {}.. {}", low + middle, low + middle + gap, low + middle + 2 * gap),
            _ => format!("{low}.. {}", low + middle + gap),
        }
    }

    fn expression(&mut self, depth: i32) -> String {
        match self.between(if depth == 0 { 0 } else { 2 }, if depth == 0 { 3 } else { 9 }) {
            0..=2 => self.one_of(&VARIABLES).into(),
            3 => format!("({})", self.between(-4, 6)),
            4 => format!("{}({})", self.one_of(&["abs", "-"]), self.expression(depth - 1)),
            5 => format!("{}({}, {})", self.one_of(&["min", "max"]), self.expression(depth - 1), self.expression(0)),
            _ => {
                let operator = self.one_of(&["+", "+", "-", "-", "*", "*", "div", "mod", "rem"]);
                format!("({} {operator} {})", self.expression(depth - 1), self.expression(depth - 1))
            }
        }
    }

    /// Domains and relations in any order, so that some relations are posted while their variables are unbounded.
    fn any_goals(&mut self) -> Vec<String> {
        let mut goals = Vec::from(VARIABLES.map(|variable| format!("{variable} in {}", self.domain())));
        for _ in 0..self.between(1, 3) {
            let [left, right] = [self.between(0, 2), self.between(0, 1)].map(|depth| self.expression(depth));
            let goal = match self.between(0, 15) {
                0 => format!("{} = {}", self.one_of(&VARIABLES), self.one_of(&VARIABLES)),
                1 => format!("[X, Z] ins {}", self.one_of(&["inf..3", "-2..sup", "inf.. -1 \\/ 1..sup"])),
                _ => format!("{left} {} {right}", self.one_of(&RELATIONS)),
            };
            goals.insert(self.between(0, goals.len() as i32) as usize, goal);
        }
        goals
    }

    /// Goals for which both solvers leave exactly the values that are part of a solution.
    fn simple_goals(&mut self) -> Vec<String> {
        let mut goals = Vec::from(VARIABLES.map(|variable| format!("{variable} in {}", self.domain())));
        // clpfd does not always carry a gap across `X #= Y + 1`.
        let first = self.one_of(&RELATIONS[1..]);
        let [second, third] = [(); 2].map(|()| self.one_of(&RELATIONS));
        goals.push(format!("X {first} Y + {}", self.between(1, 3)));
        goals.push(format!("Y {second} Z"));
        goals.push(format!("{} {third} {}", self.one_of(&VARIABLES), self.between(-3, 4)));
        goals
    }
}

/// Each problem's goals, and what Prolog prints when it runs `report` on them as `Goals`.
fn ask_prolog(name: &str, goals: fn(&mut Dice) -> Vec<String>, report: &str) -> Vec<(Vec<String>, String)> {
    let count = std::env::var("COLLOQUY_CONSTRAINTS").map_or(500, |count| count.parse().unwrap());
    let problems: Vec<_> = (0..count).map(|seed| goals(&mut Dice(Rand32::new(seed)))).collect();
    let facts: String = problems.iter().map(|goals| format!("problem([X,Y,Z], ({})).\n", goals.join(", "))).collect();
    let main = format!("main :- forall(problem(Variables, Goals), (({report}), nl)).");
    let scratch = format!("{}/{name}.pl", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&scratch, format!(":- use_module(library(clpfd)).\n{facts}{main}\n")).unwrap();
    let prolog = Command::new("swipl").args(["-g", "main", "-t", "halt", &scratch]).output();
    let prolog = prolog.expect("SWI-Prolog is installed");
    assert!(prolog.status.success(), "{}", String::from_utf8_lossy(&prolog.stderr));
    let answers: Vec<_> = String::from_utf8(prolog.stdout).unwrap().lines().map(|line| line.replace(' ', "")).collect();
    assert_eq!(answers.len(), problems.len());
    problems.into_iter().zip(answers).collect()
}

/// What an agent sends after a step for each constraint. It sends nothing if one of them fails.
fn sent_after(constraints: &[String], sends: &str) -> Vec<String> {
    let steps: String = constraints.iter().map(|constraint| format!("null <- {constraint} then\n")).collect();
    let report = run_lcc(&format!("a(r, A) ::\n{steps}{sends}."));
    assert_ne!(report.verdict.outcome, Outcome::Error, "{steps}{:?}", report.verdict);
    let sends = report.steps.iter().filter(|step| step.kind == MoveKind::Send);
    sends.map(|step| step.subject.replace(' ', "")).collect()
}

/// In SWI-Prolog 9.0, `Y in -2..1, Y div -2 #\= 0` loses the solution -2. So clpfd also checks each candidate as a
/// ground goal, and that decides.
#[test]
fn labelling_gives_the_same_solutions_in_the_same_order() {
    let report = "findall(Variables, (Goals, label(Variables)), Labelled), comma_list(Goals, List),
        include(subsumes_term(_ in _), List, Domains),
        findall(Variables, (maplist(call, Domains), label(Variables), Goals), Checked), write(Labelled;Checked)";
    let problems = ask_prolog("solutions", Dice::any_goals, report);
    let mut misses = 0;
    for (goals, answer) in &problems {
        let (labelled, wanted) = answer.split_once(';').unwrap();
        misses += usize::from(labelled != wanted);
        for steps in [&[goals.join(" and ")][..], goals] {
            let found = sent_after(steps, "All => a(r, A) <- findall([X, Y, Z], label([X, Y, Z]), All)");
            assert_eq!(found.first().map_or("[]", String::as_str), wanted, "{steps:?}");
        }
    }
    assert!(misses <= problems.len() / 50, "clpfd disagrees with itself {misses} times");
    let unsolvable = problems.iter().filter(|(_, solutions)| solutions.ends_with(";[]")).count();
    assert!((problems.len() / 10..problems.len() * 2 / 3).contains(&unsolvable), "{unsolvable} have no solution");
}

#[test]
fn simple_constraints_leave_the_same_domains_or_fail_alike() {
    let report = "Goals -> forall(member(V, Variables),
        ((integer(V) -> D = V ; fd_dom(V, D)), write(D), write(;))) ; true";
    for (goals, wanted) in ask_prolog("domains", Dice::simple_goals, report) {
        let sent = sent_after(&goals, "X => a(r, A) then Y => a(r, A) then Z => a(r, A)");
        let found: String = sent.iter().map(|it| format!("{};", it.rsplit("in").next().unwrap())).collect();
        assert_eq!(found, wanted, "{goals:?}");
    }
}
