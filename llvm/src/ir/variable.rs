//! Global variables.

use inkwell::module::Module;
use llvm_sys::core::*;

use super::{Layout, Linkage, Type, UNNAMED, Value, list};

/// The module's global variables, declarations included.
pub fn variables<'m>(module: &'m Module) -> impl Iterator<Item = Variable<'m>> {
    // SAFETY: the module is borrowed for as long as the handles last.
    unsafe {
        list(LLVMGetFirstGlobal(module.as_mut_ptr()), |global| LLVMGetNextGlobal(global))
            .map(|global| Variable(Value::new(global)))
    }
}

/// A global variable, in any address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variable<'m>(pub(super) Value<'m>);

impl<'m> Variable<'m> {
    pub fn value(self) -> Value<'m> {
        self.0
    }

    pub fn content_type(self) -> Type<'m> {
        // SAFETY: the value is a global.
        Type::new(unsafe { LLVMGlobalGetValueType(self.0.0) })
    }

    /// 0 for a declaration whose type is opaque.
    pub fn size(self, layout: Layout<'m>) -> u64 {
        layout.size_of(self.content_type())
    }

    /// The one that is written, or else that of its type.
    pub fn alignment(self, layout: Layout<'m>) -> u64 {
        self.0.declared_alignment().unwrap_or(layout.alignment_of(self.content_type()).into())
    }

    /// A declaration has none.
    pub fn initializer(self) -> Option<Value<'m>> {
        // SAFETY: the value is a global variable.
        let initializer = unsafe { LLVMGetInitializer(self.0.0) };
        (!initializer.is_null()).then(|| Value::new(initializer))
    }

    pub fn is_read_only(self) -> bool {
        // SAFETY: the value is a global variable.
        unsafe { LLVMIsGlobalConstant(self.0.0) != 0 }
    }

    /// Whether the host or another module may reach its bytes.
    pub fn is_visible(self) -> bool {
        let raw = self.value().0;
        // SAFETY: the value is a global variable.
        self.value().is_exported()
            || unsafe { LLVMIsExternallyInitialized(raw) != 0 || !LLVMGetSection(raw).is_null() }
    }

    /// Whether it has no symbol at all, as with what a front end makes for itself.
    pub fn is_private(self) -> bool {
        self.0.linkage() == Linkage::Private
    }

    /// An unnamed variable with the linkage, the metadata and the other properties of this one.
    pub fn add_like(
        self,
        ty: Type<'m>,
        space: u32,
        initializer: Option<Value<'m>>,
        alignment: u32,
    ) -> Variable<'m> {
        assert!(initializer.is_none_or(|it| it.is_constant() && it.ty() == ty));
        let old = self.value().0;
        // SAFETY: both are global variables, and the initializer has the new one's type.
        unsafe {
            let new = LLVMAddGlobalInAddressSpace(LLVMGetGlobalParent(old), ty.0, UNNAMED, space);
            initializer.into_iter().for_each(|it| LLVMSetInitializer(new, it.0));
            self.value().copy_global_properties(Value::new(new));
            LLVMSetAlignment(new, alignment);
            LLVMSetGlobalConstant(new, LLVMIsGlobalConstant(old));
            LLVMSetExternallyInitialized(new, LLVMIsExternallyInitialized(old));
            LLVMSetThreadLocalMode(new, LLVMGetThreadLocalMode(old));
            Variable(Value::new(new))
        }
    }

    pub fn remove_debug_info(self) {
        // SAFETY: the value is a global.
        unsafe { LLVMGlobalEraseMetadata(self.value().0, self.value().metadata_kind("dbg")) }
    }

    /// Deletes a variable that nothing uses. No handle to it may be used afterwards.
    pub fn erase(self) {
        assert!(self.value().live_users().next().is_none());
        // SAFETY: LLVM deletes the dead constants that still refer to it.
        unsafe { LLVMDeleteGlobal(self.value().0) }
    }
}
