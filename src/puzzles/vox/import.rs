//! Models as other programs write them.

use super::recover::Lone;
use super::rules;
use super::syntax::value;
use crate::import::{
    Enclosure, Node, Program, Writer, characters, drop_index, listed_places, split, unquoted,
    whole_number,
};
use crate::puzzle::rules::NOT_A_PUZZLE;
use crate::puzzle::{Conversion, Diagnostic, Importer, Report};
use crate::text::{Edit, Line, Span, is_filler, merged, puzzle_lines};

pub const IMPORTER: Importer = Importer { convert, summarize, count_strange };

/// Fewer wrong voxels than this are more likely slips than colours.
const MIN_COLORS: usize = 9;

/// Where each voxel of each row is written.
type Layer = Vec<Vec<Span>>;

/// What a converter found in a section.
struct Found {
    format: &'static str,
    models: Vec<Vec<Layer>>,
    /// All else that it says.
    notes: Vec<Span>,
}

fn convert(text: &str, report: &Report) -> Option<Conversion> {
    let Found { format, models, notes } = in_lists(text, report).or_else(|| in_rows(text))?;
    let mut writer =
        Writer::new(text, notes, Enclosure { above: "[\n", below: "]\n", indent: " " });
    for model in &models {
        for (z, layer) in model.iter().enumerate() {
            for (y, row) in layer.iter().enumerate() {
                writer.start_row(*row.first()?, z == 0 && y == 0);
                writer.push(if y == 0 { " [[" } else { "  [" });
                for (x, &span) in row.iter().enumerate() {
                    writer.push(if x == 0 { "" } else { "," });
                    writer.cell(span, restyled(span.of(text))?);
                }
                writer.push(match (y + 1 == layer.len(), z + 1 == model.len()) {
                    (false, _) => "],",
                    (true, false) => "]],",
                    (true, true) => "]]",
                });
            }
        }
    }
    writer.finish(format)
}

/// A voxel in canonical style. A wrong word stays, for the reader to report.
fn restyled(word: &str) -> Option<&str> {
    let is_word =
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "._+-".contains(c));
    match voxel(word) {
        Some(solid) => Some(if solid { "1" } else { "0" }),
        None => is_word.then_some(word),
    }
}

/// Whether a word is a solid voxel, in our style or in one such as `np.True_` or `1.0f`.
fn voxel(word: &str) -> Option<bool> {
    let bare = word.trim_start_matches("np.").trim_start_matches("numpy.").trim_end_matches('_');
    value(bare).or_else(|| {
        match whole_number(word.trim_end_matches(['f', 'L', 'n']).trim_end_matches("u8"))? {
            // Digits that run together are no number.
            number @ (0 | 1)
                if word.len() == 1 || !word.bytes().all(|byte| byte.is_ascii_digit()) =>
            {
                Some(number == 1)
            }
            _ => None,
        }
    })
}

fn in_lists(text: &str, report: &Report) -> Option<Found> {
    let program = Program::read(text)?;
    let is_voxel = |value: &Node| voxel(value.span.of(text)).is_some();
    let is_row = |value: &Node| value.is_string && is_bits(value.span.of(text));
    let is_number = |value: &Node| is_voxel(value) || whole_number(value.span.of(text)).is_some();
    let (mut lists, mut is_sound) = (Vec::new(), true);
    for list in &program.values {
        let has_string_rows = list.is_mostly(|value| is_row(value) && value.span.len() > 1);
        let depth = if has_string_rows { 2 } else { 3 };
        if list.depth() >= depth && (has_string_rows || list.is_mostly(is_number)) {
            lists.extend(list.lists_of_depth(depth));
            is_sound &= list.count_values(&|value| !is_voxel(value) && !is_row(value)) == 0;
        }
    }
    let spans = Vec::from_iter(lists.iter().map(|list| list.span));
    let notes = program.notes(&spans, is_row_of_voxels)?;
    // Our own style with a slip in it is the reader's to report.
    let is_wrapped =
        report.has(rules::SYNTAX) && notes.iter().any(|it| !it.of(text).starts_with("//"));
    let is_foreign =
        |list: &Span| list.of(text).contains(|c: char| c.is_alphabetic() || "\"'#%*&".contains(c));
    let is_restyled = is_sound
        && (report.has(rules::VALUE) || report.has(rules::SYNTAX))
        && spans.iter().any(is_foreign);
    if !(lists.len() > 1 || lists.len() == 1 && (is_wrapped || is_restyled)) {
        return None;
    }
    let row = |row: &Node| match &*row.items {
        [] => characters(text, row.span),
        voxels => voxels.iter().map(|voxel| voxel.span).collect(),
    };
    let layer = |layer: &Node| Layer::from_iter(layer.items.iter().map(row));
    let models = lists.iter().map(|model| model.items.iter().map(layer).collect()).collect();
    Some(Found { format: "a program's array", models, notes })
}

fn is_row_of_voxels(line: &str) -> bool {
    let words = line.split(|c| is_filler(c) || "[]".contains(c));
    words.filter(|word| !word.is_empty()).all(|word| is_bits(word) || value(word).is_some())
}

fn is_bits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// Plain rows with quotes, or with `#` comments or labels, which part layers as blank lines do.
fn in_rows(text: &str) -> Option<Found> {
    let (mut notes, mut is_foreign) = (Vec::new(), false);
    // The layers if only blank lines part them, each in the pieces that comments part it into.
    let mut layers = vec![vec![Layer::new()]];
    for line in puzzle_lines(text) {
        let content = line.content.of(text);
        let is_label = is_label(content);
        let marker = if is_label { Some(0) } else { comment_start(content) };
        let row = Span::new(0, marker.unwrap_or(content.len())).shifted(line.content.start);
        if marker.is_some() || line.has_comment() {
            notes.push(Span::new(
                if marker.is_some() { row.end } else { line.code.end },
                line.span.end,
            ));
        }
        let pieces = layers.last_mut()?;
        if !row.of(text).chars().all(|c| is_filler(c) || c == '"') {
            is_foreign |= marker.is_some()
                || row.of(text).contains(['"', '\''])
                || row.of(text).contains("-0.");
            pieces.last_mut()?.push(fields(text, row.trimmed(text)));
        } else if marker.is_some() {
            is_foreign = true;
            pieces.push(Layer::new());
        } else if !line.has_comment() {
            layers.push(vec![Layer::new()]);
        }
    }
    for piece in layers.iter_mut().flatten() {
        let written = piece.len();
        drop_index(text, piece);
        is_foreign |= piece.len() < written;
    }
    let are_voxels =
        layers.iter().flatten().flatten().flatten().all(|it| voxel(it.of(text)).is_some());
    if !is_foreign || !are_voxels {
        return None;
    }
    let whole =
        Vec::from_iter(layers.iter().map(|pieces| pieces.concat()).filter(|it| !it.is_empty()));
    let parted = Vec::from_iter(layers.into_iter().flatten().filter(|piece| !piece.is_empty()));
    let is_even = |layers: &[Layer]| layers.iter().all(|layer| layer.len() == layers[0].len());
    let model =
        if !is_even(&parted) && whole.len() > 1 && is_even(&whole) { whole } else { parted };
    Some(Found { format: "another program's table", models: vec![model], notes })
}

/// A `#` right after a voxel is more likely a slip.
fn comment_start(line: &str) -> Option<usize> {
    line.find(['#', '%']).filter(|&at| at == 0 || line[..at].ends_with(is_filler))
}

/// A line such as `Layer 2:` or `z = 1`.
fn is_label(line: &str) -> bool {
    let name = line.trim_start_matches(['-', ' ']).split(|c: char| !c.is_alphabetic()).next();
    name.is_some_and(|name| ["layer", "slice", "level", "z"].contains(&&*name.to_lowercase()))
}

fn fields(text: &str, row: Span) -> Vec<Span> {
    let separator = [';', '\t', ','].into_iter().find(|&it| row.of(text).contains(it));
    let mut fields = split(text, row, |c| separator.map_or(is_filler(c), |it| it == c));
    fields.retain(|field| separator.is_some() || !field.is_empty());
    let fields = Vec::from_iter(fields.into_iter().map(|field| unquoted(text, field)));
    match fields[..] {
        [only] if is_bits(only.of(text)) => characters(text, only),
        _ => fields,
    }
}

fn summarize(text: &str, report: &Report) -> Option<Diagnostic> {
    let first = puzzle_lines(text).find(Line::has_content)?.content;
    if let Some(drawing) = Lone::find(text) {
        let message = "This is a drawing, and the model is missing. Recover it with the quick fix, or with `apply recover-model`";
        return Some(Diagnostic::new(NOT_A_PUZZLE, drawing.rows[0].trimmed(text), message));
    }
    if !report.has(rules::VALUE) {
        return None;
    }
    let is_far = |line: &Span| {
        line.of(text).split(is_filler).take(3).any(|it| it.parse().is_ok_and(|at: i32| at > 1))
    };
    let is_list = listed_places(text, 3)
        .is_some_and(|all| all.iter().filter(|(line, _)| is_far(line)).count() > 1);
    if is_list && !text.contains("[[") {
        let message = "This lists voxels by their coordinates, and is not an array. Write each layer as rows of 0 and 1";
        return Some(Diagnostic::new(NOT_A_PUZZLE, first, message));
    }
    colors(text)
}

/// One problem for a model whose solid voxels are numbered, as a palette's colours are.
fn colors(text: &str) -> Option<Diagnostic> {
    let mut numbers = Vec::new();
    for line in puzzle_lines(text).filter(Line::has_content) {
        // NumPy's `shape=` and `dtype=` follow the last bracket.
        let length = line.content.of(text).rfind(']').unwrap_or(line.content.len());
        let row = Span::new(0, length).shifted(line.content.start);
        let mut words = split(text, row, |c| is_filler(c) || "[]{}()".contains(c));
        if let [only] = words[..] {
            words = characters(text, only);
        }
        if row.of(text).contains('[') || !row.of(text).contains(char::is_alphabetic) {
            let is_color = |word: &Span| whole_number(word.of(text)).is_some_and(|it| it > 1);
            numbers.extend(words.into_iter().filter(is_color));
        }
    }
    // Runs of digits such as `110` are rows that lack their commas.
    if numbers.iter().all(|number| is_bits(number.of(text))) || numbers.len() < MIN_COLORS {
        return None;
    }
    let message = format!(
        "{} voxels are numbers above 1, as if they were colours. Write 1 for solid or 0 for empty",
        numbers.len()
    );
    let edits = Vec::from_iter(numbers.iter().map(|&number| Edit::replace(number, "1")));
    Some(
        Diagnostic::new(rules::VALUE, numbers[0], message)
            .fix("Make every number above 1 solid", [merged(text, &edits)]),
    )
}

fn count_strange(word: &str) -> usize {
    let parts = word.split(|c| "[]{}()".contains(c)).filter(|part| voxel(part).is_none());
    parts.map(|part| part.chars().filter(|c| !c.is_ascii_digit()).count()).sum()
}
