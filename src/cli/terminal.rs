//! Text for a terminal, which would obey the control characters in a file or its name.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use crate::text::decode;

/// Writes lines to standard error. Unlike `eprintln!`, it does not panic when nobody listens.
pub fn say(message: impl Display) {
    let _ = io::stderr().write_all(inert_lines(&format!("{message}\n")).as_bytes());
}

pub fn shown(path: &Path) -> String {
    inert(&path.to_string_lossy())
}

pub fn inert(line: &str) -> String {
    line.replace(char::is_control, "\u{fffd}")
}

fn inert_lines(text: &str) -> String {
    let is_obeyed = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    text.replace("\r\n", "\n").replace('\r', "\n").replace(is_obeyed, "\u{fffd}")
}

/// Writes a file's content to standard output: byte for byte, unless that is a terminal.
pub fn print_file(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        out.write_all(inert_lines(&decode(bytes).text).as_bytes())?;
    } else {
        out.write_all(bytes)?;
    }
    out.flush()
}
