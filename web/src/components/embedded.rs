//! The playground as a part of someone else's page.

use api::{Moment, Snapshot};
use yew::prelude::*;

use super::{about, confirmation, lesson, notice, run, source};
use crate::embed::{Embed, Pane};
use crate::examples::write_link;
use crate::intent::Send;
use crate::keeping::Shelf;
use crate::playground::Playground;
use crate::{host, keeping};

pub fn embedded(playground: &Playground, embed: &Embed, shelf: &Shelf, send: &Send) -> Html {
    if let (false, Some(notice)) = (playground.has_opened, &playground.notice) {
        return html! { <main class="embed"><p class="apology" role="alert">{ notice::words(notice) }</p></main> };
    }
    let snapshot = playground.snapshot();
    let snapshot = Snapshot { moment: Moment { plays: false, ..snapshot.moment }, ..snapshot };
    html! {
        <main class={classes!("embed", (!host::is_made_by_script()).then_some("filling"))}>
            <div class="bar">
                <h1>{ &playground.title }</h1>
                { about::saved(shelf) }
                { about::restore_button(playground, send) }
                <WayOut {snapshot} />
            </div>
            if shelf.open.is_some() {
                { about::storage_warning(shelf, "Open in playground", send) }
            }
            { playground.coursework.as_ref().map(|coursework| lesson::lesson(playground, coursework, send)) }
            if embed.shows(Pane::Source) {
                { source(playground, send) }
            }
            if !embed.shows_only(Pane::Source) {
                { run(playground, shelf, send) }
            }
            { notice::notices(playground.notice.as_ref(), false, false, send) }
            { playground.question.as_ref().map(|(question, _)| confirmation::confirmation(question, send)) }
        </main>
    }
}

#[derive(Properties, PartialEq)]
struct WayOutProps {
    snapshot: Snapshot,
}

#[component]
fn WayOut(WayOutProps { snapshot }: &WayOutProps) -> Html {
    match write_link(snapshot) {
        Ok(link) => html! { <a href={keeping::site() + &link} target="_blank">{ "Open in playground" }</a> },
        Err(error) => html! { <span class="refusal">{ error.to_string() }</span> },
    }
}
