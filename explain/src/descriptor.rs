//! A buffer descriptor or its flags, field by field, and what a processor does with it.

use amdcc_builtins::{
    Descriptor, DescriptorLayout, FieldName, FlagsVerdict, NamedField, Processor, Target,
};

use crate::{code_block, list};

/// A wider field is not shown in binary.
const MOST_BINARY_DIGITS: u32 = 8;

/// A 32-bit number as C writes it.
pub fn parse_word(text: &str) -> Option<u32> {
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    match (digits.strip_prefix("0x"), digits.strip_prefix("0b")) {
        (Some(digits), _) => u32::from_str_radix(digits, 16).ok(),
        (_, Some(digits)) => u32::from_str_radix(digits, 2).ok(),
        _ if digits.starts_with('0') => u32::from_str_radix(digits, 8).ok(),
        _ => digits.parse().ok(),
    }
}

/// `word` is the last argument of `make_buffer_rsrc`.
pub fn flags_page(word: u32, target: &Target) -> String {
    let (processor, layout) = (target.processor(), DescriptorLayout::of(target.processor()));
    let bits = layout.pack(0, 0, 1, word);
    let lowest = layout.pack(0, 0, 0, 1).trailing_zeros();
    let verdict = FlagsVerdict::of(processor, word, Some(0));
    let mut facts = problems(&verdict);
    if verdict.problems.is_empty() {
        facts.push(range_check(&layout.unpack(bits), "`num_records`"));
    } else if FlagsVerdict::of(processor, word, None).problems.is_empty() {
        facts.push("With a stride, for a structured buffer, this word is good.".to_owned());
    }
    let suits = |other| FlagsVerdict::of(other, word, Some(0)).problems.is_empty();
    facts.push(match Processor::describe(suits) {
        Some(processors) => format!("As the flags of a raw buffer it suits {processors}."),
        None => "As the flags of a raw buffer it suits no processor.".to_owned(),
    });
    let drawing = drawing(layout, bits, lowest);
    format!("The flags word {word:#010x} on {processor}:\n\n{drawing}\n{}", list(facts))
}

/// `words` are in the order of their registers, with the base first.
pub fn descriptor_page(words: [u32; 4], target: &Target) -> String {
    let (processor, layout) = (target.processor(), DescriptorLayout::of(target.processor()));
    let bits = words.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word));
    let descriptor = layout.unpack(bits);
    let mut facts = problems(&FlagsVerdict::of_descriptor(processor, bits));
    if descriptor.unbound().is_none() {
        facts.push(format!("The buffer starts at {:#x}.", descriptor.base));
        facts.push(range_check(&descriptor, &descriptor.num_records.to_string()));
    }
    let words = words.map(|word| format!("{word:#010x}")).join(" ");
    format!(
        "The descriptor {words} on {processor}:\n\n{}\n{}",
        drawing(layout, bits, 0),
        list(facts)
    )
}

fn problems(verdict: &FlagsVerdict) -> Vec<String> {
    let mut sentences = Vec::from_iter(verdict.problems.iter().map(|it| format!("Wrong: {it}.")));
    if !sentences.is_empty() {
        sentences.push(format!("The right word here is {:#010x}.", verdict.right));
    }
    sentences
}

fn range_check(descriptor: &Descriptor, count: &str) -> String {
    // With one record, the extent is the size of what `num_records` counts.
    let unit = |is_indexed| Descriptor { num_records: 1, ..*descriptor }.extent(is_indexed);
    let reach = |unit| match unit {
        None => "any address".to_owned(),
        Some(0) => format!("{count} records"),
        Some(1) => format!("{count} bytes"),
        Some(bytes) => format!("{count} records of {bytes} bytes"),
    };
    let limit = match (unit(false), unit(true)) {
        (None, None) => return "Accesses are not checked against the size.".to_owned(),
        (raw, indexed) if raw == indexed => format!("Accesses reach {}", reach(raw)),
        (raw, indexed) => {
            format!("Raw accesses reach {}, and indexed ones {}", reach(raw), reach(indexed))
        }
    };
    format!("{limit}. Past that, a load gives 0 and a store is dropped.")
}

/// The fields from bit `lowest` up, which it counts as bit 0.
fn drawing(layout: DescriptorLayout, bits: u128, lowest: u32) -> String {
    let row = |NamedField { name, first, last }| {
        let width = last - first + 1;
        let value = (bits >> first) as u64 & ((1 << width) - 1);
        let (first, last) = (first - lowest, last - lowest);
        let place = if width == 1 { first.to_string() } else { format!("{last}:{first}") };
        let digits = match width {
            ..=MOST_BINARY_DIGITS => format!("{value:0width$b}", width = width as usize),
            _ => format!("{value:#x}"),
        };
        let (label, meaning) = describe(name, value, layout);
        format!("{place:>7}  {label:14}  {digits:>8}  {meaning}").trim_end().to_owned() + "\n"
    };
    let fields = layout.named_fields().into_iter().filter(|field| field.first >= lowest);
    code_block("text", &String::from_iter(fields.map(row)))
}

fn describe(name: FieldName, value: u64, layout: DescriptorLayout) -> (String, String) {
    let among = |words: &[&str]| words.get(value as usize).unwrap_or(&"").to_string();
    let switch = || among(&["off", "on"]);
    let (label, meaning) = match name {
        FieldName::Base => ("base", String::new()),
        FieldName::Stride => ("stride", format!("{value} bytes")),
        FieldName::StrideScale => ("stride scale", among(&["1", "4", "8", "32"])),
        FieldName::NumRecords => ("num_records", value.to_string()),
        FieldName::CacheSwizzle => ("cache swizzle", switch()),
        FieldName::Swizzle => ("swizzle", among(&["off", "on", "on", "on"])),
        FieldName::Select(lane) => {
            let channels = ["0", "1", "reserved", "reserved", "x", "y", "z", "w"];
            return (format!("dst_sel_{lane}"), among(&channels));
        }
        FieldName::NumberFormat => ("num_format", value.to_string()),
        FieldName::DataFormat => ("data_format", format_meaning(value)),
        FieldName::Format => ("format", format_meaning(value)),
        FieldName::ElementSize => ("element size", format!("{} bytes", 2 << value)),
        FieldName::IndexStride => ("index stride", format!("{} records", 8 << value)),
        FieldName::AddTid => ("add_tid", among(&["off", "adds the lane to the index"])),
        FieldName::ResourceLevel => ("resource level", among(&["must be 1", "as it must be"])),
        FieldName::Compression => ("compression", among(&["off"])),
        FieldName::OobSelect if layout == DescriptorLayout::Gfx1250 => {
            ("OOB_SELECT", among(&["checks the bytes", "checks the bytes and the stride"]))
        }
        FieldName::OobSelect => {
            let checked = ["the index and the stride", "the index", "for size 0", "the bytes"];
            ("OOB_SELECT", format!("{value}, checks {}", among(&checked)))
        }
        FieldName::Type => ("type", if value == 0 { "a buffer" } else { "no buffer" }.to_owned()),
        FieldName::Other => ("other", String::new()),
    };
    (label.to_owned(), meaning)
}

fn format_meaning(value: u64) -> String {
    if value == 0 { "0, none".to_owned() } else { value.to_string() }
}

#[cfg(test)]
mod tests {
    use super::parse_word;

    #[test]
    fn a_word_has_the_base_that_c_gives_it() {
        let words = ["10", "010", "0x10u", "0B10", "0", "08"].map(parse_word);
        assert_eq!(words, [Some(10), Some(8), Some(16), Some(2), Some(0), None]);
    }
}
