//! A tab for each file, and the ways to add, rename, delete and download one.

use std::rc::Rc;

use api::{FileKind, Problem, Severity, Span};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::commands::Commands;
use super::icon;
use super::parts::{find, focus, prose, submitted};
use super::tabs::Tabs;
use crate::download;
use crate::intent::{Edit, Intent, Send, on};
use crate::project::{Document, Project};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub project: Project,
    pub problems: Rc<[Problem]>,
    /// None leaves it as it was.
    pub lit: Option<Vec<Span>>,
    pub is_read_only: bool,
    pub send: Send,
}

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    New,
    Active,
}

#[component]
pub fn FileBar(Props { project, problems, lit, is_read_only, send }: &Props) -> Html {
    let (naming, last_lit) = (use_state_eq(|| None), use_mut_ref(Vec::new));
    lit.iter().for_each(|lit| last_lit.borrow_mut().clone_from(lit));
    let lit = last_lit.borrow();
    let set_naming = |value: Option<Naming>| {
        let naming = naming.clone();
        move || naming.set(value)
    };
    use_effect_with(project.document().id, {
        let stop = set_naming(None);
        move |_| stop()
    });
    let start = |value| {
        let start = set_naming(Some(value));
        Callback::from(move |_| start())
    };
    let tab = |(document, position): (&Document, u32)| {
        let is_error_here =
            |problem: &Problem| problem.severity == Severity::Error && problem.place.span.file.0 == position;
        let (has_errors, is_lit) = (problems.iter().any(is_error_here), lit.iter().any(|span| span.file.0 == position));
        let class = classes!("file-name", has_errors.then_some("has-errors"), is_lit.then_some("has-light"));
        html! { <span {class} title={is_lit.then_some("The current step is in this file")}>{ &document.file.name }</span> }
    };
    let (bar, stop, file) = (use_node_ref(), set_naming(None), project.document().file.clone());
    let done = {
        let bar = bar.clone();
        // The form is about to go, and the keyboard's focus would go with it.
        move || {
            find(&bar, "[aria-selected=true]").inspect(focus);
            stop();
        }
    };
    let save = Callback::from(move |_| download::save(&file.name, file.text.as_bytes()));
    html! {
        <>
            <div class="bar" ref={bar}>
                <Tabs
                    label="Files"
                    tabs={project.documents().iter().zip(0..).map(tab).collect::<Vec<_>>()}
                    selected={project.active()}
                    select={send.reform(Intent::SelectFile)}
                />
                if !is_read_only {
                    { icon::button("Add a file", icon::ADD, start(Naming::New)) }
                }
                <span class="spacer" />
                <Commands is_read_only={*is_read_only} {send} />
                { icon::button("Download this file", icon::DOWNLOAD, save) }
                if !is_read_only {
                    { icon::button("Rename this file", icon::RENAME, start(Naming::Active)) }
                }
                if !is_read_only && project.documents().len() > 1 {
                    { icon::button("Delete this file", icon::DELETE, on(send, Edit::Delete)) }
                }
            </div>
            if project.binned().next().is_some() {
                { bin(project, send) }
            }
            if let Some(naming) = *naming {
                <NameForm project={project.clone()} {naming} done={move |()| done()} {send} />
            }
        </>
    }
}

fn bin(project: &Project, send: &Send) -> Html {
    let button = |(position, Document { id, file, .. }): (usize, &Document)| {
        let is_twin = |other: &&Document| other.file.name == file.name;
        let version = match project.binned().filter(is_twin).count() {
            1 => String::new(),
            _ => format!(", version {}", project.binned().take(position + 1).filter(is_twin).count()),
        };
        let preview: String = file.text.chars().take(200).collect();
        html! {
            <button class="quiet" title={preview} onclick={on(send, Edit::BringBack(*id))}>
                { format!("Recover {}{version}", file.name) }
            </button>
        }
    };
    html! {
        <div class="bin">
            { for Vec::from_iter(project.binned().enumerate()).into_iter().rev().map(button) }
            <button class="quiet hint" onclick={on(send, Edit::EmptyBin)}>{ "Discard for good…" }</button>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct FormProps {
    project: Project,
    naming: Naming,
    done: Callback<()>,
    send: Send,
}

#[component]
fn NameForm(FormProps { project, naming, done, send }: &FormProps) -> Html {
    let (input, objection) = (use_node_ref(), use_state(|| None));
    let renamed = (*naming == Naming::Active).then_some(project.active());
    let first_name = renamed.map_or("", |_| &project.document().file.name).to_owned();
    use_effect_with((input.clone(), first_name), |(input, name)| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.set_value(name);
            input.select();
            let _ = input.focus();
        }
    });
    let onsubmit = {
        let (project, done, send, objection) = (project.clone(), done.clone(), send.clone(), objection.clone());
        move |event| {
            let [name] = submitted(&event, ["name"]);
            if let Some(reason) = project.objection(&name, renamed) {
                return objection.set(Some(reason));
            }
            done.emit(());
            send.emit(if renamed.is_some() { Edit::Rename(name) } else { Edit::Add(name) }.into());
        }
    };
    let is_acl = matches!(FileKind::of(&project.document().file.name), Some(FileKind::Acl | FileKind::Script));
    let placeholder = if is_acl { "more.acl or more.script" } else { "more.lcc or cast.scenario" };
    let cancel = done.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            cancel.emit(());
        }
    };
    html! {
        <form class="name-form" {onsubmit} {onkeydown}>
            <input ref={input} name="name" aria-label="File name" {placeholder} autocomplete="off" />
            <button class="primary">{ if renamed.is_some() { "Rename" } else { "Add" } }</button>
            <button type="button" onclick={done.reform(drop)}>{ "Cancel" }</button>
            if let Some(objection) = &*objection {
                <p class="refusal" role="alert">{ prose(objection) }</p>
            }
        </form>
    }
}
