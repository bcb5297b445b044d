//! Requests for one of the page's workers, each with what native code replies. `tests/support/workers.ts` replays them.

use api::message::encode;
use api::view::Focus;
use api::{Action, EngineReply, Request, Response};
use serde::Serialize;
use session::Session;

#[derive(Serialize)]
pub(crate) struct Recording {
    name: String,
    worker: &'static str,
    /// The first byte of each kind of message that is no reply.
    asides: Vec<u8>,
    exchanges: Vec<Exchange>,
}

#[derive(Serialize)]
struct Exchange {
    /// One character for each byte.
    request: String,
    /// The reply must end with so many bytes, which have this FNV-1a hash.
    length: usize,
    hash: u32,
}

impl Recording {
    pub(crate) fn new<Reply: Serialize>(name: &str, worker: &'static str, asides: &[Reply]) -> Recording {
        let asides = asides.iter().map(|aside| encode(aside)[0]).collect();
        Recording { name: name.into(), worker, asides, exchanges: Vec::new() }
    }

    pub(crate) fn of_engine(name: &str) -> Recording {
        Recording::new(name, "engine", &[EngineReply::Heard, EngineReply::Worn])
    }

    pub(crate) fn add(&mut self, request: &impl Serialize, reply: &[u8]) {
        let hash =
            reply.iter().fold(0x811c_9dc5, |hash: u32, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193));
        let request = encode(request).into_iter().map(char::from).collect();
        self.exchanges.push(Exchange { request, length: reply.len(), hash });
    }

    pub(crate) fn ask(&mut self, session: &mut Session, action: Action, focus: Focus) -> Response {
        let request = Request { action, focus };
        let response = session.handle(request.clone());
        self.add(&request, &encode(&EngineReply::Answer(response.clone().into())));
        response
    }

    pub(crate) fn print(&self) {
        println!("{}", serde_json::json!(self));
    }
}
