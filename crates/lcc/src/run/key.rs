//! A canonical form of a state.

use std::collections::BTreeSet;

use logic::{Answer, Printer};
use scenario::Network;
use syntax::order;

use crate::run::mail::Envelope;
use crate::run::process::{Frame, Process};
use crate::run::state::AgentState;
use crate::{Lcc, State, Step};

pub(crate) fn key(lcc: &Lcc, state: &State) -> String {
    let agents = state.agents.iter().map(|seat| of_agent(lcc, seat));
    let transit = state.transit_key(lcc.network, |envelope| letter(envelope));
    Vec::from_iter([format!("{:?}", state.faults_left)].into_iter().chain(agents).chain(transit)).join("\n")
}

pub(crate) fn of_agent(lcc: &Lcc, seat: &AgentState) -> String {
    let mut printer = Printer::canonical();
    let mut lines = vec![process(&seat.local().process, &mut printer)];
    lines.extend(seat.local().constraints.iter_list().map(|goal| format!("holds {}", printer.print(goal))));
    lines.extend(seat.local().facts.iter().map(|fact| format!("knows {}", Printer::canonical().print(fact))));
    lines.extend(seat.has_crashed().then(|| "crashed".into()));
    lines.extend((seat.moved_at > 0).then(|| format!("moved at {}", seat.moved_at)));
    lines.extend(answers(&seat.latest));
    let mut mail: Vec<_> =
        seat.mail.letters.iter().map(|mail| (mail.envelope.sender, letter(&mail.envelope))).collect();
    sort_mail(&mut mail, lcc.network);
    lines.extend(mail.into_iter().map(|(sender, letter)| format!("from {sender} {letter}")));
    lines.join("\n")
}

/// Each letter comes with its sender. Only the order that the network keeps is left as it was.
pub(crate) fn sort_mail(mail: &mut [(usize, String)], network: Network) {
    match network {
        Network::Unordered => order::sort(mail),
        Network::Fifo => order::sort_by_key(mail, |(sender, _)| *sender),
    }
}

/// What the agent has been told since it last moved.
pub(crate) fn answers(latest: &Step) -> BTreeSet<String> {
    let told = |answer: &Answer| {
        let [goal, statement] = [&answer.goal, &answer.statement()].map(|term| Printer::canonical().print(term));
        format!("told {goal} {} {statement}", answer.values.is_some())
    };
    latest.answers().into_iter().flat_map(|answers| answers.all()).map(told).collect()
}

fn process(of: &Process, printer: &mut Printer) -> String {
    match of {
        Process::Done => "done".into(),
        Process::At(frame) => frames(frame, printer),
        Process::Par(..) | Process::Sides(..) | Process::Race(..) => {
            let sides = Vec::from_iter(of.sides().into_iter().map(|side| process(side, printer))).join(" par ");
            format!("({sides}) {}", of.frame().map_or_else(String::new, |rest| frames(rest, printer)))
        }
    }
}

fn frames(first: &Frame, printer: &mut Printer) -> String {
    let frame = |frame: &Frame| {
        let slots = frame.scope.slots().map(|slot| slot.map_or("_".into(), |term| printer.print_within(term, 0)));
        let slots = slots.collect::<Vec<_>>().join(",");
        format!("at {} {} [{slots}]", frame.node.0, printer.print(&frame.scope.roles))
    };
    first.chain().map(frame).collect::<Vec<_>>().join(" then ")
}

fn letter(envelope: &Envelope) -> String {
    let mut printer = Printer::canonical();
    let terms = [&envelope.message, &envelope.sender_roles, &envelope.addressed_to].into_iter();
    let terms = terms.chain([&envelope.domains]).chain(envelope.context_terms());
    Vec::from_iter(terms.map(|term| printer.print_within(term, 0))).join(" ")
}
