//! What links, zips and drafts hold. `docs/formats.md` gives each format.
//!
//! These types are those formats. A field may be added, with a default; none may change its name or meaning.

use model::Choice;
use serde::{Deserialize, Serialize};

use crate::message::sent_as_json;
use crate::view::ViewName;
use crate::{File, FileKind, Options, Setup, check_names};

pub const LONGEST_TITLE: usize = 200;

pub const MAX_EXERCISE_BYTES: usize = 200 * 1024;

/// A project at one moment of one run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, remote = "Self")]
pub struct Snapshot {
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// The example that it began as.
    #[serde(skip_serializing_if = "is_default")]
    pub example: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub files: Vec<File>,
    #[serde(skip_serializing_if = "is_default")]
    pub exercise: Option<Exercise>,
    pub moment: Moment,
}

/// What makes a project an exercise. It is in none of the project's files, so no edit to those can reach it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, remote = "Self")]
pub struct Exercise {
    /// The exercise's text, in Markdown.
    pub text: String,
    /// The files as the student is given them. There are none while the author is at work on those.
    pub starter: Vec<File>,
    /// Its name in the tutorial, if it is a lesson.
    #[serde(skip_serializing_if = "is_default")]
    pub lesson: Option<String>,
}

impl Exercise {
    pub const FILE_NAME: &str = "exercise.md";

    pub fn is_file_name(name: &str) -> bool {
        name.eq_ignore_ascii_case(Exercise::FILE_NAME)
    }

    pub fn is_being_written(&self) -> bool {
        self.starter.is_empty()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, remote = "Self")]
pub struct Moment {
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
    #[serde(skip_serializing_if = "is_default")]
    pub choices: Vec<Choice>,
    /// How many steps have been made.
    #[serde(skip_serializing_if = "is_default")]
    pub cursor: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub view: ViewName,
    /// The position of the file in the editor.
    #[serde(skip_serializing_if = "is_default")]
    pub file: usize,
    /// Whether the run plays on from the cursor.
    #[serde(skip_serializing_if = "is_default")]
    pub plays: bool,
    /// Whether it is told in plain words, and not in the notation.
    #[serde(skip_serializing_if = "is_default")]
    pub words: bool,
}

sent_as_json!(Snapshot, Exercise, Moment);

impl Snapshot {
    /// Plays from the start, with the protocol in the editor.
    pub fn of_files(files: Vec<File>) -> Snapshot {
        let file = files.iter().position(|file| FileKind::is_protocol(&file.name)).unwrap_or(0);
        Snapshot {
            files,
            moment: Moment { file, plays: true, words: true, ..Moment::default() },
            ..Snapshot::default()
        }
    }

    /// The same, where one of the files may be an exercise's text.
    pub fn of_sources(mut files: Vec<File>) -> Snapshot {
        let sheet = files.extract_if(.., |file| Exercise::is_file_name(&file.name)).last();
        Snapshot {
            exercise: sheet.map(|file| Exercise { text: file.text, ..Exercise::default() }),
            ..Snapshot::of_files(files)
        }
    }

    /// As others are to have it: an exercise that is being written starts from the files as they are.
    pub fn published(mut self) -> Snapshot {
        if let Some(exercise) = self.exercise.as_mut().filter(|exercise| exercise.is_being_written()) {
            exercise.starter.clone_from(&self.files);
        }
        self
    }

    /// The files, and then the exercise's text as one more.
    pub fn sources(&self) -> Vec<File> {
        let sheet = self.exercise.iter().map(|it| File { name: Exercise::FILE_NAME.into(), text: it.text.clone() });
        self.files.iter().cloned().chain(sheet).collect()
    }

    pub fn setup(&self) -> Setup {
        Setup { files: self.files.clone(), options: self.moment.options, choices: self.moment.choices.clone() }
    }

    /// Makes safe to use what came from outside.
    pub fn admit(self) -> Result<Snapshot, crate::FileError> {
        let starter = self.exercise.iter().map(|exercise| &exercise.starter).filter(|starter| !starter.is_empty());
        for files in starter.chain([&self.files]) {
            check_names(files.iter().map(|file| file.name.as_str()))?;
        }
        Ok(Snapshot { title: self.title.chars().take(LONGEST_TITLE).collect(), ..self })
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Exercise {
    /// A student's files, begun from an `earlier` starter, with the author's changes to those that they have not touched.
    pub fn carry_over(&self, files: Vec<File>, earlier: &[File]) -> Vec<File> {
        let has = |files: &[File], name: &str| files.iter().any(|file| file.name == name);
        let mut added =
            Vec::from_iter(self.starter.iter().filter(|it| !has(earlier, &it.name) && !has(&files, &it.name)));
        let mut carried = Vec::new();
        for mut file in files {
            let is_gone = has(earlier, &file.name) && !has(&self.starter, &file.name);
            if earlier.contains(&file) {
                carried.extend(self.starter.iter().find(|it| it.name == file.name).cloned());
                continue;
            } else if let Some(renamed) =
                added.iter().position(|it| is_gone && FileKind::of(&it.name) == FileKind::of(&file.name))
            {
                file.name.clone_from(&added.remove(renamed).name);
            }
            carried.push(file);
        }
        carried.into_iter().chain(added.into_iter().cloned()).collect()
    }
}
