//! Writing a model: into its own text, or in canonical style.

use super::Source;
use crate::puzzle::{Error, Report};
use crate::puzzles::vox::model::Model;
use crate::syntax::title;
use crate::text::{self, Edit, Line, MAX_TEXT_BYTES, Span, lines, puzzle_lines};

/// How a model is spelled.
pub struct Style {
    /// Empty for plain rows.
    brackets: [&'static str; 2],
    pub between: String,
    /// Empty, then solid.
    voxels: [&'static str; 2],
}

/// A comment inside a model.
struct Comment<'a> {
    text: &'a str,
    rows_before: usize,
    has_own_line: bool,
}

/// Past this many changed voxels the model is written anew, since editors choke on so many edits.
const MAX_VOXELS_EDITED_APART: usize = 10_000;

pub fn canonical(model: &Model) -> String {
    Style::canonical(model).model(model, &[]) + "\n"
}

impl Source {
    /// The edits that turn the model written here into `wanted`, in the same style. They
    /// are not yet [`Self::checked`].
    pub fn rewrite(&self, model: &Model, wanted: &Model) -> Vec<Edit> {
        let changed = || {
            (0..model.voxels().len())
                .filter(|&voxel| model.voxels()[voxel] != wanted.voxels()[voxel])
        };
        if model.size() == wanted.size() && changed().nth(MAX_VOXELS_EDITED_APART).is_none() {
            let write = |voxel| {
                Edit::replace(self.span(voxel), self.style.row_content(&[wanted.voxels()[voxel]]))
            };
            return changed().map(write).collect();
        }
        let mut written = self.style.model(wanted, &self.comments(model, self.span));
        let ends_in_comment = written.lines().next_back().is_some_and(|line| line.contains("//"));
        let mut end = self.span.end;
        // The rest of the line must not join that comment.
        if ends_in_comment && self.ends[1].has_comment() {
            written.push('\n');
        } else if ends_in_comment {
            end = self.ends[1].span.end;
        }
        // Left before the first of several plain rows, a tab could read as an empty field.
        let line_start = self.ends[0].span.start;
        let tab =
            self.text[line_start..self.span.start].find('\t').filter(|_| self.style.is_plain());
        let start = tab.map_or(self.span.start, |at| line_start + at);
        vec![Edit::replace(Span::new(start, end), written)]
    }

    /// Whether a model of this size, in this style, would stay within the limit of a file.
    pub fn has_room_for(&self, [width, depth, height]: [usize; 3]) -> bool {
        let row = self.style.row(&vec![false; width]) + &self.style.between_rows();
        row.len() * depth * height <= MAX_TEXT_BYTES
    }

    /// `edits`, if the text then reads as `wanted`, and otherwise edits that write it canonically.
    pub fn checked(&self, edits: Vec<Edit>, wanted: &Model) -> Result<Vec<Edit>, Error> {
        let reads_back = |edits: &[Edit]| {
            let (_, after) =
                super::read(&text::apply(&self.text, edits).into(), &mut Report::default());
            after.is_some_and(|after| after.source.is_some() && after.model == *wanted)
        };
        // Text past the limit is refused by whoever knows the whole file.
        if edits.iter().any(|edit| edit.text.len() > MAX_TEXT_BYTES) || reads_back(&edits) {
            return Ok(edits);
        }
        let whole = self.ends[0].content.to(self.ends[1].content);
        let written = Style::canonical(wanted).model(wanted, &self.comments(wanted, whole));
        let edits = vec![Edit::replace(whole, written)];
        if reads_back(&edits) {
            return Ok(edits);
        }
        Err(Error::new("nothing was changed, since the text would read as another model"))
    }

    /// `None` inside a wrapper such as NumPy's, which formatting would drop.
    pub fn formatted(&self, model: &Model) -> Option<String> {
        let (text, [first, last]) = (&*self.text, self.ends);
        let around =
            [&text[first.content.start..self.span.start], &text[self.span.end..last.content.end]];
        if around.iter().any(|wrapper| wrapper.contains(char::is_alphanumeric)) {
            return None;
        }
        let mut out = String::new();
        for line in puzzle_lines(text) {
            if line == last {
                out += &Style::canonical(model)
                    .model(model, &self.comments(model, first.content.to(last.content)));
                out.extend(line.comment(text).into_iter().flat_map(|comment| [" ", comment]));
            } else if (first.span.start..last.span.start).contains(&line.span.start) {
                continue;
            } else {
                out += &title::formatted(text, &line);
            }
            out.push('\n');
        }
        Some(out)
    }

    fn comments(&self, model: &Model, within: Span) -> Vec<Comment<'_>> {
        let inside = lines(&self.text, self.ends[0].span.start)
            .take_while(|line| line.code.end < within.end);
        let comment = |line: Line| {
            let voxels_before =
                self.offsets.partition_point(|&offset| (offset as usize) < line.code.end);
            let rows_before = voxels_before.div_ceil(model.size()[0]);
            Some(Comment {
                text: line.comment(&self.text)?,
                rows_before,
                has_own_line: !line.has_content(),
            })
        };
        inside.filter(|line| line.code.end > within.start).filter_map(comment).collect()
    }
}

impl Style {
    /// Square brackets and commas, unless they would take the file past its limit.
    fn canonical(model: &Model) -> Self {
        let [width, depth, height] = model.size();
        let fits = ((2 * width + 5) * depth + 1) * height + 4 <= MAX_TEXT_BYTES;
        Self::like(fits.then_some(b'['), None, "0")
    }

    /// The style of a model with this opening bracket, this between two voxels, and this voxel.
    pub fn like(open: Option<u8>, between: Option<&str>, voxel: &str) -> Self {
        let brackets = match open {
            None => ["", ""],
            Some(b'{') => ["{", "}"],
            Some(b'(') => ["(", ")"],
            Some(_) => ["[", "]"],
        };
        let voxels = match voxel {
            "true" | "false" => ["false", "true"],
            "True" | "False" => ["False", "True"],
            "TRUE" | "FALSE" => ["FALSE", "TRUE"],
            "0." | "1." => ["0.", "1."],
            "0.0" | "1.0" => ["0.0", "1.0"],
            _ => ["0", "1"],
        };
        let between = match between.filter(|between| !between.contains(['\n', '\r'])) {
            Some(between) if !between.is_empty() || voxels[0] == "0" => between,
            _ if open.is_some() => ",",
            _ if voxels[0] == "0" => "",
            _ => " ",
        };
        Self { brackets, between: between.into(), voxels }
    }

    pub fn is_plain(&self) -> bool {
        self.brackets[0].is_empty()
    }

    pub fn row_content(&self, row: &[bool]) -> String {
        let mut out = String::with_capacity(2 * row.len());
        for (index, &solid) in row.iter().enumerate() {
            out += if index == 0 { "" } else { &self.between };
            out += self.voxels[usize::from(solid)];
        }
        out
    }

    pub fn row(&self, row: &[bool]) -> String {
        [self.brackets[0], &self.row_content(row), self.brackets[1]].concat()
    }

    pub fn between_rows(&self) -> String {
        if self.is_plain() { "\n".into() } else { format!("{}\n  ", self.comma()) }
    }

    /// What follows a row or layer that is not the last.
    fn comma(&self) -> &str {
        if !self.is_plain() && self.between.contains(',') { "," } else { "" }
    }

    /// A row a line, with each comment after as many rows as it came after. No final line ending.
    fn model(&self, model: &Model, comments: &[Comment<'_>]) -> String {
        let [_, depth, height] = model.size();
        let ([open, close], rows) = (self.brackets, depth * height);
        let indent = if self.is_plain() { "" } else { " " };
        let mut comments = comments.iter().peekable();
        let mut add_comments = |out: &mut String, written: usize| {
            let mut line_is_free = !out.is_empty();
            while let Some(comment) =
                comments.next_if(|comment| comment.rows_before <= written || written == rows)
            {
                let trails = std::mem::take(&mut line_is_free) && !comment.has_own_line;
                out.extend(if trails {
                    [" ", "", comment.text]
                } else {
                    ["\n", indent, comment.text]
                });
            }
        };
        let mut out = String::from(open);
        add_comments(&mut out, 0);
        for (index, row) in model.rows().enumerate() {
            let (starts_layer, ends_layer) = (index % depth == 0, (index + 1) % depth == 0);
            out.extend(["\n", indent, if starts_layer { open } else { indent }, &self.row(row)]);
            out += if ends_layer { close } else { "" };
            out += if index + 1 < rows { self.comma() } else { "" };
            add_comments(&mut out, index + 1);
            out += if self.is_plain() && ends_layer && index + 1 < rows { "\n" } else { "" };
        }
        if self.is_plain() { out.trim_start_matches('\n').into() } else { out + "\n" + close }
    }
}
