//! Long work in slices, between which the worker reports and can hear that it should stop.

use std::cell::Cell;
use std::rc::Rc;

use api::Gap;
use api::analysis::AnalysisReply;
use colloquy_wasm::{is_short_of_memory, post};
use gloo::timers::future::TimeoutFuture;
use js_sys::Date;

/// A browser makes each pause last about 4 ms.
const SLICE_MS: f64 = 150.0;

pub(super) struct Pace {
    is_stopped: Rc<Cell<bool>>,
    start: f64,
}

impl Pace {
    pub(super) fn new(is_stopped: Rc<Cell<bool>>) -> Pace {
        Pace { is_stopped, start: Date::now() }
    }

    /// Calls `advance` until it gives false, or says why it gave up first.
    pub(super) async fn drive<T>(
        &self,
        work: &mut T,
        advance: fn(&mut T) -> bool,
        tell: impl Fn(&mut T) -> String,
    ) -> Option<Gap> {
        loop {
            let pause_at = Date::now() + SLICE_MS;
            while Date::now() < pause_at {
                if !advance(work) {
                    return None;
                }
            }
            post(&AnalysisReply::Progress(tell(work)));
            TimeoutFuture::new(0).await;
            if is_short_of_memory() {
                return Some(Gap::Memory);
            } else if self.is_stopped.get() {
                return Some(Gap::Stopped);
            }
        }
    }

    pub(super) fn elapsed(&self) -> String {
        format!("{:.2} s", (Date::now() - self.start) / 1_000.0)
    }
}
