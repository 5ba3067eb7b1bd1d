//! Reads messages and answers them, one at a time.

use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeConfiguration, DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument,
    DidOpenTextDocument, DidSaveTextDocument, Exit, Notification as Notice, PublishDiagnostics,
    ShowMessage,
};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, GotoDeclaration, GotoDefinition,
    HoverRequest, Initialize, Request as Question, Shutdown, SignatureHelpRequest,
};
use lsp_types::{
    Diagnostic, GotoDefinitionParams, GotoDefinitionResponse, MessageType,
    PublishDiagnosticsParams, ShowMessageParams, TextDocumentPositionParams, TextDocumentSyncKind,
    Uri,
};
use serde_json::{Value, json};

use crate::client::Client;
use crate::documents::{Documents, path_of};
use crate::view::View;
use crate::{Compiler, completion, diagnostics, hover, signature_help, symbols};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    AfterShutdown,
    WithoutShutdown,
}

#[derive(Clone, Copy)]
enum State {
    Starting,
    Running(Client),
    ShutDown,
}

struct Server<'a> {
    compiler: &'a mut dyn Compiler,
    state: State,
    documents: Documents,
    outbox: Vec<Message>,
}

type Answer = Result<Value, (ErrorCode, String)>;

/// Serves one editor until it says `exit` or closes `input`. It needs as much stack as a check does.
///
/// # Errors
///
/// When a stream fails.
pub fn serve(
    mut input: impl BufRead,
    mut output: impl Write,
    compiler: &mut dyn Compiler,
) -> io::Result<Ending> {
    let mut server = Server {
        compiler,
        state: State::Starting,
        documents: Documents::default(),
        outbox: Vec::new(),
    };
    while let Some(message) = Message::read(&mut input).transpose() {
        match message {
            Ok(Message::Notification(notice)) if notice.method == Exit::METHOD => break,
            Ok(Message::Notification(notice)) => drop(survive(|| server.notice(notice))),
            Ok(Message::Request(request)) => server.respond(request),
            Ok(Message::Response(_)) => {}
            Err(error) if error.kind() == io::ErrorKind::InvalidData => server.tell_of_garbled(),
            Err(error) => return Err(error),
        }
        server.outbox.drain(..).try_for_each(|message| message.write(&mut output))?;
    }
    let is_shut_down = matches!(server.state, State::ShutDown);
    Ok(if is_shut_down { Ending::AfterShutdown } else { Ending::WithoutShutdown })
}

/// A bug costs one answer, and not the session. The panic's message goes to standard error.
fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

impl Server<'_> {
    fn respond(&mut self, Request { id, method, params }: Request) {
        let answer = survive(|| self.request(&method, params));
        let bug = || Err((ErrorCode::InternalError, "this is a bug in amdcc".to_owned()));
        self.outbox.push(Message::Response(match answer.unwrap_or_else(bug) {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }));
    }

    fn request(&mut self, method: &str, params: Value) -> Answer {
        match (self.state, method) {
            (State::Starting, Initialize::METHOD) => {
                self.state = State::Running(Client::new(&params));
                Ok(introduction())
            }
            (State::Starting, _) => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".to_owned()))
            }
            (State::ShutDown, _) | (_, Initialize::METHOD) => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            (_, Shutdown::METHOD) => {
                self.state = State::ShutDown;
                Ok(Value::Null)
            }
            (State::Running(client), _) => self.question(client, method, params),
        }
    }

    fn question(&mut self, client: Client, method: &str, params: Value) -> Answer {
        match method {
            HoverRequest::METHOD => answer::<HoverRequest>(params, |it| {
                let (view, offset) = self.view_at(&it.text_document_position_params)?;
                hover::hover(view, offset, client)
            }),
            Completion::METHOD => answer::<Completion>(params, |it| {
                let (view, offset) = self.view_at(&it.text_document_position)?;
                Some(completion::complete(view, offset).into())
            }),
            SignatureHelpRequest::METHOD => answer::<SignatureHelpRequest>(params, |it| {
                let (view, offset) = self.view_at(&it.text_document_position_params)?;
                signature_help::help(view, offset, client)
            }),
            GotoDefinition::METHOD | GotoDeclaration::METHOD => {
                answer::<GotoDefinition>(params, |it| self.definition(&it))
            }
            DocumentSymbolRequest::METHOD => answer::<DocumentSymbolRequest>(params, |it| {
                let uri = it.text_document.uri;
                Some(symbols::symbols(self.documents.view(&uri, self.compiler)?, &uri, client))
            }),
            CodeActionRequest::METHOD => answer::<CodeActionRequest>(params, |it| {
                diagnostics::quick_fixes(&self.documents, &it)
            }),
            _ => Err((ErrorCode::MethodNotFound, format!("amdcc does not answer `{method}`"))),
        }
    }

    fn definition(&mut self, params: &GotoDefinitionParams) -> Option<GotoDefinitionResponse> {
        let (view, offset) = self.view_at(&params.text_document_position_params)?;
        let (path, range) = view.definition(offset)?;
        Some(lsp_types::Location::new(self.documents.uri_of(&path)?, range).into())
    }

    fn view_at(&mut self, at: &TextDocumentPositionParams) -> Option<(&View, usize)> {
        let view = self.documents.view(&at.text_document.uri, self.compiler)?;
        Some((view, view.text.offset(at.position)))
    }

    /// A notification has no answer, so one that is malformed or out of turn is dropped.
    fn notice(&mut self, Notification { method, params }: Notification) -> Option<()> {
        let State::Running(_) = self.state else { return None };
        let changed = match method.as_str() {
            DidOpenTextDocument::METHOD => {
                self.documents.open(read::<DidOpenTextDocument>(params)?.text_document)
            }
            DidChangeTextDocument::METHOD => {
                self.documents.change(read::<DidChangeTextDocument>(params)?)?
            }
            DidCloseTextDocument::METHOD => {
                self.close(read::<DidCloseTextDocument>(params)?.text_document.uri)
            }
            // Any file may have changed on disk, the flags' too.
            DidSaveTextDocument::METHOD
            | DidChangeWatchedFiles::METHOD
            | DidChangeConfiguration::METHOD => {
                self.documents.paths().iter().for_each(|path| self.check(path));
                return Some(());
            }
            _ => return None,
        };
        self.documents.affected_by(&changed).iter().for_each(|path| self.check(path));
        Some(())
    }

    fn close(&mut self, uri: Uri) -> PathBuf {
        let path = path_of(&uri);
        self.documents.close(&path);
        self.publish(uri, Vec::new(), None);
        path
    }

    fn check(&mut self, path: &Path) {
        self.documents.check(path, self.compiler);
        if let Some(document) = self.documents.get(path) {
            let found = diagnostics::of_document(&self.documents, document);
            self.publish(document.uri.clone(), found, Some(document.version));
        }
    }

    fn tell_of_garbled(&mut self) {
        let message = "amdcc dropped a message that is not valid JSON-RPC in UTF-8".to_owned();
        let params = ShowMessageParams { typ: MessageType::WARNING, message };
        self.outbox.push(Notification::new(ShowMessage::METHOD.to_owned(), params).into());
    }

    fn publish(&mut self, uri: Uri, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        let params = PublishDiagnosticsParams { uri, diagnostics, version };
        self.outbox.push(Notification::new(PublishDiagnostics::METHOD.to_owned(), params).into());
    }
}

fn answer<Q: Question>(params: Value, work: impl FnOnce(Q::Params) -> Q::Result) -> Answer {
    let params = serde_json::from_value(params);
    Ok(json!(work(params.map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?)))
}

fn read<N: Notice>(params: Value) -> Option<N::Params> {
    serde_json::from_value(params).ok()
}

fn introduction() -> Value {
    json!({
        "serverInfo": { "name": "amdcc", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {
                "openClose": true,
                "change": TextDocumentSyncKind::INCREMENTAL,
                "save": true,
            },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "completionProvider": { "triggerCharacters": [".", ">"] },
            "declarationProvider": true,
            "definitionProvider": true,
            "documentSymbolProvider": true,
            "hoverProvider": true,
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
        },
    })
}
