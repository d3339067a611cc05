//! A file's bytes as an analysis, without reading more of them than the limit.

use std::io::{self, Read};

use super::{Analysis, FileType};
use crate::puzzle::{Arrangement, Binary, Error, Language};
use crate::text::{Decoded, Encoding, MAX_TEXT_BYTES, decode};

/// Room for a few of the largest solid models.
pub const MAX_BINARY_BYTES: usize = 256 << 20;
/// Enough to tell a binary file, and to hold most puzzles whole.
const FIRST_READ: usize = 4096;

/// A file whose kind is known.
pub enum Content<'a> {
    /// Without an encoding, it cannot be written back.
    Text(Analysis, Option<Encoding>),
    Binary(Unread<'a>),
}

/// A binary file, which is read only if it is imported.
pub struct Unread<'a> {
    pub language: &'static Language,
    binary: &'static Binary,
    source: Box<dyn Read + 'a>,
}

impl<'a> Content<'a> {
    pub fn read(mut source: impl Read + 'a, file_type: FileType) -> io::Result<Self> {
        let mut bytes = Vec::with_capacity(FIRST_READ);
        source.by_ref().take(FIRST_READ as u64).read_to_end(&mut bytes)?;
        if let Some(language) = file_type.language()
            && let Some(binary) = &language.binary
            && language.is_binary(&bytes)
        {
            let source = Box::new(io::Cursor::new(bytes).chain(source));
            return Ok(Self::Binary(Unread { language, binary, source }));
        }
        if bytes.len() == FIRST_READ {
            source.take((MAX_TEXT_BYTES + 1 - FIRST_READ) as u64).read_to_end(&mut bytes)?;
        }
        if let (Some(language), true) = (file_type.language(), bytes.len() > MAX_TEXT_BYTES) {
            let other = Analysis::other_file(language, &decode(&bytes[..FIRST_READ]).text);
            return Ok(Self::Text(other.unwrap_or_else(|| Analysis::too_large(language)), None));
        }
        let Decoded { text, encoding } = decode(&bytes);
        Ok(Self::Text(Analysis::new(file_type, text, None), encoding))
    }
}

impl Unread<'_> {
    /// The inner error is the file's damage.
    pub fn import(self, arrangement: Arrangement) -> io::Result<Result<Analysis, Error>> {
        let mut bytes = Vec::new();
        self.source.take(MAX_BINARY_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_BINARY_BYTES {
            let reason = format!("this file is past {} MiB, the limit", MAX_BINARY_BYTES >> 20);
            return Ok(Err(Error::too_large(reason)));
        }
        Ok((self.binary.read)(&bytes, arrangement)
            .map(|file| Analysis::binary(self.language, file)))
    }
}

impl Analysis {
    /// The puzzles of either kind of file.
    pub fn of_bytes(
        file_type: FileType,
        bytes: &[u8],
        arrangement: Arrangement,
    ) -> Result<Self, Error> {
        const INFALLIBLE: &str = "bytes in memory can be read";
        match Content::read(bytes, file_type).expect(INFALLIBLE) {
            Content::Text(analysis, _) => Ok(analysis),
            Content::Binary(unread) => unread.import(arrangement).expect(INFALLIBLE),
        }
    }
}
