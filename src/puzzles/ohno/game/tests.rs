use fastrand::Rng;

use super::*;
use crate::puzzle::{Budget, Options};
use crate::puzzles::ohno::board::board;
use crate::puzzles::ohno::generate::{Wanted, generate};
use crate::puzzles::ohno::hints::Difficulty;
use crate::puzzles::ohno::solver::{self, Verdict};
use crate::syntax::grid::canonical_rows;
use crate::testing::analysis;

/// The cells that an action marks as mistakes in a game with a compact board.
fn marked(action: &str, givens: &Board, board: &Board) -> Vec<Pos> {
    let line = line_for(givens);
    let analysis = analysis("ohno", &(line.clone() + &canonical_rows(board, Some).join("\n")));
    let (_, outcome) =
        analysis.perform(0, action, &Options::default(), &Budget::unlimited).unwrap();
    let cell = |offset: usize| Pos::new(offset / (board.width() + 1), offset % (board.width() + 1));
    outcome.annotations.cells.iter().map(|mark| cell(mark.span.start - line.len())).collect()
}

#[test]
fn exactly_the_wrong_moves_are_named() {
    let (mut rng, budget) = (Rng::with_seed(1), Budget::unlimited());
    for (seed, difficulty) in (0..8).zip(Difficulty::ALL.into_iter().cycle()) {
        let givens = generate(Wanted::new(8, 8, Some(difficulty)), seed, &budget).unwrap();
        let Ok(Verdict::Unique(solution)) = solver::verdict(&givens, &budget) else { panic!() };
        let open = Vec::from_iter(givens.positions().filter(|&at| givens[at] == Cell::Undecided));
        let singles = open.iter().map(|&at| vec![at]);
        let several =
            (0..10).map(|_| Vec::from_iter(open.iter().copied().filter(|_| rng.u8(..6) == 0)));
        for wrong in Vec::from_iter(singles.chain(several)) {
            let mut played = givens.clone();
            let right_in_ten = rng.u8(..=10);
            for &at in &open {
                if wrong.contains(&at) {
                    played[at] = solution[at].opposite().into();
                } else if rng.u8(..10) < right_in_ten {
                    played[at] = solution[at].into();
                }
            }
            assert_eq!(marked("find-mistake", &givens, &played), wrong, "{played:?}");
            assert_eq!(marked("hint", &givens, &played), wrong, "{played:?}");
        }
    }
}

#[test]
fn the_line_reads_back() {
    for (rows, written) in [(".1\n#O", ".1/#O"), ("12 .\n# 1", "12,./#,1"), ("1\n.", "1/.")] {
        assert_eq!(line::write(&board(rows)), written);
        assert_eq!(line::parse(written, false), Ok(board(rows)));
    }
    let column = Board::from_cells(1, 2, vec![Cell::Clue(12), Cell::Red]);
    assert_eq!(line::parse(&line::write(&column), true), Ok(column));
}
