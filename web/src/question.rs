//! What the page asks before it does something that cannot be taken back.

use api::room::Seat;

use crate::analysis::{Inquiry, Mode};
use crate::intent::{Edit, Intent};
use crate::playground::Playground;
use crate::room::{Room, RoomIntent};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub title: &'static str,
    pub words: String,
    /// The label of the button that goes on.
    pub verb: &'static str,
}

const TOLD: &str = "The other tabs are told, for the rest of this game.";

/// None if the intent can be carried out at once.
pub fn before(intent: &Intent, playground: &Playground) -> Option<Question> {
    let ask = |title, words: &str, verb| Some(Question { title, words: words.into(), verb });
    match (intent, &playground.room) {
        (Intent::Edit(Edit::EmptyBin), _) => {
            let names = api::list(playground.project.binned().map(|document| &*document.file.name));
            ask("Discard for good?", &format!("These versions can then never be recovered: {names}."), "Discard")
        }
        (Intent::ShowSource(true) | Intent::Light(_) | Intent::Visit(_) | Intent::Point(_), None)
            if playground.hides_secrets() =>
        {
            ask("Show the source?", "It holds what the other agents know, and you are playing one.", "Show it")
        }
        (Intent::Inquire(Inquiry::Show(mode)), None)
            if playground.hides_secrets() && playground.analysis.mode == Mode::Run && *mode != Mode::Run =>
        {
            ask("Look at every run?", "That shows what the other agents know, and you are playing one.", "Show it")
        }
        (Intent::Room(intent), Some(room)) => in_room(intent, room),
        _ => None,
    }
}

fn in_room(intent: &RoomIntent, room: &Room) -> Option<Question> {
    let view = room.view().filter(|view| !view.is_over)?;
    let (title, words, verb) = match intent {
        RoomIntent::Restart(_) if room.has_game_under_way() => (
            "Start again?",
            "People are playing. Their moves so far are lost, in every tab.".into(),
            "Start a new game",
        ),
        RoomIntent::TakeOver(name) if !view.run.is_narrowed && !room.place.agents.contains(name) => {
            let attendee = view.attendees.iter().find(|it| view.run.agents[it.agent] == *name)?;
            attendee.seat.filter(|seat| *seat != Seat::Disclosed)?;
            let words = format!("This tab sees everything, and {name} is a person's agent. {TOLD}");
            ("Take over a person's agent?", words, "Take over")
        }
        _ if !view.run.is_narrowed || view.is_uninvited => return None,
        RoomIntent::OpenTab(_) => {
            let words = format!("It shows what other agents know, so this tab will show everything too. {TOLD}");
            ("Open another agent's tab?", words, "Open it and see everything")
        }
        RoomIntent::SeeEverything => {
            ("See everything?", format!("You will see every agent's moves and knowledge. {TOLD}"), "Show me")
        }
        RoomIntent::Leave(_) => {
            let words = format!("You take the whole run with you, with every agent's moves and knowledge. {TOLD}");
            ("Leave the game?", words, "Leave and see everything")
        }
        RoomIntent::TakeOver(name) if !room.place.agents.contains(name) => {
            let words = format!("This tab will also run {name}, and show every agent's moves and knowledge. {TOLD}");
            ("Take over another agent?", words, "Take over and see everything")
        }
        _ => return None,
    };
    Some(Question { title, words, verb })
}
