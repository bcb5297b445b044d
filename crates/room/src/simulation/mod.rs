//! Seeded schedules with loss, duplication, reordering, crashes, freezes and thaws.
//!
//! `COLLOQUY_SCHEDULES` sets how many there are, shared among the projects. A failure names its seed.

mod schedule;
mod world;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use acl::Acl;
use api::room::{Method, Pace};
use explore::{Settings, Timeline};
use lcc::Lcc;
use model::{Model, Move, MoveKind, Outcome};
use oorandom::Rand32;
use scenario::ScenarioReader;
use syntax::{FileId, has_errors};

use self::schedule::HECKLER;
use self::world::{Sabotage, World};
use crate::wire::{Record, RecordItem};
use crate::{RoomConfig, wire};

const AUCTION: &str = concat!(
    include_str!("../../../../examples/lcc-auction/auction.lcc"),
    include_str!("../../../../examples/lcc-auction/auction.scenario")
);
/// Equal messages, a send to several, a send to itself, and variables that travel.
const FLOOD: &str = "network(fifo).
    a(source(N), A) :: (drop(_, 1.5, \"s\") => a(sink, [cat, dan]) <- N > 0 and M is N - 1 then a(source(M), A)) or
        (done => a(source, A) <- N =:= 0 then done <= a(source, A)).
    a(sink, B) :: drop(X, _, _) <= a(source, _) <- X = x then a(sink, B).
    agent ann plays source(3). agent ben plays source(4). agent cat plays sink. agent dan plays sink.";
/// Which question is asked first depends on whose letter comes first.
const JUDGE: &str = "a(entrant, A) :: entry(A) => a(judge, jo) then mark <= a(judge, jo).
    a(judge, J) :: judged(A) <- entry(A) <= a(entrant, A) <- likes(A) then mark => a(entrant, A) then a(judge, J).
    agent jo plays judge. agent ann plays entrant. agent ben plays entrant. agent cat plays entrant.";
/// Linear, with silent moves after a send, a `par`, a call that returns, and a variable that is bound much later.
const DIALOGUE: &str = "a(asker(N), A) :: ask(N, Open) => a(teller, B) then null <- assert(asked(N)) then
        (a(listener(Open), A) par null <- N > 0) then (a(asker(M), A) <- N > 1 and M is N - 1 or null <- N =< 1).
    a(listener(X), A) :: heard(X) <- tell(X) <= a(teller, _).
    a(teller, B) :: ask(N, _) <= a(asker, A) then tell([N, s(s(0))]) => a(asker, A) then a(teller, B).
    agent ben plays teller. agent ann plays asker(4).";

const SETTINGS: Settings = Settings { seed: None, max_steps: 10_000 };
const PROJECTS: u64 = 6;

fn lcc(text: &str, assumes: bool) -> Lcc {
    let mut reader = ScenarioReader::default();
    reader.read(FileId(0), text);
    let (scenario, definitions, mut diagnostics) = reader.finish();
    let lcc = Lcc::new(&definitions, scenario, assumes, &mut diagnostics);
    assert!(!has_errors(&diagnostics), "{diagnostics:?}");
    lcc
}

fn table1() -> Acl {
    let mut acl = Acl::default();
    acl.read_specification(FileId(0), include_str!("../../../../examples/table1/auction.acl"));
    acl.read_specification(FileId(1), "speech-act-semantics [remark] C");
    acl.read_script(FileId(2), include_str!("../../../../examples/table1/table1.script"));
    acl
}

/// Who sent, took or said what, in no particular order. Each project here gives the same however it is scheduled.
fn traffic(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    let kinds = [MoveKind::Send, MoveKind::Receive, MoveKind::Act, MoveKind::Tick].map(MoveKind::name);
    let moves = moves.into_iter().filter(|made| kinds.contains(&made.kind.name()));
    let mut lines: Vec<_> =
        moves.map(|made| format!("{:?} {} {:?}", made.actor, made.kind.name(), made.terms)).collect();
    lines.sort();
    lines
}

/// A project, and what a room must make of it.
struct Case<M> {
    model: Rc<M>,
    cast: Vec<String>,
    method: Method,
    traffic: Vec<String>,
    outcome: Outcome,
}

impl<M: Model + 'static> Case<M> {
    /// `reference` is the same project, with every question answered yes.
    fn new(model: M, reference: &M, method: Method) -> Self {
        let Timeline { history, ending, runner, .. } = Timeline::run(reference, SETTINGS, &[]);
        let traffic = traffic(history.steps().iter().map(|step| reference.record(step)));
        let heckler = model.post().is_none().then(|| HECKLER.into());
        let cast = reference.agents(runner.state()).into_iter().chain(heckler).collect();
        Case { model: model.into(), cast, method, traffic, outcome: ending.outcome }
    }

    fn run(&self, seed: u64, sabotage: Sabotage) {
        let mut dice = Rand32::new(seed);
        let terms = RoomConfig {
            room: "room".into(),
            interaction: 1,
            guests: Vec::new(),
            cast: self.cast.clone(),
            people: vec![HECKLER.into()],
            settings: Settings { seed: (dice.rand_range(0..3) == 0).then_some(seed), ..SETTINGS },
            method: self.method,
            pace: Pace { is_paused: false, beat_ms: [0, 0, 100][dice.rand_range(0..3) as usize] },
            protocol: "the protocol".into(),
        };
        let mut world = World::new(self.model.clone(), terms, dice, sabotage);
        let remarks = world.storm();
        let lookers = world.disclose_all_at_once();
        world.calm();

        let mut moves = merged_moves(&world.journal);
        let key = self.replay(&moves);
        for tab in world.tabs.values_mut() {
            assert_eq!(tab.member.outlook().ending.unwrap().outcome, self.outcome);
            assert_eq!(self.model.key(tab.member.trace().1), key, "the trace differs from the journal's");
            assert!(tab.member.coordination.is_faithful(&tab.member.context), "an agent is not where the trace has it");
            assert!(!tab.member.agreement().has_mismatch, "a mismatch was reported");
            assert!(lookers.iter().all(|agent| tab.member.has_looked(*agent)), "a tab was not told who has looked");
        }
        let heard: Vec<_> = moves.extract_if(.., |made| made.actor.as_deref() == Some(HECKLER)).collect();
        for (tab, remark) in &remarks {
            let times = heard.iter().filter(|made| made.terms[2] == remark.terms[2]).count();
            assert!(times == 1 || (times == 0 && !world.tabs.contains_key(tab)), "a remark was made {times} times");
        }
        assert_eq!(traffic(moves), self.traffic, "a message was lost, or took effect twice");
        self.check_link(&mut world, &key);
    }

    /// The key that a single page comes to with exactly these moves.
    fn replay(&self, moves: &[Move]) -> String {
        let mut state = self.model.start();
        for made in moves {
            let step = self.model.resolve(&state, made).unwrap();
            assert_eq!(&self.model.record(&step), made);
            self.model.commit(&mut state, &step);
        }
        self.model.key(&state)
    }

    fn check_link(&self, world: &mut World<M>, key: &str) {
        let member = &mut world.tabs.values_mut().next().unwrap().member;
        let shared = Timeline::run(&*self.model, world.terms.settings, &member.choices()).history;
        let state = shared.state_at(&self.model, member.trace().0.steps().len());
        assert_eq!(self.model.key(&state), key, "a link to the run opens another");
    }

    fn schedules(&self) {
        #[allow(clippy::disallowed_methods)]
        let total = std::env::var("COLLOQUY_SCHEDULES").map_or(300, |count| count.parse::<u64>().unwrap());
        for seed in 0..total.div_ceil(PROJECTS) {
            assert!(self.passes(seed, Sabotage::None), "seed {seed} fails");
        }
    }

    fn passes(&self, seed: u64, sabotage: Sabotage) -> bool {
        catch_unwind(AssertUnwindSafe(|| self.run(seed, sabotage))).is_ok()
    }
}

/// Read from the journal alone, by none of the code that tabs use.
fn merged_moves(journal: &[Vec<String>]) -> Vec<Move> {
    let mut moves = Vec::new();
    for Record { stream, number, deeds, .. } in journal.iter().flatten().map(|text| wire::read(text).unwrap()) {
        moves.extend(deeds.into_iter().filter_map(|deed| match deed {
            RecordItem::Step(stamped) => Some(((stamped.stamp, stream), stamped.made.clone())),
            RecordItem::Act(_, act) => Some(((number as u64, stream), act.made.as_move()?.clone())),
            _ => None,
        }));
    }
    moves.sort_by_key(|(order, _)| *order);
    moves.into_iter().map(|(_, made)| made).collect()
}

fn lcc_case(text: &str, method: Method) -> Case<Lcc> {
    let case = Case::new(lcc(text, false), &lcc(text, true), method);
    assert_eq!(case.outcome, Outcome::Completed);
    case
}

#[test]
fn the_auction() {
    lcc_case(AUCTION, Method::ClausesStay).schedules();
}

#[test]
fn a_flood_of_equal_messages() {
    lcc_case(FLOOD, Method::ClausesStay).schedules();
}

#[test]
fn questions_about_racing_letters() {
    lcc_case(JUDGE, Method::ClausesStay).schedules();
}

#[test]
fn a_dialogue_by_method_2() {
    lcc_case(DIALOGUE, Method::ClausesTravel).schedules();
}

#[test]
fn the_auction_by_method_2_stops_after_one_send() {
    let case = lcc_case(AUCTION, Method::ClausesTravel);
    let first_send = r#"Some("joe") send ["invite_bid(book,40)", "bob"]"#;
    Case { traffic: vec![first_send.into()], outcome: Outcome::Error, ..case }.schedules();
}

#[test]
fn table_1_with_a_heckler() {
    Case::new(table1(), &table1(), Method::ClausesStay).schedules();
}

#[test]
fn it_fails_without_the_duplicate_check_or_the_epoch_check() {
    let (auction, table) =
        (lcc_case(AUCTION, Method::ClausesStay), Case::new(table1(), &table1(), Method::ClausesStay));
    for sabotage in [Sabotage::NoDuplicateCheck, Sabotage::NoEpochCheck] {
        assert!((0..50).any(|seed| !auction.passes(seed, sabotage)));
        assert!((0..50).any(|seed| !table.passes(seed, sabotage)));
    }
}
