//! The engine, off the page's thread.

use colloquy_web::{Reply, hear, post};
use engine::Session;

fn main() {
    let mut session = Session::default();
    hear(move |request| {
        post(&Reply::Heard);
        post(&Reply::Answer(Box::new(session.handle(request))));
    });
    post(&Reply::Ready);
}
