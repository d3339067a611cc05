//! One file that a command reads, and may write back.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{Failure, Result, shown};
use crate::analysis::{Analysis, Content, FileType};
use crate::host::native::fs;
use crate::puzzle::{Arrangement, Language};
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

    /// Opens a file for a subcommand that only one language has.
    pub fn open_for(
        command: &str,
        only: &'static Language,
        path: &Path,
        given: Option<&'static Language>,
    ) -> Result<Self> {
        let input = Self::open(path, given.or(fs::file_type_of(path).is_none().then_some(only)))?;
        let language = input.language()?;
        if language.name != only.name {
            let (only, path, other) = (only.name, shown(path), language.name);
            return Err(Failure::call(format!(
                "`{command}` works on .{only} files, but {path} is .{other}"
            )));
        }
        Ok(input)
    }

    pub fn language(&self) -> Result<&'static Language> {
        self.analysis
            .language()
            .map_err(|error| Failure::puzzle(format!("{}: {error}", shown(&self.path))))
    }

    /// A text that is only pointed into, and never read as puzzles.
    pub fn plain(path: &Path, text: String) -> Self {
        let mut analysis = Analysis::passed_over(FileType::Markdown);
        analysis.text = text;
        Self::new(path, analysis, None)
    }

    /// A file that does not exist yet, and is made when it is saved.
    pub fn blank(path: &Path, given: Option<&'static Language>) -> Option<Self> {
        let language = given.or_else(|| fs::file_type_of(path)?.language())?;
        let is_missing = !is_standard(path) && path.symlink_metadata().is_err();
        let Decoded { text, encoding } = text::decode(&[]);
        is_missing.then(|| Self {
            is_new: true,
            ..Self::new(path, Analysis::new(language, text, None), encoding)
        })
    }

    pub fn new(path: &Path, analysis: Analysis, encoding: Option<Encoding>) -> Self {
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
        if let Err(error) = self.analysis.check_text() {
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

    pub fn left_alone(&self, reason: &str) -> Failure {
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

pub fn file_type(path: &Path, language: Option<&'static Language>) -> Result<FileType> {
    if let Some(file_type) = language.map(FileType::from).or(fs::file_type_of(path)) {
        return Ok(file_type);
    }
    if !is_standard(path) {
        path.metadata().map_err(|error| Failure::file("read", path, &error))?;
    }
    let name = if is_standard(path) { "standard input".into() } else { shown(path) };
    let known = text::list(LANGUAGES.iter().map(|language| language.name), "or");
    Err(Failure::call(format!("cannot tell what kind of puzzle {name} is: give --lang {known}")))
}

pub fn content(path: &Path, language: Option<&'static Language>) -> Result<Content<'static>> {
    let file_type = file_type(path, language)?;
    let content = if is_standard(path) {
        Content::read(io::stdin(), file_type)
    } else {
        File::open(path).and_then(|file| Content::read(file, file_type))
    };
    content.map_err(|error| Failure::file("read", path, &error))
}
