//! What the worker in `web/host` calls to host a class. Its arguments and results are JSON, but for sealed bytes and links.

use api::class::Terms;
use class::{ClassError, GameKey, Host, Letter};
use js_sys::{Array, Date, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, broken, read};

const LONGEST_SIMULATION_MS: f64 = 2_000.0;

fn json(value: &impl Serialize) -> String {
    api::Json::of(value).text().into()
}

fn pair(Letter { subject, bytes }: Letter) -> Array {
    Array::of2(&subject.into(), &Uint8Array::from(&bytes[..]))
}

/// For the project in a link, which must hold all its files.
#[wasm_bindgen]
pub fn casting(link: &str) -> Result<String, Failure> {
    let api::Snapshot { title, files, .. } = share::read_link_with(link, |_| None)?;
    match class::casting(title, files.clone()) {
        Err(ClassError::Source(problems)) => Err(broken(&problems, &files)),
        casting => Ok(json(&casting?)),
    }
}

#[wasm_bindgen(js_name = newGameKey)]
pub fn new_game_key() -> String {
    json(&GameKey::generate())
}

#[wasm_bindgen]
pub fn invitation(key: &str, relay: &str) -> Result<String, Failure> {
    Ok(read::<GameKey>("the game's key", key)?.invitation(relay).to_string())
}

#[wasm_bindgen]
pub struct ClassHost(Host);

#[wasm_bindgen]
impl ClassHost {
    #[wasm_bindgen(constructor)]
    pub fn new(key: &str, writer: f64, has_written: bool, terms: &str, journal: Array) -> Result<ClassHost, Failure> {
        let (key, terms) = (read("the game's key", key)?, read::<Option<Terms>>("the game's terms", terms)?);
        let journal = Vec::from_iter(journal.iter().map(|record| record.unchecked_into::<Uint8Array>().to_vec()));
        Ok(ClassHost(Host::open(&key, (writer as u64, has_written), terms.as_ref(), &journal)?))
    }

    pub fn hear(&mut self, message: &[u8]) -> Option<Array> {
        self.0.hear(message).map(pair)
    }

    pub fn wake(&mut self, now_ms: f64) {
        self.0.wake(now_ms as u64);
    }

    pub fn obey(&mut self, command: &str) -> Result<(), Failure> {
        Ok(self.0.obey(read("the command", command)?)?)
    }

    pub fn record(&mut self) -> Option<Vec<u8>> {
        self.0.record()
    }

    pub fn letters(&mut self) -> Array {
        self.0.letters().map(pair).collect()
    }

    pub fn projection(&self) -> String {
        json(&self.0.class.projection())
    }

    pub fn results(&mut self) -> String {
        let end = Date::now() + LONGEST_SIMULATION_MS;
        json(&self.0.class.results(|| Date::now() > end))
    }

    #[wasm_bindgen(js_name = simulatedRun)]
    pub fn simulated_run(&self, number: u32) -> Option<String> {
        self.0.class.simulated_run(number)
    }
}
