//! Makes one export or zip, or reads one zip.

use api::{ExportError, ExportReply, ExportRequest, Exported};
use colloquy_wasm::{hear, post};
use share::{unzip, zip};

pub(crate) fn serve() {
    hear(|request| post(&ExportReply::Done(answer(request))));
    post(&ExportReply::Ready);
}

fn answer(request: ExportRequest) -> Result<Exported, ExportError> {
    Ok(match request {
        ExportRequest::Export(setup, format) => Exported::File(export::export(&setup, format)?.text.into_bytes()),
        ExportRequest::Zip(snapshot) => Exported::File(zip(&snapshot)?),
        ExportRequest::Unzip(bytes) => Exported::Project(unzip(&bytes)?.into()),
    })
}
