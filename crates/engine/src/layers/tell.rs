//! One event from what each layer says of a step.

use model::{Event, EventKind, Model};

use super::public::Change;
use super::{Layers, Step, position};

impl Layers {
    /// The first layer tells the step, and the others add what they made of it.
    pub(super) fn tell(&self, step: &Step, width: usize) -> Event {
        let Change { operations, act, after } = &step.change;
        let renumber = |mut event: Event, name: &dyn Fn(usize) -> String| {
            event.peers = event.peers.iter().filter_map(|peer| position(&step.names, &name(*peer))).collect();
            event
        };
        let governed = self
            .rules
            .institution
            .iter()
            .flat_map(|it| operations.iter().map(move |operation| it.event(operation, width)));
        let social = self.rules.acl.as_ref().zip(act.as_ref()).map(|(acl, act)| {
            let names = acl.agents(&after.social);
            renumber(acl.event(act, width), &|peer| names[peer].clone())
        });
        let mut events: Vec<_> =
            governed.map(|event| renumber(event, &|peer| after.governed.name(peer))).chain(social).collect();
        let consequences = || operations.iter().map(institution::Step::consequences).collect::<String>();
        let mut first = match self.private_step(step) {
            Some((lcc, private)) => {
                let own = Event { refusal: private.passed_over().map(String::from), ..lcc.event(private, width) };
                match events.first().filter(|_| own.kind == EventKind::Null) {
                    Some(_) => {
                        let told = &events[..operations.len()];
                        let join = |part: fn(&Event) -> &str, by| Vec::from_iter(told.iter().map(part)).join(by);
                        Event { subject: join(|it| &it.subject, ", "), sentence: join(|it| &it.sentence, "; "), ..own }
                    }
                    None => Event { sentence: own.sentence + &consequences(), ..own },
                }
            }
            None if step.is_tick => {
                let sentence = format!("The clock moves to {}{}", after.time, consequences());
                Event::new(EventKind::Tick, Vec::new(), after.time.to_string(), sentence, Vec::new())
            }
            None => events.remove(0),
        };
        for Event { violation, spans, .. } in events {
            first.violation =
                [first.violation, violation].into_iter().flatten().reduce(|one, other| format!("{one} {other}"));
            first.spans.extend(spans);
        }
        first
    }
}
