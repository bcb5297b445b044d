//! Projects just under and just over each limit, and very long ones. They are tried natively, and again in wasm.

mod counts;
mod lengths;
mod nesting;

use api::{File, Move, Options, Setup};

pub(crate) use self::counts::{counts, states};
pub(crate) use self::lengths::lengths;
pub(crate) use self::nesting::nesting;

pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) setup: Setup,
    /// What a person types at the end of the run.
    pub(crate) typed: Option<Move>,
    /// Whether it has few enough states to visit them all.
    pub(crate) is_searched: bool,
    /// Without one, the run completes, and can be exported and shared.
    pub(crate) objection: Option<Objection>,
}

pub(crate) struct Objection {
    pub(crate) words: &'static str,
    /// As `file:line`. A refused move is its own place, and the end of a run's steps has none.
    pub(crate) place: Option<&'static str>,
}

impl Case {
    /// Each file is an extension and a text.
    fn of<const N: usize>(files: [(&str, String); N]) -> Case {
        let files = files.map(|(extension, text)| File { name: format!("a.{extension}"), text }).into();
        let setup = Setup { files, ..Setup::default() };
        Case { name: String::new(), setup, typed: None, is_searched: true, objection: None }
    }

    fn named(self, name: &str) -> Case {
        Case { name: name.into(), ..self }
    }

    fn typing(self, typed: Move) -> Case {
        Case { typed: Some(typed), is_searched: false, ..self }
    }

    fn unsearched(self) -> Case {
        Case { is_searched: false, ..self }
    }

    fn with(mut self, options: Options) -> Case {
        self.setup.options = options;
        self
    }
}

struct Limit {
    most: usize,
    words: &'static str,
}

impl Limit {
    fn both_sides(&self, name: &str, place: Option<&'static str>, case: impl Fn(usize) -> Case) -> [Case; 2] {
        let over = Case { objection: Some(Objection { words: self.words, place }), ..case(self.most + 1) };
        [case(self.most).named(&format!("{name}, under")), over.named(&format!("{name}, over"))]
    }
}

fn joined(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((1..=count).map(item)).join(separator)
}

fn lcc(text: String) -> Case {
    Case::of([("lcc", text)])
}

/// The rules are on line 3, and the meaning of `say` on line 6. Ann opens the conversation.
fn acl(rules: &str, meaning: &str, script: &str) -> Case {
    let specification = format!(
        "converse-function
         [talk] Initiator: open(Ben);
         {rules}
         protocol-semantics
         [talk] [open] count := 0; [say]
         {meaning}
         speech-act-semantics
         [open] C [say] C"
    );
    Case::of([("acl", specification), ("script", format!("Ann, Ben, open, {{protocol=talk}}, 1\n{script}"))])
}

/// Ben may speak once.
const ONCE: &str = "if #count = 0 then permitted Ben, say(Ann);";
const SAY: &str = "Ben, Ann, say, null, 1";

fn acl_meaning(meaning: &str) -> Case {
    acl(ONCE, &format!("count := 1; {meaning}"), SAY)
}

fn acl_rules(rules: &str) -> Case {
    acl(rules, "terminate;", SAY)
}

/// The property's default is on line 2, and the move's tail on line 5. By the script's line 4, kim and ann can speak.
fn institution(default: &str, tail: &str, script: &str) -> Case {
    let charter = format!(
        "institution desk. role clerk is internal. role caller.
         property kept = {default}.
         scene call. cast(clerk, 1, 1). cast(caller, 1, 1). start(open). closing([over]).
           open -> open :: a(clerk, _) says tell(X) to a(caller, _)
             {tail}.
           open -> over :: after 5.
         transition connect is xor.
           entry -> connect :: a(clerk, X) ; a(caller, X).
           connect -> new(call) :: a(clerk, X).
           connect -> one(call) :: a(caller, X).
         transition hang_up is xor.
           call -> hang_up :: a(clerk, X) ; a(caller, X).
           hang_up -> exit :: a(clerk, X) ; a(caller, X)."
    );
    let script = format!(
        "start([kim]).
         access(kim, [clerk]). join(kim, clerk). leave(kim, entry, connect). select(kim, connect, [new(call) as clerk]).
         access(ann, [caller]). join(ann, caller). leave(ann, entry, connect). select(ann, connect, [one(call, 1) as caller]).
         {script}"
    );
    Case::of([("ei", charter), ("script", script)])
}

fn tell(content: &str) -> String {
    format!("speak(kim, 1, tell({content}), ann).")
}
