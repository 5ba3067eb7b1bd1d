//! What the editor says that it can show.

use lsp_types::{MarkupContent, MarkupKind};
use serde_json::Value;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Client {
    reads_markdown: bool,
    pub nests_symbols: bool,
    pub takes_label_offsets: bool,
}

impl Client {
    /// Only these few parameters of `initialize` are read, so that no other can be in the way.
    pub fn new(parameters: &Value) -> Client {
        let own = &parameters["capabilities"]["textDocument"];
        let formats = own["hover"]["contentFormat"].as_array();
        let signatures = &own["signatureHelp"]["signatureInformation"];
        Client {
            reads_markdown: formats.is_none_or(|formats| formats.contains(&"markdown".into())),
            nests_symbols: own["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            takes_label_offsets: signatures["parameterInformation"]["labelOffsetSupport"] == true,
        }
    }

    pub fn markup(self, page: String) -> MarkupContent {
        match self.reads_markdown {
            true => MarkupContent { kind: MarkupKind::Markdown, value: page },
            false => MarkupContent {
                kind: MarkupKind::PlainText,
                value: amdcc_explain::plain_text(&page),
            },
        }
    }
}
