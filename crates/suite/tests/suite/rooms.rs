//! Faults, params and crowds in a room, with a tab for each agent.

use api::room::{Ask, Charter, Command, Method, Pace};
use api::view::{Focus, Panel, View};
use api::{File, MoveKind, Options, Outcome, Snapshot};
use project::with_param;

use crate::browser::Browser;
use crate::faults::post;
use crate::params::crowd;
use crate::support::*;

type Room = Browser;

impl Room {
    fn open(files: Vec<File>, seed: Option<u64>, is_paused: bool) -> Room {
        let (mut room, mut project) = (Room::default(), Snapshot::of_files(files));
        project.moment.options.seed = seed;
        for (number, agent) in run_with(&project.files, Options::default()).facts.into_keys().enumerate() {
            room.open_tab(&format!("tab{number}"), [agent]);
        }
        let (pace, people, groups) = (Pace { is_paused, beat_ms: 0 }, Vec::new(), Vec::new());
        room.ask(Ask::Found(Charter { project, method: Method::ClausesStay, pace, people, groups }.into()));
        room
    }

    fn ask(&mut self, ask: Ask) {
        self.tabs[0].ask(self.now, ask);
        (0..300).for_each(|_| self.pass(10));
    }

    /// The outcome and the sorted steps of one kind, on which every tab must agree.
    fn ending(&mut self, kind: MoveKind) -> (Outcome, Vec<String>) {
        let mut endings = self.tabs.iter_mut().map(|tab| {
            let view = tab.view().unwrap();
            let View { panel: Panel::Sequence(steps), verdict, .. } = view.run else { panic!("no sequence") };
            assert!(view.is_over);
            let mut subjects = Vec::from_iter(steps.into_iter().filter(|it| it.kind == kind).map(|it| it.subject));
            subjects.sort();
            (verdict.outcome, subjects)
        });
        let first = endings.next().unwrap();
        endings.for_each(|ending| assert_eq!(ending, first));
        first
    }
}

#[test]
fn a_crowd_has_a_tab_each() {
    let mut room = Room::open(with_param(&crowd(), "size", "3").unwrap(), None, false);
    let greetings = Vec::from_iter((1..=3).map(|number| format!("hi(guest{number},hello)")));
    assert_eq!(room.ending(MoveKind::Send), (Outcome::Completed, greetings));
}

#[test]
fn a_seed_brings_the_same_faults_as_in_one_tab() {
    let (files, mut met) = (post("faults([lose(1), duplicate(1), crash(1)])."), 0);
    for seed in (0..12).map(Some) {
        let alone = run_with(&files, Options { seed, ..Options::default() });
        let mut faults =
            Vec::from_iter(alone.steps.into_iter().filter(|it| it.kind == MoveKind::Fault).map(|it| it.subject));
        faults.sort();
        met += faults.len();
        assert_eq!(Room::open(files.clone(), seed, false).ending(MoveKind::Fault), (alone.verdict.outcome, faults));
    }
    assert!(met > 3);
}

#[test]
fn a_person_can_choose_a_fault() {
    let mut room = Room::open(post("faults([lose(1)])."), None, true);
    room.ask(Ask::Command(Command::Step));
    let moves = room.tabs[0].view().unwrap().run.next.moves;
    let loss = moves.iter().find(|next| next.sentence.contains("loses")).unwrap_or_else(|| panic!("{moves:?}"));
    room.ask(Ask::Command(Command::Choose(loss.chosen.clone())));
    room.ask(Ask::Command(Command::SetPace(Pace { is_paused: false, beat_ms: 0 })));
    assert_eq!(room.ending(MoveKind::Fault), (Outcome::Deadlock, vec!["lose(s,m(1),r)".into()]));
}

#[test]
fn conversations_invitations_and_added_facts_cross_tabs() {
    for name in ["invitation", "rumour"] {
        let alone = run_with(&example(name), Options::default());
        let (outcome, sent) = Room::open(example(name), None, false).ending(MoveKind::Send);
        assert_eq!((outcome, sent.len()), (alone.verdict.outcome, sends(&alone).len()), "{name}");
    }
    let needy = edited("rumour", "null <- not(sale(_))", "null <- R = dev");
    assert_eq!(Room::open(needy, None, false).ending(MoveKind::Send).0, Outcome::Completed);
}

#[test]
fn deadlines_delays_weights_commitments_and_types_cross_tabs() {
    let typed = "message ping(1..2). message pong. network(delay(1..2)). clock(forever, urgent).
        a(c, C) :: ping(N) => a(s, _) <- weighted(N, [1-1, 2-3]) then (pong <= a(s, _) or (deadline(3) then pong <= a(s, _))).
        a(s, S) :: ping(_) <= a(c, C) then pong => a(c, C).";
    for (files, seed) in
        [(vec![file("a.lcc", typed)], Some(1)), (vec![file("a.lcc", typed)], Some(2)), (example("shunned"), None)]
    {
        let alone = run_with(&files, Options { seed, ..Options::default() });
        let mut room = Room::open(files, seed, false);
        for tab in &mut room.tabs {
            let view = tab.view().unwrap();
            assert_eq!(
                (view.is_over, view.run.length, view.run.verdict.outcome),
                (true, alone.step_count, alone.verdict.outcome)
            );
        }
    }
}

#[test]
fn a_guests_tab_joins_a_running_interaction_with_no_protocol() {
    let text = "a(host, H) :: hi => a(friend, bob) then invite => a(guest, cat) then thanks <= a(guest, cat).
        a(guest, G) :: invite <= a(host, H) then thanks => a(host, H). a(friend, F) :: hi <= a(host, _).
        agent ann plays host. agent bob plays friend. agent cat.";
    let (mut room, project) = (Room::default(), Snapshot::of_files(vec![file("a.lcc", text)]));
    room.open_tab("first", ["ann".into(), "bob".into()]);
    let (pace, people, groups) = (Pace { is_paused: true, beat_ms: 0 }, Vec::new(), Vec::new());
    room.ask(Ask::Found(Charter { project, method: Method::ClausesStay, pace, people, groups }.into()));
    (0..2).for_each(|_| room.ask(Ask::Command(Command::Step)));
    assert_eq!(room.tabs[0].view().unwrap().run.length, 2, "the run does not wait for the guest");

    let files_given = |room: &mut Room| {
        let view = room.tabs[1].view().unwrap();
        let began = |news| {
            if let api::room::News::Began { charter, .. } = news { Some(charter.project.files.len()) } else { None }
        };
        (view.is_uninvited, Vec::from_iter(room.tabs[1].news.drain(..).filter_map(began)))
    };
    room.open_tab("second", ["cat".into()]);
    room.ask(Ask::Look(Default::default()));
    assert_eq!(files_given(&mut room), (true, vec![0]));
    room.tabs.iter_mut().for_each(|tab| tab.ask(0, Ask::Look(Focus { cursor: usize::MAX, ..Focus::default() })));
    assert!(room.tabs[0].view().unwrap().envelope.is_some());
    assert_eq!(room.tabs[1].view().unwrap().envelope, None, "another's envelope would give it the protocol");
    [Ask::Envelope(0), Ask::Run].into_iter().for_each(|ask| room.tabs[1].ask(0, ask));
    assert_eq!(room.tabs[1].news, []);
    room.ask(Ask::Command(Command::SetPace(Pace { is_paused: false, beat_ms: 0 })));
    assert_eq!(files_given(&mut room), (false, vec![1]));
    assert!(room.tabs.iter_mut().all(|tab| tab.view().unwrap().run.verdict.outcome == Outcome::Completed));
}
