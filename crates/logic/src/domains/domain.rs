//! A set of integers, and its spelling: `1..3\/7\/9..sup`.

use std::rc::Rc;

use syntax::order;

use super::range::{ENDLESS, Range};
use crate::error::Result;
use crate::{Bindings, Error, Term, sym};

/// Ranges in rising order, with a gap between each and the next.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Domain(Rc<[Range]>);

impl From<Range> for Domain {
    fn from(range: Range) -> Domain {
        Domain(if range.is_empty() { Rc::new([]) } else { Rc::new([range]) })
    }
}

impl FromIterator<Range> for Domain {
    fn from_iter<I: IntoIterator<Item = Range>>(ranges: I) -> Domain {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        order::sort_by_key(&mut ranges, |range| range.low);
        ranges.dedup_by(|next, kept| {
            let touches = next.low <= kept.high + 1;
            if touches {
                *kept = kept.hull(*next);
            }
            touches
        });
        Domain(ranges.into())
    }
}

impl Domain {
    pub(super) fn all_but(value: i128) -> Domain {
        Domain(Rc::new([Range::at_most(value - 1), Range::at_least(value + 1)]))
    }

    pub(super) fn ranges(&self) -> &[Range] {
        &self.0
    }

    pub(super) fn bounds(&self) -> Range {
        let ends = self.0.first().zip(self.0.last());
        ends.map_or(Range::EMPTY, |(first, last)| first.hull(*last))
    }

    pub(super) fn contains(&self, value: i128) -> bool {
        let position = self.0.partition_point(|range| range.high < value);
        self.0.get(position).is_some_and(|range| range.contains(value))
    }

    /// Its values, unless there are more than `most`.
    pub(super) fn values(&self, most: i128) -> Option<impl Iterator<Item = i128>> {
        let count: i128 = self.0.iter().map(|range| range.high - range.low + 1).sum();
        (count <= most).then(|| self.0.iter().flat_map(|range| range.low..=range.high))
    }

    pub(super) fn within(&self, other: &Domain) -> Domain {
        let (mut ours, mut theirs, mut common) = (&self.0[..], &other.0[..], Vec::new());
        while let ([a, later_ours @ ..], [b, later_theirs @ ..]) = (ours, theirs) {
            common.extend(Some(a.within(*b)).filter(|range| !range.is_empty()));
            if a.high < b.high { ours = later_ours } else { theirs = later_theirs }
        }
        Domain(common.into())
    }

    /// Each value times `sign`, which is 1 or -1, plus `offset`.
    pub(super) fn shifted(&self, sign: i128, offset: i128) -> Domain {
        self.0.iter().map(|range| *range * Range::only(sign) + Range::only(offset)).collect()
    }

    /// The same 64-bit integers, with no end that is beyond them but finite.
    pub(super) fn in_64_bits(self) -> Domain {
        const WORDS: Range = Range { low: i64::MIN as i128, high: i64::MAX as i128 };
        let fits = |end: i128| WORDS.contains(end) || end.abs() == ENDLESS;
        if self.0.iter().all(|range| fits(range.low) && fits(range.high)) {
            return self;
        }
        let end = |end: i128| if fits(end) { end } else { end.signum() * ENDLESS };
        let kept = self.0.iter().filter(|range| !range.within(WORDS).is_empty());
        kept.map(|range| Range::new(end(range.low), end(range.high))).collect()
    }

    pub(super) fn read(term: &Term, bindings: &mut Bindings) -> Result<Domain> {
        let (mut ranges, mut pending) = (Vec::new(), vec![term.clone()]);
        while let Some(term) = pending.pop() {
            const COST_OF_A_PART: u32 = 16;
            bindings.spend(COST_OF_A_PART)?;
            let end = |end, word, endless, expected| match bindings.walk(end) {
                Term::Int(value) => Ok(i128::from(*value)),
                Term::Atom(name) if *name == word => Ok(endless),
                other => Err(Error::expected(expected, other)),
            };
            let term = bindings.walk(&term);
            match (term, term.name(), term.arguments()) {
                (Term::Int(value), ..) => ranges.push(Range::only((*value).into())),
                (_, Some(sym::BIT_OR), [left, right]) => pending.extend([right.clone(), left.clone()]),
                (_, Some(sym::RANGE), [low, high]) => ranges.push(Range::new(
                    end(low, sym::INF, -ENDLESS, "an integer or `inf`")?,
                    end(high, sym::SUP, ENDLESS, "an integer or `sup`")?,
                )),
                _ => return Err(Error::expected("a domain, such as `1..5` or `1..3\\/7..9`", term)),
            }
        }
        Ok(Domain::from_iter(ranges))
    }

    pub(super) fn to_term(&self) -> Term {
        // `\/` nests to the left, and nesting has a limit, so a long union is a chain of short ones.
        const LONGEST_UNION: usize = 64;
        let end = |end: i128, word| i64::try_from(end).map_or(Term::Atom(word), Term::Int);
        let spell = |range: &Range| match (end(range.low, sym::INF), end(range.high, sym::SUP)) {
            (low, high) if low == high => low,
            (low, high) => Term::compound(sym::RANGE, [low, high]),
        };
        let join = |left, right| Term::compound(sym::BIT_OR, [left, right]);
        let unions = self.0.chunks(LONGEST_UNION).filter_map(|ranges| ranges.iter().map(spell).reduce(join));
        unions.rev().reduce(|later, union| join(union, later)).unwrap_or_else(|| spell(&Range::EMPTY))
    }
}
