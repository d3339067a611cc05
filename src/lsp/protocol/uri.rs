//! URIs, which editors spell in many ways.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use tower_lsp::lsp_types::Url;

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// What editors and their version control plugins call a revision that cannot be edited.
const REVISION_SCHEMES: &[&str] = &[
    "chat-editing-snapshot-text-model",
    "conflictresolution",
    "diffview",
    "fugitive",
    "git",
    "git-graph",
    "gitlens",
    "gitsigns",
    "gl-review",
    "hg",
    "jj",
    "perforce",
    "pr",
    "review",
    "scm",
    "svn",
    "vscode-local-history",
];

/// What all spellings of one document's URI share.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key(Box<[u8]>);

impl Key {
    pub fn of(uri: &Url) -> Self {
        let mut path = path_bytes(uri);
        // Editors disagree on the case of a drive letter.
        if let [b'/', drive, b':', ..] = &mut path[..] {
            drive.make_ascii_uppercase();
        }
        let mut key = [uri.scheme().as_bytes(), b"://", uri.authority().as_bytes(), &path].concat();
        // Version control plugins name a revision there.
        if uri.scheme() != "file" {
            key.extend(
                [uri.query(), uri.fragment()].map(Option::unwrap_or_default).join("#").bytes(),
            );
        }
        Self(key.into())
    }
}

pub fn is_revision(uri: &Url) -> bool {
    REVISION_SCHEMES.contains(&uri.scheme())
}

/// The URL standard leaves `[`, `|` and others raw, which strict clients refuse.
pub fn escaped(mut uri: Url) -> Url {
    uri.set_path(&percent_encode(&path_bytes(&uri), ESCAPED_IN_PATHS).to_string());
    uri
}

/// The path, for a message.
pub fn shown(uri: &Url) -> String {
    match &path_bytes(uri)[..] {
        [b'/', path @ ..] if path.get(1) == Some(&b':') => String::from_utf8_lossy(path).into(),
        path => String::from_utf8_lossy(path).into(),
    }
}

/// The file's name without its extension.
pub fn stem(uri: &Url) -> String {
    let path = shown(uri);
    let name = path.rsplit('/').next().unwrap_or("");
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).into()
}

/// Another file in the same folder.
pub fn beside(uri: &Url, name: &str) -> Url {
    let mut sibling = uri.clone();
    if let Ok(mut segments) = sibling.path_segments_mut() {
        segments.pop().push(name);
    }
    sibling
}

fn path_bytes(uri: &Url) -> Vec<u8> {
    percent_decode_str(uri.path()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scheme_that_only_starts_like_gits_is_no_revision() {
        let is = |uri| is_revision(&Url::parse(uri).unwrap());
        assert!(is("git:/a.ohno") && is("gitlens:/a.ohno") && !is("gitlab-web-ide:/a.ohno"));
    }

    #[test]
    fn spellings_of_one_path_are_one_document() {
        let key = |uri| Key::of(&Url::parse(uri).unwrap());
        assert_eq!(key("file:///c%3A/%5Ba%5D%20%C3%A9.ohno"), key("file:///C:/[a] é.ohno"));
        assert_eq!(key("vfs://host/%5Ba%5D%3A.ohno"), key("vfs://host/[a]:.ohno"));
        assert_ne!(key("git:/a.ohno?1"), key("git:/a.ohno?2"));
        assert_ne!(key("git:/a.ohno"), key("file:///a.ohno"));
    }
}
