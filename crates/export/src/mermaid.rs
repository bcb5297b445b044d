//! The sequence diagram, as Mermaid.

use super::text::wrap;
use super::{Story, caption, hearers};

pub(super) fn write(story: &Story) -> String {
    let mut lines = vec![String::from("sequenceDiagram")];
    lines.extend(
        story.agents.iter().enumerate().map(|(agent, name)| format!("participant p{agent} as {}", escape(name))),
    );
    // A note needs a participant, and a script may hold nothing but ticks.
    if story.agents.is_empty() {
        lines.push("participant p0 as clock".into());
    }
    let everyone = match story.agents.len() {
        0 | 1 => "p0".into(),
        count => format!("p0,p{}", count - 1),
    };
    for step in &story.steps {
        let (text, arrow) = (escape(&caption(step)), if step.violation.is_some() { "--x" } else { "->>" });
        match (step.agent, hearers(step)) {
            (None, _) => lines.push(format!("Note over {everyone}: {text}")),
            (Some(agent), []) => lines.push(format!("Note over p{agent}: {text}")),
            (Some(agent), hearers) => lines.extend(hearers.iter().map(|to| format!("p{agent}{arrow}p{to}: {text}"))),
        }
    }
    lines.push(format!("Note over {everyone}: {}", story.ending()));
    lines.join("\n    ") + "\n"
}

/// Mermaid reads comments, HTML, mathematics and options in a label, so only what is known to be inert is left bare.
fn escape(text: &str) -> String {
    let spell = |character: char| match character {
        _ if character.is_alphanumeric() || " _,.()[]'=+-*/!?".contains(character) => character.to_string(),
        _ => format!("#{};", u32::from(character)),
    };
    let escaped =
        Vec::from_iter(wrap(text).iter().map(|line| line.chars().map(spell).collect::<String>())).join("<br/>");
    if escaped.trim().is_empty() { "#160;".into() } else { escaped }
}
