//! What a person's tab is given. Each test reads all that would reach the page, as text.

use api::room::{Ask, Charter, Command, Method, News, Pace, Seat};
use api::view::{Focus, ViewName};
use api::{Choice, Exported, File, Format, Seating, Setup, Snapshot};

use crate::browser::Browser;
use crate::support::*;

/// The bids of ann's program and of bob. The auctioneer keeps both in its role's arguments.
const SECRETS: [&str; 2] = ["9050", "7341"];
const PAT: usize = 0;
const BOB: usize = 1;

/// pat is asked only once the others have bid. Everything is in one file, as an envelope carries it.
fn auction(settings: &str) -> Vec<File> {
    let text = format!(
        "a(seller, S) :: bid(A) <= a(early, ann) then bid(B) <= a(early, bob) then a(closer(A, B), S).
         a(closer(A, B), S) :: invite => a(late, pat) then bid(_) <= a(late, pat).
         a(early, E) :: bid(V) => a(seller, joe) <- offer(V).
         a(late, L) :: (invite <= a(closer(0, 0), S) or invite <= a(_, S)) then bid(1) => a(_, S).
         {settings} agent joe plays seller. agent pat plays late.
         agent ann plays early. offer(9050). agent bob plays early. offer(7341)."
    );
    vec![file("a.lcc", &text)]
}

struct Game {
    browser: Browser,
    /// For each tab.
    given: Vec<String>,
}

impl Game {
    /// bob has bid, and it is pat's turn.
    fn begin(settings: &str) -> Game {
        let mut game = Game { browser: Browser::default(), given: Vec::new() };
        [&["pat"][..], &["bob"], &["joe", "ann"]].into_iter().for_each(|agents| game.open(agents));
        let (project, people) = (Snapshot::of_files(auction(settings)), vec!["pat".into(), "bob".into()]);
        let pace = Pace { is_paused: false, beat_ms: 0 };
        game.ask(2, Ask::Found(Charter { project, method: Method::ClausesStay, pace, people, groups: vec![] }.into()));
        game.play(BOB, "bob sends");
        game
    }

    fn open(&mut self, agents: &[&str]) {
        self.browser.open_tab(&format!("tab{}", self.given.len()), agents.iter().map(|name| (*name).into()));
        self.given.push(String::new());
    }

    fn ask(&mut self, tab: usize, ask: Ask) {
        self.browser.tabs[tab].ask(self.browser.now, ask);
        for _ in 0..40 {
            for (tab, given) in self.browser.tabs.iter_mut().zip(&mut self.given) {
                *given += &format!("{:?}", tab.view());
                for news in tab.news.drain(..) {
                    *given += &match news {
                        News::Exported(Ok(Exported::File(bytes))) => String::from_utf8(bytes).unwrap(),
                        news => format!("{news:?}"),
                    };
                }
            }
            self.browser.pass(10);
        }
    }

    fn play(&mut self, tab: usize, words: &str) {
        let moves = self.browser.tabs[tab].view().unwrap().run.next.moves;
        let next = moves.iter().find(|next| next.sentence.contains(words)).unwrap_or_else(|| panic!("{moves:?}"));
        self.ask(tab, Ask::Command(Command::Choose(next.chosen.clone())));
    }

    /// Asks for all that a page can, short of asking to see everything.
    fn pry(&mut self, tab: usize) {
        let length = self.browser.tabs[2].view().unwrap().run.length;
        let looks = (0..=length).flat_map(|cursor| {
            [ViewName::Sequence, ViewName::Agents].map(|name| Focus { cursor, window: name.into(), ..Focus::default() })
        });
        let others = (0..length).map(Ask::Envelope).chain(Format::ALL.map(Ask::Export)).chain([Ask::Run]);
        looks.map(Ask::Look).chain(others).for_each(|ask| self.ask(tab, ask));
    }

    fn secrets_in(&self, tab: usize) -> Vec<&str> {
        SECRETS.into_iter().filter(|secret| self.given[tab].contains(secret)).collect()
    }

    fn lookers(&mut self, tab: usize) -> Vec<String> {
        let view = self.browser.tabs[tab].view().unwrap();
        let lookers = view.attendees.iter().filter(|it| it.seat.is_some_and(|seat| seat != Seat::Sealed));
        lookers.map(|it| view.run.agents[it.agent].clone()).collect()
    }
}

#[test]
fn a_seat_and_its_duplicate_are_given_no_secret() {
    // With faults, the tabs share one state and number their acts.
    for settings in ["", "faults([duplicate(1)])."] {
        let mut game = Game::begin(settings);
        game.open(&["pat"]);
        for tab in [PAT, 3, BOB] {
            game.pry(tab);
        }
        for tab in [PAT, 3] {
            assert_eq!(game.secrets_in(tab), [""; 0], "{settings}");
            assert!(game.given[tab].contains("joe sends `invite` to pat") && game.given[tab].contains("<svg"));
        }
        assert!(game.given[PAT].contains("closer(_,_)"));
        assert_eq!((game.secrets_in(BOB), game.secrets_in(2)), (vec!["7341"], SECRETS.into()));
    }
}

#[test]
fn handing_an_agent_back_shows_no_more() {
    let mut game = Game::begin("");
    game.ask(2, Ask::Command(Command::SetPace(Pace { is_paused: true, beat_ms: 0 })));
    game.ask(PAT, Ask::Command(Command::Choose(Seating::Program.for_agent("pat"))));
    game.open(&["pat"]);
    game.pry(3);
    assert_eq!((game.secrets_in(PAT), game.secrets_in(3)), (vec![], vec![]));
}

#[test]
fn seeing_more_is_told_to_every_tab_even_from_one_with_no_lock() {
    for ask in [Ask::SeeEverything, Ask::Command(Command::TakeOver("ann".into()))] {
        let mut game = Game::begin("");
        game.open(&["pat"]);
        game.ask(3, Ask::Look(Focus::default()));
        game.ask(3, ask);
        assert_eq!((game.secrets_in(3), game.secrets_in(BOB)), (SECRETS.into(), vec!["7341"]));
        // A tab that opens when all the rest have closed learns it from the journal.
        game.browser.tabs.clear();
        game.open(&["bob"]);
        game.ask(0, Ask::Look(Focus::default()));
        assert_eq!(game.lookers(0), ["pat"]);
    }
}

#[test]
fn a_tab_that_has_seen_everything_does_not_pass_for_a_sealed_seat() {
    let (take_over, play) = (Command::TakeOver("pat".into()), Command::Choose(Seating::Person.for_agent("joe")));
    for (command, name) in [(take_over, "pat"), (play, "joe")] {
        let mut game = Game::begin("");
        game.ask(2, Ask::Command(command));
        assert_eq!(game.lookers(BOB), [name]);
    }
}

#[test]
fn a_run_that_is_taken_out_of_a_game_shows_everything() {
    for settings in ["", "faults([duplicate(1)])."] {
        let mut game = Game::begin(settings);
        game.browser.tabs[2].ask(game.browser.now, Ask::Run);
        let Some(News::Run(Some((_, choices)))) = game.browser.tabs[2].news.pop() else { panic!("no run") };
        let setup = Setup { files: auction(settings), choices, ..Setup::default() };
        let text = export::export(&setup, Format::Csv).unwrap().text;
        assert!(SECRETS.iter().all(|secret| text.contains(secret)), "{text}");
    }
}

#[test]
fn two_who_look_in_the_same_instant_are_both_told_of() {
    let mut game = Game::begin("");
    game.browser.tabs[BOB].ask(game.browser.now, Ask::SeeEverything);
    game.ask(PAT, Ask::SeeEverything);
    assert_eq!(game.lookers(2), ["pat", "bob"]);
}

#[test]
fn the_whole_run_is_given_once_the_game_has_ended() {
    let mut game = Game::begin("");
    game.play(PAT, "pat receives");
    game.play(PAT, "pat sends");
    assert_eq!(game.secrets_in(PAT), [""; 0]);
    game.ask(PAT, Ask::Run);
    assert_eq!((game.lookers(BOB), game.secrets_in(PAT)), (vec![], SECRETS.into()));
}

#[test]
fn in_one_page_an_export_holds_only_the_view_of_whoever_is_playing() {
    let exported = |choices: Vec<Choice>, format| {
        export::export(&Setup { files: auction(""), choices, ..Setup::default() }, format).unwrap().text
    };
    for format in Format::ALL {
        let own = exported(vec![Choice { at: 0, chosen: Seating::Person.for_agent("pat") }], format);
        assert!(own.contains("invite") && !SECRETS.iter().any(|secret| own.contains(secret)), "{own}");
        assert!(exported(Vec::new(), format).contains(SECRETS[1]));
    }
}
