//! `colloquy host`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use api::class::{Phase, Terms};
use async_nats::{Client, Subscriber};
use clap::{Args, value_parser};
use class::{Class, ClassError, GameKey, Host, Letter, MOST_PLAYERS, Subjects};
use futures_util::{FutureExt, StreamExt};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};
use serde_json::json;

use super::relay::{self, Journal, failed};
use super::{keys, results};
use crate::error::{Error, cannot};
use crate::programs::seconds;
use crate::settings::{self, Setting};
use crate::{Done, Status, files, list_problems, print, stderr};

const WAKE: Duration = Duration::from_millis(100);
/// How long it waits at the end for players who have yet to hear of that.
const LINGER: Duration = Duration::from_secs(10);
/// How long it goes on trying a relay that fails.
const PERSISTENCE: Duration = Duration::from_secs(120);
/// So many messages can go into one record.
const BATCH: usize = 32;

#[derive(Args)]
pub(crate) struct Hosting {
    /// The project's files, or folders of them
    #[arg(value_name = "PATH", required_unless_present = "resume", conflicts_with = "resume")]
    paths: Vec<PathBuf>,
    /// A NATS server with JetStream, as nats://, tls://, ws:// or wss://
    #[arg(long, value_name = "URL", value_parser = relay::parse_url)]
    relay: String,
    /// The host's own way to that server, if it has a nearer one than the players have
    #[arg(long, value_name = "URL", value_parser = relay::parse_url)]
    via: Option<String>,
    /// A file with the host's USER:PASSWORD for that server
    #[arg(long, value_name = "FILE")]
    credentials: Option<PathBuf>,
    /// The address of a Colloquy site. The invitation is then a link and a QR code, for phones
    #[arg(long, value_name = "URL")]
    base: Option<String>,
    /// The agents that players play
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        required_unless_present_any = ["resume", "grow"],
        conflicts_with = "resume"
    )]
    seats: Vec<String>,
    /// Make one group of all the players, by raising the param in the line `agents PARAM play ROLE`
    #[arg(long, value_name = "ROLE", requires = "players", conflicts_with = "resume")]
    grow: Option<String>,
    /// Wait for so many players, and split them into groups. Otherwise there is one group
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_PLAYERS as i64), conflicts_with = "resume")]
    players: Option<u16>,
    /// Play so many times, in new groups
    #[arg(long, value_name = "N", default_value = "1", value_parser = value_parser!(u32).range(1..=1_000), conflicts_with = "resume")]
    rounds: u32,
    /// How long a turn stays open before a move is made for its player
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, conflicts_with = "resume")]
    patience: Duration,
    /// How long a tick of the project's clock lasts while someone could move
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds, conflicts_with = "resume")]
    tick: Duration,
    /// Give a param another value
    #[arg(long, value_name = "NAME=VALUE", value_parser = settings::parse, conflicts_with = "resume")]
    set: Vec<Setting>,
    /// Take over the game whose key this is
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Delete that game from the relay, in place of going on with it
    #[arg(long, requires = "resume")]
    delete: bool,
    /// Also write every move as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print JSON lines: the invitation first, and the runs last
    #[arg(long)]
    json: bool,
}

impl Hosting {
    fn greeting(&self, key: &GameKey, key_path: &Path) -> String {
        let site =
            self.base.as_deref().map(|it| it.split('#').next().unwrap_or_default().trim_end_matches("index.html"));
        let page = site.map(|it| format!("{}/play.html", it.trim_end_matches('/')));
        let invitation = format!("{}{}", page.as_deref().unwrap_or_default(), key.invitation(&self.relay));
        if self.json {
            return json!({ "version": api::json::VERSION, "invitation": invitation, "key": key_path }).to_string();
        }
        // Its colours are set, since a camera needs dark on light whatever the terminal's theme is.
        let drawn = |code: QrCode| {
            code.render::<Dense1x2>().build().lines().map(|it| format!("\x1b[30;107m{it}\x1b[0m\n")).collect()
        };
        let code: String = page
            .and_then(|_| QrCode::with_error_correction_level(&invitation, EcLevel::L).ok())
            .map(drawn)
            .unwrap_or_default();
        format!(
            "{code}\nTo join from a terminal:\n\n  colloquy join '{invitation}' --name NAME\n\nIf this stops, go on with the same relay and credentials, and --resume {}",
            key_path.display()
        )
    }

    fn terms(&self) -> Result<Terms, Error> {
        let files = settings::apply(files::read(&self.paths)?, &self.set)?;
        Ok(Terms {
            title: String::new(),
            files: files::bare(&files),
            seats: self.seats.iter().map(|name| name.trim().into()).collect(),
            grows: self.grow.clone(),
            players: Some(self.players.map_or(self.seats.len(), usize::from)),
            rounds: self.rounds,
            seats_in_order: true,
            seed: class::random(),
            patience_ms: self.patience.as_millis() as u64,
            tick_ms: self.tick.as_millis() as u64,
        })
    }
}

pub(crate) fn host(arguments: Hosting, out: &mut impl Write) -> Result<Done, Error> {
    if arguments
        .base
        .as_ref()
        .is_some_and(|site| !arguments.relay.starts_with(if site.starts_with("https:") { "wss:" } else { "ws" }))
    {
        return Err(Error::RelayForPage);
    }
    let (key, terms) = match &arguments.resume {
        Some(path) => (keys::read(path)?, None),
        None => (GameKey::generate(), Some(arguments.terms()?)),
    };
    match terms.as_ref().map(|terms| (Class::new(terms.clone()), &terms.files)) {
        Some((Err(ClassError::Source(problems)), files)) => {
            return Ok(list_problems(&problems, files, arguments.json, out));
        }
        Some((Err(error), _)) => return Err(error.into()),
        _ => {}
    }
    super::block_on(async {
        let (url, subjects) = (arguments.via.as_ref().unwrap_or(&arguments.relay), Subjects::of(&key.game));
        let client = relay::connect(url, arguments.credentials.as_deref()).await?;
        let journal = Journal::open(client.clone(), subjects.journal).await?;
        if arguments.delete {
            return journal.delete().await.map(|()| (Status::Well, Ok(())));
        }
        let key_path = arguments.resume.clone().unwrap_or(keys::path_of(&key.game));
        if terms.is_some() {
            keys::write(&key_path, &key)?;
        }
        let echo = url.starts_with("ws").then(|| subjects.host.clone());
        let inbox = client.subscribe(subjects.host).await.map_err(failed("listen for players"))?;
        let greeting = arguments.greeting(&key, &key_path);
        let mut driver = Driver {
            client,
            inbox,
            echo,
            journal,
            greeting: Some(greeting),
            progress: String::new(),
            failing_since: None,
        };
        let mut class = driver.run(&key, terms.as_ref(), out).await?;
        results::tell(&mut class, arguments.csv.as_deref(), arguments.json, out)
    })
}

struct Driver {
    client: Client,
    inbox: Subscriber,
    /// The library leaves Nagle's algorithm on for a WebSocket, so a write waits up to 40 ms for the one before it to be
    /// acknowledged. An empty message to this subject comes straight back, and brings the acknowledgement with it.
    echo: Option<String>,
    journal: Journal,
    /// It is printed once the journal has a record of this host's.
    greeting: Option<String>,
    progress: String,
    failing_since: Option<Instant>,
}

impl Driver {
    async fn run(&mut self, key: &GameKey, terms: Option<&Terms>, out: &mut impl Write) -> Result<Class, Error> {
        let writer = class::random();
        loop {
            let attempt = async {
                let mut host = Host::open(key, (writer, self.greeting.is_none()), terms, &self.journal.read().await?)?;
                self.serve(&mut host, out).await.map(|()| host.class)
            };
            match attempt.await {
                Err(error @ Error::Relay { .. }) if self.failing_since.is_none_or(|it| it.elapsed() < PERSISTENCE) => {
                    if self.failing_since.is_none() {
                        self.failing_since = Some(Instant::now());
                        stderr::say(format_args!("note: {}. Trying again.", print::inert(&error.to_string())));
                    }
                    tokio::time::sleep(WAKE).await;
                }
                result => return result,
            }
        }
    }

    async fn serve(&mut self, host: &mut Host, out: &mut impl Write) -> Result<(), Error> {
        let (start, mut clock, mut ended) = (Instant::now(), tokio::time::interval(WAKE), None);
        // The players of a game that was over already have mostly gone.
        let linger = if host.class.phase() == Phase::Over { LINGER / 5 } else { LINGER };
        loop {
            if let Some(record) = host.record() {
                let acknowledgement = self.journal.send(record).await?;
                // The game goes on, and its first letter is made, while the relay stores the record.
                tokio::task::yield_now().await;
                let mut letters = host.letters();
                let first = letters.next();
                self.journal.confirm(acknowledgement).await?;
                self.failing_since = None;
                if let Some(greeting) = self.greeting.take() {
                    writeln!(out, "{greeting}").and_then(|()| out.flush()).map_err(cannot("write the invitation"))?;
                }
                for letter in first.into_iter().chain(letters) {
                    self.send(letter).await;
                }
            }
            if host.class.phase() == Phase::Over
                && (host.is_everyone_told() || ended.get_or_insert_with(Instant::now).elapsed() > linger)
            {
                return Ok(());
            }
            tokio::select! {
                Some(first) = self.inbox.next() => {
                    let more = std::iter::from_fn(|| self.inbox.next().now_or_never().flatten());
                    let replies = Vec::from_iter([first].into_iter().chain(more).take(BATCH).filter_map(|it| host.hear(&it.payload)));
                    for reply in replies {
                        self.send(reply).await;
                    }
                }
                _ = clock.tick() => {
                    let now_ms = start.elapsed().as_millis() as u64;
                    host.wake(now_ms);
                    host.proceed(now_ms).map_err(Error::CannotStart)?;
                    self.report(&host.class);
                }
            }
        }
    }

    /// A player who misses it asks again.
    async fn send(&self, Letter { subject, bytes }: Letter) {
        _ = self.client.publish(subject, bytes.into()).await;
        if let Some(subject) = &self.echo {
            _ = self.client.publish(subject.clone(), Default::default()).await;
        }
        // The connection's own task writes it, while the next letter has yet to be made.
        tokio::task::yield_now().await;
    }

    /// It may be on a projector, so it says nothing of any move.
    fn report(&mut self, class: &Class) {
        let ((joined, wanted), (finished, groups)) = (class.attendance(), class.progress());
        let progress = match class.round() {
            0 => format!("{joined} of {wanted} have joined."),
            round => format!("Round {round}: {finished} of {groups} groups have finished."),
        };
        if progress != self.progress {
            stderr::say(&progress);
            self.progress = progress;
        }
    }
}
