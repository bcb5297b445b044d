// Generated from `crates/api` by the test in `crates/suite/tests/suite/typescript.rs`. Do not edit.

export type Action = "Look" | { "Open": Setup } | { "Revise": Setup } | { "Rename": [Setup, Renaming] } | { "Choose": Decision };

export type Agreement = { 
/**
 * How many tabs there are, this one among them.
 */
tabs: number, 
/**
 * How many steps had been made when every other tab was last found to agree.
 */
agreed_at: number | null, has_mismatch: boolean, };

export type AnalysisError = { "Source": Array<Problem> } | { "NothingToTry": Lack } | { "Param": ParamError } | { "Sweep": { title: string, error: ParamError, } } | { "OtherSource": { title: string, problem: Problem, } } | { "OtherHasNothing": { title: string, why: string, } } | { "Exercise": ExerciseError } | { "NoPromela": string } | { "UnreadableLog": string } | "Abandoned" | "WorkerLost";

export type AnalysisReply = "Ready" | { "Progress": string } | { "Settled": Array<Answer> } | { "Growing": Growing } | { "Verified": Verified } | { "Simulated": Simulated } | { "Recalled": { sample: StudyRun, files: Array<File>, replay: Replay, } } | { "Promela": { model: string, left_out: Array<string>, } } | { "Marked": Array<Mark> } | { "Strength": Json<Strength> } | { "ClaimChecked": boolean } | { "LogChecked": Conformance } | { "Refused": AnalysisError };

export type AnalysisRequest = { "Begin": AnalysisTask } | "Stop";

export type AnalysisTask = { "Verify": [Array<File>, Scope] } | { "Promela": [Array<File>, Scope] } | { "Simulate": Study } | { "Recall": [Study, StudyRun] } | { "CheckClaim": [Array<File>, Replay] } | { "Mark": [Snapshot, Candidate] } | { "Conform": [Array<File>, Uint8Array] };

export type Answer = { name: string, question: PropertyKind, holds: boolean | null, 
/**
 * If it holds, the trims within which it does. If it is unknown, what makes it so: none if it cannot be solved.
 */
gaps: Array<Gap>, 
/**
 * The runs that it is about, where those are not all.
 */
within: Within, 
/**
 * Why it says nothing about the project, if it does not.
 */
vacuity: Remark | null, sentence: string, detail: Remark | null, run: Replay | null, never_began: boolean, 
/**
 * Whether a search with no last time has proved it too.
 */
holds_for_ever: boolean, };

export type Arrangement = "Row" | "Ring" | { "Hub": number };

/**
 * What the page says.
 */
export type Ask = { "Found": Charter } | { "Restart": Method } | { "Command": Command } | { "Look": Focus } | "Run" | "SeeEverything" | { "Export": Format } | { "Envelope": number };

/**
 * Of an agent, or of the order of acts.
 */
export type Attendance = "Expected" | "Here" | "Elsewhere" | "Silent" | "Away";

export type Attendee = { agent: number, attendance: Attendance, is_person: boolean, 
/**
 * None if no person has played it, or if the project has no secrets.
 */
seat: Seat | null, 
/**
 * Whether it has a move that waits for a person, or for a tab.
 */
is_awaited: boolean, };

/**
 * Something that an agent may or must do, or how it stands.
 */
export type Badge = { mood: Mood, text: string, 
/**
 * The names of the messages that it is about.
 */
about: Array<string>, };

export type Bar = { label: string, 
/**
 * What an axis says under it: the same, or the least of its range.
 */
tick: string, runs: number, sample: Sample | null, };

/**
 * A term with variables that need values.
 */
export type Blanks = { id: number, goal: string, term: unknown, fields: Array<string>, 
/**
 * For each field that an ontology gives a type.
 */
types: { [key in string]: FieldType }, };

/**
 * What has happened in the browser.
 */
export type BrowserEvent = { "heard": string } | { "founded": boolean } | { "recalled": [number, string] | null } | { "done": [number, Done] } | "failed" | "time";

/**
 * What the browser must do.
 */
export type BrowserTask = { "found": { interaction: number, charter: string, } } | { "recall": null } | { "enter": number } | Effect;

/**
 * What is put to an exercise's checks.
 */
export type Candidate = "Project" | "Solution" | "Changes";

/**
 * All that there is to know of one agent.
 */
export type Card = { agent: number, sections: Array<Section>, 
/**
 * Robertson's expanded clause, in a language that has one.
 */
clause: Array<ClauseLine>, };

export type Caret = { file: number, 
/**
 * The caret's position, in the editor's UTF-16 units.
 */
at: number, };

/**
 * What a host may choose among, for one project.
 */
export type Casting = { title: string, files: Array<File>, 
/**
 * Those that a person can play.
 */
agents: Array<string>, crowds: Array<CountedCrowd>, has_clock: boolean, };

export type Change = "Added" | "Changed" | "Removed" | "Kept";

export type Chart = { name: string, network: ChartGraph, 
/**
 * None unless some roles are related.
 */
roles: ChartGraph | null, 
/**
 * Each scene's places and moves.
 */
scenes: Array<ChartGraph>, instances: Array<LiveInstance>, 
/**
 * Those at `entry`, at `exit` and at each transition.
 */
crowds: Array<[string, Crowd]>, properties: Array<string>, obligations: Array<ChartLine>, waits: Array<ChartLine>, };

export type ChartEdge = { from: string, to: string, label: Array<string>, span: Span, };

/**
 * It depends on the source alone.
 */
export type ChartGraph = { name: string, nodes: Array<ChartNode>, edges: Array<ChartEdge>, };

export type ChartLine = { agent: string, text: string, span: Span | null, };

export type ChartNode = { name: string, kind: ChartNodeKind, span: Span | null, };

/**
 * The first five are on the map of scenes, the next three inside a scene, and the last on the map of roles.
 */
export type ChartNodeKind = "door" | "scene" | "and" | "or" | "xor" | "start" | "place" | "closing" | "role";

/**
 * What an interaction runs, and how. The journal keeps it.
 */
export type Charter = { 
/**
 * Of its moment, only the options count. A seat is given it without its files or its exercise.
 */
project: Snapshot, method: Method, pace: Pace, 
/**
 * Those who start out played by a person.
 */
people: Array<string>, 
/**
 * The agents that are meant to share a tab.
 */
groups: Array<Array<string>>, };

export type CheckView = { title: string, 
/**
 * The text of the check's properties and their rules.
 */
source: string, points: Points, isHidden: boolean, };

/**
 * A decision, and where in a run it is made.
 */
export type Choice = { 
/**
 * How many steps come before it.
 */
at: number, chosen: Decision, };

/**
 * Of the runs that have ended.
 */
export type ClassResults = { runs: Array<GroupRun>, 
/**
 * The class's measures, and then those of a simulation of the project's programs, as far as there are any.
 */
study: Array<Series>, 
/**
 * What the study leaves out, and why.
 */
remarks: Array<string>, csv: string, };

/**
 * One line of an expanded clause.
 */
export type ClauseLine = { indent: number, text: string, is_closed: boolean, span: Span | null, };

/**
 * What the person asks.
 */
export type Command = { "SetPace": Pace } | "Step" | { "Choose": Decision } | { "Host": string } | { "TakeOver": string } | { "Disclose": string };

export type Completion = { label: string, 
/**
 * What it is, in a word or two.
 */
kind: string, meaning: string | null, 
/**
 * It has `${…}` around each part that is left to fill in.
 */
snippet: string, };

export type Completions = { 
/**
 * What has been typed of the word.
 */
typed: Span, 
/**
 * The likeliest first.
 */
options: Array<Completion>, };

export type ComposedAct = { to: Array<string>, performative: string, 
/**
 * As a script writes it.
 */
content?: string, conversation?: string, };

/**
 * How any move at all can be written.
 */
export type Composer = { "Act": { performatives: Array<string>, conversations: Array<string>, } } | "Operation";

export type Composes = "act" | "operation";

export type Conformance = { 
/**
 * None if a limit kept that from being found out.
 */
conforms: boolean | null, 
/**
 * Whether a run could end with the log's last message. It is false for a log that does not conform.
 */
complete: boolean | null, 
/**
 * How many messages were found to fit.
 */
messages: number, summary: string, 
/**
 * The first message that does not fit, or at which a limit was met.
 */
stop: Stop | null, 
/**
 * Why the answers are what they are.
 */
reasons: Array<Remark>, 
/**
 * After the last message that fits.
 */
owed: Array<Owed>, 
/**
 * Given if it was asked for.
 */
playback: Playback | null, };

/**
 * The agents of a line `agents PARAM play ROLE`.
 */
export type CountedCrowd = { role: string, param: string, agents: Array<string>, };

/**
 * Exercises in order.
 */
export type Course = { title: string, lessons: Array<Lesson>, };

export type Crowd = { 
/**
 * The first few, each with its role if it has one.
 */
agents: Array<[string, string]>, count: number, };

/**
 * All three kinds are stored with the fields of a move, as `stored.rs` spells them.
 */
export type Decision = { actor: string | null, kind: string, path: string, terms: Array<string>, bindings: Array<[string, string]>, };

export type Destination = { place: Place, 
/**
 * Its line, in three parts: before it, itself and after it.
 */
excerpt: [string, string, string], };

export type Destinations = { heading: string, list: Array<Destination>, left_out: number, };

export type Diagram = { shapes: Array<Shape>, arrows: Array<DiagramArrow>, };

export type DiagramArrow = { 
/**
 * Positions among the shapes.
 */
from: number, to: number, lines: Array<string>, 
/**
 * Whether it is a change of role.
 */
is_call: boolean, span: Span | null, };

export type Diagrams = { 
/**
 * The roles that have a diagram.
 */
roles: Array<string>, 
/**
 * Which of them is drawn. With none, it is who talks to whom.
 */
role: string | null, 
/**
 * None if the answer has a refusal.
 */
diagram: Diagram | null, };

export type Done = { "written": { stream: number, isKept: boolean, } } | { "loaded": Array<string> } | { "locked": number } | { "lockLost": number } | { "surveyed": Array<number> };

export type Edit = { span: Span, text: string, };

/**
 * What the latest edit has done to the run.
 */
export type EditEffect = { sentence: string, 
/**
 * The positions of the steps that have changed, and the numbers of such rows, in order.
 */
steps: Array<number>, rows: Array<number>, 
/**
 * The cursor that shows the first change.
 */
first: number | null, };

export type EditorAnswer<T> = { value: T | null, 
/**
 * The part of the text that it is about, in the editor's units.
 */
range: [number, number] | null, 
/**
 * The words of an [`EditorError`].
 */
refusal: string | null, };

export type EditorReply = "Ready" | { "Problems": Array<Problem> } | { "Answer": Json<null> } | { "Rewritten": Array<File> } | "Worn";

/**
 * The worker replies to each but `Read`, in order.
 */
export type EditorRequest = { "Read": Array<File> } | "Check" | { "Ask": Json<Query> };

export type Effect = { "append": { stream: number, number: number, record: string, } } | { "load": Array<number> } | { "lock": { stream: number, steals: boolean, } } | "survey";

/**
 * What the engine's worker says. The page sends it a [`Request`].
 */
export type EngineReply = "Ready" | "Heard" | { "Answer": Response } | "Worn";

export type Entry = { text: string, change: Change, 
/**
 * The statement that made it.
 */
span: Span | null, };

/**
 * A value with its 95% confidence interval.
 */
export type Estimate = { value: number, low: number, high: number, };

/**
 * What makes a project an exercise. It is in none of the project's files, so no edit to those can reach it.
 */
export type Exercise = { 
/**
 * The exercise's text, in Markdown.
 */
text: string, 
/**
 * The files as the student is given them. There are none while the author is at work on those.
 */
starter: Array<File>, 
/**
 * Its name in the tutorial, if it is a lesson.
 */
lesson: string | null, };

export type ExerciseError = { "Flawed": Flaw } | "NoSolution" | { "SolutionFails": string } | { "UnclearAnswer": string };

export type ExerciseStatus = { 
/**
 * The names of the files in the editor.
 */
names: Array<string>, isEdited: boolean, isEmbedded: boolean, isReadOnly: boolean, isInRoom: boolean, 
/**
 * What was last put to the checks.
 */
candidate: Candidate | null, 
/**
 * Given while the work goes on. It may be empty.
 */
progress: string | null, 
/**
 * Whether the files are as they were then.
 */
isCurrent: boolean, refusal: string | null, 
/**
 * One for each check, once all have been tried. For one that fails: why, whether a run shows it, and the file and line.
 */
failures: Array<[string, boolean, string, number] | null>, strength: Json<Strength> | null, };

export type ExportError = { "Source": Array<Problem> } | { "TooLarge": { step: number, } } | "TooLargeForPng" | { "Zip": ZipError } | "WorkerLost";

export type ExportReply = "Ready" | { "Done": { Ok : Exported } | { Err : ExportError } };

export type ExportRequest = { "Export": [Setup, Format] } | { "Zip": Snapshot } | { "Unzip": Uint8Array };

export type Exported = { "File": Uint8Array } | { "Project": Snapshot } | { "Course": string };

export type Failure = { 
/**
 * Sentences, with source text in backticks.
 */
reason: string, 
/**
 * The same in brief, with no step or line in it. Answers that fail in the same way have the same.
 */
gist: string, 
/**
 * Where in the answer's own files the run first goes wrong.
 */
place: Place | null, 
/**
 * None if there is no run to show, as when the answer has an error.
 */
trial: Trial | null, };

/**
 * What has been fetched for an address: the project, the address that it is to have, and what to say about it.
 */
export type Fetched = [Snapshot, string, string | null];

export type FieldType = { one_of: Array<string>, } | { least: number, most: number, };

export type Figure = { agent: number, roles: Array<Label>, mail: number, badges: Array<Badge>, };

export type File = { 
/**
 * Its extension gives its [`FileKind`].
 */
name: string, text: string, };

export type FileError = { "NotUtf8": { name: string, line: number, } } | { "BadName": { name: string, flaw: NameFlaw, } } | "NoFiles";

/**
 * A file's position in its project.
 */
export type FileId = number;

/**
 * A way to mend a diagnostic in one click.
 */
export type Fix = { 
/**
 * A few words that start with a verb, with source text in backticks.
 */
title: string, 
/**
 * They do not overlap, and may be in any order and any file.
 */
edits: Array<Edit>, };

export type Flaw = { 
/**
 * Lines are counted from 1.
 */
line: number, message: string, };

/**
 * Which part of a run to show.
 */
export type Focus = { 
/**
 * How many steps have been made. Past the end means the end.
 */
cursor: number, window: Window, 
/**
 * How many solutions of one step to list among the next moves.
 */
breadth: number, watch: Watch | null, 
/**
 * The one conversation that the table and the sequence show, if not all.
 */
conversation: string | null, 
/**
 * Whether plain words are wanted in place of the notation.
 */
words: boolean, };

export type Format = "Svg" | "Mermaid" | "Csv" | "Latex" | "Itf" | "Animation";

/**
 * Where a search has several, the first is the one to mend first.
 */
export type Gap = "error" | "open_constraint" | "states" | "memory" | "stopped" | "growth" | "engine_limit" | "choices" | "content" | "bound" | "last_time";

/**
 * A value that the author wants watched.
 */
export type Gauge = { agent: number | null, kind: GaugeKind, label: string, value: string, 
/**
 * In thousandths: how full a bar is, or the heights of a plot from the start of the run to the cursor.
 */
heights: Array<number | null>, };

export type GaugeKind = "number" | "bar" | "badge" | "plot";

export type GraphArrow = { to: number, agent: number | null, label: string, };

export type GraphState = { tone: Tone, 
/**
 * How a run ends here, and which properties fail.
 */
notes: Array<string>, arrows: Array<GraphArrow>, 
/**
 * A shortest run that leads here.
 */
run: Replay, };

export type GroupProgress = { 
/**
 * In the order of the alphabet, which does not tell who plays what.
 */
players: Array<string>, 
/**
 * How many turns have been answered.
 */
answers: number, 
/**
 * How many players have a turn.
 */
awaited: number, is_over: boolean, };

export type GroupRun = { round: number, group: number, 
/**
 * Each agent that was played, and by whom.
 */
players: Array<[string, string]>, 
/**
 * None if the host stopped it.
 */
outcome: Outcome | null, 
/**
 * How many turns were answered for absent players.
 */
stand_ins: number, 
/**
 * None if the run is too long for a link.
 */
link: string | null, };

/**
 * What seems to grow without end, told while the search goes on.
 */
export type Growing = { advice: string, bound: Remedy | null, };

/**
 * What the person who hosts can do. A journal holds these too.
 */
export type HostCommand = { "remove": number } | { "admit": boolean } | { "start_round": number } | "finish";

export type Hover = { span: Span, kind: string, name: string, meaning: string, 
/**
 * The line that defines it, unless that is this one, with the comment above that.
 */
definition: string | null, 
/**
 * A page of the manual, and perhaps `#` and a heading.
 */
page: string, 
/**
 * What to ask a run for its value.
 */
watch: Watch | null, 
/**
 * Where [`Query::Follow`] leads from here.
 */
leads_to: string | null, 
/**
 * Whether it is the project's own, and so can be renamed.
 */
is_own: boolean, };

export type Icon = { "Path": string } | { "Text": string };

/**
 * How a person gives a value.
 */
export type Input = "Text" | { "Menu": Array<string> } | { "Number": { least: string, most: string, } };

export type Item = { text: string, span: Span | null, };

/**
 * A `T` as JSON, on its way between a worker and the page's TypeScript. The page's Rust then needs no code to read a
 * `T`, which keeps a first visit small.
 */
export type Json<T> = string;

export type JsonConformance = { version: number, 
/**
 * Null means unknown.
 */
conforms: boolean | null, complete: boolean | null, messages: number, summary: string, line: number | null, agent: string | null, could_send: Array<JsonSendable>, owed: Array<JsonOwed>, reasons: Array<JsonNote>, diagnostics: Array<JsonDiagnostic>, };

export type JsonDiagnostic = { severity: Severity, fixes?: Array<JsonFix>, file?: string, line?: number, column?: number, message: string, };

/**
 * An edit to a file that does not exist makes that file.
 */
export type JsonEdit = { file: string, line: number, column: number, end_line: number, end_column: number, text: string, };

export type JsonFix = { title: string, edits: Array<JsonEdit>, };

/**
 * Why there is nothing to try.
 */
export type JsonLack = { fixes: Array<JsonFix>, file?: string, line?: number, column?: number, message: string, };

export type JsonNote = { file?: string, line?: number, column?: number, message: string, };

export type JsonOwed = { agent: string, file?: string, line?: number, column?: number, message: string, };

export type JsonProblems = { version: number, diagnostics: Array<JsonDiagnostic>, };

export type JsonReduction = { name: ReductionKind, used: boolean, reason: JsonNote, };

export type JsonResult = { name: string, 
/**
 * Null means unknown.
 */
holds: boolean | null, vacuous: boolean, within: Within | null, gaps: Array<Gap>, fixes: Array<JsonFix>, message: string, steps: Array<JsonStep>, reasons: Array<JsonNote>, loop_start?: number, };

export type JsonRun = { version: number, outcome: Outcome, step_count: number, steps: Array<JsonStep>, 
/**
 * What each agent has learned.
 */
facts: { [key in string]: Array<string> }, 
/**
 * An institution's store.
 */
properties: { [key in string]: string }, reasons: Array<JsonNote>, diagnostics: Array<JsonDiagnostic>, };

export type JsonSendable = { to: string, file?: string, line?: number, column?: number, message: string, };

/**
 * A step of a run. Only a program is given its `id`, `term` and `conversation`.
 */
export type JsonStep = { id?: number, term?: unknown, conversation?: string, violation?: boolean, social?: Social, reason?: string, } & ({ "kind": "send", agent: string | null, to: Array<string>, message: string, } | { "kind": "act", agent: string | null, to: Array<string>, message: string, } | { "kind": "receive", agent: string | null, from: string | null, message: string, } | { "kind": "role", agent: string | null, role: string, } | { "kind": "null", agent: string | null, } | { "kind": "answer", agent: string | null, } | { "kind": "deed", agent: string | null, deed: string, } | { "kind": "operation", agent: string | null, to: Array<string>, operation: string, refused: string | null, } | { "kind": "fault", fault: string, } | { "kind": "tick", time: number | null, });

export type JsonVerification = { version: number, states: number, moves: number, results: Array<JsonResult>, nothing_to_try: JsonLack | null, gaps: Array<Gap>, cut_short: JsonNote | null, trimmed: Array<string>, reductions: Array<JsonReduction>, unreached: Array<JsonNote>, diagnostics: Array<JsonDiagnostic>, };

export type KnownFact = { fact: string, term: unknown, };

/**
 * A role that an agent plays, or where it is.
 */
export type Label = { text: string, 
/**
 * The names of the role, the scene or the transition that it is about.
 */
about: Array<string>, };

/**
 * Why there is nothing to try.
 */
export type Lack = { remark: Remark, remedy: Remedy | null, };

export type Lesson = { 
/**
 * That of its folder.
 */
name: string, 
/**
 * It has an exercise.
 */
snapshot: Snapshot, };

/**
 * A message that has been sent and not yet taken, or that the latest step has lost.
 */
export type Letter = { from: number, to: number, text: string, 
/**
 * The position of its send.
 */
sent_at: number, 
/**
 * Until it reaches the mail.
 */
ticks_left: number, is_lost: boolean, };

/**
 * What cut a run off.
 */
export type Limit = "Steps" | "Clock" | "Bound" | "Search";

export type LiveInstance = { id: number, scene: string, place: string, is_running: boolean, members: Crowd, 
/**
 * Its length, and the ticks that are left.
 */
timeout: [number, number] | null, 
/**
 * The position of its latest move among the scene's edges.
 */
latest: number | null, properties: Array<string>, };

export type Mark = { title: string, 
/**
 * What the check is worth.
 */
points: Points, is_hidden: boolean, failure: Failure | null, };

/**
 * Ends a run where that shows something about a property.
 */
export type Marker = { 
/**
 * Empty if the run only leads to a state of interest.
 */
property: string, shows: Shows, };

/**
 * What a folder, a zip or a link holds.
 */
export type Material = { "Project": Snapshot } | { "Course": Course };

export type Measured = { name: string, 
/**
 * Those in which it had a value.
 */
runs: number, mean: Estimate | null, 
/**
 * In order, with any that are empty between.
 */
bars: Array<Bar>, };

/**
 * Robertson's two methods of coordination.
 */
export type Method = "clauses_stay" | "clauses_travel";

/**
 * A conditional commitment comes to a stage of its life, such as `detached`.
 */
export type Milestone = { conversation: string, commitment: string, stage: string, };

export type Moment = { options: Options, choices: Array<Choice>, 
/**
 * How many steps have been made.
 */
cursor: number, view: ViewName, 
/**
 * The position of the file in the editor.
 */
file: number, 
/**
 * Whether the run plays on from the cursor.
 */
plays: boolean, 
/**
 * Whether it is told in plain words, and not in the notation.
 */
words: boolean, };

export type Mood = "May" | "Must" | "Idle" | "Trouble";

/**
 * A step as a link would store it. It holds no span, interned id or index into a state.
 */
export type Move = { 
/**
 * An agent's name, or none for the environment.
 */
actor: string | null, kind: MoveKind, 
/**
 * Where the step stands in the protocol, in words that survive an edit elsewhere.
 */
path: string, 
/**
 * In canonical spelling; the kind says what each is.
 */
terms: Array<string>, 
/**
 * The values of the clause's variables once the step is made.
 */
bindings: Array<[string, string]>, };

export type MoveKind = "send" | "receive" | "role" | "null" | "act" | "tick" | "answer" | "deed" | "operation" | "fault";

export type NameFlaw = "Extension" | "Character" | "TooLong" | "Taken" | "TooMany";

/**
 * What the page is told, apart from views.
 */
export type News = { "Began": { charter: Charter, is_own: boolean, } } | { "Run": [Snapshot, Array<Choice>] | null } | { "Exported": { Ok : Exported } | { Err : ExportError } } | { "Envelope": Opened } | { "Trouble": Trouble };

export type NextMove = { agent: number | null, sentence: string, 
/**
 * Whether the run as it stands makes this move next.
 */
is_planned: boolean, chosen: Decision, };

export type NextMoves = { moves: Array<NextMove>, questions: Array<Prompt>, 
/**
 * Messages whose content is for the person to fill in.
 */
forms: Array<Prompt>, 
/**
 * Whether a greater [`Focus::breadth`] would list more.
 */
has_more: boolean, 
/**
 * What blocks each other step.
 */
blocked: Array<Remark>, 
/**
 * In a language in which anyone may say anything.
 */
composer: Composer | null, };

export type Numberer = "Here" | { "Elsewhere": Array<number> } | "Nobody";

/**
 * What an envelope holds. A seat is given only what its agent could learn from it.
 */
export type Opened = { interaction: string, message: string, role: string, recipients: Array<string>, sender: string, sender_roles: string, conversation: string, 
/**
 * What has been added to common knowledge, as a list.
 */
common: string, protocol_hash: string, protocol: string | null, is_narrowed: boolean, 
/**
 * Under Method 2: each agent that has moved, with what it has still to do.
 */
store: Array<[number, Array<ClauseLine>]> | null, };

export type Options = { 
/**
 * With no seed, agents take turns.
 */
seed: number | null, max_steps: number, 
/**
 * Whether an open constraint is taken to hold.
 */
assume: boolean, };

export type Outcome = "completed" | "deadlock" | "unread" | "limit" | "needs_input" | "error";

export type Owed = { agent: string, remark: Remark, };

export type Pace = { is_paused: boolean, 
/**
 * The time between steps. With 0, each agent moves as soon as it can.
 */
beat_ms: number, };

/**
 * The packages that both the page and the command can make.
 */
export type Package = "Zip" | "Site" | "Scorm";

/**
 * What the person has done in the editor or in a lesson.
 */
export type PageAction = { "Write": [number, string] } | { "Mend": Fix } | { "Visit": Span } | { "Point": Span } | { "Watch": Watch | null } | { "Breakpoints": [number, Array<[number, number]>] } | { "Select": number } | { "Include": Array<File> } | "Restore" | { "Mark": Candidate } | "Stop" | { "Trial": number } | { "Exercise": string | null } | { "SharedText": string | null };

export type Panel = { "Social": Table } | { "Sequence": Array<Step> } | { "Agents": { cards: Array<Card>, page: number, pages: number, } } | { "Scenes": Json<Chart> };

export type Param = { name: string, value: string, 
/**
 * Where the param's value is written.
 */
span: Span, };

export type ParamError = { "Misspelt": { name: string, near: string, } } | { "Undeclared": { name: string, } } | { "Unreadable": { name: string, why: string, } } | { "HasBlank": { name: string, } } | "NotARange" | "SeveralSweeps" | { "EmptyRange": { range: string, } } | { "LongRange": { range: string, most: number, } };

export type Phase = "lobby" | "playing" | "between_rounds" | "over";

export type Place = { file: string, 
/**
 * Lines are counted from 1.
 */
line: number, 
/**
 * Columns are counted in characters, from 1.
 */
column: number, span: Span, };

/**
 * A run with the messages that fit.
 */
export type Playback = { 
/**
 * A file to add to the project, if the log has agents that its cast lacks.
 */
cast: File | null, run: Replay, };

export type Player = { name: string, is_person: boolean, icon: Icon | null, figure: Figure, };

export type Point = { 
/**
 * The value of the swept param, if there is a sweep.
 */
value: string | null, summary: Summary, };

/**
 * In hundredths, so that a sum is exact.
 */
export type Points = number;

/**
 * An error or a warning about the source.
 */
export type Problem = { severity: Severity, place: Place, 
/**
 * Plain sentences, with source text in backticks.
 */
message: string, fixes: Array<Fix>, };

/**
 * It has one of `move`, `pass`, `act` and `operation`.
 */
export type ProgramAnswer = { turn: number, 
/**
 * The `id` of a move, a question or a form.
 */
move?: number, 
/**
 * A term's text, or a tree, for each of its fields.
 */
values?: Record<string, unknown>, no?: boolean, pass?: boolean, act?: ComposedAct, operation?: string, };

export type ProgramTurn = { 
/**
 * Counts this agent's turns, from 1.
 */
turn: number, agent: string, 
/**
 * What is new since its last turn.
 */
seen: Array<JsonStep>, moves: Array<JsonStep>, 
/**
 * Open constraints.
 */
questions: Array<Blanks>, 
/**
 * Messages whose content is for the agent to give.
 */
forms: Array<Blanks>, may_pass: boolean, 
/**
 * Whether it has more moves than are listed.
 */
has_more: boolean, 
/**
 * What it may also write out for itself.
 */
composes: Composes | null, time: number | null, 
/**
 * The facts below its `agent` line. Only its first turn has them.
 */
knows?: Array<KnownFact>, };

/**
 * All that a projector is given until the results are asked for. It has nothing of what any move was, or whose.
 */
export type Projection = { title: string, phase: Phase, 
/**
 * Each with their number.
 */
players: Array<[number, string]>, admits: boolean, 
/**
 * How many players a group has. None if the cast grows.
 */
group_size: number | null, round: number, rounds: number, groups: Array<GroupProgress>, };

/**
 * An open constraint, which the person may settle, or a message for them to complete.
 */
export type Prompt = { agent: number, sentence: string, 
/**
 * The variables that need values.
 */
fields: Array<string>, 
/**
 * One for each of them.
 */
inputs: Array<Input>, template: Move, };

export type PropertyKind = "NoDeadlock" | "NoStuckAgent" | "NoUnread" | "NoViolation" | "NoError" | "Always" | "Sometimes" | "Eventually" | "Whenever";

export type Query = { "ask": "complete", caret: Caret, was_asked: boolean, } | { "ask": "hover", caret: Caret, } | { "ask": "follow", caret: Caret, } | { "ask": "uses", caret: Caret, } | { "ask": "breakpoint", caret: Caret, } | { "ask": "rename", caret: Caret, name: string, } | { "ask": "format", file: number, } | { "ask": "canonical", file: number, } | { "ask": "diagram", role: string | null, } | { "ask": "sheet", text: string, starter: Array<File> | null, } | { "ask": "publish", snapshot: Snapshot, with_solution: boolean, } | { "ask": "cautions", snapshot: Snapshot, } | { "ask": "open", name: string, bytes: string, } | { "ask": "pack", material: Material, package: Package, playground: Array<string>, } | { "ask": "answer", title: string, exercise: Exercise, };

/**
 * Whether one way of leaving states out was used.
 */
export type Reduction = { kind: ReductionKind, is_used: boolean, 
/**
 * It says so, and why not.
 */
remark: Remark, };

export type ReductionKind = "symmetry" | "partial_order";

export type Refusal = { "NotInCast": { agent: string, } } | { "NoSuchMove": { agent: string, } } | { "NoSuchQuestion": { agent: string, } } | "NoSuchFault" | "NoSuchKind" | "BadTime" | { "BadValue": { field: string, why: string, } } | { "ByRules": string } | { "NotHosted": { agent: string, } } | "NotStarted" | "RunOver" | "NoClauseStore";

/**
 * A sentence about a run, with source text in backticks.
 */
export type Remark = { agent: number | null, text: string, place: Place | null, };

/**
 * A change that one click makes.
 */
export type Remedy = { 
/**
 * A few words that start with a verb, with source text in backticks.
 */
title: string, 
/**
 * It is made if the project has none of this name.
 */
file: string, 
/**
 * The bytes of the file that the new text takes the place of.
 */
replaces: { start: number, end: number, }, text: string, };

export type Renaming = { from: string, to: string, };

/**
 * With the project's files, it makes one particular run.
 */
export type Replay = { options: Options, choices: Array<Choice>, };

export type Request = { action: Action, focus: Focus, };

export type Response = { 
/**
 * Given when a project was read. If one is an error, the view is of the last run that worked.
 */
problems: Array<Problem> | null, 
/**
 * Given when a project was read.
 */
params: Array<Param> | null, 
/**
 * Given when a move was tried or something was renamed: the run's choices now, or why the move cannot be made.
 */
choices: { Ok : Array<Choice> } | { Err : Refusal } | null, 
/**
 * None until a project has run.
 */
view: View | null, };

export type RoomReply = "Ready" | { "News": News } | { "View": RoomView } | "Worn";

export type RoomRequest = { "Join": { room: string, tab: string, agents: Array<string>, } } | { "Ask": Ask };

export type RoomView = { 
/**
 * Its moves are those of this tab's agents, and its verdict means nothing until the run is over.
 */
run: View, has_started: boolean, 
/**
 * Whether the tab has no protocol yet, since its agents have no role.
 */
is_uninvited: boolean, is_over: boolean, pace: Pace, attendees: Array<Attendee>, 
/**
 * For the first few of this tab's agents.
 */
cards: Array<Card>, 
/**
 * Under Method 2, who has the clause store at the cursor.
 */
holder: number | null, 
/**
 * In a room whose acts are numbered.
 */
numberer: Numberer | null, agreement: Agreement, 
/**
 * The position of the latest step, up to the cursor, whose envelope this tab may open.
 */
envelope: number | null, 
/**
 * The person's last move, and why it was not made.
 */
refusal: [Decision, Refusal] | null, };

export type Row = { 
/**
 * Rows are counted from 1.
 */
number: number, steps: { start: number, end: number, }, agent: number | null, 
/**
 * None for a row of ticks.
 */
act: string | null, violation: string | null, 
/**
 * One for each of the [`COLUMNS`] after the first.
 */
cells: [Array<Entry>, Array<Entry>, Array<Entry>, Array<Entry>], milestones: Array<Milestone>, 
/**
 * How many conversations lie around that of its act.
 */
depth: number, };

/**
 * One run of a simulation.
 */
export type Sample = { number: number, 
/**
 * What repeats it from the command.
 */
seed: number, };

export type Scope = { max_states: number, 
/**
 * Whether an open constraint is tried both ways.
 */
assume: boolean, 
/**
 * Without one, the search starts where the project says, or else where its script ends.
 */
from: Start | null, 
/**
 * Whether a large search may leave out states by symmetry and by partial order.
 */
reduces: boolean, };

/**
 * What the person who plays an agent has been able to see.
 */
export type Seat = "Sealed" | "TakenLate" | "Disclosed";

/**
 * All that a player in a class may know of their group's game.
 */
export type SeatView = { agent: string, roles: Array<string>, 
/**
 * What it was given, and what it has learned.
 */
knows: Array<string>, 
/**
 * The latest messages that it has seen, in words.
 */
story: Array<string>, 
/**
 * How many there have been in all.
 */
story_length: number, waiting_for: Array<string>, 
/**
 * Given while the clock runs at the host's pace.
 */
time: number | null, 
/**
 * What a program in this seat would be told next: its turn, or the end.
 */
line: ToProgram | null, 
/**
 * Words for each of the turn's moves.
 */
labels: Array<string>, };

export type Section = { title: string, items: Array<Item>, left_out: number, 
/**
 * Whether it is the same on every card.
 */
is_shared: boolean, };

export type Sendable = { message: string, 
/**
 * In words.
 */
to: string, place: Place | null, };

/**
 * Where a [`Panel::Sequence`] stands among the steps that it could show, which are all unless it is narrowed to one conversation.
 */
export type SequenceRows = { 
/**
 * How many of them come before the panel's first step, and before the cursor.
 */
first: number, cursor: number, count: number, };

/**
 * One project's results, with one value of any second param that is swept.
 */
export type Series = { project: string, 
/**
 * The one that is swept, if any is.
 */
param: string | null, 
/**
 * That second param, with its value.
 */
second: [string, string] | null, points: Array<Point>, };

/**
 * Everything that a run is derived from.
 */
export type Setup = { files: Array<File>, options: Options, choices: Array<Choice>, };

export type Severity = "error" | "warning";

export type Shape = { kind: ShapeKind, 
/**
 * What it does, and then its details.
 */
lines: Array<string>, span: Span | null, };

export type ShapeKind = "role" | "send" | "receive" | "call" | "step" | "joiner" | "end";

export type Share = { name: string, 
/**
 * The name as a person reads it.
 */
label: string, runs: number, estimate: Estimate, 
/**
 * One of those runs, and for a property one of the others.
 */
sample: Sample | null, exception: Sample | null, 
/**
 * How many of the others were cut off with the property's goal still to come.
 */
cut_off: number, 
/**
 * Why a property says nothing about the project, as a clause of a sentence.
 */
vacuity: string | null, 
/**
 * Why the sample stops short, if this is such an outcome.
 */
reason: string | null, };

/**
 * Every text here but a title is HTML, which holds none of the author's own.
 */
export type SheetView = { title: string, text: string, task: string, hints: Array<string>, solution: Solution | null, 
/**
 * Only the author is given the hidden ones.
 */
checks: Array<CheckView>, 
/**
 * How many more there are, which only `mark` runs.
 */
unseenChecks: number, 
/**
 * Whether hidden checks have come with a copy that is not the author's.
 */
isLeaked: boolean, 
/**
 * While there is one, nothing can be marked.
 */
flaws: Array<Flaw>, 
/**
 * These concern only the author.
 */
solutionFlaws: Array<Flaw>, };

export type Shows = "Holding" | "Failing" | "Error" | { "Loop": number } | { "CutOff": Limit } | "End" | "State";

export type Simulated = { extent: string, series: Json<Array<Series>>, csv: string, };

/**
 * A project at one moment of one run.
 */
export type Snapshot = { title: string, 
/**
 * The example that it began as.
 */
example: string | null, files: Array<File>, exercise: Exercise | null, moment: Moment, };

/**
 * The whole state of the latest act's conversation.
 */
export type Social = { variables: { [key in string]: string }, propositions: Array<string>, contingent: Array<string>, persistent: Array<string>, };

export type Solution = { text: string, 
/**
 * Those that differ from the starter's.
 */
files: Array<File>, };

/**
 * A range of bytes in one file.
 */
export type Span = { file: FileId, start: number, end: number, };

export type Stage = { 
/**
 * In a large cast, those in the latest step, the person's, and then the first of the rest.
 */
cast: Array<Player>, 
/**
 * How many agents that leaves out.
 */
offstage: number, arrangement: Arrangement, clock: number | null, 
/**
 * The step just before the cursor.
 */
step: Step | null, letters: Array<Letter>, ties: Array<Tie>, timers: Array<Timer>, gauges: Array<Gauge>, };

/**
 * The last two are shown only at the step that ends it.
 */
export type Standing = "promised" | "owed" | "met" | "broken";

/**
 * The first steps of a run, with which every run of a search begins.
 */
export type Start = { steps: number, run: Replay, };

export type Step = { position: number, 
/**
 * That of its message or act.
 */
conversation: string | null, kind: MoveKind, 
/**
 * None for the clock, and for a fault.
 */
agent: number | null, 
/**
 * Those who are spoken to; for a receive, the sender.
 */
peers: Array<number>, 
/**
 * The peers who, at the cursor, have yet to take this message.
 */
unread_by: Array<number>, 
/**
 * The peers whose copy of it the network has lost by then.
 */
lost_by: Array<number>, subject: string, 
/**
 * Whether the subject is an author's phrase, and not source text.
 */
is_phrased: boolean, sentence: string, violation: string | null, 
/**
 * What an institution would not allow: this step, or one that its agent preferred.
 */
refusal: string | null, spans: Array<Span>, };

export type Stop = { 
/**
 * Of the log, counted from 1.
 */
line: number, 
/**
 * Its sender, or whoever had let a deadline pass by then.
 */
agent: string, could_send: Array<Sendable>, };

/**
 * How the checks fare against small changes to the solution.
 */
export type Strength = { 
/**
 * A sentence with the counts.
 */
summary: string, 
/**
 * How many changes fail some check.
 */
caught: number, 
/**
 * How many pass, and were not seen to behave differently.
 */
alike: number, 
/**
 * How many were not tried, as the work was stopped or there were too many.
 */
untried: number, 
/**
 * Those in the lines that a student must write come first.
 */
survivors: Array<Survivor>, 
/**
 * Those among the `alike` that put a constant for a variable, in a line that a student must write.
 */
hard_codings: Array<Survivor>, };

/**
 * What an author is about to share.
 */
export type StudentsCopy = { snapshot: Snapshot, 
/**
 * Whether the author's own has one.
 */
hasSolution: boolean, hiddenChecks: number, };

export type Study = { 
/**
 * Each with its title.
 */
projects: Array<[string, Array<File>]>, 
/**
 * The position of the one that the editor holds.
 */
in_editor: number, 
/**
 * Params with their values, for each project that has them.
 */
settings: Array<[string, string]>, 
/**
 * Up to two params, each with its values, such as `2..10`.
 */
sweeps: Array<[string, string]>, runs: number, options: Options, };

/**
 * One run of a study.
 */
export type StudyRun = { project: number, 
/**
 * Positions among the values of the second param that is swept, and of the first.
 */
line: number, point: number, run: number, 
/**
 * The words of the bar that was chosen.
 */
bar: string, };

export type Subject = { "Variable": Span } | "Social" | "Agent" | "Role" | { "Place": string } | "Message" | "Fact" | "Property";

export type Summary = { runs: number, 
/**
 * Each param's name, and its value in these runs.
 */
params: Array<[string, string]>, outcomes: Array<Share>, 
/**
 * How often each held.
 */
properties: Array<Share>, 
/**
 * The first is the number of steps.
 */
measures: Array<Measured>, };

/**
 * A change to the solution that behaves differently, and still passes every check.
 */
export type Survivor = { file: string, 
/**
 * In that file, as the solution gives it.
 */
line: number, 
/**
 * Whether the starter has that line too.
 */
given: boolean, 
/**
 * A sentence each.
 */
change: string, difference: string, };

export type Table = { rows: Array<Row>, page: number, pages: number, };

/**
 * A journal starts with these, so a field may be added, with a default, but none may change.
 */
export type Terms = { title: string, files: Array<File>, 
/**
 * The agents that players play.
 */
seats: Array<string>, 
/**
 * The role of a crowd that seats all the other players, so that there is only one group.
 */
grows: string | null, 
/**
 * How many may join, if there is a limit.
 */
players: number | null, rounds: number, 
/**
 * Whether the first round seats the players as they came. Every other is shuffled.
 */
seats_in_order: boolean, seed: number, 
/**
 * How long a turn stays open before a move is made for its player.
 */
patience_ms: number, tick_ms: number, };

/**
 * An obligation or a commitment.
 */
export type Tie = { debtor: number, creditor: number, text: string, 
/**
 * How it stands and what it is for, in a few words.
 */
label: string, standing: Standing, };

export type Timer = { 
/**
 * None for one that is no agent's own.
 */
agent: number | null, label: string, ticks_left: number, };

export type ToProgram = { "type": "turn" } & ProgramTurn | { "type": "refused", turn: number, reason: string, } | { "type": "end", outcome: Outcome, agent: string, seen: Array<JsonStep>, };

/**
 * A stretch of text to colour, in the editor's units.
 */
export type Token = { from: number, to: number, kind: TokenClass, };

/**
 * How an editor colours a token.
 */
export type TokenClass = "comment" | "heading" | "keyword" | "literal" | "name" | "operator" | "variable";

export type Tone = "plain" | "done" | "bad";

/**
 * The author's captions, as a guided tour.
 */
export type Tour = { 
/**
 * Given where the run stops for one.
 */
caption: string | null, 
/**
 * How many stops there are up to the cursor and in all, if the run is short enough for them to be counted.
 */
stops: [number, number] | null, };

/**
 * A run of an answer, among the files that a check gave it.
 */
export type Trial = { files: Array<File>, replay: Replay, };

export type Trouble = "NoSuchRoom" | "OtherVersion" | "NoJournal";

export type Underline = { from: number, to: number, severity: UnderlineKind, message: string, fixes: Array<Fix>, };

export type UnderlineKind = "error" | "warning" | "hint";

/**
 * How a run ended, in words.
 */
export type Verdict = { outcome: Outcome, 
/**
 * Given if the outcome is a limit.
 */
limit: Limit | null, summary: string, remarks: Array<Remark>, };

export type Verified = { 
/**
 * How many states and moves, and in what time.
 */
extent: string, results: Array<Answer>, cut: [Gap, Remark] | null, bound: Remedy | null, caveats: Array<string>, reductions: Array<Reduction>, more_time: Remedy | null, suggestion: Remedy | null, opening_act: number | null, unreached: Array<Place>, 
/**
 * Every state, if there are few.
 */
graph: Json<Array<GraphState>> | null, };

export type View = { 
/**
 * Everyone who takes part at any point of the run.
 */
agents: Array<string>, length: number, cursor: number, 
/**
 * The step just before the cursor.
 */
step: Step | null, stage: Json<Stage>, clock: number | null, tour: Tour | null, 
/**
 * Whether the run waits on an open constraint, and would meet no error if such constraints were assumed.
 */
may_assume: boolean, edit_effect: EditEffect | null, 
/**
 * None if the project reads the same in plain words as in its notation. Otherwise, whether this is in plain words.
 */
is_in_words: boolean | null, panel: Panel, 
/**
 * Some of the run's conversations, if it has several.
 */
conversations: Array<string>, 
/**
 * The one of them that the panel is narrowed to.
 */
conversation: string | null, sequence: SequenceRows, has_social_state: boolean, has_scenes: boolean, 
/**
 * Whether it leaves out what other agents know, which the source would give away.
 */
is_narrowed: boolean, next: NextMoves, verdict: Verdict, 
/**
 * The positions of the steps that the person chose.
 */
chosen: Array<number>, 
/**
 * The agents that the person plays.
 */
people: Array<number>, 
/**
 * The one of them for whom the run has stopped.
 */
turn: number | null, 
/**
 * What the run is meant to show, if a verification found it.
 */
marker: Marker | null, 
/**
 * A sentence about the first chosen move that the text no longer allows as it was made.
 */
misfit: string | null, 
/**
 * What the focus watches, and its value in a few sentences.
 */
watched: [Watch, Array<string>] | null, };

export type ViewName = "social" | "whole_state" | "sequence" | "agents" | "scenes";

/**
 * A name in the source whose value is wanted.
 */
export type Watch = { subject: Subject, name: string, };

export type Window = { "Social": { page: number, keeps_unchanged: boolean, } } | { "Sequence": { first: number | null, } } | { "Agents": { page: number, } } | "Scenes";

export type Within = { 
/**
 * The time at which runs were cut off.
 */
time: number | null, bound: boolean, 
/**
 * How many steps of one run they all begin with, if those are not the script's.
 */
from: number | null, 
/**
 * Whether there is only the script's run.
 */
script: boolean, };

export type ZipError = "NotAZip" | { "Unreadable": string } | { "Unwritable": string } | "TooLarge" | "DamagedManifest" | "Newer" | "Course" | { "BadCourse": string } | { "File": FileError };
