//! Line icons on a 20 by 20 grid.

use yew::prelude::*;

pub const PLAY: &str = "M6 4v12l10-6z";
pub const PAUSE: &str = "M7 4v12M13 4v12";
pub const STOP: &str = "M5.5 5.5h9v9h-9z";
pub const STEP: &str = "m8 5 5 5-5 5";
pub const BACK: &str = "m12 5-5 5 5 5";
pub const START: &str = "M5 5v10M14 5l-5 5 5 5";
pub const END: &str = "M15 5v10M6 5l5 5-5 5";
pub const ADD: &str = "M10 4v12M4 10h12";
pub const RENAME: &str = "M4 16l1-4 8-8 3 3-8 8z";
pub const DELETE: &str = "M4 6h12M8 6V4h4v2M6 6l.7 10h6.6L14 6";
pub const DOWNLOAD: &str = "M10 3v9M6 8.5l4 4 4-4M4 16h12";
pub const UNDO: &str = "M7 4 4 7l3 3M4 7h8a4 4 0 0 1 0 8H8";
pub const CLOSE: &str = "m5 5 10 10M15 5 5 15";
pub const THEME: &str = "M16 12a7 7 0 1 1-8-8.5A6 6 0 0 0 16 12z";
pub const PANES: &str = "M3 4h14v12H3zM8 4v12";
pub const PRESENT: &str = "M3 4h14v9H3zM10 13v4M6.5 17h7";
pub const MENU: &str = "m6 8 4 4 4-4";
pub const CODE: &str = "m6 6-4 4 4 4M14 6l4 4-4 4M11.5 4l-3 12";
pub const MAIL: &str = "M3 5h14v10H3zM3 6l7 5 7-5";
pub const PERSON: &str = "M10 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM4.5 16.5a5.5 4 0 0 1 11 0";

pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d={path} /></svg> }
}

pub fn button(name: impl Into<AttrValue>, path: &'static str, onclick: Callback<MouseEvent>) -> Html {
    let name = name.into();
    html! { <button type="button" class="icon-button" aria-label={&name} title={name} {onclick}>{ icon(path) }</button> }
}
