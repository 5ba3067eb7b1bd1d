//! What all the work-groups of a launch share: its grid, and its objects in global memory.
//!
//! Each object's address follows from its index, which decoding already knows. In global memory
//! the [`FixedObject`]s come first, and in LDS the dynamic block. In both, an object for each
//! parameter follows, which is empty if the parameter has none there, and then the variables.

use super::grid::Grid;
use super::segments;
use crate::kernel::{Kernel, Parameter, ParameterKind};
use crate::launch::{Argument, Launch, LaunchError};
use crate::library::ImageShape;
use crate::memory::{GlobalObject, SharedBytes, Space, global_address, local_address};
use crate::messages;
use crate::program::Program;

pub(crate) struct Dispatch<'a> {
    pub program: &'a Program,
    pub grid: Grid,
    pub checks: bool,
    pub objects: Vec<GlobalObject<'a>>,
    /// The name and size of each object in LDS.
    pub local: Vec<(String, u32)>,
    /// With the address of its pixels, which is what the kernel gets for an image.
    pub images: Vec<(u64, ImageShape)>,
}

#[derive(Clone, Copy)]
pub(crate) enum FixedObject {
    KernelArguments,
    DispatchPacket,
    Queue,
}

impl FixedObject {
    const COUNT: usize = 3;

    pub fn address(self) -> u64 {
        global_address(self as usize)
    }
}

impl Kernel {
    /// The index of a parameter's object in global memory. Variables continue the count.
    pub(crate) fn global_object(parameter: usize) -> usize {
        FixedObject::COUNT + parameter
    }

    /// The same in LDS, where index 0 is the dynamic block.
    pub(crate) fn local_object(parameter: usize) -> usize {
        1 + parameter
    }
}

/// The bytes of the objects that the caller does not own.
#[derive(Default)]
pub(crate) struct Storage {
    fixed: [Vec<u8>; FixedObject::COUNT],
    variables: Vec<Vec<u8>>,
}

impl<'a> Dispatch<'a> {
    pub(super) fn new(
        program: &'a Program,
        launch: &Launch,
        arguments: &'a mut [Argument],
        storage: &'a mut Storage,
        checks: bool,
    ) -> Result<Dispatch<'a>, LaunchError> {
        let explicit = explicit_arguments(&program.kernel, arguments)?;
        let grid = Grid::new(launch, &program.kernel)?;
        let lds = lds_bytes(program, launch, arguments)?;
        storage.fixed = [
            segments::kernel_arguments(explicit, &grid, &program.target, launch.dynamic_lds),
            segments::dispatch_packet(&grid, lds),
            segments::queue(),
        ];
        let (objects, local, images) = Default::default();
        let mut dispatch = Dispatch { program, grid, checks, objects, local, images };
        let names = ["the kernel's arguments", "the dispatch packet", "the queue"];
        for (name, bytes) in names.into_iter().zip(&mut storage.fixed) {
            dispatch.add_global(name.to_owned(), bytes, true);
        }
        let dynamic = program.variables.dynamic_local.as_deref().unwrap_or("dynamic LDS");
        dispatch.local.push((dynamic.to_owned(), launch.dynamic_lds));
        for (index, argument) in arguments.iter_mut().enumerate() {
            dispatch.add_argument(index, argument);
        }
        dispatch.add_variables(&mut storage.variables);
        Ok(dispatch)
    }

    fn add_global(&mut self, name: String, bytes: &'a mut [u8], is_constant: bool) {
        self.objects.push(GlobalObject { name, bytes: SharedBytes::new(bytes), is_constant });
    }

    fn add_argument(&mut self, index: usize, argument: &'a mut Argument) {
        let parameter = &self.program.kernel.parameters[index];
        let name = parameter.describe(index);
        let local_size = if let Argument::Local(size) = *argument { size } else { 0 };
        self.local.push((name.clone(), local_size));
        match argument {
            Argument::Buffer(bytes) => {
                let is_constant =
                    matches!(parameter.kind, ParameterKind::Pointer { space: Space::Constant, .. });
                self.add_global(name, bytes, is_constant);
            }
            Argument::Image(image) => {
                self.images.push((global_address(self.objects.len()), image.shape.clone()));
                self.add_global(name, &mut image.pixels, false);
            }
            Argument::Value(bytes) => self.add_global(name, bytes, true),
            _ => self.add_global(name, &mut [], true),
        }
    }

    fn add_variables(&mut self, storage: &'a mut Vec<Vec<u8>>) {
        let variables = &self.program.variables;
        storage.extend(variables.global.iter().map(|variable| vec![0; variable.size as usize]));
        for (variable, bytes) in variables.global.iter().zip(storage) {
            bytes[..variable.initial.len()].copy_from_slice(&variable.initial);
            self.add_global(variable.name.clone(), bytes, variable.is_constant);
        }
        self.local.extend(variables.local.iter().map(|it| (it.name.clone(), it.size)));
    }
}

/// The kernel argument segment, up to the implicit arguments.
fn explicit_arguments(kernel: &Kernel, arguments: &[Argument]) -> Result<Vec<u8>, LaunchError> {
    let (expected, given) = (kernel.parameters.len(), arguments.len());
    if expected != given {
        return Err(LaunchError::ArgumentCount { expected, given });
    }
    let mut segment = Vec::new();
    for (index, (parameter, argument)) in kernel.parameters.iter().zip(arguments).enumerate() {
        let bytes = argument_bytes(index, parameter, argument)?;
        segment.resize(parameter.offset as usize, 0);
        segment.extend(bytes);
    }
    segment.resize(kernel.implicit_offset() as usize, 0);
    Ok(segment)
}

fn argument_bytes(
    index: usize,
    parameter: &Parameter,
    argument: &Argument,
) -> Result<Vec<u8>, LaunchError> {
    use ParameterKind::*;
    let wrong = |expected: &str| LaunchError::WrongArgument { index, expected: expected.into() };
    let object = |bytes: &[u8]| match u32::try_from(bytes.len()) {
        Ok(_) => Ok(global_address(Kernel::global_object(index))),
        Err(_) => Err(LaunchError::BufferTooLarge { index }),
    };
    let number = match (parameter.kind, argument) {
        (Value { size, .. }, Argument::Value(bytes)) if bytes.len() == size as usize => {
            return Ok(bytes.clone());
        }
        (Value { size, .. }, _) => Err(wrong(&format!("a value of {}", messages::bytes(size)))),
        (Pointer { space, .. }, Argument::Null) => Ok(space.null()),
        (Pointer { space: Space::Local, .. }, Argument::Local(_)) => {
            Ok(local_address(Kernel::local_object(index)))
        }
        (Pointer { space: Space::Local, .. }, _) => Err(wrong("a size of local memory, or null")),
        (Pointer { .. }, Argument::Buffer(bytes)) => object(bytes),
        (Pointer { .. }, _) => Err(wrong("a buffer, or null")),
        (Image, Argument::Image(image)) => object(&image.pixels),
        (Image, _) => Err(wrong("an image")),
        (Sampler, &Argument::Sampler(bits)) => Ok(bits.into()),
        (Sampler, _) => Err(wrong("a sampler")),
    }?;
    Ok(number.to_le_bytes()[..parameter.size as usize].to_vec())
}

/// The LDS that one group needs, if the processor has that much.
fn lds_bytes(
    program: &Program,
    launch: &Launch,
    arguments: &[Argument],
) -> Result<u32, LaunchError> {
    let sizes = arguments.iter().map(|argument| match *argument {
        Argument::Local(size) => u64::from(size),
        _ => 0,
    });
    let needed =
        program.variables.local_bytes() + sizes.sum::<u64>() + u64::from(launch.dynamic_lds);
    let processor = program.target.processor();
    let limit = processor.lds_bytes();
    if needed > limit.into() {
        return Err(LaunchError::TooMuchLds { needed, limit, processor: processor.name() });
    }
    Ok(needed as u32)
}
