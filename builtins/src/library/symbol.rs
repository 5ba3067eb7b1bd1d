//! What a library function's symbol says about it.

/// `_Z3maxDv4_jS_`, `__ocml_fmax_f32` and `__ockl_clz_u32` are `max`, `fmax` and `clz`.
pub struct Symbol<'a> {
    /// All of a symbol that has none of those forms.
    pub name: &'a str,
    /// In their mangled form, such as `Dv4_jS_`.
    pub parameters: &'a str,
}

impl Symbol<'_> {
    pub fn parse(symbol: &str) -> Symbol<'_> {
        let mangled = symbol.strip_prefix("_Z").and_then(counted);
        let (name, parameters) = mangled.or_else(|| rocm(symbol)).unwrap_or((symbol, ""));
        Symbol { name, parameters }
    }

    /// Whether the first parameter is, holds or points to signed integers.
    pub fn is_signed(&self) -> bool {
        self.first_type().1.starts_with(['a', 'c', 's', 'i', 'l', 'x'])
    }

    /// The size in memory of what the first parameter points to.
    pub fn pointee_bytes(&self) -> Option<u64> {
        let (lanes, element) = self.first_type();
        let bytes = match element.as_bytes() {
            [b'a' | b'c' | b'h', ..] => 1,
            [b's' | b't', ..] | [b'D', b'h', ..] => 2,
            [b'i' | b'j' | b'f', ..] => 4,
            [b'l' | b'm' | b'd', ..] => 8,
            _ => return None,
        };
        Some(bytes * u64::from(lanes).next_power_of_two())
    }

    /// The first parameter's lanes, and the parameters from its element type on.
    fn first_type(&self) -> (u8, &str) {
        let mut rest = self.parameters.trim_start_matches(['P', 'V', 'K']);
        while let Some((_qualifier, after)) = rest.strip_prefix('U').and_then(counted) {
            rest = after.trim_start_matches(['V', 'K']);
        }
        let vector = rest.strip_prefix("Dv").and_then(|rest| rest.split_once('_'));
        vector.and_then(|(lanes, rest)| Some((lanes.parse().ok()?, rest))).unwrap_or((1, rest))
    }
}

/// Splits off a name that follows its length.
fn counted(text: &str) -> Option<(&str, &str)> {
    let (length, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    rest.split_at_checked(length.parse().ok()?)
}

/// Most of ROCm's names end in a type.
fn rocm(symbol: &str) -> Option<(&str, &str)> {
    let name = symbol.strip_prefix("__ocml_").or(symbol.strip_prefix("__ockl_"))?;
    Some(match name.rsplit_once('_') {
        Some((name, "i32" | "i64")) => (name, "i"),
        Some((name, "u8" | "u16" | "u32" | "u64" | "f16" | "2f16" | "f32" | "f64")) => (name, ""),
        _ => (name, ""),
    })
}
