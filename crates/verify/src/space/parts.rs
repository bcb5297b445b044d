//! A space in which a state is a row of small numbers, and each agent's move is worked out only once.
//!
//! The fields of a row are each agent's local state and mailbox, then the world and the history.
//! Every move of a search comes through here. The `inline` and `cold` marks follow profiles.

use std::ops::Range;
use std::rc::Rc;

use model::{Clock, Later, Standstill};
use syntax::Span;

use super::agent::{Agent, Delivery, Move, NO_LETTER};
use super::mail::EMPTY;
use super::memo::Memo;
use super::table::{Field, Table};
use super::{Batch, CLOCK, FAULT, Machines, Mover, Signs, Space, Survey, Visit, spread};
use crate::subject::{Parts, Pieces, Stance, State, World};
use crate::{IndexMap, IndexSet, intern};

pub(crate) struct PartsSpace<P: Parts> {
    pub(super) subject: Rc<P>,
    pub(super) clock: Option<Clock>,
    pub(super) agents: Vec<Agent<P>>,
    pub(super) worlds: IndexSet<World>,
    pub(super) moves: Vec<Move>,
    pub(super) move_spans: Vec<Option<Span>>,
    pub(super) deliveries: Vec<Delivery>,
    pub(super) speeches: IndexSet<Box<[u32]>>,
    /// The history that follows, by the history before and what is said.
    histories: Memo<u32>,
    history_count: usize,
    pub(super) table: Table,
    /// For each field and value, the number of what a claim could learn from it.
    aspects: Vec<Vec<u32>>,
    aspect_texts: IndexSet<Box<str>>,
    /// The view that each combination of the fields' aspects gives.
    views: IndexMap<Box<[u32]>, u32>,
    may_crash: bool,
    /// The rows that a batch leads to.
    successors: Vec<u64>,
    scratch: Vec<u32>,
}

/// The state that is being expanded.
struct Origin<'a> {
    row: &'a [u64],
    fields: &'a [Field],
    world: World,
}

impl Origin<'_> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn local(&self, agent: usize) -> u32 {
        self.fields[2 * agent].get(self.row)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn mailbox(&self, agent: usize) -> u32 {
        self.fields[2 * agent + 1].get(self.row)
    }
}

impl<P: Parts> PartsSpace<P> {
    pub(crate) fn new(subject: Rc<P>, start: &State<P>, history: u32) -> Self {
        let Pieces { agents, world } = subject.split(start);
        let fields = 2 * agents.len() + 2;
        let mut space = PartsSpace {
            clock: subject.clock(),
            subject,
            agents: (0..agents.len()).map(Agent::new).collect(),
            worlds: IndexSet::default(),
            moves: Vec::new(),
            move_spans: Vec::new(),
            deliveries: Vec::new(),
            speeches: IndexSet::from_iter([Box::default()]),
            histories: Memo::default(),
            history_count: 1,
            table: Table::new(fields),
            aspects: vec![Vec::new(); fields],
            aspect_texts: IndexSet::default(),
            views: IndexMap::default(),
            may_crash: world.faults_left.crash > 0,
            successors: Vec::new(),
            scratch: Vec::new(),
        };
        let row = space.row_of(start, history);
        space.table.insert(&row, row.len(), &mut Vec::new());
        space
    }

    /// Whether every number given out so far fitted its field. If not, it does now.
    fn fit(&mut self) -> bool {
        let counts = self.agents.iter().flat_map(|agent| [agent.locals.len(), agent.mail.len()]);
        self.table.fit(counts.chain([self.worlds.len(), self.history_count]))
    }

    fn row_of(&mut self, state: &State<P>, history: u32) -> Vec<u64> {
        let (subject, mut values) = (&*self.subject, Vec::new());
        let Pieces { agents, world } = subject.split(state);
        for (number, (agent, (local, letters))) in self.agents.iter_mut().zip(agents).enumerate() {
            values.push(agent.number_local(subject, subject.local_key(number, &local), local));
            let letters = letters.iter().map(|it| agent.number_letter(subject, &subject.letter_key(it), it)).collect();
            values.push(agent.mail.of(letters));
        }
        values.extend([self.worlds.insert_full(world).0 as u32, history]);
        self.history_count = self.history_count.max(history as usize + 1);
        self.fit();
        self.table.pack(&values)
    }

    pub(super) fn state_of(&self, value: impl Fn(usize) -> u32) -> State<P> {
        let piece = |(number, agent): (usize, &Agent<P>)| {
            let letters = agent.mail.letters(value(2 * number + 1)).iter().filter_map(|letter| agent.letter(*letter));
            (agent.local(value(2 * number)).clone(), letters.cloned().collect())
        };
        let world = self.worlds[value(2 * self.agents.len()) as usize];
        self.subject.join(Pieces { agents: self.agents.iter().enumerate().map(piece).collect(), world })
    }

    /// What a claim could learn from one field, found in a state that is otherwise the first.
    #[cold]
    fn add_aspects(&mut self, field: usize, value: u32, survey: &Survey<P>) {
        for value in self.aspects[field].len() as u32..=value {
            let text = survey.judge.aspect(&self.state_of(|other| if other == field { value } else { 0 }));
            self.aspects[field].push(intern(&mut self.aspect_texts, &text[..]));
        }
    }

    #[inline(never)]
    fn view(&mut self, row: &[u64], fields: &[Field], survey: &mut Survey<P>) -> u32 {
        let Some((history, others)) = fields.split_last() else { return 0 };
        self.scratch.clear();
        self.scratch.push(history.get(row));
        if !survey.judge.chronicle.watch.patterns.is_empty() {
            for (number, value) in others.iter().map(|field| field.get(row)).enumerate() {
                if self.aspects[number].len() <= value as usize {
                    self.add_aspects(number, value, survey);
                }
                self.scratch.push(self.aspects[number][value as usize]);
            }
        }
        if let Some(view) = self.views.get(&self.scratch[..]) {
            return *view;
        }
        let view = survey.judge.view(&self.state_of(|field| fields[field].get(row)), history.get(row));
        self.views.insert(self.scratch[..].into(), view);
        view
    }

    #[inline(never)]
    fn history_after(&mut self, history: u32, speech: u32, survey: &mut Survey<P>) -> u32 {
        self.histories.get(history, speech).unwrap_or_else(|| {
            let after = survey.history_after(history, &self.speeches[speech as usize]);
            self.histories.set(history, speech, after);
            self.history_count = self.history_count.max(after as usize + 1);
            after
        })
    }

    /// Adds the row that an agent's move leads to. `mailbox` is the agent's, once the move has taken what it takes.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn make(
        &mut self,
        from: &Origin,
        (agent, mailbox): (usize, u32),
        made: Move,
        survey: &mut Survey<P>,
        out: &mut Out,
    ) {
        let (fields, row) = (from.fields, out.push(from.row, agent as Mover));
        fields[2 * agent].set(row, made.local);
        fields[2 * agent + 1].set(row, mailbox);
        for delivery in made.first_delivery..made.deliveries_end {
            let Delivery { recipient, letter } = self.deliveries[delivery as usize];
            let (recipient, to) = (recipient as usize, &mut self.agents[recipient as usize]);
            if !(self.may_crash && to.stance(from.local(recipient)).has_crashed) {
                let field = fields[2 * recipient + 1];
                field.set(row, to.mail.post(field.get(row), letter));
            }
        }
        if made.speech != 0 {
            let field = fields[fields.len() - 1];
            field.set(row, self.history_after(field.get(row), made.speech, survey));
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn move_agents(&mut self, from: &Origin, survey: &mut Survey<P>, out: &mut Out) -> Signs {
        let mut signs = Signs::NONE;
        for agent in 0..self.agents.len() {
            let (mut situation, mailbox) = (from.local(agent), from.mailbox(agent));
            if self.clock.is_some() {
                situation = self.agents[agent].situations.insert_full((situation, from.world.time)).0 as u32;
            }
            if self.agents[agent].ever_reads_all_mail && self.agents[agent].stance(from.local(agent)).reads_all_mail {
                signs.add(self.move_by_mailbox(from, agent, situation, survey, out));
                continue;
            }
            let reaction = self.reaction(agent, situation, NO_LETTER, survey);
            signs.add(reaction.signs);
            for made in reaction.first..reaction.end {
                self.make(from, (agent, mailbox), self.moves[made as usize], survey, out);
            }
            if mailbox == EMPTY {
                continue;
            }
            for place in self.agents[agent].mail.heads(mailbox) {
                let reaction = self.reaction(agent, situation, self.agents[agent].mail.head(place), survey);
                signs.add(reaction.signs);
                for made in reaction.first..reaction.end {
                    let made = self.moves[made as usize];
                    let rest =
                        if made.taken == NO_LETTER { mailbox } else { self.agents[agent].mail.take(mailbox, place) };
                    self.make(from, (agent, rest), made, survey, out);
                }
            }
        }
        signs
    }

    #[inline(never)]
    fn move_by_mailbox(
        &mut self,
        from: &Origin,
        agent: usize,
        situation: u32,
        survey: &mut Survey<P>,
        out: &mut Out,
    ) -> Signs {
        let mailbox = from.mailbox(agent);
        let reaction = self.mailbox_reaction(agent, situation, mailbox, survey);
        for made in reaction.first..reaction.end {
            let (made, mail) = (self.moves[made as usize], &mut self.agents[agent].mail);
            let place = mail.heads(mailbox).find(|place| mail.head(*place) == made.taken);
            let rest = place.map_or(mailbox, |place| mail.take(mailbox, place));
            self.make(from, (agent, rest), made, survey, out);
        }
        reaction.signs
    }

    #[inline(never)]
    fn change_world<'a>(
        &mut self,
        from: &Origin,
        mover: Mover,
        out: &'a mut Out,
        change: impl FnOnce(&mut World),
    ) -> &'a mut [u64] {
        let (mut world, row) = (from.world, out.push(from.row, mover));
        change(&mut world);
        from.fields[2 * self.agents.len()].set(row, self.worlds.insert_full(world).0 as u32);
        row
    }

    #[inline(never)]
    fn make_faults(&mut self, from: &Origin, out: &mut Out) {
        let left = from.world.faults_left;
        for agent in 0..self.agents.len() {
            let (mailbox, mail_field) = (from.mailbox(agent), from.fields[2 * agent + 1]);
            for position in 0..self.agents[agent].mail.letters(mailbox).len() {
                if left.lose > 0 {
                    let row = self.change_world(from, FAULT, out, |world| world.faults_left.lose -= 1);
                    mail_field.set(row, self.agents[agent].mail.lose(mailbox, position));
                }
                if left.duplicate > 0 {
                    let row = self.change_world(from, FAULT, out, |world| world.faults_left.duplicate -= 1);
                    mail_field.set(row, self.agents[agent].mail.duplicate(mailbox, position));
                }
            }
            if left.crash > 0
                && let Some(crashed) = self.agents[agent].crash(&self.subject, from.local(agent))
            {
                let row = self.change_world(from, FAULT, out, |world| world.faults_left.crash -= 1);
                from.fields[2 * agent].set(row, crashed);
                mail_field.set(row, EMPTY);
            }
        }
    }

    #[inline(never)]
    fn tick(&mut self, from: &Origin, out: &mut Out) {
        let horizon = self.subject.horizon().unwrap_or(u64::MAX);
        let row = self.change_world(from, CLOCK, out, |world| world.time = horizon.min(world.time + 1));
        for (number, agent) in self.agents.iter_mut().enumerate() {
            from.fields[2 * number].set(row, agent.age(&self.subject, from.local(number)));
        }
    }

    /// The agents whose stance passes `counts`, and who wait only for each other to begin.
    fn stranded(&self, local: impl Fn(usize) -> u32, counts: fn(&Stance) -> bool) -> Vec<usize> {
        let stances = self.agents.iter().enumerate().map(|(number, agent)| (number, agent.stance(local(number))));
        let suspects = Vec::from_iter(stances.filter(|(_, it)| it.is_suspect && counts(it)).map(|(number, _)| number));
        self.subject.stranded_among(&suspects)
    }

    #[inline(never)]
    fn standstill(&self, from: &Origin, signs: Signs) -> Standstill {
        let mut stances = self.agents.iter().enumerate().map(|(number, agent)| agent.stance(from.local(number)));
        let is_anyone_stranded = |counts| !self.stranded(|agent| from.local(agent), counts).is_empty();
        Standstill {
            is_stuck: stances.any(|stance| !stance.rests) || is_anyone_stranded(|_| true),
            has_mail: (0..self.agents.len()).any(|agent| from.mailbox(agent) != EMPTY),
            waits_for_time: signs.has(Signs::WAITS),
            later: if signs.has(Signs::WAITS_SURELY) { Later::Yes } else { Later::Undecided },
            is_hopeless: signs.has(Signs::WAITS) && is_anyone_stranded(|stance| !stance.is_timed),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn visit(
        &mut self,
        (state, row): (usize, &[u64]),
        fields: &[Field],
        survey: &mut Survey<P>,
        out: &mut Out,
    ) -> Visit {
        let has_claims = !survey.judge.claims.properties.is_empty();
        let mut visit = Visit { view: if has_claims { self.view(row, fields, survey) } else { 0 }, ..Visit::default() };
        if !survey.is_in_bounds(state, visit.view) {
            return Visit { signs: Signs::OUT_OF_BOUNDS, ..visit };
        }
        let world = self.worlds[fields[fields.len() - 2].get(row) as usize];
        let (from, moves_before) = (&Origin { row, fields, world }, out.movers.len());
        visit.signs = self.move_agents(from, survey, out);
        let can_anyone_move = out.movers.len() > moves_before || visit.signs.has_attempt();
        if !can_anyone_move {
            visit.end = self.standstill(from, visit.signs).end(self.clock, world.time);
        }
        if let Some(clock) = self.clock
            && visit.signs.let_tick(clock, world.time, can_anyone_move)
            && (survey.ticks_after_the_end || visit.end.is_none())
        {
            self.tick(from, out);
        }
        if world.faults_left != Default::default() {
            self.make_faults(from, out);
        }
        visit
    }

    /// False if a number outgrew its field, and nothing was added. `WIDTH` is the table's, or 0 for any.
    ///
    /// A browser optimises a whole function at a time, so the search is up to speed sooner if each width has its own.
    #[inline(never)]
    fn try_to_expand<const WIDTH: usize>(
        &mut self,
        states: Range<usize>,
        known_moves: usize,
        survey: &mut Survey<P>,
        batch: &mut Batch,
    ) -> bool {
        let width = if WIDTH == 0 { self.table.width } else { WIDTH };
        let (fields, mut row) = (self.table.fields.clone(), vec![0; width]);
        let mut out = Out { rows: std::mem::take(&mut self.successors), movers: std::mem::take(&mut batch.movers) };
        out.rows.clear();
        out.movers.clear();
        batch.visits.clear();
        // A new move costs far more than a known one, and the caller looks at its limits only between batches.
        const MOST_NEW_MOVES: usize = 256;
        for state in states {
            if self.moves.len() > known_moves + MOST_NEW_MOVES && !batch.visits.is_empty() {
                break;
            }
            let row = &mut row[..width];
            row.copy_from_slice(self.table.row(state, width));
            let visit = self.visit((state, row), &fields, survey, &mut out);
            batch.visits.push(Visit { moves_end: out.movers.len() as u32, ..visit });
        }
        let has_fitted = self.fit();
        if has_fitted {
            self.table.insert(&out.rows, width, &mut batch.targets);
        }
        (self.successors, batch.movers) = (out.rows, out.movers);
        has_fitted
    }
}

/// The moves of a batch.
struct Out {
    rows: Vec<u64>,
    movers: Vec<Mover>,
}

impl Out {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn push(&mut self, row: &[u64], mover: Mover) -> &mut [u64] {
        let start = self.rows.len();
        self.movers.push(mover);
        self.rows.extend_from_slice(row);
        &mut self.rows[start..][..row.len()]
    }
}

impl<P: Parts> Space<P> for PartsSpace<P> {
    fn len(&self) -> usize {
        self.table.len()
    }

    /// Enough rows to overlap their cache misses, and few enough to stay in the cache.
    fn stride(&self) -> usize {
        (2_048 / self.table.fields.len()).max(1)
    }

    fn expand(&mut self, states: Range<usize>, survey: &mut Survey<P>, batch: &mut Batch) {
        let known_moves = self.moves.len();
        // With a constant width, copying and comparing a row need no loop.
        while !match self.table.width {
            1 => self.try_to_expand::<1>(states.clone(), known_moves, survey, batch),
            2 => self.try_to_expand::<2>(states.clone(), known_moves, survey, batch),
            3 => self.try_to_expand::<3>(states.clone(), known_moves, survey, batch),
            _ => self.try_to_expand::<0>(states.clone(), known_moves, survey, batch),
        } {}
        const BYTES_OF_A_LETTER: usize = 16;
        let fullest = self.agents.iter_mut().map(|agent| std::mem::take(&mut agent.mail.most_letters)).max();
        survey.weigh(BYTES_OF_A_LETTER * fullest.unwrap_or(0));
    }

    fn find(&mut self, state: &State<P>, history: u32) -> Option<u32> {
        let row = self.row_of(state, history);
        self.table.find(&row)
    }

    fn sample(&self, unvisited: usize) -> Vec<State<P>> {
        let rows = spread(unvisited..self.len()).map(|state| self.table.row(state, self.table.width));
        rows.map(|row| self.state_of(|field| self.table.fields[field].get(row))).collect()
    }

    fn restless(&self, state: u32) -> Vec<usize> {
        let local = |agent: usize| self.table.fields[2 * agent].get(self.table.row(state as usize, self.table.width));
        let stranded = self.stranded(local, |_| true);
        let rests = |agent: &usize| self.agents[*agent].stance(local(*agent)).rests && !stranded.contains(agent);
        (0..self.agents.len()).filter(|agent| !rests(agent)).collect()
    }

    fn may_loop(&self) -> bool {
        super::cycles::may_loop(self)
    }

    fn machines(&mut self, survey: &mut Survey<P>) -> Option<Machines> {
        Some(Machines::of(self, survey))
    }
}
