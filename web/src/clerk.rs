//! A worker that runs one errand and ends. Its code is kept out of a first visit's download.

use colloquy_web::{Delivery, Errand, hear, post};
use engine::ExportError;
use engine::share::{unzip, zip};

fn main() {
    hear(|errand| post(&Some(run(errand))));
    post(&None::<()>);
}

fn run(errand: Errand) -> Result<Delivery, String> {
    match errand {
        Errand::Export(setup, format) => match engine::export(&setup, format) {
            Ok(export) => Ok(Delivery::File(export.text.into_bytes().into())),
            Err(ExportError::Source(_)) => Err("There is no run to export until the errors are mended.".into()),
            Err(ExportError::TooLarge(message)) => Err(message),
        },
        Errand::Zip(snapshot) => Ok(Delivery::File(zip(&snapshot)?.into())),
        Errand::Unzip(bytes) => Ok(Delivery::Project(unzip(&bytes)?.into())),
    }
}
