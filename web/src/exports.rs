//! The kinds of file that Share offers, and how each reaches the person.

use api::{ExportError, Exported, Format};

use crate::download;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kind {
    pub label: &'static str,
    extension: &'static str,
    /// None for the project itself.
    pub format: Option<Format>,
}

const fn kind(label: &'static str, extension: &'static str, format: Format) -> Kind {
    Kind { label, extension, format: Some(format) }
}

pub const ZIP: Kind = Kind { label: "Zip", extension: "zip", format: None };
const PNG: Kind = kind("PNG", "png", Format::Svg);
pub const GROUPS: [(&str, &[Kind]); 5] = [
    ("Project", &[ZIP]),
    ("Stage", &[kind("Animation", "animation.svg", Format::Animation)]),
    ("Sequence diagram", &[kind("SVG", "svg", Format::Svg), PNG, kind("Mermaid", "mmd", Format::Mermaid)]),
    ("Table", &[kind("CSV", "csv", Format::Csv), kind("LaTeX", "tex", Format::Latex)]),
    ("Trace", &[kind("ITF JSON", "itf.json", Format::Itf)]),
];

pub async fn deliver(answer: Result<Exported, ExportError>, kind: Kind, title: &str) -> Result<(), ExportError> {
    let Exported::File(bytes) = answer? else { return Ok(()) };
    let name = &format!("{}.{}", download::stem(title), kind.extension);
    match kind.format {
        _ if kind == PNG => download::save_as_png(name, &bytes).await.map_err(|_| ExportError::TooLargeForPng)?,
        Some(Format::Csv) => download::save_csv(name, &bytes),
        _ => download::save(name, &bytes),
    }
    Ok(())
}
