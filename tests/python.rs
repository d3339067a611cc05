//! The tests that need `python3`, which plain `cargo test` must not: `cargo test --test python`.

#[path = "it/examples.rs"]
mod examples;
#[expect(dead_code, reason = "the other tests use the rest")]
#[path = "it/support.rs"]
mod support;

use support::*;

/// The command's words may hold spaces.
fn test(args: &str, command: &[&str]) -> Output {
    let mut test = binary();
    test.arg("test").args(args.split(' ')).arg("--").args(command).current_dir(fixtures());
    let output = test.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Output { status: output.status.code().unwrap(), out, err }
}

fn smallest_input(output: &Output) -> &str {
    assert_eq!(output.status, 1, "{output:?}");
    let (_, rest) = output.out.split_once("The smallest input:\n").expect(&output.out);
    rest.split("\n\n").next().unwrap()
}

#[test]
fn our_own_solver_passes_every_kind_of_case() {
    for language in ["chest", "ohno", "vox"] {
        let solve = [env!("CARGO_BIN_EXE_puzzle-lsp"), "solve", "--lang", language, "-"];
        let output = test(&format!("--lang {language} --cases 20 --seed 1"), &solve);
        assert_eq!(output.err, "The program passed 20 cases, with --seed 1.\n", "{output:?}");
    }
}

#[test]
fn each_bug_is_found_and_shrunk_and_the_program_passes_without_it() {
    for (language, options, bug, smallest) in [
        ("chest", "--cases 20", "wraps", "C."),
        ("chest", "--cases 20", "no-doubles", ".CC"),
        ("ohno", "--cases 8 --size 3", "lone-blue", "###\n#.#\n###"),
        ("vox", "--cases 7", "hidden-edge", "[\n [[0,0],\n  [0,0]],\n [[0,0],\n  [1,1]]\n]"),
    ] {
        let args = format!("--lang {language} --seed 7 {options}");
        let program = format!("programs/{language}.py");
        let failed = test(&args, &["python3", &program, bug]);
        assert_eq!(smallest_input(&failed), smallest, "{}", failed.out);
        assert!(failed.out.contains("with --seed 7") && failed.out.contains("wrong-answer"));
        let passed = test(&args, &["python3", &program]);
        assert_eq!(passed.status, 0, "{passed:?}");
    }
}

#[test]
fn ones_own_files_are_given_in_the_challenges_form() {
    let output =
        test("chest/storage.chest chest/stale-mark.chest", &["python3", "programs/chest.py"]);
    assert_eq!(output.err, "The program passed 2 cases.\n");
    let output = test("chest/storage.chest", &["python3", "programs/chest.py", "no-doubles"]);
    assert!(output.out.starts_with("The case at chest/storage.chest:"), "{output:?}");
    let unsolvable = test("chest/cluster.chest", &["python3", "programs/chest.py"]);
    assert!(unsolvable.status == 1 && unsolvable.out.is_empty(), "{unsolvable:?}");
    assert_eq!(test("--lang chest", &["./no-such-program"]).status, 2);
}

#[test]
fn a_crash_and_endless_output_are_failures() {
    for (code, said) in [
        ("raise SystemExit('\\x1b[2Joops')", "crashed"),
        ("while True: print('x' * 9999)", "more than 16 MiB"),
    ] {
        let output = test("--lang chest --size 1", &["python3", "-c", code]);
        assert_eq!(smallest_input(&output), ".");
        assert!(output.out.contains(said) && !output.out.contains('\x1b'), "{}", output.out);
        assert!(output.out.len() < 1 << 20);
    }
}

#[cfg(unix)]
#[test]
fn on_a_terminal_a_hint_marks_its_cells_on_the_board() {
    let on_terminal = "import pty, sys; pty.spawn(sys.argv[1:])";
    let mut hint = std::process::Command::new("python3");
    hint.args(["-c", on_terminal, env!("CARGO_BIN_EXE_puzzle-lsp"), "hint", "ohno/demo.ohno"]);
    let output = hint.env("NO_COLOR", "1").current_dir(fixtures()).output().unwrap();
    let shown = String::from_utf8(output.stdout).unwrap().replace('\r', "");
    assert!(shown.contains("3 [.] .  .  .\n4 (2) 2  #  2\n"), "{shown}");
    assert_eq!(run("hint ohno/demo.ohno", "").out.lines().count(), 1);
}

#[test]
fn the_manuals_program_fails_as_it_says() {
    assert!(examples::check_examples(&fixtures().join("../docs/referee.md")) > 0);
}
