//! Constants: taking one apart, and making one.

use llvm_sys::LLVMValueKind::*;
use llvm_sys::core::*;

use super::{Function, Packing, Type, TypeKind, Value, Variable, raw};
use crate::context::take_message;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constant<'m> {
    /// No bit is set.
    Zero,
    /// `undef` or `poison`.
    Undefined,
    /// An integer or the bits of a floating-point number, lowest word first.
    Bits(Vec<u32>),
    /// The elements of a vector or an array, or the fields of a struct.
    Elements(Vec<Value<'m>>),
    /// Has an opcode and operands, as an instruction does.
    Expression,
    Variable(Variable<'m>),
    Function(Function<'m>),
    Alias(Value<'m>),
    /// The address of a block.
    Label(Value<'m>),
    Other,
}

impl<'m> Value<'m> {
    pub fn is_constant(self) -> bool {
        // SAFETY: the call takes any value.
        unsafe { LLVMIsConstant(self.0) != 0 }
    }

    /// Whether this is a constant that is made of others: an expression or an aggregate.
    pub fn is_compound_constant(self) -> bool {
        matches!(
            self.kind(),
            LLVMConstantExprValueKind
                | LLVMConstantArrayValueKind
                | LLVMConstantStructValueKind
                | LLVMConstantVectorValueKind
        )
    }

    /// The users, less the constants that nothing uses any more, which LLVM keeps.
    pub fn live_users(self) -> impl Iterator<Item = Value<'m>> {
        self.users().filter(|user| user.is_live())
    }

    fn is_live(self) -> bool {
        !self.is_compound_constant() || self.users().any(Value::is_live)
    }

    pub fn as_constant(self) -> Option<Constant<'m>> {
        // SAFETY: each call gets the kind of value that it takes.
        self.is_constant().then(|| unsafe {
            match self.kind() {
                LLVMGlobalVariableValueKind => Constant::Variable(Variable(self)),
                LLVMFunctionValueKind => Constant::Function(Function(self)),
                LLVMGlobalAliasValueKind => {
                    Constant::Alias(Value::new(LLVMAliasGetAliasee(self.0)))
                }
                LLVMBlockAddressValueKind => {
                    let block = LLVMGetBlockAddressBasicBlock(self.0);
                    Constant::Label(Value::new(LLVMBasicBlockAsValue(block)))
                }
                LLVMConstantExprValueKind => Constant::Expression,
                LLVMUndefValueValueKind | LLVMPoisonValueKind => Constant::Undefined,
                _ if self.is_zero() => Constant::Zero,
                _ => self.literal(),
            }
        })
    }

    /// Those of a constant vector, array or struct, unless it is an expression.
    pub fn members(self) -> Option<Vec<Value<'m>>> {
        let count = match self.ty().kind() {
            _ if !self.is_constant() || self.opcode().is_some() => return None,
            TypeKind::Vector(_, count) => count,
            TypeKind::Array(_, count) => count as u32,
            TypeKind::Struct(fields) => fields.len() as u32,
            _ => return None,
        };
        // SAFETY: the value is a constant aggregate, and the index is in range.
        let member = |index| Value::new(unsafe { LLVMGetAggregateElement(self.0, index) });
        Some((0..count).map(member).collect())
    }

    /// This constant pointer, in the address space of `other`.
    pub fn in_space_of(self, other: Value<'m>) -> Value<'m> {
        if self.ty() == other.ty() {
            return self;
        }
        assert!(self.is_constant());
        // SAFETY: the value is a constant.
        Value::new(unsafe { LLVMConstAddrSpaceCast(self.0, other.ty().0) })
    }

    /// Panics unless there are some elements, all constants of one type.
    pub fn array(elements: &[Value<'m>]) -> Value<'m> {
        let ty = elements[0].ty();
        assert!(elements.iter().all(|it| it.is_constant() && it.ty() == ty));
        // SAFETY: the count is the list's.
        Value::new(unsafe {
            LLVMConstArray2(ty.0, raw(elements).as_mut_ptr(), elements.len() as u64)
        })
    }

    /// Panics unless there are some fields, all constants.
    pub fn structure(fields: &[Value<'m>], packing: Packing) -> Value<'m> {
        assert!(fields.iter().all(|it| it.is_constant()));
        let (context, count) = (fields[0].ty().context(), fields.len() as u32);
        let packed = (packing == Packing::Packed).into();
        // SAFETY: the count is the list's.
        Value::new(unsafe {
            LLVMConstStructInContext(context, raw(fields).as_mut_ptr(), count, packed)
        })
    }

    fn literal(self) -> Constant<'m> {
        // Reading a `double` instead would make a signalling NaN quiet.
        let float = |bits: u32| {
            // SAFETY: the value is a floating-point constant of that many bits, so the cast folds.
            let integer = unsafe {
                let ty = LLVMIntTypeInContext(LLVMGetTypeContext(self.ty().0), bits);
                Value::new(LLVMConstBitCast(self.0, ty))
            };
            Constant::Bits(integer.integer_words(bits))
        };
        match self.ty().kind() {
            TypeKind::Integer(bits) => Constant::Bits(self.integer_words(bits)),
            TypeKind::Half | TypeKind::BFloat => float(16),
            TypeKind::Float => float(32),
            TypeKind::Double => float(64),
            _ => self.members().map_or(Constant::Other, Constant::Elements),
        }
    }

    fn integer_words(self, bits: u32) -> Vec<u32> {
        let count = bits.div_ceil(32) as usize;
        let mut words = match self.as_integer() {
            Some(value) => [value as u32, (value >> 32) as u32][..count].to_vec(),
            // The C API gives more than 64 bits only in print, as in `i128 -5`.
            None => {
                // SAFETY: the text is allocated for the caller.
                let text = unsafe { take_message(LLVMPrintValueToString(self.0)) };
                parse_decimal(text.rsplit(' ').next().unwrap_or_default(), count)
            }
        };
        words[count - 1] &= u32::MAX >> (count as u32 * 32 - bits);
        words
    }
}

impl<'m> Type<'m> {
    /// Cut or sign-extended to this integer type.
    pub fn constant(self, value: i64) -> Value<'m> {
        let spare = 64 - self.integer_bits().expect("it is an integer type").min(64);
        // SAFETY: the type is an integer type that holds the value.
        Value::new(unsafe { LLVMConstInt(self.0, (value << spare >> spare).cast_unsigned(), 1) })
    }

    pub fn poison(self) -> Value<'m> {
        // SAFETY: the type is live.
        Value::new(unsafe { LLVMGetPoison(self.0) })
    }

    pub fn undef(self) -> Value<'m> {
        // SAFETY: the type is live.
        Value::new(unsafe { LLVMGetUndef(self.0) })
    }

    /// The constant with no bit set.
    pub fn zero(self) -> Value<'m> {
        // SAFETY: the type is live.
        Value::new(unsafe { LLVMConstNull(self.0) })
    }
}

/// In two's complement.
fn parse_decimal(text: &str, count: usize) -> Vec<u32> {
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let mut words = vec![0; count];
    for digit in text.chars().filter_map(|digit| digit.to_digit(10)) {
        let mut carry = sign * i64::from(digit);
        for word in &mut words {
            carry += i64::from(*word) * 10;
            *word = carry as u32;
            carry >>= 32;
        }
    }
    words
}
