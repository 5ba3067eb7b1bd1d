//! Turns the TOML tables into Rust statics, so that the compiler parses nothing when it starts.

mod builtin_row;
mod builtins;
mod emit;
mod extensions;
mod features;
mod library;
mod pool;
mod processors;
mod prototype;
mod template;
mod types;
mod values;

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=builtins.def.toml");
    println!("cargo::rerun-if-changed=tables");
    let processors: processors::Table = read("tables/processors.toml")?;
    let features = features::Features::new(&processors.features)?;
    let extensions: extensions::Table = read("tables/extensions.toml")?;
    let mut text = pool::Text::default();
    let mut types = types::Types::default();

    write("features.rs", features.generate())?;
    write("processors.rs", processors.generate(&features)?)?;
    write("extensions.rs", extensions.generate(&features)?)?;
    write("builtins.rs", builtins::generate(&features, &mut types, &mut text)?)?;
    write("library.rs", library::generate(&extensions, &mut types, &mut text)?)?;
    write("types.rs", types.generate())?;
    write("text.txt", text.finish())
}

fn read<T: DeserializeOwned>(path: &str) -> Result<T> {
    let parse = || anyhow::Ok(toml::from_str(&fs::read_to_string(path)?)?);
    parse().with_context(|| format!("in {path}"))
}

fn write(name: &str, contents: String) -> Result<()> {
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), contents)?)
}
