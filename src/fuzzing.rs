//! What must hold for any input at all. The fuzz targets and the property tests both assert it.

use crate::analysis::{Analysis, Section};
use crate::puzzle::{
    Action, Arrangement, Budget, Depth, Diagnostic, Group, Language, Mode, Preview, Report, SOLVE,
    View, rules,
};
use crate::text::{self, Edit, Span};
use crate::{lsp, puzzles};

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
    let language = puzzles::language(language).expect("a language's name");
    let mut tally = Tally::default();
    let Ok(analysis) = Analysis::of_bytes(language, bytes, Arrangement::Both) else { return tally };
    if analysis.is_imported() {
        return tally;
    }
    for section in analysis.sections.iter().take(3) {
        if section.translation().is_some() {
            check_translation(&analysis, section);
            continue;
        }
        check_diagnostics(&analysis, section);
        check_views(section);
        check_actions(&analysis, section, &mut tally);
    }
    check_formatting(&analysis);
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
                let columns = shown(section).and_then(|it| it.grid).map(|[columns, _]| columns);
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
fn check_translation(analysis: &Analysis, section: &Section) {
    for diagnostic in section.diagnostics(Mode::Author).iter() {
        check_span(section, diagnostic.span);
    }
    let whole = Span::new(0, section.text().len());
    for token in section.draft().map(|it| it.tokens(section.to_puzzle(whole))).unwrap_or_default() {
        check_span(section, section.to_own(token.span));
    }
    let edits = analysis.place(section, &[Edit::insert(0, "")]);
    let ours = reread(analysis.language, text::apply(&analysis.text, &edits));
    let rewritten = &ours.sections[analysis.index_at(section.start)];
    assert_eq!(shown(rewritten).map(|it| it.lines), shown(section).map(|it| it.lines));
    assert!(rewritten.translation().is_none(), "{:?}", ours.text);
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
    assert_eq!(after.grid, before.grid, "{title:?} made {:?}", fixed.text);
    if [rules::TITLE_LINE, rules::BLANK_ROW, rules::SIZE_OR_ROW].contains(&diagnostic.rule) {
        assert_eq!(after.lines, before.lines, "{title:?} made {:?}", fixed.text);
    }
}

/// The puzzle as it is written, without what searches have found.
fn shown(section: &Section) -> Option<Preview> {
    Some(section.puzzle()?.preview(View { mode: Mode::Play, ..View::default() }))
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
        let preview = puzzle.preview(view);
        assert!(preview.marks.iter().all(|mark| mark.line < preview.lines.len()));
        let lines = puzzle.inlay(Mode::Author).into_iter().flat_map(|inlay| inlay.lines);
        lines
            .chain(puzzle.parts().iter().map(|part| part.span))
            .for_each(|span| check_span(section, span));
    }
}

fn check_actions(analysis: &Analysis, section: &Section, tally: &mut Tally) {
    let Some(puzzle) = section.puzzle().filter(|it| it.cell_count() <= MAX_CELLS) else { return };
    section.investigate(Depth::Everything, &Budget::of_checks(CHECKS_A_SEARCH));
    for offer in puzzle.available_actions(Mode::Author) {
        // Padding a long row would make a huge cube.
        if offer.action.group == Group::Reshape && section.text().len() > 80 {
            continue;
        }
        // This tries many puzzles for a grade, however small the board.
        let is_small_design = offer.action.id == "make-puzzle" && puzzle.cell_count() <= 9;
        let budget =
            if is_small_design { Budget::unlimited() } else { Budget::of_checks(CHECKS_A_SEARCH) };
        if let Ok(outcome) = section.perform(offer.action, &budget) {
            check_edits(analysis, section, offer.action, &outcome.edits);
            tally.checked.push(offer.action.id);
        } else {
            assert!(!offer.instant, "{} is offered, and fails", offer.action.id);
        }
    }
}

fn check_edits(analysis: &Analysis, section: &Section, action: &Action, edits: &[Edit]) {
    let after = edited(analysis, section, edits);
    let reread = after.section_at(section.start).unwrap();
    let grid = |section: &Section| section.puzzle().map(|it| it.preview(View::default()).grid);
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
    if action.id == SOLVE {
        let answer = section.readable().unwrap().answer(true, &Budget::unlimited()).unwrap();
        assert_eq!(shown(reread).unwrap().lines, answer.lines, "solving made {:?}", after.text);
        let again = reread.perform(action, &Budget::unlimited()).unwrap();
        // Below an empty model, each Solve takes one drawing away.
        let removes_drawing = again.edits.iter().all(|edit| edit.text.is_empty());
        assert!(removes_drawing, "solving {:?} again", after.text);
    }
}

fn check_formatting(analysis: &Analysis) {
    let formatted = reread(analysis.language, text::apply(&analysis.text, &analysis.formatting()));
    assert_eq!(formatted.formatting(), [], "formatting {:?} again", formatted.text);
    let mut kept = comments(&formatted.text).into_iter();
    assert!(
        comments(&analysis.text).iter().all(|comment| kept.any(|kept| kept.ends_with(comment))),
        "{:?}",
        formatted.text
    );
    let meanings = |analysis: &Analysis| {
        let view = View { mode: Mode::Play, ..View::default() };
        let meaning = |section: &Section| {
            section.puzzle().map(|puzzle| (puzzle.status(Mode::Play), puzzle.preview(view).lines))
        };
        Vec::from_iter(analysis.puzzles().map(meaning))
    };
    assert_eq!(meanings(&formatted), meanings(analysis), "{:?}", formatted.text);
}

fn check_span(section: &Section, span: Span) {
    let text = section.text();
    assert!(text.get(span.range()).is_some(), "{span:?} is not in {text:?}");
    let splits_line_ending = |at: usize| text[..at].ends_with('\r') && text[at..].starts_with('\n');
    assert!(!splits_line_ending(span.start) && !splits_line_ending(span.end));
}

fn edited(analysis: &Analysis, section: &Section, edits: &[Edit]) -> Analysis {
    edits.iter().for_each(|edit| check_span(section, edit.span));
    reread(analysis.language, text::apply(&analysis.text, &analysis.place(section, edits)))
}

fn reread(language: &'static Language, text: String) -> Analysis {
    Analysis::new(language, text, None)
}

/// The comments that are no directives, which actions may write.
fn notes(text: &str) -> Vec<&str> {
    let mut notes = comments(text);
    notes.retain(|comment| {
        !comment.trim_start_matches(['"', '/']).trim_start_matches(text::is_space).starts_with('@')
    });
    notes
}

/// Every comment but those that could be rows of a drawing.
fn comments(text: &str) -> Vec<&str> {
    let all = text::lines(text, 0).filter_map(|line| line.comment(text));
    all.filter(|comment| {
        let strays = comment
            .trim_end_matches(text::is_space)
            .chars()
            .filter(|&c| !" +-/|".contains(c))
            .count();
        strays > usize::from(comment.contains('|'))
    })
    .collect()
}
