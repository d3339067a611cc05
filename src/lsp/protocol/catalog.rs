//! The server's experimental capabilities, from which editors learn what each puzzle has.

use serde::Serialize;

use crate::ide::preview::picture;
use crate::ide::scene::Look;
use crate::puzzle::{ActionInfo, Brush, Format, Language, Parameter, Starter, TokenKind};
use crate::puzzles::LANGUAGES;

/// It stands for the digits in the picture of a number.
const ANY_NUMBER: &str = "{n}";

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalog {
    languages: Vec<LanguageEntry>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Language"))]
#[serde(rename_all = "camelCase")]
struct LanguageEntry {
    name: &'static str,
    noun: &'static str,
    heading: &'static str,
    about: &'static str,
    how_to: Vec<HowTo>,
    legend: Vec<Look>,
    actions: Vec<&'static ActionInfo>,
    starters: Vec<StarterEntry>,
    exporters: Vec<ExporterEntry>,
    rules: Vec<&'static str>,
    palette: Vec<BrushEntry>,
    takes_numbers: bool,
    number: Option<BrushEntry>,
    tokens: &'static [&'static TokenKind],
    token_modifiers: &'static [&'static TokenKind],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HowTo {
    text: &'static str,
    svg: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Brush"))]
struct BrushEntry {
    value: &'static str,
    name: &'static str,
    keys: &'static str,
    svg: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Starter"))]
struct StarterEntry {
    id: &'static str,
    title: &'static str,
    parameters: &'static [Parameter],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Exporter"))]
#[serde(rename_all = "camelCase")]
struct ExporterEntry {
    id: String,
    format: &'static str,
    solution: bool,
    title: &'static str,
    description: Option<&'static str>,
    suffix: &'static str,
    how_to_load: &'static str,
    from_text: bool,
    from_binary: bool,
}

impl Catalog {
    pub fn new() -> Self {
        Self { languages: LANGUAGES.iter().copied().map(language_entry).collect() }
    }
}

fn language_entry(language: &'static Language) -> LanguageEntry {
    let guide = &language.guide;
    let brush = |&Brush { value, name, keys }: &Brush, shown: &str| BrushEntry {
        value,
        name,
        keys,
        svg: (language.swatch)(shown),
    };
    let how_to = |&(text, example): &(_, Option<&str>)| HowTo {
        text,
        svg: example.and_then(|it| picture(language, it)),
    };
    let starter =
        |&&Starter { id, title, parameters, .. }: &&Starter| StarterEntry { id, title, parameters };
    LanguageEntry {
        name: language.name,
        noun: language.noun,
        heading: guide.heading,
        about: guide.about,
        how_to: guide.rules.iter().map(how_to).collect(),
        legend: (guide.legend)()
            .into_iter()
            .map(|it| Look { name: it.name, svg: it.svg })
            .collect(),
        actions: language.actions(),
        starters: language.starters.iter().map(starter).collect(),
        exporters: language.tables.formats().into_iter().map(exporter_entry).collect(),
        rules: language.all_rules().map(|rule| rule.code).collect(),
        palette: language.palette.iter().map(|it| brush(it, it.value)).collect(),
        takes_numbers: language.number.is_some(),
        number: language.number.as_ref().map(|it| brush(it, ANY_NUMBER)),
        tokens: language.token_types,
        token_modifiers: language.token_modifiers,
    }
}

fn exporter_entry(format: &Format) -> ExporterEntry {
    let &Format {
        name,
        solution,
        title,
        description,
        suffix,
        how_to_load,
        from_text,
        from_binary,
        ..
    } = format;
    let id = format!("{name}{}", if solution { "-solution" } else { "" });
    ExporterEntry {
        id,
        format: name,
        solution,
        title,
        description,
        suffix,
        how_to_load,
        from_text,
        from_binary,
    }
}
