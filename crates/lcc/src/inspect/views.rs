//! How LCC's agents are shown.

use api::Datum;
use api::view::{Badge, Card, Figure, Item, Label, Mood, Section, TERM_WIDTH};
use logic::Term;
use model::{Actor, Flow, Model, MoveKind, Offer};
use syntax::order;

use super::agents::role_text;
use crate::inspect::agents::{Activity, Waiting};
use crate::{Lcc, State, Step};

const BADGE_WIDTH: usize = 40;
const STEPS_TRIED: usize = 4;
const ROLE: &str = "Role";
const BINDINGS: &str = "Bindings";
const DOMAINS: &str = "Domains";
const PASSED_ON: &str = "Passes on";

impl Lcc {
    pub fn figure(&self, state: &State, agent: usize) -> Figure {
        let mut badges = abilities(self, state, agent);
        if badges.is_empty() {
            let activity = self.activity(state, agent);
            let mood = if activity == Activity::Crashed { Mood::Trouble } else { Mood::Idle };
            badges.push(Badge::new(mood, word(activity)));
        }
        let label =
            |role: Term| Label { text: role_text(&role), about: Vec::from_iter(role.parts().map(|it| it.0.into())) };
        let mut roles =
            Vec::from_iter(self.shown_roles(state, agent, STEPS_TRIED).into_iter().map(|it| label(it.role)));
        roles.dedup();
        Figure { agent, roles, mail: self.mail(state, agent).len(), badges }
    }

    /// `steps` led to `state`.
    pub fn card(&self, state: &State, steps: &[Step], agent: usize) -> Card {
        let (names, playing) = (self.agents(state), self.shown_roles(state, agent, usize::MAX));
        let mut roles: Vec<_> =
            playing.iter().map(|side| Item { text: role_text(&side.role), span: Some(side.next_step) }).collect();
        if roles.is_empty() {
            roles.push(Item::plain(format!("{}, {}", self.starting_role(agent), word(self.activity(state, agent)))));
        }
        let mut bindings: Vec<_> = playing.iter().flat_map(|side| &side.bindings).collect();
        order::sort(&mut bindings);
        bindings.dedup();
        let mail = self.mail(state, agent).map(|Waiting { sender, message, conversation }| {
            format!(
                "{message} from {}{}",
                names[sender],
                conversation.map(|it| format!(" in {it}")).unwrap_or_default()
            )
        });
        let passed_on = state.agents[agent].local().facts.common().map(|fact| Item::plain(fact.to_string()));
        let domains = Section::new(DOMAINS, self.constraints(state, agent, TERM_WIDTH).map(Item::plain));
        let mut sections = vec![
            Section::new(ROLE, roles),
            domains,
            Section::new(BINDINGS, bindings.into_iter().map(|(name, value)| Item::plain(format!("{name} = {value}")))),
            Section::new("Mail", mail.map(Item::plain)),
            Section::new("Learned", self.learned(state, agent, None, TERM_WIDTH).map(Item::plain)),
            Section::new(PASSED_ON, passed_on),
            Section::new("Knows", self.knowledge(Some(agent)).map(Item::plain)),
            Section { is_shared: true, ..Section::new("Common knowledge", self.knowledge(None).map(Item::plain)) },
        ];
        sections.retain(|section| ![DOMAINS, PASSED_ON].contains(&&*section.title) || !section.items.is_empty());
        Card { agent, sections, clause: self.expanded_clause(state, steps, agent) }
    }

    /// The card of an agent whose clause is away in an envelope.
    pub fn without_clause(mut card: Card) -> Card {
        card.sections.retain(|section| ![ROLE, BINDINGS, DOMAINS].contains(&&*section.title));
        Card { clause: Vec::new(), ..card }
    }

    /// Its part of a state in an exported trace.
    pub fn variables(&self, state: &State) -> Vec<(&'static str, Datum)> {
        let names = self.agents(state);
        let by_agent =
            |value: &dyn Fn(usize) -> Datum| Datum::Map(names.iter().cloned().zip((0..).map(value)).collect());
        let letter = |letter: Waiting| {
            Datum::Record(vec![
                ("from", Datum::Text(names[letter.sender].clone())),
                ("message", Datum::Text(letter.message)),
            ])
        };
        vec![
            ("roles", by_agent(&|agent| Datum::Set(self.role_names(state, agent).collect()))),
            ("mail", by_agent(&|agent| Datum::List(self.mail(state, agent).map(letter).collect()))),
            ("learned", by_agent(&|agent| Datum::Set(self.learned(state, agent, None, usize::MAX).collect()))),
        ]
    }
}

fn word(activity: Activity) -> &'static str {
    match activity {
        Activity::Busy => "waiting",
        Activity::Resting => "at rest",
        Activity::Finished => "finished",
        Activity::Crashed => "crashed",
    }
}

/// What the agent's first few steps would do now.
fn abilities(lcc: &Lcc, state: &State, agent: usize) -> Vec<Badge> {
    let mut badges = Vec::new();
    lcc.offers(state, Actor::Agent(agent), &mut |_, offer| {
        let badge = match offer {
            Offer::Ready(step) => {
                let event = lcc.event(&step, BADGE_WIDTH);
                let name = event
                    .name
                    .as_ref()
                    .filter(|name| syntax::is_plain_atom(name) && *name != "[]")
                    .unwrap_or(&event.subject);
                let text = match event.kind {
                    MoveKind::Send => format!("may send {name}"),
                    MoveKind::Receive => format!("may receive {name}"),
                    MoveKind::Role => format!("may become {name}"),
                    _ => "may go on".into(),
                };
                Badge { mood: Mood::May, text, about: Vec::from_iter(event.name) }
            }
            Offer::Question(_) => Badge::new(Mood::Must, "needs an answer"),
            Offer::Error(_) | Offer::Blocked(_) => Badge::new(Mood::Trouble, "meets an error"),
        };
        badges.push(badge);
        if badges.len() < STEPS_TRIED { Flow::NextStep } else { Flow::Stop }
    });
    badges.dedup_by(|one, other| one.text == other.text);
    badges
}
