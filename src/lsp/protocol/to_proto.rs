//! From our plain data to the protocol's.

use std::collections::HashMap;

use tower_lsp::lsp_types::{self as lsp, CodeActionKind, CodeActionOrCommand};

use super::client::Client;
use super::ext::{self, Command};
use super::legend::Legend;
use crate::ide::actions::{CodeAction, Effect, Kind};
use crate::ide::diagnostics::Squiggle;
use crate::ide::directives::{Completions, Word};
use crate::ide::inlays::Label;
use crate::ide::lenses::Lens;
use crate::ide::outline::Entry;
use crate::lsp::snapshot::Snapshot;
use crate::puzzle::{self, Hover, Options, Severity, Token};
use crate::text::{self, ColumnUnit, Edit, Span};

/// Editors choke on more edits than this, so they go as one.
const MAX_EDITS: usize = 20_000;

pub fn encoding(unit: ColumnUnit) -> lsp::PositionEncodingKind {
    match unit {
        ColumnUnit::Utf8 => lsp::PositionEncodingKind::UTF8,
        ColumnUnit::Utf16 => lsp::PositionEncodingKind::UTF16,
        ColumnUnit::Char => lsp::PositionEncodingKind::UTF32,
    }
}

pub fn position(snapshot: &Snapshot, offset: usize) -> lsp::Position {
    let at = snapshot.index.line_col(offset);
    lsp::Position::new(at.line as u32, at.col as u32)
}

pub fn range(snapshot: &Snapshot, span: Span) -> lsp::Range {
    lsp::Range::new(position(snapshot, span.start), position(snapshot, span.end))
}

fn location(snapshot: &Snapshot, span: Span) -> lsp::Location {
    lsp::Location::new(snapshot.uri.clone(), range(snapshot, span))
}

pub fn diagnostics(snapshot: &Snapshot, squiggles: Vec<Squiggle>) -> Vec<lsp::Diagnostic> {
    let relation = |label: puzzle::Label| lsp::DiagnosticRelatedInformation {
        location: location(snapshot, label.span),
        message: label.message,
    };
    let diagnostic = |Squiggle { rule, severity, span, message, related }| lsp::Diagnostic {
        range: range(snapshot, span),
        severity: Some(match severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Information => lsp::DiagnosticSeverity::INFORMATION,
            Severity::Hint => lsp::DiagnosticSeverity::HINT,
        }),
        code: Some(lsp::NumberOrString::String(rule.code.into())),
        source: Some(env!("CARGO_PKG_NAME").into()),
        message,
        related_information: (!related.is_empty())
            .then(|| related.into_iter().map(relation).collect()),
        tags: (rule.severity == Severity::Hint).then(|| vec![lsp::DiagnosticTag::UNNECESSARY]),
        ..lsp::Diagnostic::default()
    };
    squiggles.into_iter().map(diagnostic).collect()
}

pub fn text_edits(snapshot: &Snapshot, mut edits: Vec<Edit>) -> Vec<lsp::TextEdit> {
    if edits.len() > MAX_EDITS {
        edits = vec![text::merged(&snapshot.analysis.text, &edits)];
    }
    let text_edit = |edit: Edit| lsp::TextEdit::new(range(snapshot, edit.span), edit.text);
    edits.into_iter().map(text_edit).collect()
}

pub fn workspace_edit(
    snapshot: &Snapshot,
    edits: Vec<lsp::TextEdit>,
    client: &Client,
) -> lsp::WorkspaceEdit {
    let (uri, version) = (snapshot.uri.clone(), snapshot.version);
    if !client.versioned_edits {
        return lsp::WorkspaceEdit::new(HashMap::from([(uri, edits)]));
    }
    let edit = lsp::TextDocumentEdit {
        text_document: lsp::OptionalVersionedTextDocumentIdentifier { uri, version },
        edits: edits.into_iter().map(lsp::OneOf::Left).collect(),
    };
    let document_changes = Some(lsp::DocumentChanges::Edits(vec![edit]));
    lsp::WorkspaceEdit { document_changes, ..lsp::WorkspaceEdit::default() }
}

pub fn hover(snapshot: &Snapshot, hover: Hover, client: &Client) -> lsp::Hover {
    let Hover { cell, mut paragraphs, drawing } = hover;
    if let Some(drawing) = drawing {
        let drawing = drawing.rows.join("\n");
        paragraphs.push(if client.markdown { format!("```text\n{drawing}\n```") } else { drawing });
    }
    let kind = if client.markdown { lsp::MarkupKind::Markdown } else { lsp::MarkupKind::PlainText };
    let content = lsp::MarkupContent { kind, value: paragraphs.join("\n\n") };
    let range = cell.map(|cell| range(snapshot, cell));
    lsp::Hover { contents: lsp::HoverContents::Markup(content), range }
}

pub fn completions(
    snapshot: &Snapshot,
    Completions { span, words }: Completions,
) -> lsp::CompletionResponse {
    let item = |Word { text, description }| lsp::CompletionItem {
        label: text.into(),
        kind: Some(lsp::CompletionItemKind::KEYWORD),
        documentation: Some(lsp::Documentation::String(description)),
        text_edit: Some(lsp::TextEdit::new(range(snapshot, span), text.into()).into()),
        ..lsp::CompletionItem::default()
    };
    Vec::from_iter(words.into_iter().map(item)).into()
}

pub fn highlight(snapshot: &Snapshot, span: Span) -> lsp::DocumentHighlight {
    let kind = Some(lsp::DocumentHighlightKind::READ);
    lsp::DocumentHighlight { range: range(snapshot, span), kind }
}

pub fn inlay_hints(
    snapshot: &Snapshot,
    labels: Vec<Label>,
    within: lsp::Range,
    client: &Client,
) -> Vec<lsp::InlayHint> {
    let mut hints = Vec::new();
    for label in labels {
        let position = position(snapshot, label.offset);
        if (within.start.line..=within.end.line).contains(&position.line) {
            hints.push(lsp::InlayHint {
                position,
                label: inlay_label(snapshot, position, label, client),
                kind: None,
                text_edits: None,
                tooltip: None,
                padding_left: None,
                padding_right: None,
                data: None,
            });
        }
    }
    hints
}

/// Where the editor can, a click on the count of the missing rows opens the preview.
fn inlay_label(
    snapshot: &Snapshot,
    position: lsp::Position,
    Label { text, more, .. }: Label,
    client: &Client,
) -> lsp::InlayHintLabel {
    let Some(more) = more else { return text.into() };
    if !client.inlay_commands {
        return format!("{text}  {more}").into();
    }
    let preview = ext::ShowPreview { uri: snapshot.uri.clone(), position: Some(position) };
    let part = |value, command| lsp::InlayHintLabelPart { value, command, ..Default::default() };
    vec![part(text + "  ", None), part(more, Some(preview.titled("Open the preview".into())))]
        .into()
}

pub fn lens(snapshot: &Snapshot, Lens { offset, title, action }: Lens) -> lsp::CodeLens {
    let start = position(snapshot, offset);
    let command = match action {
        Some(action) => run(snapshot, start, action, Some(Options::default())).titled(title),
        None => ext::ShowPreview { uri: snapshot.uri.clone(), position: Some(start) }.titled(title),
    };
    lsp::CodeLens { range: lsp::Range::new(start, start), command: Some(command), data: None }
}

fn run(
    snapshot: &Snapshot,
    position: lsp::Position,
    action: &str,
    options: Option<Options>,
) -> ext::Run {
    let (ask, options) = (options.is_none(), options.unwrap_or_default());
    let values = options.values.into_iter().map(|(name, value)| (name, value.into())).collect();
    ext::Run {
        uri: snapshot.uri.clone(),
        position: Some(position),
        action: action.into(),
        options: ext::StarterOptions { seed: options.seed, values },
        index: None,
        cell: None,
        step: None,
        quiet: false,
        ask,
    }
}

pub fn code_actions(
    snapshot: &Snapshot,
    actions: Vec<CodeAction>,
    params: &lsp::CodeActionParams,
    client: &Client,
) -> Vec<CodeActionOrCommand> {
    let mut all = Vec::new();
    for CodeAction { title, kind, effect, is_preferred, problem } in actions {
        let kind = match kind {
            Kind::QuickFix => CodeActionKind::QUICKFIX,
            Kind::Rewrite => CodeActionKind::REFACTOR_REWRITE,
            Kind::FixAll => CodeActionKind::SOURCE_FIX_ALL,
            Kind::Source => CodeActionKind::SOURCE,
        };
        if let Some(only) = &params.context.only
            && !only.iter().any(|wanted| kind.as_str().starts_with(wanted.as_str()))
        {
            continue;
        }
        if !client.action_literals {
            all.push(command(snapshot, params.range.start, title, effect).into());
            continue;
        }
        let mut action = lsp::CodeAction {
            title: title.clone(),
            kind: Some(kind),
            diagnostics: (!problem.is_empty()).then(|| diagnostics(snapshot, problem)),
            is_preferred: is_preferred.then_some(true),
            ..lsp::CodeAction::default()
        };
        if let Effect::Edit(edits) = effect {
            action.edit = Some(workspace_edit(snapshot, text_edits(snapshot, edits), client));
        } else {
            action.command = Some(command(snapshot, params.range.start, title, effect));
        }
        all.push(action.into());
    }
    all
}

fn command(snapshot: &Snapshot, at: lsp::Position, title: String, effect: Effect) -> lsp::Command {
    let (uri, version) = (snapshot.uri.clone(), snapshot.version);
    match effect {
        Effect::Edit(edits) => {
            ext::ApplyEdits { uri, version, edits: text_edits(snapshot, edits) }.titled(title)
        }
        Effect::Run { action, options } => run(snapshot, at, action, options).titled(title),
        Effect::Export { format } => {
            let what =
                ext::Exported { position: Some(at), format: format.into(), ..Default::default() };
            ext::Export { uri, what, target: None, force: false, quiet: false }.titled(title)
        }
    }
}

#[expect(deprecated, reason = "the protocol's types have a `deprecated` field that must be set")]
pub fn symbols(
    snapshot: &Snapshot,
    outline: Vec<Entry>,
    client: &Client,
) -> lsp::DocumentSymbolResponse {
    const PUZZLE: lsp::SymbolKind = lsp::SymbolKind::STRUCT;
    const PART: lsp::SymbolKind = lsp::SymbolKind::ARRAY;
    if !client.nested_symbols {
        let symbol = |name, kind, span, container_name| lsp::SymbolInformation {
            name,
            kind,
            tags: None,
            deprecated: None,
            location: location(snapshot, span),
            container_name,
        };
        let mut symbols = Vec::new();
        for Entry { name, span, parts, .. } in outline {
            symbols.push(symbol(name.clone(), PUZZLE, span, None));
            for part in parts {
                symbols.push(symbol(part.name, PART, part.span, Some(name.clone())));
            }
        }
        return symbols.into();
    }
    let symbol = |name, kind, span, detail, children| lsp::DocumentSymbol {
        name,
        detail,
        kind,
        tags: None,
        deprecated: None,
        range: range(snapshot, span),
        selection_range: range(snapshot, span),
        children,
    };
    let mut symbols = Vec::new();
    for Entry { name, status, span, parts } in outline {
        let parts = parts.into_iter().map(|part| symbol(part.name, PART, part.span, None, None));
        symbols.push(symbol(name, PUZZLE, span, status, Some(parts.collect())));
    }
    symbols.into()
}

pub fn folding_ranges(snapshot: &Snapshot, outline: Vec<Entry>) -> Vec<lsp::FoldingRange> {
    let mut folds = Vec::new();
    for entry in outline {
        for span in [entry.span].into_iter().chain(entry.parts.iter().map(|part| part.span)) {
            let lsp::Range { start, end } = range(snapshot, span);
            if start.line < end.line {
                let (start_line, end_line) = (start.line, end.line);
                folds.push(lsp::FoldingRange { start_line, end_line, ..Default::default() });
            }
        }
    }
    folds
}

/// `tokens` are in order.
pub fn semantic_tokens(
    snapshot: &Snapshot,
    tokens: Vec<Token>,
    legend: &Legend,
) -> lsp::SemanticTokens {
    let mut data = Vec::with_capacity(tokens.len());
    let mut previous = lsp::Position::default();
    for token in tokens {
        let Some(token_type) = legend.types.place(token.kind) else { continue };
        let places = token.modifiers.iter().filter_map(|modifier| legend.modifiers.place(modifier));
        let lsp::Range { start, end } = range(snapshot, token.span);
        let line_start = if start.line == previous.line { previous.character } else { 0 };
        data.push(lsp::SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character - line_start,
            length: end.character - start.character,
            token_type,
            token_modifiers_bitset: places.fold(0, |bits, place| bits | 1 << place),
        });
        previous = start;
    }
    lsp::SemanticTokens { result_id: None, data }
}
