//! The page. `playground` holds its state, `app` connects that to the browser, and `components` draw it.

// Nothing outside a binary can reach its items.
#![allow(unreachable_pub)]

mod app;
mod bridge;
mod components;
mod conductor;
mod examples;
mod intent;
mod link;
mod playground;
mod project;
mod shortcuts;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
