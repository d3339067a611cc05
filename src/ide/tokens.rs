//! The kind of each cell, for editors to colour.

use crate::analysis::Analysis;
use crate::puzzle::Token;
use crate::text::Span;

/// A longer text would have millions of tokens. It has none as a whole, and a range is cut to this.
const MAX_SPAN: usize = 2 << 20;

pub fn all(analysis: &Analysis) -> Option<Vec<Token>> {
    let length = analysis.text.len();
    (length <= MAX_SPAN).then(|| within(analysis, Span::new(0, length)))
}

pub fn within(analysis: &Analysis, span: Span) -> Vec<Token> {
    let span = Span::new(span.start, span.end.min(span.start + MAX_SPAN));
    let mut tokens = Vec::new();
    for section in analysis.sections_in(span) {
        let Some(draft) = section.own_draft() else { continue };
        let inside = Span::new(span.start.saturating_sub(section.start), span.end - section.start);
        for token in draft.tokens(inside) {
            if !token.span.is_empty()
                && token.span.start < inside.end
                && inside.start < token.span.end
            {
                tokens.push(Token { span: token.span.shifted(section.start), ..token });
            }
        }
    }
    tokens
}
