//! 0h n0: every number sees exactly that many blues, and no blue stands alone.

mod actions;
mod analysis;
mod authoring;
mod board;
#[cfg(test)]
mod brute_force;
mod game;
mod generate;
mod hints;
mod ide;
mod referee;
mod rules;
mod sight;
mod solver;
mod symmetry;
mod syntax;

use std::sync::{Arc, OnceLock};

pub use actions::help::Deductions;
use actions::{help, starter};
use analysis::BoardAnalysis;
use board::{Board, Cell, Color, colored};
use game::Game;
pub use ide::info::hint_json;
use ide::{diagnostics, export, guide, hover, info, looks, tokens};
use solver::Verdict;
use syntax::ambiguities;

use crate::grid::Pos;
use crate::import::grid::importer;
use crate::puzzle::{
    self, Answer, Ascii, AvailableAction, Brush, Budget, Cells, Error, Fingerprint, Hover,
    InfoField, Language, Mode, Parse, Place, Progress, Puzzle, Referee, Report, Reshape, Scene,
    Search, Tables, Token, View, own, reshaping,
};
use crate::syntax::grid::{self, GridText, canonical_rows};
use crate::text::{Edit, Span};

pub const LANGUAGE: Language = Language {
    name: "ohno",
    noun: "board",
    guide: guide::GUIDE,
    tables: &Tables {
        parse,
        actions: actions::ALL,
        reshaping: reshaping::FLAT,
        exporters: export::ALL,
    },
    split: grid::split::<Cell>,
    importer: importer::<Cell>(),
    binary: None,
    challenge: Some(referee::CHALLENGE),
    recovery: None,
    directives: &[game::INFO],
    starters: &[
        starter::NEW_GAME,
        starter::NEW_BOARD,
        starter::EXAMPLE,
        starter::GENERATE,
        starter::GENERATE_SYMMETRIC,
    ],
    rules: rules::ALL,
    row_length_rule: puzzle::rules::RAGGED_ROW,
    is_graded: true,
    palette: &[
        Brush { keys: ".", ..Brush::new(".", "Undecided") },
        Brush { keys: "ob", ..Brush::new("O", "Blue") },
        Brush { keys: "#rx", ..Brush::new("#", "Red") },
    ],
    number: Some(Brush::new("O", "Number")),
    swatch: looks::swatch,
    token_types: tokens::TYPES,
    token_modifiers: tokens::MODIFIERS,
};

struct Ohno {
    text: GridText<Cell>,
    game: Option<Game>,
    /// Of the board as it stands.
    analysis: Arc<BoardAnalysis>,
    /// Of the puzzle that was set: a game's givens, or else the same.
    puzzle: Arc<BoardAnalysis>,
    breaks_rule: OnceLock<bool>,
    /// The rows at which other boards may have been appended.
    seams: OnceLock<Vec<usize>>,
}

fn parse(text: &Arc<str>, older: Option<&Ohno>) -> Parse<Ohno> {
    GridText::read(text, |text: GridText<Cell>| {
        let game = Game::read(text.source(), &text.cells);
        let analysis = Arc::new(BoardAnalysis::new(text.cells.clone()));
        let puzzle = match game.as_ref().and_then(Game::givens) {
            Some(givens) => Arc::new(BoardAnalysis::of_game(givens.clone())),
            None => Arc::clone(&analysis),
        };
        let mut ohno = Ohno {
            text,
            game,
            analysis,
            puzzle,
            breaks_rule: OnceLock::new(),
            seams: OnceLock::new(),
        };
        if let Some(older) = older {
            ohno.inherit(older);
        }
        ohno
    })
}

/// Counts a board's solutions, up to a limit.
pub fn count(board: &dyn Puzzle, limit: usize, budget: &Budget) -> Result<usize, Error> {
    Ok(solver::count(&own::<Ohno>(board).puzzle.board, limit, budget)?)
}

/// A board's next deductions, up to a limit.
pub fn deductions(board: &dyn Puzzle, limit: usize, budget: &Budget) -> Result<Deductions, Error> {
    help::deductions(own(board), limit, budget)
}

impl Ohno {
    /// Takes over what is known of the board before an edit.
    fn inherit(&mut self, older: &Self) {
        if self.givens().is_some() && self.givens() == older.givens() {
            self.puzzle = Arc::clone(&older.puzzle);
        }
        if self.game.is_some() {
            return;
        }
        if older.board() == self.board() {
            self.analysis = Arc::clone(&older.analysis);
            self.puzzle = Arc::clone(&older.analysis);
            return;
        }
        self.analysis.follow(&older.analysis);
        let origin = match older.analysis.verdict.get() {
            Some(Verdict::Multiple(..)) => Some(older.board()),
            _ => older.analysis.origin.get(),
        };
        if let Some(origin) = origin
            && self.completes(origin)
        {
            _ = self.analysis.origin.set(origin.clone());
        }
    }

    fn board(&self) -> &Board {
        &self.text.cells
    }

    /// A game's givens, unless its line is wrong.
    fn givens(&self) -> Option<&Board> {
        self.game.as_ref()?.givens()
    }

    fn is_given(&self, at: Pos) -> bool {
        self.givens().is_some_and(|givens| givens[at] != Cell::Undecided)
    }

    /// Refuses a game that has become another puzzle.
    fn check_givens(&self) -> Result<(), Error> {
        self.game.as_ref().map_or(Ok(()), |game| game.check(self.board()))
    }

    fn mode(&self, setting: Mode) -> Mode {
        if self.game.is_some() { Mode::Play } else { setting }
    }

    /// The text has no error and no cell breaks a rule, so a search is worth its time.
    fn is_sound(&self) -> bool {
        let breaks_rule =
            || self.check_givens().is_err() || sight::violations(self.board()).next().is_some();
        !self.text.is_draft && !self.breaks_rule.get_or_init(breaks_rule)
    }

    fn written_rows(&self) -> Vec<String> {
        self.text.with_gaps(canonical_rows(self.board(), Some))
    }

    fn undecided(&self) -> usize {
        self.board().cells().iter().filter(|&&cell| cell == Cell::Undecided).count()
    }

    fn is_finished(&self) -> bool {
        !self.board().cells().contains(&Cell::Undecided)
    }

    /// The verdict, if it is known and may be shown.
    fn verdict(&self, mode: Mode) -> Option<&Verdict> {
        if self.is_sound() && mode == Mode::Author { self.analysis.verdict.get() } else { None }
    }

    /// The board with every cell that all solutions share, if that is known and may be shown.
    fn revealed(&self, mode: Mode) -> Option<Board> {
        match self.verdict(mode)? {
            Verdict::None => None,
            Verdict::Unique(solution) => Some(colored(self.board(), solution)),
            Verdict::Multiple(..) => Some(colored(self.board(), self.analysis.forced.get()?)),
        }
    }

    /// Whether this board is `origin` with its undecided cells coloured.
    fn completes(&self, origin: &Board) -> bool {
        let board = self.board();
        self.is_finished()
            && (origin.width(), origin.height()) == (board.width(), board.height())
            && game::changes(origin, board).next().is_none()
    }
}

/// A revealed board's rows, with `?` where solutions differ.
fn revealed_rows(board: &Board) -> Vec<String> {
    canonical_rows(board, |cell| (cell != Cell::Undecided).then_some(cell))
}

impl Puzzle for Ohno {
    fn diagnose(&self, mode: Mode, report: &mut Report) {
        diagnostics::report(self, self.mode(mode), report);
        ambiguities::report(self, report);
    }

    fn hover(&self, offset: usize, mode: Mode) -> Hover {
        hover::hover(self, self.text.cell_at(offset), self.mode(mode))
    }

    fn highlights(&self, offset: usize) -> Vec<Span> {
        let board = self.board();
        let blue = self.text.cell_at(offset).filter(|&at| board[at].color() == Some(Color::Blue));
        let seen = blue.into_iter().flat_map(|at| sight::seen(board, at).chain([at]));
        seen.map(|at| self.text.span(at)).collect()
    }

    fn tokens(&self, within: Span) -> Vec<Token> {
        self.text.tokens(within, |at, span| {
            let kind = match self.board()[at] {
                Cell::Undecided => tokens::UNDECIDED,
                Cell::Red => tokens::RED,
                Cell::Blue => tokens::BLUE,
                Cell::Clue(_) => tokens::CLUE,
            };
            let is_satisfied = sight::is_satisfied(self.board(), at);
            Token { span, kind, modifiers: tokens::modifiers(is_satisfied, self.is_given(at)) }
        })
    }

    fn status(&self, mode: Mode) -> String {
        info::status(self, self.mode(mode))
    }

    fn check_directives(&self) -> Result<(), Error> {
        self.game.as_ref().map_or(Ok(()), |game| game.known_givens().map(drop))
    }

    fn ascii(&self, view: View) -> Ascii {
        let mode = self.mode(view.mode);
        let (lines, is_news) = match self.revealed(mode) {
            Some(revealed) => (revealed_rows(&revealed), &revealed != self.board()),
            None => (self.written_rows(), self.text.is_draft && mode == Mode::Author),
        };
        let is_won = mode == Mode::Play && self.is_sound() && self.is_finished();
        Ascii { lines, is_news, note: is_won.then_some("✓ solved"), marks: self.text.marks(view) }
    }

    fn scene(&self, view: View) -> Scene {
        let revealed = if view.wants_answer {
            // Of a game with several solutions, only the one that Solve writes is known.
            self.revealed(Mode::Author)
                .or_else(|| Some(colored(self.board(), self.analysis.first.get()?)))
        } else {
            self.revealed(self.mode(view.mode))
        };
        looks::scene(self, view, revealed.as_ref())
    }

    fn cell_count(&self) -> usize {
        self.board().cells().len()
    }

    fn game(&self) -> Option<Progress> {
        let left = self.game.as_ref().map(|_| self.undecided())?;
        let difficulty = self.puzzle.difficulty.get().map(|difficulty| difficulty.name());
        Some(Progress {
            solved: left == 0 && self.is_sound() && self.givens().is_some(),
            left,
            difficulty,
        })
    }

    fn referee(&self) -> Option<&dyn Referee> {
        Some(self)
    }

    fn cells(&self) -> Option<&dyn Cells> {
        Some(&self.text)
    }

    fn formatted(&self, spaced: bool) -> Option<String> {
        // A player has chosen a game's spacing, and saving should not move its cells.
        Some(self.text.formatted(spaced || self.game.is_some() && self.text.is_spaced()))
    }

    fn available_actions(&self, mode: Mode) -> Vec<AvailableAction> {
        actions::available_actions(self, self.mode(mode))
    }

    fn set(&self, changes: &[(Place, &str)]) -> Result<Vec<Edit>, Error> {
        let edits = Cells::set(&self.text, changes)?;
        if let Some(game) = &self.game {
            game.check_moves(changes)?;
        }
        Ok(edits)
    }

    fn reshape(&self, reshape: Reshape) -> Result<Vec<Edit>, Error> {
        let mut edits = self.text.reshape(reshape)?;
        if let Some(game) = &self.game {
            edits.push(game.reshape(reshape)?);
            edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        }
        Ok(edits)
    }

    fn answer(&self, keep_clues: bool, budget: &Budget) -> Result<Answer, Error> {
        let (solution, note) = actions::first_solution(self, budget)?;
        let board = if keep_clues {
            colored(self.board(), solution)
        } else {
            solution.map(|&color| color.into())
        };
        Ok(Answer { lines: canonical_rows(&board, Some), note })
    }

    fn info(&self, budget: &Budget) -> Result<Vec<InfoField>, Error> {
        Ok(info::info(&self.puzzle, budget))
    }

    fn search(&self) -> Option<&dyn Search> {
        let is_worth_it =
            if self.game.is_some() { self.givens().is_some() } else { self.is_sound() };
        if is_worth_it { Some(&*self.puzzle) } else { None }
    }

    /// A board may be played any number of times, so a game has none.
    fn fingerprint(&self) -> Option<Fingerprint> {
        self.game.is_none().then(|| Fingerprint::of(self.board()))
    }

    fn score(&self, budget: &Budget) -> Result<Option<usize>, Error> {
        match self.puzzle.verdict(budget)? {
            Verdict::Unique(solution) => {
                Ok(Some(hints::score(&self.puzzle.board, solution, budget)?))
            }
            Verdict::None | Verdict::Multiple(..) => Ok(None),
        }
    }
}
