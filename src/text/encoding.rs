//! Bytes to text, and back to the same bytes.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub struct Decoded {
    /// Without the byte order mark.
    pub text: String,
    /// `None` if the text would not encode to the same bytes, so that saving it would lose some.
    pub encoding: Option<Encoding>,
}

/// How a file was saved.
#[derive(Clone, Debug)]
pub struct Encoding {
    bom: Vec<u8>,
    charset: &'static encoding_rs::Encoding,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let (bom, body) = bytes.split_at(encoding_rs::Encoding::for_bom(bytes).map_or(0, |it| it.1));
    let (mut text, mut charset, is_malformed) = UTF_8.decode(bytes);
    if is_malformed && bom.is_empty() {
        (text, charset) = (WINDOWS_1252.decode_without_bom_handling(body).0, WINDOWS_1252);
    }
    let encoding = Encoding { bom: bom.into(), charset };
    let is_lossless =
        !is_malformed && charset == UTF_8 || encoding.encode(&text).as_deref() == Some(bytes);
    Decoded { text: text.into_owned(), encoding: is_lossless.then_some(encoding) }
}

impl Encoding {
    /// The file's bytes, unless the text has a character that this encoding lacks.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let mut bytes = self.bom.clone();
        // encoding_rs writes no UTF-16.
        if self.charset == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.charset == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            let (encoded, _, false) = self.charset.encode(text) else { return None };
            bytes.extend_from_slice(&encoded);
        }
        Some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_reads_and_writes_back() {
        let files: [&[u8]; 5] = [
            b"C\xc3\xa9",
            b"\xef\xbb\xbfC\xc3\xa9",
            b"\xff\xfeC\0\xe9\0",
            b"\xfe\xff\0C\0\xe9",
            b"C\xe9",
        ];
        for bytes in files {
            let Decoded { text, encoding } = decode(bytes);
            assert_eq!(text, "Cé");
            assert_eq!(encoding.unwrap().encode(&text).unwrap(), bytes);
        }
    }

    #[test]
    fn every_byte_survives_windows_1252() {
        let bytes: Vec<u8> = (0..=255).collect();
        let Decoded { text, encoding } = decode(&bytes);
        assert_eq!(encoding.unwrap().encode(&text).unwrap(), bytes);
    }

    #[test]
    fn a_stray_byte_does_not_overrule_the_mark() {
        let Decoded { text, encoding } = decode(b"\xef\xbb\xbf\xc3\xa9\xff");
        assert_eq!(text, "é\u{fffd}");
        assert!(encoding.is_none());
    }

    #[test]
    fn damaged_utf16_is_never_written_back() {
        let Decoded { text, encoding } = decode(b"\xff\xfeC\0\0\xd8");
        assert_eq!(text, "C\u{fffd}");
        assert!(encoding.is_none());
    }
}
