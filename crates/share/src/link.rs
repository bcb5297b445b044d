//! A snapshot as the fragment of an address.

use api::course::Material;
use api::{File, Moment, Replay, Snapshot};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::percent_decode_str;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{MAX_UNPACKED_BYTES, VERSION, letters, to_json};
use crate::Example;

/// Past this many characters, some chat, mail and slide programs cut a link or refuse it.
pub const SAFE_LINK_LENGTH: usize = 2_000;
/// It leaves room for a site's address.
const LONGEST_WHOLE: usize = SAFE_LINK_LENGTH - 200;
/// Even text that does not compress at all is under the limit in fewer.
const MOST_LETTERS: usize = MAX_UNPACKED_BYTES / 2 * 3;
const PROJECT: &str = "project=";
const EXAMPLE: &str = "example=";
const COURSE: &str = "course=";
const MOVES: &str = "&moves=";
const EDITS: &str = "&edits=";
/// An example's last file may say how it is staged. That changes no run, so a long link can borrow it.
const STAGING: &str = "watch.scenario";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("This link was cut short. Copy the whole of it, or ask for the project as a file.")]
    Cut,
    #[error("This link is damaged: some of its characters have changed. Ask for it again.")]
    Damaged,
    #[error("This link is too large: unpacked, a link may hold 4 MB.")]
    Oversized,
    #[error("This link is from a newer release of Colloquy than this one. Open it where it was made.")]
    Newer,
    #[error("This is not a Colloquy link, which has `#project=` or `#example=` in it.")]
    Foreign,
    #[error("This link holds a whole course, and not one project.")]
    Course,
    #[error("There is no example called “{0}”.")]
    NoSuchExample(String),
    #[error("The example “{}” could not be loaded. Reload while online.", .0.title)]
    NotAtHand(&'static Example),
    #[error(transparent)]
    BadFiles(api::FileError),
}

/// Gives an example's project, if that is at hand.
type Examples = fn(&Example) -> Option<Snapshot>;

/// The fragment, with its `#`.
pub fn write_link(snapshot: &Snapshot) -> Result<String, LinkError> {
    write_link_with(snapshot, |example| Some(example.snapshot()))
}

/// A project whose example is not at hand is written out whole.
pub fn write_link_with(snapshot: &Snapshot, examples: Examples) -> Result<String, LinkError> {
    let example = snapshot.example.as_deref().and_then(Example::named).filter(|_| snapshot.exercise.is_none());
    match example.and_then(|example| Some((&example.name, examples(example)?))) {
        Some((name, original)) if original.files == snapshot.files && original.moment == snapshot.moment => {
            Ok(format!("#{EXAMPLE}{name}"))
        }
        Some((name, original)) if original.files == snapshot.files => {
            let moves = Snapshot { example: original.example, moment: snapshot.moment.clone(), ..Snapshot::default() };
            Ok(format!("#{EXAMPLE}{name}{MOVES}{}", pack(&moves)?))
        }
        original => {
            let mut snapshot = snapshot.clone().published().admit().map_err(LinkError::BadFiles)?;
            let whole = format!("#{PROJECT}{}", pack(&snapshot)?);
            let has_its_staging =
                |original: &Snapshot| staging(original).is_some() && staging(original) == staging(&snapshot);
            let Some((name, _)) = original.filter(|(_, it)| whole.len() > LONGEST_WHOLE && has_its_staging(it)) else {
                return Ok(whole);
            };
            snapshot.files.pop();
            Ok(format!("#{EXAMPLE}{name}{EDITS}{}", pack(&snapshot)?))
        }
    }
}

fn staging(snapshot: &Snapshot) -> Option<&File> {
    snapshot.files.last().filter(|file| file.name == STAGING)
}

/// Takes a whole address or its fragment, also as mail programs wrap and escape it.
pub fn read_link(link: &str) -> Result<Snapshot, LinkError> {
    read_link_with(link, |example| Some(example.snapshot()))
}

pub fn read_link_with(link: &str, examples: Examples) -> Result<Snapshot, LinkError> {
    let fragment = fragment_of(link);
    if let Some(packed) = fragment.strip_prefix(PROJECT) {
        unpack::<Snapshot>(packed)?.published().admit().map_err(LinkError::BadFiles)
    } else if let Some(rest) = fragment.strip_prefix(EXAMPLE) {
        read_example(&rest.replace("&amp;", "&"), examples)
    } else if fragment.starts_with(COURSE) {
        Err(LinkError::Course)
    } else if PROJECT.starts_with(&fragment) || EXAMPLE.starts_with(&fragment) {
        Err(LinkError::Cut)
    } else {
        Err(LinkError::Foreign)
    }
}

fn fragment_of(link: &str) -> String {
    let fragment = link.split_once('#').map_or(link, |(_, fragment)| fragment);
    percent_decode_str(fragment).decode_utf8_lossy().replace(char::is_whitespace, "")
}

/// One that plays this run from its start.
pub fn write_run_link(title: &str, files: &[File], Replay { options, choices }: Replay) -> Result<String, LinkError> {
    let snapshot = Snapshot { title: title.into(), ..Snapshot::of_files(files.into()) };
    write_link_with(&Snapshot { moment: Moment { options, choices, ..snapshot.moment }, ..snapshot }, |_| None)
}

/// [`write_link`], for a course too.
pub fn write_material_link(material: &Material) -> Result<String, LinkError> {
    match material.clone().map(Snapshot::published) {
        Material::Project(snapshot) => write_link_with(&snapshot, |_| None),
        Material::Course(course) => Ok(format!("#{COURSE}{}", pack(&course)?)),
    }
}

/// [`read_link_with`], for a course too.
pub fn read_material_link(link: &str, examples: Examples) -> Result<Material, LinkError> {
    Ok(match fragment_of(link).strip_prefix(COURSE) {
        Some(packed) => {
            let course = crate::course::admit(unpack(packed)?).map_err(|_| LinkError::Damaged)?;
            Material::Course(course).map(Snapshot::published)
        }
        None => Material::Project(read_link_with(link, examples)?.into()),
    })
}

fn read_example(text: &str, examples: Examples) -> Result<Snapshot, LinkError> {
    let (name, rest) = text.split_at(text.find('&').unwrap_or(text.len()));
    let moves = rest.strip_prefix(MOVES).or(rest.strip_prefix(EDITS)).map(unpack::<Snapshot>).transpose()?;
    // The checksum covers the name in the packed part, and so the name outside it.
    if moves.as_ref().is_some_and(|moves| moves.example.as_deref() != Some(name)) {
        return Err(LinkError::Damaged);
    }
    let name = name.trim_end_matches(ends_a_sentence);
    let Some(example) = Example::named(name) else {
        let is_cut = rest.is_empty() && Example::all().iter().any(|example| example.name.starts_with(name));
        return Err(if is_cut { LinkError::Cut } else { LinkError::NoSuchExample(name.chars().take(60).collect()) });
    };
    let original = || examples(example).ok_or(LinkError::NotAtHand(example));
    match moves {
        Some(mut edited) if rest.starts_with(EDITS) => {
            edited.files.extend(staging(&original()?).cloned());
            edited.published().admit().map_err(LinkError::BadFiles)
        }
        Some(Snapshot { moment, .. }) => Ok(Snapshot { moment, ..original()? }),
        None if rest.is_empty() => original(),
        None => {
            Err(if MOVES.starts_with(rest) || EDITS.starts_with(rest) { LinkError::Cut } else { LinkError::Damaged })
        }
    }
}

/// What a linkifier may take from the text after a link.
fn ends_a_sentence(character: char) -> bool {
    ".,;:!?)]>'\"".contains(character)
}

/// The version and the length come first, so that a newer link and a cut one can be told from a damaged one.
fn pack(content: &impl Serialize) -> Result<String, LinkError> {
    let json = to_json(content);
    if json.len() > MAX_UNPACKED_BYTES {
        return Err(LinkError::Oversized);
    }
    let deflated = miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 6);
    let letters = letters::encode(&[&checksum(&deflated).to_be_bytes()[..], &deflated].concat());
    Ok(format!("{VERSION}x{}x{letters}", letters.len()))
}

fn unpack<T: DeserializeOwned>(packed: &str) -> Result<T, LinkError> {
    // A program that shortens a link for display ends it in dots.
    let packed = packed.trim_end_matches(|character| ends_a_sentence(character) || character == '…');
    let (version, rest) = take_number(packed)?;
    if version != u64::from(VERSION) {
        return Err(if version == 0 { LinkError::Damaged } else { LinkError::Newer });
    }
    let (length, rest) = take_number(rest)?;
    if length > MOST_LETTERS as u64 {
        return Err(LinkError::Oversized);
    }
    if rest.len() < length as usize {
        return Err(LinkError::Cut);
    }
    let bytes = rest.get(..length as usize).and_then(letters::decode).ok_or(LinkError::Damaged)?;
    let (stated, deflated) = bytes.split_first_chunk().ok_or(LinkError::Damaged)?;
    if u32::from_be_bytes(*stated) != checksum(deflated) {
        return Err(LinkError::Damaged);
    }
    let json = decompress_to_vec_with_limit(deflated, MAX_UNPACKED_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::Oversized,
        _ => LinkError::Damaged,
    })?;
    serde_json::from_slice(&json).map_err(|_| LinkError::Damaged)
}

/// Digits, and the `x` that ends them.
fn take_number(text: &str) -> Result<(u64, &str), LinkError> {
    let (digits, rest) = text.split_at(text.find(|digit: char| !digit.is_ascii_digit()).ok_or(LinkError::Cut)?);
    digits.parse().ok().zip(rest.strip_prefix('x')).ok_or(LinkError::Damaged)
}

/// The CRC-32 of zip and gzip. A table would make it quicker, and would add 15 KB to a first visit.
pub fn checksum(bytes: &[u8]) -> u32 {
    crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC).checksum(bytes)
}
