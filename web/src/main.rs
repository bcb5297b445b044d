//! The page. `playground` holds its state, `driver` connects that to the browser, and `components` draw it.

// Nothing outside a binary can reach its items.
#![allow(unreachable_pub)]

mod analysis;
mod app;
mod bridge;
mod components;
mod conductor;
mod coursework;
mod download;
mod driver;
mod embed;
mod examples;
mod exports;
mod host;
mod intent;
mod keeping;
mod listeners;
mod offline;
mod playground;
mod project;
mod question;
mod room;
mod shortcuts;
mod upload;
mod workers;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
