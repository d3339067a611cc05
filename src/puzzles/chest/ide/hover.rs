//! Why a cell is or is not placeable, and the room's totals.

use crate::grid::Pos;
use crate::puzzle::{Drawing, Hover};
use crate::puzzles::chest::Chests;
use crate::puzzles::chest::layout::Layout;
use crate::puzzles::chest::spot::Spot;
use crate::syntax::grid::cell_mark;
use crate::text::plural;

pub fn hover(chests: &Chests, at: Option<Pos>) -> Hover {
    let Chests { text, layout, .. } = chests;
    let about_cell = at.map(|at| describe(layout, at));
    let totals = layout.is_valid.then(|| {
        let (chests, doubles) = (plural(layout.chests, "chest"), plural(layout.doubles, "double"));
        format!("{chests} · {doubles} · {} slots · {} placeable", layout.slots(), layout.placeable)
    });
    let paragraphs = about_cell.into_iter().chain(totals).collect();
    let drawing = Drawing::around(chests.marked_rows(), at.map(|at| cell_mark(&layout.marked, at)));
    Hover { cell: at.map(|at| text.span(at)), paragraphs, drawing }
}

pub fn describe(layout: &Layout, at: Pos) -> String {
    if layout.marked[at] == Spot::Marked && layout.modern.is_some() {
        return "Placeable: under the modern rules, all floor is.".into();
    }
    let beside: Vec<_> = layout.joined_to(at).collect();
    match (layout.marked[at], &beside[..]) {
        (Spot::Wall, _) => "A wall: nothing goes here, and it affects no neighbour.".into(),
        (Spot::Aisle, _) => "An aisle: floor that is walked on, and must stay clear.".into(),
        (Spot::Chest, []) => "A single chest.".into(),
        (Spot::Chest, &[partner]) if !layout.is_crowded(partner) => {
            format!("Half of a double chest. Its partner is at {partner}.")
        }
        (Spot::Chest, _) => "One of three or more joined chests, which cannot be built.".into(),
        (Spot::Marked, []) => "Placeable: it touches no chest.".into(),
        (Spot::Marked, [single, ..]) => {
            format!(
                "Placeable: a chest here would form a double with the single chest at {single}."
            )
        }
        (Spot::Floor, _) => format!("Not placeable: {}.", why_not_placeable(layout, at)),
    }
}

pub fn why_not_placeable(layout: &Layout, at: Pos) -> String {
    match layout.chests_beside(at).collect::<Vec<_>>()[..] {
        [chest] => format!("it touches the double chest at {chest}"),
        ref chests => {
            format!("it touches {} chests, and a chest here would join them", chests.len())
        }
    }
}
