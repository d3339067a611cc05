//! A `puzzle-lsp.toml` as a host has read it.

use std::io;
use std::sync::Arc;

use super::{Mistake, Policy};
use crate::text::{Span, decode};

pub struct Source {
    pub text: String,
    /// What was understood, whatever the mistakes.
    pub policy: Arc<Policy>,
    pub mistakes: Vec<Mistake>,
}

impl Source {
    /// A host reads one byte more than this.
    pub const MOST_BYTES: usize = 1 << 20;

    pub fn of(content: io::Result<Vec<u8>>) -> Self {
        match content {
            Ok(bytes) if bytes.len() > Self::MOST_BYTES => {
                Self::unreadable(&format!("it is past {} MiB, the limit", Self::MOST_BYTES >> 20))
            }
            Ok(bytes) => {
                let text = decode(&bytes).text.trim_start_matches('\u{feff}').to_owned();
                let (policy, mistakes) = Policy::parse(&text);
                Self { text, policy: Arc::new(policy), mistakes }
            }
            Err(error) => Self::unreadable(&error.to_string()),
        }
    }

    fn unreadable(cause: &str) -> Self {
        let message = format!("this file cannot be read: {cause}");
        let mistakes = vec![Mistake { span: Span::at(0), message }];
        Self { text: String::new(), policy: Arc::default(), mistakes }
    }
}
