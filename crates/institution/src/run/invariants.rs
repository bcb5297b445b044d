//! Random operations, valid and not, with the state's invariants checked after each.

use logic::Term;
use model::{Model, Move};
use oorandom::Rand32;
use syntax::{FileId, has_errors};

use crate::read::ast::Scene;
use crate::run::state::Instance;
use crate::{Institution, Operation, State};

const AGENTS: [&str; 8] = ["sam", "kim", "john", "mary", "odeon", "alice", "bob", "carol"];
const VALUES: [&str; 8] = ["0", "2", "20", "80", "cod", "jaws", "john", "[]"];

fn pick<'a, T>(dice: &mut Rand32, items: &'a [T]) -> Option<&'a T> {
    items.get(dice.rand_range(0..items.len().max(1) as u32) as usize)
}

/// The script's next line, so as to get somewhere; or any of its lines; or whatever an agent might try.
fn draw(institution: &Institution, state: &State, line: &mut usize, dice: &mut Rand32) -> Option<Operation> {
    let agent = state.rank(&Term::atom(pick(dice, &AGENTS)?));
    match dice.rand_range(0..10) {
        0..5 => institution.script.get(std::mem::replace(line, *line + 1)).map(|(operation, _)| operation.clone()),
        5 => pick(dice, &institution.script).map(|(operation, _)| operation.clone()),
        6 => Some(Operation::time(state.clock + u64::from(dice.rand_range(0..3)))),
        7 => {
            let forms = institution.forms(state, agent?, 0);
            let form = pick(dice, &forms)?;
            let bindings =
                form.fields.iter().filter_map(|field| Some((field.clone(), String::from(*pick(dice, &VALUES)?))));
            Operation::from_move(&Move { bindings: bindings.collect(), ..form.template.clone() }).ok()
        }
        _ => pick(dice, &institution.candidates(state, &state.agents[agent?], crate::Breadth::FOR_A_PERSON).0).cloned(),
    }
}

fn check_history(scene: &Scene, instance: &Instance) {
    let place = instance.memory.moves.iter().fold(instance.place, |place, (_, position)| {
        assert_eq!(scene.moves[*position].to.text, place, "the history is not a path");
        scene.moves[*position].from.text
    });
    assert_eq!(place, scene.start());
}

fn check(Institution { charter, .. }: &Institution, state: &State) {
    let is_allowed = |agent, role| state.allowed.get(&agent).is_some_and(|roles| roles.contains(&role));
    for roles in state.allowed.values() {
        assert!(!charter.separations.iter().any(|sides| sides.iter().all(|side| roles.contains(&side.text))));
    }
    assert!(state.parties.values().flat_map(|party| &party.travellers).all(|it| is_allowed(it.agent, it.role)));
    for instance in state.instances.values() {
        assert!(
            instance.everyone().all(|(agent, role)| is_allowed(agent, role) && instance.role_of(agent) == Some(role))
        );
        let Some(scene) = instance.scene.map(|scene| &charter.scenes[scene]) else { continue };
        for limits in &scene.cast {
            let count = instance.count(limits.role.text) as i64;
            assert!(
                count <= limits.max
                    && (count >= limits.min || !instance.is_running || scene.is_closing(instance.place))
            );
        }
        check_history(scene, instance);
    }
    for (id, instance) in &state.closed {
        assert!(instance.everyone().next().is_none() && !state.instances.contains_key(id));
        check_history(&charter.scenes[instance.scene.unwrap()], instance);
    }
}

#[test]
fn they_hold_after_any_operation() {
    let projects = [
        (
            include_str!("../../../../examples/fish-market/fish.ei"),
            include_str!("../../../../examples/fish-market/fish.script"),
        ),
        (
            include_str!("../../../../examples/movie-outing/movie.ei"),
            include_str!("../../../../examples/movie-outing/movie.script"),
        ),
    ];
    let (mut accepted, mut refused, mut closed) = (0, 0, 0);
    for (charter, script) in projects {
        let mut diagnostics = Vec::new();
        let institution =
            Institution::new(&[(FileId(0), charter)], &[(FileId(1), script)], Default::default(), &mut diagnostics);
        assert!(!has_errors(&diagnostics));
        for seed in 0..150 {
            let (mut dice, mut line, mut state, mut twin) =
                (Rand32::new(seed), 0, institution.start(), institution.start());
            for _ in 0..400 {
                let Some(operation) = draw(&institution, &state, &mut line, &mut dice) else { continue };
                let step = institution.apply(&state, &operation);
                check(&institution, &step.after);
                match step.refused {
                    Some(_) => assert_eq!(institution.key(&step.after), institution.key(&state), "seed {seed}"),
                    // The twin is given only what is accepted, and by way of its move.
                    None => twin = institution.resolve(&twin, &operation.record()).unwrap().after,
                }
                *(if step.refused.is_some() { &mut refused } else { &mut accepted }) += 1;
                state = step.after;
            }
            assert_eq!(institution.key(&twin), institution.key(&state), "seed {seed}");
            closed += state.closed.len();
        }
    }
    assert!(accepted > 10_000 && refused > 5_000 && closed > 20, "{accepted}, {refused}, {closed}");
}
