//! Keeps CodeMirror in step with the active file and its marks.

use std::rc::Rc;

use api::view::Watch;
use api::{Problem, Span};
use yew::prelude::*;

use crate::bridge::Bridge;
use crate::intent::Send;
use crate::playground::Reveal;
use crate::project::Document;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub documents: Vec<Document>,
    /// That of the document which is shown. A span names it by this too.
    pub position: usize,
    /// None while the engine has yet to read this text. Until it has, the old marks move with the edits.
    pub problems: Option<Rc<[Problem]>>,
    /// None while the run of this text is awaited. The old lights move likewise.
    pub lit: Option<Vec<Span>>,
    pub unreached: Vec<Span>,
    pub reveal: Option<Reveal>,
    pub watched: Option<(Watch, Vec<String>)>,
    pub command: (u32, &'static str),
    /// Whether the editor's worker has loaded, after which the rest of the editor's help may.
    pub is_checked: bool,
    /// Whether the first run has all that it needs, so that fetching CodeMirror cannot hold it up.
    pub may_load: bool,
    pub is_read_only: bool,
    pub send: Send,
}

pub struct Editor {
    host: NodeRef,
    /// With the properties that it has been given.
    bridge: Option<(Bridge, Option<Props>)>,
}

impl Component for Editor {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Editor>) -> Editor {
        Editor { host: NodeRef::default(), bridge: None }
    }

    fn view(&self, _: &Context<Editor>) -> Html {
        html! { <div class="code" ref={&self.host} /> }
    }

    fn rendered(&mut self, context: &Context<Editor>, _: bool) {
        let (props, Some(host)) = (context.props(), self.host.cast()) else { return };
        let (bridge, given) =
            self.bridge.get_or_insert_with(|| (Bridge::new(&host, props.is_read_only, &props.send), None));
        update(bridge, given.replace(props.clone()).as_ref(), props);
    }
}

fn update(bridge: &Bridge, old: Option<&Props>, new: &Props) {
    let document = &new.documents[new.position];
    let (file, is_here) = (&document.file, |span: &Span| span.file.0 as usize == new.position);
    let as_it_was = |new: &Document| old?.documents.iter().find(|old| old.id == new.id && old.revision != new.revision);
    let mut rewritten = new.documents.iter().filter_map(|new| Some((as_it_was(new)?, new))).peekable();
    if rewritten.peek().is_some() {
        bridge.rewrite(rewritten);
    }
    let same_file = old.filter(|old| {
        let shown = &old.documents[old.position];
        (shown.id, shown.revision, &shown.file.name) == (document.id, document.revision, &file.name)
    });
    if same_file.is_none() {
        bridge.show(document);
    }
    bridge.place(new.position);
    if new.may_load && old.is_none_or(|old| !old.may_load) {
        bridge.load();
    }
    if new.is_checked && old.is_none_or(|old| !old.is_checked) {
        bridge.assist("");
    }
    if old.is_some_and(|old| old.command != new.command) {
        bridge.assist(new.command.1);
    }
    if old.is_some_and(|old| old.watched != new.watched) {
        bridge.show_value(new.watched.as_ref());
    }
    let is_marked_anew = same_file.is_none_or(|old| old.problems != new.problems || old.unreached != new.unreached);
    if let Some(problems) = new.problems.as_ref().filter(|_| is_marked_anew) {
        let here: Vec<_> = problems.iter().filter(|problem| is_here(&problem.place.span)).cloned().collect();
        bridge.underline(&file.text, &here, &Vec::from_iter(new.unreached.iter().copied().filter(is_here)));
    }
    if let Some(lit) = new.lit.as_ref().filter(|_| same_file.is_none_or(|old| old.lit != new.lit)) {
        bridge.light(&file.text, &lit.iter().copied().filter(is_here).collect::<Vec<_>>());
    }
    if let Some(reveal) = new.reveal.filter(|_| old.is_some_and(|old| old.reveal != new.reveal)) {
        bridge.reveal(&file.text, reveal.span, reveal.takes_focus);
    }
}
