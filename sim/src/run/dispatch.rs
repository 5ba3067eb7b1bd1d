//! What all the work-groups of a launch share: its grid, and its objects in global memory.
//!
//! Each object's address follows from its index, which decoding already knows. In global memory
//! the [`FixedObject`]s come first, and in LDS the dynamic block. In both, an object for each
//! parameter follows, which is empty if the parameter has none there, and then the variables.
//!
//! Only a sanitized kernel has its `local` arguments packed after the dynamic block, as a runtime
//! packs them, since it finds their sizes from their addresses.

use super::grid::Grid;
use super::{Program, segments};
use crate::image::ImageShape;
use crate::kernel::{Kernel, Parameter, ParameterKind};
use crate::launch::{Argument, Launch, LaunchError};
use crate::memory::{GLOBAL, GlobalObject, LOCAL, SharedBytes};
use crate::messages;
use crate::space::Space;

pub(crate) struct Dispatch<'a> {
    pub program: &'a Program,
    pub grid: Grid,
    pub checks: bool,
    pub objects: Vec<GlobalObject<'a>>,
    pub local: Vec<LocalPlace>,
    /// How many of those are packed.
    pub packed_objects: usize,
    /// With the address of its pixels, which is what the kernel gets for an image.
    pub images: Vec<(u64, ImageShape)>,
}

pub(crate) struct LocalPlace {
    pub name: String,
    pub address: u64,
    pub size: u32,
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
        GLOBAL.base(self as usize)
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
        let (local, kernel) = (local_places(program, launch, arguments), &program.kernel);
        let explicit = explicit_arguments(kernel, arguments, &local)?;
        let grid = Grid::new(launch, kernel)?;
        let packed_objects =
            if kernel.is_sanitized { Kernel::local_object(arguments.len()) } else { 0 };
        let needed = lds_bytes(program, &local)?;
        let lds_end = local[..packed_objects].last().map_or(needed, |last| last.end() as u32);
        storage.fixed = [
            segments::kernel_arguments(explicit, &grid, &program.target, launch.dynamic_lds),
            segments::dispatch_packet(&grid, lds_end),
            segments::queue(),
        ];
        let (objects, images) = Default::default();
        let mut dispatch =
            Dispatch { program, grid, checks, objects, local, packed_objects, images };
        let names = ["the kernel's arguments", "the dispatch packet", "the queue"];
        for (name, bytes) in names.into_iter().zip(&mut storage.fixed) {
            dispatch.add_global(name.to_owned(), bytes, true);
        }
        for (index, argument) in arguments.iter_mut().enumerate() {
            dispatch.add_argument(index, argument);
        }
        dispatch.add_variables(&mut storage.variables);
        Ok(dispatch)
    }

    /// The packed object that holds an address in LDS, or ends nearest before it.
    #[inline]
    pub fn packed_object_at(&self, address: u64) -> Option<usize> {
        self.local[..self.packed_objects]
            .iter()
            .rposition(|it| it.size != 0 && it.address <= address)
    }

    fn add_global(&mut self, name: String, bytes: &'a mut [u8], is_constant: bool) {
        self.objects.push(GlobalObject { name, bytes: SharedBytes::new(bytes), is_constant });
    }

    fn add_argument(&mut self, index: usize, argument: &'a mut Argument) {
        let parameter = &self.program.kernel.parameters[index];
        let name = parameter.description.clone();
        match argument {
            Argument::Buffer(bytes) => {
                let is_constant =
                    matches!(parameter.kind, ParameterKind::Pointer { space: Space::Constant, .. });
                self.add_global(name, bytes, is_constant);
            }
            Argument::Image(image) => {
                self.images.push((GLOBAL.base(self.objects.len()), image.shape.clone()));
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
    }
}

impl LocalPlace {
    fn end(&self) -> u64 {
        self.address + u64::from(self.size)
    }
}

fn local_places(program: &Program, launch: &Launch, arguments: &[Argument]) -> Vec<LocalPlace> {
    let (kernel, variables) = (&program.kernel, &program.variables);
    let name = variables.dynamic_local.clone().unwrap_or_else(|| "dynamic LDS".to_owned());
    let mut places =
        vec![LocalPlace { name, address: kernel.dynamic_lds_address(), size: launch.dynamic_lds }];
    for (parameter, argument) in kernel.parameters.iter().zip(arguments) {
        let end = places[places.len() - 1].end();
        let (packed, size) = match *argument {
            Argument::Local(size) => (end.next_multiple_of(parameter.pointee_alignment), size),
            _ => (end, 0),
        };
        let address = if kernel.is_sanitized { packed } else { LOCAL.base(places.len()) };
        places.push(LocalPlace { name: parameter.description.clone(), address, size });
    }
    for variable in &variables.local {
        let (name, address) = (variable.name.clone(), LOCAL.base(places.len()));
        places.push(LocalPlace { name, address, size: variable.size });
    }
    places
}

/// The kernel argument segment, up to the implicit arguments.
fn explicit_arguments(
    kernel: &Kernel,
    arguments: &[Argument],
    local: &[LocalPlace],
) -> Result<Vec<u8>, LaunchError> {
    let (expected, given) = (kernel.parameters.len(), arguments.len());
    if expected != given {
        return Err(LaunchError::ArgumentCount { expected, given });
    }
    let mut segment = Vec::new();
    for (index, (parameter, argument)) in kernel.parameters.iter().zip(arguments).enumerate() {
        let bytes = argument_bytes(index, parameter, argument, local)?;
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
    local: &[LocalPlace],
) -> Result<Vec<u8>, LaunchError> {
    use ParameterKind::*;
    let wrong = |expected: &str| LaunchError::WrongArgument { index, expected: expected.into() };
    let object = |bytes: &[u8]| match u32::try_from(bytes.len()) {
        Ok(_) => Ok(GLOBAL.base(Kernel::global_object(index))),
        Err(_) => Err(LaunchError::BufferTooLarge { index }),
    };
    let number = match (parameter.kind, argument) {
        (Value { size, .. }, Argument::Value(bytes)) if bytes.len() == size as usize => {
            return Ok(bytes.clone());
        }
        (Value { size, .. }, _) => Err(wrong(&format!("a value of {}", messages::bytes(size)))),
        (Pointer { space, .. }, Argument::Null) => Ok(space.null()),
        (Pointer { space: Space::Local, .. }, Argument::Local(_)) => {
            Ok(local[Kernel::local_object(index)].address)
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
fn lds_bytes(program: &Program, local: &[LocalPlace]) -> Result<u32, LaunchError> {
    let given = &local[..Kernel::local_object(program.kernel.parameters.len())];
    let needed = program.static_lds() + given.iter().map(|it| u64::from(it.size)).sum::<u64>();
    let processor = program.target.processor();
    let limit = processor.lds_bytes();
    if needed > u64::from(limit) {
        return Err(LaunchError::TooMuchLds { needed, limit, processor: processor.name() });
    }
    Ok(needed as u32)
}
