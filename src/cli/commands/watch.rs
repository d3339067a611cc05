//! `check --watch`: the whole report again after each change.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::{self, Path};
use std::sync::{Arc, mpsc};

use super::check::{check_files, print};
use crate::cli::args::{Check, Common, ReportFormat};
use crate::cli::listing::Listed;
use crate::cli::{Failure, Result, Status, config, say, shown};
use crate::host::native::fs::{Ignored, SETTLING_TIME, Tracker};

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

pub fn watch(args: &Check, common: &Common) -> Result {
    let absolute = |path: &path::PathBuf| {
        if args.files.is_piped(path) {
            return Err(Failure::call("--watch needs files or folders, not standard input"));
        }
        path.canonicalize().map_err(|error| Failure::file("read", path, &error))
    };
    let mut roots: Vec<_> = args.files.paths.iter().map(absolute).collect::<Result<_>>()?;
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let relative = |path: &Path| path.strip_prefix(&here).unwrap_or(path).to_owned();
    let (sender, touches) = mpsc::channel();
    let mut tracker = Tracker::new(move |touch| _ = sender.send(touch));
    let configs = Arc::clone(&tracker.configs);
    roots.retain(|root| !(args.files.force_exclude && configs.is_excluded(root)));
    for root in &roots {
        let folder = if root.is_dir() { root } else { root.parent().unwrap_or(root) };
        tracker.follow_config(folder.into());
    }
    let mut changes = tracker.set_roots(roots);
    config::require_sound(&configs.files())?;
    let mut checked = BTreeMap::new();
    loop {
        let listed =
            |path: &path::PathBuf| Listed::new(relative(path), common.lang, configs.in_force(path));
        let results =
            check_files(&Vec::from_iter(changes.changed.iter().map(listed)), args, common);
        if args.format == ReportFormat::Human && io::stdout().is_terminal() {
            io::stdout().write_all(CLEAR_SCREEN.as_bytes())?;
            io::stdout().flush()?;
        }
        checked
            .retain(|path, _| !changes.removed.contains(path) && !changes.changed.contains(path));
        for (path, result) in changes.changed.into_iter().zip(results) {
            checked.extend(result.map_err(Failure::report).ok().map(|file| (path, file)));
        }
        for problem in &changes.problems {
            say(format_args!("warning: {}", shown(problem.as_ref())));
        }
        if config::require_sound(&configs.files()).is_ok() {
            print(checked.values(), Ignored::default(), args.format)?;
        }
        say("Watching for changes. Press Ctrl+C to stop.");
        changes = loop {
            let Ok(first) = touches.recv() else { return Ok(Status::BadCall) };
            std::thread::sleep(SETTLING_TIME);
            let changes = tracker.refresh([first].into_iter().chain(touches.try_iter()));
            if !(changes.changed.is_empty() && changes.removed.is_empty()) {
                break changes;
            }
        };
    }
}
