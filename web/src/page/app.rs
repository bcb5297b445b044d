//! Connects the playground to the browser: the worker, the timers, the address and the keyboard.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use yew::html::Scope;
use yew::prelude::*;

use crate::intent::{Edit, Intent, Send, Transport};
use crate::link::{Link, Signal};
use crate::playground::{Notice, Playground};
use crate::{components, examples, shortcuts};

const DEBOUNCE_MS: u32 = 10;
/// A useless answer is waited for this long, since a new worker must forget the last good run.
const GRACE_MS: u32 = 400;
/// A worker that dies this often in a row would only die again.
const MOST_DEATHS: u32 = 3;

pub enum Message {
    Intent(Intent),
    Signal(Signal),
    AddressChanged,
    TypingPaused,
    Dwelt,
    GraceEnded,
}

pub struct App {
    playground: Playground,
    send: Send,
    /// None between giving up on a worker and the next request.
    link: Option<Link>,
    deaths: u32,
    debounce: Option<Timeout>,
    dwell: Option<Timeout>,
    grace: Option<Timeout>,
    unload_guard: Option<EventListener>,
    _listeners: [EventListener; 2],
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<App>) -> App {
        let (scope, send) = (context.link().clone(), context.link().callback(Message::Intent));
        scope.send_message(Message::AddressChanged);
        let address = EventListener::new(&window(), "hashchange", move |_| scope.send_message(Message::AddressChanged));
        App {
            playground: Playground::new(examples::all()),
            _listeners: [address, listen_to_keys(send.clone())],
            send,
            link: None,
            deaths: 0,
            debounce: None,
            dwell: None,
            grace: None,
            unload_guard: None,
        }
    }

    fn update(&mut self, context: &Context<App>, message: Message) -> bool {
        let is_visible = !matches!(message, Message::Signal(Signal::Heard) | Message::TypingPaused | Message::Dwelt);
        match message {
            Message::Intent(intent) => self.handle(context.link(), intent),
            Message::Signal(signal) => self.hear(signal),
            Message::AddressChanged => {
                let fragment = window().location().hash().unwrap_or_default();
                let name = examples::named_in(&fragment).unwrap_or(&self.playground.examples[0].name);
                self.playground.handle(Intent::OpenExample(name.into()));
            }
            Message::TypingPaused => self.debounce = None,
            Message::Dwelt => {
                self.dwell = None;
                self.playground.play_on();
            }
            Message::GraceEnded => self.lose_worker(),
        }
        self.drive(context.link());
        is_visible
    }

    fn view(&self, _: &Context<App>) -> Html {
        components::page(&self.playground, &self.send)
    }

    fn rendered(&mut self, _: &Context<App>, _: bool) {
        document().set_title(&format!("{} · Colloquy", self.playground.examples[self.playground.example].title));
        self.unload_guard = self.playground.holds_work().then(|| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
        });
    }
}

impl App {
    fn handle(&mut self, scope: &Scope<App>, intent: Intent) {
        match intent {
            Intent::Edit(Edit::Write { .. }) => self.debounce = Some(after(scope, DEBOUNCE_MS, Message::TypingPaused)),
            Intent::Transport(Transport::Stop) if self.playground.conductor.is_busy() => self.link = None,
            _ => {}
        }
        self.playground.handle(intent);
    }

    fn hear(&mut self, signal: Signal) {
        match signal {
            Signal::Ready | Signal::Heard => self.link.iter_mut().for_each(Link::note_life),
            Signal::Answer(response) => {
                self.playground.receive(*response);
                if !self.playground.conductor.is_busy() {
                    self.deaths = 0;
                }
            }
            Signal::Died => {
                self.lose_worker();
                self.deaths = (self.deaths + 1) % MOST_DEATHS;
                if self.deaths == 0 {
                    self.playground.abandon(Notice::EngineFailed);
                }
            }
        }
    }

    fn lose_worker(&mut self) {
        self.link = None;
        self.playground.conductor.lose_worker();
    }

    /// Sends what is waiting, and keeps each timer running for just as long as it is needed.
    fn drive(&mut self, scope: &Scope<App>) {
        let conductor = &mut self.playground.conductor;
        if conductor.is_busy() && self.debounce.is_none() {
            let link = self.link.get_or_insert_with(|| Link::start(scope.callback(Message::Signal)));
            if let Some(request) = link.is_ready().then(|| conductor.next_request()).flatten() {
                link.send(&request);
            }
        }
        let (is_superseded, is_busy) = (conductor.is_superseded(), conductor.is_busy());
        self.grace =
            is_superseded.then(|| self.grace.take().unwrap_or_else(|| after(scope, GRACE_MS, Message::GraceEnded)));
        self.dwell = (self.playground.is_playing && !is_busy)
            .then(|| self.dwell.take().unwrap_or_else(|| after(scope, self.playground.dwell_ms(), Message::Dwelt)));
    }
}

fn after(scope: &Scope<App>, milliseconds: u32, message: Message) -> Timeout {
    let scope = scope.clone();
    Timeout::new(milliseconds, move || scope.send_message(message))
}

fn listen_to_keys(send: Send) -> EventListener {
    // Capturing lets Ctrl+Enter be taken before the editor makes a new line of it.
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&document(), "keydown", options, move |event| {
        let Some(transport) = event.dyn_ref().and_then(shortcuts::transport_for) else { return };
        // Escape must still close a menu.
        if transport != Transport::Stop {
            event.prevent_default();
            event.stop_propagation();
        }
        send.emit(transport.into());
    })
}
