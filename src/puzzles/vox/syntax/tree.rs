//! The layers, rows and voxels that a parser found, before their sizes are known to agree.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lexer;
use super::write::Style;
use crate::puzzle::{Diagnostic, Fix, Report};
use crate::puzzles::vox::model::{MAX_SIDE, Model, Point};
use crate::puzzles::vox::rules;
use crate::text::{Edit, Line, Span, lines, plural, quoted};

#[derive(Default)]
pub struct Tree<'a> {
    pub text: &'a str,
    pub has_brackets: bool,
    pub voxels: Vec<bool>,
    pub offsets: Vec<u32>,
    pub rows: Vec<Group>,
    pub layers: Vec<Group>,
}

/// A row of voxels, or a layer of rows.
pub struct Group {
    pub span: Span,
    /// Indexes of its voxels or rows.
    pub items: Range<usize>,
}

pub struct TooLarge {
    pub span: Span,
    pub parts: &'static str,
}

impl Tree<'_> {
    pub fn voxels_in_open_row(&self) -> usize {
        self.voxels.len() - self.rows.last().map_or(0, |row| row.items.end)
    }

    pub fn rows_in_open_layer(&self) -> usize {
        self.rows.len() - self.layers.last().map_or(0, |layer| layer.items.end)
    }

    #[inline]
    pub fn add_voxel(&mut self, span: Span, report: &mut Report) -> Result<(), TooLarge> {
        within_limit(self.voxels_in_open_row(), span, "voxels in a row")?;
        let solid = match self.text.as_bytes()[span.range()] {
            [digit @ (b'0' | b'1')] => digit == b'1',
            _ => lexer::value(span.of(self.text)).unwrap_or_else(|| {
                report.add(rules::VALUE, |_| bad_value(span.of(self.text), span));
                false
            }),
        };
        self.voxels.push(solid);
        self.offsets.push(span.start as u32);
        Ok(())
    }

    /// A spreadsheet's empty field. It counts as a voxel, so that its row is not also found short.
    pub fn add_empty_field(
        &mut self,
        separator: Span,
        report: &mut Report,
    ) -> Result<(), TooLarge> {
        within_limit(self.voxels_in_open_row(), separator, "voxels in a row")?;
        report.add(rules::VALUE, |rule| {
            let message = "The field before this is empty. Write 1 for solid or 0 for empty";
            Diagnostic::new(rule, separator, message)
                .fix("Write `0` (empty)", [Edit::insert(separator.start, "0")])
        });
        self.voxels.push(false);
        self.offsets.push(separator.start as u32);
        Ok(())
    }

    pub fn end_row(&mut self, span: Span) -> Result<(), TooLarge> {
        within_limit(self.rows_in_open_layer(), span, "rows in a layer")?;
        let items = self.voxels.len() - self.voxels_in_open_row()..self.voxels.len();
        self.rows.push(Group { span, items });
        Ok(())
    }

    pub fn end_layer(&mut self, span: Span) -> Result<(), TooLarge> {
        within_limit(self.layers.len(), span, "layers")?;
        let items = self.rows.len() - self.rows_in_open_layer()..self.rows.len();
        self.layers.push(Group { span, items });
        Ok(())
    }

    /// The size that most rows and layers have. Reports those that differ.
    pub fn check_shape(&self, model: Span, report: &mut Report) -> Option<Point> {
        let (Some(usual_row), Some(usual_layer)) = (usual(&self.rows), usual(&self.layers)) else {
            report.push(Diagnostic::new(
                rules::SHAPE,
                model,
                "This model has no voxels: it needs a 0 or a 1",
            ));
            return None;
        };
        let (width, depth, style) = (usual_row.items.len(), usual_layer.items.len(), self.style());
        for (number, layer) in (1..).zip(&self.layers) {
            if layer.items.len() != depth {
                report.add(rules::SHAPE, |rule| {
                    let message = format!(
                        "Layer {number} has {}, but another has {depth}",
                        plural(layer.items.len(), "row")
                    );
                    let rows =
                        Vec::from_iter(self.rows[layer.items.clone()].iter().map(|row| row.span));
                    let padding = (style.between_rows(), style.row(&vec![false; width]));
                    Diagnostic::new(rule, layer.span, message)
                        .relating(
                            [usual_layer.span],
                            &format!("a layer of {}", plural(depth, "row")),
                        )
                        .fixes([self.resize(["layer", "row"], layer.span, &rows, depth, padding)])
                });
            }
            for (row_number, row) in (1..)
                .zip(&self.rows[layer.items.clone()])
                .filter(|(_, row)| row.items.len() != width)
            {
                report.add(rules::SHAPE, |rule| {
                    let voxels = plural(row.items.len(), "voxel");
                    let message = format!(
                        "Row {row_number} of layer {number} has {voxels}, but another has {width}"
                    );
                    let voxels =
                        Vec::from_iter(row.items.clone().map(|voxel| self.voxel_span(voxel)));
                    let padding = (style.between.clone(), style.row_content(&[false]));
                    Diagnostic::new(rule, row.span, message)
                        .relating([usual_row.span], &format!("a row of {}", plural(width, "voxel")))
                        .fixes([self.resize(["row", "voxel"], row.span, &voxels, width, padding)])
                });
            }
        }
        Some([width, depth, self.layers.len()])
    }

    /// A model of the usual size with what was read so far, and its gaps.
    pub fn draft(&mut self) -> Option<(Model, Vec<usize>)> {
        /// Each gap costs memory, and a few ragged rows can describe a huge box.
        const LARGEST: usize = 64 * 64 * 64;
        if self.voxels_in_open_row() > 0 {
            self.end_row(Span::default()).ok()?;
        }
        if self.rows_in_open_layer() > 0 {
            self.end_layer(Span::default()).ok()?;
        }
        let (width, depth) = (usual(&self.rows)?.items.len(), usual(&self.layers)?.items.len());
        if width * depth * self.layers.len() > LARGEST {
            return None;
        }
        let (mut voxels, mut gaps) = (Vec::new(), Vec::new());
        for layer in &self.layers {
            for y in 0..depth {
                let row =
                    layer.items.clone().nth(y).map_or(0..0, |row| self.rows[row].items.clone());
                for x in 0..width {
                    let overflows = x + 1 == width && row.len() > width;
                    let written = row.clone().nth(x).map(|it| self.voxel_span(it).of(self.text));
                    let value = if overflows { None } else { written.and_then(lexer::value) };
                    if value.is_none() {
                        gaps.push(voxels.len());
                    }
                    voxels.push(value.unwrap_or(true));
                }
            }
        }
        Some((Model::new([width, depth, self.layers.len()], voxels), gaps))
    }

    /// Pads a group with blank items or trims it.
    fn resize(
        &self,
        [group, item]: [&str; 2],
        span: Span,
        items: &[Span],
        wanted: usize,
        (between, blank): (String, String),
    ) -> Fix {
        let size = plural(wanted, item);
        if let Some(last) = items.last().filter(|_| items.len() > wanted) {
            let extra = Span::new(items[wanted - 1].end, last.end);
            return Fix::new(format!("Trim the {group} to {size}"), delete_code(self.text, extra));
        }
        // Only single digits may run together.
        let is_word = items.last().is_some_and(|last| last.len() > 1);
        let between = if between.is_empty() && is_word { " ".into() } else { between };
        let added = (items.len()..wanted)
            .flat_map(|index| [if index == 0 { "" } else { &between }, &blank]);
        let end = items.last().map_or(span.start + 1, |last| last.end);
        Fix::new(
            format!("Pad the {group} to {size}"),
            [Edit::insert(end, added.collect::<String>())],
        )
    }

    pub fn style(&self) -> Style {
        let pair = self.rows.iter().find(|row| row.items.len() > 1).map(|row| row.items.start);
        let between = pair.map(|first| {
            let end = self.offsets[first + 1] as usize;
            &self.text[self.voxel_span(first).end.min(end)..end]
        });
        let open = self
            .rows
            .first()
            .filter(|_| self.has_brackets)
            .map(|row| self.text.as_bytes()[row.span.start]);
        let voxel = self.offsets.first().map_or("0", |_| self.voxel_span(0).of(self.text));
        Style::like(open, between, voxel)
    }

    fn voxel_span(&self, voxel: usize) -> Span {
        let span = lexer::voxel_span(self.text, self.offsets[voxel] as usize, !self.has_brackets);
        let next = self.offsets.get(voxel + 1).map_or(span.end, |&next| next as usize);
        Span::new(span.start, span.end.min(next))
    }
}

/// Deletes a span, but for the comments in it.
fn delete_code(text: &str, span: Span) -> Vec<Edit> {
    let (mut edits, mut start) = (Vec::new(), span.start);
    let inside = lines(text, span.start).take_while(|line| line.next <= span.end);
    for line in inside.filter(Line::has_comment) {
        edits.push(Edit::replace(Span::new(start, line.code.end), " "));
        start = line.next;
    }
    edits.push(Edit::delete(Span::new(start, span.end)));
    edits
}

fn within_limit(count: usize, span: Span, parts: &'static str) -> Result<(), TooLarge> {
    if count < MAX_SIDE { Ok(()) } else { Err(TooLarge { span, parts }) }
}

/// The first group of the most common size, empty ones aside.
fn usual(groups: &[Group]) -> Option<&Group> {
    let mut counts = BTreeMap::<usize, usize>::new();
    groups.iter().for_each(|group| *counts.entry(group.items.len()).or_default() += 1);
    groups
        .iter()
        .rev()
        .filter(|group| !group.items.is_empty())
        .max_by_key(|group| counts[&group.items.len()])
}

fn bad_value(word: &str, span: Span) -> Diagnostic {
    let shown = quoted(word);
    if matches!(word, "..." | "…") {
        let message =
            format!("{shown} stands for voxels that were left out: print the whole array");
        return Diagnostic::new(rules::VALUE, span, message);
    }
    let is_run = word.len() <= MAX_SIDE && word.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    let split = is_run.then(|| {
        let digits: Vec<_> = word.matches(|_| true).collect();
        Fix::new("Read each digit as a voxel", [Edit::replace(span, digits.join(","))])
    });
    Diagnostic::new(
        rules::VALUE,
        span,
        format!("{shown} is not a voxel. Write 1 for solid or 0 for empty"),
    )
    .fix("Replace with `1` (solid)", [Edit::replace(span, "1")])
    .fix("Replace with `0` (empty)", [Edit::replace(span, "0")])
    .fixes(split)
}
