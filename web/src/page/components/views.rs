//! The tabs under the stage, and the view that they choose.

use std::rc::Rc;

use engine::Span;
use engine::share::ViewName;
use engine::view::{Panel, View, Window};
use yew::prelude::*;

use super::sequence::Sequence;
use super::social::Social;
use super::tabs::Tabs;
use super::{agents, social};
use crate::intent::{Intent, Send};

pub fn views(view: &Rc<View>, window: &Window, chosen_span: Option<Span>, send: &Send) -> Html {
    let all = [("Social state", ViewName::Social), ("Sequence", ViewName::Sequence), ("Agents", ViewName::Agents)];
    let keeps_unchanged = matches!(window, Window::Social { keeps_unchanged: true, .. });
    let (shown, content) = match &view.panel {
        Panel::Social(_) => (0, html! { <Social {view} {keeps_unchanged} {chosen_span} {send} /> }),
        Panel::Sequence(_) => (1, html! { <Sequence {view} {send} /> }),
        Panel::Agents { cards, page, pages } => (2, agents::agents(view, cards, (*page, *pages), send)),
    };
    let (label, first) = (all[shown].0, usize::from(!view.has_social_state));
    let tabs: Vec<_> = all[first..].iter().map(|(name, _)| Html::from(*name)).collect();
    let select = send.reform(move |position: usize| Intent::Look(all[first + position].1.into()));
    html! {
        <div class="views">
            <div class="bar">
                <Tabs label="Views" {tabs} selected={shown - first} {select} />
                <span class="spacer" />
                if let Panel::Social(table) = &view.panel {
                    { social::controls(table, keeps_unchanged, send) }
                }
            </div>
            <div role="tabpanel" aria-label={format!("{label} view")}>{ content }</div>
        </div>
    }
}
