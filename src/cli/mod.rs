//! The command line. Results go to standard output, and messages to standard error.

mod args;
mod commands;
mod config;
mod input;
mod listing;
mod pack;
mod picture;
mod report;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use args::{Args, Command};
use commands::{check, convert, fmt, generate, puzzle_commands, show, test, verify, watch};
use indicatif::{ProgressBar, ProgressStyle};
use terminal::{inert, print_file, say, shown};

use crate::host::native;

/// Runs `puzzle-lsp` with the process's arguments.
pub fn run() -> ExitCode {
    let Args { command, stdio, client_process_id, common } = match Args::read(std::env::args_os()) {
        Ok(args) => args,
        Err(error) => {
            // The complaint may quote a file's name, so it is made again without what is in that.
            let inert_args = std::env::args_os().map(|arg| shown(arg.as_ref()));
            Args::read(inert_args).err().unwrap_or(error).exit()
        }
    };
    let result = match command {
        None if !stdio && io::stdin().is_terminal() => {
            Args::definition().print_help().map(|()| Status::Done).map_err(Failure::from)
        }
        None | Some(Command::Serve) => return native::serve(client_process_id),
        Some(Command::Completions { shell }) => completions(shell),
        Some(Command::Solve(args)) => puzzle_commands::solve(&args, &common),
        Some(Command::Check(args)) if args.watch => watch::watch(&args, &common),
        Some(Command::Check(args)) => check::check(&args, &common),
        Some(Command::Fmt(args)) => fmt::fmt(&args, &common),
        Some(Command::Count(args)) => puzzle_commands::count(&args, &common),
        Some(Command::Info(args)) => puzzle_commands::info(&args, &common),
        Some(Command::Hint(args)) => puzzle_commands::hint(&args, &common),
        Some(Command::Generate(args)) => generate::generate(&args, &common),
        Some(Command::Show(args)) => show::show(&args, &common),
        Some(Command::Verify(args)) => verify::verify(&args, &common),
        Some(Command::Test(args)) => test::test(&args, &common),
        Some(Command::Fill(args)) => puzzle_commands::fill(&args, &common),
        Some(Command::Convert(args)) => convert::convert(&args, &common),
        Some(Command::Apply(args)) => puzzle_commands::apply(&args, &common),
    };
    ExitCode::from(result.unwrap_or_else(Failure::report) as u8)
}

fn completions(shell: clap_complete::Shell) -> Result {
    // It is gathered first, since the generator panics if its reader stops early.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::definition(), env!("CARGO_PKG_NAME"), &mut script);
    print_file(&script)?;
    Ok(Status::Done)
}

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Done,
    BadPuzzle,
    BadCall,
}

/// What ends a command early.
struct Failure {
    status: Status,
    message: Option<String>,
}

type Result<T = Status> = std::result::Result<T, Failure>;

impl Failure {
    fn call(message: impl ToString) -> Self {
        Self { status: Status::BadCall, message: Some(message.to_string()) }
    }

    fn puzzle(message: impl ToString) -> Self {
        Self { status: Status::BadPuzzle, message: Some(message.to_string()) }
    }

    fn file(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self::call(format!("cannot {verb} {}: {error}", shown(path)))
    }

    fn report(self) -> Status {
        if let Some(message) = self.message {
            say(format_args!("error: {}", inert(&message)));
        }
        self.status
    }
}

/// A failure to write the results. A reader that has had enough is none.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { status: Status::Done, message: None },
            _ => Self::call(format!("cannot write the output: {error}")),
        }
    }
}

/// A bar on standard error, if that is a terminal.
fn progress_bar(steps: usize, verb: &'static str) -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {elapsed}");
    let bar = ProgressBar::new(steps as u64)
        .with_message(verb)
        .with_style(style.expect("a valid template"));
    bar.enable_steady_tick(std::time::Duration::from_millis(200));
    bar
}
