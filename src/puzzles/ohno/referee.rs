//! The challenge: solve a 9×9 board of `.`, `#` and single digits.

use std::ops::Range;

use super::actions::starter::{DEFAULT_SIZE, GENERATE};
use super::board::{Board, Cell, Color, blanked};
use super::sight::{self, Violation};
use super::syntax::named;
use super::{Ohno, solver};
use crate::grid::{Grid, Pos};
use crate::puzzle::{
    Budget, Challenge, Error, Inputs, Mistake, Options, Referee, halvings, parse_size,
};
use crate::syntax::grid::{Symbol, canonical_rows};
use crate::text::{plural, quoted};

pub const CHALLENGE: &Challenge = &Challenge {
    examples: &[
        "........4\n...3.1...\n45...2.3.\n..9......\n1..6#44..\n....4..5.\n....4.36.\n2.......6\n1....4...\n",
        "..7..#...\n#...8..11\n2....5...\n..5...48.\n...#...4.\n.5...6...\n...1.2...\n2.....6.8\n.7..#....\n",
        "5.3..33..\n...4...23\n.6.6.34..\n...3#....\n....5..4.\n.5....3..\n7.98.6#.3\n.5.6..2..\n..6...2..\n",
    ],
    edge_cases,
    random: GENERATE,
};

fn input(board: &Board) -> String {
    canonical_rows(board, Some).join("\n") + "\n"
}

impl Referee for Ohno {
    /// Any solution is right. A number in it must be true, whether it was given or not.
    fn judge(&self, rows: &[&str]) -> Result<(), Mistake> {
        let givens = &self.puzzle.board;
        let (width, mut board) = (givens.width(), givens.clone());
        let wrong = |at: Pos, reason: String| {
            Mistake::new(at.row, cells(rows[at.row], width)[at.col].clone(), reason)
        };
        for (line, row) in rows.iter().enumerate().take(givens.height()) {
            let cells = cells(row, width);
            for (col, bytes) in cells.iter().enumerate().take(width) {
                let at = Pos::new(line, col);
                board[at] =
                    read(&row[bytes.clone()], givens[at]).map_err(|reason| wrong(at, reason))?;
            }
            if cells.len() != width {
                let reason = format!("This row has {}, not {width}", plural(cells.len(), "cell"));
                let start = cells.get(width).map_or(row.len(), |extra| extra.start);
                return Err(Mistake::new(line, start..row.len(), reason));
            }
        }
        Mistake::check_height(rows, givens.height())?;
        let Some((at, violation)) = sight::violations(&board).next() else { return Ok(()) };
        let reason = match violation {
            Violation::Isolated => "This blue sees no other".into(),
            Violation::TooMany { clue } | Violation::TooFew { clue } => {
                format!("The {clue} here sees {}", plural(sight::seen(&board, at).count(), "blue"))
            }
        };
        Err(wrong(at, reason))
    }

    fn input(&self) -> Result<String, Error> {
        Ok(input(&self.puzzle.board))
    }

    /// Of the same size, with more reds and the numbers that are true then, or with fewer clues.
    fn simpler(&self, budget: &Budget) -> Inputs<'_> {
        let board = &self.puzzle.board;
        let (width, height) = (board.width(), board.height());
        let solutions = solver::solutions(board, 1, budget).unwrap_or_default();
        let redder = solutions.into_iter().flat_map(move |solution| {
            halvings(width * height).map(move |gone| {
                let mut colors = solution.cells().to_vec();
                colors[gone.clone()].fill(Color::Red);
                let solution = Grid::from_cells(width, height, colors);
                Grid::from_fn(width, height, |at| match board[at] {
                    _ if gone.contains(&(at.row * width + at.col)) => Cell::Red,
                    Cell::Clue(_) => sight::true_clue(&solution, at)
                        .and_then(Cell::from_number)
                        .unwrap_or(Cell::Red),
                    other => other,
                })
            })
        });
        let clues = board.positions().filter(|&at| board[at].color() == Some(Color::Blue));
        let blanker = clues.map(|at| blanked(board, &[at]));
        Box::new(redder.chain(blanker).map(|board| input(&board)))
    }
}

/// Where a row's cells are: each word, or each character if it has one word and needs more cells.
fn cells(row: &str, width: usize) -> Vec<Range<usize>> {
    if width > 1 && !row.contains(' ') {
        return row.char_indices().map(|(start, c)| start..start + c.len_utf8()).collect();
    }
    let (mut cells, mut start) = (Vec::new(), 0);
    for word in row.split(' ') {
        cells.extend(Some(start..start + word.len()).filter(|cell| !cell.is_empty()));
        start += word.len() + 1;
    }
    cells
}

/// A cell of an answer, with its given's number if it has none.
fn read(symbol: &str, given: Cell) -> Result<Cell, String> {
    let cell = match (symbol, Cell::alphabet().read(symbol)) {
        ("O" | "#", Some(cell)) | (_, Some(cell @ Cell::Clue(_))) => cell,
        (".", _) => return Err("This cell is still undecided".into()),
        _ => return Err(format!("{} is not `O`, `#` or a number from 1 up", quoted(symbol))),
    };
    match (given, cell) {
        (Cell::Clue(_), Cell::Blue) => Ok(given),
        (Cell::Undecided, _) | (Cell::Blue, Cell::Clue(_)) => Ok(cell),
        _ if given == cell => Ok(cell),
        _ => Err(format!("This cell is a given, and must stay {}", named(given))),
    }
}

fn edge_cases(options: &Options) -> Result<Vec<String>, Error> {
    let [width, height] = parse_size(options.get("size").unwrap_or(DEFAULT_SIZE), Cell::MAX_SIDE)?;
    let (last, red) = (Pos::new(height - 1, width - 1), Grid::filled(width, height, Cell::Red));
    let mut shut_in = red.clone();
    shut_in[Pos::new(height / 2, width / 2)] = Cell::Undecided;
    let mut boards = vec![red, shut_in];
    // Two clues in opposite corners, each of which sees as far as a digit can say.
    if width > 2 && height > 2 {
        let mut corners = Grid::from_fn(width, height, |at| {
            if [0, last.row].contains(&at.row) { Cell::Undecided } else { Cell::Red }
        });
        let clue = Cell::Clue(last.col.min(9) as u16);
        (corners[Pos::new(0, 0)], corners[last]) = (clue, clue);
        boards.push(corners);
    }
    Ok(boards.iter().map(input).collect())
}
