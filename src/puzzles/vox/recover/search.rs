//! Finds a model that gives a drawing, or the character that rules every model out.

use super::formula::Formula;
use super::frame::Frame;
use crate::grid::{Grid, Pos};
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::vox::model::{MAX_SIDE, Model};

/// Characters times depth. It keeps the formula within the engine's variables, and about 500 MB.
pub const MAX_WORK: usize = 1_000_000;
/// How many characters of a contradiction are tried as the one slip.
const MAX_SUSPECTS: usize = 24;

pub enum Failure {
    /// No model up to this deep gives the drawing.
    Impossible {
        at: Pos,
        depth: usize,
    },
    TooLarge,
    GaveUp,
}

impl From<GaveUp> for Failure {
    fn from(_: GaveUp) -> Self {
        Self::GaveUp
    }
}

pub fn find_model(picture: &Grid<u8>, budget: &Budget) -> Result<Model, Failure> {
    let (frames, within_outline) = (Frame::all(picture), within_outline(picture));
    for &frame in &frames {
        let is_too_long = frame.size.iter().any(|&side| side > MAX_SIDE);
        if is_too_long || picture.cells().len() * frame.size[1] > MAX_WORK {
            return Err(Failure::TooLarge);
        }
        let formula = Formula::new(picture, frame, &within_outline, budget)?;
        let mut engine = formula.engine(formula.selectors.cells(), budget)?;
        if engine.solve()? {
            return Ok(formula.model(frame, &engine));
        }
    }
    let deepest = frames[frames.len() - 1];
    // Unless the slip is a `+`, the others still tell the frame.
    let likeliest = frames.iter().find(|frame| frame.first == [0; 3] && frame.is_shallow());
    let at = blame(picture, likeliest.copied().unwrap_or(deepest), budget)?;
    Err(Failure::Impossible { at, depth: deepest.sure_depth() })
}

/// A solid's outline is always ink, so it covers nothing beyond either end of a row's ink.
fn within_outline(picture: &Grid<u8>) -> Grid<bool> {
    let mut cells = Vec::new();
    for row in picture.rows() {
        let ink = row.len() - row.trim_ascii_start().len()..row.trim_ascii_end().len();
        cells.extend((0..row.len()).map(|col| ink.contains(&col)));
    }
    Grid::from_cells(picture.width(), picture.height(), cells)
}

/// A character without which the rest can be drawn. If there is none, it is the one at which the
/// drawing first contradicts itself.
fn blame(picture: &Grid<u8>, frame: Frame, budget: &Budget) -> Result<Pos, GaveUp> {
    // The slip may be in the outline.
    let formula = Formula::new(picture, frame, &picture.map(|_| true), budget)?;
    let mut engine = formula.engine(&[], budget)?;
    let mut conflict_without = |spared: Option<Pos>| -> Result<Option<Vec<Pos>>, GaveUp> {
        let held = Vec::from_iter(picture.positions().filter(|&at| Some(at) != spared));
        engine.retract_to(0);
        held.iter().for_each(|&at| engine.assume(formula.selectors[at]));
        let core = if engine.solve()? { None } else { Some(engine.core()) };
        Ok(core.map(|core| core.into_iter().map(|index| held[index]).collect()))
    };
    let mut suspects = conflict_without(None)?.unwrap_or_default();
    let first = suspects.last().copied().unwrap_or(Pos::new(0, 0));
    for _ in 0..MAX_SUSPECTS {
        let Some(suspect) = suspects.pop() else { break };
        match conflict_without(Some(suspect))? {
            None => return Ok(suspect),
            // A lone slip is part of every contradiction.
            Some(conflict) => suspects.retain(|at| conflict.contains(at)),
        }
    }
    Ok(first)
}
