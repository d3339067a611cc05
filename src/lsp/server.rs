//! The handlers. A request is from_proto, a feature's plain answer, and to_proto. A notification
//! changes the state before its first await, which keeps edits in order.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::request::{RegisterCapability, WorkspaceConfiguration};
use tower_lsp::lsp_types::*;
use tower_lsp::{LanguageServer, LspService};

use super::host::Watch;
use super::protocol::legend::Legend;
use super::protocol::uri::{self, Key};
use super::protocol::{capabilities, client, ext, from_proto, to_proto};
use super::session::{Context, Session, TIMEOUT};
use super::{commands, preview};
use crate::analysis::Section;
use crate::ide::cells::Description;
use crate::ide::preview::{Preview, picture};
use crate::ide::settings::{self, Given, Settings};
use crate::ide::{actions, cursor, directives, inlays, lenses, outline, tokens, typing};
use crate::puzzle::Mode;
use crate::puzzles;

/// A hover has something to say without the search, so it hardly waits.
const HOVER_TIMEOUT: Duration = Duration::from_millis(3);
/// How long the first answers wait for the editor to say whether someone is playing.
const CONFIGURATION_TIMEOUT: Duration = Duration::from_millis(250);

pub struct Server {
    session: Arc<Session>,
}

pub fn service(session: Arc<Session>) -> LspService<Server> {
    let (service, _) = LspService::build(|_| Server { session })
        .custom_method(ext::PREVIEW, Server::preview)
        .custom_method(ext::CELL, Server::cell)
        .custom_method(ext::CELLS, Server::cells)
        .custom_method(ext::DESCRIBE, Server::describe)
        .custom_method(ext::OVERFLOW, Server::overflow)
        .custom_method(ext::CHECK_OPTIONS, Server::check_options)
        .custom_method(ext::EXPORT_NAME, Server::export_name)
        .custom_method(ext::PICTURE, Server::picture)
        .custom_method("window/workDoneProgress/cancel", Server::cancel_progress)
        .finish();
    service
}

impl Server {
    async fn preview(&self, params: ext::PreviewParams) -> Result<Option<Preview>> {
        preview::preview(&self.session, params).await
    }

    async fn cell(&self, params: ext::CellParams) -> Result<Option<Range>> {
        Ok(preview::cell(&self.session, &params))
    }

    async fn cells(&self, params: ext::CellsParams) -> Result<Option<ext::Cells>> {
        Ok(preview::cells(&self.session, &params))
    }

    async fn describe(&self, params: ext::CellParams) -> Result<Option<Description>> {
        Ok(preview::describe(&self.session, &params))
    }

    async fn overflow(&self, params: ext::OverflowParams) -> Result<Vec<ext::Overflow>> {
        Ok(preview::overflow(&self.session, &params))
    }

    async fn check_options(&self, params: ext::CheckOptionsParams) -> Result<Option<String>> {
        preview::check_options(params)
    }

    async fn export_name(&self, params: ext::ExportNameParams) -> Result<String> {
        preview::export_name(&self.session, params).await
    }

    async fn picture(&self, params: ext::PictureParams) -> Result<Option<String>> {
        Ok(puzzles::language(&params.language).and_then(|language| picture(language, &params.text)))
    }

    async fn cancel_progress(&self, params: WorkDoneProgressCancelParams) {
        self.session.state.lock().commands.retain(|_, command| command.token != params.token);
    }

    fn client(&self) -> &client::Client {
        self.session.editor.client()
    }

    /// Answers about an open document as it is now.
    fn answer<T>(
        &self,
        uri: &Url,
        feature: impl FnOnce(Context) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.session.context(uri).and_then(feature))
    }

    async fn settle_at(&self, uri: &Url, position: Position, timeout: Duration) -> Option<Context> {
        let is_pending = |Context { snapshot, .. }: &Context| {
            let offset = from_proto::offset(snapshot, position);
            snapshot.analysis.section_at(offset).is_some_and(Section::is_pending)
        };
        self.session.settle(uri, timeout, is_pending).await
    }

    async fn pull_configuration(&self) {
        if !self.client().configuration {
            return;
        }
        let item = ConfigurationItem { scope_uri: None, section: Some(settings::SECTION.into()) };
        let params = ConfigurationParams { items: vec![item] };
        let answers = self.session.editor.request::<WorkspaceConfiguration>(params).await;
        let mut state = self.session.state.lock();
        match answers.as_deref() {
            Ok([answer @ Value::Object(_)]) => {
                state.configure(&Given::of(answer).unwrap_or_default());
            }
            _ => state.end_wait_for_settings(),
        }
    }
}

/// An editor that cannot be told to ask again gets its answer when the search ends.
fn timeout(can_refresh: bool) -> Duration {
    if can_refresh { TIMEOUT } else { Duration::MAX }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, wrapped: InitializeParams) -> Result<InitializeResult> {
        let params = wrapped.initialization_options.unwrap_or_default();
        let params: client::InitializeParams = serde_json::from_value(params).unwrap_or_default();
        let Session { host, editor, state } = &*self.session;
        editor.introduce(params.client());
        if let Some(process_id) = params.process_id.0 {
            host.exit_with(process_id);
        }
        let mut state = state.lock();
        state.scan.folders = params.folders();
        state.configured_by = Duration::ZERO;
        if let Some(given) = Given::of(&params.initialization_options) {
            state.unshown_complaints = state.settings.apply(&given, &Settings::default());
            state.initial_settings = state.settings.clone();
        } else if self.client().configuration {
            state.configured_by = host.now() + CONFIGURATION_TIMEOUT;
        }
        let server_info = ServerInfo {
            name: env!("CARGO_PKG_NAME").into(),
            version: Some(env!("CARGO_PKG_VERSION").into()),
        };
        let capabilities = capabilities::of_server(self.client());
        Ok(InitializeResult { capabilities, server_info: Some(server_info) })
    }

    async fn initialized(&self, _: InitializedParams) {
        let Session { host, editor, state } = &*self.session;
        for complaint in std::mem::take(&mut state.lock().unshown_complaints) {
            editor.show(MessageType::WARNING, &complaint);
        }
        let registrations = capabilities::registrations(self.client());
        if !registrations.is_empty() {
            editor.tell::<RegisterCapability>(RegistrationParams { registrations });
        }
        host.watch(Watch::Folders(state.lock().scan.folders.clone()));
        self.pull_configuration().await;
    }

    async fn shutdown(&self) -> Result<()> {
        let mut state = self.session.state.lock();
        state.documents.clear();
        state.commands.clear();
        state.changes.send_replace(());
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        match Given::of(&params.settings) {
            Some(given) => self.session.state.lock().configure(&given),
            // An empty notification is a call to fetch them.
            None => self.pull_configuration().await,
        }
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let WorkspaceFoldersChangeEvent { added, removed } = params.event;
        let folders = &mut self.session.state.lock().scan.folders;
        let is_same = |a: &Url, b: &Url| {
            uri::shown(a).trim_end_matches('/') == uri::shown(b).trim_end_matches('/')
        };
        folders.retain(|folder| !removed.iter().any(|gone| is_same(&gone.uri, folder)));
        folders.extend(added.into_iter().map(|folder| folder.uri));
        self.session.host.watch(Watch::Folders(folders.clone()));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        for change in params.changes {
            self.session.host.watch(Watch::File(change.uri));
        }
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.session.state.lock().open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        let (key, mut state) = (Key::of(&uri), self.session.state.lock());
        if let Some(document) = state.documents.get_mut(&key) {
            document.edit(version, params.content_changes, self.client().unit);
            state.edited(key);
        }
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.session.host.watch(Watch::File(params.text_document.uri));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.session.state.lock().close(&Key::of(&params.text_document.uri));
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        let context = self.settle_at(&text_document.uri, position, HOVER_TIMEOUT).await;
        let Some(Context { snapshot, settings, .. }) = context else { return Ok(None) };
        let offset = from_proto::offset(&snapshot, position);
        let hover = directives::hover(&snapshot.analysis, offset)
            .or_else(|| cursor::hover(&snapshot.analysis, offset, settings.mode));
        Ok(hover.map(|hover| to_proto::hover(&snapshot, hover, self.client())))
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        self.answer(&text_document.uri, |Context { snapshot, .. }| {
            let offset = from_proto::offset(&snapshot, position);
            Some(to_proto::completions(
                &snapshot,
                directives::completions(&snapshot.analysis, offset)?,
            ))
        })
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let InlayHintParams { text_document, range, .. } = params;
        let is_pending = |Context { snapshot, focus, .. }: &Context| {
            inlays::are_pending(&snapshot.analysis, from_proto::span(snapshot, range), *focus)
        };
        let timeout = timeout(self.client().refresh_inlays);
        let context = self.session.settle(&text_document.uri, timeout, is_pending).await;
        let Some(Context { snapshot, settings, focus, .. }) = context else { return Ok(None) };
        let span = from_proto::span(&snapshot, range);
        let labels = inlays::labels(&snapshot.analysis, span, focus, &settings);
        Ok(Some(to_proto::inlay_hints(&snapshot, labels, range, self.client())))
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let is_pending = |Context { snapshot, settings, focus, .. }: &Context| {
            settings.mode == Mode::Author && lenses::are_pending(&snapshot.analysis, *focus)
        };
        let (uri, can_refresh) = (&params.text_document.uri, self.client().refresh_lenses);
        while let Some(context) = self.session.settle(uri, timeout(can_refresh), is_pending).await {
            // An edit ended the wait, and this editor would keep "searching…".
            if !can_refresh && is_pending(&context) {
                continue;
            }
            let Context { snapshot, settings, focus, .. } = context;
            let lenses = lenses::lenses(&snapshot.analysis, focus, &settings);
            return Ok(Some(lenses.into_iter().map(|it| to_proto::lens(&snapshot, it)).collect()));
        }
        Ok(None)
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let CodeActionParams { text_document: TextDocumentIdentifier { uri }, range, .. } = &params;
        if uri::is_revision(uri) {
            return Ok(Some(Vec::new()));
        }
        let context = self.settle_at(uri, range.start, TIMEOUT).await;
        let Some(Context { snapshot, settings, marks, .. }) = context else { return Ok(None) };
        let asks_for = |kind: &str| {
            params.context.only.iter().flatten().any(|it| it.as_str().starts_with(kind))
        };
        let cursor = actions::Cursor {
            is_brief: self.client().own_commands && !asks_for("refactor") && !asks_for("source"),
            span: from_proto::span(&snapshot, *range),
            index: &snapshot.index,
            marks: &marks,
            is_saved: self.session.host.is_file(uri),
        };
        let mut actions = actions::at(&snapshot.analysis, &cursor, settings.mode);
        if asks_for("source") && !self.session.host.is_excluded(uri) {
            actions.extend(actions::fix_all(&snapshot.analysis));
        }
        Ok(Some(to_proto::code_actions(&snapshot, actions, &params, self.client())))
    }

    /// Every action is whole already, but Neovim and Helix resolve it all the same.
    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        Ok(action)
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        Ok(serde_json::to_value(commands::execute(&self.session, params).await?).ok())
    }

    async fn document_highlight(
        &self,
        params: DocumentHighlightParams,
    ) -> Result<Option<Vec<DocumentHighlight>>> {
        let TextDocumentPositionParams { text_document, position } =
            params.text_document_position_params;
        self.answer(&text_document.uri, |Context { snapshot, .. }| {
            let offset = from_proto::offset(&snapshot, position);
            let spans = cursor::highlights(&snapshot.analysis, offset)?;
            Some(spans.into_iter().map(|span| to_proto::highlight(&snapshot, span)).collect())
        })
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        self.answer(&params.text_document.uri, |Context { snapshot, settings, focus, .. }| {
            let outline = outline::outline(&snapshot.analysis, focus, settings.mode);
            Some(to_proto::symbols(&snapshot, outline, self.client()))
        })
    }

    async fn symbol(
        &self,
        params: WorkspaceSymbolParams,
    ) -> Result<Option<Vec<SymbolInformation>>> {
        Ok(Some(self.session.titles(&params.query).await))
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.answer(&params.text_document.uri, |Context { snapshot, settings, focus, .. }| {
            let outline = outline::outline(&snapshot.analysis, focus, settings.mode);
            Some(to_proto::folding_ranges(&snapshot, outline))
        })
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.answer(&params.text_document.uri, |Context { snapshot, .. }| {
            let is_excluded = self.session.host.is_excluded(&snapshot.uri);
            let edits = if is_excluded { Vec::new() } else { snapshot.analysis.formatting() };
            Some(to_proto::text_edits(&snapshot, edits))
        })
    }

    async fn on_type_formatting(
        &self,
        params: DocumentOnTypeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        self.answer(&text_document.uri, |Context { snapshot, .. }| {
            let caret = from_proto::offset(&snapshot, position);
            let edit = typing::overtype(&snapshot.analysis, caret, &params.ch)?;
            Some(to_proto::text_edits(&snapshot, vec![edit]))
        })
    }

    async fn semantic_tokens_full(
        &self,
        params: SemanticTokensParams,
    ) -> Result<Option<SemanticTokensResult>> {
        self.answer(&params.text_document.uri, |Context { snapshot, .. }| {
            let tokens = tokens::all(&snapshot.analysis)?;
            Some(to_proto::semantic_tokens(&snapshot, tokens, &Legend::of(self.client())).into())
        })
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.answer(&params.text_document.uri, |Context { snapshot, .. }| {
            let span = from_proto::span(&snapshot, params.range);
            let tokens = tokens::within(&snapshot.analysis, span);
            Some(to_proto::semantic_tokens(&snapshot, tokens, &Legend::of(self.client())).into())
        })
    }
}
