//! Reads each `--arg` as the parameter that it is for.

use amdcc_sim::{Argument, Kernel, Parameter, ParameterKind, Space, ValueType};

use super::buffer::{self, Buffer, Contents, Fate};
use super::element::Element;
use super::{array, image};
use crate::command::inputs::same_file;
use crate::messages::{ArgumentCount, BadArgument};
use crate::{Error, kernel};

pub(super) struct Arguments {
    pub values: Vec<Argument>,
    pub buffers: Vec<Buffer>,
}

/// A long list is cut to this many characters in a message.
const MOST_QUOTED: usize = 60;

impl Arguments {
    /// `input` is the file that the kernel came from.
    pub fn read(kernel: &Kernel, texts: &[String], input: &str) -> Result<Arguments, Error> {
        let count = kernel.parameters.len();
        if texts.len() != count {
            let expected = format!("{count} argument{}", if count == 1 { "" } else { "s" });
            let message =
                ArgumentCount { kernel: kernel::name(kernel), expected, given: texts.len() };
            return Err(with_signature(Error::new(message), kernel));
        }
        let mut arguments = Arguments { values: Vec::new(), buffers: Vec::new() };
        for (index, (text, parameter)) in texts.iter().zip(&kernel.parameters).enumerate() {
            let added = arguments.add(text, parameter, input);
            added.map_err(|reason| wrong(kernel, index, text, reason))?;
        }
        Ok(arguments)
    }

    fn add(&mut self, text: &str, parameter: &Parameter, input: &str) -> Result<(), String> {
        let (value, contents) = parse(text, parameter.kind)?;
        if let Some(contents) = contents {
            self.check_output(&contents, input)?;
            let index = self.values.len();
            let name = parameter.name.as_ref().map(|name| name.escape_debug().to_string());
            let name = name.unwrap_or_else(|| format!("arg{}", index + 1));
            self.buffers.push(Buffer { index, name, contents });
        }
        self.values.push(value);
        Ok(())
    }

    fn check_output(&self, contents: &Contents, input: &str) -> Result<(), String> {
        let file = |contents: &Contents| match &contents.fate {
            Fate::Saved(destination) => std::path::absolute(destination.file()?).ok(),
            Fate::Dropped | Fate::Printed(_) => None,
        };
        let Some(own) = file(contents) else { return Ok(()) };
        match self.buffers.iter().find(|other| file(&other.contents).as_ref() == Some(&own)) {
            Some(other) => Err(format!("`{}` is saved to the same file", other.name)),
            None if same_file(&own, input) => Err(format!("it would overwrite `{input}`")),
            None => Ok(()),
        }
    }
}

pub(super) fn wrong(kernel: &Kernel, index: usize, text: &str, reason: String) -> Error {
    let name = kernel.parameters[index].name.as_ref().map(|name| format!(", `{name}`"));
    let parameter = format!("parameter {}{}", index + 1, name.unwrap_or_default());
    let text = match text.char_indices().nth(MOST_QUOTED) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    };
    with_signature(Error::new(BadArgument { text, parameter, reason }), kernel)
}

fn with_signature(error: Error, kernel: &Kernel) -> Error {
    error.with_help(format!("the kernel is `{}`", kernel::signature(kernel)))
}

fn parse(text: &str, kind: ParameterKind) -> Result<(Argument, Option<Contents>), String> {
    Ok(match kind {
        ParameterKind::Value { size, ty } => {
            (Argument::Value(value(text, size as usize, ty)?), None)
        }
        ParameterKind::Pointer { .. } if text == "null" => (Argument::Null, None),
        ParameterKind::Pointer { space: Space::Local, .. } => {
            let bytes = text.strip_prefix("local:").and_then(|bytes| bytes.parse().ok());
            (Argument::Local(bytes.ok_or("work-group memory is given as `local:BYTES`")?), None)
        }
        ParameterKind::Pointer { element, .. } => {
            let (bytes, contents) = buffer::parse(text, element.map(Element::from))?;
            (Argument::Buffer(bytes), Some(contents))
        }
        ParameterKind::Image => {
            let (image, contents) = image::parse(text)?;
            (Argument::Image(image), Some(contents))
        }
        ParameterKind::Sampler => (Argument::Sampler(image::sampler(text)?), None),
    })
}

fn value(text: &str, size: usize, ty: Option<ValueType>) -> Result<Vec<u8>, String> {
    let element = ty.map(Element::from);
    if let Some(path) = text.strip_prefix("value:") {
        let (bytes, _) = array::read(path, element)?;
        if bytes.len() != size {
            return Err(format!("its type has {size} bytes, and `{path}` has {}", bytes.len()));
        }
        return Ok(bytes);
    }
    let element = element.ok_or(format!("give its {size} bytes as `value:FILE`"))?;
    if text.contains([':', '[']) || text == "null" {
        return Err("it is passed by value, so give numbers or `value:FILE`".to_owned());
    }
    let mut bytes = element.parse_list(text)?;
    if bytes.len() != element.size() {
        let given = element.scalars(&bytes).count();
        return Err(format!("there are {given} numbers, and its type has {}", element.lanes));
    }
    bytes.resize(size, 0);
    Ok(bytes)
}
