//! What the person who hosts can do, and what they are shown, with a relay that loses nothing.

use api::File;
use api::class::{HostCommand, Phase, Terms};
use colloquy_class::{GameKey, Host, Invitation, Letter, News, Player, Secret};
use serde_json::json;

const AUCTION: &str = "param(crowd, 2). agent joe plays auctioneer.
agents crowd play bidder. offer(V) :- member(V, [11, 22, 33, 44]).
measure price(P) :: sent(_, sold(_, P), bidder1).";
const STORED: &str = "tests/version-1.json";

fn terms(seats: &[&str], grows: Option<&str>) -> Terms {
    let protocol = include_str!("../../../examples/sealed-bid-auction/sealed.lcc");
    let files = [("a.lcc", protocol), ("b.scenario", AUCTION)]
        .map(|(name, text)| File { name: name.into(), text: text.into() });
    Terms {
        title: "Lots".into(),
        files: files.into(),
        seats: seats.iter().map(|it| it.to_string()).collect(),
        grows: grows.map(String::from),
        players: None,
        rounds: 2,
        seats_in_order: true,
        seed: 7,
        patience_ms: 1_000,
        tick_ms: 1_000,
    }
}

struct Lecture {
    key: GameKey,
    host: Host,
    journal: Vec<Vec<u8>>,
    players: Vec<Player>,
    /// Why players have been turned away.
    partings: Vec<String>,
}

impl Lecture {
    fn new(terms: Terms, names: &[&str]) -> Lecture {
        let (key, journal) = (GameKey::generate(), Vec::new());
        let host = Host::open(&key, (1, false), Some(&terms), &journal).unwrap();
        let mut lecture = Lecture { key, host, journal, players: Vec::new(), partings: Vec::new() };
        names.iter().for_each(|name| lecture.join(name));
        lecture
    }

    fn deliver(&mut self, reply: Option<Letter>) {
        self.journal.extend(self.host.record());
        for Letter { subject, bytes } in reply.into_iter().chain(self.host.letters()) {
            if let Some(News::TurnedAway(why)) =
                self.players.iter_mut().find(|it| it.inbox == subject).unwrap().hear(&bytes)
            {
                self.partings.push(why);
            }
        }
    }

    fn join(&mut self, name: &str) {
        let player = Player::new(&self.key.invitation(""), &Secret::generate(), name);
        let reply = self.host.hear(&player.reminders()[0]);
        self.players.push(player);
        self.deliver(reply);
    }

    fn obey(&mut self, command: HostCommand) -> Result<(), String> {
        self.host.obey(command).map(|()| self.deliver(None))
    }

    fn bid(&mut self, player: usize, amount: u32) {
        let turn = self.players[player].turn().unwrap();
        let chosen = turn["moves"].as_array().unwrap().iter().find(|it| it["message"] == format!("bid({amount})"));
        let answer = json!({ "turn": turn["turn"], "move": chosen.unwrap()["id"] });
        let reply = self.host.hear(&self.players[player].answer(answer).unwrap());
        self.deliver(reply);
    }
}

#[test]
fn the_host_removes_a_player_and_closes_the_lobby() {
    let mut lecture = Lecture::new(terms(&["bidder1", "bidder2"], None), &[]);
    assert_eq!(lecture.obey(HostCommand::StartRound(1)), Err("Nobody has joined.".into()));
    ["ben", "rude", "ann", "A\u{200b}nn "].into_iter().for_each(|name| lecture.join(name));
    lecture.obey(HostCommand::Remove(1)).unwrap();
    lecture.obey(HostCommand::Admit(false)).unwrap();
    lecture.join("late");
    lecture.obey(HostCommand::Admit(true)).unwrap();
    lecture.join("cat");
    lecture.obey(HostCommand::StartRound(1)).unwrap();
    lecture.join("later");
    let reasons = ["that name", "been removed", "closed the lobby", "has started"];
    assert!(lecture.partings.len() == 4 && lecture.partings.iter().zip(reasons).all(|(why, it)| why.contains(it)));
    let groups = lecture.host.class.projection().groups.into_iter().map(|group| group.players.join(" "));
    assert_eq!(Vec::from_iter(groups), ["ann ben", "cat"]);
    assert!(lecture.players[1].view().unwrap().seat.is_none());
    for stale in [HostCommand::Remove(0), HostCommand::StartRound(1), HostCommand::StartRound(2)] {
        assert!(lecture.obey(stale).is_err());
    }
}

#[test]
fn a_cast_grows_to_fit_the_class_and_never_shrinks() {
    for (names, seats) in [(&["a", "b", "c", "d"][..], "4"), (&["a"], "2")] {
        let mut lecture = Lecture::new(terms(&[], Some("bidder")), names);
        lecture.obey(HostCommand::StartRound(1)).unwrap();
        (0..names.len()).for_each(|player| lecture.bid(player, 44));
        let results = lecture.host.class.results(|| true);
        assert_eq!((results.runs.len(), results.runs[0].players.len()), (1, names.len()));
        assert_eq!(results.study[1].points[0].summary.params, [("crowd".into(), seats.into())]);
    }
    let refusal = Host::open(&GameKey::generate(), (1, false), Some(&terms(&[], Some("auctioneer"))), &[[0; 0]; 0]);
    assert!(refusal.err().unwrap().to_string().starts_with("no param says how many play `auctioneer`"));
}

#[test]
fn the_projection_is_the_same_whatever_was_bid_and_by_whom() {
    let projection = |player, amount| {
        let mut lecture = Lecture::new(terms(&["bidder1", "bidder2"], None), &["ann", "ben"]);
        lecture.obey(HostCommand::StartRound(1)).unwrap();
        lecture.bid(player, amount);
        assert!(lecture.host.class.results(|| true).runs.is_empty());
        json!(lecture.host.class.projection())
    };
    assert_eq!(projection(0, 11), projection(1, 44));
    assert_eq!(projection(0, 11)["groups"][0]["answers"], 1);
}

#[test]
fn a_phone_is_not_told_whose_turn_it_is_when_that_is_a_secret() {
    let text = "a(dealer, d) :: spy => a(player, y) then aim(_) <= a(player, _).
        a(player, P) :: spy <= a(dealer, d) then aim(T) => a(dealer, d) <- member(T, [bank, port]).
        agent d plays dealer. agent x plays player. agent y plays player.";
    let files = vec![File { name: "a.lcc".into(), text: text.into() }];
    let mut lecture = Lecture::new(Terms { files, ..terms(&["x", "y"], None) }, &["ann", "ben"]);
    lecture.obey(HostCommand::StartRound(1)).unwrap();
    assert!(lecture.players[1].turn().is_some());
    assert_eq!(lecture.players[0].view().unwrap().seat.as_ref().unwrap().waiting_for, ["others"]);
}

#[test]
fn absent_players_take_every_example_to_its_end_and_a_script_to_its_last_line() {
    for example in share::Example::all() {
        let files = example.snapshot().files;
        if project::check(&files).iter().any(api::Problem::is_error) {
            continue;
        }
        let casting = colloquy_class::casting(String::new(), files.clone()).unwrap();
        let names = Vec::from_iter(casting.agents.iter().map(String::as_str));
        let (has_programs, terms) = (api::has_text_of(&files, api::FileKind::Lcc), terms(&names, None));
        let mut lecture = Lecture::new(Terms { files: files.clone(), rounds: 1, ..terms }, &names);
        lecture.obey(HostCommand::StartRound(1)).unwrap();
        let is_over = (0..2_000).any(|second| {
            lecture.host.wake(second * 1_000);
            lecture.host.class.phase() == Phase::Over
        });
        let alone = session::replay(&files, &api::Replay::default(), api::Trace::Kept).unwrap();
        assert!(is_over || alone.verdict.outcome == api::Outcome::Limit, "{}", example.name);
        let made = |report: api::Report| {
            Vec::from_iter(report.steps.into_iter().filter(|it| it.refusal.is_none()).map(|it| it.sentence))
        };
        if !has_programs {
            assert_eq!(made(lecture.host.class.reports().next().unwrap()), made(alone), "{}", example.name);
        }
    }
}

/// A round of two groups, and a second that is stopped after one stand-in's move.
fn two_rounds() -> Lecture {
    let mut lecture = Lecture::new(terms(&["bidder1", "bidder2"], None), &["a", "b", "gone", "c", "d"]);
    for command in [HostCommand::Remove(2), HostCommand::Admit(false), HostCommand::StartRound(1)] {
        lecture.obey(command).unwrap();
    }
    [(0, 44), (1, 33), (3, 22)].into_iter().for_each(|(player, amount)| lecture.bid(player, amount));
    [0, 1_000].into_iter().for_each(|now| lecture.host.wake(now));
    assert_eq!(lecture.host.class.phase(), Phase::BetweenRounds);
    lecture.obey(HostCommand::StartRound(2)).unwrap();
    lecture.bid(0, 22);
    lecture.obey(HostCommand::Finish).unwrap();
    lecture
}

#[test]
fn the_measures_are_of_the_runs_that_people_played_to_their_end() {
    let mut lecture = two_rounds();
    assert!(lecture.players[0].view().unwrap().is_last() && lecture.players[0].turn().is_none());
    let results = lecture.host.class.results(|| false);
    assert_eq!(
        results.remarks,
        [
            "The measures leave out 2 runs that the host stopped.",
            "A program made 1 of the class's 4 moves, for absent players."
        ]
    );
    let titles = results.study.iter().map(|series| &series.project);
    assert_eq!(Vec::from_iter(titles), ["The class, in 2 runs", "The programs, in 1,000 runs"]);
    let price = |series: usize| results.study[series].points[0].summary.measures[1].mean.unwrap();
    let ticks = |series: &api::simulation::Series| {
        Vec::from_iter(series.points[0].summary.measures[1].bars.iter().map(|it| it.tick.clone()))
    };
    assert_eq!(ticks(&results.study[0]), ticks(&results.study[1]));
    // The lesser of two draws from 11, 22, 33 and 44 has a mean of 20.625.
    assert!(price(0).value == 22.0 && (price(1).value - 20.625).abs() < 1.5, "{:?} {:?}", price(0), price(1));
}

/// An answer names its move by number, so this also fails if the engine comes to offer moves in another order.
#[test]
fn a_key_an_invitation_and_a_journal_of_version_1_still_open() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let stored: serde_json::Value = serde_json::from_slice(&std::fs::read(STORED).unwrap()).unwrap();
    let key: GameKey = serde_json::from_value(stored["key"].clone()).unwrap();
    assert_eq!(stored["invitation"].as_str().unwrap().parse::<Invitation>().unwrap(), key.invitation("ws://a:1"));
    let records = stored["journal"].as_array().unwrap().iter();
    let journal = Vec::from_iter(records.map(|it| BASE64_STANDARD.decode(it.as_str().unwrap()).unwrap()));
    let mut class = Host::open(&key, (2, false), None, &journal).unwrap().class;
    assert_eq!((class.phase(), json!(class.results(|| true).csv)), (Phase::Over, stored["csv"].clone()));
}
