//! Everything that the person can ask of the page. Components only emit these.

use engine::view::Window;
use engine::{Move, Options, Span};

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    OpenExample(String),
    Edit(Edit),
    SelectFile(usize),
    ShowSource(bool),
    /// Lights a piece of source, and brings it into view.
    Light(Span),
    /// Puts the caret at a problem.
    Visit(Span),
    Transport(Transport),
    /// Moves the cursor to just after a row or an arrow, and brings its source into view.
    Pick(usize),
    Look(Window),
    ShowMore,
    Choose(Move),
    ForgetChoices,
    Rerun,
    Dismiss,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Write {
        id: u32,
        text: String,
    },
    Add(String),
    Rename(String),
    Delete,
    RestoreExample,
    /// Takes the document with this id out of the bin.
    BringBack(u32),
    Options(Options),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    PlayOrPause,
    Step,
    Back,
    Reset,
    End,
    Seek(usize),
    Speed(f64),
    Stop,
}

pub type Send = yew::Callback<Intent>;

/// An event handler that emits one intent.
pub fn on<Event: 'static>(send: &Send, intent: impl Into<Intent>) -> yew::Callback<Event> {
    let intent = intent.into();
    send.reform(move |_| intent.clone())
}

impl From<Edit> for Intent {
    fn from(edit: Edit) -> Intent {
        Intent::Edit(edit)
    }
}

impl From<Transport> for Intent {
    fn from(transport: Transport) -> Intent {
        Intent::Transport(transport)
    }
}
