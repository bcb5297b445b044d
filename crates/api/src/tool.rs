//! The kinds of worker that share the tools' module.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// It takes an [`AnalysisRequest`](crate::analysis::AnalysisRequest).
    Analysis,
    /// It takes an [`EditorRequest`](crate::editor::EditorRequest).
    Editor,
    /// It takes an [`ExportRequest`](crate::ExportRequest).
    Export,
    /// It takes a [`RoomRequest`](crate::room::RoomRequest).
    Room,
}

impl Tool {
    /// What the page calls the worker, which is how that knows what to serve.
    pub fn name(self) -> &'static str {
        match self {
            Tool::Analysis => "analysis",
            Tool::Editor => "editor",
            Tool::Export => "export",
            Tool::Room => "room",
        }
    }

    pub fn named(name: &str) -> Option<Tool> {
        [Tool::Analysis, Tool::Editor, Tool::Export, Tool::Room].into_iter().find(|tool| tool.name() == name)
    }
}
