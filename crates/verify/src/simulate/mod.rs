//! Seeded runs, each judged by the claims. A run depends only on the seed and its own number.

mod tally;

use std::rc::Rc;

use explore::{Runner, Settings};
use logic::Term;
use model::{Model, Note, Outcome};
use oorandom::Rand64;
use rustc_hash::FxHashSet;
use scenario::Claim;

pub use self::tally::{Count, Estimate, Reading, Tally};
use crate::history::History;
use crate::judge::Judge;
use crate::space::Outlook;
use crate::subject::{End, State, Step, Verifiable};
use crate::{Claims, Watch};

pub struct Simulation<V: Verifiable> {
    judge: Judge<V>,
    seed: u64,
    max_steps: usize,
}

/// How one run stands with the properties.
struct Progress {
    history: History,
    aspect: Option<String>,
    /// For each property, whether it has held so far.
    verdicts: Vec<bool>,
    duties: FxHashSet<u32>,
    is_in_bounds: bool,
    error: Option<Rc<Note>>,
}

impl Progress {
    fn new(claims: &Claims) -> Progress {
        let holds_at_first = |claim: &Claim| !matches!(claim, Claim::Sometimes(_) | Claim::Eventually(_));
        Progress {
            history: History::default(),
            aspect: None,
            verdicts: claims.properties.iter().map(|property| holds_at_first(&property.claim)).collect(),
            duties: FxHashSet::default(),
            is_in_bounds: true,
            error: None,
        }
    }
}

impl<V: Verifiable> Simulation<V> {
    pub fn new(subject: Rc<V>, claims: Rc<Claims>, seed: u64, max_steps: usize) -> Self {
        let watch = Watch::of_all(&claims, &|functor| subject.provides(functor));
        Simulation { judge: Judge::new(subject, claims, watch), seed, max_steps }
    }

    /// Short enough to type after `--seed`.
    pub fn seed_of(&self, run: u32) -> u64 {
        Rand64::new(u128::from(self.seed) << 32 | u128::from(run)).rand_u64() >> 32
    }

    pub fn steps_of(&self, run: u32) -> Vec<Step<V>> {
        let (Judge { subject, claims, .. }, mut steps) = (&self.judge, Vec::new());
        let mut again = Simulation::new(subject.clone(), claims.clone(), self.seed, self.max_steps);
        // A run is worth showing even if a claim cannot be solved in it.
        _ = again.follow(run, &mut Tally::default(), &mut |step| steps.push(step.clone()));
        steps
    }

    /// Adds one run to a tally, or says why a claim cannot be solved in it.
    pub fn tally(&mut self, run: u32, tally: &mut Tally) -> Result<(), Note> {
        self.follow(run, tally, &mut |_| {})
    }

    /// The first property that these steps break, counting from the very start. If it is an `always`, also after how
    /// many steps.
    pub fn first_breach(&mut self, steps: &[Step<V>]) -> Result<Option<(usize, Option<usize>)>, Note> {
        let (subject, claims) = (self.judge.subject.clone(), self.judge.claims.clone());
        let (mut progress, mut state) = (Progress::new(&claims), subject.model().start());
        for (length, step) in [None].into_iter().chain(steps.iter().map(Some)).enumerate() {
            step.inspect(|step| subject.model().commit(&mut state, step));
            let utterances = step.map(|step| self.judge.utterances_of(step)).unwrap_or_default();
            let has_news = self.judge.chronicle.record(&mut progress.history, &utterances);
            self.observe(&mut progress, &state, has_news);
            let is_broken =
                |at: &usize| matches!(claims.properties[*at].claim, Claim::Always(_)) && !progress.verdicts[*at];
            if let Some(broken) = (0..claims.properties.len()).find(is_broken).filter(|_| progress.error.is_none()) {
                return Ok(Some((broken, Some(length))));
            }
        }
        self.settle(&mut progress)?;
        Ok(progress.verdicts.iter().position(|holds| !holds).map(|property| (property, None)))
    }

    /// The run has ended, so what a `whenever` still waits for will not come.
    fn settle(&self, progress: &mut Progress) -> Result<(), Note> {
        progress.duties.iter().for_each(|duty| progress.verdicts[self.judge.duties[*duty as usize].property] = false);
        progress.error.take().map_or(Ok(()), |note| Err(Rc::unwrap_or_clone(note)))
    }

    fn follow(&mut self, run: u32, tally: &mut Tally, seen: &mut dyn FnMut(&Step<V>)) -> Result<(), Note> {
        let (subject, claims) = (self.judge.subject.clone(), self.judge.claims.clone());
        let mut progress = Progress::new(&claims);
        let (mut steps, mut has_violation, start) = (0, false, subject.model().start());
        // As for a search, properties count from where the script ends.
        let is_in_script = |state: &State<V>, steps| subject.model().scripted(state, steps).is_some();
        let mut is_scripted = is_in_script(&start, 0);
        if !is_scripted {
            self.observe(&mut progress, &start, true);
        }
        let (outcome, end) = make(&*subject, self.seed_of(run), self.max_steps, &mut |step, state| {
            steps += 1;
            seen(step);
            has_violation |= subject.is_violation(step);
            let utterances = self.judge.utterances_of(step);
            let has_news = self.judge.chronicle.record(&mut progress.history, &utterances);
            is_scripted = is_scripted && is_in_script(state, steps);
            if !is_scripted {
                self.observe(&mut progress, state, has_news);
            }
            progress.is_in_bounds
        });
        self.settle(&mut progress)?;

        let mut readings = vec![Some(Reading::Number(steps as f64))];
        for measure in &claims.measures {
            readings.push(reading(&self.judge.read(measure, &end, &progress.history).map_err(Rc::unwrap_or_clone)?));
        }
        tally.add(run, outcome, has_violation, &progress.verdicts, readings);
        Ok(())
    }

    fn observe(&mut self, progress: &mut Progress, state: &State<V>, has_news: bool) {
        let claims = self.judge.claims.clone();
        if claims.properties.is_empty() {
            return;
        }
        let aspect = Some(self.judge.aspect(state));
        if !has_news && aspect == progress.aspect {
            return;
        }
        progress.aspect = aspect;
        let view = self.judge.assess(state, &progress.history);
        progress.is_in_bounds = view.is_in_bounds;
        let mut settle =
            |truth: Result<bool, _>| truth.map_err(|note| _ = progress.error.get_or_insert(note)) == Ok(true);
        for ((property, truth), verdict) in claims.properties.iter().zip(view.truths).zip(&mut progress.verdicts) {
            match (&property.claim, settle(truth)) {
                (Claim::Always(_), holds) => *verdict &= holds,
                (Claim::Sometimes(_) | Claim::Eventually(_), holds) => *verdict |= holds,
                (Claim::Whenever { .. } | Claim::Bound(_), _) => {}
            }
        }
        progress.duties.extend(view.duties);
        progress.duties.retain(|duty| !settle(self.judge.is_done(*duty, state, &progress.history)));
    }
}

/// Several solutions count as their mean or, unless all are numbers, as the first.
fn reading(values: &[Term]) -> Option<Reading> {
    let number = |value: &Term| match value {
        Term::Int(number) => Some(*number as f64),
        Term::Float(_) => value.to_string().parse().ok(),
        _ => None,
    };
    let first = values.first()?;
    Some(match values.iter().map(number).sum::<Option<f64>>() {
        Some(sum) => Reading::Number(sum / values.len() as f64),
        None => Reading::Name(first.to_string()),
    })
}

/// `seen` is shown each step with the state after it, and says whether that is in bounds. Programs run as
/// `run --seed` would have them, and so heed no bound.
fn make<V: Verifiable>(
    subject: &V,
    seed: u64,
    max_steps: usize,
    seen: &mut dyn FnMut(&Step<V>, &State<V>) -> bool,
) -> (Outcome, State<V>) {
    let model = subject.model();
    if model.programs() == 0 {
        return wander(subject, seed, max_steps, seen);
    }
    let mut runner = Runner::new(model, Settings { seed: Some(seed), max_steps });
    loop {
        match runner.advance(model) {
            Ok(step) => _ = seen(&step, runner.state()),
            Err(ending) => return (ending.outcome, runner.state().clone()),
        }
    }
}

/// Where no agent has a program: after the script, draws one who can move, or the clock, and then one of its moves.
fn wander<V: Verifiable>(
    subject: &V,
    seed: u64,
    max_steps: usize,
    seen: &mut dyn FnMut(&Step<V>, &State<V>) -> bool,
) -> (Outcome, State<V>) {
    let (model, mut random) = (subject.model(), Rand64::new(seed.into()));
    let (mut state, mut is_scripted, mut have_come) = (model.start(), true, 0);
    let mut draw = |count: usize| random.rand_range(0..count as u64) as usize;
    for position in 0..max_steps {
        let line = is_scripted.then(|| model.scripted(&state, position)).flatten();
        is_scripted = line.is_some();
        let step = match line {
            Some(Ok(step)) => step,
            Some(Err(_)) => return (Outcome::Error, state),
            None => match Outlook::of(subject, &state) {
                Outlook { error: Some(_), .. } => return (Outcome::Error, state),
                Outlook { end: Some(end), .. } => return (outcome(end), state),
                Outlook { moves, .. } => {
                    let by_mover: Vec<_> = moves.chunk_by(|(one, _), (other, _)| one == other).collect();
                    let own = by_mover[draw(by_mover.len())];
                    own[draw(own.len())].1.clone()
                }
            },
        };
        model.commit(&mut state, &step);
        if !seen(&step, &state) {
            break;
        }
        let present = subject.captives(&state);
        have_come |= present.unwrap_or(0);
        // Those who have left an institution could come back for ever.
        if present == Some(0) && !is_scripted && is_nobody_to_come(subject, &state, have_come) {
            return (Outcome::Completed, state);
        }
    }
    (Outcome::Limit, state)
}

/// `have_come` has a bit for each mover, as [`Verifiable::captives`] does.
fn is_nobody_to_come<V: Verifiable>(subject: &V, state: &State<V>, have_come: u64) -> bool {
    let has_come = |mover: u16| have_come.checked_shr(mover.into()).is_none_or(|bits| bits & 1 == 1);
    Outlook::of(subject, state).moves.iter().all(|(mover, _)| has_come(*mover))
}

fn outcome(end: End) -> Outcome {
    match end {
        End::Completed => Outcome::Completed,
        End::Deadlock => Outcome::Deadlock,
        End::Unread => Outcome::Unread,
        End::OutOfTime => Outcome::Limit,
    }
}
