//! The random choices behind generated projects, and the shrinking of one that fails.
//!
//! A generator asks [`Dice`] for every choice. proptest shrinks the rolls towards 0, so a generator should put its simplest
//! option first.

use std::cell::RefCell;
use std::fmt::Debug;

use oorandom::Rand32;
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner, basic_result_cache};

/// More than any generator needs.
const ROLLS: usize = 2_000;

pub(crate) struct Dice(Box<dyn Iterator<Item = u32>>);

impl Dice {
    pub(crate) fn seeded(seed: u64) -> Dice {
        let mut random = Rand32::new(seed);
        Dice(Box::new(std::iter::repeat_with(move || random.rand_u32())))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next().unwrap_or(0)) * bound as u64) >> 32) as usize
    }

    pub(crate) fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }
}

/// Tries the same cases each time. If `test` panics on one, this panics with the smallest that it can find that also fails.
#[track_caller]
pub(crate) fn for_all<T: Debug>(cases: u64, generate: impl Fn(&mut Dice) -> T, test: impl FnMut(T)) {
    let config = Config {
        cases: cases as u32,
        failure_persistence: None,
        max_shrink_iters: u32::MAX - 1,
        max_shrink_time: 60_000,
        // Most rolls are never used, and changing one of those gives the same case again.
        result_cache: basic_result_cache,
        ..Config::default()
    };
    let values = vec(any::<u8>(), ROLLS)
        .prop_map(|rolls| generate(&mut Dice(Box::new(rolls.into_iter().map(|roll| u32::from_be_bytes([roll; 4]))))));
    let test = RefCell::new(test);
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::XorShift));
    let outcome = runner.run(&values, |value| {
        test.borrow_mut()(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
#[should_panic(expected = "minimal failing input: [\n    7,\n]")]
fn a_failing_case_is_shrunk() {
    let numbers = |dice: &mut Dice| Vec::from_iter((0..dice.below(9)).map(|_| dice.below(100)).filter(|it| *it > 0));
    for_all(50, numbers, |numbers| assert!(numbers.iter().all(|number| *number < 7)));
}
