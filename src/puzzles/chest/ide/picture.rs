//! A room from above, as SVG.

use crate::grid::{Direction, Grid, Pos};
use crate::puzzles::chest::layout::Layout;
use crate::puzzles::chest::placement::Placement;
use crate::puzzles::chest::spot::Spot;
use crate::render::{CELL, Picture};

/// The floor that shows around a chest.
const GAP: usize = 4;
const LATCH: usize = 8;

pub fn draw(layout: &Layout, cursor: Option<Pos>) -> Picture {
    let room = &layout.marked;
    let mut picture = Picture::of_grid(room.width(), room.height());
    let (width, height) = (room.width() * CELL, room.height() * CELL);
    let across = (0..=room.height()).map(|row| format!("M0 {}h{width}", row * CELL));
    let down = (0..=room.width()).map(|col| format!("M{} 0v{height}", col * CELL));
    let lines: String = across.chain(down).collect();
    picture.add(format_args!(
        r##"<rect class="floor" width="{width}" height="{height}" fill="#f4efe6"/>"##
    ));
    draw_walkway(&mut picture, layout);
    picture.add(format_args!(
        r##"<path class="floor-lines" d="{lines}" fill="none" stroke="#ddd3c2"/>"##
    ));
    for (at, spot) in room.iter() {
        let (x, y) = (at.col * CELL, at.row * CELL);
        match spot {
            Spot::Floor => {}
            Spot::Aisle => draw_aisle(&mut picture, at),
            Spot::Chest => draw_chest(&mut picture, layout, at),
            Spot::Wall => picture.add(format_args!(
                r##"<rect class="wall" x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="#5c6370"/>"##
            )),
            Spot::Marked => picture.add(format_args!(
                r##"<circle class="placeable" cx="{}" cy="{}" r="5" fill="#40a45b"/>"##,
                x + CELL / 2,
                y + CELL / 2
            )),
        }
    }
    if let Some(at) = cursor {
        picture.outline_cell(at);
    }
    picture
}

pub fn draw_walkway(picture: &mut Picture, layout: &Layout) {
    let walkway = runs(&layout.walkway());
    picture.add(format_args!(r##"<path class="walkway" d="{walkway}" fill="#d5e6f3"/>"##));
}

/// A path with a rectangle for each run of a row's cells, which keeps a large picture small.
fn runs(cells: &Grid<bool>) -> String {
    let mut path = String::new();
    for (row, cells) in cells.rows().enumerate() {
        let mut left = 0;
        for run in cells.chunk_by(bool::eq) {
            let width = run.len() * CELL;
            if run[0] {
                path += &format!("M{left} {}h{width}v{CELL}h-{width}z", row * CELL);
            }
            left += width;
        }
    }
    path
}

pub fn draw_aisle(picture: &mut Picture, at: Pos) {
    let (x, y) = (at.col * CELL, at.row * CELL);
    picture.add(format_args!(
        r##"<path class="aisle" d="M{x} {y}m8 20l12-12M{x} {y}m8 32l24-24M{x} {y}m20 32l12-12" stroke="#5f8fb8" stroke-width="2"/>"##
    ));
}

/// A double is drawn once, from its first half.
pub fn draw_chest(picture: &mut Picture, layout: &Layout, at: Pos) {
    let Placement { facing, partner } = layout.placement(at);
    let (class, fill, last) = match partner.and_then(|side| layout.marked.step(at, side)) {
        None if layout.is_in_cluster(at) => ("cluster", "#e5484d", at),
        None => ("chest", "#d9a04b", at),
        Some(partner) if partner > at => ("double", "#bf7d2e", partner),
        Some(_) => return,
    };
    let (x, y) = (at.col * CELL + GAP, at.row * CELL + GAP);
    let width = (last.col - at.col + 1) * CELL - 2 * GAP;
    let height = (last.row - at.row + 1) * CELL - 2 * GAP;
    picture.add(format_args!(
        r##"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{fill}" stroke="#5b3a12" stroke-width="2"/>"##
    ));
    // The latch juts out from the middle of the front.
    let (middle_x, middle_y) = (x + (width - LATCH) / 2, y + (height - LATCH) / 2);
    let (x, y) = match facing {
        Direction::Up => (middle_x, y - 2),
        Direction::Down => (middle_x, y + height + 2 - LATCH),
        Direction::Left => (x - 2, middle_y),
        Direction::Right => (x + width + 2 - LATCH, middle_y),
    };
    picture.add(format_args!(
        r##"<rect class="latch" x="{x}" y="{y}" width="{LATCH}" height="{LATCH}" rx="1" fill="#eceff3" stroke="#5b3a12"/>"##
    ));
}
