//! Calls of the AMDGPU builtins, right and wrong, made from their rows.

mod edges;
mod source;

use amdcc_builtins::{
    AddressSpace, Builtin, Constant, Feature, FeatureSet, Last, Literal, Parameter, Prototype,
    Scalar, Type, Typing,
};
pub use source::{FIRST_LINE, Place, function, one_per_line, unit};

pub const PREFIX: &str = "__builtin_amdgcn_";

const OTHER_OPERAND_TYPES: [Scalar; 7] = {
    use Scalar::{Char, Double, Float, Half, Long, Short, UInt};
    [Char, Short, UInt, Long, Half, Float, Double]
};

pub fn builtins() -> impl Iterator<Item = Builtin> {
    Builtin::all().filter(|builtin| builtin.name().starts_with(PREFIX))
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub builtin: Builtin,
    arguments: Vec<Argument>,
    result: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Argument {
    /// Read from memory, so that nothing is known about it.
    Variable(Type),
    /// Likewise, a pointer to this type.
    Pointer(Type, AddressSpace),
    Constant(Literal<'static>),
    /// A struct, which no parameter takes.
    Struct,
}

/// How a call differs from a good one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mistake {
    Count,
    Type,
    NotConstant(Constant),
    Value(Constant, Literal<'static>),
    Space,
}

/// Makes the calls of one builtin for a target.
#[derive(Clone, Copy)]
pub struct Caller {
    builtin: Builtin,
    prototype: Prototype,
    features: FeatureSet,
}

impl Caller {
    pub fn new(builtin: Builtin, features: FeatureSet) -> Caller {
        let Typing::Prototype(prototype) = builtin.typing() else {
            panic!("{builtin:?} has no prototype");
        };
        Caller { builtin, prototype, features }
    }

    /// A call that deserves no diagnostic, wherever the builtin is available.
    pub fn good(self) -> Call {
        let argument = |parameter| match self.values(parameter, Fit::Sound).as_slice() {
            // Zero often selects nothing, and then the call folds away.
            [Literal::Integer(0), next, ..] | [next, ..] => Argument::Constant(*next),
            [] => match parameter.ty() {
                Type::Pointer(pointer) => {
                    Argument::Pointer(pointer.pointee(), self.spaces(parameter, true)[0])
                }
                ty => Argument::Variable(ty),
            },
        };
        let arguments = self.prototype.parameters().iter().map(argument).collect();
        Call { builtin: self.builtin, arguments, result: self.prototype.result() }
    }

    /// Calls that deserve no diagnostic: constants at their bounds, pointers into each space,
    /// operands of each type, literals for variables, and no optional argument.
    pub fn sound(self) -> Vec<Call> {
        let mut calls = self.together(|it| self.constants(it, Fit::Sound));
        calls.extend(self.together(|it| self.pointers(it, true)));
        calls.extend(self.together(|it| match it.ty() {
            Type::Scalar(_) if it.constant().is_none() => {
                [0, 1].map(|value| Argument::Constant(Literal::Integer(value))).into()
            }
            _ => Vec::new(),
        }));
        let operands = OTHER_OPERAND_TYPES.map(|scalar| Argument::Variable(Type::Scalar(scalar)));
        let typed =
            self.together(|it| if it.takes_any_type() { operands.into() } else { Vec::new() });
        calls.extend(
            typed
                .into_iter()
                .zip(OTHER_OPERAND_TYPES)
                .map(|(call, scalar)| Call { result: Type::Scalar(scalar), ..call }),
        );
        if self.prototype.last() != Last::Required {
            calls.push(self.with_count(self.prototype.required()));
        }
        calls
    }

    /// Calls that deserve a warning, since some constant is valid but has no meaning.
    pub fn dubious(self) -> Vec<Call> {
        self.together(|parameter| self.constants(parameter, Fit::Dubious))
    }

    /// A good call, but with `value` for each constant that may have it; none if no constant may.
    pub fn with_constants(self, value: i8) -> Vec<Call> {
        let value = Literal::Integer(value.into());
        self.together(|parameter| {
            let constant = parameter.constant().filter(|it| it.must.contains(value, self.features));
            Vec::from_iter(constant.map(|_| Argument::Constant(value)))
        })
    }

    /// Calls that each have one mistake.
    pub fn wrong(self) -> Vec<(Mistake, Call)> {
        let parameters = self.prototype.parameters();
        let too_few = self.prototype.required().checked_sub(1);
        let too_many = (self.prototype.last() != Last::Repeated).then_some(parameters.len() + 1);
        let counts = too_few.into_iter().chain(too_many);
        let mut calls =
            Vec::from_iter(counts.map(|count| (Mistake::Count, self.with_count(count))));
        for (index, parameter) in parameters.iter().enumerate() {
            let mut mistakes = vec![(Mistake::Type, Argument::Struct)];
            mistakes
                .extend(self.pointers(parameter, false).into_iter().map(|it| (Mistake::Space, it)));
            if let Some(constant) = parameter.constant() {
                let variable = match parameter.ty() {
                    Type::Pointer(pointer) => {
                        Argument::Pointer(pointer.pointee(), AddressSpace::Constant)
                    }
                    ty => Argument::Variable(ty),
                };
                mistakes.push((Mistake::NotConstant(constant), variable));
                let invalid = self.values(parameter, Fit::Invalid).into_iter();
                mistakes.extend(
                    invalid.map(|it| (Mistake::Value(constant, it), Argument::Constant(it))),
                );
            }
            calls.extend(mistakes.into_iter().map(|(mistake, argument)| {
                let mut call = self.good();
                call.arguments[index] = argument;
                (mistake, call)
            }));
        }
        calls
    }

    /// As few calls as give each parameter each of its `choices`.
    fn together(self, choices: impl Fn(&Parameter) -> Vec<Argument>) -> Vec<Call> {
        let choices = Vec::from_iter(self.prototype.parameters().iter().map(choices));
        let call = |round: usize| {
            let mut call = self.good();
            for (argument, choices) in call.arguments.iter_mut().zip(&choices) {
                *argument = choices.get(round).copied().unwrap_or(*argument);
            }
            call
        };
        (0..choices.iter().map(Vec::len).max().unwrap_or(0)).map(call).collect()
    }

    fn with_count(self, count: usize) -> Call {
        let mut call = self.good();
        call.arguments.resize(count, Argument::Constant(Literal::Integer(0)));
        call
    }

    fn constants(self, parameter: &Parameter, fit: Fit) -> Vec<Argument> {
        self.values(parameter, fit).into_iter().map(Argument::Constant).collect()
    }

    fn values(self, parameter: &Parameter, fit: Fit) -> Vec<Literal<'static>> {
        let Some(constant) = parameter.constant() else { return Vec::new() };
        let fit_of = |value| match constant.must.contains(value, self.features) {
            false => Fit::Invalid,
            true if constant.should.contains(value, self.features) => Fit::Sound,
            true => Fit::Dubious,
        };
        edges::of(constant, parameter.ty())
            .into_iter()
            .filter(|&value| fit_of(value) == fit)
            .collect()
    }

    fn pointers(self, parameter: &Parameter, allowed: bool) -> Vec<Argument> {
        let Type::Pointer(pointer) = parameter.ty() else { return Vec::new() };
        let spaces = self.spaces(parameter, allowed).into_iter();
        let varies = pointer.space.is_none() && parameter.constant().is_none();
        spaces.filter(|_| varies).map(|space| Argument::Pointer(pointer.pointee(), space)).collect()
    }

    fn spaces(self, parameter: &Parameter, allowed: bool) -> Vec<AddressSpace> {
        let exists = |space: &AddressSpace| match space {
            AddressSpace::Buffer => false,
            AddressSpace::Generic => self.features.contains(Feature::CiInsts),
            _ => true,
        };
        let is_allowed = |space: AddressSpace| match parameter.ty() {
            Type::Pointer(pointer)
                if let Some(own @ (AddressSpace::Global | AddressSpace::Local)) = pointer.space =>
            {
                space == own
            }
            _ => parameter.spaces().is_none_or(|spaces| spaces.contains(space as u8)),
        };
        AddressSpace::ALL
            .into_iter()
            .filter(exists)
            .filter(|&space| is_allowed(space) == allowed)
            .collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Sound,
    Dubious,
    Invalid,
}
