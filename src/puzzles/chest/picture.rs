//! A room from above, as SVG.

use super::layout::Layout;
use super::spot::Spot;
use crate::grid::Pos;
use crate::language::{CELL, Picture};

/// The floor that shows around a chest.
const GAP: usize = 4;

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
    picture.add(format_args!(
        r##"<path class="floor-lines" d="{lines}" fill="none" stroke="#ddd3c2"/>"##
    ));
    for (at, spot) in room.iter() {
        let (x, y) = (at.col * CELL, at.row * CELL);
        match spot {
            Spot::Floor => {}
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

/// A double is drawn once, from its first half.
pub fn draw_chest(picture: &mut Picture, layout: &Layout, at: Pos) {
    let (class, fill, last) = match layout.chests_beside(at).next() {
        None => ("chest", "#d9a04b", at),
        Some(other) if layout.is_crowded(at) || layout.is_crowded(other) => {
            ("cluster", "#e5484d", at)
        }
        Some(partner) if partner > at => ("double", "#bf7d2e", partner),
        Some(_) => return,
    };
    let (x, y) = (at.col * CELL + GAP, at.row * CELL + GAP);
    let width = (last.col - at.col + 1) * CELL - 2 * GAP;
    let height = (last.row - at.row + 1) * CELL - 2 * GAP;
    picture.add(format_args!(
        r##"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="4" fill="{fill}" stroke="#5b3a12" stroke-width="2"/>"##
    ));
    // The latch is in the middle of a long side.
    let (x, y) = if height > width {
        (x + width - 6, y + height / 2 - 4)
    } else {
        (x + width / 2 - 4, y + height - 6)
    };
    picture.add(format_args!(
        r##"<rect class="latch" x="{x}" y="{y}" width="8" height="8" rx="1" fill="#eceff3" stroke="#5b3a12"/>"##
    ));
}
