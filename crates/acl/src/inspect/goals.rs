//! The goals with which a property asks about a social state, and what else a verifier needs to know.

use logic::{Symbol, Term, sym};
use syntax::Span;
use syntax::order;

use crate::read::ast::{Force, Specification, Statement, StatementKind};
use crate::read::value::{Kind, Value};
use crate::run::input::{Act, Input};
use crate::run::pledges::{Pledge, Stage};
use crate::run::state::Way;
use crate::{Acl, State, Step};

/// How a proposition starts, and what a goal calls that attitude.
pub(crate) const ATTITUDES: [(&str, &str); 4] =
    [("B ", "believes"), ("D ", "desires"), ("I ", "intends"), ("K ", "knows")];

impl Acl {
    pub const GOALS: &[(&str, usize)] = &[
        ("variable", 3),
        ("obliged", 2),
        ("permitted", 2),
        ("committed", 2),
        ("commitment", 5),
        ("expressed", 2),
        ("reputation", 3),
        ("violator", 1),
        ("now", 1),
    ];

    /// Where each rule of the converse function, and each statement that has an effect, is written.
    pub fn rule_spans(&self) -> impl Iterator<Item = Span> {
        let specification = &self.specification;
        let rules = specification.converse.values().flatten().flat_map(|rule| relation_spans(rule, rule.span));
        let blocks = specification.protocols.values().chain(specification.speech_acts.values());
        let statements = blocks.chain(specification.constraints.values()).flatten().flat_map(Statement::with_inner);
        let effects = statements.filter(|it| !matches!(it.kind, StatementKind::Group(_) | StatementKind::If { .. }));
        rules.chain(effects.map(|statement| statement.span))
    }

    fn scripted_acts(&self) -> impl Iterator<Item = &Act> {
        self.script.iter().filter_map(|line| line.input.as_act())
    }

    /// Everyone whom the script's acts name as sender or receiver.
    pub fn scripted_agents(&self) -> impl Iterator<Item = &str> {
        let agents = self.scripted_acts().flat_map(|act| act.sender.members().iter().chain(act.receivers.members()));
        agents.map(|agent| &**agent.key())
    }

    /// Each protocol, with the performative that opens it if it has one.
    pub fn protocols(&self) -> Vec<(&str, Option<&str>)> {
        let Specification { converse, protocols, .. } = &self.specification;
        let opener = |name: &str| {
            let mut rules = converse.get(name)?.iter().flat_map(Statement::with_inner);
            rules.find_map(
                |rule| if let StatementKind::Initiator(act) = &rule.kind { Some(&*act.performative) } else { None },
            )
        };
        let names = order::distinct(converse.keys().chain(protocols.keys().map(|(name, _)| name)));
        names.into_iter().map(|name| (&**name, opener(name))).collect()
    }

    /// The performatives that some rule obliges, or else those that some rule permits.
    pub fn regulated(&self, is_obliged: bool) -> impl Iterator<Item = &str> {
        let rules = self.specification.converse.values().flatten().flat_map(Statement::with_inner);
        let has_force = move |rule: &&Statement| matches!(rule.kind, StatementKind::Contingent { force, .. } if (force == Force::Obliged) == is_obliged);
        let pledged = self.specification.pledged.iter().filter(move |_| is_obliged).map(String::as_str);
        rules.filter(has_force).flat_map(Statement::acts).map(|act| &*act.performative).chain(pledged)
    }

    /// Whether any statement makes a persistent commitment.
    pub fn can_commit(&self) -> bool {
        let mut statements = self.specification.statements().flat_map(Statement::with_inner);
        statements
            .any(|it| matches!(it.kind, StatementKind::Persistent { is_release: false, .. } | StatementKind::Commit(_)))
    }

    pub fn scripted_conversations(&self) -> impl Iterator<Item = Term> {
        self.scripted_acts().map(|act| term(&act.conversation))
    }
}

impl Step {
    pub fn is_deed(&self) -> bool {
        matches!(self.input, Input::Deed(_))
    }

    /// Whether it is an act under some protocol.
    pub fn has_protocol(&self) -> bool {
        let conversation = self.input.as_act().and_then(|act| self.after.conversations.get(act.conversation.key()));
        conversation.is_some_and(|conversation| conversation.protocol().is_some())
    }

    /// The statements that it ran, and the rules that give a relation after it.
    pub fn spans_used(&self) -> impl Iterator<Item = Span> {
        let relations =
            self.after.conversations.under(&self.conversations).into_iter().flat_map(|(_, it)| it.contingent.by_key());
        self.spans.iter().copied().chain(relations.filter_map(|(_, made)| made.by))
    }
}

impl State {
    /// Each way of meeting a relation of this force, with its holder.
    fn ways(&self, force: &str) -> impl Iterator<Item = (&Value, &Way)> {
        let relations =
            self.conversations.by_key().flat_map(|(_, it)| it.contingent.in_order()).map(|(_, made)| &made.value);
        let relations = relations.filter(move |relation| relation.force.word() == force);
        relations.flat_map(|relation| relation.ways.iter().map(|way| (&relation.holder, way)))
    }

    /// What `obliged` or `permitted` holds of, in the order of the rules. A goal that names only a performative, or has a
    /// variable there, gets performatives. One with arguments gets acts as the table spells them.
    pub fn relations(&self, goal: &Term) -> Vec<Term> {
        let Some((force, [_, asked])) = goal.parts() else { return Vec::new() };
        let act = |way: &Way| {
            let values = [Some(&way.receivers), way.content.as_ref()].into_iter().flatten();
            let arguments = values.zip(asked.arguments()).map(|(value, asked)| spelt_like(asked, value));
            Term::compound(Symbol::new(&way.performative), arguments)
        };
        self.ways(force).map(|(holder, way)| Term::named(force, [term(holder), act(way)])).collect()
    }

    fn pledges(&self) -> impl Iterator<Item = &Pledge> {
        self.conversations.by_key().flat_map(|(_, it)| it.pledges.by_key()).map(|(_, made)| &made.value)
    }

    /// `expressed(Agent, Attitude)` for each proposition that is an attitude. One about an action has the doer first.
    pub(crate) fn attitudes(&self) -> Vec<Term> {
        let attitude = |proposition: &Value| {
            let Kind::Built(outline, parts) = proposition.kind() else { return None };
            let (_, name) = ATTITUDES.iter().find(|(letter, _)| outline.starts_with(letter))?;
            let (holder, objects) = parts.split_first()?;
            Some(Term::named("expressed", [term(holder), Term::compound(Symbol::new(name), objects.iter().map(term))]))
        };
        let propositions = self.conversations.in_order().flat_map(|(_, it)| it.propositions.in_order());
        propositions.filter_map(|(_, made)| attitude(&made.value)).collect()
    }

    /// `reputation(Agent, Measure, N)`, of the agent that is named or else of each who has a record.
    pub(crate) fn reputations(&self, who: &Term) -> Vec<Term> {
        let known = || self.reputations.keys().map(|key| (term(&Value::of_id(key)), key.to_string()));
        let agents = who.agent_name().map_or_else(|| known().collect(), |name| vec![(who.clone(), name)]);
        let counts = |(id, name): (Term, String)| {
            let count = |measure| Term::Int(self.reputation(&name).count(measure).into());
            layer::REPUTATION_COUNTS
                .map(|measure| Term::named("reputation", [id.clone(), Term::atom(measure), count(measure)]))
        };
        agents.into_iter().flat_map(counts).collect()
    }

    /// All that a goal of this force could learn, once its variables had values.
    pub fn spell_relations(&self, force: &str) -> String {
        let spell = |(holder, way): (&Value, &Way)| {
            let content = way.content.as_ref().map_or("", |content| content.key());
            format!("{} {} {} {content}\n", holder.key(), way.performative, way.receivers.key())
        };
        self.ways(force).map(spell).collect()
    }

    /// Facts that hold, as templates. They include every one that unifies with `goal`, and may include others.
    pub fn answers(&self, asked: &Term) -> Vec<Term> {
        let goal = asked.parts().unwrap_or_default().0;
        let name = Symbol::new(goal);
        let named = |key: &str| term(&Value::of_id(key));
        let mut answers = Vec::new();
        match goal {
            "variable" => {
                for (id, conversation) in self.conversations.by_key() {
                    let own = conversation.variables.by_key().map(|(name, made)| (&**name, term(&made.value)));
                    let clock =
                        conversation.variables.get("time").is_none().then_some(("time", Term::Int(self.time as i64)));
                    let id = named(id);
                    answers.extend(
                        own.chain(clock).map(|(it, value)| Term::compound(name, [id.clone(), Term::atom(it), value])),
                    );
                }
            }
            "obliged" | "permitted" => answers = self.relations(asked),
            "committed" => {
                for commitment in self.persistent.by_key().map(|(_, made)| &made.value) {
                    let nobody = commitment.holder.is_null().then_some(&commitment.holder);
                    let holders = commitment.holder.members().iter().chain(nobody);
                    answers
                        .extend(holders.map(|holder| Term::compound(name, [term(holder), term(&commitment.action)])));
                }
                let owed = self.pledges().filter(|pledge| pledge.stage == Stage::Detached);
                answers.extend(owed.map(|it| Term::compound(name, [term(&it.debtor), term(&it.consequence.0)])));
            }
            "commitment" => answers.extend(self.pledges().map(
                |Pledge { debtor, creditor, condition, consequence, stage, .. }| {
                    let condition = condition.as_ref().map_or(Term::atom("true"), |it| term(&it.0));
                    Term::compound(
                        name,
                        [term(debtor), term(creditor), condition, term(&consequence.0), Term::atom(stage.word())],
                    )
                },
            )),
            "expressed" => answers = self.attitudes(),
            "reputation" => answers = self.reputations(&asked.arguments()[0]),
            "violator" => {
                let offenders = self.reputations.by_key().filter(|(_, it)| it.offences() > 0);
                answers.extend(offenders.map(|(agent, _)| Term::compound(name, [named(agent)])));
            }
            _ => {}
        }
        order::sort(&mut answers);
        answers.dedup();
        answers
    }
}

/// The places that a relation can be made by. `whole` is the rule with the conditions in front of it.
fn relation_spans(rule: &Statement, whole: Span) -> Vec<Span> {
    match &rule.kind {
        StatementKind::Group(rules) => rules.iter().flat_map(|rule| relation_spans(rule, rule.span)).collect(),
        StatementKind::If { then, otherwise, .. } => {
            let otherwise = otherwise.iter().flat_map(|rule| relation_spans(rule, rule.span));
            relation_spans(then, whole).into_iter().chain(otherwise).collect()
        }
        StatementKind::Contingent { .. } => vec![whole],
        _ => Vec::new(),
    }
}

/// A set has no order, so a list or `{…}` with the same members stands for it.
fn spelt_like(asked: &Term, value: &Value) -> Term {
    let (mut written, mut rest) = (Vec::new(), asked);
    while let (Some(sym::COMMA | sym::CONS), [first, others]) = (rest.name(), rest.arguments()) {
        written.push(first.clone());
        rest = others;
    }
    written.extend((*rest != Term::NIL).then(|| rest.clone()));
    let members = order::distinct(value.members().iter().map(term));
    if order::distinct(written) == members { asked.clone() } else { term(value) }
}

/// A set is a list in the standard order, or its only member. What has no form as a term is a string.
pub(crate) fn term(value: &Value) -> Term {
    let sorted = |mut items: Vec<Term>| {
        order::sort(&mut items);
        Term::list(items, Term::NIL)
    };
    let text = || Term::Text(Symbol::new(value.key().trim_matches('"')));
    match value.kind() {
        Kind::Null | Kind::Name => Term::atom(value.key()),
        Kind::Number(_) => {
            value.key().parse().map(Term::Int).or_else(|_| logic::read_value(value.key())).unwrap_or_else(|_| text())
        }
        Kind::Set(members) if members.len() == 1 => term(&members[0]),
        Kind::Set(members) => sorted(members.iter().map(term).collect()),
        Kind::Bindings(pairs) => {
            sorted(pairs.iter().map(|(name, it)| Term::named("=", [Term::atom(name), term(it)])).collect())
        }
        Kind::Built(outline, parts) => match outline.split_once('(') {
            Some((name, _)) if !name.is_empty() => Term::compound(Symbol::new(name), parts.iter().map(term)),
            _ => text(),
        },
        Kind::Unworked | Kind::Hole | Kind::Other => text(),
    }
}
