//! Makes the maps of an institution, and puts everyone on them.

use api::chart::{Chart, ChartEdge, ChartGraph, ChartLine, ChartNode, ChartNodeKind, Crowd, LiveInstance};
use logic::Term;
use syntax::abbreviate;
use syntax::order;

use crate::read::ast::{Arc, ENTRY, EXIT, Gate, Reach, Scene, Trigger};
use crate::run::guard::Sight;
use crate::run::state::{Instance, LOBBY};
use crate::{Institution, State};

const MOST_LISTED: usize = 40;
const LABEL_WIDTH: usize = 44;

impl Institution {
    pub fn chart(&self, state: &State) -> Chart {
        let crowd = |agents: &mut dyn Iterator<Item = (usize, &'static str)>| {
            let listed: Vec<_> = agents.take(MOST_LISTED).map(|(agent, role)| (state.name(agent), role)).collect();
            Crowd { count: listed.len() + agents.count(), agents: listed }
        };
        let values = |instance: Option<&Instance>| {
            let mut values = Sight { institution: self, state, instance }.values(instance.is_some());
            let mut listed: Vec<_> = values
                .by_ref()
                .take(MOST_LISTED)
                .map(|(key, value): (&Term, &Term)| format!("{key} = {value}"))
                .collect();
            order::sort(&mut listed);
            listed.extend(Some(values.count()).filter(|more| *more > 0).map(|more| format!("… and {more} more")));
            listed
        };
        let live = |(id, instance): (&u64, &Instance)| {
            let scene = &self.charter.scenes[instance.scene?];
            let timeout = scene.timeout(instance.place).filter(|_| instance.is_running);
            Some(LiveInstance {
                id: *id,
                scene: scene.name.text,
                place: instance.place,
                is_running: instance.is_running,
                members: crowd(&mut instance.everyone()),
                timeout: timeout.map(|(ticks, _)| (ticks, instance.since.saturating_add(ticks) - state.clock)),
                latest: instance.memory.moves.first().map(|(_, position)| *position),
                properties: values(Some(instance)),
            })
        };
        let mut crowds = vec![
            (ENTRY, crowd(&mut state.instances.get(&LOBBY).into_iter().flat_map(Instance::everyone))),
            (EXIT, crowd(&mut state.exited.iter().map(|agent| (*agent, "")))),
        ];
        crowds.extend(self.charter.transitions.iter().enumerate().map(|(number, transition)| {
            let here = state.parties.iter().filter(|(_, party)| party.transition == number);
            (transition.name.text, crowd(&mut here.map(|((agent, _), _)| (*agent, ""))))
        }));
        let obligations = self.obligations(state, None).map(|it| ChartLine {
            agent: state.name(it.agent),
            text: it.text,
            span: Some(it.span),
        });
        let waits = (0..state.agents.len()).flat_map(|agent| {
            self.waits(state, agent).into_iter().map(move |(_, note)| ChartLine {
                agent: state.name(agent),
                text: note.text,
                span: note.span,
            })
        });
        Chart {
            name: self.charter.name.map_or("", |name| name.text),
            network: self.network(),
            roles: self.roles(),
            scenes: self.charter.scenes.iter().map(places).collect(),
            instances: state.instances.iter().filter_map(live).take(MOST_LISTED).collect(),
            crowds,
            properties: values(None),
            obligations: obligations.take(MOST_LISTED).collect(),
            waits: waits.take(MOST_LISTED).collect(),
        }
    }

    fn roles(&self) -> Option<ChartGraph> {
        let charter = &self.charter;
        let edge =
            |name: &str, [from, to]: [&'static str; 2], span| ChartEdge { from, to, label: vec![name.into()], span };
        let parents = charter
            .roles
            .iter()
            .filter_map(|it| Some(edge("extends", [it.name.text, it.parent?.text], it.parent?.span)));
        let separations = charter
            .separations
            .iter()
            .map(|[one, other]| edge("separate", [one.text, other.text], one.span.to(other.span)));
        let edges = Vec::from_iter(
            charter.relations.iter().map(|it| edge(it.name, it.roles, it.span)).chain(parents).chain(separations),
        );
        let nodes = charter.roles.iter().map(|it| ChartNode {
            name: it.name.text,
            kind: ChartNodeKind::Role,
            span: Some(it.name.span),
        });
        (!edges.is_empty()).then(|| ChartGraph { name: "roles", nodes: nodes.collect(), edges })
    }

    fn network(&self) -> ChartGraph {
        let door = |name| ChartNode { name, kind: ChartNodeKind::Door, span: None };
        let scenes = self.charter.scenes.iter().map(|it| ChartNode {
            name: it.name.text,
            kind: ChartNodeKind::Scene,
            span: Some(it.name.span),
        });
        let (mut nodes, mut edges) = (Vec::from_iter([door(ENTRY)].into_iter().chain(scenes)), Vec::new());
        for transition in &self.charter.transitions {
            let name = transition.name.text;
            nodes.push(ChartNode { name, kind: kind_of(transition.gate), span: Some(transition.name.span) });
            edges.extend(transition.ins.iter().map(|arc| ChartEdge {
                from: arc.scene.text,
                to: name,
                label: label(None, arc),
                span: arc.span,
            }));
            let out = |(reach, arc): &(Reach, Arc)| ChartEdge {
                from: name,
                to: arc.scene.text,
                label: label(Some(*reach), arc),
                span: arc.span,
            };
            edges.extend(transition.outs.iter().map(out));
        }
        nodes.push(door(EXIT));
        ChartGraph { name: "", nodes, edges }
    }
}

/// A line for each conjunction, under the kind of target.
fn label(reach: Option<Reach>, arc: &Arc) -> Vec<String> {
    let roles = arc.label.iter().map(|all| Vec::from_iter(all.iter().map(|ticket| ticket.role.text)).join(" + "));
    let mut lines: Vec<_> = roles.map(|line| abbreviate(line, LABEL_WIDTH)).collect();
    reach
        .filter(|reach| *reach != Reach::Exit)
        .into_iter()
        .for_each(|reach| lines[0].insert_str(0, &format!("{}: ", reach.word())));
    lines
}

fn places(scene: &Scene) -> ChartGraph {
    let kind = |place| match place {
        _ if place == scene.start() => ChartNodeKind::Start,
        _ if scene.is_closing(place) => ChartNodeKind::Closing,
        _ => ChartNodeKind::Place,
    };
    let nodes = scene.places().into_iter().map(|place| ChartNode {
        name: place.text,
        kind: kind(place.text),
        span: Some(place.span),
    });
    let edges = scene.moves.iter().map(|it| {
        let label = match &it.trigger {
            Trigger::After(ticks) => vec![format!("after {ticks}")],
            Trigger::Speech(scheme) => {
                let (particle, content) = scheme.message.parts().unwrap_or_default();
                let content =
                    (!content.is_empty()).then(|| Vec::from_iter(content.iter().map(Term::to_string)).join(","));
                [format!("{}: {particle}", scheme.speaker_role.text)]
                    .into_iter()
                    .chain(content)
                    .map(|line| abbreviate(line, LABEL_WIDTH))
                    .collect()
            }
        };
        ChartEdge { from: it.from.text, to: it.to.text, label, span: it.span }
    });
    ChartGraph { name: scene.name.text, nodes: nodes.collect(), edges: edges.collect() }
}

fn kind_of(gate: Gate) -> ChartNodeKind {
    match gate {
        Gate::And => ChartNodeKind::And,
        Gate::Or => ChartNodeKind::Or,
        Gate::Xor => ChartNodeKind::Xor,
    }
}
