//! The attributes of functions, calls, arguments and results.

use amdcc_builtins::{Feature, Target};
use amdcc_llvm::Context;
use amdcc_llvm::build::{Access, MemoryEffects};
use amdcc_sema::tree::{Bounds, Function, FunctionFlags};
use amdcc_sema::types::{Type, TypeId};
use amdcc_syntax::ClVersion;
use inkwell::attributes::{Attribute, AttributeLoc};

use crate::abi::{Abi, Argument, Convention, Indirection, Pass};
use crate::float_class::FloatClass;
use crate::module::Generator;
use crate::{Math, Optimization, Options};

/// The most work-items in a group of an OpenCL kernel that does not say.
const DEFAULT_MAX_GROUP_SIZE: u32 = 256;

/// Those that nearly every function or call has, looked up once.
pub(crate) struct Attributes {
    convergent: Attribute,
    nounwind: Attribute,
    noundef: Attribute,
    /// The processor and the floating-point rules.
    environment: Vec<Attribute>,
}

impl Attributes {
    pub fn new(context: &Context, target: &Target, options: &Options) -> Attributes {
        let features = target.llvm_features();
        let by_math = [
            (Math::FINITE_ONLY, "no-infs-fp-math", "true"),
            (Math::FINITE_ONLY, "no-nans-fp-math", "true"),
            (Math::NO_SIGNED_ZEROS, "no-signed-zeros-fp-math", "true"),
            (Math::IMPRECISE_MAD, "less-precise-fpmad", "true"),
            (Math::FLUSH_DENORMALS, "denormal-fp-math-f32", "preserve-sign,preserve-sign"),
        ];
        let by_math = by_math.into_iter().filter(|&(flag, ..)| options.math.contains(flag));
        let environment = by_math.map(|(_, key, value)| (key, value)).chain([
            ("no-trapping-math", "true"),
            ("stack-protector-buffer-size", "8"),
            ("target-cpu", target.cpu_name()),
            ("target-features", &features),
        ]);
        Attributes {
            convergent: context.flag_attribute("convergent"),
            nounwind: context.flag_attribute("nounwind"),
            noundef: context.flag_attribute("noundef"),
            environment: environment
                .map(|(key, value)| context.create_string_attribute(key, value))
                .collect(),
        }
    }
}

impl<'ctx> Generator<'_, 'ctx> {
    /// What both a function and each call of it say.
    pub fn call_attributes(&self, flags: FunctionFlags, abi: &Abi) -> Vec<Attribute> {
        // Any function may reach a barrier until the optimizer has proved that it does not.
        let mut list = vec![self.attributes.convergent];
        let access = match flags {
            _ if flags.contains(FunctionFlags::CONST) => Some(Access::None),
            _ if flags.contains(FunctionFlags::PURE) => Some(Access::Read),
            _ => None,
        };
        if let Some(access) = access {
            let mut effects = MemoryEffects::all(access);
            if abi.passes_in_memory() {
                effects.arguments = Access::ReadWrite;
            }
            list.push(self.context.memory_attribute(effects));
            list.push(self.context.flag_attribute("willreturn"));
        }
        if access.is_some() || self.unit.language.is_opencl() {
            list.push(self.attributes.nounwind);
        }
        let by_flag = [
            (FunctionFlags::NO_RETURN, "noreturn"),
            (FunctionFlags::NO_DUPLICATE, "noduplicate"),
            (FunctionFlags::COLD, "cold"),
            (FunctionFlags::HOT, "hot"),
        ];
        let by_flag = by_flag.into_iter().filter(|&(flag, _)| flags.contains(flag));
        list.extend(by_flag.map(|(_, name)| self.context.flag_attribute(name)));
        list
    }

    pub fn declaration_attributes(&self, flags: FunctionFlags, abi: &Abi) -> Vec<Attribute> {
        let mut list = self.call_attributes(flags, abi);
        list.extend(&self.attributes.environment);
        list
    }

    /// What a definition says beyond its declaration.
    pub fn definition_attributes(
        &self,
        function: &Function,
        convention: Convention,
    ) -> Vec<Attribute> {
        let is_callable_copy = function.is_kernel() && convention == Convention::Device;
        let mut names = self.optimization_attributes(function.flags, is_callable_copy);
        if self.unit.language.is_opencl() && !function.flags.contains(FunctionFlags::BLOCK) {
            names.push("norecurse");
        }
        if function.flags.contains(FunctionFlags::NO_SANITIZE) {
            names.push("disable_sanitizer_instrumentation");
        }
        let mut list = vec![self.attributes.nounwind];
        list.extend(names.into_iter().map(|name| self.context.flag_attribute(name)));
        if convention == Convention::Kernel {
            let pairs = self.launch_attributes(function).into_iter();
            list.extend(
                pairs.map(|(key, value)| self.context.create_string_attribute(key, &value)),
            );
        }
        list
    }

    fn optimization_attributes(
        &self,
        flags: FunctionFlags,
        is_callable_copy: bool,
    ) -> Vec<&'static str> {
        let is_unoptimized =
            !self.options.optimizes() && !flags.contains(FunctionFlags::ALWAYS_INLINE);
        if is_unoptimized || flags.contains(FunctionFlags::OPT_NONE) {
            return vec!["noinline", "optnone"];
        }
        let inlining = match flags {
            _ if flags.contains(FunctionFlags::NO_INLINE) => Some("noinline"),
            _ if flags.contains(FunctionFlags::ALWAYS_INLINE) || is_callable_copy => {
                Some("alwaysinline")
            }
            _ if flags.contains(FunctionFlags::INLINE) => Some("inlinehint"),
            _ => None,
        };
        let size: &[_] = match self.options.optimization {
            Optimization::MinimumSize => &["optsize", "minsize"],
            Optimization::Size => &["optsize"],
            _ if flags.contains(FunctionFlags::COLD) => &["optsize"],
            _ => &[],
        };
        inlining.into_iter().chain(size.iter().copied()).collect()
    }

    fn launch_attributes(&self, kernel: &Function) -> Vec<(&'static str, String)> {
        let (launch, language) = (&kernel.launch, self.unit.language);
        let given = |bounds: Option<Bounds>| bounds.filter(|bounds| bounds.min != 0);
        let spell = |Bounds { min, max }| match max {
            Some(max @ 1..) => format!("{min},{max}"),
            _ => min.to_string(),
        };
        let required = launch.required_group_size.map(|size| {
            let items = size.into_iter().fold(1, u32::saturating_mul);
            Bounds { min: items, max: Some(items) }
        });
        let default =
            language.is_opencl().then_some(Bounds { min: 1, max: Some(DEFAULT_MAX_GROUP_SIZE) });
        let is_uniform =
            self.options.uniform_work_groups || language.is_opencl_before(ClVersion::V2_0);
        let optional = [
            (
                "amdgpu-flat-work-group-size",
                given(launch.flat_group_size).or(required).or(default).map(spell),
            ),
            ("amdgpu-waves-per-eu", given(launch.waves_per_eu).map(spell)),
            (
                "amdgpu-max-num-workgroups",
                launch.max_groups.map(|[x, y, z]| format!("{x},{y},{z}")),
            ),
            // OpenCL cannot launch clusters, which makes a work-group's ID cheaper to read.
            (
                "amdgpu-cluster-dims",
                (language.is_opencl() && self.target.has(Feature::Clusters))
                    .then(|| "0,0,0".to_owned()),
            ),
            ("amdgpu-num-vgpr", launch.vgprs.map(|count| count.to_string())),
            ("amdgpu-num-sgpr", launch.sgprs.map(|count| count.to_string())),
            (
                "uniform-work-group-size",
                (is_uniform || language.is_opencl()).then(|| is_uniform.to_string()),
            ),
        ];
        optional.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    pub fn passing_attributes(
        &self,
        result: Argument<'ctx>,
        arguments: &[Argument<'ctx>],
        convention: Convention,
    ) -> Vec<(AttributeLoc, Attribute)> {
        let mut list = Vec::new();
        let mut add =
            |place, attributes: Vec<_>| list.extend(attributes.into_iter().map(|it| (place, it)));
        match result.pass {
            Pass::Direct => add(
                AttributeLoc::Return,
                Vec::from_iter(self.value_attribute(result.ty, convention)),
            ),
            Pass::Indirect(how) => {
                add(AttributeLoc::Param(0), self.pointer_attributes(result.ty, how))
            }
            _ => {}
        }
        for &Argument { ty, pass, position } in arguments {
            let place = AttributeLoc::Param(position);
            match pass {
                Pass::Direct => add(place, self.argument_attributes(ty, convention)),
                Pass::Indirect(how) => add(place, self.pointer_attributes(ty, how)),
                _ => {}
            }
        }
        list
    }

    fn argument_attributes(&self, ty: TypeId, convention: Convention) -> Vec<Attribute> {
        let types = &self.unit.types;
        let mut list = Vec::from_iter(self.value_attribute(ty, convention));
        if types.is_scalar(types.lane(ty)) {
            list.push(self.attributes.noundef);
        }
        // The OpenCL runtime must align what a kernel's pointers point to.
        if convention == Convention::Kernel
            && self.unit.language.is_opencl()
            && let Some(layout) = types.pointee(ty).and_then(|pointee| types.layout(pointee.id))
        {
            list.push(self.context.integer_attribute("align", layout.align.bytes().into()));
        }
        list
    }

    fn value_attribute(&self, ty: TypeId, convention: Convention) -> Option<Attribute> {
        let types = &self.unit.types;
        match (types.integer(ty), types.kind(types.lane(ty))) {
            (Some(integer), _) if integer.bits < 32 && convention == Convention::Device => {
                let name = if integer.is_signed { "signext" } else { "zeroext" };
                Some(self.context.flag_attribute(name))
            }
            (_, Type::Float(_)) if self.options.math.contains(Math::FINITE_ONLY) => {
                let classes = FloatClass::NOT_FINITE.bits().into();
                Some(self.context.integer_attribute("nofpclass", classes))
            }
            _ => None,
        }
    }

    fn pointer_attributes(&self, ty: TypeId, how: Indirection) -> Vec<Attribute> {
        let (kind, flags): (_, &[_]) = match how {
            Indirection::Result => ("sret", &["dead_on_unwind", "writable"]),
            Indirection::Shared(_) => ("byref", &["noundef"]),
            Indirection::Copied => ("byval", &["noundef"]),
        };
        let mut list: Vec<_> = flags.iter().map(|name| self.context.flag_attribute(name)).collect();
        list.push(self.context.type_attribute(kind, self.types.memory(ty)));
        list.push(
            self.context.integer_attribute("align", self.unit.types.align(ty).bytes().into()),
        );
        list
    }
}
