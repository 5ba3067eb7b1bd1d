//! The pieces of Rust source that the generated files share.

use heck::ToUpperCamelCase;

/// `static NAME: [ELEMENT; N] = [ITEMS];`
pub fn array(name: &str, element: &str, items: &[String]) -> String {
    format!("static {name}: [{element}; {}] = [\n{}\n];\n", items.len(), items.join(",\n"))
}

/// An enum with one variant for each name, and its `ALL` list in the same order.
pub fn enumeration(name: &str, doc: &str, members: &[&str]) -> String {
    let declare = |member: &&str| format!("/// `{member}`\n{},\n", variant(member));
    let variants: String = members.iter().map(declare).collect();
    let all: String = members.iter().map(|member| format!("Self::{},", variant(member))).collect();
    format!(
        "/// {doc}\n#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\n\
         pub enum {name} {{\n{variants}}}\n\
         impl {name} {{ pub const ALL: &[Self] = &[{all}]; }}\n"
    )
}

/// The variant for a name in a table: `gfx9-insts` is `Gfx9Insts`, `16-bit-insts` `Has16BitInsts`.
fn variant(name: &str) -> String {
    let prefix = if name.starts_with(|first: char| first.is_ascii_digit()) { "Has" } else { "" };
    format!("{prefix}{}", name.to_upper_camel_case())
}

/// `Some(CODE)` or `None`.
pub fn option(code: Option<String>) -> String {
    code.map_or_else(|| "None".to_owned(), |code| format!("Some({code})"))
}

/// `Some(ENUMERATION::VARIANT)` or `None`.
pub fn optional_variant(enumeration: &str, variant: Option<&str>) -> String {
    option(variant.map(|variant| format!("{enumeration}::{variant}")))
}

/// `static INDEX`, the perfect hash from each of these distinct names to its position.
pub fn name_index<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let hash = phf_generator::generate_hash(&Vec::from_iter(names.map(String::as_str)));
    format!(
        "static INDEX: NameIndex = NameIndex {{ key: {}, displacements: &{:?}, rows: &{:?} }};\n",
        hash.key, hash.disps, hash.map
    )
}
