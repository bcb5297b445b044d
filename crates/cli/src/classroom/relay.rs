//! A connection to a NATS server, and a game's journal in its JetStream.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use async_nats::header::NATS_EXPECTED_LAST_SUBJECT_SEQUENCE;
use async_nats::jetstream::consumer::pull::OrderedConfig;
use async_nats::jetstream::context::PublishAckFuture;
use async_nats::jetstream::stream::{Config, Stream};
use async_nats::jetstream::{self, Context};
use async_nats::{Client, ConnectOptions, HeaderMap};
use futures_util::StreamExt;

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
        const READ: &str = "read the journal";
        let config = OrderedConfig { filter_subject: self.subject.clone(), ..OrderedConfig::default() };
        let consumer = self.stream.create_consumer(config).await.map_err(failed(READ))?;
        let (count, mut records) = (consumer.cached_info().num_pending as usize, Vec::new());
        let mut messages = consumer.messages().await.map_err(failed(READ))?;
        self.last = 0;
        while records.len() < count {
            let next = tokio::time::timeout(TIMEOUT, messages.next()).await.ok().flatten();
            let message = next.ok_or("it has stopped coming").map_err(failed(READ))?.map_err(failed(READ))?;
            self.last = message.info().map_err(failed(READ))?.stream_sequence;
            records.push(message.payload.to_vec());
        }
        Ok(records)
    }

    /// The record counts only once it has been [confirmed](Journal::confirm).
    pub(super) async fn send(&self, record: Vec<u8>) -> Result<PublishAckFuture, Error> {
        let mut headers = HeaderMap::new();
        headers.insert(NATS_EXPECTED_LAST_SUBJECT_SEQUENCE, self.last.to_string());
        let sent = self.context.publish_with_headers(self.subject.clone(), headers, record.into());
        sent.await.map_err(failed("write the journal"))
    }

    /// It fails if anyone else has appended since. After a failure the record may or may not be there.
    pub(super) async fn confirm(&mut self, acknowledgement: PublishAckFuture) -> Result<(), Error> {
        self.last = acknowledgement.await.map_err(failed("write the journal"))?.sequence;
        Ok(())
    }

    pub(super) async fn delete(&self) -> Result<(), Error> {
        self.stream.purge().filter(&self.subject).await.map(drop).map_err(failed("delete the journal"))
    }
}
