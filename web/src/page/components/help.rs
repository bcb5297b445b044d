//! A card of each language's syntax, and the keys.

use yew::prelude::*;

use crate::shortcuts;

const LCC: [(&str, &str); 8] = [
    ("a(role, Me) :: Steps.", "What an agent in a role does"),
    ("m(X) => a(role, You)", "Send a message"),
    ("m(X) <= a(role, You)", "Wait for a message"),
    ("a(other, Me)", "Go on in another role"),
    ("Step <- goal(X)", "Only if the Prolog goal holds"),
    ("fact(X) <- Receive", "Learn from a message"),
    ("then, or, par", "In order, either, or side by side"),
    ("agent ann plays role.", "Cast an agent. Facts below it are its own."),
];

const ACL: [(&str, &str); 8] = [
    ("Initiator: ask(#To)", "The act that opens a protocol"),
    ("permitted #A, say(#B)", "Who may speak next; also obliged"),
    ("if #x > 1 then …", "A rule or statement with a condition"),
    ("x := #y + 1", "Set a variable; # reads one"),
    ("S, R, C", "An act's sender, receivers and content"),
    ("p.obliged S, pay(R)", "A lasting commitment"),
    ("Ann, Ben, ask, null, 1", "In a script: an act, in conversation 1"),
    ("time 5", "In a script: set the clock"),
];

pub fn help() -> Html {
    let sections: [(_, &[_]); 3] = [("LCC", &LCC), ("ACL specifications", &ACL), ("Keys", &shortcuts::LEGEND)];
    html! {
        for (title, entries) in sections {
            <h3>{ title }</h3>
            <dl>
                for (written, meaning) in entries {
                    <div><dt><code>{ *written }</code></dt><dd>{ *meaning }</dd></div>
                }
            </dl>
        }
    }
}
