//! The menu of what the editor can do. `web/ts/assist` carries each out, and binds its keys.

use yew::prelude::*;

use super::icon::{self, icon};
use super::parts::close_menu;
use crate::intent::{Intent, Send};
use crate::shortcuts::{Keys, on_this_system};

/// Each command, its label, its keys, and whether it changes the text.
const COMMANDS: [(&str, &str, Keys, bool); 9] = [
    ("format", "Format", ["Shift Alt F", "⇧ ⌥ F"], true),
    ("canonical", "Use the canonical spelling", ["", ""], true),
    ("fix", "Fix the next problem", ["Ctrl .", "⌘ ."], true),
    ("complete", "Complete", ["Ctrl Space", "⌥ Esc"], true),
    ("explain", "What is this?", ["F1", "fn F1"], false),
    ("follow", "Go to the definition or other end", ["F12", "fn F12"], false),
    ("uses", "Find uses", ["Shift F12", "⇧ fn F12"], false),
    ("rename", "Rename", ["F2", "fn F2"], true),
    ("breakpoint", "Set or clear a breakpoint", ["F9", "fn F9"], false),
];

#[derive(Properties, PartialEq)]
pub struct Props {
    pub is_read_only: bool,
    pub send: Send,
}

#[component]
pub fn Commands(Props { is_read_only, send }: &Props) -> Html {
    let item = |(command, label, keys, _): (&'static str, &str, Keys, bool)| {
        let onclick = send.reform(move |event| {
            close_menu(&event);
            Intent::Command(command)
        });
        html! { <button class="quiet" {onclick}>{ label }<kbd aria-hidden="true">{ on_this_system(keys) }</kbd></button> }
    };
    html! {
        <>
            <button class="icon-button" popovertarget="commands" aria-label="Code" title="Code: format, rename and more">
                { icon(icon::CODE) }
            </button>
            <div id="commands" popover="auto">
                { for COMMANDS.into_iter().filter(|(.., writes)| !(*is_read_only && *writes)).map(item) }
            </div>
        </>
    }
}
