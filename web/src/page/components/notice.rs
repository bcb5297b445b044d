//! One message about the page itself, with the way out of it.

use yew::prelude::*;

use super::icon;
use crate::intent::{Intent, Send, on};
use crate::playground::Notice;

pub fn notice(notice: Option<&Notice>, send: &Send) -> Html {
    html! { <div class="notices" role="status">{ notice.map(|notice| message(notice, send)) }</div> }
}

fn message(notice: &Notice, send: &Send) -> Html {
    let rerun = Some(("Run again", Intent::Rerun));
    let (text, remedy) = match notice {
        Notice::NoSuchExample(name) => (format!("There is no example called “{name}”. The menu lists them all."), None),
        Notice::Stopped => ("The engine was stopped before it had finished.".into(), rerun),
        Notice::EngineFailed => {
            ("The engine could not load, or ran out of memory on this project. Your text is safe.".into(), rerun)
        }
    };
    html! {
        <div class="notice">
            <p>{ text }</p>
            if let Some((label, intent)) = remedy {
                <button onclick={on(send, intent)}>{ label }</button>
            }
            { icon::button("Dismiss", icon::CLOSE, on(send, Intent::Dismiss)) }
        </div>
    }
}
