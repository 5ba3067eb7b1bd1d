//! Reads the tables' spelling of types, such as `const global float4*`, and numbers the types.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use heck::ToUpperCamelCase;

use crate::pool::Pool;

pub const ADDRESS_SPACES: [&str; 6] =
    ["private", "global", "constant", "local", "generic", "buffer"];

const SCALARS: [(&str, &str); 17] = [
    ("bool", "Bool"),
    ("char", "Char"),
    ("uchar", "UChar"),
    ("short", "Short"),
    ("ushort", "UShort"),
    ("int", "Int"),
    ("uint", "UInt"),
    ("long", "Long"),
    ("ulong", "ULong"),
    ("longlong", "LongLong"),
    ("ulonglong", "ULongLong"),
    ("half", "Half"),
    ("float16_t", "Float16"),
    ("bfloat16_t", "BFloat16"),
    ("float", "Float"),
    ("double", "Double"),
    ("long_double", "LongDouble"),
];

/// The elements of `vector_size` vectors, which are spelled as in `v4f32`.
const ELEMENTS: [(&str, &str); 10] = [
    ("i16", "short"),
    ("u16", "ushort"),
    ("i32", "int"),
    ("u32", "uint"),
    ("u64", "ulong"),
    ("half", "half"),
    ("f16", "float16_t"),
    ("bf16", "bfloat16_t"),
    ("f32", "float"),
    ("f64", "double"),
];

const NAMED: [&str; 7] = [
    "ndrange_t",
    "size_t",
    "ptrdiff_t",
    "cl_mem_fence_flags",
    "memory_order",
    "memory_scope",
    "atomic_flag",
];

#[derive(Default)]
pub struct Types {
    pool: Pool,
    by_spelling: HashMap<String, String>,
}

impl Types {
    /// The `TypeId` of the type with this spelling.
    pub fn id(&mut self, spelling: &str) -> Result<String> {
        if let Some(id) = self.by_spelling.get(spelling) {
            return Ok(id.clone());
        }
        let code = self.parse(spelling.trim()).with_context(|| format!("in type `{spelling}`"))?;
        let id = format!("TypeId({})", self.pool.index(code));
        self.by_spelling.insert(spelling.to_owned(), id.clone());
        Ok(id)
    }

    pub fn generate(&self) -> String {
        self.pool.generate("TYPES", "Type")
    }

    fn parse(&mut self, spelling: &str) -> Result<String> {
        let words: Vec<_> = spelling.trim_end_matches('*').split_whitespace().collect();
        match words[..] {
            [ref qualifiers @ .., pointee] if spelling.matches('*').count() == 1 => {
                self.pointer(qualifiers, pointee)
            }
            [access @ ("read_only" | "write_only" | "read_write"), image] => Ok(format!(
                "Type::Image(ImageKind::{}, ImageAccess::{})",
                image.trim_end_matches("_t").to_upper_camel_case(),
                access.to_upper_camel_case()
            )),
            [word] if word == spelling => single_word(word).context("no type has this name"),
            _ => bail!("expected a type's name, an image or a pointer"),
        }
    }

    fn pointer(&mut self, qualifiers: &[&str], pointee: &str) -> Result<String> {
        let (mut is_const, mut is_volatile, mut space) = (false, false, None);
        for &word in qualifiers {
            match word {
                "const" => is_const = true,
                "volatile" => is_volatile = true,
                _ if space.is_none() && ADDRESS_SPACES.contains(&word) => space = Some(word),
                _ => bail!("unexpected qualifier `{word}`"),
            }
        }
        let named = |word: &str| format!("Some(AddressSpace::{})", word.to_upper_camel_case());
        let space = space.map_or("None".to_owned(), named);
        Ok(format!(
            "Type::Pointer(Pointer {{ pointee: {}, space: {space}, \
             is_const: {is_const}, is_volatile: {is_volatile} }})",
            self.id(pointee)?,
        ))
    }
}

pub fn is_type_name(word: &str) -> bool {
    single_word(word).is_some()
}

fn single_word(word: &str) -> Option<String> {
    let variant = match word {
        "void" => "Void".to_owned(),
        "sampler_t" => "Sampler".to_owned(),
        "event_t" => "Event".to_owned(),
        "clk_event_t" => "DeviceEvent".to_owned(),
        "queue_t" => "Queue".to_owned(),
        "reserve_id_t" => "ReserveId".to_owned(),
        "buffer_rsrc_t" => "BufferResource".to_owned(),
        "texture_t" => "Texture".to_owned(),
        _ if word.starts_with('v') => format!("GnuVector({})", gnu_element_and_lanes(&word[1..])?),
        _ if NAMED.contains(&word) => format!("Named(NamedType::{})", word.to_upper_camel_case()),
        _ => match word.split_once('_') {
            Some(("atomic", value)) => format!("Atomic({})", scalar(value)?),
            _ => match scalar(word) {
                Some(scalar) => format!("Scalar({scalar})"),
                None => format!("Vector({})", element_and_lanes(word)?),
            },
        },
    };
    Some(format!("Type::{variant}"))
}

fn scalar(word: &str) -> Option<String> {
    let (_, variant) = SCALARS.iter().find(|&&(name, _)| name == word)?;
    Some(format!("Scalar::{variant}"))
}

fn element_and_lanes(word: &str) -> Option<String> {
    let element = word.trim_end_matches(|last: char| last.is_ascii_digit());
    let lanes: u8 = word[element.len()..].parse().ok()?;
    Some(format!("{}, {lanes}", scalar(element)?))
}

fn gnu_element_and_lanes(word: &str) -> Option<String> {
    let element = word.trim_start_matches(|first: char| first.is_ascii_digit());
    let lanes: u8 = word[..word.len() - element.len()].parse().ok()?;
    let (_, name) = ELEMENTS.iter().find(|&&(short, _)| short == element)?;
    Some(format!("{}, {lanes}", scalar(name)?))
}
