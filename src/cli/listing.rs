//! The files that `check` and `fmt` are given, or find in folders.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::args::Paths;
use super::input::{self, Input, is_standard};
use super::{Failure, Result, Status, config, say, shown};
use crate::analysis::{Analysis, Content, FileType};
use crate::config::Config;
use crate::host::native::fs::{self, Configs, Listing};
use crate::puzzle::{Arrangement, Error, Language};
use crate::text::{Edit, Encoding, MAX_TEXT_BYTES};

/// A file to work on.
pub struct Listed {
    pub path: PathBuf,
    pub language: Option<&'static Language>,
    pub config: Arc<Config>,
    /// It was found in a folder, and is a link to a file outside it.
    leads_out: bool,
    /// It comes from standard input, which starts so.
    pub piped: Option<Arc<[u8]>>,
}

impl Listed {
    pub fn new(path: PathBuf, language: Option<&'static Language>, config: Arc<Config>) -> Self {
        Self { path, language, config, leads_out: false, piped: None }
    }

    /// Reads a text file, and passes over a binary one or another program's.
    pub fn open_text(&self) -> Result<Option<Input>> {
        Ok(match self.content()? {
            Content::Text(analysis, encoding) if !analysis.is_other_file() => {
                Some(self.input(analysis, encoding))
            }
            _ => None,
        })
    }

    /// Reads a file for `check`. Of a binary one it keeps only why it cannot be imported, if so.
    pub fn open_to_check(&self) -> Result<(Input, Option<Error>)> {
        // One at a time, since each may take most of the memory that there is.
        static IMPORTING: Mutex<()> = Mutex::new(());
        match self.content()? {
            Content::Text(analysis, encoding) => Ok((self.input(analysis, encoding), None)),
            Content::Binary(unread) => {
                let input = self.input(Analysis::passed_over(unread.language), None);
                let _alone = IMPORTING.lock();
                let imported = unread.import(Arrangement::Parts);
                Ok((
                    input,
                    imported.map_err(|error| Failure::file("read", &self.path, &error))?.err(),
                ))
            }
        }
    }

    fn content(&self) -> Result<Content<'static>> {
        let Some(start) = &self.piped else { return input::content(&self.path, self.language) };
        let whole = Cursor::new(Arc::clone(start)).chain(io::stdin());
        Content::read(whole, input::file_type(&self.path, self.language)?)
            .map_err(|error| Failure::file("read", &self.path, &error))
    }

    fn input(&self, mut analysis: Analysis, encoding: Option<Encoding>) -> Input {
        analysis.config = Arc::clone(&self.config);
        Input::new(&self.path, analysis, encoding)
    }

    pub fn save(&self, input: &Input, edits: &[Edit]) -> Result<()> {
        if self.leads_out && !edits.is_empty() {
            let reason = "it is a link that leads out of the folder; name it to rewrite it";
            return Err(input.left_alone(reason));
        }
        input.save(edits)
    }
}

pub struct Files {
    pub files: Vec<Listed>,
    /// All that were searched.
    pub folders: Vec<PathBuf>,
    pub status: Status,
}

/// The files named, and the puzzle files in the folders named, each once. What is named counts
/// even if its config excludes it, unless `force_exclude` is set.
pub fn list(args: &Paths, language: Option<&'static Language>) -> Result<Files> {
    let configs = Configs::default();
    let mut folders = Vec::new();
    let (mut listed, mut status) = (Vec::new(), Status::Done);
    let tidy = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
    let named = args.stdin_filename.as_ref().map_or(&args.paths[..], std::slice::from_ref);
    for path in named {
        // One that cannot be found is reported when it is read.
        let absolute = config::absolute(path).unwrap_or_default();
        if args.force_exclude && !is_standard(path) && configs.is_excluded(&absolute) {
            continue;
        }
        if args.is_piped(path) || !path.is_dir() {
            let mut file = Listed::new(path.clone(), language, configs.in_force(&absolute));
            if args.is_piped(path) {
                input::file_type(path, language)?;
                let mut start = Vec::new();
                let read = io::stdin().take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut start);
                read.map_err(|error| Failure::file("read", path, &error))?;
                file.piped = Some(start.into());
            }
            listed.push(file);
            continue;
        }
        let Listing { files, folders: searched, problems } = fs::puzzle_files(path);
        folders.extend(searched);
        // Its config's mistakes count even if it has no puzzle yet.
        configs.nearest(&absolute);
        for file in files {
            let found = absolute.join(file.strip_prefix(path).unwrap_or(&file));
            if !configs.excludes(&found, &absolute) {
                let is_markdown = matches!(fs::file_type_of(&file), Some(FileType::Markdown));
                let language = if is_markdown { None } else { language };
                let leads_out = fs::leads_out_of(path, &file);
                listed.push(Listed {
                    leads_out,
                    ..Listed::new(tidy(&file), language, configs.in_force(&found))
                });
            }
        }
        for problem in problems {
            say(format_args!("error: {}", shown(problem.as_ref())));
            status = Status::BadCall;
        }
    }
    // A file goes by its own name rather than by a link's.
    listed.sort_by_cached_key(|file| (file.path.is_symlink(), file.leads_out));
    fs::retain_distinct(&mut listed, |file| &file.path);
    config::require_sound(&configs.files())?;
    Ok(Files { files: listed, folders, status })
}
