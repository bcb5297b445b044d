//! Has a person's choices follow a rename.
//!
//! One word may name two things, such as a role and the agent that plays it. So where a move has it in several fields,
//! the project decides which of them change.

use api::{File, Renaming};
use explore::{Settings, Timeline};
use model::{Choice, Decision, Model, Move};
use project::{Composed, State};

/// A move with the word in more fields than this has it changed in all of them or in none.
const MOST_FIELDS: usize = 6;

/// `model` and `files` are the project after the rename.
pub(crate) fn follow(
    renaming: &Renaming,
    model: &Composed,
    files: &[File],
    settings: Settings,
    choices: &[Choice],
) -> Vec<Choice> {
    let mut code = files.iter().flat_map(|file| file.text.lines()).filter_map(|line| line.split('%').next());
    let is_gone = code.all(|line| renaming.apply(line) == line);
    let fits = |state: &State, chosen: &Decision| match chosen {
        Decision::Move(made) => model.resolve(state, made).is_ok_and(|step| model.record(&step) == *made),
        _ => model.agents(state).iter().any(|name| Some(&**name) == chosen.agent()),
    };
    let mut made = Vec::new();
    Timeline::run_adapting(model, settings, choices, &mut |state, chosen| {
        let mut spellings = spellings(chosen, renaming, is_gone);
        let fitting = spellings.iter().position(|it| spellings.len() > 1 && fits(state, it));
        made.push(spellings.swap_remove(fitting.unwrap_or(0)));
        made[made.len() - 1].clone()
    });
    let unreached = choices[made.len()..].iter().map(|it| spellings(&it.chosen, renaming, is_gone).swap_remove(0));
    choices.iter().zip(made.into_iter().chain(unreached)).map(|(old, chosen)| Choice { at: old.at, chosen }).collect()
}

/// Each way to spell the decision, the likeliest first. If the old name has gone from the text, that has it nowhere.
fn spellings(chosen: &Decision, renaming: &Renaming, is_gone: bool) -> Vec<Decision> {
    let named = |decision: &mut Decision, change: &mut dyn FnMut(&mut String)| {
        fields(decision).into_iter().filter(|field| renaming.apply(field) != **field).for_each(change);
    };
    let mut count = 0;
    named(&mut chosen.clone(), &mut |_| count += 1);
    // A set bit changes one field, and the last bit stands for all the rest.
    let bits = if count > MOST_FIELDS { 1 } else { count };
    let spell = |mask: usize| {
        let (mut spelt, mut position) = (chosen.clone(), 0);
        named(&mut spelt, &mut |field| {
            if mask >> position.min(bits - 1) & 1 == 1 {
                *field = renaming.apply(field);
            }
            position += 1;
        });
        spelt
    };
    let all = (1 << bits) - 1;
    (0..=all).map(|mask| spell(if is_gone { all - mask } else { mask })).collect()
}

fn fields(decision: &mut Decision) -> Vec<&mut String> {
    match decision {
        Decision::Move(Move { actor, path, terms, bindings, .. }) => {
            let bindings = bindings.iter_mut().flat_map(|(name, value)| [name, value]);
            actor.iter_mut().chain([path]).chain(terms).chain(bindings).collect()
        }
        Decision::Seat { agent, .. } => vec![agent],
        Decision::Mark(_) => Vec::new(),
    }
}
