//! Slips never read as proofs.

use api::{File, Options};
use project::check;

use crate::search::*;
use crate::support::*;

const SHOP: &str = "a(buyer, B) :: pay(cash) => a(shop, shop) or null.
    a(shop, S) :: paid(How) <- pay(How) <= a(buyer, B).
    % Nobody pays by cheque.
    agent ann plays buyer. agent shop plays shop.";

const ORDERS: &str = "converse-function\n[shop]\nInitiator: order(#Seller);
    if #stage = ordered then obliged #Seller, ship(#Buyer);\nif #stage = shipped then obliged #Buyer, pay(#Seller);
    protocol-semantics\n[shop]\n[order] Buyer := S; Seller := R; stage := ordered;\n[ship] stage := shipped;
    [pay] stage := paid; terminate;\nspeech-act-semantics\n[order] C";

fn orders(content: &str) -> Vec<File> {
    vec![file("shop.acl", ORDERS), file("open.script", &format!("Ann, Ben, order, {content}, 1"))]
}

#[track_caller]
fn assert_vacuity(files: &[File], claims: &[(&str, &str)]) {
    for (claim, why) in claims {
        let findings = verify(&asking(files.to_vec(), claim));
        let answer = answer(&findings, "p");
        assert_eq!(
            (answer.holds, answer.word()),
            (Some(true), if why.is_empty() { "holds" } else { "vacuous" }),
            "{claim}"
        );
        assert_has(&answer.sentence, why);
    }
}

#[test]
fn a_verdict_about_lcc_says_why_it_is_vacuous() {
    assert_vacuity(
        &lcc(SHOP),
        &[
            ("whenever p :: sent(ann, pay(_), shop, 2) leads_to fail.", "its left side never holds"),
            ("always p :: not(sent(shop, pay(_), ann)).", "shop has no such send"),
            ("always p :: not(waiting(ann, pay(_))).", "no such send is to ann"),
            ("always p :: not(knows(ann, paid(_))).", "ann never learns"),
            ("always p :: not(plays(ann, shop)).", "ann never comes to that role"),
            ("always p :: not(knows(shop, paid(cheque))).", "`cheque` occurs nowhere else"),
            ("always p :: not((knows(shop, paid(X)), X = csah)).", "`csah` occurs nowhere else"),
            ("always p :: not(bad). bad :- worse. worse :- sent(shop, _, _).", "shop has no such send"),
            ("always p :: not(sent(ann, pay(cash), shop, 2)).", ""),
            ("whenever p :: sent(ann, pay(X), shop) leads_to knows(shop, paid(X)).", ""),
        ],
    );
}

#[test]
fn a_send_reaches_only_its_role_unless_its_clause_names_the_recipient() {
    let asking = |send: &str| lcc(&format!("a(c, C) :: {send}. a(s, S) :: ask <= a(c, _) or null."));
    assert_vacuity(&asking("ask => a(s, S)"), &[("always p :: not(waiting(c, ask)).", "no such send is to c")]);
    assert_vacuity(&asking("ask => a(s, S) <- S = s"), &[("always p :: not(waiting(c, ask)).", "")]);
}

#[test]
fn a_verdict_about_an_acl_says_why_it_is_vacuous() {
    assert_vacuity(
        &orders("{protocol=shop}"),
        &[
            ("always p :: not(variable(1, stage, payed)).", "`payed` occurs nowhere else"),
            ("always p :: not(permitted(_, pay)).", "no rule permits anyone"),
            ("always p :: not(committed(_, _)).", "no statement makes a commitment"),
            ("always p :: not(obliged('Ben', pay)).", ""),
        ],
    );
    let word = |content| answer(&verify(&orders(content)), "no_violation").word();
    assert_eq!((word("null"), word("{protocol=shop}")), ("vacuous", "holds"));
}

#[test]
fn an_act_matches_as_the_table_spells_it() {
    let claims = "sometimes owes :: obliged('Ann', pay('Ben')). sometimes whom :: obliged(_, pay(X)), X = 'Ben'.
        sometimes not_herself :: obliged('Ann', pay('Ann')). sometimes bare :: obliged('Ann', pay).";
    assert_as_named(&asking(orders("{protocol=shop}"), claims));
}

#[test]
fn a_variable_that_is_sent_with_no_value_is_no_particular_value() {
    assert_as_named(&lcc("a(shop, S) :: receipt(Item) => a(buyer, B). a(buyer, B) :: receipt(_) <= a(shop, S). tea.
        eventually some :: sent(shop, receipt(_), buyer). eventually not_tea :: sent(shop, receipt(tea), buyer).
        sometimes not_waiting :: waiting(buyer, receipt(tea)). sometimes not_ground :: sent(_, M, _), ground(M)."));
}

#[test]
fn assert_and_retract_take_effect_inside_forall_and_findall() {
    let report = run_lcc(
        "a(r, R) :: null <- forall(member(X, [1, 2, 3]), assert(k(X))) and findall(Y, (k(Y), Y > 2, retract(k(Y))), _).",
    );
    assert_eq!(report.facts["r"], ["k(1)", "k(2)"]);
}

#[test]
fn a_scenario_that_notepad_has_saved_is_read() {
    let mut files = vec![file("shop.lcc", SHOP), file("claims.scenario.txt", "always quiet :: not(sent(_, _, _)).")];
    assert_eq!(holds(&verify(&files), "quiet"), Some(false));
    files.push(file("claims.scenario", ""));
    assert_has(&check(&files)[0].message, "both `claims.scenario` and `claims.scenario.txt`");
}

#[test]
fn a_role_with_no_body_gives_the_default_cast_its_arguments() {
    let text = "a(reader(Title), R) :: borrow(Title) => a(desk, D). a(desk, D) :: borrow(_) <= a(reader(_), R). a(reader(atlas), R).";
    assert_eq!(sends(&run_with(&lcc(text), Options::default())), ["reader -> [desk]: borrow(atlas)"]);
}
