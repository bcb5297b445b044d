//! Reads a log of sends, a line at a time: JSON lines, or CSV with a heading.

use std::io::{BufRead, Chain, Cursor, Read};

use serde::Deserialize;
use serde_json::Value;

const LONGEST_LINE: u64 = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const COLUMNS: [&str; 5] = ["from", "to", "message", "conversation", "time"];

pub struct Entry {
    /// Counted from 1, as an editor does.
    pub line: usize,
    pub from: String,
    pub to: Vec<String>,
    pub message: Value,
    pub conversation: Option<String>,
    /// Null if there is none. It is read only if the project uses time.
    pub time: Value,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("Line {line} of the log cannot be read. {why}")]
pub struct LogError {
    pub line: usize,
    pub why: String,
}

#[derive(Deserialize)]
struct Fields {
    from: Value,
    to: Value,
    message: Value,
    #[serde(default)]
    conversation: Value,
    #[serde(default)]
    time: Value,
}

pub struct Log<R>(Format<R>);

enum Format<R> {
    /// The buffer holds a line that has been read, and not yet given.
    Json { reader: R, buffer: Vec<u8>, line: usize },
    /// With the position of each of the columns, and how many lines come before the heading.
    Csv {
        reader: Box<csv::Reader<Chain<Cursor<Vec<u8>>, R>>>,
        record: csv::StringRecord,
        places: [Option<usize>; 5],
        skipped: usize,
    },
}

/// Reads on to a line that is not blank. The buffer is empty at the end of the log.
fn next_line(reader: &mut impl BufRead, buffer: &mut Vec<u8>, line: &mut usize) -> Result<(), LogError> {
    while buffer.trim_ascii().is_empty() {
        buffer.clear();
        *line += 1;
        match reader
            .take(LONGEST_LINE)
            .read_until(b'\n', buffer)
            .map_err(|error| LogError { line: *line, why: format!("{error}.") })?
        {
            0 => break,
            length if length as u64 == LONGEST_LINE => {
                return Err(LogError { line: *line, why: "It is longer than a megabyte, which is the limit.".into() });
            }
            _ => _ = buffer.drain(..if buffer.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }),
        }
    }
    Ok(())
}

impl<R: BufRead> Log<R> {
    /// This waits for the first line, which says what format it has.
    pub fn new(mut reader: R) -> Result<Log<R>, LogError> {
        let (mut buffer, mut line) = (Vec::new(), 0);
        next_line(&mut reader, &mut buffer, &mut line)?;
        // Excel may name the delimiter on a line of its own.
        if buffer.starts_with(b"sep=") {
            buffer.clear();
            next_line(&mut reader, &mut buffer, &mut line)?;
        }
        if buffer.contains(&0) {
            return Err(LogError { line, why: "It is not text in UTF-8. Save it in that encoding.".into() });
        }
        let heading = String::from_utf8_lossy(&buffer).to_lowercase();
        if heading.is_empty() || heading.trim_start().starts_with(['{', '[']) {
            return Ok(Log(Format::Json { reader, buffer, line }));
        }
        let places_with = |delimiter: u8| {
            let names = Vec::from_iter(heading.split('\r').take(1).flat_map(|it| it.split(char::from(delimiter))));
            let places = COLUMNS.map(|column| names.iter().position(|name| name.trim().trim_matches('"') == column));
            places[..3].iter().all(Option::is_some).then_some((delimiter, places))
        };
        let Some((delimiter, places)) = [b',', b';', b'\t'].into_iter().find_map(places_with) else {
            return Err(LogError {
                line,
                why: "Expected a JSON object, or the heading of a CSV file: `from,to,message`.".into(),
            });
        };
        let reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(Cursor::new(buffer).chain(reader));
        Ok(Log(Format::Csv { reader: reader.into(), record: csv::StringRecord::new(), places, skipped: line - 1 }))
    }

    fn next_fields(&mut self) -> Result<Option<(usize, Fields)>, LogError> {
        match &mut self.0 {
            Format::Json { reader, buffer, line } => {
                next_line(reader, buffer, line)?;
                let fields = (!buffer.is_empty()).then(|| json_fields(buffer)).transpose();
                buffer.clear();
                Ok(fields.map_err(|why| LogError { line: *line, why })?.map(|fields| (*line, fields)))
            }
            Format::Csv { reader, record, places, skipped } => loop {
                let line = |position: Option<&csv::Position>| *skipped + position.map_or(1, |it| it.line() as usize);
                match reader.read_record(record) {
                    Ok(false) => return Ok(None),
                    // A spreadsheet keeps rows that were once used.
                    Ok(true) if record.iter().all(|cell| cell.trim().is_empty()) => {}
                    Ok(true) => return Ok(Some((line(record.position()), csv_fields(record, *places)))),
                    Err(_) if matches!(&record.iter().collect::<Vec<_>>()[..], [only] if only.trim().is_empty()) => {}
                    Err(error) => return Err(LogError { line: line(error.position()), why: csv_fault(&error) }),
                }
            },
        }
    }
}

fn json_fields(line: &[u8]) -> Result<Fields, String> {
    const FORM: &str = r#"Each line is one JSON object, such as `{"from": "ann", "to": "ben", "message": "hello"}`."#;
    if line.trim_ascii_start().starts_with(b"[") {
        return Err(format!("It starts a list. {FORM}"));
    }
    serde_json::from_slice(line).map_err(|error| {
        let said = error.to_string();
        format!("At column {}: {}. {FORM}", error.column(), said.split(" at line ").next().unwrap_or_default())
    })
}

fn csv_fields(record: &csv::StringRecord, places: [Option<usize>; 5]) -> Fields {
    let [from, to, message, conversation, time] =
        places.map(|place| place.and_then(|it| record.get(it)).unwrap_or_default().trim());
    let text = |cell: &str| if cell.is_empty() { Value::Null } else { cell.into() };
    let json = |cell: &str, opener: char| cell.starts_with(opener).then(|| serde_json::from_str(cell).ok()).flatten();
    let names = || to.split([',', ';']).map(str::trim).filter(|name| !name.is_empty()).collect();
    let (to, message) = (json(to, '[').unwrap_or_else(names), json(message, '{').unwrap_or_else(|| text(message)));
    Fields { from: text(from), to, message, conversation: text(conversation), time: text(time) }
}

fn csv_fault(error: &csv::Error) -> String {
    match error.kind() {
        csv::ErrorKind::UnequalLengths { expected_len, len, .. } => {
            format!(
                "It has {}, and the heading has {expected_len}. A field with a comma in it goes in double quotes.",
                api::counted(*len as usize, "field")
            )
        }
        _ => format!("{error}."),
    }
}

fn name(value: Value, field: &str) -> Result<String, String> {
    match value {
        Value::String(text) if !text.is_empty() => Ok(text),
        Value::Number(number) => Ok(number.to_string()),
        other => Err(format!("Expected a name in `{field}`, not `{}`.", syntax::abbreviate(other.to_string(), 60))),
    }
}

fn entry(line: usize, Fields { from, to, message, conversation, time }: Fields) -> Result<Entry, String> {
    let to = match to {
        Value::Array(all) => all.into_iter().map(|it| name(it, "to")).collect::<Result<_, _>>()?,
        one => vec![name(one, "to")?],
    };
    let conversation = Some(conversation).filter(|it| !it.is_null()).map(|it| name(it, "conversation")).transpose()?;
    Ok(Entry { line, from: name(from, "from")?, to, message, conversation, time })
}

impl<R: BufRead> Iterator for Log<R> {
    type Item = Result<Entry, LogError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_fields().transpose()?;
        Some(next.and_then(|(line, fields)| entry(line, fields).map_err(|why| LogError { line, why })))
    }
}
