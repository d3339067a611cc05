//! How a board's cells are drawn. A red is square and a blue is round, for any eyes.

use super::tokens;
use crate::puzzle::{GridScene, Look, Scene, View};
use crate::puzzles::ohno::board::{Board, Cell, Color};
use crate::puzzles::ohno::{Ohno, sight};
use crate::syntax::grid::{Symbol, symbol_of};

const SOCKET: &str = r##"<circle class="undecided" r="17" fill="#e6e8ec"/>"##;

/// All that a cell's look depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    cell: Cell,
    deduced: Option<Color>,
    is_satisfied: bool,
    /// `None` outside a game.
    is_given: Option<bool>,
}

pub fn scene(ohno: &Ohno, view: View, revealed: Option<&Board>) -> Scene {
    let board = ohno.board();
    let state = |at| State {
        cell: board[at],
        deduced: revealed.filter(|_| board[at] == Cell::Undecided).and_then(|it| it[at].color()),
        is_satisfied: sight::is_satisfied(board, at),
        is_given: ohno.givens().map(|_| ohno.is_given(at)),
    };
    Scene::Grid(ohno.text.scene(view, state, look))
}

/// A board with nothing pointed out, for print.
pub fn plain_scene(board: &Board) -> Scene {
    Scene::Grid(GridScene::new(&board.map(|&cell| Some(cell)), plain))
}

pub fn swatch(symbol: &str) -> String {
    match Cell::alphabet().read(symbol) {
        Some(cell) => plain(cell).svg,
        None => plain(Cell::Clue(9)).svg.replace(">9<", &format!(">{symbol}<")),
    }
}

pub fn legend() -> Vec<Look> {
    [Cell::Undecided, Cell::Blue, Cell::Red, Cell::Clue(3)].map(plain).into()
}

fn plain(cell: Cell) -> Look {
    look(State { cell, deduced: None, is_satisfied: false, is_given: None })
}

fn look(State { cell, deduced, is_satisfied, is_given }: State) -> Look {
    let modifiers = tokens::modifiers(is_satisfied, is_given == Some(true));
    let traits = Vec::from_iter(modifiers.iter().map(|modifier| modifier.name));
    let (value, classes) = (symbol_of(cell), traits.join(" "));
    let (name, svg) = match (cell, cell.color(), deduced) {
        (Cell::Clue(_), ..) => {
            let state = if is_satisfied { "satisfied" } else { "" };
            (format!("clue {value}"), piece(Color::Blue, &classes) + &number(&value, state))
        }
        (_, Some(color), _) if is_given == Some(false) => {
            (color.name().into(), SOCKET.to_owned() + &piece(color, "move"))
        }
        (_, Some(color), _) => (color.name().into(), piece(color, &classes)),
        (_, None, Some(color)) => (
            format!("undecided, solves to {}", color.name()),
            SOCKET.to_owned() + &piece(color, "deduced"),
        ),
        (_, None, None) => ("undecided".into(), SOCKET.into()),
    };
    Look {
        value: Some(value),
        answer: deduced.map(|color| symbol_of(Cell::from(color))),
        name: traits.iter().fold(name, |name, word| format!("{name}, {word}")),
        traits,
        svg,
        ..Look::default()
    }
}

fn piece(color: Color, role: &str) -> String {
    let classes = format!("piece {} {role}", color.name());
    let (classes, is_pale) = (classes.trim_end(), role == "deduced");
    let scale = if role == "move" { r#" transform="scale(.78)""# } else { "" };
    match color {
        Color::Red => {
            let fill = if is_pale { "#f28b8d" } else { "#e5383b" };
            format!(
                r#"<rect class="{classes}" x="-16" y="-16" width="32" height="32" rx="8" fill="{fill}"{scale}/>"#
            )
        }
        Color::Blue => {
            let fill = if is_pale { "#7dbcec" } else { "#1479c9" };
            format!(r#"<circle class="{classes}" r="17" fill="{fill}"{scale}/>"#)
        }
    }
}

fn number(digits: &str, state: &str) -> String {
    let size = match digits.len() {
        1 => 21,
        2 => 18,
        _ => 13,
    };
    let classes = format!("number digits-{} {state}", digits.len());
    format!(
        r##"<text class="{}" dy=".35em" text-anchor="middle" font-size="{size}" font-weight="bold" fill="#ffffff">{digits}</text>"##,
        classes.trim_end()
    )
}
