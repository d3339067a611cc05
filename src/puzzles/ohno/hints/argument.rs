//! A proof as it will be told: one link a sentence, and none that the reader does not need.

use super::proof::{End, Proof};
use super::rules::{self, Deduction};
use super::sketch::{Sketch, Stroke};
use crate::grid::Pos;
use crate::puzzle::GaveUp;
use crate::puzzles::ohno::board::{Board, Cell, Color};

pub type Argument = Proof<Link>;

/// The rule at `source` gives these cells this colour.
#[derive(Clone, PartialEq, Eq)]
pub struct Link {
    pub source: Pos,
    pub cells: Vec<Pos>,
    pub color: Color,
}

impl Argument {
    /// Replays a proof by the easiest deductions that give its strokes.
    pub fn of(sketch: &mut Sketch, proof: &Proof) -> Result<Self, GaveUp> {
        let kept = sketch.strokes().len();
        sketch.color(proof.at, proof.color);
        let mut links = Vec::new();
        for step in &proof.links {
            sketch.tick()?;
            while let Some(link) = easiest_towards(sketch.board(), step) {
                link.draw(sketch);
                links.push(link);
            }
        }
        let end = match &proof.end {
            End::Broken(source) => End::Broken(*source),
            End::Split(cases) => {
                End::Split(Box::new([Self::of(sketch, &cases[0])?, Self::of(sketch, &cases[1])?]))
            }
        };
        sketch.undo(kept);
        Ok(Self { at: proof.at, color: proof.color, links, end })
    }

    pub fn cases(&self) -> usize {
        match &self.end {
            End::Broken(_) => 1,
            End::Split(cases) => cases.iter().map(Self::cases).sum(),
        }
    }

    /// The cells whose rules it uses, some of them more than once.
    pub fn sources(&self) -> Vec<Pos> {
        let mut sources: Vec<_> = self.links.iter().map(|link| link.source).collect();
        match &self.end {
            End::Broken(source) => sources.push(*source),
            End::Split(cases) => sources.extend(cases.iter().flat_map(Self::sources)),
        }
        sources
    }

    /// Takes out each of its own links' cells that the rest can do without.
    pub fn prune(&mut self, sketch: &mut Sketch) -> Result<(), GaveUp> {
        for link in (0..self.links.len()).rev() {
            for index in (0..self.links[link].cells.len()).rev() {
                let cell = self.links[link].cells.remove(index);
                if !self.holds(sketch)? {
                    self.links[link].cells.insert(index, cell);
                }
            }
            if self.links[link].cells.is_empty() {
                self.links.remove(link);
            }
        }
        Ok(())
    }

    /// Whether every step follows from those before it.
    fn holds(&self, sketch: &mut Sketch) -> Result<bool, GaveUp> {
        let kept = sketch.strokes().len();
        sketch.color(self.at, self.color);
        let mut holds = true;
        for link in self.links.iter().filter(|link| !link.cells.is_empty()) {
            sketch.tick()?;
            if link.deduction(sketch.board()).is_none() {
                holds = false;
                break;
            }
            link.draw(sketch);
        }
        holds = holds
            && match &self.end {
                End::Broken(source) => rules::is_broken(sketch.board(), *source),
                End::Split(cases) => cases[0].holds(sketch)? && cases[1].holds(sketch)?,
            };
        sketch.undo(kept);
        Ok(holds)
    }
}

impl Link {
    pub fn of(Deduction { source, cells, color, .. }: Deduction) -> Self {
        Self { source, cells, color }
    }

    /// The easiest deduction that gives all of its cells, without those that it has besides.
    pub fn deduction(&self, board: &Board) -> Option<Deduction> {
        let gives_all = |deduction: &Deduction| {
            deduction.color == self.color
                && self.cells.iter().all(|at| deduction.cells.contains(at))
        };
        let deduction = rules::deductions(board, self.source).into_iter().find(gives_all)?;
        Some(Deduction { cells: self.cells.clone(), ..deduction })
    }

    pub fn is_open(&self, board: &Board) -> bool {
        self.cells.iter().all(|&at| board[at] == Cell::Undecided)
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        for &at in &self.cells {
            sketch.color(at, self.color);
        }
    }
}

/// The easiest deduction that gives some of a step's strokes, without the cells that it has besides.
fn easiest_towards(board: &Board, step: &[Stroke]) -> Option<Link> {
    for mut deduction in rules::deductions(board, step.first()?.source?) {
        deduction.cells.retain(|&at| step.iter().any(|stroke| stroke.at == at));
        if !deduction.cells.is_empty() {
            return Some(Link::of(deduction));
        }
    }
    None
}
