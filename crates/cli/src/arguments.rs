//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use api::simulation::MOST_RUNS;
use api::verification::Scope;
use api::{File, Format, Options};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::error::Error;
use crate::programs::Programs;
use crate::settings;
use crate::settings::Setting;

const MOST_MEGABYTES: usize = 4_096;

/// Checks, runs, verifies, simulates and shares agent protocols: LCC, ACL specifications and institutions.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 all is well, 1 a finding, 2 a wrong call, 3 no answer.")]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Lists a project's errors and warnings
    Check(Input),
    /// Gives files regular spaces and indentation, and keeps their comments
    Fmt(Fmt),
    /// Runs a project once
    Run(Run),
    /// Hosts a game that players join through a NATS server
    Host(crate::classroom::Hosting),
    /// Takes a seat in a game that someone hosts
    Join(crate::classroom::Joining),
    /// Tries every run, and says which properties hold
    Verify {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        flags: SearchFlags,
        /// Try every open constraint both ways
        #[arg(long)]
        assume: bool,
        /// Make the run's first N steps, and try every way of going on from there
        #[arg(long, value_name = "N")]
        from: Option<usize>,
        /// Take those steps from the run that this seed gives
        #[arg(long, value_name = "N", requires = "from")]
        seed: Option<u64>,
    },
    /// Makes many random runs, and gives statistics
    Simulate(Simulate),
    /// Says whether a log of messages is a run of the project
    Conform {
        #[command(flatten)]
        input: Input,
        /// JSON lines or CSV, with from, to, message and perhaps conversation and time; or - to follow standard input
        #[arg(long, value_name = "FILE")]
        log: PathBuf,
    },
    /// Holds projects against their `expect` lines. Every property that none names must hold
    Test(Test),
    /// Prints a link that holds a project or a course, and plays it from the start
    Share {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        flags: RunFlags,
        /// The playground's address. Without it, only the link's #… is printed
        #[arg(long, value_name = "URL")]
        base: Option<String>,
        /// Leave an exercise's solution in. Its hidden checks are always left out
        #[arg(long)]
        with_solution: bool,
        /// Give the run that `verify` finds for this property: its counterexample, or its witness
        #[arg(long, value_name = "NAME", conflicts_with_all = ["seed", "max_steps", "all"])]
        property: Option<String>,
        #[command(flatten)]
        programs: Programs,
        #[command(flatten, next_help_heading = "For --property")]
        search: SearchFlags,
    },
    /// Writes the files that a link holds
    Unshare {
        /// A link or its #…, in quotes; or - to read it from standard input
        link: String,
        /// The folder to write in, which is made if it is missing
        #[arg(long, value_name = "DIR")]
        into: PathBuf,
        /// Overwrite files of the same names
        #[arg(long)]
        force: bool,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Prints a run, or a model of the whole project, for another program
    Export {
        #[command(flatten)]
        project: Project,
        #[arg(long)]
        format: FormatName,
        #[command(flatten)]
        flags: RunFlags,
        /// Give the run that `verify` finds for this property: its counterexample, or its witness
        #[arg(long, value_name = "NAME", conflicts_with_all = ["seed", "max_steps", "all"])]
        property: Option<String>,
        #[command(flatten)]
        programs: Programs,
        #[command(flatten, next_help_heading = "For promela and --property")]
        search: SearchFlags,
    },
    /// Marks a folder of answers to an exercise, or tries the exercise itself
    Mark(Marks),
    /// Makes the students' copy of an exercise or a course, or a package for a web site, an LMS or Gradescope
    Pack(Pack),
    /// Prints a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(crate) struct Project {
    /// The project's .lcc, .scenario, .acl, .ei and .script files, or its folder. XLCC's and scalsc's files are read too
    #[arg(required = true, value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// Give a param another value. For simulate, NAME=2..10, NAME=0.0..0.5 or NAME=low,high sweeps it
    #[arg(long, value_name = "NAME=VALUE", value_parser = settings::parse)]
    pub(crate) set: Vec<Setting>,
}

impl Project {
    pub(crate) fn read(&self) -> Result<Vec<File>, Error> {
        settings::apply(crate::files::read(&self.paths)?, &self.set)
    }
}

#[derive(Args)]
pub(crate) struct Run {
    #[command(flatten)]
    pub(crate) input: Input,
    #[command(flatten)]
    pub(crate) flags: RunFlags,
    /// Print only the outcome and the number of steps, and keep no trace
    #[arg(long)]
    pub(crate) quiet: bool,
    /// Make this agent's moves yourself, and answer open constraints. With --json, over JSON lines. It may be given more than once
    #[arg(long, value_name = "AGENT", conflicts_with = "quiet")]
    pub(crate) play: Vec<String>,
    #[command(flatten)]
    pub(crate) programs: Programs,
}

#[derive(Args)]
pub(crate) struct Test {
    /// Each is a project of its own. Scenarios in its folder `tests` are read too
    #[arg(required = true, value_name = "DIR")]
    pub(crate) folders: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub(crate) junit: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) search: SearchFlags,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Marks {
    /// The folder with exercise.md in it, its zip, or a .txt file with its link
    pub(crate) exercise: PathBuf,
    /// A folder or a zip of answers, such as Moodle's or Canvas's download. An answer may be a file, a folder, a zip or a link
    pub(crate) answers: Option<PathBuf>,
    /// Fail a check once the states that it keeps are counted at this many megabytes
    #[arg(long, value_name = "MB", default_value_t = exercise::MOST_MEGABYTES)]
    pub(crate) max_memory: usize,
    /// Use this many threads, in place of one for each core. The marks are the same
    #[arg(long, value_name = "N")]
    pub(crate) threads: Option<NonZeroUsize>,
    /// Also write a page on how the class has done
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "report.html", requires = "answers")]
    pub(crate) report: Option<PathBuf>,
    /// The playground's address, for the report's links
    #[arg(long, value_name = "URL", requires = "report")]
    pub(crate) base: Option<String>,
    /// How strong are my checks? List the small changes to the solution that behave differently and still pass
    #[arg(long, conflicts_with_all = ["answers", "csv"])]
    pub(crate) strength: bool,
    /// Take the whole folder as one answer, and print Gradescope's results.json
    #[arg(long, requires = "answers", conflicts_with_all = ["csv", "json"])]
    pub(crate) gradescope: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub(crate) csv: bool,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct Pack {
    /// An exercise's folder, a course's folder of those, the zip of either, or a .txt file with its link
    pub(crate) source: PathBuf,
    #[arg(long, default_value = "zip")]
    pub(crate) format: PackageName,
    /// Where to write it: a folder for `folder` and `site`, and otherwise a zip
    #[arg(long, value_name = "PATH")]
    pub(crate) into: PathBuf,
    /// Leave the solution in. Hidden checks are always left out of what students get
    #[arg(long)]
    pub(crate) with_solution: bool,
    /// For `site` and `scorm`: the folder of a built playground
    #[arg(long, value_name = "DIR")]
    pub(crate) playground: Option<PathBuf>,
    /// For `gradescope`: this command as built for Linux on x86-64, if that is not the one that is running
    #[arg(long, value_name = "FILE")]
    pub(crate) binary: Option<PathBuf>,
    /// Overwrite files of the same names
    #[arg(long)]
    pub(crate) force: bool,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum PackageName {
    /// The students' copy, to open in the page or to put at a web address
    Zip,
    /// The same as loose files, for a book
    Folder,
    /// A static web site, with the playground in it
    Site,
    /// A SCORM 1.2 package, for an LMS
    Scorm,
    /// An autograder for one exercise. It has the hidden checks, so it is not for students
    Gradescope,
}

#[derive(Args)]
pub(crate) struct Fmt {
    /// The files to rewrite, or folders of them; or - to print standard input, formatted
    #[arg(required = true, value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// The name that standard input would have as a file, which says what language it is in. Otherwise that is worked out
    #[arg(long, value_name = "NAME")]
    pub(crate) stdin_name: Option<String>,
    /// Write nothing, and exit with 1 if any file would change
    #[arg(long)]
    pub(crate) check: bool,
    /// Also turn other interpreters' spellings and typeset symbols into the canonical spelling
    #[arg(long)]
    pub(crate) canonical: bool,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct SearchFlags {
    /// Give up after this many states
    #[arg(long, value_name = "N", default_value_t = Scope::default().max_states)]
    pub(crate) max_states: usize,
    /// Give up on using this many megabytes
    #[arg(long, value_name = "MB", default_value_t = MOST_MEGABYTES)]
    pub(crate) max_memory: usize,
    /// Visit every state, and leave none out by symmetry or partial order
    #[arg(long)]
    pub(crate) no_reduction: bool,
}

#[derive(Args)]
pub(crate) struct Simulate {
    #[command(flatten)]
    pub(crate) input: Input,
    /// How many runs to make, for each project and each value of a sweep
    #[arg(long, value_name = "N", default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_RUNS)))]
    pub(crate) runs: u32,
    /// The seed from which each run gets its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) seed: u64,
    /// Stop each run after this many steps
    #[arg(long, value_name = "N", default_value_t = Options::default().max_steps)]
    pub(crate) max_steps: usize,
    /// Take every open constraint to hold
    #[arg(long)]
    pub(crate) assume: bool,
    /// Another project's files or folder, to show beside this one
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub(crate) against: Vec<PathBuf>,
    /// Use this many threads, in place of one for each core. The results are the same
    #[arg(long, value_name = "N")]
    pub(crate) threads: Option<NonZeroUsize>,
    #[command(flatten)]
    pub(crate) programs: Programs,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub(crate) csv: bool,
}

#[derive(Args)]
pub(crate) struct Input {
    #[command(flatten)]
    pub(crate) project: Project,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Args)]
pub(crate) struct RunFlags {
    /// Draw moves at random from this seed, as a simulation does
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many steps
    #[arg(long, value_name = "N", default_value_t = Options::default().max_steps)]
    max_steps: usize,
    /// Take every open constraint to hold
    #[arg(long)]
    assume: bool,
}

impl From<RunFlags> for Options {
    fn from(RunFlags { seed, max_steps, assume }: RunFlags) -> Options {
        Options { seed, max_steps, assume }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum FormatName {
    /// The sequence diagram, as a picture
    Svg,
    /// The stage, as an animated picture
    Animation,
    /// The sequence diagram, as Mermaid's text
    Mermaid,
    /// The table of social states; for LCC, of steps
    Csv,
    /// The same table, as a LaTeX document
    Latex,
    /// Every state, in the Informal Trace Format
    Itf,
    /// A model for SPIN, with one process for each LCC agent
    Promela,
}

impl FormatName {
    /// None if it is not a format for one run.
    pub(crate) fn of_run(self) -> Option<Format> {
        Some(match self {
            FormatName::Svg => Format::Svg,
            FormatName::Animation => Format::Animation,
            FormatName::Mermaid => Format::Mermaid,
            FormatName::Csv => Format::Csv,
            FormatName::Latex => Format::Latex,
            FormatName::Itf => Format::Itf,
            FormatName::Promela => return None,
        })
    }
}
