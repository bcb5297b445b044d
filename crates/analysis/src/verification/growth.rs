//! What grew in a search that did not finish, and the `bound` that would hold it down.

use api::{counted, figures};
use logic::Term;
use model::Note;
use verify::{Growth, Measure};

pub(super) fn advice(why_stopped: &str, growths: &[Growth]) -> Note {
    let grown = Vec::from_iter(growths.iter().map(grown));
    Note::new(format!(
        "{why_stopped} By then {}, and there was no sign of an end. If there is none, only a `bound` lets a search finish.",
        model::list(grown.iter().map(String::as_str))
    ))
}

fn grown(Growth { measure, reached, .. }: &Growth) -> String {
    let (count, number) = (|noun| counted(*reached as usize, noun), figures(*reached));
    match measure {
        Measure::Time => format!("the time had reached {number}"),
        Measure::Mail(agent) => format!("the mail of `{agent}` had grown to {}", count("letter")),
        Measure::Facts(agent) => format!("`{agent}` had learned {}", count("fact")),
        Measure::Argument { agent, role, arity, position, is_list } => {
            let size = if *is_list { count("item") } else { format!("a size of {number}") };
            format!("`X` in the role `{}` of `{agent}` had grown to {size}", pattern(role, *arity, *position))
        }
        Measure::Property(key) => format!("the property `{key}` had grown to a size of {number}"),
        Measure::Variable(conversation, name) => {
            format!("`{name}` in conversation {conversation} had grown to a size of {number}")
        }
    }
}

pub(super) fn bound(Growth { measure, limit, .. }: &Growth) -> String {
    let few = |goal: String| format!("findall(X, {goal}, All), length(All, N), N =< {limit}");
    let small = |goal: String| format!("not(({goal}, integer(X), abs(X) > {limit}))");
    let goal = match measure {
        Measure::Time => format!("now(T), T =< {limit}"),
        Measure::Mail(agent) => few(format!("waiting({agent}, X)")),
        Measure::Facts(agent) => few(format!("knows({agent}, X)")),
        Measure::Argument { agent, role, arity, position, is_list } => {
            let plays = format!("plays({agent}, {})", pattern(role, *arity, *position));
            if *is_list { format!("not(({plays}, is_list(X), length(X, N), N > {limit}))") } else { small(plays) }
        }
        Measure::Property(key) => small(format!("get({key}, X)")),
        Measure::Variable(conversation, name) => small(format!("variable({conversation}, {name}, X)")),
    };
    format!("bound :: {goal}.")
}

/// Such as `counter(_, X)`.
fn pattern(role: &Term, arity: usize, position: usize) -> String {
    let arguments = Vec::from_iter((0..arity).map(|it| if it == position { "X" } else { "_" }));
    format!("{role}({})", arguments.join(", "))
}
