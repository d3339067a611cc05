//! How a room's cells are drawn.

use serde_json::json;

use crate::grid::{Direction, Pos};
use crate::puzzle::{CELL, Look, Scene, View};
use crate::puzzles::chest::Chests;
use crate::puzzles::chest::placement::Placement;
use crate::puzzles::chest::spot::Spot;
use crate::syntax::grid::{Symbol, symbol_of};

const WALL: &str =
    r##"<rect class="wall" x="-20" y="-20" width="40" height="40" fill="#5c6370"/>"##;
const WALKWAY: &str =
    r##"<rect class="floor walkway" x="-19.5" y="-19.5" width="39" height="39" fill="#d5e6f3"/>"##;
const AISLE: &str = r##"<path class="aisle" d="M-12 0L0-12M-12 12L12-12M0 12L12 0" stroke="#5f8fb8" stroke-width="2"/>"##;
const MARKED: &str = r##"<circle class="placeable marked" r="5" fill="#40a45b"/>"##;
const PLACEABLE: &str = r##"<circle class="placeable" r="3.5" fill="#40a45b"/>"##;
const OUTLINE: &str = r##"stroke="#5b3a12" stroke-width="2""##;

/// All that a cell's look depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    written: Spot,
    solved: Spot,
    is_walkway: bool,
    /// `None` in a cluster, and for anything but a chest.
    placement: Option<Placement>,
}

/// The room with its cells as `spot` has them.
pub fn scene(chests: &Chests, view: View, spot: impl Fn(Pos) -> Spot) -> Scene {
    let Chests { text, layout, .. } = chests;
    let walkway = layout.walkway();
    let state = |at| {
        let written = spot(at);
        let stands = written == Spot::Chest && !layout.is_in_cluster(at);
        State {
            written,
            solved: if view.is_question { written } else { layout.marked[at] },
            is_walkway: walkway[at],
            placement: stands.then(|| layout.placement(at)),
        }
    };
    let mut scene = text.scene(view, state, look);
    scene.background = floor(text.cells.width(), text.cells.height());
    Scene::Grid(scene)
}

pub fn swatch(symbol: &str) -> String {
    match Spot::alphabet().read(symbol) {
        Some(Spot::Floor) | None => WALKWAY.into(),
        Some(spot) => look(alone(spot)).svg,
    }
}

pub fn legend() -> Vec<Look> {
    let floor = Look { svg: swatch("."), ..look(alone(Spot::Floor)) };
    let others = [Spot::Chest, Spot::Wall, Spot::Aisle, Spot::Marked].map(|spot| look(alone(spot)));
    [floor].into_iter().chain(others).collect()
}

fn alone(spot: Spot) -> State {
    let single = Placement { facing: Direction::Down, partner: None };
    let placement = (spot == Spot::Chest).then_some(single);
    State { written: spot, solved: spot, is_walkway: false, placement }
}

fn floor(columns: usize, rows: usize) -> String {
    let (width, height) = (columns * CELL, rows * CELL);
    let across = (0..=rows).map(|row| format!("M0 {}h{width}", row * CELL));
    let down = (0..=columns).map(|col| format!("M{} 0v{height}", col * CELL));
    let lines: String = across.chain(down).collect();
    format!(
        r##"<rect class="floor" width="{width}" height="{height}" fill="#f4efe6"/><path class="floor-lines" d="{lines}" fill="none" stroke="#ddd3c2"/>"##
    )
}

fn look(State { written, solved, is_walkway, placement }: State) -> Look {
    let answer = (solved != written).then(|| symbol_of(solved));
    let mut look = Look { value: Some(symbol_of(written)), answer, ..Look::default() };
    if is_walkway {
        look.traits.push("walkway");
        look.svg += WALKWAY;
    }
    let (name, shapes) = match (written, placement) {
        (Spot::Wall, _) => ("wall", WALL.into()),
        (Spot::Aisle, _) => ("aisle", AISLE.into()),
        (Spot::Marked, _) if solved == Spot::Marked => ("floor, placeable", MARKED.into()),
        (Spot::Floor, _) if solved == Spot::Marked => ("floor, placeable", PLACEABLE.into()),
        (Spot::Floor | Spot::Marked, _) => ("floor", String::new()),
        (Spot::Chest, None) => {
            look.traits.push("cluster");
            ("chest, in a cluster", single("cluster", "#e5484d"))
        }
        (Spot::Chest, Some(Placement { facing, partner })) => {
            look.details.insert("facing".into(), json!(facing));
            look.details.extend(partner.map(|partner| ("partner".into(), json!(partner))));
            match partner {
                Some(partner) => ("double chest", half(facing, partner)),
                None => ("chest", single("chest", "#d9a04b") + &latch(facing, "0 0")),
            }
        }
    };
    Look { name: name.into(), svg: look.svg + &shapes, ..look }
}

fn single(class: &str, fill: &str) -> String {
    format!(
        r#"<rect class="{class}" x="-16" y="-16" width="32" height="32" rx="4" fill="{fill}" {OUTLINE}/>"#
    )
}

/// It is open towards its partner. The half that is drawn last has the latch that they share.
fn half(facing: Direction, partner: Direction) -> String {
    let turn = degrees(partner);
    let half = format!(
        r##"<path class="double" d="M-16 20.3V-12q0-4 4-4h24q4 0 4 4V20.3" transform="rotate({turn})" fill="#bf7d2e" {OUTLINE}/>"##
    );
    match partner {
        Direction::Left => half + &latch(facing, "-20 0"),
        Direction::Up => half + &latch(facing, "0 -20"),
        Direction::Right | Direction::Down => half,
    }
}

fn latch(facing: Direction, shift: &str) -> String {
    let turn = degrees(facing);
    format!(
        r##"<path class="latch" d="M-3.5 10h7v8h-7z" transform="translate({shift}) rotate({turn})" fill="#eceff3" stroke="#5b3a12"/>"##
    )
}

fn degrees(direction: Direction) -> usize {
    match direction {
        Direction::Down => 0,
        Direction::Left => 90,
        Direction::Up => 180,
        Direction::Right => 270,
    }
}
