//! A modal dialog, which is open for as long as it is drawn.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::icon;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub title: &'static str,
    pub onclose: Callback<Event>,
    pub children: Html,
}

#[component]
pub fn Dialog(Props { title, onclose, children }: &Props) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| drop(dialog.cast().map(|dialog: HtmlDialogElement| dialog.show_modal())));
    // Closing it, not removing it, gives the focus back to the button that opened it.
    let close = {
        let dialog = dialog.clone();
        Callback::from(move |_| drop(dialog.cast().inspect(|dialog: &HtmlDialogElement| dialog.close())))
    };
    html! {
        <dialog aria-label={*title} ref={dialog} {onclose}>
            <h2>{ *title }</h2>
            { children.clone() }
            { icon::button("Close", icon::CLOSE, close) }
        </dialog>
    }
}
