//! What an agent has still to do.

use std::rc::Rc;

use logic::{Bindings, Error, Facts, Term};

use crate::read::program::NodeId;
use crate::run::scope::Scope;

/// One agent's state, apart from its mail.
#[derive(Clone)]
pub(crate) struct Local {
    pub(crate) process: Process,
    pub(crate) facts: Facts,
    /// A list of the finite-domain goals that still bear on the process's variables, in a canonical order.
    pub(crate) constraints: Term,
    /// How many variables the agent has made.
    pub(crate) variables: u64,
    /// The highest [`Scope::serial`] so far.
    pub(crate) last_serial: u64,
}

#[derive(Clone)]
pub(crate) enum Process {
    Done,
    At(Frame),
    /// Two or more unfinished sides, and what follows them all.
    Par(Rc<[Process]>, Rest),
}

pub(crate) type Rest = Option<Rc<Frame>>;

/// A place in one use of a clause. A tail call leaves none behind.
#[derive(Clone)]
pub(crate) struct Frame {
    pub(crate) node: NodeId,
    pub(crate) scope: Scope,
    pub(crate) rest: Rest,
    /// Above the number of every variable here and in the rest, so that a binding seldom looks at old frames.
    variable_bound: u64,
}

impl Frame {
    #[inline]
    pub(crate) fn new(node: NodeId, scope: Scope, variable_bound: u64) -> Frame {
        Frame { node, scope, rest: None, variable_bound }
    }

    /// This frame and those that wait behind it.
    pub(crate) fn chain(&self) -> impl Iterator<Item = &Frame> {
        std::iter::successors(Some(self), |frame| frame.rest.as_deref())
    }
}

/// A chain of frames is as long as a recursion is deep, so dropping it must not recurse.
impl Drop for Frame {
    #[inline]
    fn drop(&mut self) {
        if self.rest.is_some() {
            drop_chain(self.rest.take());
        }
    }
}

#[inline(never)]
fn drop_chain(mut rest: Rest) {
    while let Some(mut frame) = rest.and_then(Rc::into_inner) {
        rest = frame.rest.take();
    }
}

impl Process {
    /// The sides of a `par` once one of them has become `moved`.
    #[cold]
    pub(crate) fn with_side(sides: &[Process], position: usize, moved: Process) -> Process {
        let replacement = match &moved {
            Process::Done => &[],
            Process::Par(inner, None) => &inner[..],
            _ => std::slice::from_ref(&moved),
        };
        match [&sides[..position], replacement, &sides[position + 1..]].concat() {
            sides if sides.len() > 1 => Process::Par(sides.into(), None),
            mut sides => sides.pop().unwrap_or(Process::Done),
        }
    }

    /// Makes `later` follow everything in this process.
    #[inline]
    pub(crate) fn append(&mut self, later: Rc<Frame>) {
        let mut end = match self {
            Process::Done => return *self = Process::At(Rc::unwrap_or_clone(later)),
            Process::At(frame) => &mut frame.rest,
            Process::Par(_, rest) => rest,
        };
        while let Some(frame) = end {
            end = &mut Rc::make_mut(frame).rest;
        }
        *end = Some(later);
    }

    /// Writes the bindings, of which none is older than `oldest`, into every frame.
    #[cold]
    pub(crate) fn resolve(&mut self, oldest: u64, bindings: &mut Bindings) -> Result<(), Error> {
        let mut rest = match self {
            Process::Done => return Ok(()),
            Process::At(frame) => {
                frame.scope.resolve(oldest, bindings)?;
                &mut frame.rest
            }
            Process::Par(sides, rest) => {
                Rc::make_mut(sides).iter_mut().try_for_each(|side| side.resolve(oldest, bindings))?;
                rest
            }
        };
        while let Some(frame) = rest.as_mut().filter(|frame| frame.variable_bound > oldest) {
            let frame = Rc::make_mut(frame);
            frame.scope.resolve(oldest, bindings)?;
            frame.variable_bound = bindings.next_number();
            rest = &mut frame.rest;
        }
        Ok(())
    }

    /// The frames that could make the next move: one for each side of a `par`.
    pub(crate) fn heads(&self) -> Vec<&Frame> {
        match self {
            Process::Done => Vec::new(),
            Process::At(frame) => vec![frame],
            Process::Par(sides, _) => sides.iter().flat_map(Process::heads).collect(),
        }
    }

    pub(crate) fn frames(&self) -> Vec<&Frame> {
        match self {
            Process::Done => Vec::new(),
            Process::At(frame) => frame.chain().collect(),
            Process::Par(sides, rest) => {
                sides.iter().flat_map(Process::frames).chain(rest.iter().flat_map(|frame| frame.chain())).collect()
            }
        }
    }
}
