//! Messages about the page itself, each with the way out of it.

use share::Unreadable;
use yew::prelude::*;

use super::icon;
use super::parts::prose;
use crate::intent::{Filing, Intent, Send, on};
use crate::playground::Notice;

pub fn notices(notice: Option<&Notice>, has_update: bool, has_moved: bool, send: &Send) -> Html {
    let remedy = |notice: &Notice| match notice {
        Notice::Stopped | Notice::EngineFailed => Some(("Run again", Intent::Rerun)),
        _ => None,
    };
    let is_refusal = matches!(notice, Some(Notice::BadLink(_) | Notice::BadDraft(_)));
    let update = || {
        let words = "A new release of Colloquy is ready. Reloading keeps your work.".into();
        message(words, Some(("Reload", Filing::TakeUpdate.into())), Intent::OfferUpdate(false), send)
    };
    let moved = || {
        let words =
            "This site has moved, and your projects do not follow by themselves. Open their download there.".into();
        message(words, Some(("Download them and go", Filing::FollowMove.into())), Intent::OfferMove(false), send)
    };
    html! {
        <div class={classes!("notices", is_refusal.then_some("refused"))} role="status">
            { notice.map(|notice| message(words(notice), remedy(notice), Intent::Dismiss, send)) }
            { has_update.then(update) }
            { has_moved.then(moved) }
        </div>
    }
}

pub fn words(notice: &Notice) -> Html {
    match notice {
        Notice::BadLink(error) => prose(&error.to_string()),
        Notice::BadDraft(None) => {
            "This address names a draft that is not in this browser. If you have a download of it, open that under My projects. \
             To pass a project on, use its Share button.".into()
        }
        Notice::BadDraft(Some(Unreadable::Damaged)) => "This draft is damaged, and has been left as it is.".into(),
        Notice::BadDraft(Some(Unreadable::Newer)) => {
            "This draft is from a newer release. Reload while online to get that.".into()
        }
        Notice::Copied(title) => {
            format!("Another tab or embed has changed this project, so your version is now “{title}”.").into()
        }
        Notice::Binned => {
            "Another version of this project was kept, perhaps by another tab. Recover, under the file tabs, has it.".into()
        }
        Notice::Said(message) => prose(message),
        Notice::Stopped => "The engine was stopped before it had finished.".into(),
        Notice::EngineFailed => {
            "The engine could not load, or ran out of memory on this project. Your text is safe.".into()
        }
    }
}

fn message(words: Html, remedy: Option<(&str, Intent)>, dismiss: Intent, send: &Send) -> Html {
    html! {
        <div class="notice">
            <p>{ words }</p>
            if let Some((label, intent)) = remedy {
                <button onclick={on(send, intent)}>{ label }</button>
            }
            { icon::button("Dismiss", icon::CLOSE, on(send, dismiss)) }
        </div>
    }
}
