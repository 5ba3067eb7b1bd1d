//! Loads libLLVM, once for the process, and checks that it is the right one.

use std::ffi::{CStr, CString, c_char, c_uint};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fmt, thread};

use inkwell::targets::{InitializationConfig, Target};
use libloading::Library;

use crate::{Context, search, symbols};

/// The C API and the IR change between major versions.
const MAJOR_VERSION: u32 = 22;

/// Proof that libLLVM is loaded and its AMDGPU back end is ready.
#[derive(Clone, Copy, Debug)]
pub struct Llvm(&'static Loaded);

#[derive(Debug)]
struct Loaded {
    path: PathBuf,
    version: Version,
    _library: Library,
}

impl Llvm {
    /// Loads the library that `AMDCC_LLVM` names or else the first usable one found. Later calls,
    /// from any thread, wait for the first and share its result.
    pub fn load() -> Result<Llvm, LoadError> {
        static LOADED: OnceLock<Result<Loaded, LoadError>> = OnceLock::new();
        let loaded = LOADED.get_or_init(|| match env::var_os("AMDCC_LLVM") {
            Some(path) if !path.is_empty() => open_named(path.into()),
            _ => open_first(search::libraries()),
        });
        loaded.as_ref().map(Llvm).map_err(LoadError::clone)
    }

    /// Runs `work` while a second thread loads LLVM, so that [`Llvm::load`] has less to wait for.
    ///
    /// The thread is joined before this returns: a process that exits in the middle of loading
    /// would run LLVM's static destructors against its constructors.
    pub fn preload_during<T>(work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            // Without the thread, the first `load` does the work.
            let _ = thread::Builder::new().spawn_scoped(scope, Llvm::load);
            work()
        })
    }

    pub fn context(self) -> Context {
        Context::new(self)
    }

    pub fn path(self) -> &'static Path {
        &self.0.path
    }

    pub fn version(self) -> Version {
        self.0.version
    }

    /// Sets options as `-mllvm` does, for the whole process. A wrong one is passed over in silence.
    pub fn set_options(self, options: &[String]) {
        let words = ["amdcc"].into_iter().chain(options.iter().map(String::as_str));
        let words = Vec::from_iter(words.flat_map(CString::new));
        let pointers = Vec::from_iter(words.iter().map(|word| word.as_ptr()));
        // SAFETY: LLVM is loaded, and copies what it keeps of the strings.
        unsafe {
            llvm_sys::support::LLVMParseCommandLineOptions(
                pointers.len() as i32,
                pointers.as_ptr(),
                c"".as_ptr(),
            )
        }
    }

    /// Sets what happens when LLVM cannot go on. The first handler given stays for good.
    pub fn on_fatal_error(self, handler: fn(reason: &str) -> !) {
        static HANDLER: OnceLock<fn(&str) -> !> = OnceLock::new();

        extern "C" fn forward(reason: *const c_char) {
            // SAFETY: LLVM passes a C string that outlives the call.
            let reason = unsafe { CStr::from_ptr(reason) }.to_string_lossy();
            HANDLER.wait()(reason.trim_end())
        }

        if HANDLER.set(handler).is_ok() {
            // SAFETY: LLVM is loaded, and `forward` has the signature that it expects.
            unsafe { llvm_sys::error_handling::LLVMInstallFatalErrorHandler(Some(forward)) }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
    pub patch: u32,
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}.{}", self.major, self.minor, self.patch)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error("`AMDCC_LLVM` names `{}`, which {defect}", path.display())]
    Named { path: PathBuf, defect: Defect },
    #[error("found no usable libLLVM {MAJOR_VERSION}: `{}` {defect}", path.display())]
    Unusable { path: PathBuf, defect: Defect },
    #[error("cannot find libLLVM {MAJOR_VERSION}")]
    NotFound,
}

impl LoadError {
    /// How to get a library that works.
    pub fn help(&self) -> &'static str {
        match self {
            LoadError::Named { .. } => {
                "set it to the file of a libLLVM 22 with the AMDGPU back end, or unset it to use \
                 the one in a Rust 1.95 toolchain"
            }
            LoadError::Unusable { .. } | LoadError::NotFound => {
                "run `rustup toolchain install 1.95`, install your system's LLVM 22 (`libllvm22` \
                 on Debian), or set `AMDCC_LLVM` to the library's file"
            }
        }
    }
}

/// Why one library will not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Defect {
    #[error("cannot be loaded ({0})")]
    Unloadable(String),
    #[error("is not libLLVM {MAJOR_VERSION} (it has no `{0}`)")]
    MissingFunction(&'static str),
    #[error("is LLVM {0}, not {MAJOR_VERSION}")]
    WrongVersion(Version),
    #[error("was built without the AMDGPU back end")]
    NoBackEnd,
}

fn open_named(path: PathBuf) -> Result<Loaded, LoadError> {
    open(&path).map_err(|defect| LoadError::Named { path, defect })
}

fn open_first(candidates: impl Iterator<Item = PathBuf>) -> Result<Loaded, LoadError> {
    let mut first_unusable = None;
    for path in candidates {
        match open(&path) {
            Ok(loaded) => return Ok(loaded),
            // A bare name is only a guess at what the system has.
            Err(Defect::Unloadable(_)) if path.is_relative() => {}
            Err(defect) => _ = first_unusable.get_or_insert(LoadError::Unusable { path, defect }),
        }
    }
    Err(first_unusable.unwrap_or(LoadError::NotFound))
}

fn open(path: &Path) -> Result<Loaded, Defect> {
    // SAFETY: this runs the library's initializers. The user named it or installed it as libLLVM.
    let library = unsafe { Library::new(path) }.map_err(|error| {
        let text = error.to_string();
        let prefix = format!("{}: ", path.display());
        Defect::Unloadable(text.strip_prefix(&prefix).unwrap_or(&text).to_owned())
    })?;
    let version = version_of(&library)?;
    if version.major != MAJOR_VERSION {
        return Err(Defect::WrongVersion(version));
    }
    // SAFETY: the symbol is only looked up.
    unsafe { library.get::<*const ()>(b"LLVMInitializeAMDGPUTarget\0") }
        .map_err(|_| Defect::NoBackEnd)?;
    symbols::bind(&library).map_err(Defect::MissingFunction)?;
    Target::initialize_amd_gpu(&InitializationConfig::default());
    Ok(Loaded { path: path.to_owned(), version, _library: library })
}

fn version_of(library: &Library) -> Result<Version, Defect> {
    type GetVersion = unsafe extern "C" fn(*mut c_uint, *mut c_uint, *mut c_uint);
    let mut version = Version { major: 0, minor: 0, patch: 0 };
    // SAFETY: the function has had this signature since LLVM 16 added it.
    unsafe {
        let get_version = library
            .get::<GetVersion>(b"LLVMGetVersion\0")
            .map_err(|_| Defect::MissingFunction("LLVMGetVersion"))?;
        get_version(&mut version.major, &mut version.minor, &mut version.patch);
    }
    Ok(version)
}

#[cfg(test)]
mod tests;
