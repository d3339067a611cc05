//! Broken rules, and what the searches have found.

use std::sync::{Arc, OnceLock};

use super::board::{Cell, Solution};
use super::setting::{Cause, Repair};
use super::sight::{self, Breach};
use super::solver::Verdict;
use super::spelling::named;
use super::study::Step;
use super::{Ohno, facts, game, misread, rules, setting};
use crate::grid::{Direction, Pos};
use crate::language::grid_text::GridText;
use crate::language::rules::GAVE_UP;
use crate::language::{Budget, Diagnostic, Fix, Mode, Report, Rule};
use crate::text::{Span, plural};

/// Of the cells that a clue sees or that differ between solutions, this many are pointed out.
const MOST_RELATED: usize = 32;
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
        for (at, breach) in sight::breaches(ohno.board()) {
            let rule = match breach {
                Breach::TooMany { .. } => rules::TOO_MANY,
                Breach::TooFew { .. } => rules::TOO_FEW,
                Breach::Isolated => rules::ISOLATED,
            };
            report.add(rule, |_| match breach {
                Breach::TooMany { clue } => too_many(ohno, at, clue, mode),
                Breach::TooFew { clue } => too_few(ohno, at, clue, mode),
                Breach::Isolated => isolated(ohno, at),
            });
        }
    }
    if ohno.is_sound()
        && mode == Mode::Author
        && let Some(step) = ohno.study.abandoned_step()
    {
        report.push(gave_up(ohno, step));
    }
    match ohno.verdict(mode) {
        Some(Verdict::None) => report.push(misread::advised(ohno, unsolvable(ohno))),
        Some(Verdict::Multiple(a, b)) => report.push(ambiguous(ohno, a, b)),
        Some(Verdict::Unique(_)) => {
            for &at in ohno.study.shown_redundant() {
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
    let fault = Diagnostic::new(rule, ohno.text.span(at), message);
    if mode == Mode::Play || ohno.text.is_draft {
        return fault;
    }
    let (study, text, found) =
        (Arc::clone(&ohno.study), Arc::clone(ohno.text.source()), OnceLock::new());
    fault.first_fixes(move || {
        let search =
            || setting::renumbering(&study.board, at, &Budget::of_checks(CHECKS_FOR_A_FIX));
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
    let cause = ohno.study.cause.get();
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
            format!("{given} is the only given whose change mends it")
        }
        Cause::Typo { .. } if count == 1 => format!("changing {given} mends it"),
        Cause::Typo { is_all: true, .. } => {
            format!("changing any one of these {count} givens mends it")
        }
        Cause::Typo { .. } => {
            format!("changing any one of these {count} givens mends it, and there may be others")
        }
    };
    let message = format!("This board has no solution: {reason}");
    let relation = match cause {
        Cause::Clash(_) => "part of the clash",
        Cause::Typo { .. } => "or this one",
    };
    let repairs =
        ohno.study.repairs.get().into_iter().flatten().map(|&Repair { at, cell, unique }| {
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
}

fn ambiguous(ohno: &Ohno, a: &Solution, b: &Solution) -> Diagnostic {
    let forced = ohno.study.forced.get();
    let differs = |&at: &Pos| forced.map_or(a[at] != b[at], |forced| forced[at].is_none());
    let open = || ohno.board().positions().filter(differs);
    let extent = match forced {
        Some(_) => format!(", which differ in {}", plural(open().count(), "cell")),
        None => String::new(),
    };
    let message = format!("This board has {}{extent}", facts::several_solutions(&ohno.study));
    let first = open().next().map_or(ohno.text.first_row(), |at| ohno.text.span(at));
    Diagnostic::new(rules::AMBIGUOUS, first, message)
        .relating(spans(ohno, open().skip(1)), "solutions differ here too")
}

fn gave_up(ohno: &Ohno, step: Step) -> Diagnostic {
    let goal = match step {
        Step::Verdict => "before it knew whether this board has a solution",
        Step::Cause => "looking for the givens that are at fault",
        Step::Repairs => "looking for a change that mends this board",
        Step::Forced => "working out where the solutions differ",
        Step::Count => "counting the solutions",
        Step::Difficulty => "grading this board, which has one solution",
        Step::Redundant => "looking for redundant givens on this board, which has one solution",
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
    cells.take(MOST_RELATED).map(|at| ohno.text.span(at))
}
