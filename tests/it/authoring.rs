//! From an idea to a booklet, on the command line and in an editor.

use serde_json::{Value, json};

use crate::client::*;
use crate::support::*;

const HEART: &str = "#O#O#\nOOOOO\nOOOOO\n#OOO#\n##O##\n";
const PATTERN: &str = "x...x\n.x.x.\n..x..\n.x.x.\nx...x\n";

/// What a command prints for a board on its standard input.
#[track_caller]
fn of_board(args: &str, board: &str) -> String {
    let output = run(&format!("{args} --lang ohno"), board);
    assert_eq!(output.status, 0, "{output:?}");
    output.out
}

fn facts(pack: &str, name: &str) -> Vec<Value> {
    json_lines(&of_board("info --json -", pack)).iter().map(|info| info[name].clone()).collect()
}

fn places(board: &str) -> String {
    board.replace(|cell| !matches!(cell, '.' | '\n'), "x")
}

#[track_caller]
fn fails(args: &str, input: &str, status: i32, words: &str) {
    let output = run(args, input);
    assert!(output.status == status && output.err.contains(words), "{output:?}");
    assert_eq!(output.out, "");
}

#[test]
fn a_pattern_is_any_text_with_dots() {
    let generate = "generate --pattern - --seed 1 --difficulty medium";
    let board = of_board(generate, PATTERN);
    assert_eq!(
        (places(&board), facts(&board, "difficulty")),
        (PATTERN.into(), vec![json!("medium")])
    );
    let spaced = PATTERN.replace('x', "12 ").replace('.', " . ").replace('\n', "\r\n");
    assert_eq!(of_board(generate, &format!("\u{feff}// A cross\r\n{spaced}")), board);

    fails("generate --pattern -", "x....\n.....\n.....\n", 1, "no 5×3 board was found");
    fails("generate --pattern -", "x..\nx.\n", 2, "line 2 of the pattern has 2 cells");
    fails("generate --pattern -", "// nothing\n", 2, "empty");
    fails("generate --pattern - --size 9", PATTERN, 2, "the pattern is 5×5");
    fails("generate --pattern - --symmetry mirror", "x.\n..\n", 2, "symmetry");
    fails("generate --pattern absent.txt", "", 2, "cannot read absent.txt");
    fails("generate --symmetry spiral", "", 2, "give rotate, mirror or none");
}

#[test]
fn a_boards_own_symmetry_is_kept() {
    let board = of_board("generate --symmetry rotate --size 7 --difficulty easy --seed 2", "");
    let is_symmetric =
        |board: &str| places(board.trim()).chars().eq(places(board.trim()).chars().rev());
    let lean = of_board("apply remove-redundant -", &board);
    assert!(is_symmetric(&board) && is_symmetric(&lean), "{board}\n{lean}");
    assert!(!is_symmetric(&of_board("apply remove-redundant - --symmetry none", &board)));
    let unique = of_board("apply make-unique -", ".3...\n.....\n.....\n.....\n...2.\n");
    assert!(is_symmetric(&unique) && facts(&unique, "verdict") == ["unique"], "{unique}");
}

#[test]
fn givens_are_added_to_make_a_board_easier_but_never_removed() {
    let hard = of_board("generate --size 6 --difficulty hard --seed 1", "");
    fails("apply remove-redundant - --lang ohno --difficulty easy", &hard, 1, "hard already");
    let eased = of_board("apply make-unique - --difficulty easy", &hard);
    assert_eq!(facts(&eased, "difficulty"), ["easy"]);
    fails(
        "apply make-unique - --lang ohno --difficulty brutal",
        &hard,
        2,
        "not a choice of difficulty",
    );
}

#[test]
fn a_painting_becomes_a_puzzle_or_is_told_why_not() {
    let puzzle = of_board("apply make-puzzle - --difficulty easy", &format!("// Heart\n{HEART}"));
    assert!(puzzle.starts_with("// Heart\n") && puzzle.contains('.'), "{puzzle}");
    assert_eq!(
        (of_board("solve -", &puzzle), facts(&puzzle, "difficulty")),
        (HEART.into(), vec![json!("easy")])
    );
    fails("apply make-puzzle - --lang ohno", "OO#\n##O\n", 1, "alone at row 2, column 3");
    fails("apply make-puzzle - --lang ohno", "OO#\n##.\n", 1, "row 2, column 3 is undecided");

    let mut client = Client::start("vscode");
    let uri = client.open("a.ohno", "O#O\n###\n");
    let argument = json!({"uri": uri, "action": "make-puzzle", "quiet": true});
    let params = json!({"command": "puzzleLsp.run", "arguments": [argument]});
    let message = client.request("workspace/executeCommand", params)["message"].to_string();
    assert!(message.contains("alone at row 1, column 1 and row 1, column 3"), "{message}");
}

#[test]
fn an_editor_offers_each_where_it_makes_sense() {
    let mut client = Client::start("helix");
    let ours = [
        "Make a puzzle",
        "Generate a board on this pattern",
        "Sort the pack by score",
        "Export as a booklet",
    ];
    let pack = format!("{DEMO}===\n1..\n");
    let pattern = PATTERN.replace('x', "O");
    let cases = [
        (DEMO, &ours[..0]),
        (DEMO_SOLVED, &[]),
        (HEART, &ours[..1]),
        (&pattern, &ours[1..2]),
        (&pack, &ours[2..]),
    ];
    for (number, (text, expected)) in cases.into_iter().enumerate() {
        let uri = client.open(&format!("{number}.ohno"), text);
        let actions = client.actions(&uri, (0, 0));
        let mut offered = ours.to_vec();
        offered.retain(|title| actions.iter().any(|action| action["title"] == *title));
        assert_eq!(offered, expected, "{text}");
    }

    let uri = client.open("heart.ohno", HEART);
    client.act(&uri, (0, 0), "Make a puzzle: hard");
    assert_eq!(client.text(&uri), of_board("apply make-puzzle - --difficulty hard", HEART));
    let uri = client.open("pattern.ohno", &pattern);
    client.act(&uri, (0, 0), "Generate a board on this pattern: easy");
    assert_eq!(
        client.text(&uri),
        of_board("generate --pattern - --seed 0 --difficulty easy", PATTERN)
    );
    let uri = client.open("pack.ohno", &pack);
    client.act(&uri, (5, 0), "Sort the pack");
    assert_eq!(client.text(&uri), format!("1..\n===\n{DEMO}"));

    let uri = client.open("new.ohno", "");
    let argument =
        json!({"uri": uri, "action": "generate", "size": 6, "symmetry": "mirror", "seed": 4});
    client.request(
        "workspace/executeCommand",
        json!({"command": "puzzleLsp.run", "arguments": [argument]}),
    );
    assert_eq!(client.text(&uri), of_board("generate --size 6 --symmetry mirror --seed 4", ""));
}

#[test]
fn a_pack_is_sorted_with_its_comments() {
    let (open, long, short) = ("// Open\n...\n", "// Long\n1.. // end\n\n", "// Short\n1O.\n");
    let pack = format!("\u{feff}{open}=== // one\n{long}===\n// Interlude\n===\n{}", short.trim());
    let sorted = format!("\u{feff}{short}=== // one\n{long}===\n// Interlude\n===\n{open}");
    for ending in ["\n", "\r\n"] {
        let [pack, sorted] = [&pack, &sorted].map(|text| text.replace('\n', ending));
        assert_eq!(of_board("apply sort-pack -", &pack), sorted);
        assert_eq!(of_board("apply sort-pack -", &sorted), sorted);
    }
    assert_eq!(facts(&sorted, "score"), [json!(10_003), json!(10_006), Value::Null]);
    assert_eq!(facts(&sorted, "title"), ["Short", "Long", "Open"]);
    fails("apply sort-pack - --lang ohno", "1..\n===\n1..\n.!.\n", 1, "puzzle 2");
}

#[test]
fn titles_stay_text() {
    for (language, puzzle) in [("ohno", "1.."), ("chest", "C.."), ("vox", "[[[1]]]")] {
        let pack = format!("// <i>&\u{1b}\n===\n// <i>&\u{1b}\n{puzzle}\n===\n{puzzle}\n");
        for (format, titles) in [("html", 4), ("svg", 1)] {
            let page = run(&format!("convert - - --lang {language} --to {format}"), &pack).out;
            assert_eq!(page.matches("&lt;i&gt;&amp;\u{fffd}").count(), titles, "{page}");
            assert!(!page.contains("<i>") && !page.contains('\u{1b}'));
        }
        assert!(
            run(&format!("info - --lang {language}"), &pack)
                .out
                .starts_with("title: <i>&\u{fffd}\n")
        );
    }
}

#[test]
fn a_booklet_has_givens_first_and_answers_last() {
    let booklet = of_board("convert - - --to html", DEMO);
    let (puzzles, answers) = booklet.split_once("<h2>Answers").unwrap();
    let reds = |page: &str| page.matches("class=\"piece red\"").count();
    assert_eq!(
        [reds(puzzles), reds(answers)],
        [DEMO, DEMO_SOLVED].map(|it| it.matches('#').count())
    );
    assert!(puzzles.contains("4×4 · easy"));

    let game = of_board("apply apply-hint -", &of_board("apply play -", DEMO));
    assert_eq!(
        (of_board("convert - - --to html", &game), facts(&game, "title")),
        (booklet, vec![Value::Null])
    );

    let convert = "convert - - --to html --lang ohno";
    assert!(run(convert, "1..\n===\n...\n").err.contains("Puzzle 2 has several solutions"));
    fails(convert, "1..\n===\n3..\n.1.\n...\n", 1, "puzzle 2: this board has no solution");
}

#[test]
fn a_packs_picture_has_rows_and_columns() {
    let svg = of_board("convert - - --to svg", &[DEMO; 12].join("===\n"));
    let corners =
        svg.split(")\">\n<text class=\"title").take(12).map(|it| it.rsplit_once('(').unwrap().1);
    let (mut lefts, mut tops): (Vec<_>, Vec<_>) =
        corners.map(|it| it.split_once(' ').unwrap()).unzip();
    for coordinates in [&mut lefts, &mut tops] {
        coordinates.sort_unstable();
        coordinates.dedup();
    }
    assert_eq!((lefts.len(), tops.len()), (3, 4));
}

#[test]
fn a_typo_is_pointed_at_and_fixed_with_one_change() {
    let (mut client, board) = (Client::start("vscode"), fixture("cases/one-typo.ohno"));
    let uri = client.open("a.ohno", &board);
    let is_found =
        |client: &Client| format!("{:?}", client.published).contains("only given whose change");
    client.until("the typo", is_found);
    let start = client.expect(&uri, &["ohno-unsolvable"])[0]["range"]["start"].clone();
    let cursor =
        (start["line"].as_u64().unwrap() as u32, start["character"].as_u64().unwrap() as u32);
    client.eventually(
        "a number",
        |client| client.actions(&uri, cursor)[0]["title"].to_string(),
        |title| title.contains("Change") && title.contains("leaves one solution"),
    );

    let fixed = run("apply make-solvable --lang ohno -", &board);
    assert!(fixed.err.ends_with("Blanked 1 given.\n"), "{fixed:?}");
    assert_eq!(board.chars().zip(fixed.out.chars()).filter(|(a, b)| a != b).count(), 1);
    assert!(list(&facts(&board, "clash")[0]).len() > 6);
}

#[test]
fn solve_writes_the_same_solution_after_an_edit_as_afresh() {
    let cases = json_lines(&fixture("cases/ohno.jsonl"));
    let board =
        cases.iter().find(|case| case["set"] == "minimal-20").unwrap()["text"].as_str().unwrap();
    let mut client = Client::start("vscode");
    let given = board.lines().next().unwrap().find("15").unwrap() as u32;
    let uri = client.open("a.ohno", board);
    client.eventually(
        "the analysis",
        |client| client.ask("puzzleLsp/preview", &uri)["pending"].clone(),
        |it| it == false,
    );
    client.edit(&uri, range((0, given), (0, given + 2)), " .");
    client.expect(&uri, &["ohno-ambiguous"]);
    let afresh = of_board("apply solve -", client.text(&uri));
    client.act(&uri, (0, 0), "Solve: write one of several solutions");
    client.until("the solution", |client| client.text(&uri) == afresh);
}
