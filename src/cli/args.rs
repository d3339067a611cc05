//! The arguments, and their help.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use super::input::{is_standard, read_text};
use super::{Failure, say};
use crate::config::{self, Config};
use crate::host::native;
use crate::puzzle::{Arrangement, Budget, Language, Options, Rule, Severity, Starter};
use crate::puzzles::{self, LANGUAGES};

const EXAMPLES: &str = "\
Examples:
  puzzle-lsp solve board.ohno               Print the solved board
  puzzle-lsp solve --write storage.chest    Mark the placeable spots in the file
  puzzle-lsp check --watch puzzles/         Report problems as files change
  puzzle-lsp generate --size 9 --difficulty hard | puzzle-lsp hint --lang ohno -
  puzzle-lsp convert castle.vox castle.svg  Draw a text or MagicaVoxel model

Exit status: 0 done or clean, 1 the puzzle is wrong, 2 the call or the file system is.";

/// A language server and command line for Minecraft chest layouts (.chest), voxel models (.vox)
/// and 0h n0 boards (.ohno). With no command, it serves an editor.
#[derive(Parser)]
#[command(name = "puzzle-lsp", version, after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Run the language server, even on a terminal
    #[arg(long)]
    pub stdio: bool,
    /// End the language server when this process does
    #[arg(long = "clientProcessId", global = true, hide = true, value_name = "PID")]
    pub client_process_id: Option<u32>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
pub struct Common {
    /// The kind of puzzle, in place of the file's extension
    #[arg(long, global = true, ignore_case = true, value_parser = language())]
    pub lang: Option<&'static Language>,
    /// How long the searches on one puzzle may take
    #[arg(long, global = true, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub timeout: Duration,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the marked room, the solved board or the drawing
    Solve(Solve),
    /// Report the problems in files and folders
    Check(Check),
    /// Rewrite files in canonical style
    Fmt(Fmt),
    /// Count each board's solutions
    Count(Count),
    /// Print each puzzle's size, totals and grade
    Info(Info),
    /// Give a board's easiest next deduction, with its reason
    Hint(Hint),
    /// Draw each puzzle, with coordinates and a legend
    Show(Show),
    /// Say whether an answer is right, and point at its first mistake
    Verify(Verify),
    /// Run your own solver on many puzzles, and find the smallest that it gets wrong
    Test(Test),
    /// Make new boards with one solution, or with --lang random rooms or models
    Generate(Generate),
    /// Fill a room with as many chests as it holds
    Fill(Fill),
    /// Write puzzles as a booklet, SVG, MagicaVoxel, voxel text, or a Minecraft function or schematic
    Convert(Convert),
    /// Run one of the editor's actions, and print the edited file
    Apply(Apply),
    /// Print the script that makes a shell complete these commands
    Completions { shell: clap_complete::Shell },
    /// Run the language server on standard input and output
    Serve,
}

#[derive(clap::Args)]
pub struct Solve {
    /// A puzzle file, or - for standard input
    pub file: PathBuf,
    /// Print a board's clues as numbers, not as O
    #[arg(long)]
    pub keep_clues: bool,
    /// Solve in the file itself, as the editor does
    #[arg(long)]
    pub write: bool,
    #[command(flatten)]
    pub scene: Scene,
}

#[derive(clap::Args)]
pub struct Scene {
    /// Take a MagicaVoxel file's whole scene as one model, which is the default
    #[arg(long, overrides_with = "parts")]
    scene: bool,
    /// Take each of a MagicaVoxel file's models alone, titled by its name
    #[arg(long, overrides_with = "scene")]
    parts: bool,
}

impl Scene {
    pub fn arrangement(&self) -> Arrangement {
        if self.parts { Arrangement::Parts } else { Arrangement::Scene }
    }
}

#[derive(clap::Args)]
pub struct Paths {
    /// Files, folders, or - for standard input
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Read standard input as if it were this file, with its extension and its puzzle-lsp.toml
    #[arg(long, value_name = "FILE")]
    pub stdin_filename: Option<PathBuf>,
    /// Pass over what puzzle-lsp.toml excludes, even if it is named
    #[arg(long)]
    pub force_exclude: bool,
}

impl Paths {
    pub fn is_piped(&self, path: &Path) -> bool {
        is_standard(path) || self.stdin_filename.is_some()
    }
}

#[derive(clap::Args)]
pub struct Check {
    #[command(flatten)]
    pub files: Paths,
    /// How to print the diagnostics
    #[arg(long, value_enum, default_value = "human")]
    pub format: ReportFormat,
    /// Fail on warnings too, and when a search gives up
    #[arg(long)]
    pub strict: bool,
    /// Report hints too, such as redundant givens
    #[arg(long)]
    pub hints: bool,
    /// First apply the safe fixes, which never change what a file says
    #[arg(long, conflicts_with = "watch")]
    pub fix: bool,
    /// Report this rule as an error, whatever puzzle-lsp.toml says
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = config::rule_named)]
    pub deny: Vec<&'static Rule>,
    /// Turn this rule off, whatever puzzle-lsp.toml says
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = config::rule_named)]
    pub allow: Vec<&'static Rule>,
    /// Check again whenever a file changes
    #[arg(long)]
    pub watch: bool,
}

impl Check {
    /// What `--deny` and `--allow` make of a config.
    pub fn overridden(&self, config: &Arc<Config>) -> Arc<Config> {
        let mut config = Arc::clone(config);
        for rule in &self.deny {
            Arc::make_mut(&mut config).set(rule, Some(Severity::Error));
        }
        for rule in &self.allow {
            Arc::make_mut(&mut config).set(rule, None);
        }
        config
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Human,
    Json,
    Github,
}

#[derive(clap::Args)]
pub struct Fmt {
    #[command(flatten)]
    pub files: Paths,
    /// Change nothing: list the files that would change, and fail if any would
    #[arg(long)]
    pub check: bool,
    /// Change nothing: show what would change, and fail if anything would
    #[arg(long)]
    pub diff: bool,
}

#[derive(clap::Args)]
pub struct Count {
    /// A .ohno file, or - for standard input
    pub file: PathBuf,
    /// Stop at N solutions, and print N+
    #[arg(long, value_name = "N", default_value = "1000", value_parser = from_one)]
    pub limit: NonZeroUsize,
}

#[derive(clap::Args)]
pub struct Info {
    /// A puzzle file, or - for standard input
    pub file: PathBuf,
    /// Print a JSON object a line, one for each puzzle
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub scene: Scene,
}

#[derive(clap::Args)]
pub struct Hint {
    /// A .ohno file, or - for standard input
    pub file: PathBuf,
    /// Give every deduction, in order
    #[arg(long)]
    pub all: bool,
    /// Print a JSON object a line, one for each deduction
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Show {
    /// A puzzle file, or - for standard input
    pub file: PathBuf,
    /// Show it solved
    #[arg(long)]
    pub solution: bool,
    #[command(flatten)]
    pub scene: Scene,
}

#[derive(clap::Args)]
pub struct Verify {
    /// A puzzle file, or - for standard input
    pub puzzle: PathBuf,
    /// The answers as `solve` prints them, or - for standard input
    pub answer: PathBuf,
    #[command(flatten)]
    pub scene: Scene,
}

#[derive(clap::Args)]
pub struct Test {
    /// Puzzle files to take the cases from [default: the examples, edge cases and random ones]
    #[arg(conflicts_with_all = ["cases", "seed", "size"])]
    pub files: Vec<PathBuf>,
    /// How many cases
    #[arg(long, value_name = "N", default_value = "100", value_parser = from_one)]
    pub cases: NonZeroUsize,
    /// The same seed gives the same cases [default: a random one]
    #[arg(long, value_name = "S", value_parser = from_zero::<u64>)]
    pub seed: Option<u64>,
    /// The size of every case [default: the classic challenge's]
    #[arg(long, value_name = "N[xM]")]
    pub size: Option<String>,
    /// How long the program may take on one case
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub time_limit: Duration,
    /// The program and its arguments. It reads a puzzle and prints the answer
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    pub new: NewPuzzle,
    /// How many puzzles
    #[arg(long, value_name = "K", default_value = "1", value_parser = from_one)]
    pub count: NonZeroUsize,
}

#[derive(clap::Args)]
pub struct NewPuzzle {
    /// The side, or columns x rows [default for a board: 9]
    #[arg(long, value_name = "N[xM]")]
    size: Option<String>,
    /// easy, medium, hard or expert [default: whichever comes]
    #[arg(long, value_name = "D")]
    difficulty: Option<String>,
    /// Place the givens symmetrically: rotate, mirror or none
    #[arg(long, value_name = "KIND")]
    symmetry: Option<String>,
    /// Place the givens exactly where FILE has anything but `.`
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,
    /// The same seed gives the same boards [default: a random one for new boards]
    #[arg(long, value_name = "S", value_parser = from_zero::<u64>)]
    seed: Option<u64>,
    /// Keep only boards whose longest hint has at most N steps
    #[arg(long, value_name = "N", value_parser = from_zero::<usize>)]
    max_steps: Option<usize>,
    /// The rules of a new room: classic or modern
    #[arg(long)]
    rules: Option<String>,
}

#[derive(clap::Args)]
pub struct Fill {
    /// A .chest file, or - for standard input
    pub file: PathBuf,
    /// Keep a walkway that touches every chest
    #[arg(long)]
    pub walkable: bool,
    /// Fill the room in the file itself
    #[arg(long)]
    pub write: bool,
}

#[derive(clap::Args)]
pub struct Convert {
    /// A puzzle file, or - for standard input
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The file to write, or - for standard output
    #[arg(value_name = "OUT")]
    pub output: PathBuf,
    /// The format, in place of OUT's extension, where .vox means text
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = PossibleValuesParser::new(puzzles::formats()))]
    pub to: Option<String>,
    /// Show a board's solution in its picture
    #[arg(long)]
    pub solution: bool,
    #[command(flatten)]
    pub scene: Scene,
    /// Overwrite OUT
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args)]
#[command(after_help = actions_help())]
pub struct Apply {
    /// One of those below
    #[arg(hide_possible_values = true, value_parser = PossibleValuesParser::new(puzzles::action_ids()))]
    pub action: String,
    /// A puzzle file, or - for standard input
    pub file: PathBuf,
    /// Edit the file itself
    #[arg(long)]
    pub write: bool,
    #[command(flatten)]
    pub new: NewPuzzle,
}

impl Args {
    /// Some editors add `--stdio` to whatever they run, so every subcommand takes it in silence.
    pub fn definition() -> clap::Command {
        let stdio = Arg::new("stdio").long("stdio").action(ArgAction::SetTrue).hide(true);
        Self::command().mut_subcommands(|command| command.arg(&stdio))
    }

    pub fn read(words: impl Iterator<Item: Into<OsString> + Clone>) -> Result<Self, clap::Error> {
        let args = Self::from_arg_matches(&Self::definition().try_get_matches_from(words)?)?;
        if let Some(Command::Check(check)) = &args.command
            && let Some(rule) = check.deny.iter().find(|rule| check.allow.contains(rule))
        {
            let message = format!("`{}` is given to both --deny and --allow\n", rule.code);
            return Err(clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message));
        }
        Ok(args)
    }
}

impl Common {
    pub fn budget(&self) -> Budget {
        native::budget(self.timeout)
    }
}

impl NewPuzzle {
    pub fn options(&self) -> Result<Options, Failure> {
        let given = [
            ("size", self.size.clone()),
            ("difficulty", self.difficulty.clone()),
            ("symmetry", self.symmetry.clone()),
            ("pattern", self.pattern.as_deref().map(read_text).transpose()?),
            ("max-steps", self.max_steps.map(|steps| steps.to_string())),
            ("rules", self.rules.clone()),
        ];
        let values = given.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
        Ok(Options { values: values.collect(), seed: self.seed })
    }

    /// For a new puzzle. A seed that was not given is said, so that the puzzle can be made again.
    pub fn starter_options(&self, starter: &Starter) -> Result<Options, Failure> {
        let options = self.options()?.or_any_seed();
        (starter.check)(&options).map_err(Failure::call)?;
        if let (None, Some(seed), true) = (self.seed, options.seed, starter.is_random) {
            say(format_args!("This is made with --seed {seed}."));
        }
        Ok(options)
    }
}

fn language() -> impl TypedValueParser<Value = &'static Language> {
    let names = PossibleValuesParser::new(LANGUAGES.iter().map(|language| language.name));
    names.try_map(|name| puzzles::language(&name).ok_or("not a language"))
}

fn from_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("give a whole number from 1 up"))
}

fn from_zero<T: FromStr>(text: &str) -> Result<T, &'static str> {
    text.parse().or(Err("give a whole number from 0 up, of at most 19 digits"))
}

/// Each puzzle's starters and actions, with what they do.
fn actions_help() -> String {
    let mut help = String::new();
    for language in LANGUAGES {
        help += &format!("Actions for a {} (.{}):\n", language.noun, language.name);
        let starters = language.starters.iter().map(|starter| (starter.id, starter.title));
        for (id, description) in
            language.actions().iter().map(|it| (it.id, it.description)).chain(starters)
        {
            help += &format!("  {id:<20} {description}\n");
        }
        help += "\n";
    }
    help + "The actions on a row, column or layer take the first one."
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds: &f64| *seconds >= 0.0)
        .ok_or("give a number of seconds")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
