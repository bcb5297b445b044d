//! A worker that verifies, simulates or marks. It is compiled for speed, and kept out of a first visit's download.

mod marking;
mod pace;
mod search;
mod study;

use std::cell::Cell;
use std::rc::Rc;

use colloquy_web::analysis::{Bulletin, Order, Task};
use colloquy_web::{hear, post};

use self::pace::Pace;

fn main() {
    let is_stopped = Rc::new(Cell::new(false));
    hear(move |order| match order {
        Order::Begin(task) => wasm_bindgen_futures::spawn_local(perform(task, Pace::new(is_stopped.clone()))),
        Order::Stop => is_stopped.set(true),
    });
    post(&Bulletin::Ready);
}

async fn perform(task: Task, pace: Pace) {
    let outcome = match task {
        Task::Verify(files, scope) => search::verify(&files, scope, pace).await,
        Task::Promela(files, scope) => search::promela(&files, scope, pace).await,
        Task::Simulate(study) => study::simulate(&study, pace).await,
        Task::Recall(study, sample) => study::recall(&study, sample),
        Task::Mark(exercise, answer) => marking::mark(&exercise, answer, pace).await,
    };
    post(&outcome.unwrap_or_else(Bulletin::Refused));
}
