//! Connects the playground to the browser: the worker, the timers and the keeper.

mod analyses;
mod editor;
mod rooms;

use api::analysis::AnalysisReply;
use api::editor::{EditorReply, EditorRequest};
use api::room::RoomReply;
use api::{EngineReply, Snapshot};
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element, window};
use share::{Example, LinkError};
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::PageTransitionEvent;
use yew::{Callback, Html};

use self::analyses::Lane;
use crate::embed::Embed;
use crate::intent::{Edit, Intent, Playback, Send};
use crate::keeping::Keeper;
use crate::playground::{Notice, Playground};
use crate::room::browser::{self, Icon};
use crate::room::{Room, RoomIntent};
use crate::workers::{AnalysisWorker, EditorWorker, EngineWorker, RoomWorker};
use crate::{components, examples, host, listeners, offline, question};

/// A short text is run at each key. A long one waits for a pause, which leaves the processor to its problems.
const LONG_TEXT_BYTES: usize = 20_000;
const DEBOUNCE_MS: u32 = 150;
/// Each edit starts a room's run again in every tab, so there the wait is longer.
const ROOM_DEBOUNCE_MS: u32 = 700;
/// A useless answer is waited for this long, since a new worker must forget the last good run.
const GRACE_MS: u32 = 400;
/// A worker that dies this often in a row would only die again.
const MOST_DEATHS: u32 = 3;

pub enum Message {
    Started,
    Intent(Intent),
    /// This and the next three have none if the worker is lost.
    Engine(Option<EngineReply>),
    /// With the name of the tab that the worker was started for.
    Room(String, Option<RoomReply>),
    Analysis(Lane, Option<AnalysisReply>),
    Editor(Option<EditorReply>),
    InBackForwardCache(bool),
    AddressChanged,
    StorageChanged,
    /// The page around an embed has said what it keeps for it.
    HostAnswered,
    OriginalsFetched,
    RivalFetched(&'static Example),
    TypingPaused,
    EditingPaused,
    PlaybackDelayEnded,
    GraceEnded,
}

pub struct Driver {
    post: Callback<Message>,
    playground: Playground,
    keeper: Keeper,
    send: Send,
    /// Whether the first run is on screen, after which other work may begin.
    has_settled: bool,
    /// None between giving up on a worker and the next request.
    worker: Option<EngineWorker>,
    deaths: u32,
    room_worker: Option<RoomWorker>,
    /// Given while a click for tabs waits for the engine, with whether it was to ask who plays.
    wants_tabs: Option<bool>,
    /// One for each [`Lane`].
    analysis_workers: [Option<AnalysisWorker>; 6],
    editor_worker: Option<EditorWorker>,
    /// The count of edits when one was last lost. The same text would only lose the next.
    editor_lost_at: Option<u32>,
    /// The example whose files were last asked for, to go back to, and the count of edits then. Each edit asks again.
    asked_originals: Option<(&'static Example, u32)>,
    is_in_back_forward_cache: bool,
    /// With the initial and the hue that it shows.
    icon: Option<((String, usize), Icon)>,
    debounce: Option<Timeout>,
    room_debounce: Option<Timeout>,
    playback_delay: Option<Timeout>,
    grace: Option<Timeout>,
    unload_guard: Option<EventListener>,
    _listeners: Vec<EventListener>,
}

impl Driver {
    pub fn new(post: Callback<Message>) -> Driver {
        let embed = Embed::from_query(&window().location().search().unwrap_or_default());
        if let Some(theme) = embed.as_ref().and_then(|embed| embed.theme) {
            document_element().set_attribute("data-theme", theme).unwrap_throw();
        }
        let send = post.reform(Message::Intent);
        let (mut playground, mut keeper) = (Playground::new(embed), Keeper::new(send.clone(), post.reform(hear_host)));
        keeper.arrive(&mut playground);
        post.emit(Message::Started);
        let relay = |event, message: fn() -> Message| {
            let post = post.clone();
            EventListener::new(&window(), event, move |_| post.emit(message()))
        };
        // Unlike `hashchange`, this also comes between two entries that have one address.
        let mut listeners =
            vec![relay("popstate", || Message::AddressChanged), relay("storage", || Message::StorageChanged)];
        listeners.extend([("pagehide", true), ("pageshow", false)].map(|(name, is_in_back_forward_cache)| {
            let post = post.clone();
            EventListener::new(&window(), name, move |event| {
                if event.dyn_ref().is_some_and(PageTransitionEvent::persisted) {
                    post.emit(Message::InBackForwardCache(is_in_back_forward_cache));
                }
            })
        }));
        listeners.push(listeners::keys(send.clone()));
        if !playground.is_read_only() {
            listeners.extend(listeners::dropped_files(send.clone()));
        }
        Driver {
            post,
            playground,
            keeper,
            _listeners: listeners,
            send,
            has_settled: false,
            worker: None,
            deaths: 0,
            room_worker: None,
            wants_tabs: None,
            analysis_workers: Default::default(),
            editor_worker: None,
            editor_lost_at: None,
            asked_originals: None,
            is_in_back_forward_cache: false,
            icon: None,
            debounce: None,
            room_debounce: None,
            playback_delay: None,
            grace: None,
            unload_guard: None,
        }
    }

    /// Returns whether the page must be drawn again.
    pub fn update(&mut self, message: Message) -> bool {
        let is_visible = !matches!(
            message,
            Message::Engine(Some(EngineReply::Heard))
                | Message::Intent(Intent::AskEditor(..))
                | Message::Editor(Some(EditorReply::Answer(_)))
                | Message::TypingPaused
                | Message::PlaybackDelayEnded
        );
        let awaited_address = self.playground.awaits_address;
        match message {
            Message::Started => {}
            Message::Intent(intent) => self.handle(intent),
            Message::Engine(reply) => self.hear(reply),
            Message::Room(tab, message) => self.hear_room(&tab, message),
            Message::Analysis(lane, reply) => self.hear_analysis(lane, reply),
            Message::Editor(reply) => self.hear_editor(reply),
            Message::InBackForwardCache(is_in_back_forward_cache) => {
                self.hide_or_show(is_in_back_forward_cache);
                self.keeper.check_storage(&mut self.playground);
            }
            Message::AddressChanged if self.playground.room.as_ref().is_some_and(Room::keeps_secrets) => {
                let destination = self.keeper.stay_in_room();
                destination.into_iter().for_each(|it| self.handle(RoomIntent::Leave(Some(it)).into()));
            }
            Message::AddressChanged => {
                self.wants_tabs = None;
                self.keeper.arrive(&mut self.playground);
                if self.playground.notice == Some(Notice::BadLink(LinkError::Newer)) {
                    offline::seek_update();
                }
            }
            Message::StorageChanged => self.keeper.check_storage(&mut self.playground),
            Message::HostAnswered => self.keeper.take_hosts_version(&mut self.playground),
            Message::OriginalsFetched => self.playground.take_originals(),
            Message::RivalFetched(example) => self.take_rival(example),
            Message::TypingPaused => self.debounce = None,
            Message::EditingPaused => self.playground.restart_room(None),
            Message::PlaybackDelayEnded => {
                self.playback_delay = None;
                self.playground.play_on();
            }
            Message::GraceEnded => self.lose_worker(),
        }
        // Tabs that were wanted for a project that never came are not wanted for the one before it.
        self.wants_tabs.take_if(|_| awaited_address && self.playground.notice.is_some());
        self.open_wanted_tabs();
        self.check_claim();
        // The workers start first, and work while the draft is saved.
        self.drive();
        self.drive_editor();
        self.keeper.keep(&mut self.playground);
        self.drive_room();
        self.fetch_originals();
        self.dismiss_analyses();
        document().set_title(&self.playground.tab_title());
        self.unload_guard = self.keeper.has_unsaved_work().then(listeners::unload_guard);
        is_visible
    }

    pub fn view(&self) -> Html {
        components::page(&self.playground, &self.keeper.shelf(), &self.send)
    }

    pub fn rendered(&mut self) {
        let has_something = self.playground.has_opened || self.playground.notice.is_some();
        if has_something && !self.playground.is_busy() && !std::mem::replace(&mut self.has_settled, true) {
            self.drive_editor();
            if self.playground.embed.is_some() {
                host::report_heights();
            } else {
                offline::start(&self.send);
            }
        }
    }

    fn handle(&mut self, intent: Intent) {
        if let Intent::Answer(goes_on) = intent {
            let waiting = self.playground.question.take().filter(|_| goes_on);
            waiting.into_iter().for_each(|(_, intent)| self.carry_out(intent));
        } else if let Some(question) = question::before(&intent, &self.playground) {
            self.playground.question = Some((question, intent));
        } else {
            self.carry_out(intent);
        }
    }

    fn carry_out(&mut self, intent: Intent) {
        if let (Intent::Edit(_), Some(_)) = (&intent, &self.playground.room) {
            self.room_debounce = Some(after(&self.post, ROOM_DEBOUNCE_MS, Message::EditingPaused));
        }
        if intent == Intent::Playback(Playback::Stop) {
            self.stop_analyses();
            self.keeper.stop_awaiting(&mut self.playground);
        }
        match intent {
            Intent::Inquire(inquiry) => return self.inquire(inquiry),
            Intent::AskEditor(question, reply) => return self.ask_editor(EditorRequest::Ask(question), Some(reply)),
            Intent::Room(RoomIntent::Open) => return self.wants_tabs = Some(false),
            Intent::Room(RoomIntent::AskWhoPlays) => return self.wants_tabs = Some(true),
            Intent::Room(RoomIntent::OpenAs(plan)) => {
                self.playground.cast_to_group = None;
                return plan.into_iter().for_each(|plan| self.open_tabs(plan));
            }
            Intent::Room(RoomIntent::OpenTab(ref place)) => _ = browser::open_tab(place),
            Intent::Host => return self.open_host(),
            Intent::File(filing) => return self.keeper.handle(filing, &mut self.playground),
            Intent::Edit(Edit::Write { ref text, .. }) if text.len() > LONG_TEXT_BYTES => {
                self.debounce = Some(after(&self.post, DEBOUNCE_MS, Message::TypingPaused));
            }
            Intent::Playback(Playback::Stop)
                if self.playground.room.is_none() && self.playground.conductor.is_busy() =>
            {
                self.worker = None
            }
            _ => {}
        }
        self.playground.handle(intent);
    }

    /// The link has all the files, since that page has no examples.
    fn open_host(&mut self) {
        let Snapshot { title, files, .. } = self.playground.snapshot();
        match examples::write_link(&Snapshot { title, ..Snapshot::of_files(files) }) {
            Ok(link) => _ = window().open_with_url(&format!("host.html{link}")),
            Err(error) => self.playground.notice = Some(Notice::BadLink(error)),
        }
    }

    fn hear(&mut self, reply: Option<EngineReply>) {
        match reply {
            Some(EngineReply::Ready | EngineReply::Heard) => {
                self.playground.has_engine = true;
                self.worker.iter_mut().for_each(EngineWorker::note_life);
            }
            Some(EngineReply::Worn) => self.lose_worker(),
            Some(EngineReply::Answer(mut response)) => {
                self.playground.params =
                    response.params.take().map_or_else(|| self.playground.params.clone(), Into::into);
                self.playground.receive(*response);
                if !self.playground.conductor.is_busy() {
                    self.deaths = 0;
                }
            }
            None => {
                self.lose_worker();
                self.deaths = (self.deaths + 1) % MOST_DEATHS;
                if self.deaths == 0 {
                    self.playground.abandon(Notice::EngineFailed);
                }
            }
        }
    }

    fn fetch_originals(&mut self) {
        let awaited = self.playground.awaited_originals.map(|example| (example, self.playground.edit_count));
        if let (true, Some((example, _))) = (std::mem::replace(&mut self.asked_originals, awaited) != awaited, awaited)
        {
            examples::fetch(example, self.post.reform(|_| Message::OriginalsFetched));
        }
    }

    fn lose_worker(&mut self) {
        self.worker = None;
        self.playground.conductor.lose_worker();
    }

    /// Sends what is waiting, and keeps each timer running for just as long as it is needed.
    fn drive(&mut self) {
        let needs_engine =
            self.playground.room.as_ref().is_none_or(|room| room.charter.is_some() && self.playground.shows_source);
        let (post, conductor) = (&self.post, &mut self.playground.conductor);
        if needs_engine && conductor.is_busy() && self.debounce.is_none() {
            let worker = self.worker.get_or_insert_with(|| EngineWorker::start(post.reform(Message::Engine)));
            if let Some(request) = worker.is_ready().then(|| conductor.next_request()).flatten() {
                worker.send(&request);
            }
        }
        let (is_superseded, is_busy) = (conductor.is_superseded(), self.playground.is_busy());
        self.grace =
            is_superseded.then(|| self.grace.take().unwrap_or_else(|| after(post, GRACE_MS, Message::GraceEnded)));
        self.playback_delay = (self.playground.is_playing && !is_busy).then(|| {
            self.playback_delay
                .take()
                .unwrap_or_else(|| after(post, self.playground.dwell_ms(), Message::PlaybackDelayEnded))
        });
    }
}

fn hear_host(is_first_answer: bool) -> Message {
    if is_first_answer { Message::HostAnswered } else { Message::StorageChanged }
}

fn after(post: &Callback<Message>, milliseconds: u32, message: Message) -> Timeout {
    let post = post.clone();
    Timeout::new(milliseconds, move || post.emit(message))
}
