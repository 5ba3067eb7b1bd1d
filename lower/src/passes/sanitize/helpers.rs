//! The functions in this folder's `.ll` files: linking, calling and inlining them.

use std::cell::RefCell;

use amdcc_llvm::Context;
use amdcc_llvm::inkwell::module::Module;
use amdcc_llvm::ir::{self, Builder, Function, Globals, Linkage, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::CallGraph;
use crate::spaces::{CONSTANT, LDS};

/// `!prof !0` says that a branch is hardly ever taken.
const TEXT: &str = concat!(
    include_str!("object.ll"),
    include_str!("bounds.ll"),
    include_str!("lds_to_global.ll"),
    include_str!("shadow.ll"),
    r#"!0 = !{!"branch_weights", i32 1, i32 1048575}"#,
);

/// What the optimizer has found out about a function, and a check makes untrue.
const STALE_FLAGS: [&str; 7] =
    ["memory", "nosync", "nofree", "willreturn", "mustprogress", "speculatable", "nocallback"];
const STALE_PREFIXES: [&str; 2] = ["amdgpu-no-", "amdgpu-agpr-alloc"];

pub(super) struct Helpers<'m> {
    globals: Globals<'m>,
    names: Vec<String>,
    texts: RefCell<FxHashMap<String, Value<'m>>>,
}

impl<'m> Helpers<'m> {
    /// The helpers are compiled as `like` is. `None` if LLVM has reported a conflict.
    pub fn link(context: &Context, module: &'m Module, like: Function) -> Option<Helpers<'m>> {
        let own = context.parse("sanitize.ll", TEXT.as_bytes()).expect("the text is valid");
        own.set_triple(&module.get_triple());
        own.set_data_layout(&module.get_data_layout());
        let mut environment = like.attributes();
        environment.retain(|(key, _)| !key.starts_with("amdgpu-") && !key.starts_with("uniform-"));
        let mut names = Vec::new();
        for helper in ir::functions(&own).filter(|it| it.is_defined()) {
            environment.iter().for_each(|(key, value)| helper.set_attribute(key, value));
            helper.add_flag("nounwind");
            if !helper.has_flag("noinline") {
                helper.add_flag("alwaysinline");
            }
            names.push(helper.name().into_owned());
        }
        let globals = Globals::of(module);
        globals.link(own).then(|| Helpers { globals, names, texts: RefCell::default() })
    }

    /// A function of ROCm's that takes so many `i64`s and returns nothing.
    pub fn runtime(&self, name: &str, parameters: usize) -> Value<'m> {
        // The optimizer may have changed how an internal copy is called.
        if let Some(copy) = self.globals.function(name).filter(|it| !it.is_exported()) {
            copy.value().set_name(&format!("{name}.internal"));
        }
        let declare = || self.globals.declare(name, &vec![self.long(0).ty(); parameters]);
        self.globals.function(name).unwrap_or_else(declare).value()
    }

    fn function(&self, name: &str) -> Function<'m> {
        self.globals.function(name).expect("the text has it")
    }

    pub fn call(&self, at: &Builder<'m>, name: &str, arguments: &[Value<'m>]) -> Value<'m> {
        at.call(self.function(name), arguments)
    }

    pub fn truth(&self, value: bool) -> Value<'m> {
        self.globals.integer(1).constant(value.into())
    }

    pub fn int(&self, value: u32) -> Value<'m> {
        self.globals.integer(32).constant(value.into())
    }

    pub fn long(&self, value: i64) -> Value<'m> {
        self.globals.integer(64).constant(value)
    }

    /// The address of a C string in constant memory.
    pub fn text(&self, text: &str) -> Value<'m> {
        let define = || self.constant("amdcc.text", self.globals.string(text.as_bytes()));
        *self.texts.borrow_mut().entry(text.to_owned()).or_insert_with(define)
    }

    pub fn no_text(&self) -> Value<'m> {
        self.int(0).ty().pointer(CONSTANT).zero()
    }

    pub fn constant(&self, name: &str, contents: Value<'m>) -> Value<'m> {
        self.globals.define(name, CONSTANT, Linkage::Private, contents)
    }

    /// A constant that tools can find in the code object.
    pub fn exported_constant(&self, name: &str, contents: Value<'m>) -> Value<'m> {
        self.globals.define(name, CONSTANT, Linkage::WeakODR, contents)
    }

    /// A variable in LDS of so many `i64`s.
    pub fn lds_array(&self, name: &str, len: u32) -> Value<'m> {
        self.globals.define(
            name,
            LDS,
            Linkage::Internal,
            self.long(0).ty().array(len.into()).poison(),
        )
    }

    /// Leaves the helpers to be inlined or dropped, and gives the functions that call any.
    pub fn finish(self, module: &'m Module) -> Vec<Function<'m>> {
        let helpers: Vec<_> = self.names.iter().map(|name| self.function(name)).collect();
        helpers.iter().for_each(|it| it.value().set_linkage(Linkage::Internal));
        if let Some(slot) = self.globals.variable("amdcc.lds.slot") {
            slot.value().set_linkage(Linkage::Internal);
        }
        let graph = CallGraph::new(module);
        for function in graph.reaching(helpers.iter().copied()) {
            forget_inferences(function, &graph);
        }
        let calls = helpers.iter().flat_map(|&helper| graph.call_sites(helper));
        let callers: FxHashSet<_> = calls.filter_map(|call| call.value().function()).collect();
        ir::functions(module).filter(|it| callers.contains(it) && !helpers.contains(it)).collect()
    }
}

fn forget_inferences<'m>(function: Function<'m>, graph: &CallGraph<'m>) {
    for flag in STALE_FLAGS {
        function.remove_flag(flag);
        graph.call_sites(function).iter().for_each(|call| call.remove_flag(flag));
    }
    for (key, _) in function.attributes() {
        if STALE_PREFIXES.iter().any(|prefix| key.starts_with(prefix)) {
            function.remove_attribute(&key);
        }
    }
}
