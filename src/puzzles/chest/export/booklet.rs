//! Rooms in print: walls are dark, chests are outlined, and an answer's marks are dots.

use crate::puzzle::{Budget, Error, Exporter, Puzzle};
use crate::puzzles::chest::Chests;
use crate::puzzles::chest::ide::picture;
use crate::puzzles::chest::spot::Spot;
use crate::render::{Booklet, CELL, Picture, Printed};
use crate::text::plural;

pub const EXPORTER: Exporter =
    Exporter { write: |contents| BOOKLET.write(contents), ..Booklet::EXPORTER };

const BOOKLET: Booklet = Booklet {
    heading: "Chests",
    rules: &[
        "Each room is seen from above. The dark squares are walls, and the boxes are chests.",
        "The tinted floor is where a player can walk. A hatched square is an aisle, which must \
         stay clear.",
        "Two chests side by side join into a double chest. No chest may touch two others.",
        "Put a dot on every floor cell where one more chest could go: it touches no chest, or \
         just one single chest. Corners do not count as touching.",
        "Under the modern rules, chests may touch, so all floor but an aisle takes a dot.",
    ],
    print,
};

fn print(puzzle: &dyn Puzzle, _: &Budget) -> Result<Printed, Error> {
    let chests: &Chests = puzzle.downcast().expect("a booklet is of its own language's puzzles");
    let (layout, room) = (&chests.layout, &chests.layout.marked);
    let draw = |with_marks: bool| {
        let mut picture = Picture::of_grid(room.width(), room.height());
        picture::draw_walkway(&mut picture, layout);
        picture.rule(0, 0, room.width(), room.height());
        for (at, spot) in room.iter() {
            let (x, y) = (at.col * CELL, at.row * CELL);
            match spot {
                Spot::Chest => picture::draw_chest(&mut picture, layout, at),
                Spot::Wall => picture.add(format_args!(
                    r##"<rect class="wall" x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="#3b4048"/>"##
                )),
                Spot::Marked if with_marks => picture.add(format_args!(
                    r##"<circle class="placeable" cx="{}" cy="{}" r="7" fill="#14532d"/>"##,
                    x + CELL / 2,
                    y + CELL / 2
                )),
                Spot::Aisle => picture::draw_aisle(&mut picture, at),
                Spot::Marked | Spot::Floor => {}
            }
        }
        picture
    };
    let chests = plural(layout.chests, "chest");
    let rules = if layout.modern.is_some() { " · modern rules" } else { "" };
    Ok(Printed {
        question: draw(false),
        answer: draw(true),
        label: format!("{}×{} · {chests}{rules}", room.width(), room.height()),
        has_other_answers: false,
    })
}
