//! Everything that the person can ask of the page. Components only emit these.

use api::editor::Query;
use api::page::Fetched;
use api::view::{Watch, Window};
use api::{Decision, File, Fix, Json, Options, Remedy, Snapshot, Span};
use share::Backup;

use crate::analysis::Inquiry;
use crate::playground::Notice;
use crate::room::RoomIntent;

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    File(Filing),
    Edit(Edit),
    Room(RoomIntent),
    Inquire(Inquiry),
    /// Gives the exercise another text, or removes it.
    WriteExercise(Option<String>),
    /// Shows the run that fails this check, or else the project's own.
    ShowTrial(Option<usize>),
    SelectFile(usize),
    ShowSource(bool),
    /// Lights a piece of source, and brings it into view.
    Light(Span),
    /// Puts the caret there.
    Visit(Span),
    /// Brings it into view, and leaves the keyboard's focus where it is.
    Point(Span),
    /// Has the editor carry out one of its commands.
    Command(&'static str),
    /// A question for the editor's worker, and where its answer goes.
    AskEditor(Json<Query>, yew::Callback<Json<()>>),
    Watch(Option<Watch>),
    Breakpoints(u32, Vec<(usize, usize)>),
    Playback(Playback),
    /// Moves the cursor to just after a row or an arrow, and brings its source into view.
    Pick(usize),
    /// The same, for a row so far from the cursor that was last asked for. No key is then lost while the engine works.
    PickBy(isize),
    Look(Window),
    /// Shows only this conversation, or all.
    Follow(Option<String>),
    /// Tells the run in plain words, or else in its notation.
    UseWords(bool),
    ShowMore,
    Choose(Decision),
    ForgetChoices,
    /// Brings back the choices that were last dropped.
    RecallChoices,
    Rerun,
    /// Opens or closes the dialog.
    Share(bool),
    /// Opens the page on which a class is hosted.
    Host,
    /// The text of the exercise that is being shared, as students are to have it.
    ShareText(Option<String>),
    Tell(Notice),
    Dismiss,
    OfferUpdate(bool),
    OfferMove(bool),
    /// Whether to go on with what the page has asked about.
    Answer(bool),
}

/// What concerns storage or the address.
#[derive(Clone, Debug, PartialEq)]
pub enum Filing {
    List,
    /// Opens what the address names, afresh.
    Reopen,
    Start(Box<Snapshot>),
    StartBlank,
    /// Makes a new exercise of the project's files.
    StartExercise,
    /// What was fetched for this address.
    TakeLesson(String, Result<Fetched, String>),
    /// Goes to a link's fragment.
    Follow(String),
    /// The example that this address names has been fetched, or cannot be.
    TakeExample(String),
    Rename {
        id: String,
        title: String,
    },
    Delete(String),
    Undelete(String),
    /// Stores the draft on screen, which another tab has deleted.
    SaveAgain,
    DownloadAll,
    TakeBackup(Backup),
    TakeUpdate,
    /// The site's address now leads elsewhere. If that has the same origin, it has the same storage.
    NoteMove {
        keeps_storage: bool,
    },
    FollowMove,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Write {
        id: u32,
        text: String,
    },
    Mend(Fix),
    Remedy(Remedy),
    /// Gives each file another text, as an edit that can be undone.
    Rewrite(Vec<File>),
    Add(String),
    Rename(String),
    Delete,
    /// Adds files, each in place of any of its name.
    Include(Vec<File>),
    Restore,
    /// Takes the document with this id out of the bin.
    BringBack(u32),
    EmptyBin,
    SetParam {
        name: String,
        value: String,
    },
    Options(Options),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Playback {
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

impl From<Filing> for Intent {
    fn from(filing: Filing) -> Intent {
        Intent::File(filing)
    }
}

impl From<Inquiry> for Intent {
    fn from(inquiry: Inquiry) -> Intent {
        Intent::Inquire(inquiry)
    }
}

impl From<RoomIntent> for Intent {
    fn from(intent: RoomIntent) -> Intent {
        Intent::Room(intent)
    }
}

impl From<Playback> for Intent {
    fn from(playback: Playback) -> Intent {
        Intent::Playback(playback)
    }
}
