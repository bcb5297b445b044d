//! What to suggest to someone whose project has nobody to move, or no property yet.

use api::FileKind;
use layer::Starter;
use lcc::Lcc;
use logic::Term;
use model::Model;

use crate::Composed;

impl Composed {
    pub fn starter(&self) -> Starter {
        let of_programs = || {
            let role = self.lcc().and_then(|lcc| lcc.role_heads().find_map(Term::with_any_arguments));
            Starter {
                lack: "the cast has no agent. Add one.",
                lines: role.map(|it| format!("agent ann plays {it}.")),
                kind: FileKind::Scenario,
            }
        };
        self.inspected().next().filter(|_| self.lcc().is_none()).map_or_else(of_programs, |leader| leader.starter())
    }

    /// A line with a property, in the project's own language and words.
    pub fn first_property(&self) -> Option<String> {
        self.lcc().map_or_else(|| self.inspected().next()?.first_property(), property_of_programs)
    }
}

fn property_of_programs(lcc: &Lcc) -> Option<String> {
    let is_sent = |message: &Term| {
        let name = Term::atom(&format!("{}_is_sent", message.name()?.as_str()));
        Some(format!("eventually {name} :: sent(_, {}, _).", message.with_any_arguments()?))
    };
    let finishes = || (lcc.programs() > 0).then(|| format!("eventually done :: finished({}).", lcc.id(0)));
    lcc.sends().filter_map(|send| is_sent(send.message())).last().or_else(finishes)
}
