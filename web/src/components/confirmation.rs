//! A question that the person must answer before the page goes on.

use yew::prelude::*;

use super::dialog::Dialog;
use crate::intent::{Intent, Send, on};
use crate::question::Question;

pub fn confirmation(Question { title, words, verb }: &Question, send: &Send) -> Html {
    html! {
        <Dialog title={*title} onclose={on(send, Intent::Answer(false))}>
            <section>
                <p>{ words }</p>
                <p class="choices">
                    <button onclick={on(send, Intent::Answer(false))}>{ "Cancel" }</button>
                    <button class="primary" onclick={on(send, Intent::Answer(true))}>{ *verb }</button>
                </p>
            </section>
        </Dialog>
    }
}
