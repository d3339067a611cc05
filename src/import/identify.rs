//! Saying in one message what a text seems to be, where it is no puzzle.

use rustc_hash::FxHashSet;

use crate::puzzle::{Diagnostic, Rule, rules};
use crate::text::{Line, Span, is_filler, is_space, puzzle_lines};

/// How many characters of a file or line are enough to tell what it is.
const SAMPLE: usize = 512;
/// How many lines are enough to tell what the rest are like.
const SAMPLE_LINES: usize = 200;
/// Fewer problems than this are each worth reading.
const MIN_IN_A_FLOOD: usize = 4;

/// What a file is that only shares a puzzle's extension, going by how it starts.
pub fn describe_other_file(text: &str, noun: &str) -> Option<String> {
    if text.starts_with("version https://git-lfs") {
        return Some(format!(
            "This is a Git LFS pointer, not a {noun}: `git lfs pull` fetches the file"
        ));
    }
    let sample = sample(text);
    let is_control = |c: char| c.is_ascii_control() && !is_space(c) && c != '\u{1b}';
    // UTF-16 without its mark, and text that was padded with NULs, are text all the same.
    let others = sample.replace('\0', "");
    let first_line = others.split_once(['\n', '\r']).map_or("", |(line, _)| line);
    let is_text = others.matches(is_control).count() < 3
        && !first_line.is_empty()
        && !first_line.contains(is_control)
        && !sample.lines().next().is_some_and(|line| line.contains("\0\0"));
    let controls = sample.matches(is_control).count();
    let strange = controls + sample.matches(|c: char| !c.is_ascii()).count();
    let is_dense = sample.contains("\0\0\0\0")
        || 20 * controls > sample.len()
        || 5 * strange > sample.chars().count();
    let is_terminal_output = sample.matches("\u{1b}[").count() > 1;
    let is_binary = !is_text && !is_terminal_output && controls >= 3 && is_dense;
    is_binary.then(|| format!("This is another program's binary data, not a {noun}"))
}

/// One problem in place of many, if most lines of a section are far from being rows.
pub fn describe_unreadable(
    text: &str,
    problems: &[Diagnostic],
    noun: &str,
    count_strange: fn(&str) -> usize,
) -> Option<Diagnostic> {
    let error = problems.iter().find(|problem| problem.is_error())?;
    let is_title = |line: &Line| {
        let mut titles = problems.iter().filter(|problem| problem.rule == rules::TITLE_LINE);
        problems.len() < 4 * MIN_IN_A_FLOOD && titles.any(|title| title.span == line.content)
    };
    let all = Vec::from_iter(puzzle_lines(text).filter(Line::has_content).take(SAMPLE_LINES));
    let first = all.first()?.content;
    let problem =
        |rule: &'static Rule, message: String| Some(Diagnostic::new(rule, first, message));
    if text.matches('\0').nth(MIN_IN_A_FLOOD).is_some() {
        let advice = "save it as UTF-8, or as UTF-16 with a byte order mark";
        return problem(rules::UNKNOWN_CELL, format!("This text has NUL characters: {advice}"));
    }
    if text.contains("\u{1b}[") && problems.len() > 1 {
        let advice = "copy the puzzle without colours";
        return problem(
            rules::UNKNOWN_CELL,
            format!("This text has a terminal's colour codes: {advice}"),
        );
    }
    let lines =
        Vec::from_iter(all.iter().filter(|it| !is_title(it)).map(|it| sample(it.content.of(text))));
    let is_strange = |line: &&&str| {
        let words = || line.split(is_filler);
        let length: usize = words().map(|word| word.chars().count()).sum();
        2 * words().map(count_strange).sum::<usize>() > length
    };
    let strange = Vec::from_iter(lines.iter().filter(is_strange));
    let variety = FxHashSet::from_iter(strange.iter().flat_map(|line| line.chars())).len();
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let is_flood = errors >= MIN_IN_A_FLOOD || problems.len() >= 4 * MIN_IN_A_FLOOD;
    let is_unhelpful = is_flood
        || error.rule == rules::TOO_LARGE
        || lines.len() > 1 && sample(text).contains("\":");
    let telling = lines.iter().filter(|line| !line.chars().all(|c| "[]{},".contains(c)));
    let is_mostly_strange = 2 * strange.len() > telling.count() && variety >= MIN_IN_A_FLOOD;
    // A table of other numbers, or one with borders, has different problems on nearly every line.
    let messages = FxHashSet::from_iter(problems.iter().map(|problem| &problem.message));
    let flawed = lines.iter().filter(|line| line.split(is_filler).any(|it| count_strange(it) > 0));
    let is_flawed_throughout = errors >= 2 * MIN_IN_A_FLOOD
        && messages.len() > MIN_IN_A_FLOOD
        && 4 * flawed.count() > 3 * lines.len();
    if !(is_mostly_strange && is_unhelpful || is_flawed_throughout) {
        return None;
    }
    let message = format!("This seems to be text of another kind: no {noun} is found in it");
    problem(rules::NOT_A_PUZZLE, message)
}

fn sample(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLE)]
}

/// The lines of a text that gives a different place on each, as `coordinates` whole numbers and
/// perhaps a value, below a few lines of headings.
pub fn listed_places(text: &str, coordinates: usize) -> Option<Vec<(Span, Option<&str>)>> {
    let (mut listed, mut places, mut headings) = (Vec::new(), FxHashSet::default(), 0);
    for line in puzzle_lines(text).filter(Line::has_content).take(SAMPLE_LINES) {
        let words = sample(line.content.of(text)).split(|c| is_filler(c) || "()[]".contains(c));
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let place =
            Vec::from_iter(words.iter().take(coordinates).map_while(|it| it.parse::<i32>().ok()));
        let is_size = listed.is_empty() && coordinates == 2 && words.len() == 2;
        if place.len() == coordinates && words.len() <= coordinates + 1 && !is_size {
            listed.push((line.content, words.get(coordinates).copied()));
            places.insert(place);
        } else if listed.is_empty() && headings < 3 || words.is_empty() {
            headings += 1;
        } else {
            return None;
        }
    }
    (places.len() == listed.len() && listed.len() > 3).then_some(listed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_with_nuls_are_binary_and_unmarked_utf16_is_not() {
        // A Slab6 model starts with its size, and its colour 10 looks like the end of a line.
        assert!(describe_other_file("@\0\0\0@\0\0\0@\0\0\0ÿÿÿÿ\nÿÿ", "model").is_some());
        assert!(describe_other_file("C\0.\0\n\0.\0.\0\n\0", "room").is_none());
    }
}
