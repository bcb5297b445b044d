//! A connection to a NATS server, and a game's journal in its JetStream.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use async_nats::header::NATS_EXPECTED_LAST_SUBJECT_SEQUENCE;
use async_nats::jetstream::stream::{Config, RawMessageErrorKind, Stream};
use async_nats::jetstream::{self, Context};
use async_nats::{Client, ConnectOptions, HeaderMap};

use crate::error::{Error, cannot};

const STREAM: &str = "COLLOQUY";
const LIFETIME: Duration = Duration::from_secs(30 * 86_400);
const TIMEOUT: Duration = Duration::from_secs(3);

pub(super) fn parse_url(url: &str) -> Result<String, Error> {
    let has_scheme = ["nats://", "tls://", "ws://", "wss://"].iter().any(|scheme| url.starts_with(scheme));
    // The players are given it.
    (has_scheme && !url.contains('@')).then(|| url.into()).ok_or(Error::NotARelay)
}

pub(super) fn failed<Why: Display>(action: impl Into<String>) -> impl FnOnce(Why) -> Error {
    |why| Error::Relay { action: action.into(), why: why.to_string() }
}

/// Once it has been made, it is made again whenever it breaks.
pub(super) async fn connect(url: &str, credentials: Option<&Path>) -> Result<Client, Error> {
    let mut options = ConnectOptions::new().ignore_discovered_servers();
    if let Some(path) = credentials {
        let text = std::fs::read_to_string(path).map_err(cannot(format!("read {}", path.display())))?;
        let (user, password) =
            text.trim().split_once(':').ok_or(Error::WrongFile(path.into(), "a line USER:PASSWORD"))?;
        options = options.user_and_password(user.into(), password.into());
    }
    options.connect(parse_url(url)?).await.map_err(failed(format!("reach the relay at {url}")))
}

pub(super) struct Journal {
    context: Context,
    stream: Stream,
    subject: String,
    /// The sequence of the last message on that subject, as far as this host knows.
    last: u64,
}

impl Journal {
    pub(super) async fn open(client: Client, subject: String) -> Result<Journal, Error> {
        let mut context = jetstream::new(client);
        context.set_timeout(TIMEOUT);
        let config = Config {
            name: STREAM.into(),
            subjects: vec![class::JOURNALS.into()],
            max_age: LIFETIME,
            ..Config::default()
        };
        let advice = |why| format!("{why}. The relay needs JetStream, and may need --credentials.");
        let stream = context.get_or_create_stream(config).await.map_err(advice).map_err(failed("open the journal"))?;
        Ok(Journal { context, stream, subject, last: 0 })
    }

    pub(super) async fn read(&mut self) -> Result<Vec<Vec<u8>>, Error> {
        let mut records = Vec::new();
        self.last = 0;
        loop {
            match self.stream.get_first_raw_message_by_subject(&self.subject, self.last + 1).await {
                Ok(message) => {
                    self.last = message.sequence;
                    records.push(message.payload.into());
                }
                Err(error) if error.kind() == RawMessageErrorKind::NoMessageFound => return Ok(records),
                Err(error) => return Err(failed("read the journal")(error)),
            }
        }
    }

    /// It fails if anyone else has appended since. After a failure the record may or may not be there.
    pub(super) async fn append(&mut self, record: Vec<u8>) -> Result<(), Error> {
        let mut headers = HeaderMap::new();
        headers.insert(NATS_EXPECTED_LAST_SUBJECT_SEQUENCE, self.last.to_string());
        let sent = self.context.publish_with_headers(self.subject.clone(), headers, record.into());
        self.last = async { sent.await?.await }.await.map_err(failed("write the journal"))?.sequence;
        Ok(())
    }

    pub(super) async fn delete(&self) -> Result<(), Error> {
        self.stream.purge().filter(&self.subject).await.map(drop).map_err(failed("delete the journal"))
    }
}
