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
mod rules;
mod sight;
mod solver;
mod symmetry;
mod syntax;

use std::sync::{Arc, OnceLock};

use actions::{help, starter};
use analysis::BoardAnalysis;
use board::{Board, Cell, Color};
use game::Game;
use ide::{booklet, diagnostics, hover, info, picture, tokens};
use solver::Verdict;
use syntax::ambiguities;

use crate::grid::{Grid, Pos};
use crate::import::grid::importer;
use crate::puzzle::{
    self, Answer, AvailableAction, Brush, Budget, Call, Cells, Error, Exporter, Fingerprint, Hover,
    InfoField, Inlay, Language, Mode, Parse, Place, Preview, Progress, Puzzle, Report, Reshape,
    Scene, Search, Subcommands, Token, TokenKind, View,
};
use crate::render::Picture;
use crate::syntax::grid::{GridText, canonical_rows, cell_mark};
use crate::text::{Edit, Span};

pub const LANGUAGE: Language = Language {
    name: "ohno",
    noun: "board",
    read,
    importer: importer::<Cell>(),
    directives: &[crate::syntax::allow::DIRECTIVE, game::DIRECTIVE],
    actions: actions::ALL,
    starters: &[starter::GENERATE, starter::GENERATE_SYMMETRIC, starter::NEW_GAME],
    exporters: &[
        Exporter::SVG,
        Exporter {
            title: "SVG Picture of the Solution",
            offer: None,
            suffix: ".solved.svg",
            solution: true,
            ..Exporter::SVG
        },
        booklet::EXPORTER,
    ],
    rules: rules::ALL,
    row_length_rule: puzzle::rules::RAGGED_ROW,
    palette: &[
        Brush { value: ".", name: "Undecided" },
        Brush { value: "O", name: "Blue" },
        Brush { value: "#", name: "Red" },
    ],
    takes_numbers: true,
    token_types: tokens::TYPES,
    token_modifiers: tokens::MODIFIERS,
    fingerprint: Some(fingerprint),
    subcommands: Subcommands {
        count: Some(count),
        hint: Some(help::deductions),
        generate: Some(starter::GENERATE),
        ..Subcommands::NONE
    },
    binary: None,
};

struct Ohno {
    text: GridText<Cell>,
    game: Option<Game>,
    analysis: Arc<BoardAnalysis>,
    breaks_rule: OnceLock<bool>,
}

fn read(text: &Arc<str>) -> Parse {
    GridText::read(text, |text: GridText<Cell>, _| Ohno {
        breaks_rule: OnceLock::new(),
        game: Game::read(text.source(), &text.cells),
        analysis: Arc::new(BoardAnalysis::new(text.cells.clone())),
        text,
    })
}

/// A board may be played any number of times, so a game has none.
fn fingerprint(puzzle: &dyn Puzzle) -> Option<Fingerprint> {
    let ohno = puzzle.downcast::<Ohno>()?;
    puzzle.game().is_none().then(|| Fingerprint::of(ohno.board()))
}

fn count(call: &Call, limit: usize) -> Result<usize, Error> {
    Ok(solver::count(call.puzzle::<Ohno>().board(), limit, call.budget)?)
}

impl Ohno {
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

    fn modifiers(&self, at: Pos) -> &'static [&'static TokenKind] {
        tokens::modifiers(sight::is_satisfied(self.board(), at), self.is_given(at))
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
            Verdict::Unique(solution) => Some(self.colored(solution, Some)),
            Verdict::Multiple(..) => Some(self.colored(self.analysis.forced.get()?, |color| color)),
        }
    }

    /// Whether this board is `origin` with its undecided cells coloured.
    fn completes(&self, origin: &Board) -> bool {
        let board = self.board();
        let is_kept = |(&was, &is): (&Cell, &Cell)| {
            was == is || was == Cell::Undecided && !matches!(is, Cell::Clue(_))
        };
        self.is_finished()
            && (origin.width(), origin.height()) == (board.width(), board.height())
            && origin.cells().iter().zip(board.cells()).all(is_kept)
    }

    /// The board with its undecided cells coloured from `colors`.
    fn colored<T: Copy>(&self, colors: &Grid<T>, color: impl Fn(T) -> Option<Color>) -> Board {
        self.board().zip_with(colors, |&cell, &found| match (cell, color(found)) {
            (Cell::Undecided, Some(color)) => color.into(),
            _ => cell,
        })
    }
}

/// The changes that leave these cells undecided.
fn blanks(cells: &[Pos]) -> Vec<(Pos, Cell)> {
    cells.iter().map(|&at| (at, Cell::Undecided)).collect()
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
            Token { span, kind, modifiers: self.modifiers(at) }
        })
    }

    fn status(&self, mode: Mode) -> String {
        info::status(self, self.mode(mode))
    }

    fn inlay(&self, mode: Mode) -> Option<Inlay> {
        let mode = self.mode(mode);
        if mode == Mode::Play && self.is_sound() && self.is_finished() {
            return Some(self.text.note(vec!["✓ solved".into()]));
        }
        if self.text.is_draft && mode == Mode::Author {
            return Some(self.text.inlay(self.written_rows()));
        }
        let revealed = self.revealed(mode).filter(|revealed| revealed != self.board())?;
        Some(self.text.inlay(revealed_rows(&revealed)))
    }

    fn preview(&self, view: View) -> Preview {
        let board = self.board();
        let cursor = view.cursor.and_then(|offset| self.text.cell_at(offset));
        let lines = match self.revealed(self.mode(view.mode)) {
            Some(revealed) => revealed_rows(&revealed),
            None => self.written_rows(),
        };
        let marks = cursor.map(|at| cell_mark(board, at)).into_iter().collect();
        Preview { lines, marks, grid: Some([board.width(), board.height()]) }
    }

    fn picture(&self, view: View) -> Picture {
        let cursor = view.cursor.and_then(|offset| self.text.cell_at(offset));
        // Only an export asks for a game's solution.
        let revealed =
            self.revealed(if view.is_cropped { view.mode } else { self.mode(view.mode) });
        let mut picture = picture::draw(self.board(), self.givens(), revealed.as_ref(), cursor);
        if view.is_cropped {
            picture::cross_reds(&mut picture, revealed.as_ref().unwrap_or(self.board()));
        }
        self.text.mark_gaps(&mut picture);
        picture
    }

    fn scene(&self, mode: Mode) -> Option<Scene> {
        Some(self.text.scene(self.revealed(self.mode(mode)).as_ref(), |at, cell| {
            cell.traits.extend(self.modifiers(at).iter().map(|modifier| modifier.name));
        }))
    }

    fn cell_count(&self) -> usize {
        self.board().cells().len()
    }

    fn game(&self) -> Option<Progress> {
        let left = self.game.as_ref().map(|_| self.undecided())?;
        Some(Progress { solved: left == 0 && self.is_sound(), left })
    }

    fn cells(&self) -> &dyn Cells {
        &self.text
    }

    fn formatted(&self) -> String {
        self.text.formatted()
    }

    fn spaced(&self) -> Option<String> {
        Some(self.text.spaced())
    }

    fn offers(&self, mode: Mode) -> Vec<AvailableAction> {
        actions::offers(self, self.mode(mode))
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
            self.colored(solution, Some)
        } else {
            solution.map(|&color| color.into())
        };
        Ok(Answer { lines: canonical_rows(&board, Some), note })
    }

    fn info(&self, budget: &Budget) -> Result<Vec<InfoField>, Error> {
        Ok(info::info(&self.analysis, budget))
    }

    fn search(&self) -> Option<&dyn Search> {
        if self.is_sound() { Some(&*self.analysis) } else { None }
    }

    fn inherit(&mut self, older: &dyn Puzzle) {
        let Some(older) = older.downcast::<Self>() else { return };
        if self.game.is_some() {
            return;
        }
        if older.board() == self.board() {
            self.analysis = Arc::clone(&older.analysis);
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
}
