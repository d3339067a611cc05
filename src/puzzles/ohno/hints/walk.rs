//! Tells a deduction or an argument as a hint, step by step.

use super::Technique;
use super::argument::{Argument, Link};
use super::proof::End;
use super::rules::Deduction;
use super::sketch::Sketch;
use super::step::{Hint, Step, StepKind};
use super::wording::{self, Detail};
use crate::grid::Pos;
use crate::puzzle::GaveUp;
use crate::puzzles::ohno::board::{Board, Color};
use crate::text::sentence;

/// On a board of the classic size or less, every proof is told whole.
pub const CLASSIC_CELLS: usize = 9 * 9;
/// On a larger one, a longer proof by cases is told only as far as its first split.
const MAX_WALK: usize = 60;
/// How many of the steps before that split are told.
const MAX_OPENING: usize = 5;

/// The hint that one rule gives.
pub fn by_rule(board: &Board, deduction: Deduction) -> Hint {
    let Deduction { source, technique, color, .. } = deduction;
    let (subject, clues) = (wording::subject(board, source), clues_among(board, vec![source]));
    let step = |kind, text| Step { clues: clues.clone(), ..Step::new(kind, vec![source], text) };
    let reason = |detail| sentence(&wording::reason_alone(board, &deduction, detail));
    let conclusion = |detail| format!("So {}.", wording::cells_are(&deduction, detail));
    let steps = vec![
        step(StepKind::Look, format!("Look at {subject}. {}", wording::question(technique))),
        step(StepKind::Reason, wording::fitted(reason)),
        Step {
            cells: deduction.cells.clone(),
            color: Some(color),
            ..step(StepKind::Move, wording::fitted(conclusion))
        },
    ];
    let text = sentence(&wording::deduction(board, &deduction, &subject, Detail::Full));
    Hint { cells: deduction.cells, color, technique, clues, text, steps }
}

/// The hint that is quickest to read among those that `arguments` give.
pub fn shortest(sketch: &mut Sketch, arguments: &[Argument]) -> Result<Option<Hint>, GaveUp> {
    let least = arguments.iter().map(Argument::length).min();
    let mut hints = Vec::new();
    for argument in arguments.iter().filter(|argument| Some(argument.length()) == least) {
        hints.push(hint(sketch, argument)?);
    }
    Ok(hints.into_iter().min_by_key(|hint| hint.text.len()))
}

/// The hint for a cell that only the solver could show not to have `color`.
pub fn searched(board: &Board, at: Pos, color: Color, clues: Vec<Pos>) -> Hint {
    let mut telling = Telling::new(board, at, clues);
    telling.suppose(at, color);
    let clues = telling.clues.clone();
    telling.add(Step { clues: clues.clone(), ..step(StepKind::Searched, vec![at]) }, |detail| {
        format!(
            "No rule breaks at once, but a search through all the cases, too long to show here, \
             finds no way to meet {}.",
            wording::demands(board, &clues, detail)
        )
    });
    telling.conclude(at, color, Technique::Cases)
}

/// The numbered cells among `cells`, once each and in reading order.
pub fn clues_among(board: &Board, mut cells: Vec<Pos>) -> Vec<Pos> {
    cells.retain(|&at| board[at].is_clue());
    cells.sort();
    cells.dedup();
    cells
}

fn hint(sketch: &mut Sketch, argument: &Argument) -> Result<Hint, GaveUp> {
    let board = sketch.board();
    let is_told_whole = board.cells().len() <= CLASSIC_CELLS || argument.length() <= MAX_WALK;
    let mut telling = Telling::new(board, argument.at, clues_among(board, argument.sources()));
    telling.suppose(argument.at, argument.color);
    let mut walk = Walk { sketch, telling };
    match &argument.end {
        End::Split(cases) if !is_told_whole => walk.opening(argument, cases[0].at)?,
        _ => walk.whole(argument)?,
    }
    let technique = if argument.cases() == 1 { Technique::Contradiction } else { Technique::Cases };
    Ok(walk.telling.conclude(argument.at, argument.color, technique))
}

/// A step whose depth and words [`Telling::add`] will fill in.
fn step(kind: StepKind, cells: Vec<Pos>) -> Step {
    Step::new(kind, cells, String::new())
}

/// A hint that rules a colour out, as far as it has been told.
struct Telling {
    clues: Vec<Pos>,
    depth: usize,
    steps: Vec<Step>,
    /// The same in full detail, however long that makes them.
    sentences: Vec<String>,
}

impl Telling {
    fn new(board: &Board, at: Pos, clues: Vec<Pos>) -> Self {
        let text = wording::fitted(|detail| {
            format!(
                "Look at the cell at {at}. Try each colour there, and follow it through {}.",
                wording::rules_used(board, &clues, detail)
            )
        });
        let look = Step { clues: clues.clone(), ..Step::new(StepKind::Look, vec![at], text) };
        Self { clues, depth: 0, steps: vec![look], sentences: Vec::new() }
    }

    fn add(&mut self, step: Step, words: impl Fn(Detail) -> String) {
        self.sentences.push(words(Detail::Full));
        self.steps.push(Step { depth: self.depth, text: wording::fitted(words), ..step });
    }

    fn suppose(&mut self, at: Pos, color: Color) {
        let opening = if self.depth == 0 { "Suppose" } else { "Now suppose also that" };
        self.depth += 1;
        let step = Step { color: Some(color), ..step(StepKind::Suppose, vec![at]) };
        self.add(step, |_| format!("{opening} {}.", wording::cell_is(at, color)));
    }

    fn otherwise(&mut self, at: Pos, color: Color) {
        self.depth -= 1;
        let step = Step { color: Some(color), ..step(StepKind::Otherwise, vec![at]) };
        self.add(step, |_| format!("That leaves {} for the cell at {at}.", color.name()));
    }

    fn conclude(mut self, at: Pos, refuted: Color, technique: Technique) -> Hint {
        let color = refuted.opposite();
        self.depth = 0;
        let step = Step {
            color: Some(color),
            clues: self.clues.clone(),
            ..step(StepKind::Move, vec![at])
        };
        self.add(step, |_| format!("So {}.", wording::cell_is(at, color)));
        let Self { clues, steps, sentences, .. } = self;
        Hint { cells: vec![at], color, technique, clues, text: sentences.join(" "), steps }
    }
}

/// Replays an argument, so that the numbers in each sentence are those of a reader who has coloured
/// just the cells mentioned so far.
struct Walk<'a> {
    sketch: &'a mut Sketch,
    telling: Telling,
}

impl Walk<'_> {
    fn whole(&mut self, argument: &Argument) -> Result<(), GaveUp> {
        let kept = self.replay(argument, usize::MAX)?;
        match &argument.end {
            &End::Broken(source) => {
                let board = self.sketch.board();
                let clues = clues_among(board, vec![source]);
                self.telling
                    .add(Step { clues, ..step(StepKind::Broken, vec![source]) }, |detail| {
                        format!("But then {}.", wording::violation(board, source, detail))
                    });
            }
            End::Split(cases) => {
                let mut cases = cases.each_ref();
                cases.sort_by_key(|case| case.length());
                let [short, long] = cases;
                self.telling.suppose(short.at, short.color);
                self.whole(short)?;
                self.telling.otherwise(long.at, long.color);
                self.whole(long)?;
            }
        }
        self.sketch.undo(kept);
        Ok(())
    }

    fn opening(&mut self, argument: &Argument, split: Pos) -> Result<(), GaveUp> {
        let kept = self.replay(argument, MAX_OPENING)?;
        let (board, clues) = (self.sketch.board(), self.telling.clues.clone());
        let step = Step { clues: clues.clone(), ..step(StepKind::Searched, vec![split]) };
        self.telling.add(step, |detail| {
            format!(
                "The rest was searched, and is too long to show here: it splits into {} cases, \
                 first on the colour of the cell at {split}, and none of them can meet {}.",
                argument.cases(),
                wording::demands(board, &clues, detail)
            )
        });
        self.sketch.undo(kept);
        Ok(())
    }

    /// Draws the supposition and tells its first `links`. Returns how many strokes came before.
    fn replay(&mut self, argument: &Argument, links: usize) -> Result<usize, GaveUp> {
        let kept = self.sketch.strokes().len();
        self.sketch.color(argument.at, argument.color);
        let mut previous = None;
        for link in argument.links.iter().take(links) {
            self.sketch.tick()?;
            self.tell(link, previous == Some(link.source));
            link.draw(self.sketch);
            previous = Some(link.source);
        }
        Ok(kept)
    }

    fn tell(&mut self, link: &Link, is_same_source: bool) {
        let board = self.sketch.board();
        let deduction = link.deduction(board).expect("an argument's links follow in order");
        let name = if is_same_source { wording::subject_again } else { wording::subject };
        let subject = name(board, link.source);
        let step = Step {
            color: Some(link.color),
            clues: clues_among(board, vec![link.source]),
            ..step(StepKind::Deduce, link.cells.clone())
        };
        self.telling.add(step, |detail| {
            format!("Then {}.", wording::deduction(board, &deduction, &subject, detail))
        });
    }
}
