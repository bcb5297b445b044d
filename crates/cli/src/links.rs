//! `share` and `unshare`.

use std::io;
use std::io::Read;
use std::path::Path;

use api::course::Material;
use api::{MAX_PROJECT_BYTES, Moment, Options, Problem, Replay, Snapshot};
use share::{SAFE_LINK_LENGTH, folder_of, write_link, write_material_link};

use crate::arguments::Project;
use crate::error::{Error, cannot};
use crate::stderr;
use crate::writing::{texts, write_all};
use crate::{files, settings};

pub(crate) fn read(project: &Project) -> Result<Material, Error> {
    if let [folder] = &project.paths[..]
        && let Some(course) = files::read_course(folder)?
    {
        return project.set.is_empty().then_some(Material::Course(course)).ok_or(Error::RunOfACourse);
    }
    let mut snapshot = files::read_shared(&project.paths)?;
    snapshot.files = settings::apply(snapshot.files, &project.set)?;
    if snapshot.files.iter().map(|file| file.text.len()).sum::<usize>() > MAX_PROJECT_BYTES {
        return Err(Error::LargeProject);
    }
    Ok(Material::Project(snapshot.into()))
}

pub(crate) fn play_from_the_start(Snapshot { moment, .. }: &mut Snapshot, Replay { options, choices }: Replay) {
    *moment = Moment { options, choices, cursor: 0, plays: true, ..*moment };
}

/// None if the run is too long for a link.
pub(crate) fn of_run(files: &[api::File], run: Replay) -> Option<String> {
    share::write_run_link("", &files::bare(files), run).ok()
}

pub(crate) fn share(material: &Material, base: Option<&str>) -> Result<String, Error> {
    let base = base.and_then(|base| base.split('#').next()).unwrap_or_default();
    let link = match material {
        Material::Project(snapshot) => format!("{base}{}", write_link(snapshot)?),
        Material::Course(_) => format!("{base}{}", write_material_link(material)?),
    };
    if material.snapshots().iter().any(|it| project::check(&it.files).iter().any(Problem::is_error)) {
        stderr::say("warning: the project has errors, which `colloquy check` lists.");
    }
    if link.len() > SAFE_LINK_LENGTH {
        stderr::say(format_args!(
            "warning: the link has {} characters, and some programs cut one after {SAFE_LINK_LENGTH}.",
            link.len()
        ));
    }
    Ok(link)
}

/// Gives the paths that it wrote, in the project's order.
pub(crate) fn unshare(mut link: String, folder: &Path, overwrites: bool) -> Result<Vec<String>, Error> {
    // Any link that can be opened is shorter, even with line breaks in it.
    const ENOUGH: u64 = 16 * 1024 * 1024;
    if link == "-" {
        link = io::read_to_string(io::stdin().take(ENOUGH)).map_err(cannot("read the link"))?;
    }
    let snapshot = match files::read_link(&link)? {
        Material::Project(snapshot) => snapshot,
        course => return write_all(&texts(folder_of(&course)), folder, overwrites),
    };
    let (moment, paths) = (&snapshot.moment, write_all(&texts(snapshot.sources()), folder, overwrites)?);
    if !moment.choices.is_empty() || moment.options != Options::default() {
        stderr::say("note: the link also holds chosen moves or options, which are not in its files.");
    }
    Ok(paths)
}
