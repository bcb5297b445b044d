//! An embed's options, and the snippet that they give.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::Copyable;
use crate::embed::{Embed, PANES, Pane, THEMES, VIEWS};
use crate::keeping;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub link: AttrValue,
    pub title: AttrValue,
    pub is_exercise: bool,
}

#[component]
pub fn Embedding(Props { link, title, is_exercise }: &Props) -> Html {
    let (embed, site) = (use_state_eq(Embed::default), keeping::site());
    let tick = |label: &str, checked: bool, disabled: bool, change: &dyn Fn(&mut Embed)| {
        let (mut changed, set) = (Embed::clone(&embed), embed.setter());
        change(&mut changed);
        html! { <label><input type="checkbox" {checked} {disabled} onchange={move |_| set.set(changed.clone())} />{ label }</label> }
    };
    let pane = |(pane, _): (Pane, &str)| {
        let label = match pane {
            Pane::Source => "Source",
            Pane::Stage => "Stage",
            Pane::View => "Table or diagram",
            Pane::Moves => "Next moves",
        };
        tick(label, embed.shows(pane), embed.shows_only(pane), &|embed| embed.toggle(pane))
    };
    // The first of the options leaves the matter open.
    let menu = |label: &str, options: &[&str], change: fn(&mut Embed, Option<usize>)| {
        let embed = embed.clone();
        let onchange = move |event: Event| {
            let (mut changed, menu) = (Embed::clone(&embed), event.target_unchecked_into::<HtmlSelectElement>());
            change(&mut changed, (menu.selected_index() as usize).checked_sub(1));
            embed.set(changed);
        };
        let options =
            options.iter().enumerate().map(|(place, name)| html! { <option selected={place == 0}>{ *name }</option> });
        html! { <label>{ label }<select {onchange}>{ for options }</select></label> }
    };
    html! {
        <section>
            <h3>
                { "Embed " }
                <a href={format!("{site}{}{link}", embed.to_query())} target="_blank">{ "Preview" }</a>
            </h3>
            <Copyable what="snippet" label="Embed snippet" text={embed.snippet(&site, link, title, *is_exercise)} />
            <div class="choices" role="group" aria-label="Panes">{ for PANES.map(pane) }</div>
            <div class="choices">
                { tick("Read-only", embed.is_read_only, false, &|embed| embed.is_read_only ^= true) }
                { tick("Autoplay", embed.autoplays, false, &|embed| embed.autoplays ^= true) }
                { menu("View", &["As now", "Social state", "Sequence", "Agents", "Scenes"], |embed, place| embed.view = place.map(|place| VIEWS[place].0)) }
                { menu("Theme", &["The reader's", "Light", "Dark"], |embed, place| embed.theme = place.map(|place| THEMES[place])) }
            </div>
        </section>
    }
}
