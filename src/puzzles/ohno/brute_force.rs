//! The slow and obvious answers that the solvers are tested against.

use fastrand::Rng;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::sample::{Index, select};

use super::board::{Board, Cell, Color, Solution};
use crate::grid::{Direction, Grid, Pos};
use crate::testing::grids;

/// Every solution, found by trying every colouring of the undecided cells.
pub fn solutions(board: &Board) -> Vec<Solution> {
    let open: Vec<Pos> = board.positions().filter(|&at| board[at] == Cell::Undecided).collect();
    let mut colors = board.map(|cell| cell.color().unwrap_or(Color::Red));
    let mut found = Vec::new();
    for blues in 0..1u32 << open.len() {
        for (bit, &at) in open.iter().enumerate() {
            colors[at] = if blues >> bit & 1 == 1 { Color::Blue } else { Color::Red };
        }
        if solves(board, &colors) {
            found.push(colors.clone());
        }
    }
    found
}

/// The colour of each cell on which they all agree. There must be one at least.
pub fn forced(solutions: &[Solution]) -> Grid<Option<Color>> {
    let first = &solutions[0];
    let shared = |at| solutions.iter().all(|it| it[at] == first[at]).then_some(first[at]);
    Grid::from_fn(first.width(), first.height(), shared)
}

pub fn solves(board: &Board, colors: &Solution) -> bool {
    board.iter().all(|(at, &cell)| match (cell, colors[at]) {
        (Cell::Undecided | Cell::Red, Color::Red) => true,
        (Cell::Undecided | Cell::Blue, Color::Blue) => seen(colors, at) > 0,
        (Cell::Clue(number), Color::Blue) => seen(colors, at) == number,
        _ => false,
    })
}

/// The same boards on every call: up to 12 cells, with no, one or several solutions.
pub fn small_boards(count: usize) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(0);
    (0..count).map(move |_| {
        let short = rng.usize(1..=3);
        let long = rng.usize(short..=12 / short);
        let (width, height) = if rng.bool() { (short, long) } else { (long, short) };
        let mut board = solvable_board(width, height, &mut rng);
        for _ in 0..rng.usize(..5).saturating_sub(1) {
            let at = Pos::new(rng.usize(..height), rng.usize(..width));
            board[at] = [Cell::Red, Cell::Blue, Cell::Clue(rng.u16(1..=5))][rng.usize(..3)];
        }
        board
    })
}

/// Boards of up to 12 cells that shrink: some cells of a solution, and up to three slips.
pub fn small_board() -> impl Strategy<Value = Board> {
    let color = select(vec![Color::Red, Color::Blue, Color::Blue, Color::Blue]);
    let slip = prop_oneof![Just(Cell::Red), Just(Cell::Blue), (1..=5u16).prop_map(Cell::Clue)];
    let slips = vec(option::weighted(0.4, (any::<Index>(), slip)), 3);
    (grids((color, 0..8), 12, 12), slips).prop_map(|(cells, slips)| {
        let colors = cells.map(|&(color, _)| color);
        let mut board = Grid::from_fn(cells.width(), cells.height(), |at| {
            match (cells[at], seen(&colors, at)) {
                ((_, 0..5), _) => Cell::Undecided,
                ((Color::Red, _), _) | (_, 0) => Cell::Red,
                ((_, 5), _) => Cell::Blue,
                (_, number) => Cell::Clue(number),
            }
        });
        let places = Vec::from_iter(board.positions());
        for (place, cell) in slips.into_iter().flatten() {
            board[*place.get(&places)] = cell;
        }
        board
    })
}

/// Some cells of a random solution.
pub fn solvable_board(width: usize, height: usize, rng: &mut Rng) -> Board {
    let colors =
        Grid::from_fn(width, height, |_| if rng.u8(..4) == 0 { Color::Red } else { Color::Blue });
    let shown = rng.u8(1..8);
    Grid::from_fn(width, height, |at| match (colors[at], seen(&colors, at)) {
        _ if rng.u8(..10) >= shown => Cell::Undecided,
        (Color::Red, _) | (Color::Blue, 0) => Cell::Red,
        _ if rng.u8(..4) == 0 => Cell::Blue,
        (Color::Blue, number) => Cell::Clue(number),
    })
}

fn seen(colors: &Solution, from: Pos) -> u16 {
    let run = |way| colors.ray(from, way).take_while(|&at| colors[at] == Color::Blue).count();
    Direction::ALL.into_iter().map(run).sum::<usize>() as u16
}
