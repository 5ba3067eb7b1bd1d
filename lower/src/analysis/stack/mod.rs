//! What variables on the stack hold, where every use of their addresses is in sight.
//!
//! All answers come from one walk, [`visit_uses`]. The farther it follows an address, the less it
//! can tell of each access:
//!
//! | Question | Follows | Tells apart |
//! | --- | --- | --- |
//! | [`accesses_to`] | casts | variables, each of one value |
//! | [`Slot::fills`] | offsets too | the members and elements of a variable |
//! | [`stored_for`] | `phi` and `select` too | nothing, so all must have one type |

mod slots;

use amdcc_llvm::ir::{Layout, Opcode::*, Value};
use rustc_hash::FxHashSet;

pub(super) use self::slots::{Fill, Slot};

/// The `alloca` that `address` is, in any address space.
pub(crate) fn variable_at(mut address: Value) -> Option<Value> {
    if address.opcode() == Some(LLVMAddrSpaceCast) {
        address = address.operand(0)?;
    }
    (address.opcode() == Some(LLVMAlloca)).then_some(address)
}

/// Every load and store of `variable`, provided that it has no other use and they have one type.
pub(crate) fn accesses_to(variable: Value) -> Option<Vec<Value>> {
    let (mut accesses, mut first_type) = (Vec::new(), None);
    visit_uses(variable, Through::Casts, |_, user| {
        let ty = user.accessed_value()?.ty();
        let is_plain = matches!(user.opcode()?, LLVMLoad | LLVMStore);
        (is_plain && *first_type.get_or_insert(ty) == ty).then(|| accesses.push(user))
    })?;
    Some(accesses)
}

/// All that is stored in the variables that `load` may read. Values of one type that are aligned
/// to their size never overlap in part.
pub(super) fn stored_for<'m>(load: Value<'m>, layout: Layout<'m>) -> Option<Vec<Value<'m>>> {
    let is_whole = |access: Value, ty| {
        let alignment = access.accessed_pointer().map_or(0, |(_, bytes)| bytes);
        ty == load.ty() && u64::from(alignment) >= layout.size_of(ty)
    };
    let (address, mut stored) =
        (load.operand(0).filter(|_| is_whole(load, load.ty()))?, Vec::new());
    visit_uses(address, Through::Choices, |_, user| match user.opcode()? {
        LLVMLoad | LLVMICmp => Some(()),
        LLVMStore => user.operand(0).filter(|it| is_whole(user, it.ty())).map(|it| stored.push(it)),
        _ => None,
    })?;
    Some(stored)
}

/// What an address is followed through. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Through {
    Casts,
    Offsets,
    Choices,
}

impl Through {
    fn follows(self, value: Value) -> bool {
        let needed = match value.opcode() {
            Some(LLVMAddrSpaceCast) => Through::Casts,
            Some(LLVMGetElementPtr) => Through::Offsets,
            Some(LLVMPHI | LLVMSelect) => Through::Choices,
            _ => return false,
        };
        needed <= self && value.is_pointer()
    }
}

/// Gives `visit` each address in the variables that `start` may point into, with each of its users
/// that is not followed. Fails if `visit` does, or if an address is stored or may lie elsewhere.
fn visit_uses<'m>(
    start: Value<'m>,
    through: Through,
    mut visit: impl FnMut(Value<'m>, Value<'m>) -> Option<()>,
) -> Option<()> {
    let (mut addresses, mut seen) = (vec![start], FxHashSet::default());
    while let Some(address) = addresses.pop() {
        if !seen.insert(address) {
            continue;
        }
        if address.opcode()? != LLVMAlloca {
            through.follows(address).then_some(())?;
            addresses.extend(address.operands().filter(|it| it.is_pointer()));
        }
        for user in address.users() {
            match user.opcode()? {
                LLVMStore if user.operand(0) == Some(address) => return None,
                LLVMCall if user.is_lifetime_marker() => {}
                _ if through.follows(user) => addresses.push(user),
                _ => visit(address, user)?,
            }
        }
    }
    Some(())
}
