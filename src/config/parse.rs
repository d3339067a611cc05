//! Parsing `puzzle-lsp.toml`.

use globset::{Glob, GlobBuilder, GlobSet};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::Config;
use crate::puzzle::{Rule, Severity};
use crate::puzzles::LANGUAGES;
use crate::text::{Span, nearest, quoted};

const KEYS: [&str; 4] = ["rules", "exclude", "format", "spaced"];
pub(super) const LEVELS: [&str; 5] = ["error", "warning", "information", "hint", "off"];
const SEVERITIES: [Severity; 4] =
    [Severity::Error, Severity::Warning, Severity::Information, Severity::Hint];

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub span: Span,
    /// A clause.
    pub message: String,
}

#[derive(Default)]
struct Parser {
    config: Config,
    mistakes: Vec<Mistake>,
}

impl Config {
    /// What was understood, and the mistakes in the order of the text.
    pub fn parse(text: &str) -> (Self, Vec<Mistake>) {
        let mut parser = Parser::default();
        match DeTable::parse(text) {
            Ok(table) => parser.top(table.get_ref()),
            Err(error) => {
                let range = error.span().unwrap_or_default();
                let span = Span::new(
                    text.floor_char_boundary(range.start),
                    text.ceil_char_boundary(range.end),
                );
                let message = format!("this is not valid TOML: {}", error.message());
                parser.mistakes.push(Mistake { span, message });
            }
        }
        parser.mistakes.sort_by_key(|mistake| mistake.span.start);
        (parser.config, parser.mistakes)
    }
}

/// Any language's rule. The error names the nearest code.
pub fn rule_named(code: &str) -> Result<&'static Rule, String> {
    let all = || LANGUAGES.iter().flat_map(|language| language.all_rules());
    all().find(|rule| rule.code == code).ok_or_else(|| {
        let nearest = nearest(code, all().map(|rule| rule.code));
        format!("unknown code {}; the nearest is `{nearest}`", quoted(code))
    })
}

impl Parser {
    fn top(&mut self, table: &DeTable) {
        for (key, value) in table {
            match (&**key.get_ref(), value.get_ref()) {
                ("rules", DeValue::Table(rules)) => self.rules(rules),
                ("format", DeValue::Table(format)) => self.format(format),
                ("exclude", DeValue::Array(patterns)) => self.exclude(patterns),
                (name @ ("rules" | "format"), _) => {
                    self.blame(value, format!("`{name}` is a table, which starts with `[{name}]`"));
                }
                ("exclude", _) => self.blame(value, "`exclude` is a list, such as `[\"drafts\"]`"),
                _ => self.stray(key),
            }
        }
    }

    fn rules(&mut self, table: &DeTable) {
        for (key, value) in table {
            let rule = match rule_named(key.get_ref()) {
                Ok(rule) => rule,
                Err(_) if KEYS.contains(&&**key.get_ref()) => {
                    self.stray(key);
                    continue;
                }
                Err(message) => {
                    self.blame(key, message);
                    continue;
                }
            };
            match value.get_ref().as_str() {
                Some(level) if LEVELS.contains(&level) => {
                    self.config.set(rule, SEVERITIES.into_iter().find(|it| it.name() == level));
                }
                Some(level) => {
                    let (shown, nearest) = (quoted(level), nearest(level, LEVELS));
                    self.blame(
                        value,
                        format!("unknown severity {shown}; the nearest is `{nearest}`"),
                    );
                }
                None => self.blame(
                    value,
                    r#"a rule is "error", "warning", "information", "hint" or "off""#,
                ),
            }
        }
    }

    fn format(&mut self, table: &DeTable) {
        for (key, value) in table {
            match (&**key.get_ref(), value.get_ref()) {
                ("spaced", &DeValue::Boolean(spaced)) => self.config.spaced = spaced,
                ("spaced", _) => self.blame(value, "`spaced` is `true` or `false`, without quotes"),
                (name, _) if KEYS.contains(&name) || rule_named(name).is_ok() => self.stray(key),
                (name, _) => {
                    let shown = quoted(name);
                    self.blame(key, format!("unknown key {shown}; the nearest is `spaced`"));
                }
            }
        }
    }

    fn exclude(&mut self, patterns: &[Value]) {
        let mut globs = Vec::new();
        for pattern in patterns {
            match pattern.get_ref().as_str().map(glob) {
                Some(Ok(glob)) => globs.push(glob),
                Some(Err(message)) => self.blame(pattern, message),
                None => self.blame(pattern, "a pattern is a string, such as `\"drafts\"`"),
            }
        }
        match GlobSet::new(globs) {
            Ok(set) => self.config.exclude = set,
            Err(error) => self.blame(&patterns[0], error.kind().to_string()),
        }
    }

    /// A key that is unknown, or that belongs elsewhere.
    fn stray(&mut self, key: &Key) {
        let name = &**key.get_ref();
        let message = match name {
            "spaced" => "`spaced` belongs under `[format]`".into(),
            "exclude" => "`exclude` belongs at the top, above the first table".into(),
            "rules" | "format" => format!("`{name}` is a table, which starts with `[{name}]`"),
            _ if rule_named(name).is_ok() => format!("`{name}` belongs under `[rules]`"),
            _ => format!("unknown key {}; the nearest is `{}`", quoted(name), nearest(name, KEYS)),
        };
        self.blame(key, message);
    }

    fn blame<T>(&mut self, item: &Spanned<T>, message: impl Into<String>) {
        let span = Span::new(item.span().start, item.span().end);
        self.mistakes.push(Mistake { span, message: message.into() });
    }
}

/// As in `.gitignore`, a pattern with no slash but a last one matches at any depth.
fn glob(pattern: &str) -> Result<Glob, String> {
    let shown = quoted(pattern);
    if pattern.starts_with('!') {
        return Err(format!("{shown} cannot be used: `!` does not bring a file back"));
    }
    let path = pattern.trim_end_matches('/');
    let from_folder = if path.contains('/') {
        path.trim_start_matches("./").trim_start_matches('/').trim_end_matches("/**").into()
    } else {
        format!("**/{path}")
    };
    if path.is_empty() || from_folder.starts_with("../") {
        return Err(format!("{shown} names nothing below this file's folder"));
    }
    let built = GlobBuilder::new(&from_folder).literal_separator(true).build();
    built.map_err(|error| format!("{shown} is not a pattern: {}", error.kind()))
}
