//! Grids that are written a row a line, or a board a line, but not as we write them.

use super::{Found, Rows, folded, is_cell};
use crate::import::{characters, drop_index, split, unquoted};
use crate::puzzle::{Report, rules};
use crate::syntax::grid::Symbol;
use crate::syntax::grid::frame::stated_size;
use crate::text::{Line, Span, is_filler, is_space, puzzle_lines};

/// A line with content, as far as it can be told by itself.
struct Entry {
    line: Line,
    /// `None` for a title.
    cells: Option<Vec<Span>>,
    follows_gap: bool,
    /// Our reader would not take it for the same cells.
    is_foreign: bool,
}

pub fn find<S: Symbol>(text: &str, report: &Report) -> Option<Found> {
    let (mut entries, mut notes, mut follows_gap) = (Vec::new(), Vec::new(), true);
    let tabs = |line: &Line| line.code.of(text).matches('\t').count();
    let tabs_in_a_row = puzzle_lines(text).filter(Line::has_content).last().map(|line| tabs(&line));
    for line in puzzle_lines(text) {
        let comment = Span::new(line.code.end, line.span.end);
        // A spreadsheet saves a row of empty fields as a line that looks blank.
        let is_empty_row = tabs(&line) > 0 && Some(tabs(&line)) == tabs_in_a_row;
        if !line.has_content() && !is_empty_row {
            notes.extend(line.has_comment().then_some(comment));
            follows_gap |= !line.has_comment();
            continue;
        }
        let entry = Entry::read::<S>(text, line, follows_gap)?;
        if entry.cells.is_none() && line.content.of(text).contains(char::is_alphanumeric) {
            let title =
                line.content.of(text).trim_end_matches(|c| is_filler(c) || "\"`=".contains(c));
            notes.push(Span::new(0, title.len()).shifted(line.content.start));
        }
        notes.extend(line.has_comment().then_some(comment));
        entries.push(entry);
        follows_gap = false;
    }
    let is_misshapen = report.has(rules::RAGGED_ROW) || report.has(rules::TOO_LARGE);
    let (format, grids) = if is_misshapen && let Some(grids) = sized::<S>(text, &entries) {
        ("a list of boards with their sizes", grids)
    } else if let Some(grids) = blocks::<S>(text, &entries) {
        (if grids.len() > 1 { "a list of grids" } else { "another program's table" }, grids)
    } else if is_misshapen {
        ("a list with a board on each line", one_a_line::<S>(text, &entries)?)
    } else {
        return None;
    };
    Some(Found { format, grids, notes })
}

impl Entry {
    /// `None` for a line that is neither a row nor a title, and so has a slip in it.
    fn read<S: Symbol>(text: &str, line: Line, follows_gap: bool) -> Option<Self> {
        let content = line.content.of(text);
        let cells = fields::<S>(text, &line);
        let is_ours = |cell: &Span| {
            let word = cell.of(text);
            S::alphabet().read(word).is_some() || word.parse::<i32>().is_ok()
        };
        // A heading of a table's columns or a size may be any number.
        if cells.iter().all(|cell| is_ours(cell) || is_cell::<S>(cell.of(text))) {
            let is_wrapped = content.starts_with(['[', '(', '{', '\''])
                || content.starts_with('"') && content.matches('"').count() == 2 && cells.len() > 1;
            let is_foreign = is_wrapped || !cells.iter().all(is_ours);
            return Some(Self { line, cells: Some(cells), follows_gap, is_foreign });
        }
        let is_quote =
            content.contains("\"\"\"") || content.contains("'''") || content.contains('`');
        let is_foreign = is_quote && !content.starts_with("```");
        let says_nothing = !content.contains(|c| S::alphabet().read_char(c).is_some());
        let is_title = is_title::<S>(content) || is_quote && says_nothing;
        is_title.then_some(Self { line, cells: None, follows_gap, is_foreign })
    }
}

/// A word with different letters that are no cells, on a line that does not start as a row does.
fn is_title<S: Symbol>(line: &str) -> bool {
    let is_strange = |c: &char| c.is_alphabetic() && S::alphabet().read_char(*c).is_none();
    let is_word = |word: &str| {
        let mut strange = word.chars().filter(is_strange);
        word.len() > 2 && strange.next().is_some_and(|first| strange.any(|other| other != first))
    };
    let first_word = line.split(is_filler).find(|word| word.contains(|c| c != '#')).unwrap_or("");
    let starts_as_row =
        line.starts_with(['.', ',', ';']) || !first_word.contains(|c| is_strange(&c));
    let has_decimal = |part: &str| part.contains(".0") && !part.contains(' ');
    !starts_as_row
        && !line.split([',', ';', '\t']).any(has_decimal)
        && line.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// A line's cells, without the brackets or quotes that a program prints around a row.
fn fields<S: Symbol>(text: &str, line: &Line) -> Vec<Span> {
    let mut row = line.content;
    let bare = row.of(text).trim_end_matches(',');
    if let [b'[', .., b']'] | [b'(', .., b')'] | [b'{', .., b'}'] = bare.as_bytes() {
        row = Span::new(row.start + 1, row.start + bare.len() - 1);
    } else if bare.starts_with(['"', '\''])
        && bare.matches(['"', '\'']).count() == 2
        && bare.len() > 3
    {
        row = unquoted(text, Span::new(row.start, row.start + bare.len()));
    } else if line.code.of(text).contains('\t') && !bare.contains([',', ' ']) {
        row = line.code;
    }
    // Where semicolons part the fields, a comma is a decimal point.
    if let Some(separator) = [';', '\t', ','].into_iter().find(|&it| row.of(text).contains(it)) {
        let fields = split(text, row, |c| c == separator);
        return fields.into_iter().map(|field| unquoted(text, field)).collect();
    }
    let mut words =
        Vec::from_iter(split(text, row, is_space).into_iter().map(|it| unquoted(text, it)));
    words.retain(|word| !word.is_empty());
    if words.len() > 1 { words } else { characters(text, row) }
}

/// Boards that each follow their size, perhaps after their number and before a closing `0`.
fn sized<S: Symbol>(text: &str, entries: &[Entry]) -> Option<Vec<Rows>> {
    let entries = Vec::from_iter(entries.iter().filter(|entry| entry.cells.is_some()));
    let boards = |mut rest: &[&Entry]| {
        let mut boards = Vec::new();
        while let [size, below @ ..] = rest {
            let [a, b] = stated_size::<S>(size.line.content.of(text))?;
            if [a, b] == [0, 0] && below.is_empty() {
                break;
            }
            let width = below.first()?.cells.as_ref()?.len();
            let (rows, after) = below.split_at_checked(if width == b { a } else { b })?;
            let rows = Rows::from_iter(rows.iter().filter_map(|row| row.cells.clone()));
            if width != a && width != b
                || rows.is_empty()
                || rows.iter().any(|row| row.len() != width)
            {
                return None;
            }
            boards.push(rows);
            rest = after;
        }
        Some(boards)
    };
    let (first, rest) = entries.split_first()?;
    let count: Option<usize> = first.line.content.of(text).parse().ok();
    match boards(rest) {
        Some(counted) if Some(counted.len()) == count => Some(counted),
        _ => boards(&entries).filter(|all| all.len() > 1 || entries.iter().any(|it| it.is_foreign)),
    }
}

/// Grids between titles or blank lines, or one grid in a foreign style.
fn blocks<S: Symbol>(text: &str, entries: &[Entry]) -> Option<Vec<Rows>> {
    let (mut grids, mut titled) = (Vec::new(), 0);
    let is_same_block = |above: &Entry, below: &Entry| {
        above.cells.is_some() && below.cells.is_some() && !below.follows_gap
    };
    let mut has_title = false;
    let count: Option<usize> = entries.first()?.line.content.of(text).parse().ok();
    let below_count = entries[1..].chunk_by(is_same_block).filter(|block| block[0].cells.is_some());
    let is_counted = count.is_some_and(|count| count > 1 && count == below_count.count());
    for block in entries[usize::from(is_counted)..].chunk_by(is_same_block) {
        let mut rows = Rows::from_iter(block.iter().filter_map(|entry| entry.cells.clone()));
        if rows.is_empty() {
            has_title = true;
            continue;
        }
        if let Some([a, b]) = stated_size::<S>(block[0].line.content.of(text))
            && let [first, second, ..] = &rows[..]
            && first.len() != second.len()
            && [[a, b], [b, a]].contains(&[second.len(), rows.len() - 1])
        {
            rows.remove(0);
        }
        let written = rows.len();
        drop_index(text, &mut rows);
        let is_grid = rows.iter().all(|row| row.len() == rows[0].len() && row.len() > 1)
            && rows.iter().flatten().all(|cell| is_cell::<S>(cell.of(text)));
        if !is_grid {
            return None;
        }
        let is_foreign = rows.len() < written || block.iter().any(|entry| entry.is_foreign);
        titled += usize::from(std::mem::take(&mut has_title));
        grids.push((rows, is_foreign));
    }
    let is_sure = match &grids[..] {
        [] => false,
        [(_, is_foreign)] => *is_foreign || entries.iter().any(|entry| entry.is_foreign),
        // Otherwise they may be one grid, with a slip or a blank line in it.
        several => {
            let are_square = several.iter().all(|(rows, _)| rows.len() == rows[0].len());
            let differ = several.iter().any(|(rows, _)| rows.len() != several[0].0.len());
            is_counted
                || titled == several.len() && several.iter().all(|(rows, _)| rows.len() > 1)
                || are_square && (differ || titled > 0 || several[0].1)
        }
    };
    is_sure.then(|| grids.into_iter().map(|(rows, _)| rows).collect())
}

fn one_a_line<S: Symbol>(text: &str, entries: &[Entry]) -> Option<Vec<Rows>> {
    let lines = Vec::from_iter(entries.iter().filter_map(|entry| entry.cells.as_ref()));
    let has_given =
        |cells: &&Vec<Span>| cells.iter().any(|cell| cell.of(text) != cells[0].of(text));
    // A square with one row of the wrong length is a board with a slip in it.
    let in_square = lines.iter().filter(|cells| cells.len() == lines.len()).count();
    if !lines.iter().all(has_given) || in_square + 1 >= lines.len().max(2) {
        return None;
    }
    lines.iter().map(|cells| folded::<S>(cells)).collect()
}
