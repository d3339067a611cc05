//! Users' titles in HTML and SVG.

/// A title as text that no parser takes for markup, cut to `longest` characters.
pub fn escaped(title: &str, longest: usize) -> String {
    let is_cut = title.chars().nth(longest).is_some();
    let mut escaped = String::new();
    for c in title.chars().take(longest - usize::from(is_cut)) {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\t' => escaped.push(' '),
            // XML has no way to write these.
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => escaped.push('\u{fffd}'),
            _ => escaped.push(c),
        }
    }
    if is_cut {
        escaped.push('…');
    }
    escaped
}
