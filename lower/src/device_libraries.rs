//! Links the library functions that a module calls, as clang's `-mlink-builtin-bitcode` does.
//!
//! A library is opened only if it may define a symbol that is still missing. What it adds becomes
//! internal, and is compiled for the module's target.

use std::path::{Path, PathBuf};

use amdcc_builtins::{Family, Target, WaveSize};
use amdcc_diagnostics::Reported;
use amdcc_llvm::inkwell::GlobalVisibility;
use amdcc_llvm::inkwell::attributes::AttributeLoc;
use amdcc_llvm::inkwell::intrinsics::Intrinsic;
use amdcc_llvm::inkwell::module::{Linkage, Module};
use amdcc_llvm::inkwell::values::{BasicValue, FunctionValue, GlobalValue};
use amdcc_llvm::library::{bypass_aliases, symbols};
use rustc_hash::FxHashSet;

use crate::messages::{BadLibrary, TooOldForSanitizerRuntime};
use crate::{Finding, Lowering, library_calls, machine};

#[derive(Clone, Debug, Default)]
pub struct Libraries {
    /// These come first.
    pub files: Vec<PathBuf>,
    /// The directory that holds `ocml.bc` and the rest.
    pub rocm: Option<PathBuf>,
    pub math: LibraryMath,
    pub search: LibrarySearch,
}

/// How the search for ROCm's libraries went, for the error about a function that is not defined.
#[derive(Clone, Debug, Default)]
pub enum LibrarySearch {
    #[default]
    Usual,
    /// A flag turned it off.
    Off,
    /// The user named this place.
    In(PathBuf),
}

/// The choices that ROCm's libraries leave to constants.
#[derive(Clone, Copy, Debug, Default)]
pub struct LibraryMath {
    pub flushes_denormals: bool,
    pub is_finite_only: bool,
    pub is_unsafe: bool,
    pub rounds_sqrt_correctly: bool,
}

struct Library {
    path: PathBuf,
    may_define: fn(&str) -> bool,
}

impl<'ctx> Lowering<'ctx> {
    pub(crate) fn link_libraries(&mut self, module: &mut Module<'ctx>) -> Result<(), Reported> {
        let libraries = self.options.libraries.for_target(&self.target);
        if libraries.is_empty() || missing_symbols(module).next().is_none() {
            return Ok(());
        }
        if missing_symbols(module).any(|symbol| symbol == "printf") {
            machine::bind_printf(module, &self.machine, self.options.level);
        }
        let added = self.link_each(module, libraries)?;
        if !self.options.optimizes() && !added.is_empty() {
            // The controls guard code for other processors, which the back end would refuse.
            machine::tidy(module, &self.machine, &added);
        }
        Ok(())
    }

    /// Only machine code gets AddressSanitizer's runtime. So the passes never instrument it or
    /// call what the optimizer has made of it, and sanitized IR still suits the runner.
    pub(crate) fn link_sanitizer_runtime(
        &mut self,
        module: &mut Module<'ctx>,
    ) -> Result<(), Reported> {
        let libraries = self.options.libraries.for_sanitizer(&self.target);
        if libraries.is_empty() || !missing_symbols(module).any(|it| is_sanitizer_runtime(&it)) {
            return Ok(());
        }
        let processor = self.target.processor();
        // Its allocator uses `ds_bpermute`.
        if processor.family() < Family::Gfx8
            && missing_symbols(module).any(|symbol| symbol == "__asan_malloc_impl")
        {
            let message = TooOldForSanitizerRuntime { processor: processor.name() };
            self.record([Finding::new(None, message)])?;
        }
        let added = self.link_each(module, libraries)?;
        // That folds the controls, which drops the code for other processors.
        machine::inline_checks(module, &self.machine, &added);
        self.verify(module, "with AddressSanitizer's runtime")
    }

    /// Gives the names of the functions that were added.
    fn link_each(
        &mut self,
        module: &Module<'ctx>,
        libraries: Vec<Library>,
    ) -> Result<Vec<String>, Reported> {
        let own = FxHashSet::from_iter(symbols(module).filter(|symbol| !symbol.is_declaration()));
        for Library { path, may_define } in libraries {
            if missing_symbols(module).any(|symbol| may_define(&symbol))
                && let Err(reason) = self.link_library(module, &path)
            {
                let path = path.display().to_string();
                self.record([Finding::new(None, BadLibrary { path, reason })])?;
            }
        }
        let is_added = |symbol: &GlobalValue| !symbol.is_declaration() && !own.contains(symbol);
        bypass_aliases(module, is_added);
        let mut added = Vec::new();
        for function in module.get_functions().filter(|it| is_added(&it.as_global_value())) {
            self.adopt(function);
            added.push(function.get_name().to_string_lossy().into_owned());
        }
        for symbol in symbols(module).filter(is_added) {
            symbol.set_visibility(GlobalVisibility::Default);
            symbol.set_linkage(Linkage::Internal);
        }
        self.record(library_calls::fit(module, &added))?;
        Ok(added)
    }

    fn link_library(&self, module: &Module<'ctx>, path: &Path) -> Result<(), String> {
        let library = self.context.open_library(path)?;
        let triple = library.get_triple().as_str().to_string_lossy().into_owned();
        if !triple.starts_with("amdgcn") {
            return Err(format!("it is for `{triple}`"));
        }
        machine::retarget(&library, self.target.triple());
        library_calls::respell(module, &library);
        self.context.link_needed(module, library)
    }

    /// A library function names only the features that it needs, and leaves denormals open.
    fn adopt(&self, function: FunctionValue<'ctx>) {
        let set = |key, value: &str| {
            let attribute = self.context.create_string_attribute(key, value);
            function.add_attribute(AttributeLoc::Function, attribute);
        };
        let get = |key| function.get_string_attribute(AttributeLoc::Function, key);
        // One that was compiled for a processor lists all that it has. Were those kept, the back end
        // would replace the function with a null pointer, without a word.
        let needed = get("target-features").filter(|_| get("target-cpu").is_none());
        let needed = needed.map(|it| it.get_string_value().to_string_lossy().into_owned());
        let lists = [Some(self.target.llvm_features()), needed].into_iter().flatten();
        set("target-cpu", self.target.cpu_name());
        set("target-features", &Vec::from_iter(lists.filter(|list| !list.is_empty())).join(","));
        function.remove_string_attribute(AttributeLoc::Function, "denormal-fp-math");
        if self.options.libraries.math.flushes_denormals {
            set("denormal-fp-math-f32", "preserve-sign,preserve-sign");
        }
    }
}

impl Libraries {
    /// What to do about a library function that none of these defines.
    pub(crate) fn advice(&self) -> String {
        const GET: &str = "install ROCm's device libraries (conda-forge has them as \
            `rocm-device-libs`) and name their place with `--rocm-path=DIR` or `ROCM_PATH`";
        match (&self.rocm, &self.search, self.files.last()) {
            (Some(directory), ..) => {
                format!("ROCm's device libraries in `{}` do not have it", directory.display())
            }
            (None, LibrarySearch::In(place), _) => {
                format!("`{}` holds no device libraries; {GET}", place.display())
            }
            (None, _, Some(file)) => format!("`{}` does not have it; {GET}", file.display()),
            (None, LibrarySearch::Off, None) => {
                "with `-nogpulib` or `-cc1`, only `-mlink-builtin-bitcode` links a library".into()
            }
            (None, LibrarySearch::Usual, None) => format!("if it is a library function, {GET}"),
        }
    }

    /// Each may need those after it.
    fn for_target(&self, target: &Target) -> Vec<Library> {
        let files =
            self.files.iter().map(|path| Library { path: path.clone(), may_define: |_| true });
        let Some(directory) = &self.rocm else { return files.collect() };
        let library = |name: &str, may_define| Library {
            path: directory.join(format!("{name}.bc")),
            may_define,
        };
        let rocm = [
            library("opencl", |symbol| {
                let elsewhere = ["__ocml_", "__ockl_", "__oclc_", "__printf_alloc", "__asan_"];
                symbol.starts_with('_') && !elsewhere.iter().any(|it| symbol.starts_with(it))
            }),
            library("ocml", |symbol| symbol.starts_with("__ocml_")),
            library("ockl", |symbol| symbol.starts_with("__") && !symbol.starts_with("__oclc_")),
        ];
        let controls = (self.controls(target).into_iter())
            .map(|name| library(&format!("oclc_{name}"), |symbol| symbol.starts_with("__oclc_")))
            // Each release has its own set.
            .filter(|control| control.path.exists());
        files.chain(rocm).chain(controls).collect()
    }

    fn for_sanitizer(&self, target: &Target) -> Vec<Library> {
        let path = self.rocm.as_ref().map(|directory| directory.join("asanrtl.bc"));
        let runtime = path.filter(|path| path.exists());
        let runtime = runtime.map(|path| Library { path, may_define: is_sanitizer_runtime });
        let mut libraries = self.for_target(target);
        libraries.splice(self.files.len()..self.files.len(), runtime);
        libraries
    }

    fn controls(&self, target: &Target) -> Vec<String> {
        let switches = [
            ("daz_opt", self.math.flushes_denormals),
            ("finite_only", self.math.is_finite_only),
            ("unsafe_math", self.math.is_unsafe),
            ("correctly_rounded_sqrt", self.math.rounds_sqrt_correctly),
            ("wavefrontsize64", target.wave_size() == WaveSize::Wave64),
        ];
        let switches =
            switches.map(|(name, on)| format!("{name}_{}", if on { "on" } else { "off" }));
        let isa = format!("isa_version_{}", target.processor().name().trim_start_matches("gfx"));
        let abi = format!("abi_version_{}00", target.code_object_version() as u8);
        switches.into_iter().chain([isa, abi]).collect()
    }
}

pub(crate) fn is_sanitizer_runtime(symbol: &str) -> bool {
    symbol.starts_with("__asan_")
}

/// The symbols that `module` uses and leaves to others to define.
pub fn missing_symbols(module: &Module) -> impl Iterator<Item = String> {
    let is_used = |symbol: &GlobalValue| symbol.as_pointer_value().get_first_use().is_some();
    let declared = symbols(module).filter(|symbol| symbol.is_declaration()).filter(is_used);
    let names = declared.map(|symbol| symbol.get_name().to_string_lossy().into_owned());
    names.filter(|name| Intrinsic::find(name).is_none())
}
