//! A social state in plain words. Each sentence is made from its subject's structure, and the author's phrases.

use logic::{Symbol, Term};
use scenario::staging::Phrases;

use super::goals::term;
use crate::read::ast::Force;
use crate::read::value::{Kind, Value};
use crate::run::input::{Act, Input};
use crate::run::pledges::{Pledge, Promised, Stage};
use crate::run::script::read_value;
use crate::run::state::{Commitment, Relation, Way};

#[derive(Clone, Copy)]
pub(crate) struct Teller<'a>(pub(crate) &'a Phrases);

impl Teller<'_> {
    pub(crate) fn variable(self, name: &str, value: &Value) -> String {
        format!("{name} is {}", if value.is_null() { "not set".into() } else { self.noun(value) })
    }

    pub(crate) fn proposition(self, value: &Value) -> String {
        match value.shown() {
            "terminate" => "The conversation is over".into(),
            "violation" => "There has been a violation".into(),
            _ => self.attitude(value).unwrap_or_else(|| format!("It is on record that {}", self.clause(value))),
        }
    }

    pub(crate) fn relation(self, Relation { force, holder, ways, deadline }: &Relation) -> String {
        let way = |Way { performative, receivers, content, opens }: &Way| {
            let opens = opens.as_ref().map(|protocol| format!(", opening {protocol}")).unwrap_or_default();
            format!("{} to {}{opens}", self.speech(performative, content.as_ref()), self.who(receivers))
        };
        let by = deadline.as_ref().map(|time| format!(" by time {time}")).unwrap_or_default();
        let verb = if *force == Force::Obliged { "must" } else { "may" };
        format!("{} {verb} say {}{by}", self.who(holder), Vec::from_iter(ways.iter().map(way)).join(", or "))
    }

    pub(crate) fn commitment(self, Commitment { holder, action }: &Commitment) -> String {
        format!("{} {} committed to {}", self.who(holder), agreeing(holder, ["is", "are"]), self.clause(action))
    }

    pub(crate) fn pledge(self, pledge: &Pledge) -> String {
        let (debtor, creditor, owed) = (&pledge.debtor, &pledge.creditor, self.promised(&pledge.consequence));
        let by = pledge.deadline().map(|time| format!(" by time {time}")).unwrap_or_default();
        match pledge.stage {
            Stage::Conditional => self.promise(pledge),
            Stage::Detached => format!("{debtor} now owes {creditor} {owed}{by}"),
            Stage::Discharged => format!("{debtor} has kept the promise of {owed} to {creditor}"),
            Stage::Released => format!("{creditor} has released {debtor} from {owed}"),
            Stage::Cancelled => format!("{debtor} has withdrawn the promise of {owed} to {creditor}"),
            Stage::Expired => format!("The promise of {owed} by {debtor} to {creditor} has lapsed"),
            Stage::Violated => format!("{debtor} has broken the promise of {owed} to {creditor}"),
        }
    }

    /// The same at every stage.
    pub(crate) fn promise(self, Pledge { debtor, creditor, condition, consequence, .. }: &Pledge) -> String {
        let condition = condition.as_ref().map(|it| format!(" if {creditor} says {}", self.promised(it)));
        format!("{debtor} promises {creditor} {}{}", self.promised(consequence), condition.unwrap_or_default())
    }

    /// None for a tick.
    pub(crate) fn input(self, input: &Input) -> Option<String> {
        match input {
            Input::Act(Act { sender, receivers, performative, content, .. }) => Some(format!(
                "{sender} says {} to {}",
                self.speech(performative.shown(), Some(content)),
                self.who(receivers)
            )),
            Input::Deed(deed) => {
                Some(format!("{} {} the commitment to {}", deed.doer, deed.verb(), self.clause(&deed.action)))
            }
            Input::Tick(_) => None,
        }
    }

    /// What an author's phrase for an act is matched with.
    pub(crate) fn message(self, performative: &str, content: Option<&Value>) -> Term {
        let name = Symbol::new(performative);
        match content.filter(|it| !it.is_null()).map(|it| self.term(it)) {
            None => Term::Atom(name),
            Some(whole) if whole.name() == Some(name) && whole.arguments().len() > 1 => whole,
            Some(content) => Term::compound(name, [content]),
        }
    }

    pub(crate) fn promised(self, promised: &Promised) -> String {
        self.0.of(&self.term(&promised.0)).map_or_else(|| format!("`{}`", promised.0), |it| format!("“{it}”"))
    }

    fn speech(self, performative: &str, content: Option<&Value>) -> String {
        let written = || content.filter(|it| !it.is_null()).map(|it| format!(" {it}")).unwrap_or_default();
        self.0
            .of(&self.message(performative, content))
            .map_or_else(|| format!("`{performative}{}`", written()), |it| format!("“{it}”"))
    }

    fn attitude(self, value: &Value) -> Option<String> {
        let Kind::Built(outline, parts) = value.kind() else { return None };
        let (holder, rest) = parts.split_first()?;
        let start = |verbs| format!("{} {}", self.who(holder), agreeing(holder, verbs));
        let (wants, intends) = (["wants", "want"], ["intends", "intend"]);
        Some(match (outline.get(..2)?, rest) {
            ("D ", [doer, action]) if doer == holder => format!("{} to {}", start(wants), self.clause(action)),
            ("D ", [doer, action]) => format!("{} {} to {}", start(wants), self.who(doer), self.clause(action)),
            ("I ", [doer, action]) if doer == holder => format!("{} to {}", start(intends), self.clause(action)),
            ("I ", [doer, action]) => {
                format!("{} that {} should {}", start(intends), self.who(doer), self.clause(action))
            }
            ("D ", [object]) => match object.kind() {
                Kind::Built(inner, parts) if inner.starts_with("K ") && parts.len() == 2 => {
                    let knower = if parts[0] == *holder { String::new() } else { format!(" {}", self.who(&parts[0])) };
                    format!("{}{knower} to know whether {}", start(wants), self.clause(&parts[1]))
                }
                _ => format!("{} it to be so that {}", start(wants), self.clause(object)),
            },
            ("I ", [object]) => format!("{} that {}", start(intends), self.clause(object)),
            ("B ", [object]) => format!("{} that {}", start(["believes", "believe"]), self.clause(object)),
            ("K ", [object]) => format!("{} that {}", start(["knows", "know"]), self.clause(object)),
            _ => return None,
        })
    }

    /// What is believed or done. A term with no phrase stays as it is written.
    pub(crate) fn clause(self, value: &Value) -> String {
        match value.kind() {
            Kind::Built(outline, actions) if outline.starts_with('(') => {
                Vec::from_iter(actions.iter().map(|it| self.clause(it))).join(" and then ")
            }
            _ => self.attitude(value).or_else(|| self.0.of(&self.term(value))).unwrap_or_else(|| format!("`{value}`")),
        }
    }

    fn who(self, agents: &Value) -> String {
        if agents.is_null() { "nobody".into() } else { model::list(agents.members().iter().map(Value::shown)) }
    }

    fn noun(self, value: &Value) -> String {
        match value.kind() {
            Kind::Built(..) | Kind::Bindings(_) => self.clause(value),
            _ => self.0.plain(&self.term(value)),
        }
    }

    /// Like [`term`], but what Prolog could not spell is given as its words.
    fn term(self, value: &Value) -> Term {
        let (text, all) = (
            |words: &str| Term::Text(Symbol::new(words)),
            |parts: &[Value]| Vec::from_iter(parts.iter().map(|it| self.term(it))),
        );
        let described = |start: &str, words: &str| {
            Some(text(&format!("{words}{}", self.noun(&read_value(value.shown().strip_prefix(start)?).ok()?))))
        };
        match value.kind() {
            Kind::Set(members) if members.len() > 1 => Term::list(all(members), Term::NIL),
            Kind::Bindings(pairs) => Term::list(
                Vec::from_iter(pairs.iter().map(|(name, it)| Term::named("=", [Term::atom(name), self.term(it)]))),
                Term::NIL,
            ),
            Kind::Built(outline, parts) => match outline.split_once('(').filter(|(name, _)| !name.is_empty()) {
                Some((name, _)) => Term::compound(Symbol::new(name), all(parts)),
                None => text(&self.clause(value)),
            },
            Kind::Unworked => text(
                &value.shown().replace("+null", " plus something").replace("null", "something").replace('+', " + "),
            ),
            Kind::Other => {
                let one_of = described("member of ", "").map(|it| text(&self.0.plain(&it).replace(" and ", " or ")));
                one_of
                    .or_else(|| described(">=", "at least "))
                    .or_else(|| described("<=", "at most "))
                    .unwrap_or_else(|| term(value))
            }
            _ => term(value),
        }
    }
}

fn agreeing(subject: &Value, [one, several]: [&'static str; 2]) -> &'static str {
    if subject.members().len() > 1 { several } else { one }
}
