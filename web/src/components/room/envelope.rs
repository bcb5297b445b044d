//! What is in an envelope.

use api::room::Opened;
use api::view::ClauseLine;
use yew::prelude::*;

use crate::components::agents::draw_line;
use crate::components::dialog::Dialog;
use crate::components::parts::{term, tint};
use crate::intent::{Send, on};
use crate::room::RoomIntent;

pub fn envelope(opened: &Opened, agents: &[String], send: &Send) -> Html {
    let fields = [
        ("Interaction", opened.interaction.clone()),
        ("Message", opened.message.clone()),
        ("Recipient", opened.recipients.join(", ")),
        ("In the role", opened.role.clone()),
        ("Sender", opened.sender.clone()),
        ("Sender's roles", opened.sender_roles.clone()),
        ("Conversation", opened.conversation.clone()),
        ("Common knowledge added", opened.common.clone()),
    ];
    let clause = |(agent, lines): &(usize, Vec<ClauseLine>)| {
        html! {
            <ol class="card clause tinted" style={tint(Some(*agent))}>
                { for lines.iter().map(|line| draw_line(&ClauseLine { span: None, ..line.clone() }, send)) }
                if lines.is_empty() {
                    <li class="hint">{ format!("{} has finished.", agents.get(*agent).map_or("", String::as_str)) }</li>
                }
            </ol>
        }
    };
    html! {
        <Dialog title="Envelope" onclose={on(send, RoomIntent::Envelope(None))}>
            <section>
                <dl class="envelope">
                    for (name, value) in fields {
                        <dt>{ name }</dt><dd><code>{ term(&value) }</code></dd>
                    }
                </dl>
            </section>
            <section>
                <h3>{ "Clause store" }</h3>
                if let Some(store) = &opened.store {
                    <p>{ "What each agent that has moved has still to do. No tab keeps this between messages." }</p>
                    if opened.is_narrowed {
                        <p class="hint">{ "The other agents' clauses are hidden from this tab." }</p>
                    }
                    { for store.iter().map(clause) }
                } else {
                    <p>{ "None. Under Method 1 each agent's clause stays in its own tab." }</p>
                }
            </section>
            <section>
                <h3>{ "Protocol " }<code>{ &opened.protocol_hash }</code></h3>
                if let Some(text) = &opened.protocol {
                    <pre tabindex="0">{ text }</pre>
                } else if opened.is_narrowed {
                    <p>{ "Its text may hold what others know, so in this tab a hash stands for it." }</p>
                } else {
                    <p>{ "The recipient has had its text already, so this hash stands for it." }</p>
                }
            </section>
        </Dialog>
    }
}
