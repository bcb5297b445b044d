//! Random LCC protocols that always end, within what `reference/lcc.pl` reads.
//!
//! Messages are dealt out in matching pairs, so that runs go some way. Each agent's share is then folded into choices,
//! `par`s, loops and called roles, which is what makes them go wrong in varied ways.

use crate::dice::Dice;

const SERVER: &str = "a(server(Served), Me) ::
    ask(R, X) <= a(_, P) then m0(X) => a(R, P) then Again.";

const KNOWLEDGE: &str = "colour(red). colour(green). colour(blue).
total([], 0).
total([H|T], S) :- total(T, R), S is R + H.";

/// Each gives `V` a value. `N` is an integer in every role.
const MAKERS: [&str; 16] = [
    "V = N",
    "V is N * 3 - 1",
    "V is max(N, 2) mod 2",
    "member(V, [1, b, f(2)])",
    "between(0, 3, V) and V > N",
    "colour(V) and V \\== red",
    "own(V)",
    "seen(V)",
    "retract(seen(V))",
    "findall(W, seen(W), V)",
    "(N > 1 -> V = high ; V = low)",
    "(own(V) ; colour(V))",
    "total([N, 2, 3], V)",
    "append(V, [_], [1, 2, 3])",
    "msort([c, 2, f(N), a, 2], V)",
    "select(N, [0, 1, 2], W) and reverse(W, V)",
];

const TESTS: [&str; 8] = [
    "true",
    "N >= 0",
    "N > 0",
    "not(seen(1))",
    "forall(seen(W), integer(W))",
    "assert(seen(N))",
    "assert(seen(7)) and N =:= 1",
    "peers(r0, W) and length(W, 1)",
];

pub(crate) fn protocol(dice: &mut Dice) -> String {
    Generator { dice, clauses: Vec::new(), names: 0 }.protocol()
}

struct Generator<'a> {
    dice: &'a mut Dice,
    clauses: Vec<String>,
    names: usize,
}

impl Generator<'_> {
    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// One of the goals, with variables of its own.
    fn goal(&mut self, goals: &[&str], value: &str) -> String {
        self.dice.pick(goals).replace('V', value).replace('W', &self.fresh("W"))
    }

    fn protocol(mut self) -> String {
        let agents = 2 + self.dice.below(3);
        let mut shares = vec![Vec::new(); agents];
        for _ in 0..2 + self.dice.below(8) {
            self.deal(&mut shares);
        }
        let mut cast = String::from("agent desk plays server(0).\n");
        for (agent, share) in shares.iter().enumerate() {
            let body = self.fold(share);
            self.clauses.push(format!("a(r{agent}(N), Me) :: {body}."));
            cast += &format!("agent p{agent} plays r{agent}({}). own({agent}). own(k{agent}).\n", self.dice.below(3));
        }
        let again = ["a(server(Served), Me)", "a(server(0), Me)", "null <- M is Served + 1 then a(server(M), Me)"];
        let server = SERVER.replace("Again", self.dice.pick(&again));
        let settings =
            [self.dice.pick(&["", "network(fifo)."]), self.dice.pick(&["", "may_wait(server(_))."])].join(" ");
        // A rule that always fails keeps `seen` from being an open constraint.
        format!("{}\n{server}\n{KNOWLEDGE}\nseen(_) :- fail.\n{settings}\n{cast}", self.clauses.join("\n"))
    }

    /// Adds one message to the shares of its sender and its receivers.
    fn deal(&mut self, shares: &mut [Vec<String>]) {
        let from = self.dice.below(shares.len());
        let to = (from + 1 + self.dice.below(shares.len() - 1)) % shares.len();
        let (name, value, taken) = (format!("m{}", self.dice.below(3)), self.fresh("X"), self.fresh("X"));
        let maker = self.goal(&MAKERS, &value);
        let receive = match self.dice.below(8) {
            0 => format!("seen_from({taken}) <- {name}(f(_)) <= a(r{from}, {taken})"),
            1 => format!("assert(seen(1)) <- {name}({taken}) <= a(r{from}(_), p{from})"),
            2 => format!("{name}({taken}) <= a(r{from}(N), _)"),
            3 => format!("{name}({taken}) <= a(_, _) <- {}", self.goal(&TESTS, "")),
            _ => format!("{name}({taken}) <= a(r{from}, {})", self.fresh("P")),
        };
        let send = match self.dice.below(8) {
            0 => {
                shares[from].push(format!("ask(r{from}, {value}) => a(server, desk) <- {maker}"));
                return shares[from].push(format!("m0({taken}) <= a(server, _)"));
            }
            1 => format!("{name}(f({value})) => a(r{to}, [p{to}]) <- {maker}"),
            2 => format!("{name}({value}) => a(r{to}(_), {})", self.fresh("P")),
            // It passes on what its clause last took or sent, if anything.
            3 => format!("{name}(Kept) => a(r{to}, p{to})"),
            _ => format!("{name}({value}) => a(r{to}, p{to}) <- {maker}"),
        };
        let is_kept = receive.starts_with('m') && self.dice.below(3) == 0;
        shares[to].push(if is_kept { receive.replace(&taken, "Kept") } else { receive });
        shares[from].push(send);
    }

    fn fold(&mut self, steps: &[String]) -> String {
        let body = match steps {
            [] => "null".into(),
            [only] => format!("({only})"),
            _ => {
                let (first, second) = steps.split_at(1 + self.dice.below(steps.len() - 1));
                let joiner = self.dice.pick(&["then", "then", "then", "then", "par", "par", "or"]);
                format!("({} {joiner} {})", self.fold(first), self.fold(second))
            }
        };
        let (role, test, next) = (self.fresh("sub"), self.goal(&TESTS, ""), self.fresh("M"));
        let (clauses, call) = match self.dice.below(14) {
            0 => return format!("({body} or (null <- {test}))"),
            1 => return format!("(((null <- {test}) then {body}) or null)"),
            2 => (format!("a({role}(N), Me) :: {body}."), format!("a({role}(N), Me)")),
            3 => (format!("a({role}(N), Me) :: {body}."), format!("(a({role}(N), Me) <- {test})")),
            4 => {
                (format!("a({role}(N, 0), Me) :: null. a({role}(N, _), Me) :: {body}."), format!("a({role}(N, N), Me)"))
            }
            5 => {
                let again = format!("(a({role}({next}), Me) <- N > 0 and {next} is N - 1) or null");
                (format!("a({role}(N), Me) :: {body} then ({again})."), format!("a({role}(N), Me)"))
            }
            _ => return body,
        };
        self.clauses.push(clauses);
        call
    }
}
