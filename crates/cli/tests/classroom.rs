//! `colloquy host` and `colloquy join`, on a real `nats-server` that `scripts/classroom` starts.

#![cfg(unix)]

#[allow(dead_code)]
mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use support::assert_says;
use tempfile::TempDir;

const AUCTION: [&str; 4] =
    ["examples/sealed-bid-auction/sealed.lcc", "programs/tournament.scenario", "--seats", "ann,bob"];

/// It is killed when this is dropped.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    fn of(command: &mut Command) -> Running {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Running(child, output)
    }

    fn line(&mut self) -> Value {
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("{line}{:?}", self.end()))
    }

    fn say(&mut self, line: impl std::fmt::Display) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    fn end(&mut self) -> (i32, String) {
        let mut text = String::new();
        (&mut self.1).chain(self.0.stderr.take().unwrap()).read_to_string(&mut text).unwrap();
        (self.0.wait().unwrap().code().unwrap(), text)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Room {
    relay: Option<Running>,
    home: TempDir,
    /// For plain NATS, and for WebSocket.
    ports: [u16; 2],
}

impl Room {
    fn new() -> Room {
        let ports =
            [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap()).map(|it| it.local_addr().unwrap().port());
        let mut room = Room { relay: None, home: tempfile::tempdir().unwrap(), ports };
        room.restart();
        room
    }

    fn restart(&mut self) {
        self.relay = None;
        let mut script = Command::new("../../scripts/classroom");
        script.env("SITE_PORT", "none").env("CLASSROOM", self.home.path()).env("NATS_PORT", self.ports[0].to_string());
        let relay = self.relay.insert(Running::of(script.env("WEBSOCKET_PORT", self.ports[1].to_string())));
        let mut log = BufReader::new(relay.0.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        assert!(log.any(|line| line.contains("Server is ready")), "nats-server did not start");
    }

    fn command(&self, words: &[&str]) -> Running {
        Running::of(support::command("../..").env("HOME", self.home.path()).args(words))
    }

    /// With its first line.
    fn host(&self, scheme: &str, words: &[&str]) -> (Running, Value) {
        let url = format!("{scheme}://127.0.0.1:{}", self.ports[usize::from(scheme == "ws")]);
        let credentials = self.home.path().join("credentials").display().to_string();
        let mut host =
            self.command(&[&["host", "--json", "--relay", &url, "--credentials", &credentials], words].concat());
        let first = host.line();
        (host, first)
    }

    fn join(&self, game: &Value, name: &str, words: &[&str]) -> Running {
        self.command(&[&["join", game["invitation"].as_str().unwrap(), "--name", name], words].concat())
    }

    /// All that a client with no account is sent, up to the answer to a ping after these lines.
    fn as_a_stranger(&self, lines: &str) -> String {
        let mut socket = TcpStream::connect(("127.0.0.1", self.ports[0])).unwrap();
        write!(socket, "CONNECT {{\"verbose\":false}}\r\n{lines}PING\r\n").unwrap();
        BufReader::new(socket).lines().map(Result::unwrap).take_while(|line| line != "PONG").collect()
    }
}

fn bid(player: &mut Running, turn: &Value, amount: u32) {
    assert_eq!(turn["questions"][0]["goal"], "offer(V)", "{turn}");
    player.say(json!({ "turn": turn["turn"], "move": 0, "values": { "V": amount } }));
}

fn sent(run: &Value, start: &str) -> Vec<String> {
    let sends = run["steps"].as_array().unwrap().iter().filter(|it| it["kind"] == "send");
    sends.filter_map(|it| it["message"].as_str()).filter(|it| it.starts_with(start)).map(String::from).collect()
}

#[test]
fn a_class_of_programs_plays_two_rounds_in_groups() {
    let room = Room::new();
    let csv = room.home.path().join("moves.csv");
    let (mut host, game) =
        room.host("ws", &[&AUCTION[..], &["--players", "4", "--rounds", "2", "--csv", csv.to_str().unwrap()]].concat());
    let players = [61, 62, 63, 64]
        .map(|it| room.join(&game, &format!("={it}"), &["--program", &format!("python3 programs/bidder.py {it}")]));
    let runs = host.line()["runs"].as_array().unwrap().clone();
    assert_eq!((runs.len(), host.end().0), (4, 0));
    for run in runs {
        let mut bids = ["ann", "bob"].map(|seat| (&run["players"][seat].as_str().unwrap()[1..], seat));
        bids.sort();
        assert_eq!(sent(&run, "sold"), [format!("sold({},{})", bids[1].1, bids[0].0)]);
        let snapshot = share::read_link(run["link"].as_str().unwrap()).unwrap();
        let replay = api::Replay { options: snapshot.moment.options, choices: snapshot.moment.choices };
        assert_eq!(
            api::json::report(&session::replay(&snapshot.files, &replay, api::Trace::Kept).unwrap())["steps"],
            run["steps"]
        );
    }
    players.into_iter().for_each(|mut player| assert_says(player.end(), 0, "Round 2 of 2"));
    let csv = std::fs::read_to_string(csv).unwrap();
    assert!(
        csv.lines().filter(|it| it.contains("'=61") && it.contains("send") && it.contains("bid(61)")).count() == 2,
        "{csv}"
    );
}

#[test]
fn a_game_outlasts_a_player_the_relay_and_a_host() {
    let mut room = Room::new();
    let (mut first_host, game) = room.host("nats", &AUCTION);
    let [mut one, mut two] = ["one", "two"].map(|name| room.join(&game, name, &["--json"]));
    let (turn, _) = (one.line(), two.line());
    assert_says(room.join(&game, "late", &[]).end(), 2, "The game is full.");
    room.restart();
    bid(&mut one, &turn, 777);

    drop(two);
    let mut two = room.join(&game, "two", &["--json"]);
    let turn = two.line();
    let (mut second_host, _) = room.host("ws", &["--resume", game["key"].as_str().unwrap()]);
    bid(&mut two, &turn, 888);

    let run = &second_host.line()["runs"][0];
    let mut bids = sent(run, "bid");
    bids.retain(|it| it.len() > "bid(55)".len());
    bids.sort();
    assert_eq!(bids, ["bid(777)", "bid(888)"]);
    assert_says(first_host.end(), 2, "another host has taken this game over");
    let told = one.end().1;
    assert!(!turn.to_string().contains("777") && !told.contains("888") && told.contains(",777)"), "{told}");
}

#[test]
fn people_follow_table_1_from_their_terminals() {
    let room = Room::new();
    let (mut host, game) = room.host("ws", &["examples/table1", "--seats", "Joe,Bob,Pat"]);
    let mut players = ["a", "b", "c"].map(|name| room.join(&game, name, &[]));
    players.iter_mut().for_each(|player| player.say("1\n".repeat(10)));
    let alone: Value = serde_json::from_str(&support::colloquy("../..", "run --json examples/table1").1).unwrap();
    let messages =
        |run: &Value| Vec::from_iter(run["steps"].as_array().unwrap().iter().map(|it| it["message"].clone()));
    assert_eq!(messages(&host.line()["runs"][0]), messages(&alone));
    assert_says(players[0].end(), 0, "Who will give me 40");
}

#[test]
fn only_the_host_can_touch_a_journal() {
    let room = Room::new();
    let (host, game) = room.host("nats", &AUCTION);
    drop(host);
    for subject in
        ["$JS.API.STREAM.PURGE.COLLOQUY", "$JS.API.STREAM.DELETE.COLLOQUY", "colloquy.journal.a", "colloquy.seat.a.b"]
    {
        assert!(room.as_a_stranger(&format!("PUB {subject} 0\r\n\r\n")).contains("Permissions Violation"), "{subject}");
    }
    assert!(!room.as_a_stranger("PUB colloquy.host.a 0\r\n\r\n").contains("Violation"));

    let (url, credentials) = (format!("nats://127.0.0.1:{}", room.ports[0]), room.home.path().join("credentials"));
    let resume = [
        "host",
        "--relay",
        &url,
        "--resume",
        game["key"].as_str().unwrap(),
        "--credentials",
        credentials.to_str().unwrap(),
    ];
    assert_says(room.command(&resume[..5]).end(), 2, "may need --credentials");
    assert_eq!(room.command(&[&resume[..], &["--delete"]].concat()).end().0, 0);
    assert_says(room.command(&resume).end(), 2, "has no journal of this game");
}

#[test]
fn a_wrong_call_is_refused_before_any_connection() {
    let call = |words: &str| support::colloquy("../..", words);
    assert_says(call("host examples/hello --seats zed --relay ws://127.0.0.1:1"), 2, "no agent called `zed`");
    assert_says(call("host examples/hello --seats a --relay ws://host:pw@127.0.0.1:1"), 2, "has no password");
    assert_says(call("host examples/hello --seats a --relay ws://a --base https://a"), 2, "a page on https");
    assert_says(call("join #join=1&game=../x&relay=ws://a&key=b --name a"), 2, "not a whole invitation");
}
