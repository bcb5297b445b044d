//! Long lists and chains, whose length has no limit but the text's.

use api::{Move, Options};

use super::*;

const ITEMS: usize = 100_000;
const LINKS: usize = 9_000;

fn items() -> String {
    joined(ITEMS, ",", |n| format!("i{n}"))
}

fn chain(joiner: &str, link: impl Fn(usize) -> String) -> String {
    joined(LINKS, &format!(" {joiner}\n"), link)
}

pub(crate) fn lengths() -> Vec<Case> {
    [in_lcc(), in_acl(), in_institutions()].into_iter().flatten().collect()
}

fn in_lcc() -> Vec<Case> {
    let items = items();
    let sender = |body: String| lcc(format!("a(r, R) :: got(M) <- m(M) <= a(s, _). a(s, S) :: {body}."));
    let only_last = |n| format!("m({n}) => a(r, _) <- {n} = {LINKS}");
    let answer = Some(vec![("X".into(), format!("[{items}]"))]);
    vec![
        sender(format!("m([{items}]) => a(r, _)")).named("a list in a message"),
        sender(format!("m(L) => a(r, _) <- findall(N, between(1, {ITEMS}, N), L)")).named("a list that a run builds"),
        lcc(format!("a(r, R) :: m(M) <= a(s, _). a(s, S) :: m([{}]) => a(r, _).", items.replace('i', "V")))
            .named("a list of variables"),
        sender(format!("m(f({items})) => a(r, _)")).named("a list of arguments"),
        lcc(format!("a(r(L), R) :: null <- msort(L, M) and length(M, {ITEMS}). agent p plays r([{items}])."))
            .named("a list in a role"),
        lcc(format!("a(r, R) :: null <- known({ITEMS}). {}", joined(ITEMS, "\n", |n| format!("known({n})."))))
            .named("a list of facts"),
        lcc("a(r, R) :: null <- wants(X).".into())
            .typing(Move::answer("r".into(), "wants/1".into(), "wants(X)".into(), answer))
            .named("a list in an answer"),
        lcc(format!("a(r, R) :: {}.", chain("then", |_| "null".into()))).named("a chain of `then`"),
        lcc(format!(
            "a(s, S) :: {}. a(r, R) :: {}.",
            chain("then", |n| format!(
                "{} a(r, _)",
                if n % 2 == 1 { format!("m{n}({n}) =>") } else { format!("m{n}(X{n}) <=") }
            )),
            chain("then", |n| format!(
                "{} a(s, _)",
                if n % 2 == 0 { format!("m{n}({n}) =>") } else { format!("m{n}(X{n}) <=") }
            )),
        ))
        .with(Options { max_steps: 2 * LINKS, ..Options::default() })
        .named("a chain of messages"),
        sender(chain("or", |n| format!("m({n}) => a(r, _)"))).named("a chain of `or`"),
        sender(chain("or", only_last)).named("a chain of `or` with one way out"),
        sender(chain("else", only_last)).named("a chain of `else`"),
        lcc(format!("a(r, R) :: null <- {}.", chain("and", |n| format!("X{n} = {n}")))).named("a chain of `and`"),
        lcc(format!("a(r, R) :: null <- ({}).", chain(";", |n| format!("{n} = {LINKS}")))).named("a chain of `;`"),
        lcc(format!(
            "{} a(r{LINKS}, R) :: null.",
            joined(LINKS, "\n", |n| format!("a(r{}, R) :: null then a(r{n}, R).", n - 1))
        ))
        .named("a chain of roles"),
        Case::of([
            ("lcc", format!("a(ann, A) :: say([{items}]) => a(ben, _). a(ben, B) :: say(L) <= a(ann, _).")),
            ("acl", "speech-act-semantics [say] C".into()),
        ])
        .named("a list that LCC says in an ACL"),
    ]
}

fn in_acl() -> Vec<Case> {
    let set = format!("{{{}}}", items());
    let condition = |joiner| format!("if {} then x := 1", chain(joiner, |n| format!("{n} >= {LINKS}")));
    vec![
        acl_meaning(&format!("x := {set}; if i7 in #x then y := #x \\ i7")).named("an ACL set"),
        acl(ONCE, "count := 1", &format!("Ben, Ann, say, {set}, 1")).named("a set in a script"),
        acl(ONCE, "count := 1", "").typing(Move::act(["Ben", "Ann", "say", &set, "1"])).named("a set in a typed act"),
        acl(ONCE, "count := 1", &format!("Ben, Ann, say, {{{}}}, 1", joined(LINKS, ",", |n| format!("x{n}={n}"))))
            .named("a chain of ACL bindings"),
        acl_meaning(&chain(";", |n| format!("x{n} := {n}"))).named("a chain of ACL statements"),
        acl_meaning(&chain(";", |n| format!("believe S seen({n})"))).named("a chain of ACL propositions"),
        acl_meaning(&format!("intend S, ({})", chain("then", |n| format!("wait({n})"))))
            .named("a chain of ACL actions"),
        acl_meaning(&condition("or")).named("a chain of ACL conditions with `or`"),
        acl_meaning(&condition("and")).named("a chain of ACL conditions with `and`"),
        acl_meaning(&format!("x := {}", chain("+", |n| n.to_string()))).named("a chain of ACL sums"),
        acl_meaning(&format!("x := {}", chain("U", |n| format!("i{n}")))).named("a chain of ACL unions"),
        acl_rules(&chain(";", |n| format!("if {n} = {LINKS} then permitted Ben, say(Ann)")))
            .named("a chain of ACL rules"),
        acl_rules(&format!("obliged Ben, {}", chain("or", |n| format!("say(Ann, {n})"))))
            .named("a chain of ACL alternatives"),
    ]
}

fn in_institutions() -> Vec<Case> {
    let (list, keep) = (format!("[{}]", items()), "do set(kept, X)");
    vec![
        institution(&list, "if get(kept, L), memberchk(X, L)", &tell("i99999")).named("a list in a property"),
        institution("0", keep, &tell(&list)).named("a list in an operation"),
        institution("0", keep, "").typing(Move::operation(&tell(&list))).named("a list in a typed operation"),
        institution("0", &format!("if {}", chain(",", |n| format!("X < {n}"))), &tell("0")).named("a chain of guards"),
        institution("0", &format!("if {}", chain(";", |n| format!("X = {n}"))), &tell(&LINKS.to_string()))
            .named("a chain of alternative guards"),
        institution("0", &format!("do {}", chain(",", |n| format!("add(kept, {n})"))), &tell("0"))
            .named("a chain of actions"),
    ]
}
