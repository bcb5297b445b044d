//! Which of a project's agents people play.

use analysis::table::Table;
use api::class::{Casting, CountedCrowd, Terms};
use api::{File, Options};
use session::game::playable;

use crate::ClassError;

/// The project is the journal's first record, and a NATS server takes a megabyte unless it is told otherwise.
const MOST_BYTES: usize = 400_000;

/// The project as it is played, and its seats in the order in which players take them.
pub(crate) struct Cast {
    pub(crate) files: Vec<File>,
    pub(crate) table: Table,
    pub(crate) seats: Vec<String>,
}

fn table_of(files: &[File]) -> Result<Table, ClassError> {
    if files.iter().map(|file| file.text.len()).sum::<usize>() > MOST_BYTES {
        return Err(ClassError::LargeProject);
    }
    Table::measured(files).map_err(ClassError::Source)
}

pub fn casting(title: String, files: Vec<File>) -> Result<Casting, ClassError> {
    let table = table_of(&files)?;
    let (agents, mut crowds) = (playable(table.model(), Options::default()), project::crowds(&files));
    crowds.retain(|crowd| crowd.agents.iter().all(|it| agents.contains(it)));
    Ok(Casting { title, agents, crowds, has_clock: table.model().has_time(), files })
}

fn crowd(files: &[File], role: &str) -> Result<CountedCrowd, ClassError> {
    project::crowds(files).into_iter().find(|it| it.role == role).ok_or_else(|| ClassError::NoCrowd(role.into()))
}

impl Cast {
    /// A crowd never shrinks, since a protocol may need as many as it has. Programs play any that are left over.
    pub(crate) fn for_players(terms: &Terms, players: usize) -> Result<Cast, ClassError> {
        let (mut files, mut seats) = (terms.files.clone(), terms.seats.clone());
        let mut table = table_of(&files)?;
        if let Some(role) = &terms.grows {
            let mut own = crowd(&files, role)?;
            seats.retain(|seat| !own.agents.contains(seat));
            let wanted = players.saturating_sub(seats.len());
            if wanted > own.agents.len() {
                files = project::with_param(&files, &own.param, &wanted.to_string())?;
                table = table_of(&files)?;
                own = crowd(&files, role)?;
            }
            seats.extend(own.agents);
        }
        if seats.is_empty() {
            return Err(ClassError::NoSeats);
        }
        table.game(Options::default(), &seats)?;
        Ok(Cast { files, table, seats })
    }
}
