//! `show`: each puzzle as a picture for a terminal.

use crate::cli::args::{Common, Show};
use crate::cli::input::Input;
use crate::cli::pack::{self, Layout, Output};
use crate::cli::picture::Painter;
use crate::cli::{Result, inert};
use crate::puzzle::{Mode, Scene, View};

pub fn show(args: &Show, common: &Common) -> Result {
    let input = Input::arranged(&args.file, common.lang, args.scene.arrangement())?;
    let view = View { mode: Mode::Play, wants_answer: args.solution, ..View::default() };
    let totals = pack::run(&input, Layout::Blocks, |section, _| {
        let (puzzle, budget) = (section.readable()?, common.budget());
        // The scene shows what this finds.
        let answer = args.solution.then(|| puzzle.answer(true, &budget)).transpose()?;
        let note = answer.as_ref().and_then(|answer| answer.note.clone());
        let painter = Painter::new(section.language(), args.solution);
        let mut lines = Vec::from_iter(section.title().map(inert));
        match puzzle.scene(view) {
            Scene::Grid(grid) => lines.extend(painter.grid(&grid, &[])),
            Scene::Voxels(scene) => {
                lines.extend(painter.layers(&scene.voxels)?);
                lines.extend(
                    answer.into_iter().flat_map(|it| it.lines.into_iter().chain([String::new()])),
                );
            }
        }
        lines.push(painter.legend(&[]));
        Ok(Output { lines, note, ..Output::default() })
    })?;
    Ok(totals.status)
}
