//! Turns constants that are built on given globals into instructions.
//!
//! A constant expression belongs to no function and cannot take an instruction as an operand, so a
//! pass that replaces a global with something computed must first have every use in an instruction.

use amdcc_llvm::ir::{Builder, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Afterwards no instruction reaches one of `globals` through an expression or an aggregate.
/// Initializers and aliases keep theirs, and [`Value::live_users`] tells those from what is left over.
pub(crate) fn expand_constants_using<'m>(globals: impl IntoIterator<Item = Value<'m>>) {
    let mut pending: Vec<_> = globals.into_iter().flat_map(Value::users).collect();
    pending.retain(|user| user.is_compound_constant());
    let (mut constants, mut instructions) = (FxHashSet::default(), Vec::new());
    while let Some(user) = pending.pop() {
        if user.is_instruction() {
            instructions.push(user);
        } else if user.is_compound_constant() && constants.insert(user) {
            pending.extend(user.users());
        }
    }
    expand_constants(instructions, &constants);
}

/// Afterwards none of `instructions` has one of `constants` as an operand.
pub(crate) fn expand_constants<'m>(
    mut instructions: Vec<Value<'m>>,
    constants: &FxHashSet<Value<'m>>,
) {
    while let Some(instruction) = instructions.pop() {
        instructions.extend(expand_operands(instruction, constants));
    }
}

/// Gives the new instructions, whose own operands may need the same.
fn expand_operands<'m>(instruction: Value<'m>, constants: &FxHashSet<Value<'m>>) -> Vec<Value<'m>> {
    // A `phi` must have one value for a block that it lists twice.
    let mut expanded = FxHashMap::default();
    let mut added = Vec::new();
    let sources: Vec<_> = instruction.incoming().map(|(_, block)| block.terminator()).collect();
    for (index, operand) in instruction.operands().enumerate() {
        if constants.contains(&operand) {
            let place = sources.get(index).copied().unwrap_or(instruction);
            let value = *expanded.entry((place, operand)).or_insert_with(|| {
                added.extend(Builder::before(place).unfold(operand));
                added[added.len() - 1]
            });
            instruction.set_operand(index, value);
        }
    }
    added
}

#[cfg(test)]
mod tests {
    use amdcc_llvm::{Llvm, ir};

    const BEFORE: &str = "
        @g = global [8 x i32] zeroinitializer
        @other = global i32 0
        @table = global ptr getelementptr (i8, ptr @g, i64 4)
        define i64 @f(i32 %c, ptr %out) {
        entry:
          store { ptr, ptr } { ptr @other, ptr @g }, ptr %out
          store i64 ptrtoint (ptr @other to i64), ptr %out
          switch i32 %c, label %end [ i32 0, label %end ]
        end:
          %p = phi i64 [ ptrtoint (ptr getelementptr inbounds (i8, ptr @g, i64 8) to i64), %entry ],
                       [ ptrtoint (ptr getelementptr inbounds (i8, ptr @g, i64 8) to i64), %entry ]
          ret i64 %p
        }";

    #[test]
    fn only_instructions_and_initializers_use_the_global_afterwards() {
        let context = Llvm::load().unwrap().context();
        let module = context.parse("test.ll", BEFORE.as_bytes()).unwrap();
        let global = ir::variables(&module).next().unwrap().value();
        super::expand_constants_using([global]);
        module.verify().unwrap();

        let text = module.print_to_string().to_string();
        for line in [
            "%0 = insertvalue { ptr, ptr } poison, ptr @other, 0",
            "%1 = insertvalue { ptr, ptr } %0, ptr @g, 1",
            "store i64 ptrtoint (ptr @other to i64)",
            "%2 = getelementptr inbounds i8, ptr @g, i64 8",
            "%3 = ptrtoint ptr %2 to i64",
            "phi i64 [ %3, %entry ], [ %3, %entry ]",
        ] {
            assert!(text.contains(line), "no `{line}` in:\n{text}");
        }
        assert_eq!(global.live_users().filter(|user| !user.is_instruction()).count(), 1);
    }
}
