//! A room: who is in it, how it is run, and how it stands.

pub mod envelope;
pub mod grouping;
mod presence;

use api::room::{Agreement, Attendance, Attendee, Method, Numberer, RoomView, Seat, Trouble};
use yew::prelude::*;

use super::agents::draw_cards;
use super::icon;
use super::icon::icon;
use super::parts::figures;
use crate::intent::{Filing, Send, on};
use crate::room::{Room, RoomIntent};

pub fn panel(room: &Room, send: &Send) -> Html {
    let (Some(view), Some(charter)) = (room.view(), &room.charter) else { return Html::default() };
    let method = |method: Method, name: &str, meaning: &str| {
        html! {
            <label>
                <input type="radio" name="method" checked={charter.method == method} onchange={on(send, RoomIntent::Restart(method))} />
                <span>{ name }<small>{ format!(" {meaning}") }</small></span>
            </label>
        }
    };
    html! {
        <section class="room" aria-label="Room">
            { presence::list(room, view, send) }
            if view.is_uninvited {
                <p class="hint">{ "This tab has no protocol yet, and sees nothing of the others. It gets one when it takes an envelope that gives its agent a role." }</p>
            }
            if let Some(numberer) = &view.numberer {
                <p class="hint">{ numbering(numberer, view) }</p>
            } else {
                <div role="radiogroup" aria-label="Where the clauses live">
                    { method(Method::ClausesStay, "Method 1", "Each tab keeps its own clause.") }
                    { method(Method::ClausesTravel, "Method 2", "All clauses travel in the envelope.") }
                </div>
            }
            { agreement(&view.agreement, view) }
            { lookers(view) }
            <div class="actions">
                if view.numberer.is_none() {
                    <button title={view.envelope.is_none().then_some("No envelope has gone out yet")} disabled={view.envelope.is_none()} onclick={on(send, RoomIntent::Envelope(view.envelope))}>
                        { icon(icon::MAIL) }{ "Open the envelope" }
                    </button>
                }
                <button onclick={on(send, RoomIntent::Restart(charter.method))}>{ "Start again" }</button>
                if view.run.is_narrowed {
                    <button onclick={on(send, RoomIntent::SeeEverything)}>{ "See everything" }</button>
                }
            </div>
        </section>
    }
}

fn names(agents: impl IntoIterator<Item = usize>, view: &RoomView) -> String {
    api::list(agents.into_iter().map(|agent| view.run.agents[agent].as_str()))
}

fn lookers(view: &RoomView) -> Html {
    let those = |seat| {
        let agents = Vec::from_iter(view.attendees.iter().filter(|it| it.seat == Some(seat)).map(|it| it.agent));
        (!agents.is_empty()).then(|| names(agents, view))
    };
    html! {
        <>
            if let Some(names) = those(Seat::Disclosed) {
                <p class="caution" role="alert">{ format!("Whoever plays {names} has chosen to see everything.") }</p>
            }
            if let Some(names) = those(Seat::TakenLate) {
                <p class="caution" role="status">{ format!("Whoever plays {names} took the seat after the room had opened, and may have seen everything until then.") }</p>
            }
        </>
    }
}

fn numbering(numberer: &Numberer, view: &RoomView) -> String {
    match numberer {
        Numberer::Here => "This tab numbers the acts.".into(),
        Numberer::Elsewhere(agents) if agents.is_empty() => "A watching tab numbers the acts.".into(),
        Numberer::Elsewhere(agents) => format!("The tab of {} numbers the acts.", names(agents.iter().copied(), view)),
        Numberer::Nobody => "A tab is taking over the numbering of acts.".into(),
    }
}

fn agreement(&Agreement { tabs, agreed_at, has_mismatch }: &Agreement, view: &RoomView) -> Html {
    let what = match (&view.numberer, view.run.has_social_state) {
        (Some(_), true) => "the social state",
        (Some(_), false) => "the state",
        (None, _) => "the trace",
    };
    let all = if tabs == 2 { "Both".into() } else { format!("All {tabs}") };
    if has_mismatch {
        return html! { <p class="refusal" role="alert">{ format!("The copies of {what} differ. Reload each tab.") }</p> };
    }
    match agreed_at {
        Some(step) if view.is_racing() && step < view.run.length => {
            html! { <p class="hint">{ format!("{all} copies of {what} agreed at step {}. Pause to compare again.", figures(step)) }</p> }
        }
        Some(step) => {
            html! { <p class="agreed">{ format!("✓ {all} copies of {what} agree at step {}.", figures(step)) }</p> }
        }
        None if tabs > 1 => html! { <p class="hint">{ format!("Comparing {tabs} copies of {what}…") }</p> },
        None => html! { <p class="hint">{ format!("This tab has the only copy of {what}.") }</p> },
    }
}

/// In place of a verdict: what the run is waiting for.
pub fn status(room: &Room, view: &RoomView) -> Html {
    let those = |test: &dyn Fn(&Attendee) -> bool| {
        let agents: Vec<_> = view.attendees.iter().filter(|it| test(it)).map(|it| it.agent).collect();
        (!agents.is_empty()).then(|| names(agents, view))
    };
    let is_absent = |it: &Attendee| matches!(it.attendance, Attendance::Away | Attendance::Silent);
    let (word, sentence) = if let Some(expected) =
        those(&|it| it.attendance == Attendance::Expected && !view.has_started)
    {
        let cause = if room.were_popups_blocked { "The browser blocked pop-ups. " } else { "" };
        (
            "Gathering",
            format!(
                "The run starts once there is a tab for {expected}. {cause}The list of agents has links to open them."
            ),
        )
    } else if let Some(asker) = those(&|it| it.is_awaited && it.attendance == Attendance::Here && !it.is_person) {
        ("Your turn", format!("A question from {asker} is waiting below."))
    } else if let Some(own) = those(&|it| it.is_awaited && it.attendance == Attendance::Here) {
        ("Your turn", format!("It is for {own} to move."))
    } else if let Some(guests) = those(&|it| it.is_awaited && it.attendance == Attendance::Expected) {
        (
            "Waiting",
            format!("An invitation waits for {guests}. The list of agents has a link to open a tab that takes it."),
        )
    } else if let Some(absent) = those(&|it| it.is_awaited && is_absent(it)) {
        ("Waiting", format!("Nothing is heard from {absent}, whom any tab can take over."))
    } else if let Some(askers) = those(&|it| it.is_awaited && !it.is_person) {
        ("Waiting", format!("A question from {askers} needs an answer, in its own tab."))
    } else if let Some(others) = those(&|it| it.is_awaited) {
        ("Waiting", format!("It is for the person who plays {others} to move, in that tab."))
    } else if view.pace.is_paused {
        ("Paused", "The whole room waits for Play or Step.".into())
    } else {
        return html! { <div role="status" /> };
    };
    html! { <div role="status" class="verdict needs_input"><p><strong>{ word }{ ". " }</strong>{ sentence }</p></div> }
}

pub fn trouble(room: &Room, send: &Send) -> Html {
    match room.trouble {
        Some(Trouble::OtherVersion) => html! {
            <p class="apology" role="alert">
                { "The tabs of this room run different releases of Colloquy. Reload each of them. " }
                <button onclick={on(send, Filing::TakeUpdate)}>{ "Reload" }</button>
            </p>
        },
        Some(Trouble::NoJournal) => html! {
            <p class="apology" role="alert">
                { "This tab cannot take part: its storage is full or denied, or its engine could not load. " }
                <button onclick={on(send, Filing::TakeUpdate)}>{ "Reload" }</button>
            </p>
        },
        Some(Trouble::NoSuchRoom) => html! {
            <p class="apology" role="alert">
                { "There is no such room in this browser. A room joins tabs of one browser, and lasts 30 days. " }
                { "To pass a run on, use its Share button." }
            </p>
        },
        None if room.view().is_none() => html! { <p class="apology hint">{ "Joining the room…" }</p> },
        None => Html::default(),
    }
}

/// What this tab's agents hold.
pub fn cards(room: &Room, send: &Send) -> Html {
    let Some(view) = room.view() else { return Html::default() };
    let is_elsewhere = |holder: &usize| view.cards.iter().all(|card| card.agent != *holder);
    html! {
        <section class="agents" aria-label="This tab's agents" tabindex="0">
            if room.agents().is_empty() {
                <p class="hint">{ "This tab's agent is no longer in the cast. It can take over another." }</p>
            } else if view.attendees.iter().all(|it| it.attendance != Attendance::Here) {
                <p class="hint">{ "Another tab runs this one's agent. This one takes over if that closes." }</p>
            } else if let Some(holder) = view.holder.filter(is_elsewhere) {
                <p class="caution">{ format!("This tab has no clause: the store is with {}.", view.run.agents[holder]) }</p>
            }
            { draw_cards(&view.run, &view.cards, send) }
        </section>
    }
}
