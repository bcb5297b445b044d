//! Lets one state stand for all those that differ from it only in the names of interchangeable agents.
//!
//! Each agent gets a signature from what the state says of it, and each group is sorted by that. Agents that the
//! signatures cannot tell apart keep their order, so two states that stand for each other may both be kept. That costs
//! time, and no truth.

use model::{AgentSet, Shape, agents_in};
use rustc_hash::FxHashMap;

use super::{PartsSpace, Survey};
use crate::subject::Reducible;
use crate::{IndexMap, IndexSet, intern};

pub(super) struct Symmetry {
    groups: Vec<Vec<usize>>,
    pub(super) members: AgentSet,
    /// For each agent, the first of its group, or else itself.
    pub(super) leaders: Vec<usize>,
    texts: IndexSet<Box<str>>,
    /// An item's text, and which of its names are the same.
    item_keys: IndexSet<Box<[u32]>>,
    /// By agent and letter.
    letters: Vec<Vec<Option<Item>>>,
    utterances: Vec<Option<Item>>,
    /// What a value is but for its names, with a hash of the place of each of those.
    outlines: IndexMap<Box<[u32]>, Box<[u64]>>,
    /// By field and value.
    forms: Vec<Vec<Option<Form>>>,
    /// The value that a field, an outline and its names make.
    values: FxHashMap<Box<[AgentSet]>, u32>,
    signatures: Vec<u64>,
    /// Where the latest state's agents went.
    pub(super) places: Vec<usize>,
    key: Vec<AgentSet>,
}

/// A fact, a letter, an utterance or what an agent has still to do.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    /// Its own number, then whatever else its place in a mailbox or a history says.
    key: [u32; 3],
    names: Vec<AgentSet>,
}

/// A local state, a mailbox or a history.
struct Form {
    outline: u32,
    names: Box<[AgentSet]>,
}

fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 31).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

fn remembered<T>(table: &mut Vec<Option<T>>, number: u32) -> &mut Option<T> {
    table.resize_with(table.len().max(number as usize + 1), || None);
    &mut table[number as usize]
}

impl Symmetry {
    pub(super) fn new(groups: Vec<Vec<usize>>, agents: usize) -> Symmetry {
        let mut leaders = Vec::from_iter(0..agents);
        groups.iter().for_each(|group| group.iter().for_each(|agent| leaders[*agent] = group[0]));
        Symmetry {
            members: groups.iter().flatten().fold(0, |set, agent| set | 1 << agent),
            groups,
            leaders,
            texts: IndexSet::default(),
            item_keys: IndexSet::default(),
            letters: vec![Vec::new(); agents],
            utterances: Vec::new(),
            outlines: IndexMap::default(),
            forms: Vec::from_iter((0..2 * agents + 2).map(|_| Vec::new())),
            values: FxHashMap::default(),
            signatures: vec![0; agents + 1],
            places: (0..agents).collect(),
            key: Vec::new(),
        }
    }

    pub(super) fn is_member(&self, agent: usize) -> bool {
        agent < AgentSet::BITS as usize && self.members >> agent & 1 == 1
    }

    /// Turns a state into the one that stands for it. None if the names have turned out to matter.
    pub(super) fn settle<P: Reducible>(
        &mut self,
        values: &mut Vec<u32>,
        space: &mut PartsSpace<P>,
        survey: &mut Survey<P>,
    ) -> Option<()> {
        if self.groups.is_empty() {
            return Some(());
        }
        self.learn_forms(values, space, survey)?;
        self.signatures.fill(0);
        let has_links = self.sign(values, &[]);
        if has_links {
            self.sign(values, &self.signatures.clone());
        }
        for group in &self.groups {
            let mut sorted = group.clone();
            sorted.sort_by_key(|agent| self.signatures[*agent]);
            sorted.into_iter().zip(group).for_each(|(agent, place)| self.places[agent] = *place);
        }
        let places = std::mem::take(&mut self.places);
        let renamed = self.rename(values, &places, space, survey);
        self.places = places;
        renamed
    }

    /// Adds to each signature. `earlier` are those of a first round, by which this one tells what surrounds an agent.
    /// It says whether one member's pieces name another, without which a second round would tell nothing more.
    fn sign(&mut self, values: &[u32], earlier: &[u64]) -> bool {
        let mut has_links = false;
        let of = |agent: usize| earlier.get(agent).copied().unwrap_or(0);
        for (field, (forms, value)) in self.forms.iter().zip(values).enumerate() {
            let Some(Some(Form { outline, names })) = forms.get(*value as usize) else { continue };
            // The history's owner is one past the last agent.
            let (owner, is_mail) = (field / 2, field as u64 % 2);
            let salt = mix(2 * self.leaders.get(owner).copied().unwrap_or(owner) as u64 + is_mail);
            let (salt, mut own) = (if self.is_member(owner) { salt ^ of(owner) } else { salt }, u64::from(*outline));
            has_links |= self.is_member(owner) && !names.is_empty();
            for (set, place) in names.iter().zip(&self.outlines[*outline as usize]) {
                let mark = mix(salt ^ place);
                for agent in agents_in(*set) {
                    self.signatures[agent] = self.signatures[agent].wrapping_add(mark);
                    own = own.wrapping_add(if earlier.is_empty() { 0 } else { mix(place ^ of(agent)) });
                }
            }
            self.signatures[owner] = self.signatures[owner].wrapping_add(mix(own ^ is_mail << 63));
        }
        has_links
    }

    /// `places` gives, by position, the agent whose name and pieces each takes.
    pub(super) fn rename<P: Reducible>(
        &mut self,
        values: &mut Vec<u32>,
        places: &[usize],
        space: &mut PartsSpace<P>,
        survey: &mut Survey<P>,
    ) -> Option<()> {
        let moved = places.iter().enumerate().filter(|(agent, place)| agent != *place);
        let moved = moved.fold(0, |set: AgentSet, (agent, _)| set | 1 << agent);
        if moved == 0 {
            return Some(());
        }
        self.learn_forms(values, space, survey)?;
        let mut renamed = values.clone();
        for (field, &value) in values.iter().enumerate() {
            let target = places.get(field / 2).map_or(field, |place| 2 * place + field % 2);
            let Some(Some(Form { outline, names })) = self.forms[field].get(value as usize) else { continue };
            let image = |set: &AgentSet| agents_in(set & moved).fold(set & !moved, |set, it| set | 1 << places[it]);
            self.key.clear();
            self.key.push((target as AgentSet) << 32 | AgentSet::from(*outline));
            self.key.extend(names.iter().map(image));
            if target == field && self.key[1..].iter().eq(names) {
                continue;
            }
            renamed[target] = self.values.get(&self.key[..]).copied().unwrap_or_else(|| {
                let value = work_out_renaming((field, value), places, space, survey);
                *self.values.entry(self.key[..].into()).or_insert(value)
            });
        }
        *values = renamed;
        Some(())
    }

    fn learn_forms<P: Reducible>(&mut self, values: &[u32], space: &PartsSpace<P>, survey: &Survey<P>) -> Option<()> {
        let world = values.len() - 2;
        for (field, &value) in values.iter().enumerate().filter(|(field, _)| *field != world) {
            if !matches!(self.forms[field].get(value as usize), Some(Some(_))) {
                let items = self.items(field, value, space, survey)?;
                *remembered(&mut self.forms[field], value) = Some(self.form(items));
            }
        }
        Some(())
    }

    #[cold]
    fn items<P: Reducible>(
        &mut self,
        field: usize,
        value: u32,
        space: &PartsSpace<P>,
        survey: &Survey<P>,
    ) -> Option<Vec<Item>> {
        let (subject, members, owner) = (&*space.subject, self.members, field / 2);
        let Some(agent) = space.agents.get(owner) else {
            let item = |(utterance, times, rank)| {
                if remembered(&mut self.utterances, utterance).is_none() {
                    let shape = subject.utterance_shape(survey.judge.chronicle.term(utterance), members)?;
                    self.utterances[utterance as usize] = Some(self.item(shape, owner));
                }
                self.utterances[utterance as usize].clone().map(|it| Item { key: [it.key[0], times, rank], ..it })
            };
            return survey.judge.histories[value as usize].records().map(item).collect();
        };
        if field.is_multiple_of(2) {
            let shapes = subject.local_shapes(owner, agent.local(value), members)?;
            return Some(shapes.into_iter().map(|shape| self.item(shape, owner)).collect());
        }
        let mut items = Vec::new();
        for (place, &letter) in agent.mail.lanes_of(value).flat_map(|lane| (0..).zip(lane)) {
            if remembered(&mut self.letters[owner], letter).is_none() {
                let shape = subject.letter_shape(agent.letter(letter)?, members)?;
                self.letters[owner][letter as usize] = Some(self.item(shape, owner));
            }
            items.extend(
                self.letters[owner][letter as usize].clone().map(|it| Item { key: [it.key[0], place, 0], ..it }),
            );
        }
        Some(items)
    }

    fn item(&mut self, Shape { text, agents }: Shape, owner: usize) -> Item {
        const NOBODY: u32 = u32::MAX;
        const OWNER: u32 = u32::MAX - 1;
        let (mut key, mut names) = (vec![intern(&mut self.texts, &text[..])], IndexSet::default());
        key.extend(agents.into_iter().map(|set| match set {
            0 => NOBODY,
            _ if self.is_member(owner) && set == 1 << owner => OWNER,
            _ => names.insert_full(set).0 as u32,
        }));
        Item { key: [intern(&mut self.item_keys, &key[..]), 0, 0], names: names.into_iter().collect() }
    }

    /// Items have no order. Those that differ only in their one name are made into one, with the set of those names.
    fn form(&mut self, mut items: Vec<Item>) -> Form {
        let has_one_name = |item: &Item| matches!(item.names[..], [set] if set.is_power_of_two());
        items.sort_by(|one, other| {
            (one.key, !has_one_name(one), &one.names).cmp(&(other.key, !has_one_name(other), &other.names))
        });
        let (mut outline, mut names, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for alike in items.chunk_by(|one, other| one.key == other.key && has_one_name(one) && has_one_name(other)) {
            let Item { key, names: own } = &alike[0];
            let is_merged = has_one_name(&alike[0]);
            outline.extend(key.iter().copied().chain([u32::from(is_merged)]));
            let hash = key.iter().fold(0, |hash, word| mix(hash ^ u64::from(*word)));
            places.extend((0..own.len() as u64).map(|place| mix(hash ^ place)));
            if is_merged {
                names.push(alike.iter().fold(0, |set, item| set | item.names[0]));
            } else {
                names.extend(own);
            }
        }
        let outline = self.outlines.insert_full(outline.into(), places.into()).0 as u32;
        Form { outline, names: names.into() }
    }
}

#[cold]
fn work_out_renaming<P: Reducible>(
    (field, value): (usize, u32),
    places: &[usize],
    space: &mut PartsSpace<P>,
    survey: &mut Survey<P>,
) -> u32 {
    let (subject, owner) = (space.subject.clone(), field / 2);
    let Some(&place) = places.get(owner) else {
        let judge = &mut survey.judge;
        let renamed =
            judge.chronicle.renamed(&judge.histories[value as usize], |it| subject.renamed_utterance(it, places));
        return space.count_history(judge.histories.insert_full(renamed).0 as u32);
    };
    let agent = &space.agents[owner];
    if field.is_multiple_of(2) {
        let local = subject.renamed_local(owner, agent.local(value), places);
        return space.agents[place].number_local(&subject, subject.local_key(place, &local), local);
    }
    let letters = agent.mail.letters(value).iter().filter_map(|letter| agent.letter(*letter));
    let letters = Vec::from_iter(letters.map(|letter| subject.renamed_letter(letter, places)));
    space.agents[place].number_mail(&subject, &letters)
}
