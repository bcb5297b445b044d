//! Numbers as people read them.

/// A number with a comma between its thousands.
pub fn figures(number: u64) -> String {
    if number < 1_000 { number.to_string() } else { format!("{},{:03}", figures(number / 1_000), number % 1_000) }
}

/// "1 step", "2,000 steps".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", figures(count as u64), if count == 1 { "" } else { "s" })
}

/// To four places or, where that would make it 0 or 1 and it is not, to as many as it takes.
pub fn decimal(number: f64) -> String {
    let text = short_of(number, 4, [0.0, 1.0]);
    match text.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        trimmed => trimmed.into(),
    }
}

/// A share in hundredths, to one place or, where that would make it 0 or 100 and it is not, to as many as it takes.
pub fn percent(share: f64) -> String {
    short_of(100.0 * share, 1, [0.0, 100.0])
}

fn short_of(number: f64, places: usize, ends: [f64; 2]) -> String {
    const MOST_PLACES: usize = 12;
    let is_true = |text: &String| text.parse().is_ok_and(|rounded: f64| rounded == number || !ends.contains(&rounded));
    (places..=MOST_PLACES)
        .map(|places| format!("{number:.places$}"))
        .find(is_true)
        .unwrap_or_else(|| format!("{number}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_rounded_to_none_or_all() {
        assert_eq!([0.0, 1e-4, 0.25, 0.9999, 1.0].map(percent), ["0.0", "0.01", "25.0", "99.99", "100.0"]);
        assert_eq!([0.0, -0.00002, 0.99999, 1.0, 10.0].map(decimal), ["0", "-0.00002", "0.99999", "1", "10"]);
    }
}
