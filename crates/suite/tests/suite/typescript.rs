//! Writes the API's types as TypeScript, so that the page's two languages cannot disagree about them.

use std::collections::BTreeMap;

use api::analysis::{AnalysisReply, AnalysisRequest};
use api::browser::{BrowserEvent, BrowserTask};
use api::chart::Chart;
use api::class::{Casting, ClassResults, HostCommand, Projection, Terms};
use api::course::StudentsCopy;
use api::editor::{Completions, Destinations, Diagrams, EditorAnswer, EditorReply, EditorRequest, Hover, Query};
use api::json::{JsonConformance, JsonProblems, JsonRun, JsonVerification};
use api::marking::{SheetView, Strength};
use api::page::{ExerciseStatus, Fetched, PageAction, Token, Underline};
use api::room::{RoomReply, RoomRequest};
use api::seat::{ProgramAnswer, SeatView};
use api::simulation::Series;
use api::stage::Stage;
use api::verification::GraphState;
use api::{EngineReply, ExportReply, ExportRequest, Request};
use ts_rs::{Config, TS, TypeVisitor};

const PATH: &str = "../../web/ts/api.ts";
const HEADING: &str =
    "// Generated from `crates/api` by the test in `crates/suite/tests/suite/typescript.rs`. Do not edit.\n";

/// By name.
struct Declarations(BTreeMap<String, (&'static str, String)>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        T::visit_generics(self);
        if T::output_path().is_none() {
            return;
        }
        let (rust_name, name) = (std::any::type_name::<T::WithoutGenerics>(), T::ident(&config));
        let text = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
        match self.0.insert(name.clone(), (rust_name, text)) {
            Some((other, _)) => assert_eq!(other, rust_name, "two types of the API are called `{name}`"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_committed_types_are_those_of_the_api() {
    let mut declarations = Declarations(BTreeMap::new());
    declarations.visit::<(Request, EngineReply, ExportRequest, ExportReply, AnalysisRequest, AnalysisReply)>();
    declarations.visit::<(RoomRequest, RoomReply, BrowserTask, BrowserEvent, Chart, Series, GraphState)>();
    declarations.visit::<(EditorRequest, EditorReply, Query, EditorAnswer<()>, Completions, Hover, Destinations)>();
    declarations.visit::<(Diagrams, SheetView, PageAction, Token, Underline, ExerciseStatus, Fetched)>();
    declarations.visit::<(StudentsCopy, Strength, Stage, Casting, Terms, HostCommand, Projection, ClassResults)>();
    declarations.visit::<(JsonProblems, JsonRun, JsonVerification, JsonConformance, SeatView, ProgramAnswer)>();
    let text = String::from_iter([HEADING].into_iter().chain(declarations.0.values().map(|(_, text)| &**text)));
    if std::fs::read_to_string(PATH).ok().as_ref() != Some(&text) {
        std::fs::write(PATH, text).unwrap();
        panic!("web/ts/api.ts was out of date, and has been written again. Commit it.");
    }
}
