//! What the VS Code extension's manifest must repeat of the server's tables.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::client::*;

struct Tables {
    contributes: Value,
    languages: Vec<Value>,
}

fn tables() -> Tables {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/editors/vscode/package.json");
    let mut manifest: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let catalog = &Client::start("vscode").capabilities["experimental"]["puzzleLsp"];
    let languages = list(&catalog["languages"]).to_vec();
    assert!(!languages.is_empty());
    Tables { contributes: manifest["contributes"].take(), languages }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

impl Tables {
    /// One field by another, of the entries of every language's table.
    fn declared(&self, table: &str, key: &str, field: &str) -> BTreeMap<String, String> {
        let entries = self.languages.iter().flat_map(|language| list(&language[table]));
        entries.map(|entry| (text(&entry[key]), text(&entry[field]).to_lowercase())).collect()
    }

    fn listed(&self, table: &str, key: &str, field: &str) -> BTreeMap<String, String> {
        let entries = list(&self.contributes[table]).iter();
        entries.map(|entry| (text(&entry[key]), text(&entry[field]).to_lowercase())).collect()
    }
}

#[test]
fn each_action_is_a_command_in_the_palette_of_its_languages() {
    let tables = tables();
    let mut commands = BTreeMap::new();
    for (command, title) in tables.listed("commands", "command", "title") {
        if let Some(id) = command.strip_prefix("puzzleLsp.action.") {
            commands.insert(id.to_owned(), title);
        }
    }
    assert_eq!(commands, tables.declared("actions", "id", "title"));

    let palette = list(&tables.contributes["menus"]["commandPalette"]);
    for id in commands.keys() {
        let entry = palette.iter().find(|it| it["command"] == format!("puzzleLsp.action.{id}"));
        let when = text(&entry.unwrap_or_else(|| panic!("{id} has no condition"))["when"]);
        for language in &tables.languages {
            let has_it = list(&language["actions"]).iter().any(|action| action["id"] == *id);
            let is_named = when.contains(&text(&language["name"]));
            assert_eq!(is_named, has_it, "{id} in {}: {when}", language["name"]);
        }
    }
}

#[test]
fn the_languages_tokens_and_preview_settings_are_the_servers() {
    let tables = tables();
    let names: BTreeSet<_> = tables.languages.iter().map(|it| text(&it["name"])).collect();
    assert_eq!(BTreeSet::from_iter(tables.listed("languages", "id", "id").into_keys()), names);
    for name in names {
        let setting = format!("puzzleLsp.preview.{name}");
        assert!(
            tables.contributes["configuration"]["properties"][&setting].is_object(),
            "{setting}"
        );
    }
    for (ours, theirs) in
        [("tokens", "semanticTokenTypes"), ("tokenModifiers", "semanticTokenModifiers")]
    {
        assert_eq!(
            tables.listed(theirs, "id", "description"),
            tables.declared(ours, "name", "description")
        );
    }
}
