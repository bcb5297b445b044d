//! How a composed model is shown: LCC and each layer add their parts to one figure, one card and one trace.

use std::ops::Range;

use api::view::{self, Card, ClauseLine, Composer, Figure, Item, Prompt, Row, Section, Watch};
use api::{Datum, Social, Sources, Verdict};
use layer::{RowContents, Words};
use lcc::Lcc;
use logic::Term;
use model::{Clause, Ending, Event, Letter, Limit, Model, MoveKind, Outcome};

use super::{Composed, State, Step};

impl Composed {
    pub fn figure(&self, state: &State, agent: usize, name: &str, words: Words) -> Figure {
        let private = self.program(state, agent).map(|(lcc, private)| lcc.figure(private, agent));
        let mut figure = private.unwrap_or(Figure { agent, roles: Vec::new(), mail: 0, badges: Vec::new() });
        state.layers().iter().rev().for_each(|layer| layer.decorate(name, &mut figure, words));
        figure
    }

    /// `steps` led to `state`.
    pub fn card(&self, state: &State, steps: &[Step], agent: usize, name: &str) -> Card {
        let own_steps = || Vec::from_iter(steps.iter().filter_map(|step| step.private.clone()));
        let private = self.program(state, agent).map(|(lcc, private)| lcc.card(private, &own_steps(), agent));
        let mut card = private.unwrap_or(Card { agent, sections: Vec::new(), clause: Vec::new() });
        state.layers().iter().for_each(|layer| layer.add_to_card(name, &mut card));
        let related = self.related.get(name).map(|all| Section::new("Relations", all.iter().cloned()));
        card.sections.extend(self.expressed(state, agent).into_iter().chain(related).filter(|it| !it.items.is_empty()));
        card
    }

    /// What an LCC agent has expressed, beside what it privately holds.
    fn expressed(&self, state: &State, agent: usize) -> Option<Section> {
        let (lcc, private) = self.program(state, agent)?;
        let goal = Term::named("expressed", [lcc.id(agent).clone(), Term::Anonymous]);
        let answers =
            state.layers().iter().filter(|it| it.has_table()).flat_map(|it| it.answers_for(lcc.id(agent), &goal));
        let item = |answer: Term| {
            let attitude = &answer.arguments()[1];
            let is_held = lcc.holdings(private, agent).any(|fact| logic::resembles(&fact, attitude));
            Item::plain(format!(
                "{attitude}, {}",
                if is_held { "and holds it privately" } else { "but does not hold it" }
            ))
        };
        Some(Section::new("Has expressed", answers.filter(|it| it.arguments()[0] == *lcc.id(agent)).map(item)))
    }

    /// The card of an agent whose clause is away in an envelope.
    pub fn without_clause(&self, card: Card) -> Card {
        Lcc::without_clause(card)
    }

    /// A letter's content, its role and its sender's roles, each cut to about `width` bytes.
    pub fn spell(&self, letter: &Letter, width: usize) -> [String; 3] {
        Lcc::spell(letter, width)
    }

    /// A letter's conversation, and the common knowledge that it carries.
    pub fn spell_context(&self, letter: &Letter, width: usize) -> [String; 2] {
        Lcc::spell_context(letter, width)
    }

    /// The same roles, without their arguments.
    pub fn spell_sender_roles(&self, letter: &Letter) -> String {
        Lcc::spell_sender_roles(letter)
    }

    pub fn spell_clause(&self, agent: usize, clause: &Clause) -> Vec<ClauseLine> {
        self.lcc.as_ref().map(|lcc| lcc.spell_clause(agent, clause)).unwrap_or_default()
    }

    /// A state as the variables of an exported trace, which are the same in every state.
    pub fn variables(&self, state: &State) -> Vec<(&'static str, Datum)> {
        let private = self.private(state).map(|(lcc, private)| lcc.variables(private)).unwrap_or_default();
        let public = Vec::from_iter(self.inspect(state.layers()).rev().flat_map(|layer| layer.variables()));
        let time = self.time_shown(state).filter(|_| public.iter().all(|(name, _)| *name != "time"));
        private.into_iter().chain(time.map(|time| ("time", Datum::Number(time)))).chain(public).collect()
    }

    /// Whether an agent knows what others do not.
    pub fn has_secrets(&self) -> bool {
        self.lcc.is_some()
    }

    /// What an LCC agent has learned: all of it, or the facts of one name.
    pub fn facts(&self, state: &State, agent: usize, name: Option<&str>) -> Vec<String> {
        let program = self.program(state, agent).into_iter();
        program.flat_map(|(lcc, private)| lcc.learned(private, agent, name, usize::MAX)).collect()
    }

    /// The variables of the clause in which the agent has a next step at such a place, each with its value.
    pub fn bindings(
        &self,
        state: &State,
        agent: usize,
        is_inside: impl Fn(&api::Span) -> bool,
    ) -> Option<Vec<(String, String)>> {
        let (lcc, private) = self.program(state, agent)?;
        Some(lcc.playing(private, agent).find(|playing| is_inside(&playing.next_step))?.bindings)
    }

    pub fn store(&self, state: &State) -> Vec<(String, String)> {
        self.inspect(state.layers()).flat_map(|layer| layer.store()).collect()
    }

    pub fn watched(&self, state: &State, watch: &Watch) -> Vec<String> {
        state.layers().iter().flat_map(|layer| layer.watched(watch)).collect()
    }

    /// None in a project that has no use for a clock.
    pub fn time_shown(&self, state: &State) -> Option<u64> {
        self.has_time().then(|| state.time())
    }

    pub fn composer(&self, state: &State) -> Option<Composer> {
        state.layers().first()?.composer()
    }

    /// The agent's moves that need values from a person.
    pub fn forms(&self, state: &State, agent: usize) -> Vec<Prompt> {
        let name = state.public.names.get(agent).filter(|_| agent >= self.programs);
        state.layers().first().zip(name).map(|(leader, name)| leader.forms(name, agent)).unwrap_or_default()
    }

    /// How a person gives each value that an open constraint asks for.
    pub fn inputs(&self, denial: &Step) -> Vec<view::Input> {
        self.private_step(denial).map(|(lcc, denial)| lcc.inputs(denial)).unwrap_or_default()
    }

    pub fn has_scenes(&self) -> bool {
        self.layers().iter().any(|layer| layer.has_scenes())
    }

    /// For [`Panel::Scenes`](api::view::Panel::Scenes).
    pub fn scenes(&self, state: &State) -> Option<api::Json<api::chart::Chart>> {
        state.layers().iter().find_map(|layer| layer.scenes())
    }

    pub fn refusal_code(&self, step: &Step) -> Option<String> {
        let (layer, own) = step.public.as_ref()?.steps.first()?;
        self.inspected().nth(*layer)?.refusal_code(&**own)
    }

    pub fn social(&self, step: &Step) -> Option<Social> {
        step.public.as_ref()?.steps.iter().find_map(|(layer, own)| self.inspected().nth(*layer)?.social(&**own))
    }

    fn table_layer(&self) -> Option<usize> {
        self.layers().iter().position(|layer| layer.has_table())
    }

    /// The steps of each row of Table 1, if a layer has such a table. A row takes in the steps that this layer does not see.
    pub fn row_ranges(&self, steps: &[Step]) -> Option<Vec<Range<usize>>> {
        self.table_layer()?;
        // Where the table is all that there is to see, even ticks that change nothing get a last row.
        let is_all = self.lcc.is_none() && self.clock.is_none() && self.layers().len() == 1;
        let ends_row =
            |(end, step): &(usize, &Step)| is_all && *end == steps.len() || step.layer_steps().any(|it| it.ends_row());
        Some(
            (1..)
                .zip(steps)
                .filter(ends_row)
                .scan(0, |start, (end, _)| Some(std::mem::replace(start, end)..end))
                .collect(),
        )
    }

    /// Each row belongs to whoever made its last step.
    pub fn rows(
        &self,
        steps: &[Step],
        ranges: &[Range<usize>],
        first_number: usize,
        keeps_unchanged: bool,
        words: Words,
    ) -> Vec<Row> {
        let Some(layer) = self.table_layer() else { return Vec::new() };
        let own = |range: Range<usize>| {
            let all = steps[range].iter().flat_map(|step| &step.public).flat_map(|change| &change.steps);
            Vec::from_iter(all.filter(|(position, _)| *position == layer).map(|(_, step)| &**step))
        };
        let row = |(range, number): (&Range<usize>, usize)| {
            let before = own(range.start.saturating_sub(1)..range.start).pop();
            let RowContents { act, violation, cells, milestones, depth } =
                self.layers()[layer].row(before, &own(range.clone()), keeps_unchanged, words);
            Row {
                number,
                steps: range.clone(),
                agent: self.actor(&steps[range.end - 1]).agent(),
                act,
                violation,
                cells,
                milestones,
                depth,
            }
        };
        ranges.iter().zip(first_number..).map(row).collect()
    }

    /// That of the step's message or act. An institution's messages have one only under an ACL.
    pub fn conversation(&self, step: &Step) -> Option<String> {
        let own = || step.private.as_ref().filter(|_| !self.is_governed())?.conversation();
        let named = |conversation: Term| conversation.agent_name().unwrap_or_else(|| conversation.to_string());
        step.layer_steps().find_map(|it| it.conversation()).or_else(|| own().map(named))
    }

    /// A step as it looks from the state at the cursor, with each term cut to about `width` bytes.
    pub fn show_step(&self, step: &Step, position: usize, at_cursor: &State, width: usize) -> view::Step {
        let Event { kind, peers, subject, sentence, violation, refusal, spans, .. } = self.event(step, width);
        let is_unread = |peer: &usize| {
            kind == MoveKind::Send
                && self.program(at_cursor, *peer).is_some_and(|(lcc, it)| lcc.is_unread(it, *peer, position))
        };
        let (agent, unread_by) = (self.actor(step).agent(), peers.iter().copied().filter(is_unread).collect());
        view::Step {
            position,
            conversation: self.conversation(step),
            kind,
            agent,
            peers,
            unread_by,
            lost_by: Vec::new(),
            is_phrased: false,
            subject,
            sentence,
            violation,
            refusal,
            spans,
        }
    }

    /// The author's phrases, if plain words are wanted.
    pub fn words(&self, are_wanted: bool) -> Words<'_> {
        are_wanted.then_some(&self.staging.phrases)
    }

    /// Puts the author's phrase for the step's message into its sentence, and gives that phrase.
    pub fn rephrase(&self, step: &Step, subject: &str, sentence: &mut String, words: Words) -> Option<String> {
        if let Some(plain) = step.layer_steps().find_map(|it| it.plain_sentence(words)) {
            *sentence = syntax::abbreviate(plain, view::TERM_WIDTH);
        }
        let phrases = words.filter(|it| !it.is_empty())?;
        for (part, plain) in step.layer_steps().flat_map(|it| it.plain_parts(words)) {
            *sentence = sentence.replacen(&part, &plain, 1);
        }
        let public = || step.layer_steps().next().and_then(|it| it.message().or_else(|| it.deed()));
        let message = step.private().map_or_else(public, |it| it.message().cloned())?;
        let phrase = phrases.of(&message)?;
        *sentence = sentence.replacen(&view::quote(subject, false), &view::quote(&phrase, true), 1);
        Some(phrase)
    }

    /// Marks those of `shown`, which are in order, whose letters are lost among `steps`.
    pub fn mark_losses(&self, steps: &[Step], shown: &mut [view::Step]) {
        let first = shown.first().filter(|_| self.has_faults()).map_or(steps.len(), |it| it.position);
        for lost in steps.iter().skip(first).filter_map(|step| step.private()?.loss()) {
            if let Ok(send) = shown.binary_search_by_key(&lost.sent_at, |it| it.position) {
                shown[send].lost_by.push(lost.to);
            }
        }
    }

    /// How a run ended, in words.
    pub fn verdict(&self, Ending { outcome, notes, limit }: Ending, sources: &Sources) -> Verdict {
        let summary = match outcome {
            Outcome::Completed if self.tourists() > 0 => "Nobody in the cast has more to do.",
            Outcome::Completed if self.programs == 0 => "The script has no more lines.",
            Outcome::Completed => "Every agent has finished or is at rest, and no mail is waiting.",
            Outcome::Deadlock => "Nobody can move, and not everyone is done.",
            Outcome::Unread => "Every agent has finished or is at rest, but mail is still waiting.",
            Outcome::Limit => match limit.unwrap_or_default() {
                Limit::Steps => "The run has reached its limit of steps, and could go on.",
                Limit::Clock => "The clock has reached its limit.",
                Limit::Bound => "The run has passed a `bound`, and is followed no further.",
                Limit::Search => "The run might go on, but has no next move to make by itself.",
            },
            Outcome::NeedsInput => "A constraint is open: answer it, define it, or assume that it holds.",
            Outcome::Error => "A step cannot be worked out.",
        };
        Verdict {
            outcome,
            limit,
            summary: summary.into(),
            remarks: notes.into_iter().map(|note| sources.remark(note)).collect(),
        }
    }
}
