//! Reads a relation, with the values that its variables have now, as one sum that is compared with zero.

use syntax::MAX_NESTING;

use super::function::Function;
use super::range::{ENDLESS, Range};
use crate::error::{Problem, Result};
use crate::{Bindings, Error, Term, sym};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Zero,
    NotZero,
    NotPositive,
}

pub(super) struct Comparison {
    pub(super) sum: Sum,
    pub(super) sign: Sign,
}

#[derive(Default, PartialEq)]
pub(super) struct Sum {
    pub(super) constant: i128,
    pub(super) parts: Vec<Part>,
}

#[derive(PartialEq)]
pub(super) struct Part {
    pub(super) factor: i128,
    pub(super) unknown: Unknown,
    /// The bounds of the unknown, before it is multiplied.
    pub(super) bounds: Range,
}

#[derive(PartialEq)]
pub(super) enum Unknown {
    Variable(Term),
    Result(Function, Box<[Sum; 2]>),
}

impl Comparison {
    pub(super) fn read(goal: &Term, bindings: &mut Bindings) -> Result<Comparison> {
        let (sign, lesser, greater, gap) = match (goal.name(), goal.arguments()) {
            (Some(sym::FD_EQUAL), [a, b]) => (Sign::Zero, a, b, 0),
            (Some(sym::FD_NOT_EQUAL), [a, b]) => (Sign::NotZero, a, b, 0),
            (Some(sym::FD_AT_MOST), [a, b]) | (Some(sym::FD_AT_LEAST), [b, a]) => (Sign::NotPositive, a, b, 0),
            (Some(sym::FD_LESS), [a, b]) | (Some(sym::FD_GREATER), [b, a]) => (Sign::NotPositive, a, b, 1),
            _ => return Err(Error::expected("a finite-domain constraint", goal)),
        };
        let mut sum = Sum { constant: gap, parts: Vec::new() };
        sum.add(1, lesser, bindings, 0)?;
        sum.add(-1, greater, bindings, 0)?;
        Ok(Comparison { sum, sign })
    }

    /// Whether it holds for any sum in this range.
    pub(super) fn holds_throughout(&self, range: Range) -> bool {
        match self.sign {
            Sign::Zero => range == Range::ZERO,
            Sign::NotZero => !range.contains(0),
            Sign::NotPositive => range.high <= 0,
        }
    }

    /// Its two variables, a sign and an offset, if it says that the first is the second times the sign plus the offset.
    pub(super) fn as_shift(&self) -> Option<(&Term, &Term, i128, i128)> {
        let (Sign::Zero, [first, second], constant) = (self.sign, &self.sum.parts[..], self.sum.constant) else {
            return None;
        };
        let (x, y, factor) = (first.variable()?, second.variable()?, first.factor);
        (factor.abs() == second.factor.abs() && constant % factor == 0)
            .then(|| (x, y, -second.factor / factor, -constant / factor))
    }
}

impl Part {
    pub(super) fn variable(&self) -> Option<&Term> {
        if let Unknown::Variable(variable) = &self.unknown { Some(variable) } else { None }
    }

    pub(super) fn range(&self) -> Range {
        self.bounds * Range::only(self.factor)
    }
}

impl Sum {
    pub(super) fn range(&self) -> Range {
        self.parts.iter().fold(Range::only(self.constant), |sum, part| sum + part.range())
    }

    pub(super) fn is_linear(&self) -> bool {
        self.parts.iter().all(|part| part.variable().is_some())
    }

    pub(super) fn may_divide_by_zero(&self) -> bool {
        self.parts.iter().any(|part| match &part.unknown {
            Unknown::Variable(_) => false,
            Unknown::Result(function, operands) => {
                (function.divides() && operands[1].range().contains(0)) || operands.iter().any(Sum::may_divide_by_zero)
            }
        })
    }

    /// Adds each variable to `found`, as often as it occurs.
    pub(super) fn variables<'a>(&'a self, found: &mut Vec<&'a Term>) {
        for part in &self.parts {
            match &part.unknown {
                Unknown::Variable(variable) => found.push(variable),
                Unknown::Result(_, operands) => operands.iter().for_each(|operand| operand.variables(found)),
            }
        }
    }

    /// What it comes to if every variable has this value, or none if it then divides by zero.
    pub(super) fn at(&self, value: i128, bindings: &mut Bindings) -> Result<Option<i128>> {
        let mut total = self.constant;
        for part in &self.parts {
            bindings.spend(2)?;
            let unknown = match &part.unknown {
                Unknown::Variable(_) => Some(value),
                Unknown::Result(function, operands) => {
                    let operands = operands[0].at(value, bindings)?.zip(operands[1].at(value, bindings)?);
                    operands.and_then(|(a, b)| function.value(a, b))
                }
            };
            let Some(unknown) = unknown else { return Ok(None) };
            total = exact(total + exact(part.factor.saturating_mul(unknown))?)?;
        }
        Ok(Some(total))
    }

    fn of(term: &Term, bindings: &mut Bindings, depth: usize) -> Result<Sum> {
        let mut sum = Sum::default();
        sum.add(1, term, bindings, depth + 1)?;
        Ok(sum)
    }

    fn add(&mut self, factor: i128, term: &Term, bindings: &mut Bindings, depth: usize) -> Result<()> {
        const COST_OF_A_PART: u32 = 4;
        if depth > MAX_NESTING {
            return Err(Problem::TooDeep.into());
        }
        bindings.spend(COST_OF_A_PART)?;
        let term = bindings.walk(term).clone();
        let function = match (&term, term.name(), term.arguments()) {
            (Term::Int(value), ..) => return self.add_constant(factor, (*value).into()),
            (Term::Var(_), ..) => {
                let bounds = bindings.domain(&term).map_or(Range::ALL, |domain| domain.bounds());
                return self.add_part(Part { factor, unknown: Unknown::Variable(term), bounds }, bindings);
            }
            (_, Some(sym::MINUS), [operand]) => return self.add(-factor, operand, bindings, depth + 1),
            (_, Some(name @ (sym::PLUS | sym::MINUS)), [left, right]) => {
                self.add(factor, left, bindings, depth + 1)?;
                return self.add(if name == sym::PLUS { factor } else { -factor }, right, bindings, depth + 1);
            }
            (_, Some(sym::ABS), [_]) => Function::Abs,
            (_, Some(sym::TIMES), [_, _]) => Function::Times,
            (_, Some(sym::MIN), [_, _]) => Function::Min,
            (_, Some(sym::MAX), [_, _]) => Function::Max,
            (_, Some(sym::DIV), [_, _]) => Function::Div,
            (_, Some(sym::MOD), [_, _]) => Function::Mod,
            (_, Some(sym::REM), [_, _]) => Function::Rem,
            (Term::Compound(_), ..) => {
                return Err(Error::expected("made with `+ - * div mod rem abs min max`", &bindings.resolve(&term)?));
            }
            _ => return Err(Error::expected("an integer", &term)),
        };
        let left = Sum::of(&term.arguments()[0], bindings, depth)?;
        let right = term.arguments().get(1).map_or(Ok(Sum::default()), |right| Sum::of(right, bindings, depth))?;
        self.add_result(factor, function, [left, right], bindings)
    }

    fn add_result(
        &mut self,
        factor: i128,
        function: Function,
        [a, b]: [Sum; 2],
        bindings: &mut Bindings,
    ) -> Result<()> {
        if a.parts.is_empty()
            && b.parts.is_empty()
            && let Some(value) = function.value(a.constant, b.constant)
        {
            return self.add_constant(factor, value);
        }
        let (function, a, b) = match (function, a.parts.is_empty(), b.parts.is_empty()) {
            (Function::Times, true, _) => return self.add_sum(factor.saturating_mul(a.constant), b, bindings),
            (Function::Times, _, true) => return self.add_sum(factor.saturating_mul(b.constant), a, bindings),
            (Function::Times, ..) if a == b => (Function::Square, a, Sum::default()),
            _ => (function, a, b),
        };
        // A division by zero has no results. It is left unbounded, and fails when its divisor is narrowed.
        let bounds = Some(function.results(a.range(), b.range())).filter(|it| !it.is_empty()).unwrap_or(Range::ALL);
        self.add_part(Part { factor, unknown: Unknown::Result(function, Box::new([a, b])), bounds }, bindings)
    }

    fn add_sum(&mut self, factor: i128, sum: Sum, bindings: &mut Bindings) -> Result<()> {
        self.add_constant(factor, sum.constant)?;
        sum.parts.into_iter().try_for_each(|part| {
            self.add_part(Part { factor: exact(factor.saturating_mul(part.factor))?, ..part }, bindings)
        })
    }

    fn add_constant(&mut self, factor: i128, value: i128) -> Result<()> {
        self.constant = exact(self.constant + exact(factor.saturating_mul(value))?)?;
        Ok(())
    }

    /// A variable that cancels out is dropped. A result is kept, since it may still divide by zero.
    fn add_part(&mut self, part: Part, bindings: &mut Bindings) -> Result<()> {
        bindings.spend(self.parts.len() as u32)?;
        let position = self.parts.iter().position(|other| other.unknown == part.unknown).unwrap_or(self.parts.len());
        match self.parts.get_mut(position) {
            Some(same) => same.factor = exact(same.factor + part.factor)?,
            None => self.parts.push(part),
        }
        if self.parts[position].factor == 0 && self.parts[position].variable().is_some() {
            self.parts.remove(position);
        }
        Ok(())
    }
}

fn exact(value: i128) -> Result<i128> {
    if -ENDLESS < value && value < ENDLESS { Ok(value) } else { Err(Problem::Overflow.into()) }
}
