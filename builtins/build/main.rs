//! Turns the TOML tables into Rust statics, so that the compiler parses nothing when it starts.

mod emit;
mod extensions;
mod features;
mod processors;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=tables");
    let processors: processors::Table = read("tables/processors.toml")?;
    let features = features::Features::new(&processors.features)?;
    let extensions: extensions::Table = read("tables/extensions.toml")?;

    write("features.rs", features.generate())?;
    write("processors.rs", processors.generate(&features)?)?;
    write("extensions.rs", extensions.generate(&features)?)
}

fn read<T: DeserializeOwned>(path: impl AsRef<Path>) -> Result<T> {
    let parse = || anyhow::Ok(toml::from_str(&fs::read_to_string(&path)?)?);
    parse().with_context(|| format!("in {}", path.as_ref().display()))
}

fn write(name: &str, code: String) -> Result<()> {
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), code)?)
}
