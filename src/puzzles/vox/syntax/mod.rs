//! A model as text: reading it however it is spelled, and writing to it in that style.

mod brackets;
pub mod cells;
mod drawn;
mod lexer;
mod plain;
mod split;
mod tree;
mod write;

use std::collections::VecDeque;
use std::sync::Arc;

use drawn::Drawn;
pub use lexer::value;
pub use split::split;
use tree::{TooLarge, Tree};
use write::Style;
pub use write::canonical;

use super::Voxels;
use super::model::{MAX_SIDE, Model};
use crate::import::is_missing;
use crate::puzzle::{Diagnostic, Report, rules};
use crate::syntax::title;
use crate::text::{Line, Span, is_filler, puzzle_lines};

/// Where a model's voxels, layers and drawing are written.
pub struct Source {
    text: Arc<str>,
    /// The first and last line of the model.
    ends: [Line; 2],
    /// The model alone, without a wrapper such as NumPy's `array(…)`.
    span: Span,
    /// Where each voxel starts.
    offsets: Vec<u32>,
    style: Style,
    pub layers: Vec<Span>,
    pub drawn: Option<Drawn>,
}

/// The section's extent, and as much of its model as is understood.
pub(super) fn read(text: &Arc<str>, report: &mut Report) -> (Option<Span>, Option<Voxels>) {
    let outer = outer_lines(text);
    let body = title::peel(text, &outer, |line| is_title(line.content.of(text)), report);
    let (Some(&first), Some(&last)) = (body.first(), body.last()) else { return (None, None) };
    let extent = first.content.to(last.content);
    let has_brackets = first.content.of(text).contains(['[', '{', '(']);
    let mut tree = Tree { text, has_brackets, ..Tree::default() };
    let parsed = if has_brackets {
        brackets::parse(&mut tree, extent, report)
    } else {
        plain::parse(&mut tree, [first, last], report)
    };
    let span = match parsed {
        Ok(span) => span,
        Err(TooLarge { span, parts }) => {
            let message = format!("This model has more than {MAX_SIDE} {parts}, the limit");
            report.push(Diagnostic::new(rules::TOO_LARGE, span, message));
            return (Some(extent), None);
        }
    };
    let size = span.and_then(|span| tree.check_shape(span, report));
    let (Some(span), Some(size), false) = (span, size, report.has_errors()) else {
        let draft = tree.draft().map(|(model, gaps)| Voxels { gaps, ..Voxels::new(model) });
        return (Some(extent), draft);
    };
    let source = Source {
        text: Arc::clone(text),
        ends: [first, last],
        span,
        style: tree.style(),
        layers: tree.layers.iter().map(|layer| layer.span).collect(),
        offsets: tree.offsets,
        drawn: Drawn::below(text, &last),
    };
    let model = Model::new(size, tree.voxels);
    (Some(extent), Some(Voxels { source: Some(source), ..Voxels::new(model) }))
}

/// The lines with content near either end, where titles are. A model may have millions between.
fn outer_lines(text: &str) -> Vec<Line> {
    const NEAR: usize = 64;
    let mut content = puzzle_lines(text).filter(Line::has_content);
    let mut outer: Vec<_> = content.by_ref().take(NEAR).collect();
    let mut last = VecDeque::new();
    for line in content {
        if last.len() == NEAR {
            last.pop_front();
        }
        last.push_back(line);
    }
    outer.extend(last);
    outer
}

/// Words, and nothing that a model is made of. A row with a slip in it is mostly voxels.
fn is_title(line: &str) -> bool {
    let starts_with_row = line
        .split(is_filler)
        .next()
        .is_some_and(|word| word.len() > 1 && word.trim_matches(['0', '1']).is_empty());
    // A row that a program wrote, with values missing.
    let mut fields = line.split(is_filler).filter(|field| !field.is_empty());
    let has_gaps =
        fields.clone().count() > 1 && fields.all(|it| is_missing(it) || value(it).is_some());
    if has_gaps
        || starts_with_row
        || line.contains(['[', ']', '{', '}'])
        || line.starts_with(['(', ')'])
    {
        return false;
    }
    let words = || line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let letters: usize = words().map(str::len).sum();
    words().any(|word| word.len() >= 3)
        && letters > line.matches(['0', '1']).count()
        && !words().any(|word| lexer::value(word).is_some())
        && !["array(", "dtype=", "shape="].iter().any(|numpy| line.contains(numpy))
}

impl Source {
    pub fn span(&self, voxel: usize) -> Span {
        lexer::voxel_span(&self.text, self.offsets[voxel] as usize, self.style.is_plain())
    }

    /// The voxel under a cursor at `offset`, or else the one that ends there.
    pub fn voxel_at(&self, offset: usize) -> Option<(usize, Span)> {
        self.voxels_in(Span::at(offset)).last()
    }

    pub fn voxels_in(&self, within: Span) -> impl Iterator<Item = (usize, Span)> {
        let starting_by = |offset| self.offsets.partition_point(|&start| start as usize <= offset);
        let indexes = starting_by(within.start).saturating_sub(1)..starting_by(within.end);
        indexes.map(|index| (index, self.span(index))).filter(move |(_, span)| span.touches(within))
    }

    /// The voxel under a cursor, or else the one before it on its line, or else the next.
    pub fn nearest(&self, offset: usize) -> usize {
        let next = self.offsets.partition_point(|&start| start as usize <= offset);
        let Some(before) = next.checked_sub(1) else { return 0 };
        let is_on_line = !self.text[self.offsets[before] as usize..offset].contains(['\n', '\r']);
        if is_on_line || next == self.offsets.len() { before } else { next }
    }

    pub fn has_comments(&self) -> bool {
        let is_drawing =
            |line: &Line| self.drawn.as_ref().is_some_and(|drawn| drawn.span.touches(line.span));
        puzzle_lines(&self.text).any(|line| line.has_comment() && !is_drawing(&line))
    }
}
