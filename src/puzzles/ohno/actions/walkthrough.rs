//! A hint's steps as editors draw them.

use crate::grid::Pos;
use crate::puzzle::{Annotations, Ghost, HintStep, Label, Place, Walkthrough};
use crate::puzzles::ohno::board::{Board, Cell};
use crate::puzzles::ohno::hints::{self, Hint, StepKind};
use crate::puzzles::ohno::{Ohno, rules, sight};
use crate::text::Edit;

/// A hint's fix and the action share a title, so that editors list only one of them.
pub const APPLY_TITLE: &str = "Apply the hint";

/// In a game, asking again says more. On a plain board the first asking says it all.
pub fn of(ohno: &Ohno, hint: &Hint, apply: &[Edit]) -> Walkthrough {
    let mut pencil = Pencil { board: ohno.board().clone(), supposed: Vec::new() };
    let mut steps = Vec::new();
    for step in &hint.steps {
        pencil.follow(step);
        let mut sees = Vec::new();
        if let [clue] = step.clues[..] {
            sees.extend(sight::seen(&pencil.board, clue));
        }
        let mut broken = Vec::new();
        if step.kind == StepKind::Broken {
            broken.push(step.cells[0]);
        }
        steps.push(HintStep {
            kind: step.kind.name().into(),
            depth: step.depth,
            text: step.text.clone(),
            cells: places(&step.cells),
            color: step.color.map(|color| color.name().into()),
            clues: places(&step.clues),
            sees: places(&sees),
            ghosts: pencil.ghosts(),
            broken: places(&broken),
        });
    }
    let annotations = (0..steps.len()).map(|index| annotations(ohno, hint, index, apply)).collect();
    Walkthrough { steps, annotations, whole: ohno.game.is_none().then(|| hint.text.clone()) }
}

/// An editor with only diagnostics cannot go from step to step, so the first reason brings the
/// others with it, and the move the whole text.
fn annotations(ohno: &Ohno, hint: &Hint, index: usize, apply: &[Edit]) -> Annotations {
    let step = &hint.steps[index];
    let label =
        |at: Pos, message: &str| Label { span: ohno.text.span(at), message: message.into() };
    let related = step.clues.iter().map(|&clue| label(clue, "the hint rests on this")).collect();
    let plain = Annotations { code: rules::HINT.code.into(), related, ..Annotations::default() };
    if step.kind != StepKind::Move {
        let told = if index == 1 { 1..hint.steps.len() - 1 } else { index..index + 1 };
        let sentences: Vec<_> = hint.steps[told].iter().map(|step| &*step.text).collect();
        return Annotations { cells: vec![label(step.cells[0], &sentences.join(" "))], ..plain };
    }
    let mut cells = vec![label(hint.cells[0], &hint.text)];
    for &at in &hint.cells[1..] {
        cells.push(label(at, &format!("This is {} too", hint.color.name())));
    }
    Annotations { cells, fix_title: Some(APPLY_TITLE.into()), fix_edits: apply.into(), ..plain }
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
