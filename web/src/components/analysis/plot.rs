//! The Rust side of `web/ts/plots`, which draws a state graph or a study.

use std::rc::Rc;

use api::Json;
use api::analysis::{Simulated, Verified};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

use crate::analysis::Inquiry;
use crate::components::hue;
use crate::intent::Send;

type Choose = Closure<dyn Fn(String)>;

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    #[wasm_bindgen(js_name = showPlot)]
    fn show_plot(host: &Element, kind: &str, json: &str, hues: Vec<usize>, choose: &Choose);
}

#[derive(Clone)]
pub enum Results {
    Graph(Rc<Verified>),
    Study(Rc<Simulated>),
}

impl PartialEq for Results {
    fn eq(&self, other: &Results) -> bool {
        match (self, other) {
            (Results::Graph(one), Results::Graph(other)) => Rc::ptr_eq(one, other),
            (Results::Study(one), Results::Study(other)) => Rc::ptr_eq(one, other),
            _ => false,
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub results: Results,
    pub send: Send,
}

#[component]
pub fn Plot(Props { results, send }: &Props) -> Html {
    /// The colours repeat after this many agents.
    const HUES: usize = 24;
    let (host, send) = (use_node_ref(), send.clone());
    use_effect_with((host.clone(), results.clone()), move |(host, results)| {
        let (kind, json, read): (_, _, fn(String) -> Option<Inquiry>) = match results {
            Results::Graph(verified) => ("graph", verified.graph.as_ref().map_or("[]", Json::text), |run| {
                Json::from_text(run).read().map(Inquiry::Replay)
            }),
            Results::Study(simulated) => {
                ("study", simulated.series.text(), |run| Json::from_text(run).read().map(Inquiry::Recall))
            }
        };
        let choose = Choose::new(move |chosen: String| _ = read(chosen).map(|inquiry| send.emit(inquiry.into())));
        host.cast().inspect(|host| show_plot(host, kind, json, (0..HUES).map(hue).collect(), &choose));
        move || drop(choose)
    });
    html! { <div class="plot" ref={host} /> }
}
