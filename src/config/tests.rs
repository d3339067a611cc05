use std::path::Path;

use proptest::prelude::*;

use super::{Config, rule_named};
use crate::puzzle::Severity;
use crate::puzzles::LANGUAGES;
use crate::testing::check_generated;

#[test]
fn a_mistake_is_marked_and_names_what_was_meant() {
    for (text, marked, advice) in [
        ("[rule]", "rule", "nearest is `rules`"),
        ("excludes = []", "excludes", "nearest is `exclude`"),
        ("[format]\nspace = true", "space", "nearest is `spaced`"),
        ("[rules]\nohno-ambigous = 'error'", "ohno-ambigous", "nearest is `ohno-ambiguous`"),
        ("[rules]\nambiguous = 'error'", "ambiguous", "nearest is `ohno-ambiguous`"),
        ("[rules]\nGAVE_UP = 'error'", "GAVE_UP", "nearest is `gave-up`"),
        ("[rules]\ngave-up = 'warn'", "'warn'", "nearest is `warning`"),
        ("[rules]\ngave-up = 'info'", "'info'", "nearest is `information`"),
        ("[rules]\ngave-up = false", "false", "\"off\""),
        ("[rules]\nexclude = []", "exclude", "above the first table"),
        ("gave-up = 'off'", "gave-up", "under `[rules]`"),
        ("spaced = true", "spaced", "under `[format]`"),
        ("format.spaced = 'true'", "'true'", "without quotes"),
        ("exclude = 'a'", "'a'", "a list"),
        ("exclude = ['a', '[b']", "'[b'", "not a pattern"),
        ("exclude = ['']", "''", "names nothing"),
        ("[rules]\ngave-up = error", "error", "not valid TOML"),
    ] {
        let (_, mistakes) = Config::parse(text);
        let [mistake] = &mistakes[..] else { panic!("{text}: {mistakes:?}") };
        assert_eq!(mistake.span.of(text), marked);
        assert!(mistake.message.contains(advice), "{text}: {}", mistake.message);
    }
}

#[test]
fn what_is_right_holds_beside_a_mistake() {
    let (config, _) = Config::parse("[rules]\nx = 'off'\ngave-up = 'error'\nblank-row = 'off'");
    let severity = |code| config.severity(rule_named(code).unwrap());
    assert_eq!(severity("gave-up"), Some(Severity::Error));
    assert_eq!(severity("blank-row"), None);
    assert_eq!(severity("title-line"), Some(Severity::Warning));
}

#[test]
fn only_a_pattern_with_a_slash_is_tied_to_its_folder() {
    for (pattern, excluded, kept) in [
        ("drafts", "a/drafts", "drafts2"),
        ("drafts/", "a/drafts", "drafts.ohno"),
        ("./drafts", "drafts", "a/drafts"),
        ("/drafts", "drafts", "a/drafts"),
        ("drafts/**", "drafts", "a/drafts"),
        ("*.wip.ohno", "a/b.wip.ohno", "a/b.ohno"),
        ("a/*.ohno", "a/b.ohno", "a/b/c.ohno"),
    ] {
        let (config, _) = Config::parse(&format!("exclude = ['{pattern}']"));
        assert!(config.excludes(Path::new(excluded)), "{pattern}");
        assert!(!config.excludes(Path::new(kept)), "{pattern}");
    }
}

proptest! {
    #[test]
    fn every_mistake_lies_in_the_text(pieces in prop::collection::vec(prop::sample::select(vec![
        "[rules]", "[", "]", "\n", "\r", "=", "\"", "é", "😀", "exclude", "gave-up", ".", "\\", "{",
    ]), 0..12)) {
        let text = pieces.concat();
        for mistake in Config::parse(&text).1 {
            prop_assert!(text.get(mistake.span.start..mistake.span.end).is_some());
        }
    }
}

/// Editors complete and check `puzzle-lsp.toml` by it.
#[test]
fn the_schema_is_made_from_the_tables() {
    use serde_json::{Map, json};

    let mut rules = Map::new();
    let languages = LANGUAGES.iter().filter(|language| language.name != "toy");
    for rule in languages.flat_map(|language| language.all_rules()) {
        let (levels, default) = (super::parse::LEVELS, rule.severity.name());
        rules.insert(
            rule.code.into(),
            json!({"description": rule.when, "enum": levels, "default": default}),
        );
    }
    let table = |description: &str, properties| json!({"description": description, "type": "object", "additionalProperties": false, "properties": properties});
    let spaced = json!({"description": "Write a space between a board's cells.", "type": "boolean", "default": false});
    let mut schema = table(
        "What a project asks of its puzzle files.",
        json!({
            "exclude": {
                "description": "Files and folders to pass over, as patterns in the style of .gitignore.",
                "type": "array",
                "items": {"type": "string"},
            },
            "rules": table("The severity of each diagnostic, by its code.", json!(rules)),
            "format": table("How the formatter writes puzzles.", json!({"spaced": spaced})),
        }),
    );
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    check_generated("editors/puzzle-lsp.schema.json", &format!("{schema:#}\n"));
}
