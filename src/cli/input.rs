//! The files that a command is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::{Failure, Result, Status, config, say, shown};
use crate::analysis::{Analysis, Content};
use crate::config::Config;
use crate::host::native::fs::{self, Configs, Listing};
use crate::puzzle::{Arrangement, Error, Language};
use crate::puzzles::LANGUAGES;
use crate::text::{self, ColumnUnit, Decoded, Edit, Encoding, LineCol, LineIndex, MAX_TEXT_BYTES};

pub struct Input {
    pub path: PathBuf,
    pub analysis: Analysis,
    is_new: bool,
    encoding: Option<Encoding>,
    index: OnceLock<LineIndex>,
    path_in_repository: OnceLock<PathBuf>,
}

impl Input {
    /// Reads a text file, or imports a binary one.
    pub fn open(path: &Path, language: Option<&'static Language>) -> Result<Self> {
        Self::arranged(path, language, Arrangement::Scene)
    }

    pub fn arranged(
        path: &Path,
        language: Option<&'static Language>,
        arrangement: Arrangement,
    ) -> Result<Self> {
        match content(path, language)? {
            Content::Text(analysis, encoding) => Ok(Self::new(path, analysis, encoding)),
            Content::Binary(unread) => match unread.import(arrangement) {
                Ok(Ok(analysis)) => Ok(Self::new(path, analysis, None)),
                Ok(Err(damage)) => Err(Failure::puzzle(format!("{}: {damage}", shown(path)))),
                Err(error) => Err(Failure::file("read", path, &error)),
            },
        }
    }

    /// Reads a text file, and passes over a binary one or another program's.
    pub fn open_text(path: &Path, language: Option<&'static Language>) -> Result<Option<Self>> {
        Ok(match content(path, language)? {
            Content::Text(analysis, encoding) if !analysis.is_other_file() => {
                Some(Self::new(path, analysis, encoding))
            }
            _ => None,
        })
    }

    /// Reads a file for `check`. Of a binary one it keeps only why it cannot be imported, if so.
    pub fn open_to_check(
        path: &Path,
        language: Option<&'static Language>,
    ) -> Result<(Self, Option<Error>)> {
        // One at a time, since each may take most of the memory that there is.
        static IMPORTING: Mutex<()> = Mutex::new(());
        match content(path, language)? {
            Content::Text(analysis, encoding) => Ok((Self::new(path, analysis, encoding), None)),
            Content::Binary(unread) => {
                let input = Self::new(path, Analysis::passed_over(unread.language), None);
                let _alone = IMPORTING.lock();
                let damage = unread
                    .import(Arrangement::Parts)
                    .map_err(|error| Failure::file("read", path, &error))?
                    .err();
                Ok((input, damage))
            }
        }
    }

    /// Opens a file for a subcommand that only one language has.
    pub fn open_for(
        command: &str,
        only: &'static Language,
        path: &Path,
        given: Option<&'static Language>,
    ) -> Result<Self> {
        let language = given.or(fs::language_of(path)).unwrap_or(only);
        if language.name != only.name {
            let (only, path, other) = (only.name, shown(path), language.name);
            return Err(Failure::call(format!(
                "`{command}` works on .{only} files, but {path} is .{other}"
            )));
        }
        Self::open(path, Some(language))
    }

    /// A file that does not exist yet, and is made when it is saved.
    pub fn blank(path: &Path, given: Option<&'static Language>) -> Option<Self> {
        let language = given.or(fs::language_of(path))?;
        let is_missing = !is_standard(path) && path.symlink_metadata().is_err();
        let Decoded { text, encoding } = text::decode(&[]);
        is_missing.then(|| Self {
            is_new: true,
            ..Self::new(path, Analysis::new(language, text, None), encoding)
        })
    }

    fn new(path: &Path, analysis: Analysis, encoding: Option<Encoding>) -> Self {
        Self {
            path: path.into(),
            analysis,
            is_new: false,
            encoding,
            index: OnceLock::new(),
            path_in_repository: OnceLock::new(),
        }
    }

    /// Its path from the root of the repository that the command runs in, or else of its own.
    /// Outside any, the path as it was given.
    pub fn path_in_repository(&self) -> &Path {
        let find = || {
            let folder = Path::new(".").join(self.path.parent()?).canonicalize().ok()?;
            let here = Path::new(".").canonicalize().ok()?;
            let ours = fs::repository_of(&here).filter(|root| folder.starts_with(root));
            let inside = folder.strip_prefix(ours.or(fs::repository_of(&folder))?).ok()?;
            Some(inside.join(self.path.file_name()?))
        };
        if is_standard(&self.path) {
            return &self.path;
        }
        self.path_in_repository.get_or_init(|| find().unwrap_or_else(|| self.path.clone()))
    }

    /// Counted from 1, in characters.
    pub fn locate(&self, offset: usize) -> LineCol {
        let at = self
            .index
            .get_or_init(|| LineIndex::new(&self.analysis.text, ColumnUnit::Char))
            .line_col(offset);
        LineCol { line: at.line + 1, col: at.col + 1 }
    }

    pub fn check_writable(&self) -> Result<()> {
        if is_standard(&self.path) {
            return Err(Failure::call("--write needs a file, not standard input"));
        }
        self.check_editable()
    }

    pub fn check_editable(&self) -> Result<()> {
        if self.analysis.is_binary() {
            return Err(Failure::call(format!(
                "{} is a binary model, which is never edited; convert it to text first",
                shown(&self.path)
            )));
        }
        Ok(())
    }

    /// The file's bytes after these edits, in its own encoding.
    pub fn edited(&self, edits: &[Edit]) -> Result<Vec<u8>> {
        if let Err(error) = self.analysis.editable_at(0) {
            return Err(self.left_alone(&error.to_string()));
        }
        let text = text::apply(&self.analysis.text, edits);
        let Some(bytes) = self.encoding.as_ref().and_then(|encoding| encoding.encode(&text)) else {
            return Err(
                self.left_alone("its encoding is damaged, so it cannot be written back whole")
            );
        };
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(self.outgrown());
        }
        Ok(bytes)
    }

    pub fn outgrown(&self) -> Failure {
        self.left_alone(&format!("it would grow past {} MiB, the limit", MAX_TEXT_BYTES >> 20))
    }

    fn left_alone(&self, reason: &str) -> Failure {
        Failure::puzzle(format!("{} is left as it was: {reason}", shown(&self.path)))
    }

    pub fn save(&self, edits: &[Edit]) -> Result<()> {
        if edits.is_empty() {
            return Ok(());
        }
        let (original, edited) = (self.edited(&[])?, self.edited(edits)?);
        let saved = if self.is_new {
            fs::create(&self.path, &edited, false)
        } else {
            fs::replace(&self.path, &original, &edited)
        };
        saved.map_err(|error| Failure::file("write", &self.path, &error))
    }
}

/// Whether a path is `-`, for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The text of a file that is not a puzzle.
pub fn read_text(path: &Path) -> Result<String> {
    let (mut bytes, limit) = (Vec::new(), MAX_TEXT_BYTES as u64 + 1);
    let read = if is_standard(path) {
        io::stdin().take(limit).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes))
    };
    if read.map_err(|error| Failure::file("read", path, &error))? > MAX_TEXT_BYTES {
        let (path, limit) = (shown(path), MAX_TEXT_BYTES >> 20);
        return Err(Failure::call(format!("{path} is larger than {limit} MiB, the limit")));
    }
    Ok(text::decode(&bytes).text)
}

fn content(path: &Path, language: Option<&'static Language>) -> Result<Content<'static>> {
    let Some(language) = language.or(fs::language_of(path)) else {
        if !is_standard(path) {
            path.metadata().map_err(|error| Failure::file("read", path, &error))?;
        }
        let name = if is_standard(path) { "standard input".into() } else { shown(path) };
        let known = text::list(LANGUAGES.map(|language| language.name), "or");
        return Err(Failure::call(format!(
            "cannot tell what kind of puzzle {name} is: give --lang {known}"
        )));
    };
    let content = if is_standard(path) {
        Content::read(io::stdin(), language)
    } else {
        File::open(path).and_then(|file| Content::read(file, language))
    };
    content.map_err(|error| Failure::file("read", path, &error))
}

/// A file to work on.
pub struct Listed {
    pub path: PathBuf,
    pub language: Option<&'static Language>,
    pub config: Arc<Config>,
    /// It was found in a folder, and is a link to a file outside it.
    pub leads_out: bool,
}

impl Listed {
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
pub fn list(
    paths: &[PathBuf],
    language: Option<&'static Language>,
    force_exclude: bool,
) -> Result<Files> {
    let configs = Configs::default();
    let mut folders = Vec::new();
    let (mut listed, mut status) = (Vec::new(), Status::Done);
    let tidy = |path: &Path| path.strip_prefix(".").unwrap_or(path).to_owned();
    for path in paths {
        // One that cannot be found is reported when it is read.
        let absolute = config::absolute(path).unwrap_or_default();
        if force_exclude && !is_standard(path) && configs.is_excluded(&absolute) {
            continue;
        }
        if is_standard(path) || !path.is_dir() {
            let config = configs.in_force(&absolute);
            listed.push(Listed { path: path.clone(), language, config, leads_out: false });
            continue;
        }
        let Listing { files, folders: searched, problems } = fs::puzzle_files(path);
        folders.extend(searched);
        // Its config's mistakes count even if it has no puzzle yet.
        configs.nearest(&absolute);
        for file in files {
            let found = absolute.join(file.strip_prefix(path).unwrap_or(&file));
            if !configs.excludes(&found, &absolute) {
                listed.push(Listed {
                    path: tidy(&file),
                    language,
                    config: configs.in_force(&found),
                    leads_out: fs::leads_out_of(path, &file),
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
