use fastrand::Rng;

use super::*;
use crate::grid::{Grid, Pos};
use crate::puzzles::chest::fill::count_chests;
use crate::puzzles::chest::fill::testing::{
    Bitboard, assert_fills, exhaustive, random_room, scattered_room, small_rooms,
};
use crate::puzzles::chest::room::room;
use crate::testing::{check_property, room_cases};

#[track_caller]
fn check(room: &Room, expected: usize) -> Filling {
    let filling = most(room, &Budget::unlimited());
    assert_fills(room, &filling);
    assert_eq!((filling.chests, filling.bound), (expected, expected), "{room:?}");
    filling
}

fn exact_count(room: &Room, narrow: &mut Narrow) -> usize {
    count_chests(&Meter::unlimited(|meter| narrow.solve(room, meter)))
}

fn unfilled(room: &Room) -> Filling {
    Filling::new(room.clone(), room.cells().len())
}

#[test]
fn proves_every_recorded_case() {
    for case in room_cases() {
        let room = room(&case.text);
        let filling = check(&room, case.most);
        assert_eq!(check(&room, filling.chests), filling, "the same room gets the same layout");
        assert_eq!(check(&filling.room, filling.chests), filling, "a full room stays as it is");
    }
}

#[test]
fn empty_rooms_reach_the_formula() {
    let small = (1..=24).flat_map(|width| (1..=24).map(move |height| (width, height)));
    for (width, height) in small.chain([(301, 77), (300, 77), (1, 2048), (2047, 64)]) {
        let expected = match [width, height].into_iter().filter(|side| side % 2 == 1).min() {
            None => width * height / 2,
            Some(odd) => {
                let other = width + height - odd;
                other * (odd + 1) / 2 - other / 3
            }
        };
        check(&Grid::filled(width, height, Tile::Floor), expected);
    }
}

#[test]
fn the_formula_agrees_with_the_exact_program() {
    let mut narrow = Narrow::default();
    for width in 1..=narrow::MAX_WIDTH {
        for height in 1..=19 {
            let empty = Grid::filled(width, height, Tile::Floor);
            assert_eq!(exact_count(&empty, &mut narrow), capacity((width, height)));
        }
    }
}

#[test]
fn equals_exhaustive_search() {
    check_property(400, small_rooms(), |room| {
        let board = Bitboard::of(&room);
        check(&room, exhaustive(&room, |chests| board.is_valid(chests)).unwrap());
    });
}

#[test]
fn proves_long_narrow_rooms() {
    let room = scattered_room(&mut Rng::with_seed(2), (200, 12), 4, 1);
    let filling = most(&room, &Budget::unlimited());
    assert_fills(&room, &filling);
    assert!(filling.is_optimal());
    assert!(narrow::cell_cost(12) * 12 * 2048 <= EFFORT, "the longest is within the effort too");
}

#[test]
fn prices_never_bound_below_the_truth() {
    let (mut rng, mut narrow) = (Rng::with_seed(3), Narrow::default());
    let budget = Budget::unlimited();
    let meter = &mut Meter::new(&budget);
    for _ in 0..200 {
        let (width, height) = (rng.usize(1..=9), rng.usize(1..=14));
        let room = random_room(&mut rng, width, height);
        let truth = exact_count(&room, &mut narrow);
        let mut relaxation = Relaxation::new(&room, meter).unwrap();
        for steps in [0, 3, 30, 300] {
            relaxation.improve(steps, meter).unwrap();
            assert!(relaxation.bound(&room, meter).unwrap() >= truth as i64 * CHEST, "{room:?}");
        }
    }
}

#[test]
fn the_fullest_layout_is_within_its_slack_at_any_prices_and_none_is_fuller() {
    let (mut rng, mut narrow) = (Rng::with_seed(7), Narrow::default());
    let budget = Budget::unlimited();
    let meter = &mut Meter::new(&budget);
    for _ in 0..200 {
        let (width, height) = (rng.usize(1..=7), rng.usize(1..=9));
        let room = random_room(&mut rng, width, height);
        let truth = exact_count(&room, &mut narrow);
        let mut relaxation = Relaxation::new(&room, meter).unwrap();
        relaxation.improve(rng.usize(20..200), meter).unwrap();
        let slack = relaxation.bound(&room, meter).unwrap() - truth as i64 * CHEST;
        let within = |slack| losses::layout_within(slack, &room, &relaxation, &budget).unwrap();
        assert_eq!(within(slack).as_ref().map(count_chests), Some(truth), "{room:?}");
        assert!(slack < CHEST || within(slack - CHEST).is_none(), "{room:?}");
    }
}

#[test]
fn closing_the_gap_alone_agrees_with_the_exact_program() {
    let (mut rng, mut narrow) = (Rng::with_seed(6), Narrow::default());
    for _ in 0..40 {
        let (width, height) = (rng.usize(2..=10), rng.usize(2..=16));
        let room = random_room(&mut rng, width, height);
        let mut filling = unfilled(&room);
        Meter::unlimited(|meter| gap::close(&room, &mut filling, meter));
        assert_fills(&room, &filling);
        let truth = exact_count(&room, &mut narrow);
        assert_eq!((filling.chests, filling.bound), (truth, truth), "{room:?}");
    }
}

/// CP-SAT proves 624.
#[test]
fn finds_the_last_chest_of_a_wide_hall() {
    check(&room(include_str!("../../../../../test-fixtures/cases/hall-624.chest")), 624);
}

#[test]
fn dives_strips_and_tiles_come_close_in_wide_rooms() {
    let mut rng = Rng::with_seed(4);
    let budget = Budget::unlimited();
    let meter = &mut Meter::new(&budget);
    for (walls, chests) in [(0, 3), (10, 0), (10, 20), (35, 5)] {
        let room = scattered_room(&mut rng, (150, 30), walls, chests);
        let mut filling = unfilled(&room);
        tighten_by_tiles(&room, &mut filling, 600, meter).unwrap();
        let mut polished = filling.clone();
        search_with_prices(&room, &mut filling, FIRST_DIVE_COST, meter).unwrap();
        let limit = meter.spent() + 10_000_000;
        polish::polish(&room, &mut polished, &mut Narrow::default(), limit, meter).unwrap();
        for filling in [filling, polished] {
            assert_fills(&room, &filling);
            assert!(filling.chests * 100 >= filling.bound * 97);
        }
    }
}

#[test]
fn walls_split_a_room_into_parts() {
    let is_wall = |at: Pos| at.row.is_multiple_of(16) || at.col.is_multiple_of(16);
    let house = Grid::from_fn(81, 81, |at| if is_wall(at) { Tile::Wall } else { Tile::Floor });
    check(&house, 25 * capacity((15, 15)));
    check(&room("## ##"), 0);
}

#[test]
fn a_spent_budget_leaves_a_valid_layout_and_a_true_bound() {
    for side in [30, 70, 300] {
        let room = scattered_room(&mut Rng::with_seed(5), (side, side), 10, 3);
        let filling = most(&room, &Budget::spent());
        assert_fills(&room, &filling);
        assert!(filling.bound >= most(&room, &Budget::of_checks(100)).chests);
    }
}
