//! One event from what LCC and each layer say of a step.

use model::{Event, Model, MoveKind};

use super::public::Change;
use super::{Composed, Step};

impl Composed {
    /// Whoever made the step tells it, and the layers add what they made of it.
    pub(super) fn tell(&self, step: &Step, width: usize) -> Event {
        let own = self.private_step(step).map(|(lcc, private)| Event {
            refusal: private.passed_over().map(String::from),
            ..lcc.event(private, width)
        });
        let Some(Change { after, steps, is_tick }) = step.public.as_deref() else {
            return own.expect("a step that no layer sees is LCC's");
        };
        let (mut events, mut peers): (Vec<_>, Vec<_>) = steps.iter().map(|(_, step)| step.tell(width)).unzip();
        let consequences = || step.layer_steps().map(|step| step.consequences()).collect::<String>();
        let governed = &events[..steps.iter().take_while(|(layer, _)| after.layers[*layer].governs()).count()];
        let mut first = match own {
            // A step that only carries operations is told as those.
            Some(own) if own.kind == MoveKind::Null && !governed.is_empty() => {
                let join = |part: fn(&Event) -> &str, by| Vec::from_iter(governed.iter().map(part)).join(by);
                Event { subject: join(|it| &it.subject, ", "), sentence: join(|it| &it.sentence, "; "), ..own }
            }
            Some(own) => Event { sentence: own.sentence + &consequences(), ..own },
            None if *is_tick => {
                let sentence = format!("The clock moves to {}{}", after.time, consequences());
                Event::new(MoveKind::Tick, Vec::new(), after.time.to_string(), sentence, Vec::new())
            }
            None => Event {
                peers: peers.remove(0).iter().filter_map(|name| after.position(name)).collect(),
                ..events.remove(0)
            },
        };
        for Event { violation, spans, .. } in events {
            first.violation =
                [first.violation, violation].into_iter().flatten().reduce(|one, other| format!("{one} {other}"));
            first.spans.extend(spans);
        }
        first
    }
}
