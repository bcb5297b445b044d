//! What intents do while the run is a room's.

use std::rc::Rc;

use api::room::{Ask, Charter, Command, Method, Pace, RoomView};
use api::view::Focus;
use api::{Choice, File, Moment, Setup, Snapshot};
use share::Draft;

use super::{Notice, Playground};
use crate::intent::{Intent, Playback};
use crate::room::{LIVE, MOST_TABS_UNASKED, Plan, Purpose, Room, RoomIntent, Sharing, pace_at, speed_of};

impl Playground {
    /// The tabs to open, unless there is something to say or ask first. `asks` is whether the person wants to be asked.
    pub fn plan_tabs(&mut self, obstacle: Option<String>, asks: bool) -> Option<Plan> {
        let (cast, people) = (self.conductor.view().map(|view| view.agents.clone()).unwrap_or_default(), self.people());
        let objection = match obstacle {
            None if self.conductor.is_broken() => Some("The agents can have tabs once the errors are mended.".into()),
            None if self.is_run_borrowed() => Some("Go back to your own run first.".into()),
            None if cast.is_empty() => Some("There is no agent to give a tab to.".into()),
            obstacle => obstacle,
        };
        if let Some(objection) = objection {
            self.notice = Some(Notice::Said(objection));
        } else if asks || cast.len() > MOST_TABS_UNASKED {
            self.cast_to_group = Some(cast.iter().map(|name| (name.clone(), people.contains(name))).collect());
        } else {
            return Some(Plan { groups: cast.into_iter().map(|name| vec![name]).collect(), people });
        }
        None
    }

    pub fn found_room(&mut self, mut room: Room, Plan { groups, people }: Plan) {
        let charter = Charter {
            project: self.project_alone(),
            method: Method::default(),
            pace: pace_at(self.speed, false),
            people,
            groups,
        };
        room.asks.push(Ask::Found(charter.clone().into()));
        self.enter(Room { charter: Some(charter), ..room });
    }

    pub fn enter(&mut self, room: Room) {
        (self.shows_source, self.has_secrets) = (room.place.agents.is_empty(), false);
        (self.room, self.is_playing, self.notice, self.chosen_span) = (Some(room), false, None, None);
    }

    fn people(&self) -> Vec<String> {
        match self.room.as_ref().and_then(Room::view) {
            Some(view) => {
                view.attendees.iter().filter(|it| it.is_person).map(|it| view.run.agents[it.agent].clone()).collect()
            }
            None => self.view().iter().flat_map(|view| view.people.iter().map(|it| view.agents[*it].clone())).collect(),
        }
    }

    fn project_alone(&self) -> Snapshot {
        let Snapshot { moment: Moment { options, file, words, .. }, .. } = self.snapshot();
        Snapshot { moment: Moment { options, file, words, ..Moment::default() }, ..self.snapshot() }
    }

    /// Starts a new interaction with what is in the editor. With no method, only if that has changed and no game is lost.
    pub fn restart_room(&mut self, method: Option<Method>) {
        let (project, people) = (self.project_alone(), self.people());
        let Some((room, old)) = self.room.as_mut().and_then(|room| room.charter.clone().map(|old| (room, old))) else {
            return;
        };
        if room.is_seat() {
            room.asks.extend(method.map(Ask::Restart));
        } else if method.is_some() || (project.setup() != old.project.setup() && !room.has_game_under_way()) {
            let pace = room.pace().unwrap_or(old.pace);
            let charter = Charter { project, method: method.unwrap_or(old.method), pace, people, ..old };
            room.asks.push(Ask::Found(charter.into()));
        }
    }

    /// Whether an edit or an option waits for people to finish their game.
    pub fn is_edit_held_back(&self) -> bool {
        let room = self.room.as_ref().filter(|room| room.has_game_under_way() && !room.is_seat());
        room.and_then(|room| room.charter.as_ref())
            .is_some_and(|charter| !self.is_run_current() || charter.project.moment.options != self.project.options)
    }

    /// The room has a new interaction, or this tab has become a seat or stopped being one.
    pub fn begin_interaction(&mut self, charter: Charter) {
        let Some(room) = &mut self.room else { return };
        let project = charter.project.clone();
        // A tab begins in the founder's wording, and then keeps its own.
        let words = if room.charter.is_none() { project.moment.words } else { room.focus.words };
        (room.charter, room.trouble, room.envelope, room.shown) = (Some(charter), None, None, None);
        room.look(|focus| {
            focus.aim_at(LIVE);
            focus.words = words;
        });
        (self.is_playing, self.question) = (false, None);
        if room.is_seat() {
            let files = vec![File { name: String::new(), text: String::new() }];
            self.open(Draft { snapshot: Snapshot { files, ..project }, ..Draft::default() }, Some(Vec::new()));
            (self.shows_source, self.params) = (false, Rc::default());
        }
    }

    /// Shows the room's project as another tab has left it. `is_open` is whether an earlier version is on screen.
    pub fn follow_project(&mut self, draft: Draft, is_open: bool) {
        let Snapshot { title, files, moment, .. } = &draft.snapshot;
        let is_same_exercise = draft.snapshot.exercise.as_ref() == self.coursework.as_ref().map(|it| &*it.exercise);
        if is_open && is_same_exercise && self.project.follow(files, &draft.bin) {
            (self.title, self.project.options) = (title.clone(), moment.options);
            self.rerun();
        } else {
            self.open(draft, None);
            self.is_playing = false;
        }
    }

    pub fn show_room(&mut self, view: RoomView) {
        let Some(room) = &mut self.room else { return };
        self.speed = speed_of(view.pace);
        self.is_playing &= view.is_over && room.focus.cursor != LIVE;
        let run = Rc::new(view.run.clone());
        room.shown = Some((view.into(), run));
    }

    /// Returns whether the page has left its room.
    pub fn take_run(&mut self, run: Option<(Box<Snapshot>, Vec<Choice>)>) -> bool {
        let Some(room) = &mut self.room else { return false };
        let (purpose, focus) = (room.purpose.take(), Focus { cursor: room.cursor(), ..room.focus.clone() });
        let (given, choices) = run.unzip();
        let given = given.filter(|_| room.is_seat()).map(|project| *project);
        let (was_seat, snapshot) = (given.is_some(), given.unwrap_or_else(|| self.snapshot()));
        let (choices, cursor, view) = (choices.unwrap_or_default(), focus.cursor, focus.window.name());
        let snapshot =
            Snapshot { moment: Moment { choices, cursor, view, plays: false, ..snapshot.moment }, ..snapshot };
        match purpose {
            Some(Purpose::Share) => self.shared = Some(snapshot.into()),
            Some(Purpose::Leave) if was_seat => {
                self.leave_room();
                self.open(Draft { snapshot, ..Draft::default() }, None);
            }
            Some(Purpose::Leave) => {
                self.leave_room();
                self.note_dropping_from(0);
                self.conductor.open(Setup { files: self.project.files(), ..snapshot.setup() }, focus);
                self.claim = None;
            }
            None => {}
        }
        self.room.is_none()
    }

    pub fn leave_room(&mut self) {
        if self.room.take().is_some() {
            (self.shows_source, self.is_playing, self.speed) = (true, false, self.speed.min(super::HIGHEST_SPEED));
        }
    }

    /// Gives back an intent that means the same in a room as in one page.
    pub(super) fn handle_in_room(&mut self, intent: Intent) -> Option<Intent> {
        let Some(room) = &mut self.room else { return Some(intent) };
        let pace = room.pace().unwrap_or(pace_at(self.speed, false));
        let is_live = !room.is_over();
        match intent {
            Intent::Playback(Playback::PlayOrPause) if is_live => {
                room.command(Command::SetPace(Pace { is_paused: !pace.is_paused, ..pace }));
                if pace.is_paused {
                    room.seek(LIVE);
                }
            }
            Intent::Playback(Playback::Stop) if is_live => {
                room.command(Command::SetPace(Pace { is_paused: true, ..pace }))
            }
            Intent::Playback(Playback::Step) if is_live && room.focus.cursor == LIVE => room.command(Command::Step),
            Intent::Playback(Playback::Speed(speed)) => room.command(Command::SetPace(pace_at(speed, pace.is_paused))),
            Intent::Look(window) => room.look(|focus| focus.window = window),
            Intent::Follow(conversation) => room.look(|focus| focus.follow(conversation)),
            Intent::Watch(watch) => room.look(|focus| focus.watch = watch),
            Intent::UseWords(words) => room.look(|focus| focus.words = words),
            Intent::ShowMore => room.look(Focus::broaden),
            Intent::Choose(chosen) => room.choose(chosen),
            Intent::Share(true) if room.is_seat() && is_live => room.sharing = Some(Sharing::Idle(None)),
            Intent::Share(true) => room.ask_for_run(Purpose::Share),
            Intent::Share(false) if room.sharing.is_some() => room.sharing = None,
            Intent::Room(RoomIntent::Export(kind)) => {
                room.sharing = Some(Sharing::Making(kind));
                room.asks.extend(kind.format.map(Ask::Export));
            }
            Intent::Room(RoomIntent::SeeEverything | RoomIntent::OpenTab(_)) => room.asks.push(Ask::SeeEverything),
            Intent::Room(RoomIntent::Leave(destination)) => {
                room.asks.extend(room.keeps_secrets().then_some(Ask::SeeEverything));
                room.destination = destination;
                room.ask_for_run(Purpose::Leave);
            }
            Intent::Room(RoomIntent::Envelope(Some(position))) => room.asks.push(Ask::Envelope(position)),
            Intent::Room(RoomIntent::Envelope(None)) => room.envelope = None,
            Intent::Room(RoomIntent::Restart(method)) => self.restart_room(Some(method)),
            Intent::Room(RoomIntent::TakeOver(name)) => {
                self.shows_source &= !room.place.agents.is_empty();
                if !room.place.agents.contains(&name) {
                    room.place.agents.push(name.clone());
                }
                room.command(Command::TakeOver(name));
            }
            intent => return Some(intent),
        }
        None
    }
}
