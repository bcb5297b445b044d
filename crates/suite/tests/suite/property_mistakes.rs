//! A typing slip never reads as a proof.

use analysis::simulation::Simulator;
use analysis::verification::Verification;
use api::verification::Scope;
use api::{File, Options, Problem, Severity};
use project::check;

use crate::search::*;
use crate::support::*;
use crate::verified_layers::club;

/// The one problem in the last file.
#[track_caller]
fn slip(files: &[File], problems: Vec<Problem>) -> Problem {
    let own: Vec<_> = problems.into_iter().filter(|it| it.place.file == files.last().unwrap().name).collect();
    assert_eq!(own.len(), 1, "{own:#?} in {:?}", files.last());
    own[0].clone()
}

#[test]
fn an_unknown_goal_or_agent_is_an_error_except_in_a_run() {
    let hello = |text| asking(example("hello"), text);
    for (files, words) in [
        (hello("always p :: not(snet(_, _, _))."), "Did you mean `sent/3` or `sent/4`?"),
        (hello("always p :: not(sent(_, _))."), "cannot ask `sent/2`"),
        (hello("always p :: not(obliged(_, _))."), "cannot ask `obliged/2`"),
        (hello("sometimes p :: finished(benn)."), "Did you mean `ben`?"),
        (hello("sometimes p :: sent(\"ann\", _, _)."), "as the cast does: `ann`"),
        (hello("always p :: not(sent(ann, _, [ben]))."), "in place of `[ben]`"),
        (hello("bad :- waiting(bob, _). always p :: not(bad)."), "No agent is called `bob`"),
        (hello("whenever p :: true leads_to before(sent(ann, _, _), sent(zed, _, _))."), "`zed`"),
        (hello("always p :: not(before(finished(ann), sent(_, _, _)))."), "`before` compares"),
        (hello("bound :: forall(member(A, [ann]), finishd(A))."), "`finished/1`"),
        (hello("measure m(N) :: findall(x, snt(_, _, _), L), length(L, N)."), "`snt/3`"),
        (hello("measure steps(T) :: now(T)."), "always taken"),
        (hello("always no_deadlock :: true."), "always checked"),
        (hello("faults([loose(1)])."), "Expected `lose(N)`"),
        (asking(example("lcc-auction"), "always p :: item(_, _)."), "only joe knows it"),
        (asking(example("table1"), "always p :: not(violator('Patt'))."), "Did you mean `'Pat'`?"),
        (club("agent ann plays membr."), "Did you mean `member`?"),
        (club("may_say(anne, draw). agent ann plays member."), "`anne`, who is not in the cast"),
        (club("agent ann plays member. agent bob plays member. may_say(ann, draw)."), "Only bob knows"),
        (club("agent ann plays member. may_say(ann, score(_))."), "has a variable"),
        (club("agent ann plays member. may_say(ann, score(N)) :- nmber(N)."), "nothing defines"),
        (club("agent ann plays member. may_say(ann, score(N)) :- between(1, 20000, N)."), "the limit"),
    ] {
        let problem = slip(&files, check(&files));
        assert_eq!(problem.severity, Severity::Error, "{words}");
        assert_has(&problem.message, words);
        assert_eq!(slip(&files, Verification::new(&files, Scope::default()).err().unwrap()), problem);
        assert_eq!(slip(&files, Simulator::new(&files, Options::default()).err().unwrap()), problem);
        let warning = slip(&files, run_with(&files, Options::default()).warnings);
        assert_eq!(warning, Problem { severity: Severity::Warning, ..problem });
    }
}

#[test]
fn a_goal_that_can_never_hold_is_a_warning() {
    let ask = |name, goal| asking(example(name), &format!("always p :: not({goal})."));
    for (files, words) in [
        (ask("hello", "sent(_, helo(_), _)"), "Did you mean `hello("),
        (ask("hello", "waiting(_, hello)"), "no send could match `hello`"),
        (ask("hello", "plays(_, nobody)"), "no clause defines the role"),
        (ask("hello", "knows(_, much)"), "no agent ever learns"),
        (ask("hello", "crashed(_)"), "nobody crashes"),
        (ask("table1", "obliged(_, declair)"), "never mention `declair`"),
        (ask("table1", "variable(1, price, _)"), "no conversation `1`. Did you mean `6`?"),
        (ask("table1", "violator(Pat)"), "The agent is `'Pat'`"),
        (ask("lending-desk", "get(shelv, _)"), "Did you mean `shelf`?"),
        (ask("lending-desk", "said(_, borow, _)"), "Did you mean `borrow`?"),
        (ask("lending-desk", "owes(_, dsk, _)"), "Did you mean `desk`?"),
        (asking(example("hello"), "finished(work). always p :: not(finished(ann))."), "asks nothing about the run"),
        (club("agent ann plays member. may_say(ann, scor(1))."), "Did you mean `score(N)`?"),
    ] {
        let problem = slip(&files, verify(&files).warnings);
        assert_eq!(problem.severity, Severity::Warning);
        assert_has(&problem.message, words);
    }
}
