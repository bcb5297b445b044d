//! What to say about a tree that is not the step it was meant to be, and how to mend it.

use logic::{Printer, Variables};
use syntax::{Diagnostic, Edit, Kind, Respelling, Span, Tree};

use super::group;
use crate::read::program::Joiner;

fn gap(left: &Tree, right: &Tree) -> Span {
    Span { start: left.span.end, end: right.span.start.max(left.span.end), ..left.span }
}

fn brackets(first: &Tree, last: &Tree) -> [Edit; 2] {
    [Edit::before(first.span, "("), Edit::after(last.span, ")")]
}

/// Two joiners with no brackets between them. The reading taken is the first fix, and the other the second.
pub(super) fn mixing(outer: Joiner, parts: &[Tree]) -> Option<Diagnostic> {
    fn bare(part: &Tree) -> Option<(Joiner, &[Tree])> {
        group(part).filter(|_| !part.bracketed)
    }
    let (position, inner) = parts.iter().enumerate().find_map(|(at, part)| Some((at, bare(part)?.0)))?;
    let as_read = parts.iter().filter(|part| bare(part).is_some()).flat_map(|part| brackets(part, part));

    // The other way round, what the outer word joins goes in brackets, from one inner word to the next.
    let mut runs = vec![Vec::new()];
    for part in parts {
        let steps = bare(part).filter(|(joiner, _)| *joiner == inner).map_or(std::slice::from_ref(part), |it| it.1);
        runs.last_mut()?.push(&steps[0]);
        runs.extend(steps[1..].iter().map(|step| vec![step]));
    }
    let other_way = runs.iter().filter(|run| run.len() > 1).flat_map(|run| brackets(run[0], run[run.len() - 1]));

    let (outer, inner) = (outer.word(), inner.word());
    let (has_before, has_after) = (position > 0, position + 1 < parts.len());
    let around = |has: bool, text: String| if has { text } else { String::new() };
    let (before, after) = (around(has_before, format!("… {outer} ")), around(has_after, format!(" {outer} …")));
    let side = |has: bool| if has { format!("(… {outer} …)") } else { "…".into() };
    let reading = format!("{before}(… {inner} …){after}");
    let message = format!(
        "`{inner}` binds more tightly than `{outer}`, so these steps are read as if in brackets: \
         `{reading}`. Other interpreters differ, so add the brackets that you mean."
    );
    let warning = Diagnostic::warning(parts[position].span, message)
        .with_fix(format!("Bracket as `{reading}`"), Vec::from_iter(as_read))
        .with_fix(format!("Bracket as `{} {inner} {}`", side(has_before), side(has_after)), Vec::from_iter(other_way));
    Some(warning)
}

pub(super) fn not_a_role(tree: &Tree) -> Diagnostic {
    Diagnostic::error(tree.span, "Expected a role's name, which starts with a small letter.").with_small_letter(tree)
}

pub(super) fn not_a_peer(tree: &Tree) -> Diagnostic {
    let error = Diagnostic::error(tree.span, "Expected `a(Role, Id)` after the arrow.");
    match (&tree.kind, tree.callable()) {
        (Kind::Variable(name), _) => error.with_spelling(tree.span, &format!("a(_, {name})")),
        (_, Some(("a", [role]))) => error.with_fix("Add `_`, for anyone in this role", [Edit::after(role.span, ", _")]),
        (_, Some((_, []))) => error.with_fix(
            "Make it `a(…, _)`, for anyone in this role",
            [Edit::before(tree.span, "a("), Edit::after(tree.span, ", _)")],
        ),
        _ => error,
    }
}

fn is_step(tree: &Tree) -> bool {
    ["=>", "<=", "<-", "a"].iter().any(|name| tree.pair(name).is_some())
}

/// Offers the joiner of steps that is most like an operator of goals.
fn rejoined(operator: &str, gaps: Vec<Span>) -> Respelling {
    let text = match operator {
        ";" => " or",
        "," => " then",
        _ => "then",
    };
    Respelling { within: gaps, word: operator.into(), text: text.into(), is_last: false }
}

/// A step that a missing `then` or a stray `and` has left inside the constraint of `step`.
pub(super) fn step_among(constraint: &Tree, step: &Tree) -> Option<Diagnostic> {
    let error = |stray: &Tree| {
        let message = "Expected a constraint here, but this is a step. Steps are joined by `then`, `or` or `par`.";
        Diagnostic::error(stray.span, message)
    };
    match &constraint.kind {
        Kind::Chain(operator, _) if ["then", "else", "par"].contains(&&**operator) => Some(error(constraint)),
        Kind::Chain(operator, parts) => match parts.iter().position(is_step) {
            Some(at @ 1..) if !constraint.bracketed && step.span < constraint.span => {
                Some(error(&parts[at]).with_respelling(rejoined(operator, vec![gap(&parts[at - 1], &parts[at])])))
            }
            _ => parts.iter().find_map(|part| step_among(part, step)),
        },
        _ if constraint.pair("a").is_some()
            && !is_step(step)
            && step.atom() != Some("null")
            && group(step).is_none() =>
        {
            let message = "Expected `<=` to receive a message: `<-` starts a constraint.";
            let arrow = Respelling::new(gap(step, constraint), "<-", "<=");
            Some(Diagnostic::error(step.span.to(constraint.span), message).with_respelling(arrow))
        }
        _ => is_step(constraint).then(|| error(constraint)),
    }
}

pub(super) fn not_a_step(tree: &Tree, constraint: Option<&Tree>) -> Diagnostic {
    let error = |message: &str| Diagnostic::error(tree.span, message);
    let arrow = |written: &str, meant: &str| {
        let (message, peer) = tree.pair(written).filter(|(_, peer)| peer.pair("a").is_some())?;
        Some(Respelling::new(gap(message, peer), written, meant))
    };
    if let Some(constraint) = constraint.filter(|_| group(tree).is_some()) {
        let goals = Printer::new(usize::MAX).print_within(&Variables::default().template(constraint), 1_100);
        let edits = [
            Edit::before(tree.span, format!("(null <- {goals} then ")),
            Edit::replace(Span { start: tree.span.end, ..constraint.span }, ")"),
        ];
        error("A constraint guards one step, and this is a group of them. Put `null <- … then` in front of it.")
            .with_fix("Test the constraint before the group", edits)
    } else if let Kind::Chain(operator, parts) = &tree.kind {
        let gaps = parts.windows(2).map(|pair| gap(&pair[0], &pair[1])).collect();
        error(&format!("Expected `then`, `or` or `par` between steps: `{operator}` joins constraints."))
            .with_respelling(rejoined(operator, gaps))
    } else if let Some(arrow) = arrow("->", "=>").or_else(|| arrow(">=", "=>")) {
        error(&format!("Expected `=>` to send a message, not `{}`.", arrow.word)).with_respelling(arrow)
    } else if let Some(arrow) = arrow("=<", "<=") {
        error("Expected `<=` to receive a message, not `=<`.").with_respelling(arrow)
    } else if tree.pair("->").is_some() {
        error("Expected `=> a(Role, Id)` to send a message.")
    } else if tree.pair("=<").is_some() {
        error("Expected `<= a(Role, Id)` to receive a message.")
    } else {
        let error = error(
            "Expected a step: `M => a(Role, Id)`, `M <= a(Role, Id)`, `a(Role, Id)` or `null`. A constraint alone is written `null <- C`.",
        );
        match tree.callable() {
            Some(("a", [role])) => error.with_fix("Add `_`, for this agent", [Edit::after(role.span, ", _")]),
            Some((word, [])) if syntax::near_miss(word, ["null"]).is_some() => error.with_spelling(tree.span, "null"),
            Some(_) if constraint.is_none() => {
                error.with_fix("Put `null <-` before it", [Edit::before(tree.span, "null <- ")])
            }
            _ => error,
        }
    }
}
