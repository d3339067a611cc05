//! The easiest next deduction, again and again.

use std::collections::BTreeSet;

use super::argument::Argument;
use super::expert::Expert;
use super::sketch::Sketch;
use super::{Hint, StepKind, Technique, proof, rules, shorten, walk};
use crate::grid::Pos;
use crate::puzzle::{Budget, GaveUp};
use crate::puzzles::ohno::board::{Board, Cell, Color};

/// The deductions of a solvable board, each applied before the next is looked for. They decide
/// exactly the cells on which all solutions agree, unless they end early with an error.
pub fn hints(board: &Board, budget: &Budget) -> impl Iterator<Item = Result<Hint, GaveUp>> + use<> {
    let mut tutor = Some(Tutor {
        sketch: Sketch::new(board.clone(), budget),
        ready: BTreeSet::new(),
        expert: Expert::default(),
        last: Pos::new(0, 0),
    });
    std::iter::from_fn(move || {
        let hint = tutor.as_mut()?.advance().transpose();
        if !matches!(hint, Some(Ok(_))) {
            tutor = None;
        }
        hint
    })
}

/// Whether no hint on the way through a board has more than `most_steps`, or leaves any untold.
pub fn is_told_within(board: &Board, most_steps: usize, budget: &Budget) -> Result<bool, GaveUp> {
    for hint in hints(board, budget) {
        let steps = hint?.steps;
        if steps.len() > most_steps || steps.iter().any(|step| step.kind == StepKind::Searched) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How many contradictions are compared for the shortest. It binds only on large boards.
const CONTRADICTIONS_COMPARED: usize = 48;

struct Tutor {
    sketch: Sketch,
    /// Every cell where a rule has something to say, under its easiest technique. An entry goes
    /// stale when the cell's view changes, so each is checked before use.
    ready: BTreeSet<(Technique, Pos)>,
    expert: Expert,
    /// A cell of the previous hint.
    last: Pos,
}

impl Tutor {
    fn advance(&mut self) -> Result<Option<Hint>, GaveUp> {
        self.sketch.budget().check()?;
        let mut hint = self.by_rule()?;
        if hint.is_none() {
            hint = self.by_contradiction()?;
        }
        if hint.is_none() {
            hint = self.expert.hint(&mut self.sketch)?;
        }
        if let Some(hint) = &hint {
            for &at in &hint.cells {
                self.sketch.color(at, hint.color);
                self.last = at;
            }
        }
        Ok(hint)
    }

    fn by_rule(&mut self) -> Result<Option<Hint>, GaveUp> {
        let easiest = |board: &Board, source| rules::deductions(board, source).into_iter().next();
        while let Some(source) = self.sketch.next_on_agenda() {
            self.sketch.tick()?;
            if let Some(deduction) = easiest(self.sketch.board(), source) {
                self.ready.insert((deduction.technique, source));
            }
        }
        while let Some((technique, source)) = self.ready.pop_first() {
            self.sketch.tick()?;
            let board = self.sketch.board();
            if let Some(deduction) = easiest(board, source)
                && deduction.technique == technique
            {
                return Ok(Some(walk::by_rule(board, deduction)));
            }
        }
        Ok(None)
    }

    /// The contradiction that is quickest to read.
    fn by_contradiction(&mut self) -> Result<Option<Hint>, GaveUp> {
        let sketch = &mut self.sketch;
        // Start where the board last changed, or a large one would be searched from the top each time.
        let mut open: Vec<_> =
            sketch.focus().filter(|&at| sketch.board()[at] == Cell::Undecided).collect();
        let before_last = open.partition_point(|at| at.row < self.last.row);
        open.rotate_left(before_last);

        let mut proofs = Vec::new();
        for at in open {
            for color in [Color::Red, Color::Blue] {
                proofs.extend(proof::refute(sketch, at, color, 0)?);
            }
            if proofs.len() >= CONTRADICTIONS_COMPARED {
                break;
            }
        }
        proofs.sort_by_key(|proof| proof.at);
        let mut arguments = Vec::new();
        for proof in &proofs {
            arguments.push(Argument::of(sketch, proof)?);
        }
        arguments.extend(shorten::shorter_contradiction(sketch, &arguments)?);
        walk::shortest(sketch, &arguments)
    }
}
