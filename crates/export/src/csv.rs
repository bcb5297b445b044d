//! CSV as a spreadsheet reads it.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::text::legible;

pub fn write(records: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer =
        WriterBuilder::new().quote_style(QuoteStyle::Always).terminator(Terminator::CRLF).from_writer(Vec::new());
    for record in records {
        writer.write_record(record).expect("every row has a field for each column");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into()
}

/// A spreadsheet takes a leading sign for the start of a formula.
pub fn text(text: &str) -> String {
    text.trim_start().starts_with(['=', '+', '-', '@']).then_some('\'').into_iter().chain(legible(text)).collect()
}
