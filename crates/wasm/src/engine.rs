//! The module that runs any project. A first visit waits for it, so it has nothing else.

use api::{Action, EngineReply, Request};
use colloquy_wasm::{hear, is_worn, post};
use session::Session;

fn main() {
    let mut session = Session::default();
    hear(move |request: Request| {
        post(&EngineReply::Heard);
        let reads_project = !matches!(request.action, Action::Look | Action::Choose(_));
        post(&EngineReply::Answer(session.handle(request).into()));
        if reads_project && is_worn() {
            post(&EngineReply::Worn);
        }
    });
    post(&EngineReply::Ready);
}
