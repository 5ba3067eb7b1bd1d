//! The parameters of the call that the cursor is in, which need not be complete.

use amdcc_explain::{Signature, builtin};
use amdcc_sema::index::Entity;
use amdcc_syntax::Punct;
use lsp_types::{
    Documentation, ParameterInformation, ParameterLabel, SignatureHelp, SignatureInformation,
};

use crate::client::Client;
use crate::names::Meaning;
use crate::view::View;

pub(crate) fn help(view: &View, offset: usize, client: Client) -> Option<SignatureHelp> {
    let (meaning, argument) = enclosing_call(view, offset)?;
    let signatures = view.signatures(meaning);
    let chosen = match meaning {
        Meaning::Declared(_, Entity::Function(id)) => view.function(id),
        _ => None,
    };
    // The library's table and the unit put the spaces of a type in different places.
    let letters = |signature: &Signature| signature.to_string().replace(' ', "");
    let is_chosen = |it: &Signature| chosen.as_ref().is_some_and(|own| letters(own) == letters(it));
    let active = (signatures.iter().position(is_chosen))
        .or_else(|| signatures.iter().position(|it| argument < it.parameters.len()))
        .unwrap_or(0);
    let parameters = &signatures.get(active)?.parameters;
    let takes_rest = parameters.last().is_some_and(|last| last.ends_with("..."));
    let parameter = if takes_rest { argument.min(parameters.len() - 1) } else { argument };
    Some(SignatureHelp {
        signatures: signatures.iter().map(|it| information(it, meaning, client)).collect(),
        active_signature: Some(active as u32),
        active_parameter: Some(parameter as u32),
    })
}

/// What the innermost open call calls, and how many arguments it has before the cursor.
fn enclosing_call(view: &View, offset: usize) -> Option<(Meaning<'_>, usize)> {
    let (mut token, mut commas) = (view.tokens_before(offset), 0);
    loop {
        token = token.checked_sub(1)?;
        let Some(punct) = view.punct(token) else { continue };
        match punct {
            Punct::CloseParen | Punct::CloseBracket | Punct::CloseBrace => {
                token = view.opening(token)?
            }
            Punct::Comma => commas += 1,
            Punct::OpenParen => match view.meaning(token.checked_sub(1)?) {
                Some(meaning) if is_callable(meaning) => return Some((meaning, commas)),
                _ => commas = 0,
            },
            Punct::OpenBracket => commas = 0,
            Punct::Semicolon | Punct::OpenBrace => return None,
            _ => {}
        }
    }
}

fn is_callable(meaning: Meaning) -> bool {
    match meaning {
        Meaning::Macro(definition) => definition.parameters.is_some(),
        Meaning::Declared(_, Entity::Function(_)) | Meaning::Builtin(_) | Meaning::Library(_) => {
            true
        }
        _ => false,
    }
}

fn information(signature: &Signature, meaning: Meaning, client: Client) -> SignatureInformation {
    let units = |text: &str| text.encode_utf16().count() as u32;
    let mut start = units(&signature.head) + units("(");
    let parameter = |text: &String| {
        let offsets = [start, start + units(text)];
        start = offsets[1] + units(", ");
        let label = match client.takes_label_offsets {
            true => ParameterLabel::LabelOffsets(offsets),
            false => ParameterLabel::Simple(text.clone()),
        };
        ParameterInformation { label, documentation: None }
    };
    let documentation = match meaning {
        Meaning::Builtin(it) => Some(Documentation::String(builtin::description(it))),
        _ => None,
    };
    SignatureInformation {
        label: signature.to_string(),
        documentation,
        parameters: Some(signature.parameters.iter().map(parameter).collect()),
        active_parameter: None,
    }
}
