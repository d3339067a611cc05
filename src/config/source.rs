//! A `puzzle-lsp.toml` as a host has read it.

use std::io;
use std::sync::Arc;

use super::{Config, Mistake};
use crate::text::{Span, decode};

pub struct Source {
    pub text: String,
    /// What was understood, whatever the mistakes.
    pub config: Arc<Config>,
    pub mistakes: Vec<Mistake>,
}

impl Source {
    /// A host reads one byte more than this.
    pub const MAX_BYTES: usize = 1 << 20;

    pub fn of(content: io::Result<Vec<u8>>) -> Self {
        match content {
            Ok(bytes) if bytes.len() > Self::MAX_BYTES => {
                Self::unreadable(&format!("it is past {} MiB, the limit", Self::MAX_BYTES >> 20))
            }
            Ok(bytes) => {
                let text = decode(&bytes).text.trim_start_matches('\u{feff}').to_owned();
                let (config, mistakes) = Config::parse(&text);
                Self { text, config: Arc::new(config), mistakes }
            }
            Err(error) => Self::unreadable(&error.to_string()),
        }
    }

    fn unreadable(cause: &str) -> Self {
        let message = format!("this file cannot be read: {cause}");
        let mistakes = vec![Mistake { span: Span::at(0), message }];
        Self { text: String::new(), config: Arc::default(), mistakes }
    }
}
