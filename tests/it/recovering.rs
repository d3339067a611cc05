//! From a drawing that stands alone back to its model.

use crate::client::Client;
use crate::support::{fixture, run};

const RECOVER: &str = "apply recover-model --lang vox -";

fn commented(drawing: &str) -> String {
    drawing.lines().map(|row| format!("// {row}").trim_end().to_owned() + "\n").collect()
}

#[test]
fn a_drawing_gets_its_model_whether_bare_or_in_comments() {
    let drawing = fixture("foreign/drawing.vox");
    let model = "[\n [[0,0],\n  [1,0]],\n [[1,1],\n  [1,0]]\n]\n";
    let expected = format!("// Step\n{model}{}// A note\n", commented(&drawing));
    for written in [drawing.clone(), commented(&drawing)] {
        let text = format!("// Step\n{written}// A note\n");
        let output = run(RECOVER, &text);
        assert_eq!(output.out, expected);
        assert!(output.err.contains("the natural solid was chosen"));
        assert_eq!(run(RECOVER, &text.replace('\n', "\r\n")).out, expected.replace('\n', "\r\n"));

        let mut client = Client::start("neovim");
        let uri = client.open("step.vox", &text);
        client.act(&uri, (3, 0), "Recover the model");
        assert_eq!(client.text(&uri), expected);
    }
}

#[test]
fn each_drawing_of_a_pack_comes_back_as_a_model_with_that_drawing() {
    let models = run("generate --lang vox --size 5 --count 30 --seed 1", "").out;
    let drawings = run("solve --lang vox -", &models).out;
    assert!(drawings.contains("//"), "some row should look as if it had a comment");
    let recovered = run(RECOVER, &drawings).out;
    assert_eq!(run("solve --lang vox -", &recovered).out, drawings);
    assert_eq!(run("check --strict --lang vox -", &recovered).status, 0);
}

#[test]
fn a_drawing_that_no_model_gives_is_pointed_at() {
    let drawing = fixture("foreign/drawing.vox");
    for (text, said) in [
        (drawing.replace("+    + |", "+ -  + |"), "line 6, column 3: the drawing goes wrong"),
        (commented(&drawing.replace("+    + |", "+ é  + |")), "line 6, column 6: no drawing has"),
        (format!("[[[1]\n{}", commented(&drawing)), "nothing here to recover"),
    ] {
        let output = run(RECOVER, &text);
        assert!(
            output.status == 1 && output.out.is_empty() && output.err.contains(said),
            "{output:?}"
        );
    }
}
