//! The results of `colloquy test`, as the JUnit XML that build servers read.

use std::fmt::Write;

use super::Suite;
use super::trials::{Case, Grade};

/// XML has no way to hold a control character.
fn quoted(text: &str) -> String {
    let text = text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), "\u{fffd}");
    format!("\"{}\"", html_escape::encode_double_quoted_attribute(&text))
}

pub(super) fn report(suites: &[Suite]) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"colloquy\">\n");
    for Suite { name, cases, time } in suites {
        let [failures, errors] =
            [Grade::Failed, Grade::Unknown].map(|grade| cases.iter().filter(|it| it.grade == grade).count());
        let (name, tests, time) = (quoted(name), cases.len(), time.as_secs_f64());
        _ = writeln!(
            xml,
            r#"  <testsuite name={name} tests="{tests}" failures="{failures}" errors="{errors}" time="{time:.3}">"#
        );
        for Case { title, grade, message } in cases {
            let start = format!("    <testcase classname={name} name={}", quoted(title));
            _ = match grade {
                Grade::Passed => writeln!(xml, "{start}/>"),
                Grade::Failed => writeln!(xml, "{start}><failure message={}/></testcase>", quoted(message)),
                Grade::Unknown => writeln!(xml, "{start}><error message={}/></testcase>", quoted(message)),
            };
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
