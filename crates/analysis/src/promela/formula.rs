//! Turns a property's goals into a Boolean expression, by solving them over every fact that could hold in some state.

use std::collections::BTreeMap;

use logic::{Bindings, Closed, Facts, Functor, Goal, Knowledge, Query, Solver, Term, subgoals, sym};
use verify::{Machines, Watch};

use super::mail::Mail;

const DEEPEST: usize = 200;
const MOST_CASES: usize = 200_000;

pub(super) struct Grounder<'a> {
    machines: &'a Machines,
    common: &'a Knowledge,
    provides: &'a dyn Fn(Functor) -> bool,
    /// Each fact about a state, with the conditions under any of which it holds.
    facts: BTreeMap<Term, Vec<String>>,
    cases: usize,
}

/// The expression, or why there is none.
type Grounded = Result<String, String>;

pub(super) fn any(options: impl IntoIterator<Item = String>) -> String {
    join(options, " || ", "false", "true")
}

pub(super) fn all(parts: impl IntoIterator<Item = String>) -> String {
    join(parts, " && ", "true", "false")
}

fn join(parts: impl IntoIterator<Item = String>, operator: &str, neutral: &str, decisive: &str) -> String {
    let mut parts: Vec<_> = parts.into_iter().filter(|part| part != neutral).collect();
    parts.dedup();
    match &parts[..] {
        _ if parts.iter().any(|part| part == decisive) => decisive.into(),
        [] => neutral.into(),
        [only] => only.clone(),
        _ => format!("({})", parts.join(operator)),
    }
}

pub(super) fn not(formula: String) -> String {
    match &*formula {
        "true" => "false".into(),
        "false" => "true".into(),
        _ => format!("!({formula})"),
    }
}

impl<'a> Grounder<'a> {
    pub(super) fn new(
        machines: &'a Machines,
        mail: &Mail,
        common: &'a Knowledge,
        provides: &'a dyn Fn(Functor) -> bool,
    ) -> Self {
        let mut facts = BTreeMap::<_, Vec<_>>::new();
        let mut add = |fact: &Term, condition: String| facts.entry(fact.clone()).or_default().push(condition);
        for (agent, machine) in machines.agents.iter().enumerate() {
            for (number, state) in machine.states.iter().enumerate() {
                state.facts.iter().for_each(|fact| add(fact, format!("at[{agent}] == {number}")));
            }
            for (number, letter) in machine.letters.iter().enumerate() {
                letter.facts.iter().for_each(|fact| add(fact, mail.is_waiting(agent, number)));
            }
        }
        for time in 0..=machines.latest {
            add(&Term::named("now", [Term::Int(time as i64)]), format!("now_is == {time}"));
        }
        for (number, utterance) in machines.utterances.iter().enumerate() {
            add(&utterance.term, format!("times_sent[{number}] > 0"));
        }
        Grounder { machines, common, provides, facts, cases: 0 }
    }

    pub(super) fn formula(&mut self, goals: &[Goal]) -> Grounded {
        let mut bindings = Bindings::new(0);
        let template = Term::list(Vec::from_iter(goals.iter().map(|goal| goal.term.clone())), Term::NIL);
        let goals = bindings.rename(&template).map_err(|error| error.to_string())?;
        self.cases = 0;
        self.solve(&goals, &mut bindings, 0)
    }

    /// When a list of goals has a solution.
    fn solve(&mut self, goals: &Term, bindings: &mut Bindings, depth: usize) -> Grounded {
        let Some((goal, rest)) = goals.split_list() else { return Ok("true".into()) };
        self.cases += 1;
        if depth > DEEPEST || self.cases > MOST_CASES {
            return Err("it has too many cases".into());
        }
        let goal = &bindings.resolve(goal).map_err(|error| error.to_string())?;
        // Each of these would make one case depend on another.
        let is_impure = |goal: &&Term| matches!(goal.parts(), Some(("!" | "assert" | "retract" | "retractall", _)));
        if let Some(impure) = subgoals(goal).into_iter().find(is_impure) {
            return Err(format!("it uses `{impure}`"));
        }
        let written = Goal { term: goal.clone(), span: Default::default() };
        let asks = |goal: &&Term| goal.functor().is_none_or(|it| (self.provides)(it) || self.common.defines(it));
        let may_call = subgoals(goal).iter().any(asks) || goal.name() == Some(sym::CALL);
        if !may_call || Watch::new([&written].into_iter(), self.common, self.provides).is_empty() {
            return self.solve_outright(goal, rest, bindings, depth);
        }
        let before_rest = |goals: &[Term]| Term::list(goals.to_vec(), rest.clone());
        let mut solve = |goals: Term| self.solve(&goals, bindings, depth + 1);
        match (goal.name().unwrap_or(sym::NIL), goal.arguments()) {
            (sym::COMMA | sym::AND, both @ [_, _]) => solve(before_rest(both)),
            (sym::SEMICOLON | sym::OR, [one, other]) if !matches!(one.name(), Some(sym::IF | sym::SOFT_IF)) => {
                Ok(any([
                    solve(Term::cons(one.clone(), rest.clone()))?,
                    solve(Term::cons(other.clone(), rest.clone()))?,
                ]))
            }
            (sym::NOT | sym::UNPROVABLE, [test]) => {
                Ok(all([not(solve(Term::cons(test.clone(), Term::NIL))?), solve(rest.clone())?]))
            }
            (sym::FORALL, [cases, test]) => {
                let exception = Term::list([cases.clone(), Term::compound(sym::NOT, [test.clone()])], Term::NIL);
                Ok(all([not(solve(exception)?), solve(rest.clone())?]))
            }
            _ => {
                let mut options = Vec::new();
                for (head, body, condition) in self.ways(goal)? {
                    let mark = bindings.mark();
                    let clause = bindings.rename(&Term::cons(head, body)).map_err(|error| error.to_string())?;
                    if let Some((head, body)) = clause.split_list()
                        && bindings.unify(goal, head).unwrap_or(false)
                    {
                        let goals = before_rest(&Vec::from_iter(body.iter_list().cloned()));
                        options.push(all([condition, self.solve(&goals, bindings, depth + 1)?]));
                    }
                    bindings.undo(mark);
                }
                Ok(any(options))
            }
        }
    }

    /// For a goal that asks nothing about the state.
    fn solve_outright(&mut self, goal: &Term, rest: &Term, bindings: &mut Bindings, depth: usize) -> Grounded {
        let (mark, nothing, mut options) = (bindings.mark(), Knowledge::default(), Vec::new());
        let world = Closed { knowledge: [&nothing, self.common], me: None };
        let query = Query { goal: goal.clone(), span: Default::default(), satisfy: false };
        let mut solver = Solver::new(&world, bindings, Facts::default(), vec![query]);
        while solver.next_solution().map_err(|_| format!("`{goal}` cannot be solved"))? {
            options.push(self.solve(rest, solver.solution().0, depth + 1)?);
        }
        drop(solver);
        bindings.undo(mark);
        Ok(any(options))
    }

    /// Each head that the goal might match, with a list of goals and a condition that must then hold.
    fn ways(&self, goal: &Term) -> Result<Vec<(Term, Term, String)>, String> {
        let untranslatable = || {
            format!(
                "Promela has nothing like `{}` over a state",
                goal.functor().map_or(String::new(), |it| it.to_string())
            )
        };
        let functor = goal.functor().ok_or_else(untranslatable)?;
        if self.common.defines(functor) {
            let clauses = self.common.clauses().filter(|(head, _)| head.functor() == Some(functor));
            let way = |(head, body): (&Term, &[Goal])| {
                let has_cut = body.iter().flat_map(|it| subgoals(&it.term)).any(|it| it.name() == Some(sym::CUT));
                let body = Term::list(Vec::from_iter(body.iter().map(|it| it.term.clone())), Term::NIL);
                (!has_cut).then(|| (head.clone(), body, "true".into())).ok_or(format!("`{functor}` has a cut"))
            };
            return clauses.map(way).collect();
        }
        let utterances = || self.machines.utterances.iter().enumerate();
        let fact = |head: Term, condition: String| (head, Term::NIL, condition);
        Ok(match goal.parts().unwrap_or_default() {
            ("sent", [_, _, _, Term::Int(times)]) => {
                let head = |term: &Term| Term::compound(functor.0, [term.arguments(), &[Term::Int(*times)]].concat());
                utterances()
                    .map(|(number, it)| {
                        fact(head(&it.term), format!("times_sent[{number}] >= {}", (*times).clamp(1, i32::MAX.into())))
                    })
                    .collect()
            }
            ("before", _) => {
                let ordered = || utterances().filter(|(_, it)| it.is_ordered);
                let pairs = ordered().flat_map(|first| ordered().map(move |second| (first, second)));
                let pair =
                    |((one, first), (other, second)): ((usize, &verify::Utterance), (usize, &verify::Utterance))| {
                        // The two templates number their variables from the same start.
                        let apart = Bindings::new(first.term.variable_bound()).rename(&second.term);
                        let head =
                            Term::compound(functor.0, [first.term.clone(), apart.unwrap_or(second.term.clone())]);
                        fact(head, format!("(rank[{one}] > 0 && rank[{one}] < rank[{other}])"))
                    };
                pairs.filter(|(first, second)| first.0 != second.0).map(pair).collect()
            }
            // Each of these is a fact of one local state, one letter or the clock. Any other goal needs a translation of its own.
            ("sent" | "waiting" | "plays" | "knows" | "finished" | "crashed" | "now", arguments)
                if (self.provides)(functor) && arguments.len() < 4 =>
            {
                let own = self.facts.iter().filter(|(it, _)| it.functor() == Some(functor));
                own.map(|(head, conditions)| fact(head.clone(), any(conditions.clone()))).collect()
            }
            _ => return Err(untranslatable()),
        })
    }
}
