//! The names under which an editor gets our semantic tokens.

use tower_lsp::lsp_types as lsp;

use super::client::Client;
use crate::puzzle::{Language, TokenKind};
use crate::puzzles::LANGUAGES;

pub struct Legend {
    pub types: Names,
    pub modifiers: Names,
}

#[derive(Default)]
pub struct Names {
    listed: Vec<&'static str>,
    /// Each of our names that the editor can show, with its place in the list.
    places: Vec<(&'static str, u32)>,
}

impl Legend {
    pub fn of(client: &Client) -> Self {
        Self {
            types: Names::of(client, |language| language.token_types),
            modifiers: Names::of(client, |language| language.token_modifiers),
        }
    }

    pub fn to_proto(&self) -> lsp::SemanticTokensLegend {
        lsp::SemanticTokensLegend {
            token_types: self.types.listed.iter().map(|&name| name.into()).collect(),
            token_modifiers: self.modifiers.listed.iter().map(|&name| name.into()).collect(),
        }
    }
}

impl Names {
    fn of(client: &Client, table: fn(&Language) -> &'static [&'static TokenKind]) -> Self {
        let is_known = |name: &&str| match &client.known_tokens {
            Some(known) => known.iter().any(|known| known == name),
            None => true,
        };
        let mut names = Self::default();
        for kind in LANGUAGES.iter().copied().flat_map(table) {
            let Some(name) = [kind.name, kind.standard].into_iter().find(is_known) else {
                continue;
            };
            let place = names.listed.iter().position(|&listed| listed == name);
            names.places.push((kind.name, place.unwrap_or(names.listed.len()) as u32));
            if place.is_none() {
                names.listed.push(name);
            }
        }
        names
    }

    pub fn place(&self, kind: &TokenKind) -> Option<u32> {
        self.places.iter().find(|(name, _)| *name == kind.name).map(|&(_, place)| place)
    }
}
