//! Solves the claims in a state. States that look alike to every claim share one view, which is solved once.

use std::cell::OnceCell;
use std::rc::Rc;

use logic::{
    Answers, Bindings, Facts, Functor, Goal, Interruption, Knowledge, Printer, Query, Slot, Solver, Templates, Term,
    resembles,
};
use model::Note;
use scenario::{Claim, Claims, Measure};

use crate::history::{Chronicle, History};
use crate::subject::{State, Step, Verifiable};
use crate::watch::Watch;
use crate::{IndexMap, IndexSet};

/// Whether a goal holds, or why that cannot be said.
pub(crate) type Truth = Result<bool, Rc<Note>>;

pub(crate) struct Judge<V: Verifiable> {
    pub(crate) subject: Rc<V>,
    pub(crate) claims: Rc<Claims>,
    pub(crate) chronicle: Chronicle,
    /// Each history of messages that has been met. The first is the empty one.
    pub(crate) histories: IndexSet<History>,
    pub(crate) views: IndexMap<(u32, String), Judged<V>>,
    /// The duties met so far, by property and by the spelling of their goal.
    pub(crate) duties: IndexMap<(usize, String), Duty>,
    /// The first goal that could not be solved.
    pub(crate) first_failure: OnceCell<Rc<Note>>,
    nothing: Knowledge,
}

/// The right side of a `whenever`, for one solution of its left.
pub(crate) struct Duty {
    pub(crate) property: usize,
    goals: Vec<Goal>,
}

impl Duty {
    pub(crate) fn names(&self, id: &Term) -> bool {
        self.goals.iter().any(|goal| goal.term.subterms().any(|part| part == id))
    }

    pub(crate) fn has_blanks(&self) -> bool {
        self.goals.iter().any(|goal| logic::has_blank(&goal.term))
    }
}

/// What the properties come to in every state of one view.
pub(crate) struct Judged<V: Verifiable> {
    pub(crate) is_in_bounds: bool,
    /// For each property: its goal, or for a `whenever` its left side.
    pub(crate) truths: Vec<Truth>,
    pub(crate) duties: Vec<u32>,
    /// Kept if a duty that is found later may have to be solved here.
    example: Option<State<V>>,
}

/// All that a goal can consult.
struct Scene<'a, V: Verifiable> {
    judge: &'a Judge<V>,
    state: &'a State<V>,
    history: &'a History,
}

impl<V: Verifiable> Judge<V> {
    pub(crate) fn new(subject: Rc<V>, claims: Rc<Claims>, watch: Watch) -> Self {
        Judge {
            subject,
            claims,
            chronicle: Chronicle::new(watch),
            histories: IndexSet::from_iter([History::default()]),
            views: IndexMap::default(),
            duties: IndexMap::default(),
            first_failure: OnceCell::new(),
            nothing: Knowledge::default(),
        }
    }

    /// With no properties, no view is ever made.
    #[inline]
    pub(crate) fn is_in_bounds(&self, view: u32) -> bool {
        self.views.get_index(view as usize).is_none_or(|(_, view)| view.is_in_bounds)
    }

    pub(crate) fn history_after(&mut self, history: u32, utterances: &[u32]) -> u32 {
        if utterances.is_empty() {
            return history;
        }
        let mut longer = self.histories[history as usize].clone();
        self.chronicle.record(&mut longer, utterances);
        self.histories.insert_full(longer).0 as u32
    }

    pub(crate) fn utterances_of(&mut self, step: &Step<V>) -> Vec<u32> {
        if self.chronicle.watch.has_history() {
            self.chronicle.number(&self.subject.utterances(step))
        } else {
            Vec::new()
        }
    }

    /// Everything about a state, but for its history, that a claim could learn.
    pub(crate) fn aspect(&self, state: &State<V>) -> String {
        let mut aspect = String::new();
        for pattern in &self.chronicle.watch.patterns {
            for answer in self.subject.answers(state, pattern).iter().filter(|answer| resembles(pattern, answer)) {
                aspect += &Printer::canonical().print(answer);
                aspect.push('\n');
            }
            aspect += &self.subject.unlisted(state, pattern);
        }
        aspect
    }

    pub(crate) fn view(&mut self, state: &State<V>, history: u32) -> u32 {
        let key = (history, self.aspect(state));
        if let Some(known) = self.views.get_index_of(&key) {
            return known as u32;
        }
        let view = self.assess(state, &self.histories[history as usize].clone());
        self.views.insert_full(key, view).0 as u32
    }

    pub(crate) fn assess(&mut self, state: &State<V>, history: &History) -> Judged<V> {
        let mut view = Judged { is_in_bounds: true, truths: Vec::new(), duties: Vec::new(), example: None };
        for (position, property) in self.claims.clone().properties.iter().enumerate() {
            let truth = match &property.claim {
                Claim::Always(goals) | Claim::Sometimes(goals) | Claim::Eventually(goals) | Claim::Bound(goals) => {
                    self.holds(goals, state, history)
                }
                Claim::Whenever { trigger, response } => {
                    view.example = Some(state.clone());
                    let terms: Vec<_> = response.iter().map(|goal| &goal.term).collect();
                    self.solutions(trigger, &terms, usize::MAX, state, history).map(|solutions| {
                        view.duties.extend(solutions.iter().map(|terms| self.duty(position, terms, response)));
                        !solutions.is_empty()
                    })
                }
            };
            view.is_in_bounds &= !matches!((&property.claim, &truth), (Claim::Bound(_), Ok(false)));
            view.truths.push(truth);
        }
        view.duties.sort_unstable();
        view.duties.dedup();
        view
    }

    fn duty(&mut self, property: usize, terms: &[Term], written: &[Goal]) -> u32 {
        let mut printer = Printer::new(usize::MAX);
        let spelling = Vec::from_iter(terms.iter().map(|term| printer.print(term))).join(", ");
        let goals =
            terms.iter().zip(written).map(|(term, goal)| Goal { term: term.clone(), span: goal.span }).collect();
        self.duties.insert_full((property, spelling), Duty { property, goals }).0 as u32
    }

    pub(crate) fn is_done(&self, duty: u32, state: &State<V>, history: &History) -> Truth {
        self.holds(&self.duties[duty as usize].goals, state, history)
    }

    pub(crate) fn is_done_in(&self, duty: u32, view: u32) -> Truth {
        let Some(((history, _), Judged { example: Some(state), .. })) = self.views.get_index(view as usize) else {
            return Ok(false);
        };
        self.is_done(duty, state, &self.histories[*history as usize])
    }

    /// The measure's value in each solution.
    pub(crate) fn read(&self, measure: &Measure, state: &State<V>, history: &History) -> Result<Vec<Term>, Rc<Note>> {
        Ok(self.solutions(&measure.goals, &[&measure.value], usize::MAX, state, history)?.concat())
    }

    fn holds(&self, goals: &[Goal], state: &State<V>, history: &History) -> Truth {
        let most = if self.subject.is_thorough() { usize::MAX } else { 1 };
        Ok(!self.solutions(goals, &[], most, state, history)?.is_empty())
    }

    /// The `wanted` templates as each of the first `most` solutions leaves them.
    fn solutions(
        &self,
        goals: &[Goal],
        wanted: &[&Term],
        most: usize,
        state: &State<V>,
        history: &History,
    ) -> Result<Vec<Vec<Term>>, Rc<Note>> {
        let note = |text, span| {
            let note = Rc::new(Note::new(text).at(span));
            self.first_failure.get_or_init(|| note.clone());
            note
        };
        let failed = |error: logic::Error| note(format!("Solving it fails: {error}."), goals.first().map(|it| it.span));
        let terms = || goals.iter().map(|goal| &goal.term).chain(wanted.iter().copied());
        let mut slots: Vec<Slot> = vec![None; terms().map(Term::variable_bound).max().unwrap_or(0) as usize];
        let mut bindings = Bindings::new(0);
        let live = terms().map(|term| bindings.instantiate(term, &mut slots[..]));
        let mut live = live.collect::<Result<Vec<_>, _>>().map_err(failed)?;
        let wanted = live.split_off(goals.len());
        let queries =
            live.into_iter().zip(goals).map(|(goal, written)| Query { goal, span: written.span, satisfy: false });

        let scene = Scene { judge: self, state, history };
        let (mut solver, mut found) =
            (Solver::new(&scene, &mut bindings, Facts::default(), queries.collect()), Vec::new());
        let interrupted = |interruption| match interruption {
            Interruption::Open { goal, span } => note(format!("Nothing defines `{goal}`."), Some(span)),
            Interruption::Error { goal, span, error } => note(format!("It fails at `{goal}`: {error}."), Some(span)),
        };
        while found.len() < most && solver.next_solution().map_err(interrupted)? {
            let (bindings, mut templates) = (solver.solution().0, Templates::default());
            found.push(
                wanted.iter().map(|term| templates.copy(term, bindings)).collect::<Result<_, _>>().map_err(failed)?,
            );
        }
        Ok(found)
    }
}

impl<V: Verifiable> logic::World for Scene<'_, V> {
    fn knowledge(&self) -> [&Knowledge; 2] {
        [&self.judge.nothing, &self.judge.claims.common]
    }

    fn learns(&self, _: Functor) -> bool {
        false
    }

    fn provides(&self, functor: Functor) -> bool {
        self.judge.subject.provides(functor)
    }

    fn answers(&self, goal: &Term) -> Answers<'_> {
        let Judge { chronicle, subject, .. } = self.judge;
        chronicle.answers(self.history, goal).unwrap_or_else(|| Box::new(subject.answers(self.state, goal).into_iter()))
    }

    fn assumes(&self) -> bool {
        false
    }

    fn is_thorough(&self) -> bool {
        self.judge.subject.is_thorough()
    }
}
