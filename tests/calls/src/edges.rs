//! The values at which a constant argument passes from right to wrong, on any processor.

use amdcc_builtins::{Constant, Literal, Scalar, Type, ValueSet};

/// Those on both sides of each bound, and the extremes of the type; small numbers first.
pub fn of(constant: Constant, ty: Type) -> Vec<Literal<'static>> {
    let terms = constant.must.terms().iter().chain(constant.should.terms());
    let (lowest, highest) = match ty {
        Type::Scalar(Scalar::Bool) => (0, 1),
        Type::Scalar(Scalar::Short) => (i16::MIN.into(), i16::MAX.into()),
        Type::Scalar(Scalar::UShort) => (0, u16::MAX.into()),
        Type::Scalar(Scalar::Int) => (i32::MIN.into(), i32::MAX.into()),
        Type::Scalar(Scalar::UInt) => (0, u32::MAX.into()),
        _ => {
            let names = terms.filter_map(|term| match term.set {
                ValueSet::Name(name) => Some(name.get()),
                _ => None,
            });
            return names.chain(["nonsense"]).map(Literal::String).collect();
        }
    };
    let word = |bits: u32| if lowest < 0 { i64::from(bits.cast_signed()) } else { bits.into() };
    let mut edges = vec![0, 1, lowest, highest];
    for term in terms {
        match term.set {
            ValueSet::Range(first, last) => edges.extend([first - 1, first, last, last + 1]),
            ValueSet::Bits(mask) => edges.extend([mask, 1 << mask.trailing_ones()].map(word)),
            ValueSet::FewBits(most) => edges.extend([(1 << most) - 1, (2 << most) - 1]),
            ValueSet::Name(_) => {}
        }
    }
    edges.retain(|edge| (lowest..=highest).contains(edge));
    edges.sort_by_key(|&edge| (edge < 0, edge));
    edges.dedup();
    edges.into_iter().map(Literal::Integer).collect()
}
