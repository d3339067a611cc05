//! Puzzles in Markdown's fenced blocks.
//!
//! In a list or a quotation, each line of a block starts with indentation or `>`. That prefix is
//! masked byte for byte with a character that puzzles take for a space, so every offset is still
//! the file's own. Only an edit that adds or rewrites lines has to know of it.

use memchr::{memchr2_iter, memrchr2};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::puzzle::Language;
use crate::puzzles::{self, LANGUAGES};
use crate::text::{self, Edit, Span, lines};

const MASK: char = '\u{1a}';

pub struct Markdown {
    /// The file's text, with the prefixes in its fences masked.
    pub masked: String,
    pub fences: Vec<Fence>,
}

pub struct Fence {
    pub language: &'static Language,
    /// The whole lines between its two markers.
    pub body: Span,
    /// What a new line in it starts with.
    prefix: String,
}

impl Markdown {
    /// `None` if it has no fence in a puzzle's language.
    pub fn parse(text: &str) -> Option<Self> {
        if !may_have_fence(text.as_bytes()) {
            return None;
        }
        let bom = text.len() - text.trim_start_matches('\u{feff}').len();
        let (mut masked, mut fences) = (text.as_bytes().to_vec(), Vec::new());
        let mut open: Option<Fence> = None;
        // The parser takes a lone CR for no line ending, against the standard.
        let parsed = Vec::from_iter(text[bom..].split("\r\n").map(|part| part.replace('\r', "\n")))
            .join("\r\n");
        for (event, range) in Parser::new(&parsed).into_offset_iter() {
            let span = Span::new(range.start, range.end).shifted(bom);
            match (event, &mut open) {
                (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                    open = Fence::opening(text, span.start, &info);
                }
                (Event::Text(_), Some(Fence { body, .. })) if span.end > body.end => {
                    for byte in &mut masked[body.end..span.start.max(body.end)] {
                        if b"> \t".contains(byte) {
                            *byte = MASK as u8;
                        }
                    }
                    body.end = span.end;
                }
                (Event::End(TagEnd::CodeBlock), _) => fences.extend(open.take()),
                _ => {}
            }
        }
        let masked = String::from_utf8(masked).expect("only ASCII was replaced");
        (!fences.is_empty()).then_some(Self { masked, fences })
    }

    /// Edits of the masked text as edits of the file. They end their lines with `\n`.
    pub fn unmask(&self, edits: Vec<Edit>) -> Vec<Edit> {
        let fence =
            |edit: &Edit| self.fences.partition_point(|it| it.body.start <= edit.span.start);
        let mut unmasked = Vec::new();
        for edits in edits.chunk_by(|a, b| fence(a) == fence(b)) {
            let fence = &self.fences[fence(&edits[0]).saturating_sub(1)];
            if fence.prefix.is_empty() || edits.iter().all(|edit| self.is_within_line(edit)) {
                unmasked.extend_from_slice(edits);
            } else {
                unmasked.extend(self.rewrite_lines(fence, edits));
            }
        }
        unmasked
    }

    fn is_within_line(&self, Edit { span, text }: &Edit) -> bool {
        let breaks = ['\n', '\r', MASK];
        let follows_prefix = !self.masked[..span.start].ends_with(['\n', '\r'])
            && !self.masked[span.end..].starts_with(MASK);
        follows_prefix && !text.contains(breaks) && !span.of(&self.masked).contains(breaks)
    }

    /// One edit, from the first line that changes to the last.
    fn rewrite_lines(&self, fence: &Fence, edits: &[Edit]) -> Option<Edit> {
        let text = &self.masked[..fence.body.end];
        let (start, last) = (line_start(text, edits.first()?.span.start), edits.last()?.span.end);
        let end = lines(text, last).next().map_or(text.len(), |line| line.next);
        let moved = |edit: &Edit| {
            Edit::replace(Span::new(edit.span.start - start, edit.span.end - start), &edit.text)
        };
        let edited = text::apply(&text[start..end], &Vec::from_iter(edits.iter().map(moved)));
        let mut new =
            Vec::from_iter(lines(&edited, 0).map(|line| line.span.of(&edited).replace(MASK, "")));
        let mut old = Vec::from_iter(lines(&text[..end], start));
        let is_same = |old: &text::Line, new: &String| old.span.of(text).replace(MASK, "") == *new;
        let mut span = Span::new(start, end);
        while let (Some(line), Some(written)) = (old.last(), new.last())
            && is_same(line, written)
        {
            span.end = line.span.start;
            (_, _) = (old.pop(), new.pop());
        }
        let kept = old.iter().zip(&new).take_while(|(old, new)| is_same(old, new)).count();
        span.start = old.get(kept).map_or(span.end, |line| line.span.start);
        // The file may end in the block, with no line ending.
        let mut written =
            String::from(if span.start == line_start(text, span.start) { "" } else { "\n" });
        for line in &new[kept..] {
            written.extend([
                if line.is_empty() { fence.prefix.trim_end() } else { &fence.prefix },
                line,
                "\n",
            ]);
        }
        (kept < old.len().max(new.len())).then(|| Edit::replace(span, written))
    }
}

impl Fence {
    /// Its body is empty so far.
    fn opening(text: &str, marker: usize, info: &str) -> Option<Self> {
        let language = puzzles::language(
            info.split(|c: char| c.is_whitespace() || c == ',' || c == '{').next()?,
        )?;
        let line = lines(text, marker).next().filter(|line| line.next > line.span.end)?;
        // A list's marker stands only on its first line.
        let before = text[line_start(text, marker)..marker].trim_start_matches('\u{feff}');
        let mut prefix = before.replace(|c| c != '>' && c != '\t', " ");
        // Otherwise a space that starts a line would be taken for the quotation's.
        if prefix.ends_with('>') {
            prefix.push(' ');
        }
        Some(Self { language, body: Span::at(line.next), prefix })
    }
}

/// Nearly every file has none, and should not be parsed.
fn may_have_fence(text: &[u8]) -> bool {
    memchr2_iter(b'`', b'~', text).any(|at| {
        let starts_info = |name: &str| {
            let info = text[at + 1..].trim_ascii_start();
            info.get(..name.len()).is_some_and(|word| word.eq_ignore_ascii_case(name.as_bytes()))
        };
        text[..at].ends_with(&[text[at]; 2])
            && LANGUAGES.iter().any(|language| starts_info(language.name))
    })
}

fn line_start(text: &str, offset: usize) -> usize {
    memrchr2(b'\n', b'\r', &text.as_bytes()[..offset]).map_or(0, |end| end + 1)
}
