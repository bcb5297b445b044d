//! Evaluates arithmetic on 64-bit integers and floats. Overflow is an error.

use std::cmp::Ordering;

use syntax::MAX_NESTING;

use crate::arguments::Arguments;
use crate::error::{Problem, Result};
use crate::{Bindings, Error, Real, Slots, Symbol, Term, sym};

#[derive(Clone, Copy)]
enum Number {
    Int(i64),
    Float(f64),
}
use Number::{Float, Int};

impl Number {
    fn as_float(self) -> f64 {
        match self {
            Int(value) => value as f64,
            Float(value) => value,
        }
    }

    fn to_term(self) -> Term {
        match self {
            Int(value) => Term::Int(value),
            Float(value) => Term::Float(Real::new(value)),
        }
    }

    #[inline]
    fn compare(self, other: Number) -> Ordering {
        match (self, other) {
            (Int(a), Int(b)) => a.cmp(&b),
            _ => self.as_float().partial_cmp(&other.as_float()).unwrap_or(Ordering::Equal),
        }
    }
}

/// Decides an `is` or a numeric comparison straight from its template, so that the commonest constraints build no
/// terms and need no solver. Gives none for any other goal, and for an error, which the solver will describe.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub fn decide_in_place(goal: &Term, slots: &mut impl Slots, bindings: &mut Bindings) -> Option<bool> {
    let Term::Compound(compound) = goal else { return None };
    let Arguments::Two([left, right]) = &compound.arguments else { return None };
    if compound.name == sym::IS {
        if let (Term::Var(slot), Some(number)) = (left, count(right, slots))
            && slots.value(slot.number()).is_none()
        {
            bindings.spend(1).ok()?;
            slots.fill(slot.number(), Term::Int(number));
            return Some(true);
        }
    } else if let Some(left) = integer(left, slots)
        && let Some(right) = integer(right, slots)
    {
        return holds(compound.name, left.cmp(&right));
    }
    decide(goal, Some(slots), bindings).ok()?
}

pub(crate) fn is_comparison(goal: &Term) -> bool {
    use sym::*;
    matches!(goal.functor(), Some(crate::Functor(EQUAL | NOT_EQUAL | LESS | GREATER | AT_MOST | AT_LEAST, 2)))
}

/// The value of a live expression, if it has one.
pub(crate) fn value(expression: &Term, bindings: &mut Bindings) -> Option<f64> {
    evaluate::<[crate::Slot]>(expression, None, bindings, 0).ok().map(Number::as_float)
}

/// The value of an expression that has no variable.
pub(crate) fn constant(expression: &Term) -> Option<f64> {
    expression.is_ground().then(|| value(expression, &mut Bindings::new(0)))?
}

/// Decides an arithmetic goal, which is a template if it comes with slots.
#[inline(never)]
pub(crate) fn decide<S: Slots + ?Sized>(
    goal: &Term,
    slots: Option<&mut S>,
    bindings: &mut Bindings,
) -> Result<Option<bool>> {
    let (Some(name), [left, right]) = (goal.name(), goal.arguments()) else { return Ok(None) };
    if name == sym::IS {
        let value = evaluate(right, slots.as_deref(), bindings, 0)?.to_term();
        return match slots {
            Some(slots) => bindings.unify_template(left, slots, &value).map(Some),
            None => bindings.unify(left, &value).map(Some),
        };
    }
    if !is_comparison(goal) {
        return Ok(None);
    }
    let left = evaluate(left, slots.as_deref(), bindings, 0)?;
    Ok(holds(name, left.compare(evaluate(right, slots.as_deref(), bindings, 0)?)))
}

/// Whether a comparison holds of two numbers in this order. None if the name is not that of a comparison.
#[inline]
fn holds(name: Symbol, order: Ordering) -> Option<bool> {
    Some(match name {
        sym::EQUAL => order.is_eq(),
        sym::NOT_EQUAL => order.is_ne(),
        sym::LESS => order.is_lt(),
        sym::GREATER => order.is_gt(),
        sym::AT_MOST => order.is_le(),
        sym::AT_LEAST => order.is_ge(),
        _ => return None,
    })
}

/// The value of a template that is an integer, or a slot that holds one.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn integer(template: &Term, slots: &impl Slots) -> Option<i64> {
    match template {
        Term::Int(number) => Some(*number),
        Term::Var(slot) => {
            if let Term::Int(number) = slots.value(slot.number())? {
                Some(*number)
            } else {
                None
            }
        }
        _ => None,
    }
}

/// The value of a template that adds to a counter or takes from it, which is most of the arithmetic in protocols.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn count(template: &Term, slots: &impl Slots) -> Option<i64> {
    let Term::Compound(sum) = template else { return None };
    let Arguments::Two([counter, Term::Int(by)]) = &sum.arguments else { return None };
    match sum.name {
        sym::PLUS => integer(counter, slots)?.checked_add(*by),
        sym::MINUS => integer(counter, slots)?.checked_sub(*by),
        _ => None,
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn evaluate<S: Slots + ?Sized>(
    term: &Term,
    slots: Option<&S>,
    bindings: &mut Bindings,
    depth: usize,
) -> Result<Number> {
    let (term, slots) = match (term, slots) {
        (Term::Var(slot), Some(slots)) => match slots.value(slot.number()) {
            Some(value) => (value, None),
            None => return Err(Error::expected("a number", term)),
        },
        other => other,
    };
    match term {
        Term::Int(value) => Ok(Int(*value)),
        _ => evaluate_structure(term, slots, bindings, depth),
    }
}

#[inline(never)]
fn evaluate_structure<S: Slots + ?Sized>(
    term: &Term,
    slots: Option<&S>,
    bindings: &mut Bindings,
    depth: usize,
) -> Result<Number> {
    if depth > MAX_NESTING {
        return Err(Problem::TooDeep.into());
    }
    bindings.spend(1)?;
    let result = match (term, term.name(), term.arguments()) {
        (Term::Float(value), ..) => return Ok(Float(value.value())),
        (Term::Var(..), ..) if !bindings.walk(term).is_variable() => {
            return evaluate::<S>(&bindings.walk(term).clone(), None, bindings, depth);
        }
        (_, Some(name), [operand]) if is_function(name, 1) => {
            unary(name, evaluate(operand, slots, bindings, depth + 1)?)
        }
        (_, Some(name), [left, right]) if is_function(name, 2) => {
            let left = evaluate(left, slots, bindings, depth + 1)?;
            binary(name, left, evaluate(right, slots, bindings, depth + 1)?)
        }
        _ => return Err(Error::expected("a number", term)),
    };
    match result? {
        Float(value) if value.is_nan() => Err(Problem::NoNumericResult.into()),
        Float(value) if value.is_infinite() => Err(Problem::Overflow.into()),
        number => Ok(number),
    }
}

#[inline]
fn is_function(name: Symbol, arity: usize) -> bool {
    use sym::*;
    match name {
        PLUS | MINUS => true,
        ABS | SIGN | SQRT | FLOAT | INTEGER | ROUND | TRUNCATE | FLOOR | CEILING => arity == 1,
        TIMES | DIVIDE | DIV | MOD | REM | MIN | MAX | POWER | CARET => arity == 2,
        SHIFT_LEFT | SHIFT_RIGHT | BIT_AND | BIT_OR | XOR => arity == 2,
        _ => false,
    }
}

#[inline]
fn checked(result: Option<i64>) -> Result<Number> {
    result.map(Int).ok_or_else(|| Problem::Overflow.into())
}

fn unary(name: Symbol, operand: Number) -> Result<Number> {
    let whole = |value: f64| checked((value >= i64::MIN as f64 && value < i64::MAX as f64).then_some(value as i64));
    match (name, operand) {
        (sym::FLOAT, _) => Ok(Float(operand.as_float())),
        (sym::SQRT, _) => Ok(Float(operand.as_float().sqrt())),
        (sym::MINUS, Int(value)) => checked(value.checked_neg()),
        (sym::MINUS, Float(value)) => Ok(Float(-value)),
        (sym::ABS, Int(value)) => checked(value.checked_abs()),
        (sym::ABS, Float(value)) => Ok(Float(value.abs())),
        (sym::SIGN, Int(value)) => Ok(Int(value.signum())),
        (sym::SIGN, Float(value)) if value != 0.0 => Ok(Float(value.signum())),
        (sym::INTEGER | sym::ROUND, Float(value)) => whole(value.round()),
        (sym::TRUNCATE, Float(value)) => whole(value.trunc()),
        (sym::FLOOR, Float(value)) => whole(value.floor()),
        (sym::CEILING, Float(value)) => whole(value.ceil()),
        _ => Ok(operand),
    }
}

#[inline]
fn binary(name: Symbol, left: Number, right: Number) -> Result<Number> {
    let (x, y) = (left.as_float(), right.as_float());
    match (name, left, right) {
        (sym::PLUS, Int(a), Int(b)) => checked(a.checked_add(b)),
        (sym::MINUS, Int(a), Int(b)) => checked(a.checked_sub(b)),
        (sym::TIMES, Int(a), Int(b)) => checked(a.checked_mul(b)),
        (sym::PLUS, ..) => Ok(Float(x + y)),
        (sym::MINUS, ..) => Ok(Float(x - y)),
        (sym::TIMES, ..) => Ok(Float(x * y)),
        (sym::MIN, ..) => Ok(if left.compare(right).is_le() { left } else { right }),
        (sym::MAX, ..) => Ok(if left.compare(right).is_ge() { left } else { right }),
        (sym::DIVIDE | sym::DIV | sym::MOD | sym::REM, ..) if y == 0.0 => Err(Problem::DivisionByZero.into()),
        (sym::DIVIDE, Int(a), Int(b)) if a.wrapping_rem(b) == 0 => checked(a.checked_div(b)),
        (sym::DIVIDE, ..) => Ok(Float(x / y)),
        (sym::POWER | sym::CARET, Int(a), Int(b)) if b >= 0 => {
            // Only 0, 1 and -1 survive a large power, and for them only its parity matters.
            checked(a.checked_pow(if b > 64 { 64 + (b % 2) as u32 } else { b as u32 }))
        }
        // The platform's own `powf` may differ in its last digit between native code and wasm.
        (sym::POWER | sym::CARET, ..) => Ok(Float(libm::pow(x, y))),
        (_, Int(a), Int(b)) => checked(on_integers(name, a, b)),
        (_, Float(value), _) | (_, _, Float(value)) => Err(Error::expected("an integer", &Float(value).to_term())),
    }
}

fn on_integers(name: Symbol, a: i64, b: i64) -> Option<i64> {
    let rounds_up = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
    match name {
        sym::DIV => a.checked_div(b).map(|quotient| quotient - i64::from(rounds_up())),
        sym::MOD => Some(a.wrapping_rem(b) + if rounds_up() { b } else { 0 }),
        sym::REM => Some(a.wrapping_rem(b)),
        sym::SHIFT_LEFT => i64::try_from(i128::from(a) << u32::try_from(b.min(64)).ok()?).ok(),
        sym::SHIFT_RIGHT => Some(a >> u32::try_from(b.min(63)).ok()?),
        sym::BIT_AND => Some(a & b),
        sym::BIT_OR => Some(a | b),
        _ => Some(a ^ b),
    }
}
