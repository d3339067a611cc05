//! Git's conflict markers. Their `=======` would pass for a separator, and the rest for titles.

use memchr::memmem;

use crate::puzzle::{Diagnostic, Report, rules};
use crate::text::lines;

/// An error at the start of each conflict, or else at what is left of one.
pub fn report(text: &str) -> Report {
    let mut report = Report::default();
    for marker in ["<<<<<<<", "|||||||", ">>>>>>>"] {
        for at in memmem::find_iter(text.as_bytes(), marker) {
            let before = text[..at].trim_start_matches('\u{feff}');
            if !before.is_empty() && !before.ends_with(['\n', '\r']) {
                continue;
            }
            let line = lines(text, at).next().expect("the marker is on a line").span;
            if line.of(text).split(' ').next() == Some(marker) {
                let message = "This is a merge conflict: keep one side, and remove Git's markers";
                report.add(rules::MERGE_CONFLICT, |rule| Diagnostic::new(rule, line, message));
            }
        }
        if report.has_errors() {
            break;
        }
    }
    report
}
