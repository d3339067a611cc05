//! A board as red and blue discs.

use crate::grid::Pos;
use crate::puzzles::ohno::board::{Board, Cell, Color};
use crate::render::{CELL, Picture};

const RADIUS: usize = CELL / 2 - 2;
const RADIUS_OF_A_MOVE: usize = RADIUS - 4;

/// Crosses out the reds, which in greyscale would look like the blues.
pub fn cross_reds(picture: &mut Picture, board: &Board) {
    for at in board.positions().filter(|&at| board[at] == Cell::Red) {
        let (x, y) = (at.col * CELL + CELL / 2 - 7, at.row * CELL + CELL / 2 - 7);
        picture.add(format_args!(
            r##"<path class="cross" d="M{x} {y}l14 14m0-14l-14 14" stroke="#ffffff" stroke-width="3"/>"##
        ));
    }
}

/// `revealed` colours the undecided cells, a little paler than the others. With a game's `givens`,
/// its moves are smaller discs.
pub fn draw(
    board: &Board,
    givens: Option<&Board>,
    revealed: Option<&Board>,
    cursor: Option<Pos>,
) -> Picture {
    let mut picture = Picture::of_grid(board.width(), board.height());
    for (at, &cell) in board.iter() {
        let (x, y) = (at.col * CELL + CELL / 2, at.row * CELL + CELL / 2);
        let deduced = revealed.and_then(|revealed| revealed[at].color());
        let (class, fill) = match (cell.color(), deduced) {
            (Some(Color::Red), _) => ("red", "#e5383b"),
            (Some(Color::Blue), _) => ("blue", "#1479c9"),
            (None, Some(Color::Red)) => ("red deduced", "#f28b8d"),
            (None, Some(Color::Blue)) => ("blue deduced", "#7dbcec"),
            (None, None) => ("undecided", "#e6e8ec"),
        };
        let (role, radius) = match givens.map(|givens| givens[at]) {
            Some(Cell::Undecided) if cell != Cell::Undecided => (" move", RADIUS_OF_A_MOVE),
            Some(Cell::Undecided) | None => ("", RADIUS),
            Some(_) => (" given", RADIUS),
        };
        picture.add(format_args!(
            r#"<circle class="{class}{role}" cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#
        ));
        if let Cell::Clue(number) = cell {
            let size = if number < 100 { 20 } else { 13 };
            let baseline = y + size * 7 / 20;
            picture.add(format_args!(
                r##"<text class="number" x="{x}" y="{baseline}" text-anchor="middle" font-family="sans-serif" font-size="{size}" font-weight="bold" fill="#ffffff">{number}</text>"##
            ));
        }
    }
    cursor.into_iter().for_each(|at| picture.outline_cell(at));
    picture
}
