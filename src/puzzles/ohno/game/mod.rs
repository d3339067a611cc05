//! A game: a board that remembers its givens, in a line such as `// @game .1../..1./..../22#2`.

mod line;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::board::{Board, Cell};
use super::syntax::named;
use crate::grid::Pos;
use crate::puzzle::{DirectiveInfo, Error, Fix, Place, Report, Reshape};
use crate::syntax::directive::{self, Directive};
use crate::syntax::grid::{GridText, Symbol, reshaped};
use crate::text::{Edit, Span};

const DIRECTIVE: &str = INFO.name;

pub const INFO: DirectiveInfo = DirectiveInfo {
    name: "game",
    description: "Makes the board below a game, and lists its givens with `/` between the rows. Play writes it.",
    choices: &[],
};

pub struct Game {
    /// The one that counts is the last.
    lines: Vec<Directive>,
    /// With a bad line it is still a game, so that no slip spoils it.
    givens: Result<Board, BadLine>,
}

enum BadLine {
    Unreadable(String),
    /// Either the line or the board has lost or gained cells.
    OtherSize {
        givens: Board,
        actual: String,
    },
}

impl Game {
    /// The game, if the section's text makes its board one.
    pub fn read(text: &str, board: &Board) -> Option<Self> {
        let lines = directive::named(text, DIRECTIVE);
        let givens = match line::parse(lines.last()?.argument.of(text), board.width() == 1) {
            Ok(givens) if size(&givens) == size(board) => Ok(givens),
            Ok(givens) => Err(BadLine::OtherSize { givens, actual: size(board) }),
            Err(reason) => Err(BadLine::Unreadable(reason)),
        };
        Some(Self { lines, givens })
    }

    pub fn givens(&self) -> Option<&Board> {
        self.givens.as_ref().ok()
    }

    pub fn known_givens(&self) -> Result<&Board, Error> {
        self.givens().ok_or_else(|| {
            Error::new("the `@game` line cannot be read, or does not fit this board")
        })
    }

    pub fn check(&self, board: &Board) -> Result<(), Error> {
        match self.givens().and_then(|givens| changes(givens, board).next()) {
            Some(at) => {
                Err(Error::new(format!("the puzzle was changed at {at}: restore that cell first")))
            }
            None => Ok(()),
        }
    }

    /// Refuses to write anything but moves. The places must be on the board.
    pub fn check_moves(&self, changes: &[(Place, &str)]) -> Result<(), Error> {
        let Some(givens) = self.givens() else { return Ok(()) };
        for &(Place { at, .. }, value) in changes {
            if Cell::alphabet().read(value).is_some_and(|cell| allows(givens[at], cell)) {
                continue;
            }
            return Err(Error::new(match givens[at] {
                Cell::Undecided => "a move is a colour, not a number".into(),
                given => format!("{} at {at} is a given, so it stays", named(given)),
            }));
        }
        Ok(())
    }

    /// Moves the givens as the board's cells are moved.
    pub fn reshape(&self, reshape: Reshape) -> Result<Edit, Error> {
        let givens = line::write(&reshaped(self.known_givens()?, reshape));
        Ok(Edit::replace(self.span(), format!("@{DIRECTIVE} {givens}")))
    }

    pub fn report(&self, text: &Arc<str>, report: &mut Report) {
        let [others @ .., last] = &self.lines[..] else { return };
        for other in others {
            report.push(other.problem(text, "A board has one `@game` line, and its last counts"));
        }
        match &self.givens {
            Ok(_) => {}
            Err(BadLine::Unreadable(reason)) => {
                report.push(
                    last.problem(text, format!("This `@game` line cannot be read: {reason}")),
                );
            }
            Err(BadLine::OtherSize { givens, actual }) => {
                let own = size(givens);
                let message = format!("This game's givens are {own}, but its board is {actual}");
                let (source, givens) = (Arc::clone(text), givens.clone());
                let restore = move || GridText::rewrite_in(&source, &givens);
                let fix = Fix::deferred("Start over from these givens", restore);
                report.push(last.problem(text, message).fixes([fix]));
            }
        }
    }

    /// Takes the game out of the text.
    pub fn removals(&self, text: &str) -> Vec<Edit> {
        self.lines.iter().map(|line| line.removal(text)).collect()
    }

    /// Of the line that counts.
    pub fn span(&self) -> Span {
        self.lines[self.lines.len() - 1].span()
    }
}

fn size(board: &Board) -> String {
    format!("{}×{}", board.width(), board.height())
}

/// The line that makes a board a game.
pub fn line_for(givens: &Board) -> String {
    format!("// @{DIRECTIVE} {}\n", line::write(givens))
}

/// Whether a player may write `cell` where the puzzle has `given`. A move is only a colour.
fn allows(given: Cell, cell: Cell) -> bool {
    cell == given || given == Cell::Undecided && !cell.is_clue()
}

/// The cells of `board` that no move can have written.
pub fn changes(givens: &Board, board: &Board) -> impl Iterator<Item = Pos> {
    board.positions().filter(|&at| !allows(givens[at], board[at]))
}

pub fn moves(givens: &Board, board: &Board) -> Vec<Pos> {
    board.positions().filter(|&at| givens[at] != board[at]).collect()
}
