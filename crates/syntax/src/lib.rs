//! What every language's front end shares: places in a project, diagnostics, and a reader for Prolog-style terms.

pub mod acl_lexer;
mod diagnostic;
mod edit;
mod flat;
mod lexer;
mod operators;
pub mod order;
mod reader;
mod respelling;
mod tree;
mod typeset;

pub use diagnostic::{
    Diagnostic, FileId, Severity, Span, TokenClass, abbreviate, has_errors, near_miss, small_letter_first,
};
pub use edit::{Edit, Fix};
pub use flat::{Flat, Part};
pub use lexer::{Lexeme, Lexer, Token, highlight, is_plain_atom};
pub use operators::{ARGUMENT_PRIORITY, Fixity, Operator, infix, prefix};
pub use reader::{Outline, Reader, Record, Role, Sequence, TokenReading};
pub use respelling::Respelling;
pub use tree::{Kind, Tree};
pub use typeset::{as_typed, digits_length, is_dash, is_invisible, is_layout, lookalike_warning, spelling_length};

/// How deeply brackets and terms may nest. Everything that recurses on a term relies on it.
pub const MAX_NESTING: usize = 256;
