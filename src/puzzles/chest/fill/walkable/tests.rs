use fastrand::Rng;

use super::*;
use crate::puzzles::chest::fill::testing::{
    assert_fills, exhaustive, random_room, scattered_room, small_rooms,
};
use crate::puzzles::chest::room::room;
use crate::testing::check_property;

/// The rule, checked by walking from every cell where the walkway could start.
fn is_walkable(room: &Room, layout: &Room) -> bool {
    let is_border = |at| room.neighbors(at).count() < 4;
    let has_door = room.iter().any(|(at, &tile)| tile == Tile::Floor && is_border(at));
    let chests: Vec<_> = layout.positions().filter(|&at| layout[at] == Tile::Chest).collect();
    let serves_all = |start| {
        let mut reached = layout.map(|_| false);
        let mut pending = vec![start];
        while let Some(at) = pending.pop() {
            if layout[at] == Tile::Floor && !std::mem::replace(&mut reached[at], true) {
                pending.extend(layout.neighbors(at));
            }
        }
        chests.iter().all(|&chest| layout.neighbors(chest).any(|at| reached[at]))
    };
    layout.positions().filter(|&at| !has_door || is_border(at)).any(serves_all)
}

#[track_caller]
fn assert_walkable(room: &Room, filling: &Filling) {
    assert_fills(room, filling);
    assert!(is_walkable(room, &filling.room), "{filling:?}");
}

#[track_caller]
fn check(text: &str, expected: Result<usize, Pos>) {
    let room = room(text);
    let filling = walkable(&room, &Budget::unlimited());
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

/// The room as a site, if its floor is all one walkway.
fn site(room: &Room, meter: &mut Meter) -> Option<Site> {
    let floors = Regions::find(room, |tile| tile == Tile::Floor, meter).unwrap();
    let has_door = border(room).any(|at| room[at] == Tile::Floor);
    let is_door = |at| room.neighbors(at).count() < 4;
    let doors = Grid::from_fn(room.width(), room.height(), is_door);
    (floors.all.len() == 1 && has_door && is_walkable(room, room))
        .then(|| Site { room: room.clone(), doors })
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

#[test]
fn equals_exhaustive_search() {
    let walls = (0..3, proptest::option::of(0..14usize));
    check_property(500, (small_rooms(), walls), |(mut room, (kind, door))| {
        if kind == 2 {
            room = walled_in(&room);
            if let Some(door) = door {
                let col = door % room.width();
                room[Pos::new(0, col)] = Tile::Floor;
            }
        }
        let truth = exhaustive(&room, |layout| is_walkable(&room, layout));
        match walkable(&room, &Budget::unlimited()) {
            Ok(filling) => {
                assert_walkable(&room, &filling);
                assert_eq!((Some(filling.chests), Some(filling.bound)), (truth, truth), "{room:?}");
            }
            Err(NoWalkway::Chest(at)) => assert_eq!((room[at], truth), (Tile::Chest, None)),
            Err(NoWalkway::GaveUp) => panic!("gave up without a deadline"),
        }
    });
}

#[test]
fn the_exact_search_needs_no_head_start() {
    let mut rng = Rng::with_seed(2);
    let budget = Budget::unlimited();
    let meter = &mut Meter::new(&budget);
    let mut searched = 0;
    for _ in 0..60 {
        let width = rng.usize(3..=6);
        let room = random_room(&mut rng, width, 24 / width);
        let Some(site) = site(&room, meter) else { continue };
        searched += 1;
        let mut filling = Filling::new(room.clone(), usize::MAX);
        exact::search(&site, &mut filling, EFFORT, meter).unwrap();
        assert_walkable(&room, &filling);
        assert_eq!(Some(filling.bound), exhaustive(&room, |layout| is_walkable(&room, layout)));
    }
    assert!(searched >= 30, "only {searched} rooms had a walkway");
}

#[test]
fn the_exact_search_agrees_with_itself_across_and_down() {
    let mut rng = Rng::with_seed(6);
    let budget = Budget::unlimited();
    let meter = &mut Meter::new(&budget);
    let mut searched = 0;
    for _ in 0..20 {
        let (width, height) = (rng.usize(7..=exact::MAX_WIDTH), rng.usize(3..=5));
        let room = scattered_room(&mut rng, (width, height), 15, 4);
        let Some(site) = site(&room, meter) else { continue };
        searched += 1;
        let down = walkable(&room, &budget).unwrap();
        // Starting one short keeps the wide sweep small, and still leaves it a layout to find.
        let mut across = Filling { room: room.clone(), chests: down.chests - 1, bound: usize::MAX };
        exact::search(&site, &mut across, EFFORT, meter).unwrap();
        assert_walkable(&room, &across);
        assert_eq!(across.bound, down.bound);
    }
    assert!(searched >= 10, "only {searched} rooms had a walkway");
}

#[test]
fn annealing_keeps_halls_walkable_and_well_filled() {
    let mut rng = Rng::with_seed(3);
    let budget = Budget::unlimited();
    let meter = &mut Meter::new(&budget);
    let mut searched = 0;
    for _ in 0..60 {
        let (width, height) = (rng.usize(10..30), rng.usize(10..30));
        let room = random_room(&mut rng, width, height);
        let Some(site) = site(&room, meter) else { continue };
        searched += 1;
        let mut filling = Filling::new(room.clone(), usize::MAX);
        anneal::search(&site, &mut filling, 5_000_000, meter).unwrap();
        assert_walkable(&room, &filling);
        let usable = room.cells().iter().filter(|&&tile| tile != Tile::Wall).count();
        assert!(filling.chests * 3 >= usable);
    }
    assert!(searched >= 30, "only {searched} rooms had a walkway");
}

#[test]
fn the_same_room_gets_the_same_layout_and_a_full_one_stays() {
    let room = scattered_room(&mut Rng::with_seed(4), (9, 6), 10, 0);
    let fill = |room| walkable(room, &Budget::unlimited()).unwrap();
    let filling = fill(&room);
    assert!(filling.is_optimal());
    assert_eq!(fill(&room), filling);
    assert_eq!(fill(&filling.room), filling);
}

#[test]
fn a_spent_budget_gives_a_walkable_layout_or_gives_up() {
    let spent = Budget::spent();
    let hall = scattered_room(&mut Rng::with_seed(5), (30, 30), 10, 0);
    let filling = walkable(&hall, &spent).unwrap();
    assert_walkable(&hall, &filling);
    assert!(filling.bound >= walkable(&hall, &Budget::of_checks(100)).unwrap().chests);
    assert_eq!(walkable(&Grid::filled(500, 500, Tile::Floor), &spent), Err(NoWalkway::GaveUp));
}
