//! Interned names.

use std::sync::{LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

/// A name that is cheap to copy and compare. Its number depends on what was read before, so no result may.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(pub(crate) u64);

struct Table {
    names: Vec<&'static str>,
    symbols: FxHashMap<&'static str, Symbol>,
    bytes: usize,
}

static TABLE: LazyLock<RwLock<Table>> = LazyLock::new(|| {
    let symbols = KNOWN.iter().zip(0..).map(|(name, number)| (*name, Symbol(number))).collect();
    RwLock::new(Table { names: KNOWN.to_vec(), symbols, bytes: 0 })
});

/// About how much memory the names take. They are never freed, so a program that lives long must watch this.
pub fn interned_bytes() -> usize {
    TABLE.read().unwrap_or_else(PoisonError::into_inner).bytes
}

impl Symbol {
    /// Solving makes no new name, but an answer, a letter from another tab or an ACL's value may.
    pub fn new(name: &str) -> Symbol {
        let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(symbol) = table.symbols.get(name) {
            return *symbol;
        }
        let name: &'static str = String::leak(name.to_owned());
        let symbol = Symbol(table.names.len() as u64);
        table.bytes += name.len() + size_of::<(&str, &str, Symbol)>();
        table.names.push(name);
        table.symbols.insert(name, symbol);
        symbol
    }

    #[cfg(target_family = "wasm")]
    pub fn as_str(self) -> &'static str {
        TABLE.read().unwrap_or_else(PoisonError::into_inner).names[self.0 as usize]
    }

    /// Where there are threads, taking the lock would cost a search a tenth of its time. So each has a copy of the names.
    #[cfg(not(target_family = "wasm"))]
    pub fn as_str(self) -> &'static str {
        thread_local!(static NAMES: std::cell::RefCell<Vec<&'static str>> = const { std::cell::RefCell::new(Vec::new()) });
        NAMES.with_borrow_mut(|names| {
            if names.len() <= self.0 as usize {
                names.extend_from_slice(&TABLE.read().unwrap_or_else(PoisonError::into_inner).names[names.len()..]);
            }
            names[self.0 as usize]
        })
    }
}

impl std::fmt::Debug for Symbol {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.as_str())
    }
}

macro_rules! known_symbols {
    ($($constant:ident $name:literal)*) => {
        const KNOWN: &[&str] = &[$($name),*];

        /// The symbols that the engine matches on.
        pub mod sym {
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Number { $($constant),* }
            $(pub const $constant: super::Symbol = super::Symbol(Number::$constant as u64);)*
        }
    };
}

known_symbols! {
    NIL "[]"  CONS "[|]"  UNDERSCORE "_"  NECK ":-"  AGENT "a"  PEERS "peers"  NOW "now"  ME "me"  BLANK "$blank"
    UNLOGGED "_Unlogged"  MEMBERCHK "memberchk"

    TRUE "true"  FAIL "fail"  FALSE "false"  CUT "!"  COMMA ","  AND "and"  SEMICOLON ";"  OR "or"  IF "->"
    SOFT_IF "*->"  NOT "not"  UNPROVABLE "\\+"  CALL "call"  ONCE "once"  IGNORE "ignore"  FINDALL "findall"
    FORALL "forall"  ASSERT "assert"  ASSERTA "asserta"  ASSERTZ "assertz"  RETRACT "retract"  RETRACTALL "retractall"

    UNIFY "="  NOT_UNIFY "\\="  SAME "=="  NOT_SAME "\\=="  BEFORE "@<"  AFTER "@>"  NOT_AFTER "@=<"  NOT_BEFORE "@>="
    COMPARE "compare"  IS "is"  EQUAL "=:="  NOT_EQUAL "=\\="  LESS "<"  GREATER ">"  AT_MOST "=<"  AT_LEAST ">="

    VAR "var"  NONVAR "nonvar"  ATOM "atom"  NUMBER "number"  INTEGER "integer"  FLOAT "float"  STRING "string"
    ATOMIC "atomic"  COMPOUND "compound"  CALLABLE "callable"  IS_LIST "is_list"  GROUND "ground"
    UNIV "=.."  COPY_TERM "copy_term"  BETWEEN "between"  SORT "sort"  MSORT "msort"

    PLUS "+"  MINUS "-"  TIMES "*"  DIVIDE "/"  DIV "div"  MOD "mod"  REM "rem"  MIN "min"  MAX "max"  ABS "abs"
    SIGN "sign"  POWER "**"  CARET "^"  SHIFT_LEFT "<<"  SHIFT_RIGHT ">>"  BIT_AND "/\\"  BIT_OR "\\/"  XOR "xor"
    SQRT "sqrt"  ROUND "round"  TRUNCATE "truncate"  FLOOR "floor"  CEILING "ceiling"

    IN "in"  INS "ins"  LABEL "label"  RANGE ".."  INF "inf"  SUP "sup"  FD_EQUAL "#="  FD_NOT_EQUAL "#\\="
    FD_LESS "#<"  FD_GREATER "#>"  FD_AT_MOST "#=<"  FD_AT_LEAST "#>="
}
