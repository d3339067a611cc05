//! Every example and recorded case gets its answer from the command line.

use serde_json::{Value, json};

use crate::support::{fixture, fixtures, json_lines, run};

#[test]
fn each_fixture_gives_its_expected_output() {
    let mut reports = std::collections::BTreeMap::new();
    for language in ["chest", "ohno", "vox"] {
        for entry in std::fs::read_dir(fixtures().join(language)).unwrap() {
            let name = format!("{language}/{}", entry.unwrap().file_name().display());
            if name.ends_with(&format!(".{language}")) {
                let (solved, check) =
                    (run(&format!("solve {name}"), ""), run(&format!("check {name}"), ""));
                let expected = std::fs::read_to_string(fixtures().join(format!("{name}.solved")));
                assert_eq!((solved.status == 0).then_some(solved.out), expected.ok(), "{name}");
                reports.insert(name, check.out);
            }
        }
    }
    assert!(reports.len() >= 20);
    insta::assert_snapshot!("check", String::from_iter(reports.into_values()));
}

fn pack(cases: &[Value]) -> String {
    cases.iter().map(|case| case["text"].as_str().unwrap()).collect::<Vec<_>>().join("===\n")
}

/// The solver's own tests take the larger boards.
#[test]
fn boards_get_their_recorded_verdicts_and_forced_cells() {
    let mut cases = json_lines(&fixture("cases/ohno.jsonl"));
    cases.retain(|case| case["text"].as_str().unwrap().lines().count() <= 15);
    let infos = json_lines(&run("info --json --lang ohno -", &pack(&cases)).out);
    let counts = run("count --limit 2 -", &pack(&cases)).out;
    assert_eq!((infos.len(), counts.lines().count()), (cases.len(), cases.len()));
    for ((case, info), count) in cases.iter().zip(infos).zip(counts.lines()) {
        assert_eq!(
            (&info["verdict"], &info["forced"]),
            (&case["verdict"], &case["forced"]),
            "{}",
            case["name"]
        );
        assert_eq!(
            json!({"none": "0", "unique": "1", "multiple": "2+"})
                [case["verdict"].as_str().unwrap()],
            count
        );
    }
}

#[test]
fn rooms_are_filled_to_their_recorded_most() {
    let cases = json_lines(&fixture("cases/chest.jsonl"));
    let filled = run("fill -", &pack(&cases));
    assert_eq!(filled.err.matches("optimal").count(), cases.len());
    let infos = json_lines(&run("info --json --lang chest -", &filled.out).out);
    assert!(infos.iter().map(|info| &info["chests"]).eq(cases.iter().map(|case| &case["most"])));
}

#[test]
fn generated_cases_are_in_canonical_style() {
    for language in ["chest", "vox"] {
        let text = pack(&json_lines(&fixture(&format!("cases/{language}.jsonl"))));
        assert_eq!(run(&format!("fmt --lang {language} -"), &text).out, text);
    }
}
