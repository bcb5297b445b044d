//! The page's ends of its workers. Dropping one stops its worker, however busy that is.

mod analysis;
mod editor;
mod engine;
mod export;
mod room;

use api::{Tool, message};
use gloo::events::EventListener;
use js_sys::Uint8Array;
use wasm_bindgen::JsCast;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use web_sys::{Event, Worker, WorkerOptions};

pub use self::analysis::AnalysisWorker;
pub use self::editor::{Awaited, EditorWorker};
pub use self::engine::EngineWorker;
pub use self::export::ExportWorker;
pub use self::room::RoomWorker;

struct Running {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Running {
    /// With no tool, it is the engine that runs projects.
    fn start(
        tool: Option<Tool>,
        on_message: impl Fn(&Event, &Worker) + 'static,
        on_death: impl Fn() + 'static,
    ) -> Running {
        // The build names each module's file after its content, so a page gets its own release's or none.
        let module = if tool.is_some() { "meta[name=colloquy-tools]" } else { "meta[name=colloquy-engine]" };
        let script =
            gloo::utils::document().query_selector(module).ok().flatten().and_then(|it| it.get_attribute("content"));
        let options = WorkerOptions::new();
        options.set_name(tool.map_or("engine", Tool::name));
        let worker = Worker::new_with_options(&script.unwrap_throw(), &options).unwrap_throw();
        let sender = worker.clone();
        let messages = EventListener::new(&worker, "message", move |event| on_message(event, &sender));
        Running { _listeners: [messages, EventListener::new(&worker, "error", move |_| on_death())], worker }
    }

    fn post(&self, message: &JsValue) {
        self.worker.post_message(message).unwrap_throw();
    }
}

fn to_message(request: &impl serde::Serialize) -> JsValue {
    Uint8Array::from(&message::encode(request)[..]).into()
}

fn from_message<T: serde::de::DeserializeOwned>(event: &Event) -> Option<T> {
    let bytes: Uint8Array = event.unchecked_ref::<web_sys::MessageEvent>().data().unchecked_into();
    message::decode(&bytes.to_vec())
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
