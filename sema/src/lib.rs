//! Internal to amdcc: types, constants and the checks that build the typed tree.
#![allow(dead_code, unused_imports)]

mod evaluate;
pub mod tree;
pub mod types;

pub mod environment;
