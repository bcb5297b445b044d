//! The state of an exercise: its text, and how its checks last went.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use api::marking::{Mark, Strength};
use api::page::Candidate;
use api::{Exercise, File, Json, Snapshot};

use crate::analysis::{Attempt, Status};

const TEMPLATE: &str = include_str!("template.md");

const UNNAMED: &str = "My exercise";

pub struct Coursework {
    pub exercise: Rc<Exercise>,
    pub marking: Option<(Candidate, Attempt<Rc<[Mark]>>)>,
    /// What came of the marking, if that was of changes to the solution.
    pub strength: Option<Json<Strength>>,
    /// The check whose failing run is on screen in place of the project's own.
    pub trial: Option<usize>,
    /// Tells this from any other that has been opened.
    pub id: u32,
}

impl Coursework {
    pub fn new(exercise: Exercise) -> Coursework {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Coursework { exercise: exercise.into(), marking: None, strength: None, trial: None, id }
    }

    /// A new exercise, which starts from a project's files. Its solution is a copy of the protocol, for the author to change.
    pub fn begin(files: Vec<File>) -> Snapshot {
        let mut snapshot = Snapshot { title: UNNAMED.into(), ..Snapshot::of_files(files) };
        let File { name, text } = &snapshot.files[snapshot.moment.file];
        let block = format!("```{} file={name}\n{}\n```", api::extension(name).unwrap_or_default(), text.trim_end());
        snapshot.exercise = Some(Exercise { text: TEMPLATE.replace("{{solution}}", &block), ..Exercise::default() });
        snapshot
    }

    /// Until its author names the draft, others know it by its heading.
    pub fn title_for_others(&self, title: &str) -> Option<String> {
        let heading = self.exercise.text.lines().find_map(|line| line.strip_prefix("# "))?;
        title.starts_with(UNNAMED).then(|| heading.trim().into())
    }

    pub fn is_marking(&self) -> bool {
        self.marking.as_ref().is_some_and(|(_, attempt)| attempt.is_working())
    }

    pub fn marks(&self) -> &[Mark] {
        match &self.marking {
            Some((_, Attempt { status: Status::Done(marks), .. })) => marks,
            _ => &[],
        }
    }
}
