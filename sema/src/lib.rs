//! Internal to amdcc: types, constants and the checks that build the typed tree.
