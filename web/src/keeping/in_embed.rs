//! An embed's one draft, which the page around it also keeps if that has our script.

use api::Snapshot;

use super::storage::Local;
use super::{Keeper, bin_other_version, drafts, lessons};
use crate::embed::Embed;
use crate::host;
use crate::playground::{Notice, Playground};

impl Keeper {
    /// The same embed always has the same draft, so a reader who comes back finds their edits.
    pub(super) fn open_embedded(
        &mut self,
        embed: &Embed,
        linked: Result<Snapshot, Notice>,
        playground: &mut Playground,
    ) -> Result<(), Notice> {
        let mut snapshot = host::blocks().unwrap_or(linked)?;
        embed.direct(&mut snapshot.moment);
        let (lesson, (id, aliases)) = (lessons::draft_of(&snapshot).unwrap_or_default(), host::draft_ids(embed));
        let id = id + &lesson;
        aliases.into_iter().for_each(|alias| self.drafts.rehouse(&(alias + &lesson), &id));
        let passed = lessons::name_of(&snapshot).map(|name| format!("{}{name}", lessons::PASSED));
        let keys = [format!("{}{id}", drafts::PREFIX)].into_iter().chain(passed).collect();
        let originals = snapshot.files.clone();
        let draft = self.resume(id, snapshot);
        playground.open(draft, Some(originals));
        Local::keep_with_host(keys, self.hear_host.clone());
        Ok(())
    }

    /// The host's version opens, unless the frame has one of its own. Then the host's can be recovered.
    pub fn take_hosts_version(&mut self, playground: &mut Playground) {
        let has_own = self.drafts.held().is_some();
        match self.drafts.catch_up() {
            Some(_) if !has_own => self.arrive(playground),
            Some(other) => {
                bin_other_version(other, playground);
                self.save(playground);
            }
            None if self.drafts.is_held_unsaved() => self.save(playground),
            None => {}
        }
    }
}
