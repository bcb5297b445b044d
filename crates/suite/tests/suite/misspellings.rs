//! The fixes for text that cannot be read.

use api::{Edit, FileId};
use project::check;

use crate::support::*;

/// In each line, `«wrong|right»` is a slip and what its first fix makes of it.
const SLIPS: &str = "\
a(p, P) :: hi => a(q, Q)«| then» hi => a(q, Q).
a(p, P) :: hi => a(q, Q) «thne|then» hi => a(q, Q).
a(p, P) :: hi => a(q, Q) «THEN|then» hi => a(q, Q).
a(p, P) :: hi => a(q, Q)« then|».
a(p, P) :: hi => a(q, Q)«.|» then hi => a(q, Q).
a(p, P) :: hi => a(q, Q)«.| then» hi => a(q, Q).
a(p, P) :: hi => a(q, Q) <- true«| and» ready.
a(p, P) :: hi => a(q, Q) <- true «&|and» ready.
a(p, P) :: hi «→|=>» a(q, Q).
a(p, P) :: null <- X is 7 «//|div» 2.
a(p, P) :: null <- X is 7«//| div »2.
a(p, P) :: null <- X «#<=|#=<» 2.
a(p, P)«| ::» hi => a(q, Q).
a(p, P) «:-|::» hi => a(q, Q).
a(p, P) «:|::» hi => a(q, Q).
a(p, P) «=|::» hi => a(q, Q) then null.
a(p, P) :: hi(1«|)» => a(q, Q).
a(p, P) :: hi([1«|]») => a(q, Q).
a(p, P) :: hi(1«]|)» => a(q, Q).
a(p, P) :: { hi => a(q, Q) or null«|}».
a(p, P) :: hi => a(q, Q)«)|».
a(p, P) :: hi« |»(1) => a(q, Q).
a(p, P) :: «Hi|hi»(1) => a(q, Q).
a(p, P) :: hi(1«|,» 2) => a(q, Q).
a(p, P) :: hi(1«,|») => a(q, Q).
price('tea«|'», 3).
price(tea, 3)«|.»
price(tea, 3)«)|».
sunny.«| »warm.
«Sunny|sunny».
/* a remark«| */»
«agnet|agent» ann plays q.
«Agent|agent» ann plays q.
agent «Ann|ann» plays q.
agent ann «play|plays» q.
agent ann«| plays» q.
agent ann plays «Q|q».
«alway|always» fine :: true.
always fine«| ::» true.
«netwrok|network»(fifo).
network(«fifi|fifo»).
«clok|clock»(3).
clock(3, «soon|urgent»).
faults([«loose|lose»(1)]).
param(crowd, 2). agents «crowed|crowd» play q.";

#[test]
fn the_first_fix_mends_each_slip() {
    for line in SLIPS.lines() {
        let (before, rest) = line.split_once('«').unwrap();
        let ((wrong, right), after) =
            rest.split_once('»').map(|(it, after)| (it.split_once('|').unwrap(), after)).unwrap();
        let text = [before, wrong, after].concat();
        let problems = check(&[file("slip.lcc", &text), file("q.lcc", "a(q, Q) :: _ <= a(_, _).")]);
        let fix = problems.iter().find_map(|it| it.fixes.first()).unwrap_or_else(|| panic!("{line}: {problems:?}"));
        assert_eq!(Edit::apply(&fix.edits, FileId(0), &text), [before, right, after].concat(), "{line}");
    }
}
