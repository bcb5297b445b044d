//! A project's files: their kinds, their names and their text.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use syntax::{TokenClass, abbreviate};

pub const MAX_PROJECT_BYTES: usize = 2 * 1024 * 1024;
const MOST_FILES: usize = 200;
const LONGEST_NAME: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct File {
    /// Its extension gives its [`FileKind`].
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum FileError {
    #[error("{name}:{line}: this is not UTF-8 text. Save the file with the encoding UTF-8.")]
    NotUtf8 { name: String, line: usize },
    #[error("A file cannot be called `{name}`. {flaw}")]
    BadName { name: String, flaw: NameFlaw },
    #[error("There is no project file. {}", FileKind::HINT)]
    NoFiles,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum NameFlaw {
    #[error("{}", FileKind::HINT)]
    Extension,
    #[error("A name cannot start with a dot, or hold a slash, a colon or a control character.")]
    Character,
    #[error("A name may have {LONGEST_NAME} bytes.")]
    TooLong,
    #[error("There is already a file of that name.")]
    Taken,
    #[error("A project may have {MOST_FILES} files.")]
    TooMany,
}

impl File {
    pub fn from_bytes(name: String, bytes: Vec<u8>) -> Result<File, FileError> {
        let line = match String::from_utf8(bytes) {
            Ok(text) if is_utf16(text.as_bytes()) => 1,
            Ok(text) => return Ok(File { name, text }),
            Err(error) => error.as_bytes()[..error.utf8_error().valid_up_to()].split(|byte| *byte == b'\n').count(),
        };
        Err(FileError::NotUtf8 { name, line })
    }
}

/// With no byte-order mark, it passes for UTF-8 in which every other character is NUL.
fn is_utf16(bytes: &[u8]) -> bool {
    bytes.get(..8).is_some_and(|start| start.windows(2).all(|pair| (pair[0] == 0) != (pair[1] == 0)))
}

/// Whether files of these names can stand side by side in one folder, and nowhere else, on any system.
pub fn check_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<(), FileError> {
    let mut seen = Vec::new();
    for name in names {
        let flaw = if FileKind::of(name).is_none() {
            NameFlaw::Extension
        } else if name.starts_with('.') || name.contains(['/', '\\', ':']) || name.contains(char::is_control) {
            NameFlaw::Character
        } else if name.len() > LONGEST_NAME {
            NameFlaw::TooLong
        } else if seen.contains(&name.to_lowercase()) {
            NameFlaw::Taken
        } else if seen.len() == MOST_FILES {
            NameFlaw::TooMany
        } else {
            seen.push(name.to_lowercase());
            continue;
        };
        return Err(FileError::BadName { name: abbreviate(name.into(), 60), flaw });
    }
    if seen.is_empty() { Err(FileError::NoFiles) } else { Ok(()) }
}

pub fn has_file_of(files: &[File], kind: FileKind) -> bool {
    files.iter().any(|file| FileKind::of(&file.name) == Some(kind))
}

/// Whether a file of this kind has more in it than white space.
pub fn has_text_of(files: &[File], kind: FileKind) -> bool {
    files.iter().any(|file| FileKind::of(&file.name) == Some(kind) && !file.text.trim().is_empty())
}

/// The name without the `.txt` that Notepad adds to one with an extension that it does not know.
pub fn meant_name(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, last)| last.eq_ignore_ascii_case("txt")).map_or(name, |(meant, _)| meant)
}

/// A file that has the name of another but for `.txt`. One of the two is likely to be an old copy.
pub fn twin(files: &[File]) -> Option<(usize, String)> {
    let mut texts = files.iter().enumerate().filter(|(_, file)| meant_name(&file.name) != file.name);
    let (position, File { name, .. }) =
        texts.find(|(_, file)| files.iter().any(|it| it.name == meant_name(&file.name)))?;
    Some((
        position,
        format!("The project has both `{}` and `{name}`. Keep one, or give it another name.", meant_name(name)),
    ))
}

/// A name's extension, in small letters.
pub fn extension(name: &str) -> Option<String> {
    Some(meant_name(name).rsplit_once('.')?.1.to_ascii_lowercase())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Lcc,
    Scenario,
    Acl,
    Institution,
    Script,
}

impl FileKind {
    /// What to tell someone whose file has no kind.
    pub const HINT: &str = "A file's name must end in `.lcc`, `.scenario`, `.acl`, `.ei` or `.script`, \
        or be XLCC's (`.xlcc`, `.xlc`, `.im`, `.bzr`) or scalsc's (`.inst`, `.data`).";

    /// Whether a word processor has saved what was meant to be a project's file, as in `claims.scenario.rtf`.
    pub fn is_typeset(name: &str) -> bool {
        let is_document = |last: &str| ["rtf", "doc", "docx", "odt", "pages"].contains(&&*last.to_ascii_lowercase());
        let is_ours = |meant: &str| FileKind::of(meant).is_some() && interpreter_of(meant).is_none();
        !name.starts_with(['.', '~'])
            && name.rsplit_once('.').is_some_and(|(meant, last)| is_document(last) && is_ours(meant))
    }

    pub fn of(name: &str) -> Option<FileKind> {
        match extension(name)?.as_str() {
            "lcc" | "xlcc" | "xlc" | "im" | "bzr" | "inst" => Some(FileKind::Lcc),
            "scenario" | "data" => Some(FileKind::Scenario),
            "acl" => Some(FileKind::Acl),
            "ei" => Some(FileKind::Institution),
            "script" => Some(FileKind::Script),
            _ => None,
        }
    }

    /// Which files of a folder with these names make its project. Other interpreters' extensions are common ones, so
    /// they count only where there is no protocol with one of ours.
    pub fn in_folder(names: &[String]) -> impl Fn(&str) -> bool + use<> {
        // Editors and macOS leave hidden files with a project file's extension.
        let is_shown = |name: &str| !name.starts_with('.') && FileKind::of(name).is_some();
        let is_ours = |name: &str| interpreter_of(name).is_none();
        let has_ours = names.iter().any(|name| is_shown(name) && is_ours(name) && FileKind::is_protocol(name));
        move |name| is_shown(name) && (is_ours(name) || !has_ours)
    }

    /// Whether a file of this name can be a project by itself.
    pub fn is_protocol(name: &str) -> bool {
        FileKind::of(name).is_some_and(|kind| !matches!(kind, FileKind::Scenario | FileKind::Script))
    }

    /// The ranges of bytes that an editor colours, in order.
    pub fn highlight(self, text: &str) -> Vec<(Range<usize>, TokenClass)> {
        match self {
            FileKind::Lcc | FileKind::Scenario => syntax::highlight(
                text,
                &[
                    "agent",
                    "agents",
                    "measure",
                    "always",
                    "sometimes",
                    "eventually",
                    "whenever",
                    "bound",
                    "type",
                    "message",
                    "relation",
                    "phrase",
                    "show",
                    "caption",
                    "icon",
                    "arrange",
                    "use",
                ],
                &["then", "else", "par", "niob", "null", "after", "deadline", "plays", "play", "leads_to"],
            ),
            FileKind::Institution => syntax::highlight(
                text,
                &["institution", "role", "property", "norm", "scene", "transition"],
                &["says", "to", "if", "do", "after", "extends", "internal", "xor", "many"],
            ),
            FileKind::Acl | FileKind::Script => syntax::acl_lexer::highlight(text),
        }
    }
}

/// The other interpreter, if any, that a file of this name was written for.
pub fn interpreter_of(name: &str) -> Option<Interpreter> {
    match extension(name)?.as_str() {
        "xlcc" | "xlc" | "im" | "bzr" => Some(Interpreter::Xlcc),
        "inst" | "data" => Some(Interpreter::Scalsc),
        _ => None,
    }
}

/// An interpreter whose files have extensions of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpreter {
    Xlcc,
    Scalsc,
}
