//! Inserting, deleting and turning move exactly the cells that they should, in any style.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::performed;
use crate::puzzle::{Budget, Options};
use crate::testing::{analysis, check_property};
use crate::text::{self, Span};

type Rows = Vec<Vec<String>>;

const ACTIONS: &[&str] = &[
    "insert-row-above",
    "insert-row-below",
    "delete-row",
    "insert-column-left",
    "insert-column-right",
    "delete-column",
    "rotate-left",
    "rotate-right",
    "mirror-left-right",
    "mirror-top-bottom",
];

fn transposed(rows: &Rows) -> Rows {
    (0..rows[0].len()).map(|col| rows.iter().map(|row| row[col].clone()).collect()).collect()
}

/// The action, done the obvious way.
fn expected(mut rows: Rows, action: &str, row: usize, col: usize) -> Rows {
    let blank = vec![".".to_owned(); rows[0].len()];
    let across = |rows: &Rows, action| transposed(&expected(transposed(rows), action, col, row));
    match action {
        "insert-row-above" => rows.insert(row, blank),
        "insert-row-below" => rows.insert(row + 1, blank),
        "delete-row" => _ = rows.remove(row),
        "mirror-top-bottom" => rows.reverse(),
        "insert-column-left" => return across(&rows, "insert-row-above"),
        "insert-column-right" => return across(&rows, "insert-row-below"),
        "delete-column" => return across(&rows, "delete-row"),
        "mirror-left-right" => return across(&rows, "mirror-top-bottom"),
        "rotate-left" => return transposed(&across(&rows, "mirror-top-bottom")),
        "rotate-right" => return across(&transposed(&rows), "mirror-top-bottom"),
        _ => unreachable!(),
    }
    rows
}

fn cells(text: &str) -> Rows {
    let analysis = analysis("ohno", text);
    let cells = analysis.sections[0].readable().expect(text).cells().unwrap();
    let values = cells.written(Span::new(0, text.len())).into_iter().map(|it| it.value.unwrap());
    Vec::from_iter(values).chunks(cells.last().at.col + 1).map(<[_]>::to_vec).collect()
}

#[test]
fn a_board_in_any_style_moves_as_its_cells_do() {
    let symbol = select(&["", ".", "?", "#", "r", "O", "1", "2", "3"][..]);
    let rows = (2..5usize).prop_flat_map(move |width| vec(vec(symbol.clone(), width), 2..5));
    let spacing = select(&["", " ", ",", "; ", "\t"][..]);
    let ending = select(&["\n", "\r\n", " // a\n"][..]);
    let inputs = (rows, spacing, ending, any::<bool>(), select(ACTIONS), any::<Index>());
    let checked = std::cell::Cell::new(0);
    check_property(4000, inputs, |(rows, spacing, ending, has_last_ending, action, cursor)| {
        let blank = if spacing.trim_matches(' ').is_empty() { "." } else { "" };
        let line = |row: &Vec<&str>| {
            let cells = row.iter().map(|&cell| if cell.is_empty() { blank } else { cell });
            Vec::from_iter(cells).join(spacing)
        };
        let text = Vec::from_iter(rows.iter().map(line)).join(ending)
            + if has_last_ending { ending } else { "" };
        let before = analysis("ohno", &text);
        // Some spellings are ambiguous, such as a first row that could be a size line.
        let Some(puzzle) = before.sections[0].puzzle() else { return };
        let cells_of_puzzle = puzzle.cells().unwrap();
        let (written, last) =
            (cells_of_puzzle.written(Span::new(0, text.len())), cells_of_puzzle.last().at);
        let cursor = cursor.get(&written);
        let is_offered =
            puzzle.available_actions(Default::default()).iter().any(|it| it.action.id == action);
        let is_last =
            action == "delete-row" && last.row == 0 || action == "delete-column" && last.col == 0;
        assert_eq!(is_offered, !is_last, "{text:?}");
        if is_last {
            return;
        }
        checked.set(checked.get() + 1);
        let (section, outcome) = before
            .perform(cursor.span.start, action, &Options::default(), &Budget::spent)
            .expect(&text);
        let after = text::apply(&text, &before.place(section, &outcome.edits));
        let at = cursor.place.at;
        assert_eq!(cells(&after), expected(cells(&text), action, at.row, at.col), "{after:?}");
        assert_eq!(after.matches("// a").count(), text.matches("// a").count(), "{after:?}");
    });
    assert!(checked.get() > 3600, "only {} cases were checked", checked.get());
}

#[test]
fn the_style_and_the_size_line_are_kept() {
    for (action, before, after) in [
        ("rotate-right", "  ? r 1 // a\n  b ? ?", "  b ? // a\n  ? r\n  ? 1"),
        ("rotate-left", "4x2\n. 1 . .\n. . . #\n", "2x4\n. #\n. .\n1 .\n. .\n"),
        ("mirror-left-right", " . 12\n 1  .\n", "12  .\n .  1\n"),
        ("mirror-left-right", "12  .\n .  1\n", " . 12\n 1  .\n"),
        ("insert-row-below", "1;;\n;;2\n", "1;;\n;;2\n;;\n"),
    ] {
        assert_eq!(performed(&analysis("ohno", before), action), after);
    }
}
