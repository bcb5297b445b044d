//! Games under seeded schedules of faults. The relay loses, repeats, reorders and damages messages, and hosts come and go.

use api::class::Terms;
use api::{File, MoveKind};
use colloquy_class::{Class, ClassError, GameKey, Host, Letter, News, Player, Secret};
use oorandom::Rand32;
use serde_json::json;

const PROTOCOL: &str = "a(teller, T) :: say(V) => a(ear, e) <- pick(V) then say(W) => a(ear, e) <- pick(W).
a(ear, e) :: say(_) <= a(teller, _) then a(ear, e).
agent e plays ear. agent x plays teller. agent y plays teller.";
const NAMES: [&str; 4] = ["ann", "ben", "cat", "dan"];
const ROUNDS: u32 = 2;

fn terms(protocol: &str, seats: &[&str], players: usize) -> Terms {
    let (files, seats) =
        (vec![File { name: "a.lcc".into(), text: protocol.into() }], seats.iter().map(|it| it.to_string()).collect());
    Terms {
        title: String::new(),
        files,
        seats,
        grows: None,
        players: Some(players),
        rounds: ROUNDS,
        seats_in_order: true,
        seed: 1,
        patience_ms: u64::MAX,
        tick_ms: 1_000,
    }
}

/// A host, with the length of the journal as it knows it.
struct Writer {
    host: Host,
    id: u64,
    has_written: bool,
    known: usize,
}

struct World {
    dice: Rand32,
    /// Whether anything goes wrong.
    is_hostile: bool,
    key: GameKey,
    terms: Terms,
    journal: Vec<Vec<u8>>,
    writers: Vec<Writer>,
    started: u64,
    secrets: Vec<Secret>,
    players: Vec<Player>,
    in_flight: Vec<Letter>,
    /// All that has ever crossed the relay.
    overheard: Vec<Letter>,
    now: u64,
}

impl World {
    fn new(seed: u64, terms: Terms) -> World {
        let (key, secrets) =
            (GameKey::generate(), Vec::from_iter((0..terms.players.unwrap()).map(|_| Secret::generate())));
        let players =
            secrets.iter().zip(NAMES).map(|(secret, name)| Player::new(&key.invitation(""), secret, name)).collect();
        let (journal, writers, in_flight, overheard) = Default::default();
        let mut world = World {
            dice: Rand32::new(seed),
            is_hostile: false,
            key,
            terms,
            journal,
            writers,
            started: 0,
            secrets,
            players,
            in_flight,
            overheard,
            now: 0,
        };
        world.start_host();
        world
    }

    fn pick(&mut self, count: usize) -> usize {
        self.dice.rand_range(0..count as u32) as usize
    }

    fn goes_wrong(&mut self, one_in: usize) -> bool {
        self.is_hostile && self.pick(one_in) == 0
    }

    fn post(&mut self, letters: impl IntoIterator<Item = Letter>) {
        for letter in letters {
            self.overheard.push(letter.clone());
            self.in_flight.push(letter);
        }
    }

    fn start_host(&mut self) {
        self.started += 1;
        self.open(self.started, false);
    }

    fn open(&mut self, id: u64, has_written: bool) {
        match Host::open(&self.key, (id, has_written), Some(&self.terms), &self.journal) {
            Ok(host) => self.commit(Writer { host, id, has_written, known: self.journal.len() }),
            Err(error) => {
                assert!(matches!(error, ClassError::Superseded) && id < self.started || has_written, "{error}")
            }
        }
    }

    /// As the command does it.
    fn commit(&mut self, mut writer: Writer) {
        if let Some(record) = writer.host.record() {
            let is_stored = writer.known == self.journal.len() && !self.goes_wrong(20);
            self.journal.extend(is_stored.then_some(record));
            if !is_stored || self.goes_wrong(20) {
                return self.open(writer.id, writer.has_written);
            }
            (writer.known, writer.has_written) = (self.journal.len(), true);
            self.post(Vec::from_iter(writer.host.letters()));
        }
        self.writers.push(writer);
    }

    fn each_host(&mut self, work: impl Fn(&mut Host) -> Option<Letter>) {
        for mut writer in std::mem::take(&mut self.writers) {
            self.post(work(&mut writer.host));
            self.commit(writer);
        }
    }

    fn send(&mut self, player: usize, messages: Vec<Vec<u8>>) {
        let subject = self.players[player].outbox.clone();
        self.post(messages.into_iter().map(|bytes| Letter { subject: subject.clone(), bytes }));
    }

    fn deliver(&mut self, Letter { subject, bytes }: Letter) {
        match self.players.iter_mut().find(|it| it.inbox == subject) {
            Some(player) => assert!(matches!(player.hear(&bytes), None | Some(News::View))),
            None => self.each_host(|host| host.hear(&bytes)),
        }
    }

    fn remind(&mut self) {
        self.now += 1_000;
        (0..self.players.len()).for_each(|player| self.send(player, self.players[player].reminders()));
        let now = self.now;
        self.each_host(|host| {
            host.wake(now);
            host.proceed(now).unwrap();
            None
        });
    }

    fn meddle(&mut self) {
        let (old, other) = (self.pick(self.overheard.len()), self.pick(self.overheard.len()));
        let mut letter = self.overheard[old].clone();
        match self.pick(12) {
            0..3 => {}
            3 => letter.subject = self.overheard[other].subject.clone(),
            4 => letter.bytes.truncate(self.pick(80)),
            5 => letter.bytes.resize(20_000, 0),
            6 => {
                let at = self.pick(letter.bytes.len());
                letter.bytes[at] ^= 1;
            }
            // One player's message under another's key.
            7 => letter.bytes[..32].copy_from_slice(&self.overheard[other].bytes[..32]),
            8 => {
                let at = self.pick(self.journal.len() + 1);
                self.journal.push(self.journal.get(at).unwrap_or(&letter.bytes).clone());
            }
            9 => {
                let player = self.pick(self.players.len());
                self.players[player] = Player::new(&self.key.invitation(""), &self.secrets[player], NAMES[player]);
            }
            kind => {
                self.writers.retain(|_| kind == 10);
                self.start_host();
            }
        }
        self.in_flight.push(letter);
    }

    fn step(&mut self) {
        if self.in_flight.is_empty() {
            return self.remind();
        }
        let position = if self.is_hostile { self.pick(self.in_flight.len()) } else { 0 };
        let letter = self.in_flight.remove(position);
        if !self.goes_wrong(6) {
            self.deliver(letter);
        }
        if self.goes_wrong(8) {
            self.meddle();
        }
    }

    fn is_over(&self) -> bool {
        self.players.iter().all(|player| player.view().is_some_and(|view| view.is_last()))
    }

    /// What the journal alone says.
    fn class(&self) -> Class {
        Host::open(&self.key, (0, false), None, &self.journal).unwrap().class
    }
}

/// For each run and seat: the round, the player, and what the seat has sent.
fn sends(class: &mut Class) -> Vec<(usize, String, Vec<String>)> {
    let mut all = Vec::new();
    for (run, report) in class.results(|| true).runs.into_iter().zip(class.reports()) {
        for (seat, name) in run.players {
            let own = report.steps.iter().filter(|it| it.kind == MoveKind::Send && it.agent.as_ref() == Some(&seat));
            all.push((run.round, name, own.map(|it| it.subject.clone()).collect()));
        }
    }
    all
}

#[test]
fn no_move_is_lost_or_made_twice_and_none_can_be_overheard() {
    let schedules = std::env::var("COLLOQUY_SCHEDULES").map_or(100, |count| count.parse().unwrap());
    for seed in 0..schedules {
        let mut world = World::new(seed, terms(PROTOCOL, &["x", "y"], NAMES.len()));
        world.is_hostile = true;
        for step in 0.. {
            assert!(step < 20_000, "schedule {seed} does not end");
            if world.is_over() {
                break;
            }
            world.step();
            let player = world.pick(NAMES.len());
            if let Some((turn, view)) = world.players[player].turn().zip(world.players[player].view()) {
                let value = format!("secret_{}_{}_{}", NAMES[player], view.round, turn["turn"]);
                let answer = json!({ "turn": turn["turn"], "move": 0, "values": { turn["questions"][0]["fields"][0].as_str().unwrap(): value } });
                let message = world.players[player].answer(answer).unwrap();
                world.send(player, vec![message]);
            }
        }
        let sent = sends(&mut world.class());
        assert_eq!(sent.len(), NAMES.len() * ROUNDS as usize, "schedule {seed}");
        for (round, name, messages) in sent {
            assert_eq!(messages, [1, 2].map(|turn| format!("say(secret_{name}_{round}_{turn})")), "schedule {seed}");
        }
        let mut traffic = world.overheard.iter().map(|it| &it.bytes).chain(&world.journal);
        assert!(traffic.all(|bytes| !bytes.windows(6).any(|it| it == b"secret")), "schedule {seed}");
        for (player, name) in world.players.iter().zip(NAMES) {
            let view = json!(player.view()).to_string();
            assert!(
                NAMES.iter().all(|it| view.contains(&format!("secret_{it}")) == (*it == name)),
                "schedule {seed}: {view}"
            );
        }
    }
}

fn left_alone(terms: Terms) -> World {
    let mut world = World::new(0, terms);
    while !world.is_over() {
        assert!(world.now < 100_000);
        world.step();
    }
    world
}

#[test]
fn programs_fill_empty_seats_and_move_for_absent_players() {
    let protocol = "a(p, P) :: hi(N) => a(q, q) <- member(N, [7]). a(q, q) :: hi(_) <= a(p, _) then a(q, q).
        agent q plays q. agent x plays p. agent y plays p.";
    let world = left_alone(Terms { rounds: 1, patience_ms: 20_000, ..terms(protocol, &["x", "y"], 3) });
    let mut class = world.class();
    assert!(world.now > 20_000 && sends(&mut class).iter().all(|(.., sent)| sent == &["hi(7)"]));
    let results = class.results(|| true);
    let runs = results.runs.iter().map(|run| (run.players.len(), run.stand_ins, run.outcome.unwrap().name()));
    assert_eq!(Vec::from_iter(runs), [(2, 2, "completed"), (1, 1, "completed")]);
    let sent_by = |who: &str| results.csv.matches(&format!("\"{who}\",\"send\"")).count();
    assert_eq!(["stand-in", "program", "player"].map(sent_by), [3, 1, 0]);
}

#[test]
fn an_open_constraint_of_an_absent_player_or_an_empty_seat_spoils_no_run() {
    let mut class = left_alone(Terms { patience_ms: 1_000, ..terms(PROTOCOL, &["x", "y"], 3) }).class();
    assert!(sends(&mut class).iter().all(|(.., sent)| sent == &["say(0)", "say(0)"]));
    assert!(class.reports().all(|report| report.verdict.outcome == api::Outcome::Completed));
}

#[test]
fn the_clock_goes_at_the_hosts_pace_while_a_player_could_move() {
    let protocol = "clock(forever). a(p, p) :: bid => a(q, q) or late <= a(q, q).
        a(q, q) :: bid <= a(p, p) or (after(3) then late => a(p, p)).";
    let world = left_alone(Terms { rounds: 1, patience_ms: 45_000, tick_ms: 10_000, ..terms(protocol, &["p"], 1) });
    // Three ticks, and then the wait for a player whose moves have changed.
    assert!((75_000..85_000).contains(&world.now), "{}", world.now);
}
