//! `colloquy host` and `colloquy join`: the `class` crate's state machines, on a NATS server.

mod host;
mod join;
mod keys;
mod relay;
mod results;
mod seat;

pub(crate) use self::host::{Hosting, host};
pub(crate) use self::join::{Joining, join};
use crate::error::{Error, cannot};

fn block_on<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot("start"))?;
    let result = runtime.block_on(work);
    // A thread may still be waiting for someone to type.
    runtime.shutdown_background();
    result
}
