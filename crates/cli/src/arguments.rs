//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use engine::{Format, Options};

/// Checks, runs, shares and exports agent protocols written in LCC or as ACL specifications.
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
    /// Runs a project once
    Run {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        flags: RunFlags,
        /// Print only the outcome and the number of steps, and keep no trace
        #[arg(long)]
        quiet: bool,
        /// Make this agent's moves yourself, and answer open constraints. It may be given more than once
        #[arg(long, value_name = "AGENT", conflicts_with_all = ["quiet", "json"])]
        play: Vec<String>,
    },
    /// Prints a link that holds a project, and plays it from the start
    Share {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        flags: RunFlags,
        /// The playground's address. Without it, only the link's #… is printed
        #[arg(long, value_name = "URL")]
        base: Option<String>,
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
    /// Prints a run for another program
    Export {
        #[command(flatten)]
        project: Project,
        #[arg(long)]
        format: FormatName,
        #[command(flatten)]
        flags: RunFlags,
    },
}

#[derive(Args)]
pub(crate) struct Project {
    /// The project's .lcc, .scenario, .acl, .ei and .script files, or its folder
    #[arg(required = true, value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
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
    /// Draw moves at random from this seed, in place of taking turns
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
    /// The sequence diagram, as Mermaid's text
    Mermaid,
    /// The table of social states; for LCC, of steps
    Csv,
    /// The same table, as a LaTeX document
    Latex,
    /// Every state, in the Informal Trace Format
    Itf,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Format {
        match name {
            FormatName::Svg => Format::Svg,
            FormatName::Mermaid => Format::Mermaid,
            FormatName::Csv => Format::Csv,
            FormatName::Latex => Format::Latex,
            FormatName::Itf => Format::Itf,
        }
    }
}
