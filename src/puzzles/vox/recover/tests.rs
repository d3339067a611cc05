use proptest::prelude::*;

use super::*;
use crate::puzzle::Mode;
use crate::puzzles::vox::drawing::Canvas;
use crate::testing::{analysis, check_property};

fn draw(model: &Model) -> Vec<String> {
    Canvas::of(model).cropped(&[]).rows
}

#[track_caller]
fn recovered(drawing: &[String]) -> Model {
    let Ok(model) = recover(drawing, &Budget::unlimited()) else {
        panic!("no model for\n{}", drawing.join("\n"));
    };
    assert_eq!(draw(&model), drawing);
    model
}

fn models(longest: usize) -> impl Strategy<Value = Model> {
    let models =
        ([1..=longest, 1..=longest, 1..=longest], 0.02..0.98).prop_flat_map(|(size, p)| {
            let voxels =
                prop::collection::vec(prop::bool::weighted(p), size.iter().product::<usize>());
            voxels.prop_map(move |voxels| Model::new(size, voxels))
        });
    models.prop_filter("air has no drawing", |model| !model.is_empty())
}

#[test]
fn drawing_recovering_and_drawing_again_gives_the_same_picture() {
    check_property(150, models(6), |model| _ = recovered(&draw(&model)));
}

#[test]
fn the_natural_solid_comes_back() {
    let block = |size| Model::from_fn(size, |_| true);
    let stairs = Model::from_fn([4, 4, 4], |[_, y, z]| y <= z);
    let tower_on_a_floor = Model::from_fn([5, 5, 4], |[x, y, z]| z == 3 || (x, y) == (2, 3));
    let deep = block([1, 40, 2]);
    for model in
        [block([1, 1, 1]), block([2, 2, 2]), block([5, 4, 6]), stairs, tower_on_a_floor, deep]
    {
        assert_eq!(recovered(&draw(&model)), model);
    }
}

#[test]
fn nothing_floats_out_of_sight() {
    let model = Model::from_fn([5, 5, 5], |point| point[1] == 4 || point == [0, 2, 4]);
    assert_eq!(recovered(&draw(&model)), Model::from_fn([5, 1, 5], |_| true));
}

#[test]
fn any_one_slip_is_pointed_at() {
    let drawing = draw(&Model::from_fn([2, 2, 2], |[x, y, z]| z == 1 || x + y == 0));
    for (row, line) in drawing.iter().enumerate() {
        for col in (row % 3..line.len()).step_by(3) {
            let mut slipped = drawing.clone();
            slipped[row]
                .replace_range(col..=col, if line[col..].starts_with(' ') { "|" } else { " " });
            let Err(Failure::Impossible { at, .. }) = recover(&slipped, &Budget::unlimited())
            else {
                panic!("a model for\n{}", slipped.join("\n"));
            };
            assert_eq!(at, Pos::new(row, col), "\n{}", slipped.join("\n"));
        }
    }
}

#[test]
fn giving_up_is_no_verdict() {
    let drawing = draw(&Model::from_fn([3, 3, 3], |_| true));
    assert!(matches!(recover(&drawing, &Budget::of_checks(5)), Err(Failure::GaveUp)));
}

#[test]
fn recovery_is_advised_only_where_it_applies() {
    let cube = draw(&Model::from_fn([1; 3], |_| true)).join("\n");
    for (text, applies) in [(&*cube, true), ("+----+\n|    |\n+----+", false)] {
        let analysis = analysis("vox", text);
        let found = analysis.sections[0].diagnostics(Mode::Author);
        assert_eq!(found.iter().any(|it| it.message.contains("recover-model")), applies);
    }
}
