//! `verify`, `show`, and random rooms and models.

use crate::support::{DEMO, Output, binary, fixtures, folder, read, run, run_in};

const CUBE: &str = "  +----+\n /    /|\n+----+ |\n|    | +\n|    |/\n+----+\n";

fn verify(language: &str, puzzle: &str, answer: &str) -> Output {
    let name = format!("puzzle.{language}");
    run_in(folder(&[(&name, puzzle)]).path(), &format!("verify {name} -"), answer)
}

#[test]
fn any_right_answer_passes() {
    for (language, puzzle, answer) in [
        ("ohno", DEMO, "OO##\n##OO\nOO#O\nOO#O\n"),
        ("ohno", DEMO, "O1## \r\n##1O\r\nOO#O\r\n22#2\r\n\r\n"),
        ("ohno", DEMO, "1 1 # #\n# # O 3\nO O # O\nO O # O"),
        ("ohno", "..\n===\n..\n", "OO\n===\n##\n"),
        ("ohno", "10 . . . . . . . . . .\n", "10 O O O O O O O O O O\n"),
        ("chest", "// @rules modern\nCC.\n", "// @rules modern\nCC*\n"),
        ("vox", "[[[1]]]\n===\n[[[0]]]\n", &format!("{CUBE}===\n")),
    ] {
        let output = verify(language, puzzle, answer);
        assert_eq!(output.status, 0, "{answer}{output:?}");
    }
}

#[test]
fn a_wrong_answer_is_pointed_at_with_its_reason() {
    for (language, puzzle, answer, place, reason) in [
        ("ohno", DEMO, "OOO#\n##OO\nOO#O\nOO#O\n", "1:2", "The 1 here sees 2 blues"),
        ("ohno", "...\n", "##O\n", "1:3", "This blue sees no other"),
        ("ohno", "..\n", "2O\n", "1:1", "The 2 here sees 1 blue"),
        ("ohno", "1.#\n", "OOO\n", "1:3", "must stay the red"),
        ("ohno", "1..\n", "2OO\n", "1:1", "must stay the 1"),
        ("ohno", "1..\n", "OO.\n", "1:3", "still undecided"),
        ("ohno", "1..\n", "Oé#\n", "1:2", "`é` is not"),
        ("ohno", "1..\n", "OO##\n", "1:4", "4 cells, not 3"),
        ("ohno", "1.\n..\n", "OO\n", "1:3", "1 row, not 2"),
        ("ohno", "..\n===\n..\n", "OO\n===\nO#\n", "3:1", "sees no other"),
        ("ohno", "..\n===\n..\n", "OO", "1:3", "0 rows, not 1"),
        ("chest", "CC..\n", "CC**\n", "1:3", "it touches the double chest"),
        ("chest", "C.\n", "C*\n**\n", "2:1", "2 rows, not 1"),
        ("vox", "[[[1]]]", &CUBE.replace("|    | +", "| -  | +"), "4:3", "no edge shows there"),
        ("vox", "[[[1]]]", CUBE.trim_start(), "1:1", "should be a space"),
    ] {
        let Output { status, out, .. } = verify(language, puzzle, answer);
        let is_explained = out.contains(&format!("-:{place}")) && out.contains(reason);
        assert!(status == 1 && is_explained, "{answer}{out}");
    }
    let extra = verify("chest", "C.\n", "C*\n===\nC*\n");
    assert!(extra.status == 1 && extra.err.contains("-:3: this is one answer too many"));
    assert_eq!(verify("chest", "CCC\n", "CCC\n").status, 1);
}

/// A pipe's reader comes to its end only when every process that holds it has gone.
#[cfg(unix)]
#[test]
fn nothing_of_a_program_outlives_a_hang_its_own_end_or_our_interruption() {
    use std::io::Read;
    for (limit, last, status) in
        [("1", "wait", Some(1)), ("999", "echo '*'", Some(0)), ("999", "wait", None)]
    {
        let scratch = folder(&[("one.chest", ".\n")]);
        let pipe = scratch.path().join("pipe");
        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let script = format!("exec 3>pipe; sleep 999 & {last}");
        let args = ["test", "one.chest", "--time-limit", limit, "--", "sh", "-c", &script];
        let mut test = binary()
            .args(args)
            .current_dir(scratch.path())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        let mut pipe = std::fs::File::open(pipe).unwrap();
        if status.is_none() {
            let interrupt = format!("kill -TERM {}", test.id());
            assert!(
                std::process::Command::new("sh")
                    .args(["-c", &interrupt])
                    .status()
                    .unwrap()
                    .success()
            );
        }
        assert_eq!(test.wait().unwrap().code(), status);
        assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn random_rooms_and_models_repeat_and_are_clean() {
    for language in ["chest", "vox"] {
        let generate =
            |seed| run(&format!("generate --lang {language} --count 30 --seed {seed}"), "").out;
        let (pack, name) = (generate(1), format!("pack.{language}"));
        assert!(pack == generate(1) && pack != generate(2) && pack.matches("===").count() == 29);
        let scratch = folder(&[(&name, &pack)]);
        assert_eq!(run_in(scratch.path(), "check --strict", "").status, 0);
        assert_eq!(run_in(scratch.path(), "fmt", "").status, 0);
        assert_eq!(read(scratch.path(), &name), pack);
        assert_eq!(run(&format!("generate --lang {language} --difficulty hard"), "").status, 2);
    }
    assert_eq!(run("generate --lang chest --size 6x2 --seed 1", "").out, "..C...\nC.C...\n");
}

#[test]
fn show_gives_coordinates_and_a_legend_and_the_solution_only_if_asked() {
    let shown = |args: &str, text: &str| run(&format!("show {args} -"), text).out;
    let legend = " . undecided   O blue   # red   3 clue 3\n";
    assert_eq!(
        shown("--lang ohno", "// Tiny\n1..\n"),
        format!("Tiny\n   1  2  3\n1  1  .  .\n\n{legend}")
    );
    assert!(shown("--lang ohno --solution", "1..\n").contains("1  1  O  #\n"));
    assert!(shown("--lang ohno --solution", "..\n").contains("\n1  O  O\n"));
    assert!(shown("--lang chest", "C.\n").contains("1  C  .\n"));
    assert!(shown("--lang chest --solution", "C.\n").contains("1  C  *\n"));
    assert!(shown("--lang vox", "[[[1,0]],[[1,1]]]").contains("Layer 2\n   1  2\n1  1  1\n"));
    assert!(shown("--lang vox --solution", "[[[1]]]").contains(CUBE));
    assert_eq!(run("show --lang ohno --solution -", "2.\n").status, 1);
}

#[test]
fn show_has_colour_unless_it_is_turned_off() {
    let is_colored = |no_color| {
        let mut show = binary();
        show.args(["show", "chest/storage.chest"]).current_dir(fixtures());
        show.env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color)
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(is_colored("") && !is_colored("1"));
}
