//! The nested array: a model of layers of rows. It never recurses, however deep the brackets go.

use super::lexer::{Token, tokens, value};
use super::tree::{TooLarge, Tree};
use crate::puzzle::{Diagnostic, Fix, Report};
use crate::puzzles::vox::rules;
use crate::syntax::title;
use crate::text::{Edit, Span, lines, plural, quoted};

const LEVELS: [&str; 3] = ["model", "layer", "row"];

/// Fills the tree, and gives the model's span unless its structure is broken.
pub fn parse(
    tree: &mut Tree<'_>,
    extent: Span,
    report: &mut Report,
) -> Result<Option<Span>, TooLarge> {
    let text = tree.text;
    let (start, is_wrapped) = skip_prefix(text, extent, report);
    let mut parser = Parser {
        tree,
        report,
        end: extent.end,
        open: Vec::new(),
        previous: (Token::Comma, Span::at(start)),
        is_sound: true,
    };
    for (token, span) in tokens(text, Span::new(start, extent.end)) {
        if !parser.take(token, span)? {
            return Ok(None);
        }
        parser.previous = (token, span);
        if parser.open.is_empty() {
            check_suffix(text, Span::new(span.end, extent.end), is_wrapped, parser.report);
            return Ok(parser.is_sound.then_some(Span::new(start, span.end)));
        }
    }
    parser.report_unclosed(0);
    Ok(None)
}

struct Parser<'a, 'text> {
    tree: &'a mut Tree<'text>,
    report: &'a mut Report,
    end: usize,
    /// The brackets that are open, each with the one that closes it.
    open: Vec<(char, Span)>,
    previous: (Token, Span),
    /// No bracket was missing, so rows and layers are as their author meant them.
    is_sound: bool,
}

impl Parser<'_, '_> {
    /// Says whether it makes sense to read on.
    #[inline]
    fn take(&mut self, token: Token, span: Span) -> Result<bool, TooLarge> {
        match token {
            Token::Word if self.open.len() == LEVELS.len() => {
                self.tree.add_voxel(span, self.report)?
            }
            Token::Word => {
                self.report.push(self.outside_row(span));
                return Ok(false);
            }
            Token::Comma if matches!(self.previous.0, Token::Word | Token::Close(_)) => {}
            Token::Comma => self.report.add(rules::SYNTAX, |rule| {
                Diagnostic::new(rule, span, "There is nothing before this comma")
                    .fix("Remove the comma", [Edit::delete(span)])
            }),
            Token::Open(closer) => return self.open(closer, span),
            Token::Close(closer) => self.close(closer, span)?,
        }
        Ok(true)
    }

    fn outside_row(&self, word: Span) -> Diagnostic {
        let text = self.tree.text;
        if let Some(note) = note(text, word) {
            return note;
        }
        let message = format!(
            "{} is {} deep, but voxels are 3: in a row, in a layer, in the model",
            quoted(word.of(text)),
            plural(self.open.len(), "bracket")
        );
        let wrap = self.open.first().filter(|_| self.tree.voxels.is_empty()).and_then(
            |&(closer, opener)| {
                let rest = tokens(text, Span::new(word.end, self.end));
                let (_, last) = rest.filter(|&(token, _)| token == Token::Close(closer)).last()?;
                let missing = LEVELS.len() - self.open.len();
                let around = [(opener, opener.start), (last, last.end)];
                let edits =
                    around.map(|(bracket, at)| Edit::insert(at, bracket.of(text).repeat(missing)));
                Some(Fix::new("Add the outer brackets", edits))
            },
        );
        Diagnostic::new(rules::SYNTAX, word, message).fixes(wrap)
    }

    fn open(&mut self, closer: char, span: Span) -> Result<bool, TooLarge> {
        if self.open.len() == LEVELS.len() {
            if self.tree.voxels_in_open_row() > 0 {
                self.report_unclosed(2);
                let (_, row) = self.open.remove(2);
                self.tree.end_row(row.to(self.previous.1))?;
            } else if self.tree.rows_in_open_layer() > 0 {
                // What looked like a row is the next layer.
                let (missing, layer) = self.open.remove(1);
                let end = self.tree.rows.last().map_or(layer, |row| row.span);
                self.is_sound = false;
                self.report
                    .add(rules::SYNTAX, |_| unclosed("layer", layer, end.end, missing.into()));
                self.tree.end_layer(layer.to(end))?;
            } else {
                let message =
                    "This bracket is 4 deep, but a model has 3 levels: layers, rows and voxels";
                self.report.push(Diagnostic::new(rules::SYNTAX, span, message));
                return Ok(false);
            }
        }
        self.open.push((closer, span));
        Ok(true)
    }

    fn close(&mut self, closer: char, span: Span) -> Result<(), TooLarge> {
        let Some((expected, opener)) = self.open.pop() else { return Ok(()) };
        if closer != expected {
            self.report.add(rules::SYNTAX, |rule| {
                let message = format!(
                    "This {} needs `{expected}` to close it, not `{closer}`",
                    LEVELS[self.open.len()]
                );
                Diagnostic::new(rule, span, message)
                    .relating([opener], "it opens here")
                    .fix(format!("Replace with `{expected}`"), [Edit::replace(span, expected)])
            });
        }
        match self.open.len() {
            2 => self.tree.end_row(opener.to(span)),
            1 => self.tree.end_layer(opener.to(span)),
            _ => Ok(()),
        }
    }

    /// Reports the innermost open bracket, with a fix that closes all from `level` in.
    fn report_unclosed(&mut self, level: usize) {
        self.is_sound = false;
        let Some(&(_, innermost)) = self.open.last() else { return };
        let end = if self.previous.0 == Token::Comma && level > 0 {
            self.previous.1.start
        } else {
            self.previous.1.end
        };
        self.report.add(rules::SYNTAX, |_| {
            let closers = self.open[level..].iter().rev().map(|&(closer, _)| closer).collect();
            unclosed(LEVELS[self.open.len() - 1], innermost, end, closers)
        });
    }
}

/// The problem of a word outside any row, unless it may be meant as a voxel.
fn note(text: &str, word: Span) -> Option<Diagnostic> {
    let written = word.of(text);
    (value(written).is_none() && !written.starts_with(|c: char| c.is_ascii_digit())).then(|| {
        let message =
            format!("{} is not part of the model. A comment starts with `//`", quoted(written));
        let fix = title::comment_out_rest(text, word.start);
        Diagnostic::new(rules::SYNTAX, word, message).fixes([fix])
    })
}

fn unclosed(part: &str, opener: Span, end: usize, closers: String) -> Diagnostic {
    Diagnostic::new(rules::SYNTAX, opener, format!("This {part} is never closed"))
        .fix(format!("Close it with `{closers}`"), [Edit::insert(end, closers)])
}

/// Where the model's first bracket is, and whether NumPy's `array(` comes before it.
fn skip_prefix(text: &str, extent: Span, report: &mut Report) -> (usize, bool) {
    let mut openers = tokens(text, extent).filter(|(token, _)| matches!(token, Token::Open(_)));
    let first = openers.next().map_or(extent, |(_, span)| span);
    let prefix = Span::new(extent.start, first.start);
    if matches!(prefix.of(text), "array" | "np.array" | "numpy.array")
        && first.of(text) == "("
        && let Some((Token::Open(_), inner)) = tokens(text, Span::new(first.end, extent.end)).next()
    {
        return (inner.start, true);
    }
    if !prefix.is_empty() {
        let message = format!("{} is not part of the model", quoted(prefix.trimmed(text).of(text)));
        let problem = Diagnostic::new(rules::SYNTAX, prefix.trimmed(text), message);
        report.push(problem.fixes([Fix::new("Remove it", [Edit::delete(prefix)])]));
    }
    (first.start, false)
}

/// After the model there may be a comma, and the rest of NumPy's wrapper.
fn check_suffix(text: &str, suffix: Span, is_wrapped: bool, report: &mut Report) {
    let mut rest = tokens(text, suffix).filter(|&(token, _)| token != Token::Comma).peekable();
    let mut depth = usize::from(is_wrapped);
    let in_wrapper = |&(token, span): &(Token, Span), depth: usize| match token {
        Token::Word => depth > 1 || span.of(text).contains('='),
        Token::Open(closer) | Token::Close(closer) => closer == ')',
        Token::Comma => true,
    };
    while let Some((token, _)) = rest.next_if(|token| depth > 0 && in_wrapper(token, depth)) {
        depth = depth + usize::from(token == Token::Open(')'))
            - usize::from(token == Token::Close(')'));
    }
    let Some((token, span)) = rest.next() else { return };
    let stray = |message: &str| Diagnostic::new(rules::SYNTAX, span, message);
    let starts_line =
        lines(text, suffix.start).skip(1).find(|line| line.content.start == span.start);
    report.push(match (token, starts_line) {
        (Token::Close(_), _) => {
            let more = rest
                .take_while(|(token, _)| matches!(token, Token::Close(_)))
                .map(|(_, span)| span);
            let removals = Vec::from_iter([span].into_iter().chain(more).map(Edit::delete));
            stray("This bracket closes nothing").fix("Remove it", removals)
        }
        (Token::Open(_), Some(line)) => stray("The model has ended, and this starts another")
            .fix("Split into two puzzles with `===`", [Edit::insert(line.span.start, "===\n")]),
        _ => note(text, span).filter(|_| token == Token::Word).unwrap_or_else(|| {
            stray("The model has ended before this: is a bracket missing at its start?")
        }),
    });
}
