//! Steps that compute addresses, and that load and store for a whole wave.

use super::{Decoded, Emitter, Unsupported};
use crate::memory::Direction;
use crate::run::{PointerOperand, Transfer};
use crate::space::{Space, convert_address};
use crate::value::{Lanes, Operand, Scalar};

impl Emitter {
    /// Adds a load by the whole wave.
    pub fn load(&mut self, value: Operand, pointer: PointerOperand) -> Decoded {
        self.transfer(Direction::Read, &[(0, value)], pointer)
    }

    pub fn store(&mut self, value: Operand, pointer: PointerOperand) -> Decoded {
        self.transfer(Direction::Write, &[(0, value)], pointer)
    }

    pub fn transfer(
        &mut self,
        direction: Direction,
        fields: &[(u32, Operand)],
        pointer: PointerOperand,
    ) -> Decoded {
        check_pointer(pointer.address)?;
        let mut packed = fields.to_vec();
        for (_, field) in &mut packed {
            if is_packed(*field) {
                *field = self.temporary(Scalar::Integer(8), field.bytes());
            }
        }
        let changed = fields.iter().zip(&packed).filter(|(field, packed)| field != packed);
        let changed: Vec<_> = changed.map(|(field, packed)| (field.1, packed.1)).collect();
        if direction == Direction::Write {
            changed.iter().try_for_each(|&(field, packed)| self.repack(packed, field))?;
        }
        if !fields.is_empty() {
            let transfer = Transfer::new(direction, pointer, &packed);
            self.act(move |wave| transfer.run(wave))?;
        }
        if direction == Direction::Read {
            changed.iter().try_for_each(|&(field, packed)| self.repack(field, packed))?;
        }
        Ok(())
    }

    /// A load that only marks what is unwritten or races, where its fields allow that.
    pub fn marking_load(&mut self, fields: &[(u32, Operand)], pointer: PointerOperand) -> Decoded {
        if fields.is_empty() || fields.iter().any(|&(_, field)| is_packed(field)) {
            return self.transfer(Direction::Read, fields, pointer);
        }
        check_pointer(pointer.address)?;
        let load = Transfer::new(Direction::Read, pointer, fields).marking();
        self.act(move |wave| load.run(wave))
    }

    /// `to = from + index * scale + constant`, for one pointer and a signed index of any width.
    pub fn add_scaled(
        &mut self,
        to: Operand,
        from: Operand,
        index: Operand,
        scale: u64,
        constant: u64,
    ) -> Decoded {
        let extend = index.scalar.sign_extension();
        if to.scalar.words() == 1 {
            let (scale, constant) = (scale as u32, constant as u32);
            return self.sweep(to, &[from, index.word(0)], move |base: u32, index: u32| {
                let offset = extend(index).cast_unsigned().wrapping_mul(scale);
                base.wrapping_add(offset).wrapping_add(constant)
            });
        }
        let add = move |base: u64, index: i64| {
            base.wrapping_add(index.cast_unsigned().wrapping_mul(scale)).wrapping_add(constant)
        };
        if index.scalar.words() == 1 {
            return self
                .sweep(to, &[from, index], move |base, index| add(base, extend(index).into()));
        }
        let unused = 64u32.saturating_sub(index.scalar.bits());
        let index = Operand { scalar: Scalar::Integer(64), ..index };
        match unused {
            0 => self.sweep(to, &[from, index], add),
            _ => self
                .sweep(to, &[from, index], move |base, it: i64| add(base, it << unused >> unused)),
        }
    }

    /// `addrspacecast`.
    pub fn convert_pointer(&mut self, to: Operand, from: Operand) -> Decoded {
        let (Some(source), Some(target)) = (from.space(), to.space()) else {
            return Err(Unsupported::Operation);
        };
        let convert = move |address: u64| convert_address(address, source, target);
        match (source.pointer_bits(), target.pointer_bits()) {
            _ if source == target => self.copy(to, from),
            (64, 64) => self.copy(to, from),
            (32, 64) => self.sweep(to, &[from], move |address: u32| convert(address.into())),
            (64, 32) => self.sweep(to, &[from], move |address| convert(address) as u32),
            _ if (source, target) == (Space::BufferResource, Space::BufferPointer) => {
                let zero = self.constant(Scalar::WORD, 0).first;
                let sources =
                    from.elements().flat_map(|it| std::iter::once(zero).chain(it.registers()));
                self.moves(to.registers().zip(sources).collect())
            }
            _ => Err(Unsupported::Because(format!("a cast from a {source} to a {target} pointer"))),
        }
    }

    pub fn save_stack(&mut self, top: Operand) -> Decoded {
        self.each_lane(move |wave, lane| {
            let address = wave.state.stack.top();
            wave.set_bits(top, lane, address.into());
            Ok(())
        })
    }

    pub fn restore_stack(&mut self, top: Operand) -> Decoded {
        self.each_lane(move |wave, lane| {
            let address = wave.get(top, lane);
            wave.state.stack.restore(address, Lanes::only(lane));
            Ok(())
        })
    }
}

/// Booleans and odd widths are packed in memory.
fn is_packed(field: Operand) -> bool {
    let bits = field.scalar.bits();
    !bits.is_multiple_of(8) || bits.div_ceil(32) != field.scalar.words()
}

pub(super) fn check_pointer(pointer: Operand) -> Decoded {
    match pointer.space() {
        Some(space) if space.pointer_bits() <= 64 => Ok(()),
        Some(space) => Err(Unsupported::Because(format!("an access through a {space} pointer"))),
        None => Err(Unsupported::Operation),
    }
}
