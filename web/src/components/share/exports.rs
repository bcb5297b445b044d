//! Downloads. Closing the dialog stops one that is still being made.

use std::rc::Rc;

use api::{ExportError, ExportRequest, Exported, Format, Snapshot};
use yew::prelude::*;

use crate::components::parts::prose;
use crate::download;
use crate::workers::ExportWorker;

#[derive(Clone, Copy, PartialEq)]
pub struct Kind {
    label: &'static str,
    extension: &'static str,
    /// None for the project itself.
    format: Option<Format>,
}

const fn kind(label: &'static str, extension: &'static str, format: Format) -> Kind {
    Kind { label, extension, format: Some(format) }
}

pub const ZIP: Kind = Kind { label: "Zip", extension: "zip", format: None };
const PNG: Kind = kind("PNG", "png", Format::Svg);
const GROUPS: [(&str, &[Kind]); 4] = [
    ("Project", &[ZIP]),
    ("Sequence diagram", &[kind("SVG", "svg", Format::Svg), PNG, kind("Mermaid", "mmd", Format::Mermaid)]),
    ("Table", &[kind("CSV", "csv", Format::Csv), kind("LaTeX", "tex", Format::Latex)]),
    ("Trace", &[kind("ITF JSON", "itf.json", Format::Itf)]),
];

enum Progress {
    Idle,
    Working { _worker: ExportWorker },
    Failed(ExportError),
}

/// What starts a download, and the section that offers them all.
#[hook]
pub fn use_downloads(snapshot: Rc<Snapshot>) -> (Callback<Kind>, Html) {
    let progress = use_state(|| Progress::Idle);
    let set = progress.setter();
    use_effect_with((), {
        let set = set.clone();
        |()| move || set.set(Progress::Idle)
    });
    let start = Callback::from(move |kind: Kind| {
        let (name, finish) = (format!("{}.{}", download::stem(&snapshot.title), kind.extension), set.clone());
        let done = Callback::from(move |answer| {
            let (name, finish) = (name.clone(), finish.clone());
            yew::platform::spawn_local(async move {
                finish.set(deliver(answer, kind, &name).await.map_or_else(Progress::Failed, |()| Progress::Idle));
            });
        });
        let request = match kind.format {
            Some(format) => ExportRequest::Export(snapshot.setup(), format),
            None => ExportRequest::Zip(Snapshot::clone(&snapshot)),
        };
        set.set(Progress::Working { _worker: ExportWorker::start(&request, done) });
    });
    let is_working = matches!(*progress, Progress::Working { .. });
    let button = |kind: &Kind| {
        let kind = *kind;
        // A disabled button would lose the keyboard's focus.
        let onclick = (!is_working).then(|| start.reform(move |_| kind));
        html! { <button aria-disabled={is_working.to_string()} {onclick}>{ kind.label }</button> }
    };
    let status = match &*progress {
        Progress::Idle => Html::default(),
        Progress::Working { .. } => "Making the file… Closing this dialog stops it.".into(),
        Progress::Failed(why) => html! { <span class="refusal">{ prose(&why.to_string()) }</span> },
    };
    let section = html! {
        <section>
            <h3>{ "Download" }</h3>
            <dl class="downloads">
                for (what, kinds) in GROUPS {
                    <div><dt>{ what }</dt><dd>{ for kinds.iter().map(button) }</dd></div>
                }
            </dl>
            <p role="status" class="hint">{ status }</p>
        </section>
    };
    (start, section)
}

async fn deliver(answer: Result<Exported, ExportError>, kind: Kind, name: &str) -> Result<(), ExportError> {
    let Exported::File(bytes) = answer? else { return Ok(()) };
    match kind.format {
        _ if kind == PNG => download::save_as_png(name, &bytes).await.map_err(|_| ExportError::TooLargeForPng)?,
        Some(Format::Csv) => download::save_csv(name, &bytes),
        _ => download::save(name, &bytes),
    }
    Ok(())
}
