//! Starting a game, starting it over and ending it.

use crate::puzzle::{Call, Error, Outcome};
use crate::puzzles::ohno::solver::Verdict;
use crate::puzzles::ohno::{Ohno, game};
use crate::text::Edit;

pub fn play(ohno: &Ohno, call: &Call) -> Result<Outcome, Error> {
    if ohno.givens().is_some() {
        return Ok(Outcome::message("This board is a game already."));
    }
    if !ohno.is_sound() {
        return Err(Error::new("this board cannot be played, since a rule is broken"));
    }
    if ohno.is_finished() {
        return Err(Error::new("this board is solved, so there is nothing left to play"));
    }
    let message = match ohno.analysis.verdict(call.budget)? {
        Verdict::None => {
            return Err(Error::new("this board cannot be played, since it has no solution"));
        }
        Verdict::Unique(_) => None,
        Verdict::Multiple(..) => Some("This board has several solutions, and any one wins.".into()),
    };
    let edit = Edit::insert(ohno.text.top(), game::line_for(ohno.board()));
    Ok(Outcome { message, ..Outcome::edits(ohno.text.checked(vec![edit], ohno.board())?) })
}

pub fn start_over(ohno: &Ohno, _: &Call) -> Result<Outcome, Error> {
    let Some(game) = &ohno.game else {
        return Err(Error::new("this board is not a game, so its givens are not known"));
    };
    let givens = game.known_givens()?;
    if givens == ohno.board() {
        return Ok(Outcome::message("This game has no move to take back."));
    }
    Ok(Outcome::edits(ohno.text.rewrite(givens)?))
}

pub fn stop_playing(ohno: &Ohno, _: &Call) -> Result<Outcome, Error> {
    let Some(game) = &ohno.game else { return Ok(Outcome::message("This board is not a game.")) };
    let puzzle = game.known_givens()?;
    let mut edits = ohno.text.rewrite(puzzle)?;
    edits.extend(game.removals(ohno.text.source()));
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    Ok(Outcome::edits(ohno.text.checked(edits, puzzle)?))
}
