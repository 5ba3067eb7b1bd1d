//! Settles the target from flags, which may come in any order, and from what IR input names.

use amdcc_builtins::{Feature, Processor, Target, TargetError, Triple};
use amdcc_diagnostics::nearest;
use amdcc_lower::Input;

use crate::Error;
use crate::messages::{BadTarget, TargetConflict, Unsupported};

const ALL: &str = "all";

#[derive(Clone, Debug, Default)]
pub(crate) struct TargetFlags {
    pub triple: Option<String>,
    /// A processor's name or a target ID.
    pub processor: Option<String>,
    /// The values of `--offload-arch`, which add up.
    pub offload: Vec<String>,
    /// Each is `+name` or `-name`.
    pub features: Vec<String>,
    /// The values of `-cl-ext=`.
    pub extensions: Vec<String>,
    pub code_object_version: Option<String>,
}

impl TargetFlags {
    pub fn add_offload(&mut self, list: &str) {
        self.offload.extend(list.split(',').map(str::to_owned));
        self.processor = self.offload.last().cloned();
    }

    pub fn with_processor(&self, id: &str) -> TargetFlags {
        TargetFlags { processor: Some(id.to_owned()), offload: Vec::new(), ..self.clone() }
    }

    /// The flags for each processor that `--offload-arch` lists, unless a later flag names one.
    pub fn for_each_processor(&self) -> Vec<TargetFlags> {
        let only = |processor| TargetFlags { processor, offload: Vec::new(), ..self.clone() };
        if self.offload.is_empty() || self.offload.last() != self.processor.as_ref() {
            return vec![only(self.processor.clone())];
        }
        let ids = self.offload.iter().enumerate();
        let distinct = ids.filter(|&(index, id)| !self.offload[..index].contains(id));
        distinct.map(|(_, id)| only(Some(id.clone()))).collect()
    }

    pub fn lists_several(&self) -> bool {
        self.offload.last() == self.processor.as_ref()
            && self.offload.iter().any(|id| id == ALL || *id != self.offload[0])
    }

    /// `all` stands for each real processor that takes the other flags.
    pub fn resolve_each(&self) -> Result<Vec<Target>, Error> {
        let mut targets: Vec<Target> = Vec::new();
        for flags in self.for_each_processor() {
            let own = match flags.processor.as_deref() {
                Some(ALL) => self.resolve_all()?,
                _ => vec![flags.resolve()?],
            };
            for target in own {
                if !targets
                    .iter()
                    .any(|it| it.processor() == target.processor() && it.id() == target.id())
                {
                    targets.push(target);
                }
            }
        }
        Ok(targets)
    }

    fn resolve_all(&self) -> Result<Vec<Target>, Error> {
        let build = |processor: Processor| self.with_processor(processor.name()).build();
        match Vec::from_iter(Processor::real().flat_map(build)) {
            none if none.is_empty() => {
                Ok(vec![self.with_processor(Target::DEFAULT_PROCESSOR).resolve()?])
            }
            targets => Ok(targets),
        }
    }

    pub fn resolve(&self) -> Result<Target, Error> {
        if self.lists_several() {
            let what = "a list of processors in one compilation".to_owned();
            return Err(Error::new(Unsupported { what }).with_help("name one"));
        }
        self.build().map_err(explain)
    }

    /// Finds what is wrong whatever the input. If no flag names a processor, IR input may yet name one
    /// that has a feature which the default lacks.
    pub fn check(&self) -> Result<(), Error> {
        match self.build() {
            Err(TargetError::UnsupportedFeature { .. }) if self.processor.is_none() => Ok(()),
            _ => self.resolve().map(drop),
        }
    }

    /// What an input names stands in for the flags that were left out.
    pub fn resolve_with(
        &self,
        triple: Option<Triple>,
        processor: Option<Processor>,
    ) -> Result<Target, Error> {
        let mut flags = self.clone();
        flags.triple = flags.triple.or(triple.map(|it| it.to_string()));
        flags.processor = flags.processor.or(processor.map(|it| it.to_string()));
        flags.resolve()
    }

    /// What the module names holds, and the flags fill in the rest.
    pub fn resolve_for_ir(&self, name: &str, input: &Input) -> Result<Target, Error> {
        let target = self.resolve_with(input.triple, input.processor)?;
        let conflict = |own: &dyn ToString, asked: &dyn ToString| {
            let (name, own, asked) = (name.to_owned(), own.to_string(), asked.to_string());
            Err(Error::new(TargetConflict { name, own, asked }))
        };
        match (input.triple, input.processor) {
            (Some(own), _) if own.os() != target.triple().os() => conflict(&own, &target.triple()),
            (_, Some(own)) if own != target.processor() => conflict(&own, &target.processor()),
            _ => Ok(target),
        }
    }

    fn build(&self) -> Result<Target, TargetError> {
        let triple = self.triple.as_deref().map_or(Ok(Triple::AMDHSA), str::parse)?;
        let id = self.processor.as_deref().unwrap_or(Target::DEFAULT_PROCESSOR);
        let mut target = Target::new(triple, id)?;
        for edit in &self.features {
            target.edit_features(edit)?;
        }
        self.extensions.iter().try_for_each(|list| target.edit_extensions(list))?;
        if let Some(version) = &self.code_object_version {
            target.set_code_object_version(version.parse()?)?;
        }
        Ok(target)
    }
}

pub(crate) fn explain(error: TargetError) -> Error {
    let suggest = |name: &str| format!("did you mean `{name}`?");
    let help = match &error {
        TargetError::UnknownProcessor(name) => {
            let list = "`amdcc --print-supported-cpus` lists the processors";
            Some(nearest(name, Processor::names()).map_or(list.to_owned(), suggest))
        }
        TargetError::UnknownFeature(name) => nearest(name, Feature::names()).map(suggest),
        TargetError::UnsupportedExtension(name) => {
            let help = "compile the source with `clang -emit-llvm` and give amdcc the IR";
            return Error::new(Unsupported { what: format!("`{name}`") }).with_help(help);
        }
        TargetError::UnknownTriple(_) => Some(format!("use one of {}", Triple::NAMES.join(", "))),
        _ => None,
    };
    let error = Error::new(BadTarget { reason: error.to_string() });
    help.into_iter().fold(error, Error::with_help)
}
