//! `mode`, GCC's way to ask for a number by its size.

use amdcc_syntax::ast::{self, ExprKind, TypeOrExpr};

use crate::check::{Checked, Checker, messages};
use crate::types::{FloatKind, IntKind, Type, TypeId, VectorFlavor};

#[derive(Clone, Copy)]
enum Mode {
    Integer { signed: IntKind, unsigned: IntKind },
    Float(FloatKind),
    Complex(FloatKind),
}

impl Mode {
    fn named(name: &str) -> Option<Mode> {
        use IntKind::*;
        let integer = |signed, unsigned| Mode::Integer { signed, unsigned };
        Some(match name {
            "QI" | "byte" => integer(SignedChar, UnsignedChar),
            "HI" => integer(Short, UnsignedShort),
            "SI" => integer(Int, UnsignedInt),
            "DI" | "word" | "pointer" | "unwind_word" => integer(Long, UnsignedLong),
            "TI" => integer(Int128, UnsignedInt128),
            "HF" => Mode::Float(FloatKind::Half),
            "SF" => Mode::Float(FloatKind::Float),
            "DF" => Mode::Float(FloatKind::Double),
            // `__fp16` has no arithmetic of its own, so it is never a complex number's part.
            "HC" => Mode::Complex(FloatKind::Float16),
            "SC" => Mode::Complex(FloatKind::Float),
            "DC" => Mode::Complex(FloatKind::Double),
            _ => return None,
        })
    }
}

/// Takes the lanes off the mode of a vector, such as `V4SF`.
fn split_lanes(name: &str) -> (Option<u32>, &str) {
    let split = name.strip_prefix('V').and_then(|rest| {
        let (digits, lane) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
        Some((digits.parse().ok().filter(|lanes: &u32| lanes.is_power_of_two())?, lane))
    });
    split.map_or((None, name), |(lanes, lane)| (Some(lanes), lane))
}

impl Checker<'_> {
    pub(super) fn with_mode(&mut self, ty: TypeId, attribute: &ast::Attribute) -> Checked<TypeId> {
        let (lanes, name) = split_lanes(match attribute.arguments[..] {
            [TypeOrExpr::Expr(expr)] if let ExprKind::Name(mode) = self.ast.exprs[expr].kind => {
                self.unit.names.name(mode).trim_matches('_')
            }
            _ => "",
        });
        let Some(lane) = Mode::named(name).and_then(|it| self.in_mode(self.types().lane(ty), it))
        else {
            return self.bad_argument(
                attribute,
                "QI, HI, SI, DI or TI for an integer, HF, SF or DF for a float, \
                or HC, SC or DC for a complex float",
            );
        };
        let is_enum = matches!(self.types().kind(ty), Type::Enum(_));
        let lanes = match lanes {
            Some(_) if is_enum || self.types().is_complex(lane) => {
                let ty = self.show(if is_enum { ty } else { lane });
                return self.fail(attribute.name.span, messages::InvalidVectorElement { ty });
            }
            Some(lanes) => lanes,
            // A vector keeps its size.
            None if self.types().vector(ty).is_some() => {
                (self.types().packed_size(ty) / self.types().lane_size(lane)) as u32
            }
            None => return Ok(lane),
        };
        self.asked_vector(lane, lanes, VectorFlavor::Gnu, attribute)
    }

    /// `None` if the mode is of another kind of number.
    fn in_mode(&mut self, ty: TypeId, mode: Mode) -> Option<TypeId> {
        let types = &mut self.unit.types;
        let is_complex = types.complex_part(ty).is_some_and(|part| types.is_float(part));
        match mode {
            Mode::Integer { signed, unsigned } => {
                let integer = types.integer(ty).filter(|_| !types.is_bit_precise(ty))?;
                Some(TypeId::int(if integer.is_signed { signed } else { unsigned }))
            }
            // As in clang, this makes a complex type real.
            Mode::Float(kind) => (is_complex || types.is_float(ty)).then_some(TypeId::float(kind)),
            Mode::Complex(kind) => is_complex.then(|| types.complex_of(TypeId::float(kind))),
        }
    }
}
