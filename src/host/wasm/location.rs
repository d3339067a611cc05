//! A file or folder in any of the editor's file systems.

use std::iter;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use tower_lsp::lsp_types::Url;

/// Unlike a URI, it has one style.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// The URI of the file system's top folder.
    top: Url,
    pub path: PathBuf,
}

impl Location {
    /// A text that was never saved has none.
    pub fn of(uri: &Url) -> Option<Self> {
        if uri.scheme() == "untitled" {
            return None;
        }
        let mut top = uri.clone();
        top.path_segments_mut().ok()?.clear();
        top.set_path("/");
        let path = percent_decode_str(uri.path()).decode_utf8_lossy();
        Some(Self { top, path: Path::new("/").join(&*path) })
    }

    pub fn uri(&self) -> Url {
        let mut uri = self.top.clone();
        let names = self.path.iter().skip(1).map(|name| name.to_string_lossy());
        uri.path_segments_mut().expect("the top has a path").pop_if_empty().extend(names);
        uri
    }

    pub fn name(&self) -> &str {
        self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
    }

    pub fn child(&self, name: &str) -> Self {
        Self { top: self.top.clone(), path: self.path.join(name) }
    }

    pub fn parent(&self) -> Option<Self> {
        Some(Self { top: self.top.clone(), path: self.path.parent()?.into() })
    }

    /// Itself, and then each folder above it.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> + use<> {
        iter::successors(Some(self.clone()), Self::parent)
    }

    pub fn path_from(&self, ancestor: &Self) -> &Path {
        self.path.strip_prefix(&ancestor.path).expect("an ancestor's path is a prefix")
    }
}
