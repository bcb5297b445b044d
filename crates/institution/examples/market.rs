//! Drives the fish market with a number of buyers for 100,000 operations, and prints their costs as JSON.

#![allow(clippy::disallowed_methods)]

use std::time::Instant;

use colloquy_institution::{Institution, Operation, State};
use model::{Model, Move};
use syntax::FileId;

const OPERATIONS: usize = 100_000;

struct Market {
    institution: Institution,
    state: State,
    /// For each operation: how many agents it reached, and its microseconds.
    costs: Vec<(usize, f64)>,
}

impl Market {
    fn ask(&mut self, lines: &str) {
        for line in lines.split(';') {
            let operation = Operation::from_move(&Move { terms: vec![line.into()], ..Move::default() }).unwrap();
            let start = Instant::now();
            let step = self.institution.apply(&self.state, &operation);
            assert!(step.refused.is_none(), "{line}: {:?}", step.refused);
            let reached = step.hearers().len();
            self.state = step.after;
            self.costs.push((reached, start.elapsed().as_secs_f64() * 1e6));
        }
    }
}

fn mean(costs: &[(usize, f64)], is_broadcast: bool) -> f64 {
    let times =
        Vec::from_iter(costs.iter().filter(|(reached, _)| (*reached > 1) == is_broadcast).map(|(_, time)| time));
    times.iter().copied().sum::<f64>() / times.len() as f64
}

fn main() {
    let buyers: usize = std::env::args().nth(1).and_then(|count| count.parse().ok()).expect("a number of buyers");
    let charter = [(FileId(0), include_str!("../../../examples/fish-market/fish.ei"))];
    let institution = Institution::new(&charter, &[], Default::default(), &mut Vec::new());
    let mut market = Market { state: institution.start(), institution, costs: Vec::new() };
    let arrival = |agent: &str, role: &str, target: &str| {
        format!(
            "access({agent},[{role}]); join({agent},{role}); leave({agent},entry,arrive); select({agent},arrive,[{target} as {role}])"
        )
    };
    market.ask(&format!(
        "start([kim,sam]); {}; {}",
        arrival("kim", "cashier", "new(desk)"),
        arrival("sam", "auctioneer", "new(auction)")
    ));
    for buyer in (0..buyers).map(|number| format!("b{number}")) {
        market.ask(&arrival(&buyer, "buyer", "one(desk,1)"));
        market.ask(&format!("speak({buyer},1,request(deposit(9)),kim); stay({buyer},1,hall); select({buyer},hall,[some(auction,[2]) as buyer])"));
    }
    market.costs.clear();
    for lot in 0.. {
        let (buyer, good, time) = (format!("b{}", lot % buyers), format!("fish({lot})"), lot * 4);
        market.ask(&format!(
            "speak({buyer},1,request(deposit(80)),kim); speak(sam,2,inform(lot({good},90,40)),all(buyer));
             speak(sam,2,inform(offer({good},90)),all(buyer)); time({}); speak(sam,2,inform(offer({good},80)),all(buyer));
             speak({buyer},2,commit(bid({good},80)),sam); time({}); speak(sam,2,declare(sold({good},{buyer},80)),all(buyer));
             speak({buyer},1,request(collect({good})),kim)",
            time + 3,
            time + 4
        ));
        if market.costs.len() >= OPERATIONS {
            break;
        }
    }
    let (costs, tenth) = (&market.costs, OPERATIONS / 10);
    let [early, late] = [&costs[..tenth], &costs[costs.len() - tenth..]].map(|part| mean(part, false));
    println!(
        r#"{{"single": {}, "broadcast": {}, "early": {early}, "late": {late}}}"#,
        mean(costs, false),
        mean(costs, true)
    );
}
