//! An editor's side of the protocol, over the real command's standard streams.

use std::collections::HashMap;
use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request, Response};
use serde_json::{Value, json};

use crate::Project;

pub struct Editor {
    pub project: Project,
    server: Child,
    output: BufReader<ChildStdout>,
    texts: HashMap<String, String>,
    /// The last that were published for each URI.
    diagnostics: HashMap<String, Value>,
    version: i32,
}

impl Editor {
    pub fn uninitialized() -> Editor {
        let project = Project::new();
        let mut command = project.process("lsp --stdio");
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let (texts, diagnostics) = Default::default();
        Editor { project, server, output, texts, diagnostics, version: 0 }
    }

    pub fn new() -> Editor {
        let mut editor = Editor::uninitialized();
        let able = json!({
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
            "signatureHelp": {
                "signatureInformation": { "parameterInformation": { "labelOffsetSupport": true } },
            },
        });
        editor.request("initialize", json!({ "capabilities": { "textDocument": able } }));
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let root = self.project.path("").canonicalize().unwrap();
        amdcc_diagnostics::file_uri(root.join(name).to_str().unwrap().as_bytes())
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    pub fn respond_to(&mut self, method: &str, params: Value) -> Response {
        self.send(Request::new(1.into(), method.to_owned(), params).into());
        loop {
            match Message::read(&mut self.output).unwrap().expect("the server is still there") {
                Message::Response(response) => return response,
                Message::Notification(Notification { params, .. }) => {
                    let uri = params["uri"].as_str().unwrap().to_owned();
                    self.diagnostics.insert(uri, params["diagnostics"].clone());
                }
                Message::Request(request) => panic!("the server asks for {}", request.method),
            }
        }
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let response = self.respond_to(method, params.clone());
        assert!(response.error.is_none(), "{method} {params}: {response:?}");
        response.result.unwrap_or_default()
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({ "uri": self.uri(name), "languageId": "opencl", "version": 0, "text": text });
        self.texts.insert(name.to_owned(), text.to_owned());
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// A null `range` is the whole text. [`at`](Self::at) goes on using the text that was opened.
    pub fn edit(&mut self, name: &str, range: &Value, text: &str) {
        self.version += 1;
        let document = json!({ "uri": self.uri(name), "version": self.version });
        let changes = json!([{ "range": range, "text": text }]);
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        // The server answers in order, so by this answer it has published everything.
        self.respond_to("$/wait", Value::Null);
        self.diagnostics[&self.uri(name)].as_array().unwrap().clone()
    }

    pub fn codes(&mut self, name: &str) -> Vec<String> {
        self.diagnostics(name).iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
    }

    /// The position of the `|` in `context`, which is the first such text of the document.
    #[track_caller]
    pub fn at(&self, name: &str, context: &str) -> Value {
        let text = &self.texts[name];
        let start = text.find(&context.replacen('|', "", 1)).expect("the text has the context");
        end_of(&text[..start + context.find('|').unwrap()])
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, name: &str, position: Value) -> Value {
        let params = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": position,
            "range": { "start": position, "end": position },
            "context": { "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
        });
        self.request(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub fn ask_at(&mut self, method: &str, name: &str, context: &str) -> Value {
        self.ask(method, name, self.at(name, context))
    }

    pub fn exit(mut self) -> i32 {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code().unwrap()
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }
}

pub fn end_of(text: &str) -> Value {
    let last_line = text.rsplit('\n').next().unwrap();
    json!({ "line": text.matches('\n').count(), "character": last_line.encode_utf16().count() })
}
