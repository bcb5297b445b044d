//! A tab's part in a room, off the page's thread. Browsers do not slow a worker's timers when its tab is hidden.

use std::cell::RefCell;
use std::rc::Rc;

use api::browser::BrowserEvent;
use api::room::{News, RoomReply, RoomRequest, RoomView};
use colloquy_wasm::{hear, post};
use gloo::timers::callback::Timeout;
use room::Transport;
use session::tab::Tab;
use wasm_bindgen::prelude::*;

/// The least time between views.
const VIEW_GAP_MS: u64 = 30;
/// When this many steps come between views, nobody can read them, and drawing them takes time from the agents.
const RACING_STEPS: usize = 10;
const RACING_VIEW_GAP_MS: u64 = 1_000;
/// A race is taken to be over when nothing has happened for this long.
const QUIET_MS: u64 = 150;
/// However long the run, no more than one part in this many of the time goes to its views.
const VIEW_SHARE: u64 = 20;

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    /// `web/ts/room/index.ts`.
    type Browser;

    #[wasm_bindgen(constructor)]
    fn new(room: &str, tell: JsValue) -> Browser;

    #[wasm_bindgen(method)]
    fn broadcast(this: &Browser, message: &str);

    #[wasm_bindgen(method)]
    fn perform(this: &Browser, task: JsValue);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

struct Channel(Rc<Browser>);

impl Transport for Channel {
    fn broadcast(&mut self, message: &str) {
        self.0.broadcast(message);
    }
}

struct Host {
    tab: Tab<Channel>,
    browser: Rc<Browser>,
    shown: Option<RoomView>,
    /// When the next view may be made.
    next_view: u64,
    /// When it may be made if the race goes on, and when the browser last had something to tell.
    next_racing_view: u64,
    told_at: u64,
    alarm: Option<(u64, Timeout)>,
}

thread_local!(static HOST: RefCell<Option<Host>> = const { RefCell::new(None) });

pub(crate) fn serve() {
    hear(|message| match message {
        RoomRequest::Join { room, tab, agents } => {
            let tell = Closure::<dyn Fn(JsValue)>::new(|event| {
                let event = serde_wasm_bindgen::from_value(event).unwrap_or(BrowserEvent::Failed);
                with_host(|host| {
                    host.told_at = now();
                    host.tab.note(host.told_at, event);
                });
            });
            let browser = Rc::new(Browser::new(&room, tell.into_js_value()));
            let tab = Tab::new(room, tab, agents, Channel(browser.clone()), now());
            HOST.set(Some(Host {
                tab,
                browser,
                shown: None,
                next_view: 0,
                next_racing_view: 0,
                told_at: 0,
                alarm: None,
            }));
            with_host(|_| {});
        }
        RoomRequest::Ask(ask) => with_host(|host| {
            host.tab.ask(now(), ask);
            (host.next_view, host.next_racing_view) = (0, 0);
        }),
    });
    post(&RoomReply::Ready);
}

fn now() -> u64 {
    performance_now() as u64
}

fn with_host(change: impl FnOnce(&mut Host)) {
    HOST.with_borrow_mut(|host| {
        if let Some(host) = host {
            change(host);
            host.follow_up();
        }
    });
}

impl Host {
    fn follow_up(&mut self) {
        for task in self.tab.tasks.drain(..) {
            self.browser.perform(serde_wasm_bindgen::to_value(&task).unwrap_throw());
        }
        self.tell_news();
        let view_due = self.next_view.max(self.next_racing_view.min(self.told_at + QUIET_MS));
        let is_view_put_off = now() < view_due;
        if !is_view_put_off {
            self.show();
        }
        let due = self.tab.deadline().min(if is_view_put_off { view_due } else { u64::MAX });
        if self.alarm.as_ref().is_none_or(|(set_for, _)| due < *set_for) {
            let ring = || {
                with_host(|host| {
                    host.alarm = None;
                    host.tab.note(now(), BrowserEvent::Time);
                });
            };
            self.alarm = Some((due, Timeout::new(due.saturating_sub(now()) as u32, ring)));
        }
    }

    fn tell_news(&mut self) {
        for news in self.tab.news.drain(..) {
            let has_read_project = matches!(news, News::Began { .. });
            self.shown = None;
            post(&RoomReply::News(news));
            if has_read_project && colloquy_wasm::is_worn() {
                post(&RoomReply::Worn);
            }
        }
    }

    fn show(&mut self) {
        let (start, view) = (now(), self.tab.view());
        self.tell_news();
        let lengths = self.shown.as_ref().zip(view.as_ref()).map(|(last, view)| (last.run.length, view.run.length));
        let is_racing = lengths.is_some_and(|(last, latest)| latest > last + RACING_STEPS);
        if let Some(view) = view.filter(|view| self.shown.as_ref() != Some(view)) {
            post(&RoomReply::View(Box::new(self.shown.insert(view).clone())));
        }
        self.next_view = now() + VIEW_GAP_MS.max((now() - start) * VIEW_SHARE);
        self.next_racing_view = if is_racing { now() + RACING_VIEW_GAP_MS } else { 0 };
    }
}
