//! Follows one LCC agent by itself. Its turn is local, so the log's lines to it and from it are all that it depends on.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use lcc::{Finding, Inquiry, Lcc, LocalState, LoggedSend, Parcel, Prospects, ReducedKey, Sends};
use logic::ClockUse;
use model::Note;

use super::line::{Footstep, Line, SHORT_GAP, Setting, Trail, doubt_of};
use super::search::{Found, Space, digest};

/// With fewer letters than this, remembering what each would do costs more than it saves.
const A_PILE: usize = 4;
/// After each so many silent steps in a row, a node gives way to the others, so that an endless loop hides nothing.
const PATIENCE: usize = 256;

/// An agent without its mail.
pub(super) struct Stance {
    pub(super) local: LocalState,
    /// The sum of the digests of what it has learned.
    facts: u64,
    key: OnceCell<u64>,
    prospects: OnceCell<Prospects>,
}

/// A stance after some steps: any answers, and then one move.
#[derive(Clone)]
struct Moved {
    stance: Rc<Stance>,
    /// Empty unless a trail is kept.
    steps: Vec<lcc::Step>,
}

pub(super) struct Letter {
    pub(super) parcel: Parcel,
    /// The count and the time of its line.
    pub(super) sent: (usize, u64),
    key: OnceCell<u64>,
    /// Where taking it leads from the stance with this key. A server comes back to one stance with many letters waiting.
    taken: RefCell<Option<(u64, Vec<Moved>)>>,
}

impl Letter {
    pub(super) fn new(parcel: Parcel, sent: (usize, u64)) -> Rc<Letter> {
        Letter { parcel, sent, key: OnceCell::new(), taken: RefCell::new(None) }.into()
    }
}

#[derive(Clone)]
pub(super) struct Node {
    pub(super) stance: Rc<Stance>,
    pub(super) mail: Rc<Vec<Rc<Letter>>>,
    /// How many of the goal's arrivals are in that mail, or have been.
    arrived: usize,
    pub(super) now: u64,
    /// The count of the latest line that it has sent or been sent.
    after_line: usize,
    /// None until its own steps have been tried. Then, the next letter to try.
    cursor: Option<usize>,
    silent_steps: usize,
    pub(super) trail: Trail,
}

impl Node {
    pub(super) fn first(lcc: &Lcc, agent: usize) -> Node {
        let (stance, mail, trail) = (Stance::new(lcc.first_state(agent), 0), Rc::default(), Trail::new());
        Node { stance, mail, arrived: 0, now: 0, after_line: 0, cursor: None, silent_steps: 0, trail }
    }

    pub(super) fn parcels(&self) -> Vec<Parcel> {
        self.mail.iter().map(|letter| letter.parcel.clone()).collect()
    }
}

impl Stance {
    fn new(local: LocalState, facts: u64) -> Rc<Stance> {
        Stance { local, facts, key: OnceCell::new(), prospects: OnceCell::new() }.into()
    }

    fn after(&self, step: lcc::Step) -> Rc<Stance> {
        let facts = step.changes_to_facts().fold(self.facts, |sum, change| match change {
            logic::Change::Learned(fact) => sum.wrapping_add(digest(fact)),
            logic::Change::Forgot(fact) => sum.wrapping_sub(digest(fact)),
        });
        Stance::new(self.local.after(step), facts)
    }
}

pub(super) enum Target {
    Line(Rc<Line>),
    /// To have no mail, and be where a run could end.
    End,
    /// To have no more letters than this.
    Drained(usize),
    /// None is reached. Each node that has had all its mail is shown to the goal's `watcher`.
    Nothing,
}

pub(super) struct Goal {
    /// The letters that have been sent to the agent since its last goal.
    pub(super) arrivals: Vec<Rc<Letter>>,
    pub(super) time: u64,
    pub(super) target: Target,
    /// The envelope of the line. Its recipients go on from the first that is found.
    pub(super) sent: OnceCell<Rc<Letter>>,
}

pub(super) struct Agent<'a> {
    pub(super) lcc: &'a Lcc,
    pub(super) keys: &'a ReducedKey,
    pub(super) setting: &'a Setting,
    pub(super) position: usize,
    pub(super) uses_time: bool,
    /// Set if a line could have had another envelope than the one that its recipients were given.
    pub(super) has_chosen_envelope: &'a Cell<bool>,
    pub(super) watcher: Option<&'a dyn Fn(&Node)>,
}

impl Agent<'_> {
    fn stance_key(&self, stance: &Stance, work: &mut usize) -> u64 {
        *stance.key.get_or_init(|| {
            let key = self.keys.key_without_facts(self.lcc, self.position, &stance.local);
            *work += key.len() / 64;
            digest((key, stance.facts))
        })
    }

    fn letter_key(&self, letter: &Letter) -> u64 {
        *letter.key.get_or_init(|| digest((letter.parcel.sender(), self.keys.contents(&letter.parcel))))
    }

    fn prospects<'s>(&self, stance: &'s Stance) -> &'s Prospects {
        stance.prospects.get_or_init(|| self.lcc.prospects(self.position, &stance.local))
    }

    /// Shows `visit` each move, with the step that ends it. Gives whether those depend on the line.
    fn follow(
        &self,
        (node, mail): (&Node, &[Parcel]),
        inquiry: Inquiry,
        found: &mut Found<Node>,
        visit: &mut dyn FnMut(Moved, &lcc::Step),
    ) -> bool {
        let mut doubt = None;
        let effort =
            self.lcc.follow_apart((&node.stance.local, mail), node.now, inquiry, &mut |finding| match finding {
                Finding::Step(answers, step) => {
                    let steps = if self.setting.keeps_trail {
                        [answers, std::slice::from_ref(&step)].concat()
                    } else {
                        Vec::new()
                    };
                    found.work += 1;
                    visit(Moved { stance: node.stance.after(step.clone()), steps }, &step);
                }
                Finding::Error(note) => doubt = doubt.take().or_else(|| doubt_of(note)),
                _ => {}
            });
        found.work += effort.turns;
        found.doubt = found.doubt.take().or(doubt);
        effort.has_read_log
    }

    /// `line` is given if the move is that line.
    fn moved(&self, node: &Node, Moved { stance, steps }: Moved, taken: Option<usize>, line: Option<&Line>) -> Node {
        let mut next = Node { stance, cursor: None, silent_steps: node.silent_steps + 1, ..node.clone() };
        if let Some(position) = taken {
            (next.mail, next.silent_steps) = ([&node.mail[..position], &node.mail[position + 1..]].concat().into(), 0);
        }
        for (position, step) in steps.iter().enumerate() {
            let (before_line, is_logged) =
                (line.map_or(node.after_line + 1, |it| it.count), line.is_some() && position + 1 == steps.len());
            let made = super::play::record(self.lcc, step, self.setting);
            next.trail.push_front_mut(Footstep {
                made,
                before_line,
                time: node.now,
                is_logged,
                role: step.outermost_role().cloned(),
            });
        }
        if let Some(line) = line {
            (next.arrived, next.after_line, next.silent_steps) = (0, line.count, 0);
        }
        next
    }

    fn push(&self, node: Node, found: &mut Found<Node>) {
        found.silent.push((node.silent_steps / PATIENCE, node));
    }

    /// Its sends and silent steps and, where an `else` makes them depend on each other, its receives too.
    fn own_steps(&self, node: &Node, goal: &Goal, is_present: bool, found: &mut Found<Node>) {
        let line = if let Target::Line(line) = &goal.target { Some(&**line) } else { None };
        let (prospects, logged, has_else) = (self.prospects(&node.stance), logged(goal), self.lcc.has_else());
        let sent = logged.filter(|logged| is_present && prospects.may_send(logged));
        if sent.is_none() && !prospects.has_silent_step && !has_else {
            return;
        }
        let mut inquiry = self.setting.inquiry(self.position, logged, sent.map_or(Sends::None, Sends::Only));
        inquiry.expectation.receives = has_else;
        let (mail, mut silent, mut reached) =
            (if has_else { node.parcels() } else { Vec::new() }, Vec::new(), Vec::new());
        self.follow((node, &mail), inquiry, found, &mut |moved, step| {
            if let Some((line, (parcel, _))) =
                line.filter(|_| sent.is_some_and(|it| self.lcc.is_logged(step, it, true))).zip(step.parcel())
            {
                let letter = Letter::new(parcel, (line.count, goal.time));
                let first = goal.sent.get_or_init(|| letter.clone());
                if Rc::ptr_eq(first, &letter) || self.letter_key(first) == self.letter_key(&letter) {
                    reached.push(self.moved(node, moved.clone(), None, Some(line)));
                } else {
                    self.has_chosen_envelope.set(true);
                }
            }
            if step.is_silent() {
                silent.push(self.moved(node, moved, step.taken(), None));
            }
        });
        found.reached.append(&mut reached);
        silent.into_iter().for_each(|next| self.push(next, found));
    }

    /// Tries letters from this one on, until one leads somewhere. Gives the position after that one.
    fn take_a_letter(&self, node: &Node, first: usize, goal: &Goal, found: &mut Found<Node>) -> usize {
        let (prospects, logged) = (self.prospects(&node.stance), logged(goal));
        let mut inquiry = self.setting.inquiry(self.position, logged, Sends::None);
        inquiry.expectation.silent_steps = false;
        let key =
            (node.mail.len() >= A_PILE && !self.uses_time).then(|| self.stance_key(&node.stance, &mut found.work));
        let leads_on = |moved: &&Moved| {
            let next = self.prospects(&moved.stance);
            next.has_silent_step || next.has_receive() || logged.is_none_or(|logged| next.may_send(logged))
        };
        for (position, letter) in
            node.mail.iter().enumerate().skip(first).filter(|(_, it)| prospects.may_take(&it.parcel))
        {
            let (mut memory, mut fresh) = (letter.taken.borrow_mut(), Vec::new());
            if memory.as_ref().is_none_or(|(known, _)| Some(*known) != key) {
                let mut keep = |moved, step: &lcc::Step| fresh.extend(step.taken().map(|_| moved));
                let has_read_log = self.follow((node, std::slice::from_ref(&letter.parcel)), inquiry, found, &mut keep);
                *memory = key.filter(|_| !has_read_log).map(|key| (key, std::mem::take(&mut fresh)));
            }
            let mut moves = memory.as_ref().map_or(&fresh, |(_, moves)| moves).iter().filter(leads_on).peekable();
            let is_behind = || {
                self.lcc.is_fifo()
                    && node.mail[..position].iter().any(|it| it.parcel.sender() == letter.parcel.sender())
            };
            if moves.peek().is_some() && !is_behind() {
                found.work += node.mail.len() / 64;
                moves.for_each(|moved| self.push(self.moved(node, moved.clone(), Some(position), None), found));
                return position + 1;
            }
        }
        node.mail.len()
    }

    /// Lets the next letter come, or time pass until it does.
    fn wait(&self, node: Node, goal: &Goal, found: &mut Found<Node>) {
        let (next, local) = (goal.arrivals.get(node.arrived), &node.stance.local);
        let until = next.map_or(goal.time, |letter| letter.sent.1);
        if let Some(letter) = next.filter(|_| until <= node.now) {
            let mail = node.mail.iter().chain([letter]).cloned().collect::<Vec<_>>().into();
            return self.push(
                Node { mail, arrived: node.arrived + 1, after_line: letter.sent.0, cursor: None, ..node },
                found,
            );
        }
        let is_past_the_log = until <= node.now && matches!(goal.target, Target::End);
        if !self.uses_time || until <= node.now && !is_past_the_log {
            return;
        }
        let prospects = self.prospects(&node.stance);
        let may_move = prospects.has_silent_step || node.mail.iter().any(|it| prospects.may_take(&it.parcel));
        let due = self.lcc.next_change(self.position, (local, &node.parcels()), node.now, None);
        let time = match due {
            _ if is_past_the_log => due,
            _ if may_move && until - node.now <= SHORT_GAP => Some(node.now + 1),
            _ => Some(due.map_or(until, |due| due.min(until))),
        };
        if may_move && time > Some(node.now + 1) && *self.lcc.clock_use() == ClockUse::Free {
            found.doubt = Some(Note::new("An agent reads the time, and not every time between two lines was tried."));
        }
        if let Some(now) = time {
            let stance = Stance::new(local.later_by(now - node.now), node.stance.facts);
            self.push(
                Node {
                    stance,
                    now,
                    cursor: None,
                    silent_steps: node.silent_steps + usize::from(is_past_the_log),
                    ..node
                },
                found,
            );
        }
    }
}

fn logged(goal: &Goal) -> Option<&LoggedSend> {
    if let Target::Line(line) = &goal.target { line.send.as_ref().map(|(_, logged)| logged) } else { None }
}

impl Space for Agent<'_> {
    type Node = Node;
    type Goal = Goal;

    fn key(&self, node: &Node, work: &mut usize) -> u64 {
        *work += node.mail.len() / 64;
        // Only its oldest letters from each sender can have been taken if order counts, so their order need not be told.
        let mail = node.mail.iter().fold(0_u64, |sum, letter| sum.wrapping_add(self.letter_key(letter)));
        digest((self.stance_key(&node.stance, work), mail, node.arrived, node.now))
    }

    fn expand(&self, mut node: Node, goal: &Goal, found: &mut Found<Node>) {
        // With no `else` and no time, a letter that has come takes no move away.
        if let Some(last) = goal.arrivals[node.arrived..].last().filter(|_| !self.uses_time && !self.lcc.has_else()) {
            Rc::make_mut(&mut node.mail).extend_from_slice(&goal.arrivals[node.arrived..]);
            (node.arrived, node.after_line) = (goal.arrivals.len(), last.sent.0);
        }
        let is_present = node.arrived == goal.arrivals.len() && node.now >= goal.time;
        if node.cursor.is_none() {
            let is_met = match goal.target {
                Target::End => node.mail.is_empty() && self.lcc.rests(self.position, &node.stance.local),
                Target::Drained(most) => node.mail.len() <= most,
                Target::Line(_) | Target::Nothing => false,
            };
            // One that has yet to move could be taken for stranded, so it first moves if it can.
            let must_move = || self.lcc.suspicion(self.position, &node.stance.local).is_some();
            if !(is_present && is_met) || must_move() {
                self.watcher.filter(|_| is_present).inspect(|watcher| watcher(&node));
                self.own_steps(&node, goal, is_present, found);
            }
            if is_present && is_met && found.silent.is_empty() {
                return found.reached.push(Node { arrived: 0, ..node });
            }
        }
        let can_take = !self.lcc.has_else() && self.prospects(&node.stance).has_receive();
        let mut cursor = if can_take { node.cursor.unwrap_or(0) } else { node.mail.len() };
        let before = found.silent.len();
        if cursor < node.mail.len() {
            cursor = self.take_a_letter(&node, cursor, goal, found);
            // Taking mail comes first, since a silent step is often what ends the wait for it.
            found.silent.rotate_left(before);
        }
        match cursor < node.mail.len() {
            true => found.rest = Some((node.silent_steps / PATIENCE, Node { cursor: Some(cursor), ..node })),
            false => self.wait(node, goal, found),
        }
    }
}
