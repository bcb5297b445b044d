//! The Rust side of `web/ts/scenes`, which draws an institution's maps.

use std::rc::Rc;

use api::view::{Panel, Step, View};
use api::{FileId, Span};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use super::parts::hue;
use crate::intent::{Intent, Send};

type Light = Closure<dyn Fn(u32, u32, u32)>;

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    #[wasm_bindgen(js_name = showScenes)]
    fn show_scenes(
        host: &Element,
        chart: &str,
        agents: Vec<String>,
        hues: Vec<usize>,
        involved: Vec<usize>,
        light: &Light,
    );
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: Rc<View>,
    pub send: Send,
}

#[component]
pub fn Scenes(Props { view, send }: &Props) -> Html {
    let host = use_node_ref();
    let light = use_memo(send.clone(), |send| {
        let send = send.clone();
        Light::new(move |file, start, end| send.emit(Intent::Light(Span { file: FileId(file), start, end })))
    });
    use_effect_with((host.clone(), view.clone()), move |(host, view)| {
        if let (Some(host), Panel::Scenes(chart)) = (host.cast(), &view.panel) {
            let involved = view.step.iter().flat_map(Step::involved).collect();
            let hues = (0..view.agents.len()).map(hue).collect();
            show_scenes(&host, chart.text(), view.agents.clone(), hues, involved, &light);
        }
    });
    html! { <section class="scenes" aria-label="Scenes" ref={host} /> }
}
