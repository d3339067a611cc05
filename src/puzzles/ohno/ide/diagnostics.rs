//! Broken rules, and what the searches have found.

use std::sync::{Arc, OnceLock};

use super::info;
use crate::grid::{Direction, Pos};
use crate::puzzle::rules::GAVE_UP;
use crate::puzzle::{Budget, Diagnostic, Fix, Mode, Report, Rule};
use crate::puzzles::ohno::analysis::Stage;
use crate::puzzles::ohno::authoring::{self, Cause, Repair};
use crate::puzzles::ohno::board::{Cell, Solution};
use crate::puzzles::ohno::game::Game;
use crate::puzzles::ohno::sight::{self, Violation};
use crate::puzzles::ohno::solver::Verdict;
use crate::puzzles::ohno::syntax::{ambiguities, named};
use crate::puzzles::ohno::{Ohno, game, rules};
use crate::syntax::grid::GridText;
use crate::text::{Span, plural};

/// Of the cells that a clue sees or that differ between solutions, this many are pointed out.
const MAX_RELATED: usize = 32;
/// The search for a better fix runs while an editor waits for its list of actions.
const CHECKS_FOR_A_FIX: usize = 400;

pub fn report(ohno: &Ohno, mode: Mode, report: &mut Report) {
    // A draft's cells may be out of place.
    if let Some(game) = &ohno.game
        && !ohno.text.is_draft
    {
        game.report(ohno.text.source(), report);
        if let Some(givens) = game.givens()
            && game.check(ohno.board()).is_err()
        {
            // The rules that it breaks now are those of another puzzle.
            for at in game::changes(givens, ohno.board()) {
                report.add(rules::GIVEN_CHANGED, |_| given_changed(ohno, at, givens[at]));
            }
            return;
        }
    }
    if !ohno.is_sound() && ohno.text.is_rectangular {
        for (at, violation) in sight::violations(ohno.board()) {
            let rule = match violation {
                Violation::TooMany { .. } => rules::TOO_MANY,
                Violation::TooFew { .. } => rules::TOO_FEW,
                Violation::Isolated => rules::ISOLATED,
            };
            report.add(rule, |_| match violation {
                Violation::TooMany { clue } => too_many(ohno, at, clue, mode),
                Violation::TooFew { clue } => too_few(ohno, at, clue, mode),
                Violation::Isolated => isolated(ohno, at),
            });
        }
    }
    if ohno.is_sound() && ohno.givens().is_some() {
        report_givens(ohno, report);
    }
    if ohno.is_sound()
        && mode == Mode::Author
        && let Some(step) = ohno.analysis.abandoned_step()
    {
        report.push(gave_up(ohno, step));
    }
    match ohno.verdict(mode) {
        Some(Verdict::None) => report.push(ambiguities::advised(ohno, unsolvable(ohno))),
        Some(Verdict::Multiple(a, b)) => {
            report.push(ambiguities::advised(ohno, ambiguous(ohno, a, b)))
        }
        Some(Verdict::Unique(_)) => {
            for &at in ohno.analysis.shown_redundant() {
                report.add(rules::REDUNDANT, |rule| {
                    let message =
                        format!("The solution stays unique without {}", named(ohno.board()[at]));
                    Diagnostic::new(rule, ohno.text.span(at), message).fixes([blank(ohno, at)])
                });
            }
        }
        None => {}
    }
}

/// It points at no cell, which would spoil the game.
fn report_givens(ohno: &Ohno, report: &mut Report) {
    let (rule, message) = match ohno.puzzle.verdict.get() {
        Some(Verdict::None) => (rules::UNSOLVABLE, "This game's givens have no solution"),
        Some(Verdict::Multiple(..)) => {
            (rules::AMBIGUOUS, "This game's givens have several solutions, and any one wins")
        }
        None if ohno.puzzle.abandoned_step().is_some() => {
            return report.push(gave_up(ohno, Stage::Verdict));
        }
        Some(Verdict::Unique(_)) | None => return,
    };
    let line = ohno.game.as_ref().map_or(ohno.text.first_row(), Game::span);
    report.push(Diagnostic::new(rule, line, message));
}

fn given_changed(ohno: &Ohno, at: Pos, given: Cell) -> Diagnostic {
    let (message, title): (String, String) = match given {
        Cell::Undecided => ("A move is a colour, not a number".into(), "Remove the number".into()),
        _ => {
            let given = named(given);
            (format!("This cell is a given, and must stay {given}"), format!("Restore {given}"))
        }
    };
    let fix = ohno.text.fix(title, [(at, given)]);
    Diagnostic::new(rules::GIVEN_CHANGED, ohno.text.span(at), message).fixes([fix])
}

fn too_many(ohno: &Ohno, at: Pos, clue: usize, mode: Mode) -> Diagnostic {
    let board = ohno.board();
    let seen = sight::seen(board, at).count();
    let take_back = Direction::ALL.into_iter().filter_map(|direction| {
        let line: Vec<_> = sight::seen_toward(board, at, direction).collect();
        let near_enough = &line[..(line.len() + clue + 1).checked_sub(seen)?];
        near_enough.iter().copied().rfind(|&blue| board[blue] == Cell::Blue && !ohno.is_given(blue))
    });
    let message = format!("This {clue} already sees {seen} blues");
    broken_clue(ohno, rules::TOO_MANY, at, message, mode)
        .relating(spans(ohno, sight::seen(board, at)), "it sees this blue")
        .fixes(renumber(ohno, at, seen, mode))
        .fixes(take_back.map(|blue| blank(ohno, blue)))
}

fn too_few(ohno: &Ohno, at: Pos, clue: usize, mode: Mode) -> Diagnostic {
    let board = ohno.board();
    let reach = sight::reachable(board, at).count();
    let take_back = Direction::ALL.into_iter().filter_map(|direction| {
        let red = board.ray(at, direction).find(|&cell| board[cell] == Cell::Red)?;
        let gained = 1 + sight::reachable_toward(board, red, direction).count();
        (reach + gained >= clue && !ohno.is_given(red)).then_some(red)
    });
    let message = match reach {
        0 => format!("This {clue} is shut in, and can see no blue"),
        _ => format!("This {clue} can see at most {}", plural(reach, "blue")),
    };
    broken_clue(ohno, rules::TOO_FEW, at, message, mode)
        .relating(spans(ohno, sight::blockers(board, at)), "this red blocks its view")
        .fixes(renumber(ohno, at, reach, mode))
        .fixes(take_back.map(|red| blank(ohno, red)))
}

/// Its first fix is a number that leaves a solution, if a short search finds one. That would give
/// the solution away, so a player gets none.
fn broken_clue(
    ohno: &Ohno,
    rule: &'static Rule,
    at: Pos,
    message: String,
    mode: Mode,
) -> Diagnostic {
    let problem = Diagnostic::new(rule, ohno.text.span(at), message);
    if mode == Mode::Play || ohno.text.is_draft {
        return problem;
    }
    let (analysis, text, found) =
        (Arc::clone(&ohno.analysis), Arc::clone(ohno.text.source()), OnceLock::new());
    problem.first_fixes(move || {
        let search =
            || authoring::renumbering(&analysis.board, at, &Budget::of_checks(CHECKS_FOR_A_FIX));
        let Some(number) = *found.get_or_init(search) else { return Vec::new() };
        vec![GridText::fix_in(&text, change_title(number), vec![(at, Cell::Clue(number))])]
    })
}

fn change_title(number: u16) -> String {
    format!("Change the clue to {number}")
}

fn isolated(ohno: &Ohno, at: Pos) -> Diagnostic {
    let reds = || sight::blockers(ohno.board(), at);
    let message = "This blue is shut in, but every blue must see another";
    Diagnostic::new(rules::ISOLATED, ohno.text.span(at), message)
        .relating(spans(ohno, reds()), "this red shuts it in")
        .fixes((!ohno.is_given(at)).then(|| ohno.text.fix("Make it red", [(at, Cell::Red)])))
        .fixes(reds().filter(|&red| !ohno.is_given(red)).map(|red| blank(ohno, red)))
}

fn unsolvable(ohno: &Ohno) -> Diagnostic {
    let cause = ohno.analysis.cause.get();
    let Some((cause, [first, others @ ..])) = cause.map(|cause| (cause, cause.givens())) else {
        return Diagnostic::new(
            rules::UNSOLVABLE,
            ohno.text.first_row(),
            "This board has no solution",
        );
    };
    let (given, count) = (named(ohno.board()[*first]), others.len() + 1);
    let reason = match cause {
        Cause::Clash(_) if count == 1 => format!("{given} cannot hold"),
        Cause::Clash(_) => format!("these {count} givens cannot hold together"),
        Cause::Typo { is_all: true, .. } if count == 1 => {
            format!("{given} is the only given whose change fixes it")
        }
        Cause::Typo { .. } if count == 1 => format!("changing {given} fixes it"),
        Cause::Typo { is_all: true, .. } => {
            format!("changing any one of these {count} givens fixes it")
        }
        Cause::Typo { .. } => {
            format!("changing any one of these {count} givens fixes it, and there may be others")
        }
    };
    let message = format!("This board has no solution: {reason}");
    let relation = match cause {
        Cause::Clash(_) => "it conflicts with this given",
        Cause::Typo { .. } => "or this one",
    };
    // Blanking a suspect is known to work, so it is offered while better repairs are sought.
    let is_blank_a_stand_in =
        matches!(cause, Cause::Typo { .. }) && ohno.analysis.repairs.get().is_none();
    let repairs =
        ohno.analysis.repairs.get().into_iter().flatten().map(|&Repair { at, cell, unique }| {
            let (given, leaves) =
                (named(ohno.board()[at]), if unique { " (leaves one solution)" } else { "" });
            let title = match cell {
                Cell::Clue(number) => format!("Change {given} at {at} to {number}{leaves}"),
                _ => format!("Blank {given} at {at}{leaves}"),
            };
            ohno.text.fix(title, [(at, cell)])
        });
    Diagnostic::new(rules::UNSOLVABLE, ohno.text.span(*first), message)
        .relating(others.iter().map(|&at| ohno.text.span(at)), relation)
        .shared()
        .fixes(repairs)
        .fixes(is_blank_a_stand_in.then(|| blank(ohno, *first)))
}

fn ambiguous(ohno: &Ohno, a: &Solution, b: &Solution) -> Diagnostic {
    let forced = ohno.analysis.forced.get();
    let differs = |&at: &Pos| forced.map_or(a[at] != b[at], |forced| forced[at].is_none());
    let open = || ohno.board().positions().filter(differs);
    let extent = match forced {
        Some(_) => format!(", which differ in {}", plural(open().count(), "cell")),
        None => String::new(),
    };
    let message = format!("This board has {}{extent}", info::several_solutions(&ohno.analysis));
    let first = open().next().map_or(ohno.text.first_row(), |at| ohno.text.span(at));
    Diagnostic::new(rules::AMBIGUOUS, first, message)
        .relating(spans(ohno, open().skip(1)), "solutions differ here too")
}

fn gave_up(ohno: &Ohno, step: Stage) -> Diagnostic {
    let goal = match step {
        Stage::Verdict => "before it knew whether this board has a solution",
        Stage::Cause => "looking for the givens that are wrong",
        Stage::Repairs => "looking for a change that fixes this board",
        Stage::Forced => "working out where the solutions differ",
        Stage::Count => "counting the solutions",
        Stage::Difficulty => "grading this board, which has one solution",
        Stage::Redundant => "looking for redundant givens on this board, which has one solution",
    };
    let message = format!("The search gave up {goal}. A longer timeout may let it finish");
    Diagnostic::new(GAVE_UP, ohno.text.first_row(), message)
}

fn blank(ohno: &Ohno, at: Pos) -> Fix {
    let title = format!("Blank {} at {at}", named(ohno.board()[at]));
    ohno.text.fix(title, [(at, Cell::Undecided)])
}

/// The numbers are the setter's, so a player is not offered to change one.
fn renumber(ohno: &Ohno, at: Pos, number: usize, mode: Mode) -> Option<Fix> {
    (mode == Mode::Author).then(|| match number {
        0 => ohno.text.fix("Make it red", [(at, Cell::Red)]),
        _ => ohno.text.fix(change_title(number as u16), [(at, Cell::Clue(number as u16))]),
    })
}

fn spans(ohno: &Ohno, cells: impl Iterator<Item = Pos>) -> impl Iterator<Item = Span> {
    cells.take(MAX_RELATED).map(|at| ohno.text.span(at))
}
