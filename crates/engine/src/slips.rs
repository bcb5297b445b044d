//! Finds the slips in properties, measures and an institution's cast, so that none reads as a proof.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::repeat;

use acl::Acl;
use acl::lexer::Lexeme;
use institution::Institution;
use lcc::Lcc;
use logic::{Functor, Goal, Knowledge, Term, is_built_in, subgoals, sym};
use model::Model;
use syntax::{Diagnostic, Respelling, Severity, Span, near_miss};
use verify::{Claims, resembles};

use crate::brief::{Brief, Guest};

/// What is wrong, before it is known where.
pub(crate) struct Slip {
    text: String,
    respelling: Option<Respelling>,
}

impl<T: Into<String>> From<T> for Slip {
    fn from(text: T) -> Slip {
        Slip { text: text.into(), respelling: None }
    }
}

impl Slip {
    /// Says that a name is unknown, and offers the nearest that is known.
    fn unknown<'a>(lack: String, word: &str, known: impl IntoIterator<Item = &'a str>) -> Slip {
        match near_miss(word, known).map(Term::atom) {
            Some(near) => Slip::from(format!("{lack} Did you mean `{near}`?")).respelt(word, &near.to_string()),
            None => lack.into(),
        }
    }

    fn respelt(self, word: &str, text: &str) -> Slip {
        Slip { respelling: Some(Respelling::new(Span::default(), word, text)), ..self }
    }

    /// For a role, which comes after the agent's name and may be the same word.
    fn last(self) -> Slip {
        Slip { respelling: self.respelling.map(Respelling::last), ..self }
    }

    fn after(self, opening: String) -> Slip {
        Slip { text: opening + &self.text, ..self }
    }

    fn at(self, severity: Severity, span: Span) -> Diagnostic {
        let respelling = self.respelling.map(|it| Respelling { within: vec![span], ..it });
        respelling.into_iter().fold(Diagnostic::new(severity, span, self.text), Diagnostic::with_respelling)
    }
}

/// What one layer lets a property ask.
pub(crate) trait Vocabulary {
    fn goals(&self) -> &'static [(&'static str, usize)];

    fn agents(&self) -> Vec<String>;

    /// Whether a name that is not among its agents might still turn out to be one.
    fn mentions(&self, _name: &str) -> bool {
        false
    }

    /// Why one of its own goals can never hold, as a clause of a sentence.
    fn doubt(&self, goal: &Term) -> Option<Slip>;
}

/// An unknown goal or agent has the given severity. The rest are warnings.
pub(crate) fn check(brief: &Brief, layers: &[&dyn Vocabulary], severity: Severity) -> Vec<Diagnostic> {
    let Claims { properties, measures, common } = &*brief.claims;
    let mut pending: Vec<&Goal> = properties.iter().flat_map(|property| Claims::goals_of(&property.claim)).collect();
    pending.extend(measures.iter().flat_map(|measure| &measure.goals));
    let cast = brief.cast.iter().map(|member| member.name.clone());
    let checker = Checker { brief, layers, agents: layers.iter().flat_map(|it| it.agents()).chain(cast).collect() };

    let (mut diagnostics, mut called) = (Vec::new(), BTreeSet::new());
    let key = |Functor(name, arity): Functor| (name.as_str(), arity);
    while let Some(written) = pending.pop() {
        let mut goals = subgoals(&written.term);
        while let Some(goal) = goals.pop() {
            let Some(functor) = goal.functor().filter(|functor| !called.contains(&key(*functor))) else { continue };
            if common.defines(functor) {
                called.insert(key(functor));
                diagnostics.extend(checker.owners(goal).next().map(|_| {
                    let message = format!("The project defines `{functor}`, so here it asks nothing about the run. If it should, rename the project's own.");
                    Diagnostic::warning(written.span, message)
                }));
                pending.extend(common.goals_of(functor));
            } else if !is_built_in(functor)
                && !matches!(functor, Functor(sym::IN | sym::INS, 2) | Functor(sym::LABEL, 1))
            {
                let found = checker.error(goal, functor).map(|slip| (severity, slip));
                let found = found.or_else(|| checker.warning(goal).map(|slip| (Severity::Warning, slip)));
                diagnostics.extend(found.map(|(severity, slip)| slip.at(severity, written.span)));
                goals.extend(sends_in_order(goal));
            }
        }
    }
    for property in
        properties.iter().filter(|it| ["no_deadlock", "no_unread", "no_violation", "no_error"].contains(&&*it.name))
    {
        let message = format!("`{}` is the name of a property that is always checked. Choose another.", property.name);
        diagnostics.push(Diagnostic::new(severity, property.span, message));
    }
    for measure in measures.iter().filter(|measure| measure.name == "steps") {
        let message = "`steps` is the name of a measure that is always taken. Choose another.";
        diagnostics.push(Diagnostic::new(severity, measure.span, message));
    }
    diagnostics
}

/// For an institution with no LCC agents. A guest who can do or say nothing would break no property.
/// `start` is where common knowledge is reported.
pub(crate) fn check_guests(
    brief: &Brief,
    institution: &Institution,
    start: Span,
    severity: Severity,
) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let mut report = |severity, span, slip: Slip| diagnostics.push(slip.at(severity, span));
    let (guests, nothing) = (brief.guests(institution), Knowledge::default());
    let spans = brief.cast.iter().map(|member| (member.span, &*member.knowledge));
    for (Guest { id, role, messages }, (span, own)) in guests.iter().zip(spans.chain(repeat((start, &nothing)))) {
        let roles = institution.role_names().map(Term::atom);
        if let Some(why) = role.and_then(|role| unmatched(&Term::atom(role), roles, "The institution has no role")) {
            report(severity, span, why.last());
        }
        if let Err(why) = brief.messages(id, own) {
            report(severity, span, format!("What {id} `may_say` cannot be listed: {why}.").into());
        }
        if let Some(why) = messages.iter().find_map(|message| unheard(institution, message)) {
            report(Severity::Warning, span, why.after(format!("{id} `may_say` what is never accepted: ")));
        }
    }
    let everyones = brief.cast.iter().map(|member| (member.span, Some(&member.id), &*member.knowledge));
    for (span, owner, knowledge) in everyones.chain([(start, None, &*brief.claims.common)]) {
        for (head, _) in knowledge.clauses() {
            let Some(("may_say", [who, _])) = head.parts() else { continue };
            match owner {
                _ if who.is_variable() || Some(who) == owner => {}
                _ if guests.iter().all(|guest| guest.id != *who) => {
                    report(severity, span, format!("`{head}` names `{who}`, who is not in the cast.").into());
                }
                Some(owner) => report(
                    severity,
                    span,
                    format!(
                        "Only {owner} knows `{head}`. Put it above the first `agent` line, or under that of {who}."
                    )
                    .into(),
                ),
                None => {}
            }
        }
    }
    diagnostics
}

fn sends_in_order(goal: &Term) -> &[Term] {
    if let Some(("before", sends)) = goal.parts() { sends } else { &[] }
}

/// The arguments that name agents.
fn agents_in(goal: &Term) -> Vec<&Term> {
    match goal.parts().unwrap_or_default() {
        ("sent" | "said", [from, _, to, ..]) => vec![from, to],
        ("before" | "now" | "variable" | "get" | "count", _) => Vec::new(),
        (_, arguments) => Vec::from_iter(arguments.first()),
    }
}

struct Checker<'a> {
    brief: &'a Brief,
    layers: &'a [&'a dyn Vocabulary],
    agents: BTreeSet<String>,
}

impl Checker<'_> {
    fn owners(&self, goal: &Term) -> impl Iterator<Item = &&dyn Vocabulary> {
        let functor = goal.parts().map(|(name, arguments)| (name, arguments.len())).unwrap_or_default();
        self.layers.iter().filter(move |layer| layer.goals().contains(&functor))
    }

    fn error(&self, goal: &Term, functor: Functor) -> Option<Slip> {
        if self.owners(goal).next().is_none() {
            return Some(self.instead_of(functor).after(format!("A property cannot ask `{functor}`: ")));
        }
        if sends_in_order(goal).iter().any(|it| !it.is_variable() && !matches!(it.parts(), Some(("sent", [_, _, _])))) {
            return Some("`before` compares two goals of the form `sent(From, Message, To)`.".into());
        }
        let is_lccs = goal.parts().is_some_and(|(name, arguments)| Lcc::GOALS.contains(&(name, arguments.len())));
        if let Some(other) =
            agents_in(goal).into_iter().find(|it| is_lccs && !it.is_variable() && it.agent_name().is_none())
        {
            return Some(format!("Expected one agent's name or a variable, in place of `{other}`.").into());
        }
        // A history holds each name as the cast spells it.
        let respelt = |agent: &Term| {
            let name = agent.agent_name().filter(|_| matches!(goal.parts(), Some(("sent", _))))?;
            self.brief.cast.iter().find(|member| member.name == name && member.id != *agent)
        };
        if let Some(member) = agents_in(goal).into_iter().find_map(respelt) {
            return Some(format!("Spell this agent's name as the cast does: `{}`.", member.id).into());
        }
        let is_known = |name: &String| self.agents.contains(name) || self.layers.iter().any(|it| it.mentions(name));
        let stranger = agents_in(goal).into_iter().filter_map(Term::agent_name).find(|name| !is_known(name))?;
        let lack = format!("No agent is called `{stranger}`.");
        Some(Slip::unknown(lack, &stranger, self.agents.iter().map(String::as_str)))
    }

    fn instead_of(&self, functor @ Functor(name, arity): Functor) -> Slip {
        let goals = || self.layers.iter().flat_map(|layer| layer.goals()).copied();
        let rules = || self.brief.claims.common.clauses().filter_map(|(head, _)| head.parts());
        let known: BTreeSet<_> = goals().chain(rules().map(|(name, arguments)| (name, arguments.len()))).collect();
        let meant = known.iter().map(|it| it.0).find(|it| *it == name.as_str());
        let meant = meant.or_else(|| near_miss(name.as_str(), known.iter().map(|it| it.0)));
        let spell = |(name, arity): (&str, usize)| format!("`{name}/{arity}`");
        if let Some(owner) = self.brief.cast.iter().find(|member| member.knowledge.defines(functor)) {
            format!("only {} knows it. Put it above the first `agent` line to make it common knowledge.", owner.name)
                .into()
        } else if let Some(meant) = meant {
            let forms = known.iter().copied().filter(|it| it.0 == meant).map(spell);
            let slip = Slip::from(format!("nothing defines it. Did you mean {}?", Vec::from_iter(forms).join(" or ")));
            if known.contains(&(meant, arity)) { slip.respelt(name.as_str(), meant) } else { slip }
        } else {
            let all = Vec::from_iter(BTreeSet::from_iter(goals()).into_iter().map(spell)).join(", ");
            format!("nothing defines it. It can ask common knowledge, and {all}.").into()
        }
    }

    fn warning(&self, goal: &Term) -> Option<Slip> {
        let mut variables = agents_in(goal).into_iter().filter(|it| it.is_variable()).map(Term::to_string);
        if let Some(name) = variables.find(|name| name.len() > 1 && self.agents.contains(name)) {
            let slip =
                Slip::from(format!("`{name}` is a variable here, and stands for anyone. The agent is `'{name}'`."));
            return Some(slip.respelt(&name, &format!("'{name}'")));
        }
        let doubts = self.owners(goal).map(|layer| layer.doubt(goal)).collect::<Option<Vec<_>>>()?;
        Some(doubts.into_iter().next()?.after(format!("`{goal}` can never hold: ")))
    }
}

/// None if the pattern could match one of the candidates.
fn unmatched(pattern: &Term, candidates: impl Iterator<Item = Term>, lack: &str) -> Option<Slip> {
    let candidates: Vec<_> = candidates.collect();
    if candidates.iter().any(|candidate| resembles(pattern, candidate)) {
        return None;
    }
    let name = |term: &Term| term.parts().map(|(name, _)| name);
    let near = name(pattern).and_then(|own| near_miss(own, candidates.iter().filter_map(name)));
    let near = candidates
        .iter()
        .find(|it| name(it) == name(pattern))
        .or(candidates.iter().find(|it| near.is_some() && name(it) == near));
    let Some(near) = near else { return Some(format!("{lack} `{pattern}`.").into()) };
    let slip = Slip::from(format!("{lack} `{pattern}`. Did you mean `{near}`?"));
    let renamed = near.name().map(|name| Term::compound(name, pattern.arguments().iter().cloned()));
    Some(match name(pattern).zip(near.name()).filter(|_| renamed.is_some_and(|it| resembles(&it, near))) {
        Some((word, meant)) => slip.respelt(word, &Term::Atom(meant).to_string()),
        None => slip,
    })
}

fn unheard(institution: &Institution, message: &Term) -> Option<Slip> {
    unmatched(message, institution.messages().cloned(), "no scene's move could match")
}

/// Terms that can be found by name, so that many properties do not each look through a long protocol.
struct Candidates {
    all: Vec<Term>,
    by_name: BTreeMap<Option<&'static str>, Vec<usize>>,
}

impl Candidates {
    fn new(terms: impl Iterator<Item = Term>) -> Candidates {
        let (all, mut by_name) = (Vec::from_iter(terms), BTreeMap::<_, Vec<_>>::new());
        for (position, term) in all.iter().enumerate() {
            by_name.entry(term.parts().map(|(name, _)| name)).or_default().push(position);
        }
        Candidates { all, by_name }
    }

    fn unmatched(&self, pattern: &Term, lack: &str) -> Option<Slip> {
        let mut namesakes = self.by_name.get(&pattern.parts().map(|(name, _)| name)).into_iter().flatten();
        let is_matched = pattern.is_variable() && !self.all.is_empty()
            || namesakes.any(|position| resembles(pattern, &self.all[*position]));
        if is_matched { None } else { unmatched(pattern, self.all.iter().cloned(), lack) }
    }
}

/// LCC, with what it sends and the roles that it defines.
pub(crate) struct Played<'a> {
    lcc: &'a Lcc,
    messages: Candidates,
    roles: Candidates,
}

impl<'a> Played<'a> {
    pub(crate) fn new(lcc: &'a Lcc) -> Played<'a> {
        let heads = lcc.role_heads().flat_map(|head| [Some(head.clone()), head.name().map(Term::Atom)]);
        Played { lcc, messages: Candidates::new(lcc.messages().cloned()), roles: Candidates::new(heads.flatten()) }
    }
}

impl Vocabulary for Played<'_> {
    fn goals(&self) -> &'static [(&'static str, usize)] {
        Lcc::GOALS
    }

    fn agents(&self) -> Vec<String> {
        Model::agents(self.lcc, &self.lcc.start())
    }

    fn doubt(&self, goal: &Term) -> Option<Slip> {
        match goal.parts()? {
            ("sent" | "waiting", [_, message, ..]) => self.messages.unmatched(message, "no send could match"),
            ("plays", [_, role]) => self.roles.unmatched(role, "no clause defines the role").map(Slip::last),
            ("knows", [_, fact]) => {
                (!self.lcc.could_learn(fact.functor()?)).then(|| format!("no agent ever learns `{fact}`.").into())
            }
            ("crashed", _) => (!self.lcc.has_faults()).then(|| "nobody crashes without `faults([crash(1)]).`".into()),
            _ => None,
        }
    }
}

/// An ACL, with the texts of its specifications and scripts: any word in them may come to be a name.
pub(crate) struct Spoken<'a> {
    pub(crate) acl: &'a Acl,
    pub(crate) texts: Vec<std::borrow::Cow<'a, str>>,
    /// If so, only the script can open a conversation.
    pub(crate) is_alone: bool,
}

impl Vocabulary for Spoken<'_> {
    fn goals(&self) -> &'static [(&'static str, usize)] {
        Acl::GOALS
    }

    fn agents(&self) -> Vec<String> {
        self.acl.scripted_agents().map(String::from).collect()
    }

    fn mentions(&self, name: &str) -> bool {
        let is_apart = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric() && c != '_');
        let name = &*syntax::as_typed(name);
        let is_word_in = |text: &std::borrow::Cow<str>| {
            let mut places = text.match_indices(name).map(|(at, _)| at);
            places
                .any(|at| is_apart(text[..at].chars().next_back()) && is_apart(text[at + name.len()..].chars().next()))
        };
        name == "null" || self.texts.iter().any(is_word_in)
    }

    fn doubt(&self, goal: &Term) -> Option<Slip> {
        if let Some(("variable", [id, ..])) = goal.parts().filter(|_| self.is_alone)
            && let Some(why) = unmatched(id, self.acl.scripted_conversations(), "the script has no conversation")
        {
            return Some(why);
        }
        let (name, object) = goal.parts().and_then(|(name, arguments)| Some((name, arguments.get(1)?)))?;
        let word = object.parts()?.0;
        let is_known = self.mentions(word) || (name == "variable" && ["time", "violator", "protocol"].contains(&word));
        let lack = (!is_known).then(|| format!("the specification and the script never mention `{word}`."))?;
        let words = self.texts.iter().flat_map(|text| acl::lexer::tokens(text));
        let words = words.filter(|token| matches!(token.lexeme, Lexeme::Word | Lexeme::Variable));
        let words = BTreeSet::from_iter(words.map(|token| token.text.to_string()));
        Some(Slip::unknown(lack, word, words.iter().map(String::as_str)))
    }
}

impl Vocabulary for Institution {
    fn goals(&self) -> &'static [(&'static str, usize)] {
        Institution::GOALS
    }

    fn agents(&self) -> Vec<String> {
        self.scripted_agents().filter_map(Term::agent_name).collect()
    }

    fn doubt(&self, goal: &Term) -> Option<Slip> {
        match goal.parts()? {
            ("get", [key, _]) => unmatched(key, self.keys().cloned(), "no property has the key"),
            ("count", [role, _]) | ("plays", [_, role]) => {
                unmatched(role, self.role_names().map(Term::atom), "there is no role").map(Slip::last)
            }
            ("said", [_, message, _]) => unheard(self, message),
            ("owes", [_, scene, message]) => unmatched(scene, self.scene_names().map(Term::atom), "there is no scene")
                .or_else(|| unheard(self, message)),
            _ => None,
        }
    }
}
