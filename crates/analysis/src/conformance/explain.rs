//! Says what an agent could have sent, why it could not send what it did, and what it still owes.

use layer::Sayable;
use lcc::{Finding, Inquiry, Lcc, LocalState, LoggedSend, Parcel, Sends};
use logic::Term;
use model::{Model, Note};
use project::State;

use super::line::{Setting, without_unlogged};

const MOST_LISTED: usize = 8;
const MOST_REASONS: usize = 4;

/// One place where an agent that is followed apart could stand.
pub(super) struct Standing {
    pub(super) local: LocalState,
    pub(super) mail: Vec<Parcel>,
    pub(super) now: u64,
}

pub(super) enum Whereabouts {
    Apart(Vec<Standing>),
    Whole(Vec<State>),
}

/// An LCC agent, wherever it could be.
pub(super) struct Suspect<'a> {
    pub(super) lcc: &'a Lcc,
    pub(super) setting: &'a Setting,
    pub(super) agent: usize,
    pub(super) whereabouts: Whereabouts,
}

impl Suspect<'_> {
    fn follow(&self, inquiry: Inquiry, visit: &mut dyn FnMut(Finding)) {
        match &self.whereabouts {
            Whereabouts::Apart(all) => {
                all.iter().for_each(|it| _ = self.lcc.follow_apart((&it.local, &it.mail), it.now, inquiry, visit))
            }
            Whereabouts::Whole(all) => {
                all.iter().filter_map(State::private).for_each(|it| _ = self.lcc.follow(it, inquiry, visit))
            }
        }
    }

    fn sending<'a>(&'a self, sends: Sends<'a>) -> Inquiry<'a> {
        let mut inquiry = self.setting.inquiry(self.agent, None, sends);
        (inquiry.expectation.receives, inquiry.expectation.silent_steps) = (false, false);
        inquiry
    }

    pub(super) fn sayable(&self) -> Vec<Sayable> {
        let (mut all, mut unsettled, mut open) = (Vec::<Sayable>::new(), Vec::new(), Vec::new());
        self.follow(self.sending(Sends::Any), &mut |finding| {
            let step = match finding {
                Finding::Step(_, step) => step,
                Finding::Unsettled(send) => return unsettled.push(send),
                _ => return,
            };
            let Some((_, to)) = step.parcel().filter(|_| !step.is_silent()) else { return };
            let (message, to) = (
                self.lcc.event(&step, api::view::TERM_WIDTH).subject,
                model::list(to.iter().map(|it| self.lcc.name(*it))),
            );
            let conversation = step.conversation().filter(|_| self.setting.names_conversations);
            let to = conversation.map_or(to.clone(), |it| {
                if it == Term::atom(lcc::UNNAMED_CONVERSATION) {
                    format!("{to} in a new conversation")
                } else {
                    format!("{to} in `{it}`")
                }
            });
            let span = self.lcc.span(&step);
            // One with an open value covers those with a guess for it.
            if let Some(message) = without_unlogged(&message) {
                all.retain(|it| it.span != span);
                open.push(span);
                all.push(Sayable { message, to, span });
            } else if all.len() < MOST_LISTED
                && !open.contains(&span)
                && all.iter().all(|it| (&it.message, &it.to) != (&message, &to))
            {
                all.push(Sayable { message, to, span });
            }
        });
        // A test that fails for want of a value might pass with one.
        for send in unsettled {
            all.extend((all.len() < MOST_LISTED && all.iter().all(|it| it.span != send.span)).then_some(send));
        }
        all
    }

    fn reasons(&self, inquiry: Inquiry) -> Vec<Note> {
        let mut all = Vec::new();
        self.follow(Inquiry { wants_reasons: true, ..inquiry }, &mut |finding| match finding {
            Finding::Blocked(note) | Finding::Error(note) if all.len() < MOST_REASONS && !all.contains(&note) => {
                all.push(note)
            }
            _ => {}
        });
        all
    }

    /// What stands in the way of a send that has the line's form.
    pub(super) fn objections(&self, logged: &LoggedSend) -> Vec<Note> {
        self.reasons(Inquiry { next_line: Some(logged), ..self.sending(Sends::Only(logged)) })
    }

    /// Why it can send nothing.
    pub(super) fn waits(&self) -> Vec<Note> {
        self.reasons(self.setting.inquiry(self.agent, None, Sends::Any))
    }

    /// The fewest letters that it can be left with, if each place where it could stand has some.
    pub(super) fn unread(&self) -> Vec<Parcel> {
        let mails: Vec<_> = match &self.whereabouts {
            Whereabouts::Apart(all) => all.iter().map(|it| it.mail.clone()).collect(),
            Whereabouts::Whole(all) => {
                all.iter().filter_map(|it| Some(it.private()?.split().swap_remove(self.agent).1)).collect()
            }
        };
        mails.into_iter().min_by_key(Vec::len).unwrap_or_default()
    }

    /// Whether some place where it could stand is one where a run could end.
    pub(super) fn may_stop(&self) -> bool {
        match &self.whereabouts {
            Whereabouts::Apart(all) => all.iter().any(|it| it.mail.is_empty() && self.lcc.rests(self.agent, &it.local)),
            Whereabouts::Whole(all) => all.iter().filter_map(State::private).any(|it| {
                let (local, mail) = &it.split()[self.agent];
                mail.is_empty() && self.lcc.rests(self.agent, local)
            }),
        }
    }
}

/// As in "`pay(3)` to shop, or `leave` to shop".
pub(super) fn alternatives(all: &[Sayable]) -> String {
    Vec::from_iter(all.iter().map(|it| format!("`{}` to {}", it.message, it.to))).join(", or ")
}
