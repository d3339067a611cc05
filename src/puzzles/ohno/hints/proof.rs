//! Shows that a cell cannot have a colour, keeping only the steps that this needs.

use std::collections::BTreeSet;

use super::rules;
use super::sketch::{Sketch, Stroke};
use crate::grid::Pos;
use crate::puzzle::GaveUp;
use crate::puzzles::ohno::board::{Cell, Color};

/// Suppose that the cell `at` has `color`: then the `links` follow, and then the `end`.
pub struct Proof<Link = Run> {
    pub at: Pos,
    pub color: Color,
    pub links: Vec<Link>,
    pub end: End<Link>,
}

pub enum End<Link = Run> {
    /// The rule at this cell cannot be met.
    Broken(Pos),
    /// Some other cell can have neither colour.
    Split(Box<[Proof<Link>; 2]>),
}

/// The strokes that one look at one rule gives.
type Run = Vec<Stroke>;

/// Looks for a proof that splits into cases at most `splits` times, and leaves the sketch as it was.
/// The medium rules must have nothing left to say on it.
pub fn refute(
    sketch: &mut Sketch,
    at: Pos,
    color: Color,
    splits: usize,
) -> Result<Option<Proof>, GaveUp> {
    let mut search = ProofSearch { facts: sketch.strokes().len(), sketch, splits };
    Ok(search.refute(at, color)?.map(|(proof, _)| proof))
}

impl<Link> Proof<Link> {
    /// How many steps it takes to tell.
    pub fn length(&self) -> usize {
        let end = match &self.end {
            End::Broken(_) => 1,
            End::Split(cases) => cases.iter().map(Self::length).sum(),
        };
        1 + self.links.len() + end
    }
}

struct ProofSearch<'a> {
    sketch: &'a mut Sketch,
    /// How many of the sketch's strokes were there before anything was supposed.
    facts: usize,
    splits: usize,
}

/// The cells, coloured only by supposition or as its consequence, that a part of a proof relies on.
type Premises = Vec<Pos>;

impl ProofSearch<'_> {
    fn refute(&mut self, at: Pos, color: Color) -> Result<Option<(Proof, Premises)>, GaveUp> {
        let kept = self.sketch.strokes().len();
        let ending = match self.sketch.suppose(at, color)? {
            Some(source) => {
                let mut premises = Premises::new();
                self.blame(source, &mut premises)?;
                Some((End::Broken(source), premises))
            }
            None => self.split()?,
        };
        let mut found = None;
        if let Some((end, mut premises)) = ending {
            let strokes = self.trace_back(kept + 1, &mut premises)?;
            let links = strokes.chunk_by(|a, b| a.source == b.source).map(Vec::from).collect();
            found = Some((Proof { at, color, links, end }, premises));
        }
        self.sketch.undo(kept);
        Ok(found)
    }

    fn split(&mut self) -> Result<Option<(End, Premises)>, GaveUp> {
        if self.splits == 0 {
            return Ok(None);
        }
        self.splits -= 1;
        let Some((at, color)) = self.best_split()? else { return Ok(None) };
        let Some((first, mut premises)) = self.refute(at, color)? else { return Ok(None) };
        // A case that fails whatever the colour of this cell is the whole argument.
        if !premises.contains(&at) {
            return Ok(Some((first.end, premises)));
        }
        let Some((second, more)) = self.refute(at, color.opposite())? else { return Ok(None) };
        if !more.contains(&at) {
            return Ok(Some((second.end, more)));
        }
        premises.extend(more);
        premises.retain(|&premise| premise != at);
        Ok(Some((End::Split(Box::new([first, second])), premises)))
    }

    /// The cell whose two colours have the most consequences, and the colour to try first.
    fn best_split(&mut self) -> Result<Option<(Pos, Color)>, GaveUp> {
        // A colour that fails outweighs any that does not, and the sooner it fails the better.
        const BROKEN: u64 = 1 << 20;
        let mut best = None;
        let mut best_score = 0;
        for at in self.frontier()? {
            let mut weigh = |color| {
                let kept = self.sketch.strokes().len();
                let broken = self.sketch.suppose(at, color)?.is_some();
                let strokes = (self.sketch.strokes().len() - kept) as u64;
                self.sketch.undo(kept);
                Ok(if broken { BROKEN - strokes } else { strokes })
            };
            let red = weigh(Color::Red)?;
            // The last split is of use only if both colours fail.
            if self.splits == 0 && red < BROKEN / 2 {
                continue;
            }
            // No weight of blue could make up for so little.
            if red * BROKEN <= best_score {
                continue;
            }
            let blue = weigh(Color::Blue)?;
            if red * blue > best_score {
                best_score = red * blue;
                best = Some((at, if red > blue { Color::Red } else { Color::Blue }));
            }
        }
        Ok(best)
    }

    /// The undecided cells that end the views of the clues which the suppositions have touched.
    fn frontier(&mut self) -> Result<BTreeSet<Pos>, GaveUp> {
        let mut clues = BTreeSet::new();
        for index in self.facts..self.sketch.strokes().len() {
            self.sketch.tick()?;
            let at = self.sketch.strokes()[index].at;
            self.sketch.for_each_watcher(at, |clue| _ = clues.insert(clue));
        }
        let mut frontier = BTreeSet::new();
        for clue in clues {
            self.sketch.tick()?;
            let board = self.sketch.board();
            frontier
                .extend(rules::view_ends(board, clue).filter(|&at| board[at] == Cell::Undecided));
        }
        Ok(frontier)
    }

    /// Rubs out all strokes but the first `kept`, and returns those that `premises` depend on, whose
    /// own premises take their place.
    fn trace_back(&mut self, kept: usize, premises: &mut Premises) -> Result<Vec<Stroke>, GaveUp> {
        let mut needed = Vec::new();
        for index in (kept..self.sketch.strokes().len()).rev() {
            let stroke = self.sketch.strokes()[index];
            self.sketch.undo(index);
            if let Some(source) = stroke.source
                && premises.contains(&stroke.at)
            {
                premises.retain(|&premise| premise != stroke.at);
                // A stroke follows from whatever makes the other colour break its rule.
                self.sketch.replace(stroke.at, stroke.color.opposite().into());
                self.blame(source, premises)?;
                self.sketch.replace(stroke.at, Cell::Undecided);
                needed.push(stroke);
            }
        }
        needed.reverse();
        Ok(needed)
    }

    /// Adds to `premises` the strokes without which the broken rule at `source` could be met. The
    /// latest are let go first, as they have the longest stories behind them.
    fn blame(&mut self, source: Pos, premises: &mut Premises) -> Result<(), GaveUp> {
        let in_line = |stroke: &&Stroke| stroke.at.row == source.row || stroke.at.col == source.col;
        let suspects: Vec<_> =
            self.sketch.strokes()[self.facts..].iter().filter(in_line).copied().collect();
        for &Stroke { at, color, .. } in suspects.iter().rev() {
            self.sketch.tick()?;
            if premises.contains(&at) {
                continue;
            }
            self.sketch.replace(at, Cell::Undecided);
            if !rules::is_broken(self.sketch.board(), source) {
                self.sketch.replace(at, color.into());
                premises.push(at);
            }
        }
        for stroke in suspects {
            self.sketch.replace(stroke.at, stroke.color.into());
        }
        Ok(())
    }
}
