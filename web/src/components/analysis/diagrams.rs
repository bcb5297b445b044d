//! The Rust side of `web/ts/diagrams`, which draws LCC's roles.

use std::rc::Rc;

use api::File;
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use crate::bridge::{Ask, Line, Tell};
use crate::intent::Send;

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    #[wasm_bindgen(js_name = showDiagrams)]
    fn show_diagrams(host: &Element, ask: &Ask, tell: &Tell);
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub files: Vec<Rc<File>>,
    pub send: Send,
}

#[component]
pub fn Diagrams(Props { files, send }: &Props) -> Html {
    let (host, line) = (use_node_ref(), use_memo(send.clone(), Line::new));
    use_effect_with((host.clone(), files.clone()), move |(host, _)| {
        host.cast().inspect(|host| show_diagrams(host, &line.ask, &line.tell));
    });
    html! { <section class="diagrams" aria-label="Diagrams" ref={host} /> }
}
