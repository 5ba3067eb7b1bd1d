//! `strlen`, `memcmp` and their like as loops, since a GPU has no C library to call.

use amdcc_builtins::Scan;
use amdcc_llvm::build::GepFlags;
use amdcc_sema::tree::ExprId;
use amdcc_sema::types::TypeId;
use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode::{Add, Or};

use crate::body::Body;
use crate::body::memory::Address;
use crate::{IrValue, Result};

impl<'ctx> Body<'_, 'ctx> {
    pub(super) fn scan(&mut self, scan: Scan, arguments: &[ExprId]) -> Result<IrValue<'ctx>> {
        let left = self.bytes_at(arguments[0])?;
        let right = arguments.get(1).map(|&it| self.bytes_at(it)).transpose()?;
        let limit = arguments.get(2).map(|&it| self.scalar(it)).transpose()?;
        let [head, read, stop, end] = [(); 4].map(|()| self.builder.label());
        let (zero, entry) = (IrValue::from(self.index(0)), self.builder.block());
        self.builder.jump(head);

        self.builder.bind(head);
        let counter = self.builder.phi(zero.get_type(), &[(zero, entry)]);
        let (index, mut results) = (counter.as_basic_value(), Vec::new());
        if let Some(limit) = limit {
            results.push((self.int(0), self.builder.block()));
            let is_through = self.builder.compare_integers(IntPredicate::EQ, index, limit);
            self.builder.branch(is_through, end, read);
            self.builder.bind(read);
        }
        let a = self.byte_at(left, index);
        let b = right.map(|right| self.byte_at(right, index));
        let differs = b.map(|b| self.builder.compare_integers(IntPredicate::NE, a, b));
        let stops = match differs {
            Some(differs) if scan == Scan::Bytes => differs,
            Some(differs) => self.builder.binary(Or, differs, self.is_zero(a)),
            None => self.is_zero(a),
        };
        let next = self.builder.binary(Add, index, self.index(1).into());
        counter.add_incoming(&[(&next, self.builder.block())]);
        self.builder.branch(stops, stop, head);

        self.builder.bind(stop);
        let Some(b) = b else { return Ok(index) };
        let by = |predicate, sign, otherwise| {
            self.select(self.builder.compare_integers(predicate, a, b), self.int(sign), otherwise)
        };
        let order = by(IntPredicate::ULT, -1, by(IntPredicate::UGT, 1, self.int(0)));
        if limit.is_none() {
            return Ok(order);
        }
        results.push((order, self.builder.block()));
        self.builder.bind(end);
        Ok(self.builder.phi(order.get_type(), &results).as_basic_value())
    }

    fn byte_at(&self, start: Address<'ctx>, index: IrValue<'ctx>) -> IrValue<'ctx> {
        let byte = self.types.bytes(1);
        let pointer =
            self.builder.gep(byte, start.pointer, &[index.into_int_value()], GepFlags::empty());
        self.load_bits(Address::new(pointer, self.unit.types.align(TypeId::CHAR)), byte)
    }
}
