//! The words that the languages define, read from `glossary.txt`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::kinds::{Dialect, Slot, Sort};

pub(super) struct Entry {
    /// With its arguments, as in `member(Item, List)`.
    pub(super) form: &'static str,
    pub(super) name: &'static str,
    pub(super) parameters: Vec<&'static str>,
    pub(super) meaning: &'static str,
    /// A page of the manual, and perhaps `#` and a heading.
    pub(super) page: &'static str,
    snippet: Option<&'static str>,
    dialects: Vec<Dialect>,
    slots: Vec<Slot>,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let (mut entries, mut heading) = (Vec::new(), (Vec::new(), Vec::new(), ""));
    for line in include_str!("glossary.txt").lines().filter(|line| !line.starts_with("# ")) {
        if let Some((dialects, rest)) = line.strip_prefix('[').and_then(|line| line.split_once("] ")) {
            let (slots, page) = rest.rsplit_once(' ').expect("a heading has slots and a page");
            heading = (dialects.split(' ').map(dialect).collect(), slots.split(' ').map(slot).collect(), page);
        } else if let Some((form, rest)) = line.split_once(" :: ") {
            let (meaning, snippet) = rest.split_once(" :: ").map_or((rest, None), |(one, two)| (one, Some(two)));
            let call = form.strip_suffix(')').and_then(|call| call.split_once('('));
            let (name, parameters) = call.map_or((form, Vec::new()), |(name, rest)| (name, rest.split(", ").collect()));
            let (dialects, slots, page) = heading.clone();
            entries.push(Entry { form, name, parameters, meaning, page, snippet, dialects, slots });
        }
    }
    entries
});

static BY_NAME: LazyLock<FxHashMap<&str, Vec<&Entry>>> = LazyLock::new(|| {
    let mut by_name = FxHashMap::<_, Vec<_>>::default();
    ENTRIES.iter().for_each(|entry| by_name.entry(entry.name).or_default().push(entry));
    by_name
});

fn dialect(word: &str) -> Dialect {
    match word {
        "lcc" => Dialect::Lcc,
        "ei" => Dialect::Institution,
        "ops" => Dialect::Operations,
        "acl" => Dialect::Acl,
        "acts" => Dialect::Acts,
        _ => unreachable!("the glossary names the dialect `{word}`"),
    }
}

fn slot(word: &str) -> Slot {
    match word {
        "item" => Slot::Item,
        "step" => Slot::Step,
        "goal" => Slot::Goal,
        "joiner" => Slot::Joiner,
        "value" => Slot::Value,
        "setting" => Slot::Setting,
        "operation" => Slot::Operation,
        "rule" => Slot::Rule,
        "statement" => Slot::Statement,
        "template" => Slot::Template,
        "agent" => Slot::Name(Sort::Agent),
        "scene" => Slot::Name(Sort::Scene),
        "social" => Slot::Name(Sort::Social),
        _ => unreachable!("the glossary names the slot `{word}`"),
    }
}

pub(super) fn entries(dialect: Dialect, slot: Slot) -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter().filter(move |entry| entry.stands_in(dialect, slot))
}

pub(super) fn find(dialect: Dialect, slot: Slot, name: &str, arity: usize) -> Option<&'static Entry> {
    BY_NAME.get(name)?.iter().copied().find(|entry| entry.parameters.len() == arity && entry.stands_in(dialect, slot))
}

impl Entry {
    fn stands_in(&self, dialect: Dialect, slot: Slot) -> bool {
        self.dialects.contains(&dialect) && self.slots.contains(&slot)
    }

    pub(super) fn slot_of(&self, argument: usize) -> Slot {
        Slot::Name(match self.parameters.get(argument).copied().unwrap_or_default() {
            "Goal" | "Test" | "Fact" | "Sanctions" => return Slot::Goal,
            "Operation" => return Slot::Operation,
            "Faults" | "Kind" | "Manner" | "Powers" | "Most" => return Slot::Setting,
            "Role" | "Roles" => Sort::Role,
            "Agent" | "Id" | "From" | "To" | "Staff" | "Who" => Sort::Agent,
            "Message" | "Performative" => Sort::Message,
            "Scene" | "Targets" | "Instance" => Sort::Scene,
            "Place" | "Places" => Sort::Place,
            "Transition" => Sort::Transition,
            "Key" => Sort::Key,
            "Param" => Sort::Param,
            "Social" => Sort::Social,
            _ => Sort::Data,
        })
    }

    /// What completing it types, with `${…}` around each part that is left to fill in.
    pub(super) fn snippet(&self, slot: Slot) -> String {
        match self.snippet {
            Some(snippet) => snippet.replace("\\n", "\n").replace("\\t", "\t"),
            None => call_snippet(self.name, &self.parameters) + if slot == Slot::Item { "." } else { "" },
        }
    }
}

pub(super) fn call_snippet(name: &str, parameters: &[&str]) -> String {
    // Fields with one name would be filled in together.
    let field = |(position, parameter)| format!("${{{}:{parameter}}}", position + 1);
    let fields = Vec::from_iter(parameters.iter().enumerate().map(field));
    if fields.is_empty() { name.into() } else { format!("{name}({})", fields.join(", ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[allow(clippy::disallowed_methods)]
    fn each_entry_leads_to_a_heading_of_the_manual() {
        for Entry { page, .. } in &*ENTRIES {
            let (name, anchor) = page.split_once('#').unwrap_or((page, ""));
            let text = std::fs::read_to_string(format!("../../docs/{name}.md")).expect(page);
            let slug =
                |line: &str| Some(line.strip_prefix("## ")?.to_lowercase().replace(' ', "-").replace(['`', '.'], ""));
            assert!(anchor.is_empty() || text.lines().filter_map(slug).any(|slug| slug == anchor), "{page}");
        }
    }
}
