//! Plain rows of voxels, with a blank line between layers.

use std::collections::BTreeSet;

use super::lexer::{self, Token, tokens};
use super::tree::{TooLarge, Tree};
use crate::puzzle::rules::OTHER_READING;
use crate::puzzle::{Diagnostic, Fix, Report};
use crate::puzzles::vox::rules;
use crate::text::{Edit, Line, Span, is_filler, lines};

/// Fills the tree, and gives the model's span unless its structure is broken.
pub fn parse(
    tree: &mut Tree<'_>,
    [first, last]: [Line; 2],
    report: &mut Report,
) -> Result<Option<Span>, TooLarge> {
    let text = tree.text;
    let mut layer: Option<Span> = None;
    let body =
        || lines(text, first.span.start).take_while(|line| line.span.start <= last.span.start);
    let has_tabs = first.span.to(last.span).of(text).contains('\t');
    let sheet_indent = has_tabs.then(|| sheet_indent(text, body())).flatten();
    for line in body() {
        // A spreadsheet saves a blank line as a row of empty fields.
        if line.content.of(text).chars().all(is_filler) {
            if let Some(layer) = layer.take_if(|_| !line.has_comment()) {
                tree.end_layer(layer)?;
            }
            continue;
        }
        let voxels_before = tree.voxels.len();
        let (mut follows_voxel, mut end) = (false, line.code.start);
        for (token, span) in tokens(text, line.content) {
            if let Some(indent) = sheet_indent.filter(|_| token == Token::Word) {
                let expected = if end == line.code.start { indent } else { 1 };
                let mut spare = tabs(text, Span::new(end, span.start)).skip(expected);
                spare.try_for_each(|tab| tree.add_empty_field(tab, report))?;
            }
            match token {
                Token::Word => add_word(tree, span, report)?,
                Token::Comma if follows_voxel => {}
                Token::Comma => tree.add_empty_field(span, report)?,
                Token::Open(_) | Token::Close(_) => {
                    let message = "This bracket is out of place: the model does not start with one";
                    report.push(Diagnostic::new(rules::SYNTAX, span, message));
                    return Ok(None);
                }
            }
            (follows_voxel, end) = (token == Token::Word, span.end);
        }
        let first_voxel =
            tree.offsets.get(voxels_before).map_or(line.content.start, |&at| at as usize);
        tree.end_row(Span::new(first_voxel, line.content.end))?;
        layer = Some(layer.unwrap_or(line.content).to(line.content));
    }
    if let Some(layer) = layer {
        tree.end_layer(layer)?;
    }
    if tree.layers.len() == 1 && first.span.to(last.span).of(text).contains("//") {
        report_comments_between_layers(tree, report);
    }
    Ok(Some(first.content.to(last.content)))
}

/// Comments that part a lone layer evenly were more likely meant to part layers.
fn report_comments_between_layers(tree: &Tree<'_>, report: &mut Report) {
    let (mut comments, mut rows_above) = (Vec::new(), Vec::new());
    for (above, pair) in (1..).zip(tree.rows.windows(2)) {
        if let Some(line) = lines(tree.text, pair[0].span.end).nth(1)
            && line.next <= pair[1].span.start
        {
            comments.push(line.span);
            rows_above.push(above);
        }
    }
    let (layers, Some(&depth)) = (comments.len() + 1, rows_above.first()) else { return };
    let is_even = (1..).zip(&rows_above).all(|(number, &above)| above == number * depth);
    if depth == 1 || !is_even || layers * depth != tree.rows.len() {
        return;
    }
    let message = "The rows above and below this comment are read as one layer: only a blank line parts layers";
    let gaps = Vec::from_iter(comments.iter().map(|comment| Edit::insert(comment.start, "\n")));
    let fix = Fix::new(format!("Make {layers} layers"), gaps);
    report.push(Diagnostic::new(OTHER_READING, comments[0], message).fixes([fix]));
}

/// If tabs separate the voxels: how many before a row are indentation, and no empty fields. That is
/// all of them, unless the rows have equal numbers of tabs, as a spreadsheet saves them.
fn sheet_indent(text: &str, lines: impl Iterator<Item = Line>) -> Option<usize> {
    let (mut is_sheet, mut indent, mut totals) = (false, usize::MAX, BTreeSet::new());
    for line in lines.filter(Line::has_content) {
        let first_field = text[line.content.start..line.code.end].split_once('\t');
        is_sheet |= first_field.is_some_and(|(field, _)| lexer::value(field.trim()).is_some());
        indent = indent.min(tabs(text, Span::new(line.code.start, line.content.start)).count());
        totals.insert(tabs(text, line.code).count());
    }
    is_sheet.then_some(if totals.len() == 1 { indent } else { usize::MAX })
}

fn tabs(text: &str, span: Span) -> impl Iterator<Item = Span> {
    span.of(text).match_indices('\t').map(move |(at, _)| Span::new(at, at + 1).shifted(span.start))
}

/// Digits that run together are a voxel each.
fn add_word(tree: &mut Tree<'_>, span: Span, report: &mut Report) -> Result<(), TooLarge> {
    let word = span.of(tree.text);
    if lexer::value(word).is_some()
        || !word.contains(|c: char| c.is_ascii_digit())
        || word.contains('.')
    {
        return tree.add_voxel(span, report);
    }
    word.char_indices().try_for_each(|(at, c)| {
        tree.add_voxel(Span::new(at, at + c.len_utf8()).shifted(span.start), report)
    })
}
