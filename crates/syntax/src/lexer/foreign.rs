//! The tokens that only other interpreters write, or that come from a paper's source.

/// The length of an argument such as `ann@example.org` or `http://example.org/a.js`, which XLCC does not quote.
pub(super) fn address_length(before: &str, rest: &str) -> Option<usize> {
    let length = rest.find(|c: char| !c.is_alphanumeric() && !"_.@:/+-~?=&#".contains(c))?;
    let (text, after) = rest.split_at(length);
    let has_word_after = |mark| text.split(mark).skip(1).any(|part| part.starts_with(char::is_alphabetic));
    let is_address = match before.trim_end().strip_suffix('(') {
        _ if text.contains("://") || has_word_after('@') => true,
        Some(name) if name.ends_with("plays") || name.ends_with("knows") => has_word_after('.') && !text.contains(".."),
        Some(name) if name.ends_with("iid") => {
            text.trim_start_matches(|c: char| c.is_ascii_digit()) != text
                && text.contains(char::is_alphabetic)
                && !text.chars().all(|c| c.is_ascii_digit() || ".eE+-".contains(c))
        }
        _ => false,
    };
    (is_address && after.trim_start().starts_with([',', ')', ']'])).then_some(length)
}

/// The length of a command such as `\Rightarrow`, or of the `$$` that opens a formula.
pub(super) fn latex_length(text: &str) -> Option<usize> {
    let letters = |name: &str| name.bytes().take_while(u8::is_ascii_alphabetic).count();
    let command = text.strip_prefix('\\').map(letters).filter(|letters| (2..20).contains(letters));
    command.map(|letters| letters + 1).or(text.starts_with("$$").then_some(2))
}

/// The length of OpenKnowledge's `@annotation(…)`, unless it is never closed. A bracket in quotes does not count.
pub(super) fn annotation_length(text: &str) -> Option<usize> {
    let (mut depth, mut rest, mut previous) = (0_usize, text, ' ');
    loop {
        let c = rest.chars().next()?;
        rest = &rest[c.len_utf8()..];
        match c {
            '(' => depth += 1,
            ')' if depth > 1 => depth -= 1,
            ')' => return Some(text.len() - rest.strip_prefix('.').unwrap_or(rest).len()),
            // An apostrophe opens no quote.
            '"' | '\'' if !previous.is_alphanumeric() && previous != '\\' => {
                rest = after_quote(rest, c).unwrap_or(rest)
            }
            _ => {}
        }
        previous = c;
    }
}

fn after_quote(text: &str, quote: char) -> Option<&str> {
    let mut chars = text.chars();
    loop {
        match chars.next().filter(|c| *c != '\n')? {
            '\\' => _ = chars.next(),
            c if c == quote => return Some(chars.as_str()),
            _ => {}
        }
    }
}
