//! What rooms need of the page's own window.

use gloo::utils::{document, window};
use js_sys::{Date, JsString, Number, Reflect};
use wasm_bindgen::JsValue;

use super::Place;
use crate::keeping;

/// Why agents cannot have tabs here, as a sentence.
pub fn obstacle(is_storage_denied: bool) -> Option<String> {
    let has = |object: &JsValue, name: &str| Reflect::get(object, &name.into()).is_ok_and(|it| it.is_truthy());
    let why = if window().top().ok().flatten().is_none_or(|top| top.location().origin().is_err()) {
        "This page is in a frame on another site, which cannot talk to tabs"
    } else if is_storage_denied || !has(&window(), "indexedDB") {
        "Tabs need storage, which this browser denies the page"
    } else if !has(&window().navigator(), "locks") {
        "Tabs need Web Locks, which a browser gives only to a site on https or localhost"
    } else {
        return None;
    };
    Some(format!("{why}. So the agents run in this one page."))
}

/// It starts with the time, so that the journal can find old rooms.
pub fn new_id() -> String {
    let time = Number::from(Date::now()).to_string_with_radix(36).map(String::from).unwrap_or_default();
    format!("{time:0>9}{}", keeping::unique_name())
}

/// Returns whether the browser allowed it.
pub fn open_tab(place: &Place) -> bool {
    window().open_with_url(&(keeping::site() + &place.fragment())).is_ok_and(|opened| opened.is_some())
}

/// The tab's icon, which shows an agent for as long as this lives.
pub struct Icon {
    original: String,
}

impl Icon {
    pub fn show(initial: &str, hue: usize) -> Icon {
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'><circle cx='16' cy='16' r='16' fill='oklch(0.55 0.15 {hue})'/>\
             <text x='16' y='23.5' text-anchor='middle' font-family='sans-serif' font-size='21' font-weight='bold' fill='white'>{}</text></svg>",
            html_escape::encode_text(&String::from(JsString::from(initial).to_upper_case()))
        );
        Icon {
            original: set_icon(&format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&svg)))
                .unwrap_or_default(),
        }
    }
}

impl Drop for Icon {
    fn drop(&mut self) {
        set_icon(&self.original);
    }
}

/// Gives the address that it had.
fn set_icon(address: &str) -> Option<String> {
    let link = document().query_selector("link[rel=icon]").ok()??;
    let old = link.get_attribute("href");
    link.set_attribute("href", address).ok().and(old)
}
