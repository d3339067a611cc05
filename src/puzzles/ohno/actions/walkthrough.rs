//! A hint's steps as editors draw them.

use crate::grid::Pos;
use crate::puzzle::{Diagnostic, Fix, Ghost, Place, Step, Walkthrough};
use crate::puzzles::ohno::board::{Board, Cell};
use crate::puzzles::ohno::hints::{self, Hint, StepKind};
use crate::puzzles::ohno::{Ohno, rules, sight};

/// In a game, asking again says more. On a plain board the first asking says it all.
pub fn of(ohno: &Ohno, hint: &Hint, apply: &Fix) -> Walkthrough {
    let mut pencil = Pencil { board: ohno.board().clone(), supposed: Vec::new() };
    let mut steps = Vec::new();
    for (index, step) in hint.steps.iter().enumerate() {
        pencil.follow(step);
        let mut sees = Vec::new();
        if let [clue] = step.clues[..] {
            sees.extend(sight::seen(&pencil.board, clue));
        }
        let mut broken = Vec::new();
        if step.kind == StepKind::Broken {
            broken.push(step.cells[0]);
        }
        steps.push(Step {
            kind: step.kind.name().into(),
            depth: step.depth,
            text: step.text.clone(),
            cells: places(&step.cells),
            color: step.color.map(|color| color.name().into()),
            clues: places(&step.clues),
            sees: places(&sees),
            ghosts: pencil.ghosts(),
            broken: places(&broken),
            marks: marks(ohno, hint, index, apply),
        });
    }
    Walkthrough { steps, whole: ohno.game.is_none().then(|| hint.text.clone()) }
}

/// An editor with only diagnostics cannot go from step to step, so the first reason brings the
/// others with it, and the move the whole text.
fn marks(ohno: &Ohno, hint: &Hint, index: usize, apply: &Fix) -> Vec<Diagnostic> {
    let step = &hint.steps[index];
    let mark = |at: Pos, message: String| {
        let clues = step.clues.iter().map(|&clue| ohno.text.span(clue));
        Diagnostic::new(rules::HINT, ohno.text.span(at), message)
            .relating(clues, "the hint rests on this")
    };
    if step.kind != StepKind::Move {
        let told = if index == 1 { 1..hint.steps.len() - 1 } else { index..index + 1 };
        let sentences: Vec<_> = hint.steps[told].iter().map(|step| &*step.text).collect();
        return vec![mark(step.cells[0], sentences.join(" "))];
    }
    let mut marks = vec![mark(hint.cells[0], hint.text.clone())];
    for &at in &hint.cells[1..] {
        marks.push(mark(at, format!("This is {} too", hint.color.name())));
    }
    marks.into_iter().map(|mark| mark.fixes([apply.clone()])).collect()
}

fn places(cells: &[Pos]) -> Vec<Place> {
    cells.iter().map(|&at| at.into()).collect()
}

/// The board of a reader who colours each cell that a step supposes.
struct Pencil<'a> {
    board: Board,
    supposed: Vec<&'a hints::Step>,
}

impl<'a> Pencil<'a> {
    fn follow(&mut self, step: &'a hints::Step) {
        while let Some(failed) = self.supposed.pop_if(|earlier| earlier.depth > step.depth) {
            for &at in &failed.cells {
                self.board[at] = Cell::Undecided;
            }
        }
        if let (1.., Some(color)) = (step.depth, step.color) {
            for &at in &step.cells {
                self.board[at] = color.into();
            }
            self.supposed.push(step);
        }
    }

    fn ghosts(&self) -> Vec<Ghost> {
        let mut ghosts = Vec::new();
        for step in &self.supposed {
            let Some(color) = step.color else { continue };
            for &at in &step.cells {
                ghosts.push(Ghost { cell: at.into(), color: color.name().into() });
            }
        }
        ghosts
    }
}
