//! A `printf` format against its arguments (C17 7.21.6.1, OpenCL C 6.15.14).

use amdcc_builtins::printf::{Conversion, Length, Piece, Specification, pieces};
use amdcc_diagnostics::Span;

use crate::check::{Checker, messages};
use crate::tree::{ExprId, FormatArguments, FunctionId};
use crate::types::TypeId;

impl Checker<'_> {
    /// Checks a call, if `callee` prints as `printf` does. The `arguments` have not been promoted.
    pub(in crate::check) fn warn_of_format(&mut self, callee: FunctionId, arguments: &[ExprId]) {
        let function = &self.unit.functions[callee];
        let is_printf = self.unit.names.name(function.name) == "printf";
        // Only the back end's own `printf` lacks `*`. A program's function may well have it.
        let lacks_stars = is_printf && function.definition.is_none();
        let of_printf = is_printf.then_some(FormatArguments { format: 0, first_value: 1 });
        let Some(at) = function.format.or(of_printf) else { return };
        let (Some(&format), Some(values)) =
            (arguments.get(at.format as usize), arguments.get(at.first_value as usize..))
        else {
            return;
        };
        let Some(text) = self.unit.evaluate_string(format) else { return };
        let (pieces, whole) = (Vec::from_iter(pieces(text.as_bytes())), self.span_of(format));
        let has_star = |piece: &Piece| matches!(piece, Piece::Conversion(_, it) if it.stars() > 0);
        let has_unknown_star = lacks_stars && pieces.iter().any(has_star);
        self.match_values(pieces, values, whole);
        if has_unknown_star {
            self.report(whole, messages::StarInFormat);
        }
    }

    fn match_values(&mut self, pieces: Vec<Piece>, mut values: &[ExprId], whole: Span) {
        for piece in pieces {
            let written = |bytes| String::from_utf8_lossy(bytes).into_owned();
            let specification = match piece {
                Piece::Text(_) => continue,
                Piece::Conversion(bytes, it) if it.lanes.is_none() || self.dialect.is_opencl() => {
                    (written(bytes), it)
                }
                Piece::Conversion(bytes, _) | Piece::Malformed(bytes) => {
                    self.report(whole, messages::NoConversion { text: written(bytes) });
                    return;
                }
            };
            if self.take_values(specification, &mut values, whole).is_none() {
                return;
            }
        }
        if let Some(&extra) = values.first() {
            self.report(self.span_of(extra), messages::ValueNotPrinted);
        }
    }

    /// `None` if the values have run out.
    fn take_values(
        &mut self,
        (text, specification): (String, Specification),
        values: &mut &[ExprId],
        format: Span,
    ) -> Option<()> {
        let stars = std::iter::repeat_n(Specification::STAR, specification.stars());
        for wanted in stars.chain([specification]) {
            let Some(&value) = values.split_off_first() else {
                self.report(format, messages::NothingToPrint { text });
                return None;
            };
            if !self.suits(wanted, value) {
                let right = self.conversion_for(self.type_of(value), wanted);
                self.report_mismatch(
                    &text,
                    right.filter(|_| wanted == specification),
                    value,
                    format,
                );
            }
        }
        Some(())
    }

    fn report_mismatch(&mut self, text: &str, right: Option<String>, value: ExprId, format: Span) {
        let literal = self.sources.written(format).filter(|it| it.matches(text).count() == 1);
        let message = messages::WrongConversion { text: text.into(), ty: self.show_type_of(value) };
        let warning = self.report(self.span_of(value), message);
        if let Some(right) = right {
            warning.help(format!("use `{right}`"));
            warning.offer(format, literal.map(|literal| literal.replace(text, &right)));
        }
    }

    fn suits(&self, wanted: Specification, value: ExprId) -> bool {
        let (types, ty) = (self.types(), self.type_of(value));
        let lanes = types.vector(ty).map(|vector| vector.lanes);
        let size = types.lane_size(ty);
        let wanted_size = wanted.length.map(Length::bytes);
        let has_size = match lanes {
            Some(_) => wanted_size.is_none_or(|wanted| wanted == size),
            None => (size == 8) == (wanted_size == Some(8)) && size <= 8,
        };
        lanes == wanted.lanes
            && match wanted.conversion {
                Conversion::Signed | Conversion::Unsigned(_) | Conversion::Character => {
                    types.is_integer(types.lane(ty)) && has_size
                }
                Conversion::Float(_) => {
                    types.is_float(types.lane(ty)) && (lanes.is_none() || has_size)
                }
                Conversion::String => types.pointee(ty).is_some_and(|pointee| {
                    types.is_void(pointee.id)
                        || wanted.length.is_some()
                        || types.integer(pointee.id).is_some_and(|it| it.bits == 8)
                }),
                Conversion::Pointer => types.is_pointer(ty),
            }
    }

    /// A conversion for `ty` that keeps what it can of the one that was `written`.
    fn conversion_for(&self, ty: TypeId, written: Specification) -> Option<String> {
        let types = self.types();
        if let Some(pointee) = types.pointee(ty) {
            return Some(if types.same(pointee.id, TypeId::CHAR) { "%s" } else { "%p" }.to_owned());
        }
        let (lane, vector) = (types.lane(ty), types.vector(ty));
        let letter = match (types.integer(lane), written.conversion) {
            (Some(_), Conversion::Unsigned(letter)) => letter,
            (Some(integer), _) if integer.is_signed => 'd',
            (Some(_), _) => 'u',
            (None, Conversion::Float(letter)) if types.is_float(lane) => letter,
            (None, _) => types.is_float(lane).then_some('f')?,
        };
        let length = match (vector, types.layout(lane)?.size) {
            (Some(_), 1) => "hh",
            (Some(_), 2) => "h",
            (Some(_), 4) => "hl",
            (Some(_), 8) => "l",
            (None, 8) if types.is_integer(lane) => "l",
            (None, ..=8) => "",
            _ => return None,
        };
        let lanes = vector.map(|vector| format!("v{}", vector.lanes)).unwrap_or_default();
        let width = written.width.map(|width| width.to_string()).unwrap_or_default();
        let precision = written.precision.map(|digits| format!(".{digits}")).unwrap_or_default();
        Some(format!("%{}{width}{precision}{lanes}{length}{letter}", written.flags))
    }
}
