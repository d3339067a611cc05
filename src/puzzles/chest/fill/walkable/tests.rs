use fastrand::Rng;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::any;
use proptest::sample::{Index, select};

use super::*;
use crate::grid::Direction;
use crate::puzzles::chest::fill::testing::{
    Bitboard, Cells, assert_fills, assert_only_adds, exhaustive, random_room, scattered_room,
    small_rooms,
};
use crate::puzzles::chest::room::room;
use crate::testing::{check_property, grids};

fn is_border(room: &Room, at: Pos) -> bool {
    room.neighbors(at).count() < 4
}

/// The aisles, and the cells on the border that have a wall within three cells on both sides.
fn is_kept(room: &Room, at: Pos) -> bool {
    let to_wall = |side| room.ray(at, side).position(|cell| room[cell] == Tile::Wall);
    let is_gap =
        |one, other| matches!((to_wall(one), to_wall(other)), (Some(a), Some(b)) if a + b < 3);
    let is_door = [0, room.height() - 1].contains(&at.row)
        && is_gap(Direction::Left, Direction::Right)
        || [0, room.width() - 1].contains(&at.col) && is_gap(Direction::Up, Direction::Down);
    room[at] == Tile::Aisle || room[at] == Tile::Floor && is_door
}

fn reached(layout: &Room, start: Pos) -> Grid<bool> {
    let mut reached = layout.map(|_| false);
    let mut pending = vec![start];
    while let Some(at) = pending.pop() {
        if layout[at].is_floor() && !std::mem::replace(&mut reached[at], true) {
            pending.extend(layout.neighbors(at));
        }
    }
    reached
}

/// The rule, checked by walking from every cell where the walkway could start. It must take in
/// each kept cell that could be walked to before the fill, or with `joins_all`, every one.
fn is_walkable(room: &Room, layout: &Room, joins_all: bool) -> bool {
    let has_entrance = room.iter().any(|(at, tile)| tile.is_floor() && is_border(room, at));
    let kept = Vec::from_iter(room.positions().filter(|&at| is_kept(room, at)));
    let serves_all = |start| {
        let after = reached(layout, start);
        chests(layout).all(|chest| layout.neighbors(chest).any(|at| after[at]))
            && kept.iter().all(|&at| after[at] || !joins_all && !reached(room, start)[at])
    };
    kept.iter().all(|&at| layout[at].is_floor())
        && layout.positions().filter(|&at| !has_entrance || is_border(room, at)).any(serves_all)
}

#[track_caller]
fn assert_walkable(room: &Room, filling: &Filling) {
    assert_fills(room, filling);
    assert!(is_walkable(room, &filling.room, false), "{filling:?}");
}

fn classic(room: &Room, budget: &Budget) -> Result<Filling, NoWalkway> {
    Ok(walkable(&Interior::whole(room), Ruleset::Classic, budget)?.filling)
}

#[track_caller]
fn check(text: &str, expected: Result<usize, Pos>) {
    let room = room(text);
    let filling = classic(&room, &Budget::unlimited());
    if let Ok(filling) = &filling {
        assert_walkable(&room, filling);
    }
    assert_eq!(
        filling.map(|filling| (filling.chests, filling.bound)),
        expected.map(|chests| (chests, chests)).map_err(NoWalkway::Chest),
    );
}

fn walled_in(room: &Room) -> Room {
    Grid::from_fn(room.width() + 2, room.height() + 2, |Pos { row, col }| {
        let is_inside = (1..=room.height()).contains(&row) && (1..=room.width()).contains(&col);
        if is_inside { room[Pos::new(row - 1, col - 1)] } else { Tile::Wall }
    })
}

/// Those of so many random rooms whose floor is all one walkway, which must be half of them.
fn sites(seed: u64, tries: usize, new_room: impl Fn(&mut Rng) -> Room) -> Vec<Site> {
    let (mut rng, mut sites) = (Rng::with_seed(seed), Vec::new());
    for _ in 0..tries {
        let room = new_room(&mut rng);
        let interior = Interior::whole(&room);
        let floors = Floors::without_limit(&interior);
        if floors.regions.all.len() == 1 && floors.has_entrance && is_walkable(&room, &room, true) {
            let entrances = Grid::from_fn(room.width(), room.height(), |at| is_border(&room, at));
            let kept = kept_floor(&interior);
            sites.push(Site { room, ruleset: Ruleset::Classic, entrances, kept });
        }
    }
    assert!(2 * sites.len() >= tries, "only {} rooms had a walkway", sites.len());
    sites
}

#[test]
fn tiny_rooms() {
    check("#", Ok(0));
    check(".", Ok(0));
    check("..", Ok(1));
    check("......", Ok(2));
    check("C.", Ok(1));
}

#[test]
fn the_door_stays_open() {
    check("#.# #.# #.# ###", Ok(1));
    check("### #.# #.# #.# ###", Ok(2));
    // The only floor on the border leads nowhere, so the inner room stays empty.
    check(".#### #...# #####", Ok(0));
}

#[test]
fn names_the_chest_that_rules_it_out() {
    check("C", Err(Pos::new(0, 0)));
    check("CC.", Err(Pos::new(0, 0)));
    check(".C#C.C", Err(Pos::new(0, 1)));
    check(".C### ##.C# #####", Err(Pos::new(1, 3)));
}

/// The most chests of any layout whose walkway joins every door and aisle.
fn most_with_walkway(room: &Room, ruleset: Ruleset) -> Option<usize> {
    let board = Bitboard::of(room);
    let floor = board.tiles(room, Tile::Floor) | board.tiles(room, Tile::Aisle);
    let kept = board.cells(room.positions().filter(|&at| is_kept(room, at)));
    let entrances = floor & board.cells(room.positions().filter(|&at| is_border(room, at)));
    let has_walkway = |chests: Cells| {
        let floor = floor & !chests;
        let mut starts = if entrances == 0 { floor } else { floor & entrances };
        while starts != 0 {
            let (mut walked, mut next) = (0, starts & starts.wrapping_neg());
            while next != walked {
                (walked, next) = (next, next | board.beside(next) & floor);
            }
            if chests & !board.beside(walked) == 0 && kept & !walked == 0 {
                return true;
            }
            starts &= !walked;
        }
        chests | kept == 0
    };
    let is_modern = matches!(ruleset, Ruleset::Modern);
    exhaustive(room, |chests| (is_modern || board.is_valid(chests)) && has_walkway(chests))
}

/// Fills the room as it is, or walled in with these cells of its walls opened.
fn check_against_exhaustive_search(ruleset: Ruleset, mut room: Room, doors: Option<Vec<Index>>) {
    if let Some(doors) = doors {
        room = walled_in(&room);
        let border = Vec::from_iter(room.positions().filter(|&at| is_border(&room, at)));
        for door in doors {
            room[*door.get(&border)] = Tile::Floor;
        }
    }
    let filled = walkable(&Interior::whole(&room), ruleset, &Budget::unlimited());
    let Walkable { filling, unjoined, .. } = match filled {
        Ok(walkable) => walkable,
        Err(NoWalkway::Chest(at)) => {
            assert_eq!(room[at], Tile::Chest);
            return assert!(!is_walkable(&room, &room, false));
        }
        Err(NoWalkway::GaveUp) => panic!("gave up without a deadline"),
    };
    match ruleset {
        Ruleset::Classic => assert_fills(&room, &filling),
        Ruleset::Modern => assert_only_adds(&room, &filling),
    }
    assert!(is_walkable(&room, &filling.room, unjoined.is_empty()), "{filling:?}");
    assert!(filling.is_optimal());
    if unjoined.is_empty() {
        assert_eq!(Some(filling.chests), most_with_walkway(&room, ruleset));
    } else if !room.positions().any(|at| room[at] == Tile::Chest && is_border(&room, at)) {
        // Either no walkway joins them all, or the one that does is a door with nothing behind it.
        assert!(
            most_with_walkway(&room, ruleset).is_none_or(|chests| chests == count_chests(&room))
        );
    }
}

#[test]
fn equals_exhaustive_search() {
    let doors = option::weighted(0.4, vec(any::<Index>(), 0..4));
    check_property(600, (small_rooms(), doors), |(room, doors)| {
        check_against_exhaustive_search(Ruleset::Classic, room, doors);
    });
}

#[test]
fn equals_exhaustive_search_under_the_modern_rule() {
    let tiles =
        [vec![Tile::Floor; 16], vec![Tile::Wall; 2], vec![Tile::Chest; 2], vec![Tile::Aisle]];
    let doors = option::weighted(0.4, vec(any::<Index>(), 0..3));
    check_property(400, (grids(select(tiles.concat()), 6, 15), doors), |(room, doors)| {
        check_against_exhaustive_search(Ruleset::Modern, room, doors);
    });
}

#[test]
fn every_door_and_aisle_stays_open_and_joined() {
    check("##.## #...# #...# #...# ##.##", Ok(4));
    check("#...# #...# #####", Ok(2));
    check("##.## #...# #_._# #####", Ok(2));
    check("___", Ok(0));
}

#[test]
fn names_the_doors_and_aisles_that_it_cannot_join() {
    let check = |text, chests, expected: &[&str]| {
        let filled =
            walkable(&Interior::whole(&room(text)), Ruleset::Classic, &Budget::unlimited())
                .unwrap();
        assert_eq!(Vec::from_iter(filled.unjoined.iter().map(Goal::to_string)), expected);
        assert_eq!(filled.filling.chests, chests, "{text}");
    };
    check("#.### #.#_# #.### #####", 1, &["the aisle at row 2, column 4"]);
    check("#C#.# #...# #####", 1, &["the door at row 1, column 2"]);
    check("#.### ##### .....", 2, &["the door at row 1, column 2"]);
    // The smaller part has two of the three doors.
    check("#.###.# #.#...# #.#...# #.#####", 0, &["the door at row 1, column 6"]);
}

#[test]
fn an_open_hall_gets_straight_rows_under_the_modern_rule() {
    let open = Grid::filled(30, 30, Tile::Floor);
    let mut walled = walled_in(&open);
    (walled[Pos::new(0, 9)], walled[Pos::new(20, 31)]) = (Tile::Floor, Tile::Floor);
    for hall in [open, walled] {
        let filling =
            walkable(&Interior::of(&hall), Ruleset::Modern, &Budget::unlimited()).unwrap().filling;
        assert_only_adds(&hall, &filling);
        assert!(is_walkable(&hall, &filling.room, true));
        assert!(filling.chests * 100 >= 30 * 30 * 62, "{}", filling.chests);
        let layout = &filling.room;
        let run = |at, sides: [Direction; 2]| -> usize {
            let reach = |side| layout.ray(at, side).take_while(|&it| layout[it] == Tile::Chest);
            1 + sides.into_iter().flat_map(reach).count()
        };
        let axes = [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]];
        let in_rows = chests(layout).filter(|&at| axes.iter().any(|&axis| run(at, axis) >= 8));
        assert!(in_rows.count() * 100 >= filling.chests * 90);
    }
}

#[test]
fn the_exact_search_needs_no_head_start() {
    let sites = sites(2, 60, |rng| {
        let width = rng.usize(3..=6);
        random_room(rng, width, 24 / width)
    });
    for site in sites {
        let mut filling = Filling::new(site.room.clone(), usize::MAX);
        Meter::unlimited(|meter| exact::search(&site, &mut filling, EFFORT, meter));
        assert_walkable(&site.room, &filling);
        assert_eq!(Some(filling.bound), most_with_walkway(&site.room, Ruleset::Classic));
    }
}

#[test]
fn the_exact_search_agrees_with_itself_across_and_down() {
    let sites = sites(6, 20, |rng| {
        let size = (rng.usize(7..=exact::MAX_WIDTH), rng.usize(3..=5));
        scattered_room(rng, size, 15, 4)
    });
    for site in sites {
        let room = &site.room;
        let down = classic(room, &Budget::unlimited()).unwrap();
        // Starting one short keeps the wide sweep small, and still leaves it a layout to find.
        let mut across = Filling { room: room.clone(), chests: down.chests - 1, bound: usize::MAX };
        Meter::unlimited(|meter| exact::search(&site, &mut across, EFFORT, meter));
        assert_walkable(room, &across);
        assert_eq!(across.bound, down.bound);
    }
}

#[test]
fn annealing_keeps_halls_walkable_and_well_filled() {
    let sites = sites(3, 60, |rng| {
        let (width, height) = (rng.usize(10..30), rng.usize(10..30));
        random_room(rng, width, height)
    });
    for site in sites {
        let mut filling = Filling::new(site.room.clone(), usize::MAX);
        Meter::unlimited(|meter| anneal::search(&site, &mut filling, 5_000_000, meter));
        assert_walkable(&site.room, &filling);
        let usable = site.room.cells().iter().filter(|&&tile| tile != Tile::Wall).count();
        assert!(filling.chests * 3 >= usable);
    }
}

#[test]
fn the_same_room_gets_the_same_layout_and_a_full_one_stays() {
    let room = scattered_room(&mut Rng::with_seed(4), (9, 6), 10, 0);
    let fill = |room| classic(room, &Budget::unlimited()).unwrap();
    let filling = fill(&room);
    assert!(filling.is_optimal());
    assert_eq!(fill(&room), filling);
    assert_eq!(fill(&filling.room), filling);
}

#[test]
fn a_spent_budget_gives_a_walkable_layout_or_gives_up() {
    let spent = Budget::spent();
    let hall = scattered_room(&mut Rng::with_seed(5), (30, 30), 10, 0);
    let filling = classic(&hall, &spent).unwrap();
    assert_walkable(&hall, &filling);
    assert!(filling.bound >= classic(&hall, &Budget::of_checks(100)).unwrap().chests);
    assert_eq!(classic(&Grid::filled(500, 500, Tile::Floor), &spent), Err(NoWalkway::GaveUp));
}
