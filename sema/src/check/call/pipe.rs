//! The functions on pipes (OpenCL C 6.15.16). Each passes on the size and alignment of a packet.

use super::Call;
use crate::check::{Checked, Checker};
use crate::tree::{Conversion, ExprId};
use crate::types::{Access, AddressSpace, Opaque, Type, TypeId};

#[derive(Clone, Copy)]
pub(super) enum PipeFunction {
    Transfer(Access),
    Reserve(Access),
    Commit(Access),
    CountPackets,
}

impl PipeFunction {
    pub fn named(name: &str) -> Option<PipeFunction> {
        use Access::{ReadOnly, WriteOnly};
        let of_group = name.strip_prefix("work_group_").or(name.strip_prefix("sub_group_"));
        Some(match (of_group.unwrap_or(name), of_group) {
            ("read_pipe", None) => PipeFunction::Transfer(ReadOnly),
            ("write_pipe", None) => PipeFunction::Transfer(WriteOnly),
            ("reserve_read_pipe", _) => PipeFunction::Reserve(ReadOnly),
            ("reserve_write_pipe", _) => PipeFunction::Reserve(WriteOnly),
            ("commit_read_pipe", _) => PipeFunction::Commit(ReadOnly),
            ("commit_write_pipe", _) => PipeFunction::Commit(WriteOnly),
            ("get_pipe_num_packets" | "get_pipe_max_packets", None) => PipeFunction::CountPackets,
            _ => return None,
        })
    }
}

impl Checker<'_> {
    pub(super) fn pipe_call(&mut self, function: PipeFunction, call: Call) -> Checked<ExprId> {
        use PipeFunction::*;
        let (counts, needed): (&[_], _) = match function {
            Transfer(_) => (&[2, 4], "2 or 4 arguments"),
            Reserve(_) | Commit(_) => (&[2], "2 arguments"),
            CountPackets => (&[1], "1 argument"),
        };
        let count = call.arguments.len();
        if !counts.contains(&count) {
            return self.wrong_count(call, needed);
        }
        let pipe = call.arguments[0];
        let Some(Opaque::Pipe(packet, access)) = self.types().opaque(self.type_of(pipe)) else {
            return self.wrong_operand(pipe, "a pipe");
        };
        if let Transfer(needed) | Reserve(needed) | Commit(needed) = function
            && needed != access
        {
            return self.wrong_operand(pipe, &format!("a `{}` pipe", needed.spelling()));
        }
        let layout = self.complete(packet, "a pipe's packet", self.span_of(pipe))?;
        let mut arguments = vec![pipe];
        let (suffix, result) = match function {
            Transfer(_) => {
                if count == 4 {
                    arguments.push(self.reservation(call.arguments[1])?);
                    arguments.push(self.integer_operand(call, 2, TypeId::UINT)?);
                }
                arguments.push(self.packet_pointer(call.arguments[count - 1], packet, access)?);
                (if count == 4 { "_4" } else { "_2" }, TypeId::INT)
            }
            Reserve(_) => {
                arguments.push(self.integer_operand(call, 1, TypeId::UINT)?);
                ("", self.unit.types.intern(Type::Opaque(Opaque::ReserveId)))
            }
            Commit(_) => {
                arguments.push(self.reservation(call.arguments[1])?);
                ("", TypeId::VOID)
            }
            CountPackets => (if access == Access::ReadOnly { "_ro" } else { "_wo" }, TypeId::UINT),
        };
        let measures = [layout.size, layout.align.bytes().into()];
        arguments.extend(measures.map(|bytes| self.integer(bytes, TypeId::UINT, call.span)));
        let symbol = format!("__{}{suffix}", self.name(call.name.symbol));
        Ok(self.call_device_library(&symbol, arguments, result, call))
    }

    fn reservation(&mut self, value: ExprId) -> Checked<ExprId> {
        match self.types().opaque(self.type_of(value)) {
            Some(Opaque::ReserveId) => Ok(value),
            _ => self.wrong_operand(value, "a `reserve_id_t`"),
        }
    }

    /// Reading a pipe writes through the pointer.
    fn packet_pointer(&mut self, value: ExprId, packet: TypeId, access: Access) -> Checked<ExprId> {
        match self.types().pointee(self.type_of(value)) {
            Some(pointee) if self.types().same(pointee.id, packet) => {
                let is_readable =
                    pointee.space == AddressSpace::Constant && access == Access::WriteOnly;
                if !is_readable && !AddressSpace::Generic.encloses(pointee.space) {
                    return self.wrong_operand(value, "a pointer that converts to a generic one");
                }
                let bytes = self.generic_void_pointer();
                Ok(self.converted(Conversion::Pointer, value, bytes))
            }
            _ => self.wrong_operand(value, &format!("a pointer to {}", self.show(packet))),
        }
    }
}
