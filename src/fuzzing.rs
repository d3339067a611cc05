//! What must hold for any input at all. The fuzz targets and the property tests both assert it.

use crate::analysis::{Analysis, FileType, Section};
use crate::lsp;
use crate::puzzle::{
    ActionInfo, Arrangement, Budget, Call, Depth, Diagnostic, Group, IMPORT, Mode, Options, Place,
    Report, SOLVE, View, rules,
};
use crate::syntax::directive;
use crate::text::{self, Edit, Span};

/// These bound the work on one input, since each edit means reading it again.
const MAX_FIXED: usize = 2;
const MAX_CELLS: usize = 1024;
const CHECKS_A_SEARCH: usize = 200;

/// The actions that were checked, so that a test can tell that it has tested something.
#[derive(Default)]
pub struct Tally {
    pub checked: Vec<&'static str>,
}

/// Reads any bytes as a file of this language, and tries everything on it.
pub fn check_file(language: &str, bytes: &[u8]) -> Tally {
    let file_type = FileType::named(language).expect("a language's name");
    let mut tally = Tally::default();
    let Ok(analysis) = Analysis::of_bytes(file_type, bytes, Arrangement::Both) else {
        return tally;
    };
    if analysis.is_binary() {
        return tally;
    }
    for section in analysis.sections.iter().filter(|it| !it.is_prose()).take(3) {
        if section.is_imported() {
            check_import(&analysis, section);
            continue;
        }
        check_diagnostics(&analysis, section);
        check_views(section);
        check_actions(&analysis, section, &mut tally);
    }
    check_safe_rewrites(&analysis);
    tally
}

/// Reads any bytes as an editor's messages, to their end.
pub fn check_frames(bytes: &[u8]) {
    let frames = lsp::read_messages(bytes).count();
    assert!(frames <= bytes.iter().filter(|&&byte| byte == b'\n').count() / 2);
}

fn check_diagnostics(analysis: &Analysis, section: &Section) {
    let diagnostics = section.diagnostics(Mode::Author);
    assert!(diagnostics.len() <= Report::LIMIT);
    for diagnostic in diagnostics.iter() {
        check_span(section, diagnostic.span);
        diagnostic.related.iter().for_each(|label| check_span(section, label.span));
        assert!(!diagnostic.message.contains(char::is_control), "{diagnostic:?}");
    }
    for diagnostic in diagnostics.iter().take(MAX_FIXED) {
        for fix in diagnostic.find_fixes() {
            // Only typos, which a new style would erase, and a lone column can stand in its way.
            let Ok(edits) = fix.edits() else {
                let columns = shown(section).map(|it| it.last.at.col + 1);
                assert!(columns.is_none_or(|it| it == 1), "{:?} is refused", fix.title);
                continue;
            };
            let fixed = edited(analysis, section, &edits);
            check_fix(section, diagnostic, &fix.title, &fixed);
            let place = section.start + diagnostic.span.start;
            // A text that now starts with `VOX ` has no sections.
            let Some(here) = fixed.section_at(place) else { continue };
            let is_same = |other: &Diagnostic| {
                (here.start + other.span.start, &other.message) == (place, &diagnostic.message)
            };
            // Among other errors, a fix can rightly change how the rest is read.
            let remains =
                diagnostics.len() == 1 && here.diagnostics(Mode::Author).iter().any(is_same);
            assert!(!remains, "{:?} leaves {diagnostic:?}", fix.title);
        }
    }
}

/// What is said of another program's text is said at places in it, and rewriting it keeps its puzzles.
fn check_import(analysis: &Analysis, section: &Section) {
    for diagnostic in section.diagnostics(Mode::Author).iter() {
        check_span(section, diagnostic.span);
    }
    // It is refused beside a puzzle that cannot be read.
    let Ok((first, outcome)) =
        analysis.perform(section.start, IMPORT.id, Options::NONE, &Budget::spent)
    else {
        return;
    };
    let ours = reread(analysis, &analysis.place(first, &outcome.edits));
    let all = |analysis: &Analysis| Vec::from_iter(analysis.puzzles().map(shown));
    assert_eq!(all(&ours), all(analysis), "{:?}", ours.text);
    assert!(!ours.sections.iter().any(Section::is_imported), "{:?}", ours.text);
}

/// A fix leaves a readable puzzle readable, and one that only tidies its text leaves it the same.
fn check_fix(section: &Section, diagnostic: &Diagnostic, title: &str, fixed: &Analysis) {
    let offers_other_reading = diagnostic.rule == rules::OTHER_READING
        || title.starts_with("Split")
        || title.starts_with("Start over")
        || title == "Remove the size line";
    let Some(before) = shown(section).filter(|_| !offers_other_reading) else { return };
    let after = fixed.section_at(section.start).and_then(shown);
    let after = after.unwrap_or_else(|| panic!("{title:?} made {:?}", fixed.text));
    assert_eq!(after.size(), before.size(), "{title:?} made {:?}", fixed.text);
    if [rules::TITLE_LINE, rules::BLANK_ROW, rules::SIZE_OR_ROW].contains(&diagnostic.rule) {
        assert_eq!(after.lines, before.lines, "{title:?} made {:?}", fixed.text);
    }
}

/// A puzzle as it is written, without what searches have found.
#[derive(Debug, PartialEq)]
struct Shown {
    last: Place,
    lines: Vec<String>,
}

impl Shown {
    /// A model's drawing says enough.
    fn size(&self) -> Option<Place> {
        self.last.layer.is_none().then_some(self.last)
    }
}

fn shown(section: &Section) -> Option<Shown> {
    let puzzle = section.puzzle()?;
    Some(Shown { last: puzzle.cells()?.last(), lines: puzzle.ascii(View::of(Mode::Play)).lines })
}

fn check_views(section: &Section) {
    let Some(draft) = section.draft().filter(|draft| draft.cell_count() <= MAX_CELLS) else {
        return;
    };
    let length = section.text().len();
    let tokens = draft.tokens(Span::new(0, length));
    tokens.iter().for_each(|token| check_span(section, token.span));
    assert!(tokens.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
    for offset in
        (0..=length).step_by(length / 8 + 1).filter(|&at| section.text().is_char_boundary(at))
    {
        let cell = draft.hover(offset, Mode::Author).cell;
        cell.into_iter().chain(draft.highlights(offset)).for_each(|span| check_span(section, span));
    }
    if let Some(puzzle) = section.puzzle() {
        let view = View { cursor: tokens.last().map(|token| token.span.start), ..View::default() };
        let preview = puzzle.ascii(view);
        assert!(preview.marks.iter().all(|mark| mark.line < preview.lines.len()));
        let lines = puzzle.cells().unwrap().inlay(preview.lines).lines.into_iter();
        lines
            .chain(puzzle.parts().iter().map(|part| part.span))
            .for_each(|span| check_span(section, span));
    }
}

fn check_actions(analysis: &Analysis, section: &Section, tally: &mut Tally) {
    let Some(puzzle) = section.readable().ok().filter(|it| it.cell_count() <= MAX_CELLS) else {
        return;
    };
    section.investigate(Depth::Everything, &Budget::of_checks(CHECKS_A_SEARCH));
    for available in puzzle.available_actions(Mode::Author) {
        // Padding a long row would make a huge cube.
        if available.action.group == Group::Reshape && section.text().len() > 80 {
            continue;
        }
        // This tries many puzzles for a grade, however small the board.
        let is_small_design = available.action.id == "make-puzzle" && puzzle.cell_count() <= 9;
        let budget =
            if is_small_design { Budget::unlimited() } else { Budget::of_checks(CHECKS_A_SEARCH) };
        if let Ok(outcome) = section.perform(available.action, &Call::new(&budget)) {
            check_edits(analysis, section, available.action, &outcome.edits);
            tally.checked.push(available.action.id);
        } else {
            assert!(!available.instant, "{} is offered, and fails", available.action.id);
        }
    }
}

fn check_edits(analysis: &Analysis, section: &Section, action: &ActionInfo, edits: &[Edit]) {
    let after = edited(analysis, section, edits);
    let reread = after.section_at(section.start).unwrap();
    let grid = |section: &Section| shown(section).map(|it| it.size());
    if matches!(action.group, Group::Reshape | Group::Edit) {
        assert!(reread.puzzle().is_some(), "{} made {:?}", action.id, after.text);
    } else {
        assert_eq!(grid(reread), grid(section), "{} made {:?}", action.id, after.text);
    }
    // A title becomes a comment where it would be read as a row of the new grid.
    let titles = Vec::from_iter(
        section
            .syntax_problems()
            .iter()
            .filter(|it| it.rule == rules::TITLE_LINE)
            .map(|it| it.span.of(section.text())),
    );
    if titles.is_empty() || !matches!(action.group, Group::Reshape | Group::Edit) {
        assert_eq!(notes(&after.text), notes(&analysis.text), "{}", action.id);
    } else {
        assert!(
            titles.iter().chain(&notes(&analysis.text)).all(|it| after.text.contains(it)),
            "{:?}",
            after.text
        );
    }
    if action.id == SOLVE.id {
        let answer = section.readable().unwrap().answer(true, &Budget::unlimited()).unwrap();
        let rows = Vec::from_iter(answer.lines.into_iter().filter(|line| !line.starts_with("//")));
        assert_eq!(shown(reread).unwrap().lines, rows, "solving made {:?}", after.text);
        let again = reread.perform(action, &Call::new(&Budget::unlimited())).unwrap();
        // Below an empty model, each Solve takes one drawing away.
        let removes_drawing = again.edits.iter().all(|edit| edit.text.is_empty());
        assert!(removes_drawing, "solving {:?} again", after.text);
    }
}

/// Formatting and the safe fixes run unasked, so they never change what a file says: it keeps its
/// puzzles, cells, directives and words. Gives how many of the two changed the text.
pub fn check_safe_rewrites(analysis: &Analysis) -> usize {
    let formatted = reread(analysis, &analysis.formatting());
    assert_eq!(formatted.formatting(), [], "formatting {:?} again", formatted.text);
    let fixed = analysis.fixed().map(|fixed| Analysis::new(analysis.file_type, fixed.text, None));
    let mut changed = 0;
    for after in [Some(formatted), fixed].iter().flatten().filter(|it| it.text != analysis.text) {
        assert_eq!(
            meaning(after),
            meaning(analysis),
            "{:?} became {:?}",
            analysis.text,
            after.text
        );
        let mut kept = comments(&after.text).into_iter();
        let is_kept = |comment: &&str| kept.any(|kept| kept.ends_with(comment));
        assert!(
            comments(&analysis.text).iter().all(is_kept),
            "{:?} became {:?}",
            analysis.text,
            after.text
        );
        changed += 1;
    }
    changed
}

#[derive(Debug, PartialEq)]
enum Meaning {
    /// Its status and directives, and its cells with a room's marks left out.
    Puzzle(Shown, Vec<String>),
    /// Markdown's prose, another program's text, or what cannot be read.
    Text(String),
}

fn meaning(analysis: &Analysis) -> Vec<Meaning> {
    let mut all = Vec::new();
    for section in analysis.sections.iter().filter(|it| it.extent().is_some() || it.is_prose()) {
        let text = section.text();
        let (Some(shown), Ok(status), false) =
            (shown(section), section.status(Mode::Play), section.is_imported())
        else {
            all.push(Meaning::Text(text.into()));
            continue;
        };
        let directives = directive::all(text).into_iter().map(|it| it.span().of(text).into());
        let cells = section.puzzle().unwrap().cells().unwrap().written(Span::new(0, text.len()));
        let cells = cells.into_iter().map(|cell| cell.value.unwrap().replace('*', "."));
        all.push(Meaning::Puzzle(
            shown,
            [status].into_iter().chain(directives).chain(cells).collect(),
        ));
    }
    all
}

fn is_stroke(c: char) -> bool {
    " +-/|".contains(c)
}

fn check_span(section: &Section, span: Span) {
    let text = section.text();
    assert!(text.get(span.range()).is_some(), "{span:?} is not in {text:?}");
    let splits_line_ending = |at: usize| text[..at].ends_with('\r') && text[at..].starts_with('\n');
    assert!(!splits_line_ending(span.start) && !splits_line_ending(span.end));
}

fn edited(analysis: &Analysis, section: &Section, edits: &[Edit]) -> Analysis {
    edits.iter().for_each(|edit| check_span(section, edit.span));
    reread(analysis, &analysis.place(section, edits))
}

fn reread(analysis: &Analysis, edits: &[Edit]) -> Analysis {
    Analysis::new(analysis.file_type, text::apply(&analysis.text, edits), None)
}

/// The comments without their directives, which actions may write.
fn notes(text: &str) -> Vec<&str> {
    let mut notes = Vec::new();
    for comment in comments(text) {
        if comment
            .trim_start_matches(|c| c == '"' || is_stroke(c) || text::is_space(c))
            .starts_with('@')
        {
            notes.extend(
                comment
                    .split_once('@')
                    .and_then(|(_, rest)| rest.split_once("//"))
                    .map(|(_, note)| note.trim_start_matches(is_stroke)),
            );
        } else {
            notes.push(comment);
        }
    }
    notes
}

/// Every comment, without what could be a row of a drawing.
fn comments(text: &str) -> Vec<&str> {
    let all = text::lines(text, 0).filter_map(|line| line.comment(text));
    all.filter(|comment| {
        let strays =
            comment.trim_end_matches(text::is_space).chars().filter(|&c| !is_stroke(c)).count();
        strays
            > usize::from(
                comment.contains('|')
                    && comment.trim_end_matches(text::is_space).ends_with(is_stroke),
            )
    })
    .map(|comment| comment.trim_start_matches(is_stroke))
    .collect()
}
