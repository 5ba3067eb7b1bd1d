//! Launches kernels on an OpenCL implementation, such as PoCL, with the runner's own arguments.
//!
//! The ICD loader is opened at run time. `OPENCL_DYLIB_PATH` names another library to open.

#![allow(unsafe_code, reason = "this file is the boundary to OpenCL's C API")]

use std::ptr;

use amdcc_sim::{Argument, Image, Launch};
use anyhow::{Context as _, Result, anyhow, bail};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device};
use opencl3::kernel::{Kernel, set_kernel_arg};
use opencl3::memory::{self, Buffer, CL_MEM_COPY_HOST_PTR, ClMem};
use opencl3::platform::get_platforms;
use opencl3::program::Program;
use opencl3::types::{CL_BLOCKING, cl_image_desc, cl_image_format};

/// The name of PoCL's platform.
pub const POCL: &str = "Portable Computing Language";

pub struct Host {
    queue: CommandQueue,
    context: Context,
}

/// What the implementation holds for an argument.
enum Object {
    Buffer(Buffer<u8>),
    Image(#[expect(dead_code, reason = "it must outlive the launch")] memory::Image),
    None,
}

impl Host {
    /// Opens the first device of the platform with this name.
    pub fn open(platform: &str) -> Result<Host> {
        let mut platforms = get_platforms().unwrap_or_default().into_iter();
        let found = platforms.find(|it| it.name().is_ok_and(|name| name == platform));
        let found = found.with_context(|| format!("OpenCL has no platform named {platform}"))?;
        let device = *found.get_devices(CL_DEVICE_TYPE_ALL)?.first().context("no device")?;
        let context = Context::from_device(&Device::new(device))?;
        Ok(Host { queue: CommandQueue::create_default(&context, 0)?, context })
    }

    pub fn build(&self, source: &str, flags: &str) -> Result<Program> {
        Program::create_and_build_from_source(&self.context, source, flags)
            .map_err(|it| anyhow!(it))
    }

    /// Changes buffers in place. Images are only read.
    pub fn run(
        &self,
        program: &Program,
        kernel: &str,
        launch: &Launch,
        arguments: &mut [Argument],
    ) -> Result<()> {
        let kernel = Kernel::create(program, kernel)?;
        let objects = (0..).zip(&mut *arguments).map(|(index, it)| self.pass(&kernel, index, it));
        let objects = objects.collect::<Result<Vec<_>>>()?;
        let axes = |sizes: &[u32]| [0, 1, 2].map(|at| sizes.get(at).map_or(1, |&it| it as usize));
        let (global, local) = (axes(&launch.global), axes(&launch.local));
        let offset = [0, 1, 2].map(|at| launch.offset.get(at).map_or(0, |&it| it as usize));
        // SAFETY: each list has a size for every dimension. The kernels are this crate's own.
        unsafe {
            self.queue.enqueue_nd_range_kernel(
                kernel.get(),
                launch.global.len() as u32,
                offset.as_ptr(),
                global.as_ptr(),
                if launch.local.is_empty() { ptr::null() } else { local.as_ptr() },
                &[],
            )?;
        }
        for pair in objects.iter().zip(arguments) {
            if let (Object::Buffer(buffer), Argument::Buffer(bytes)) = pair {
                // SAFETY: the read blocks, and the buffer was made from these bytes.
                unsafe { self.queue.enqueue_read_buffer(buffer, CL_BLOCKING, 0, bytes, &[])? };
            }
        }
        Ok(self.queue.finish()?)
    }

    fn pass(&self, kernel: &Kernel, index: u32, argument: &mut Argument) -> Result<Object> {
        // SAFETY: each call copies as many bytes as its pointer has.
        unsafe {
            match argument {
                Argument::Value(bytes) => {
                    set_kernel_arg(kernel.get(), index, bytes.len(), bytes.as_ptr().cast())
                        .map_err(|code| anyhow!("OpenCL error {code} for argument {index}"))?
                }
                Argument::Local(size) => kernel.set_arg_local_buffer(index, *size as usize)?,
                Argument::Null => kernel.set_arg(index, &0usize)?,
                Argument::Buffer(bytes) => {
                    let (len, start) = (bytes.len(), bytes.as_mut_ptr().cast());
                    let buffer = Buffer::create(&self.context, CL_MEM_COPY_HOST_PTR, len, start)?;
                    kernel.set_arg(index, &buffer.get())?;
                    return Ok(Object::Buffer(buffer));
                }
                Argument::Image(image) => {
                    let image = self.image(image)?;
                    kernel.set_arg(index, &image.get())?;
                    return Ok(Object::Image(image));
                }
                Argument::Sampler(_) => bail!("a sampler must be declared in the kernel"),
            }
        }
        Ok(Object::None)
    }

    /// Its dimensions are those up to the last that is more than 1.
    fn image(&self, Image { shape, pixels }: &mut Image) -> Result<memory::Image> {
        let [width, height, depth] = shape.size.map(|size| size as usize);
        let format = cl_image_format {
            image_channel_order: shape.channel_order,
            image_channel_data_type: shape.channel_type,
        };
        let description = cl_image_desc {
            image_type: match (height, depth) {
                (1, 1) => memory::CL_MEM_OBJECT_IMAGE1D,
                (_, 1) => memory::CL_MEM_OBJECT_IMAGE2D,
                _ => memory::CL_MEM_OBJECT_IMAGE3D,
            },
            image_width: width,
            image_height: height,
            image_depth: depth,
            image_array_size: 0,
            image_row_pitch: 0,
            image_slice_pitch: 0,
            num_mip_levels: 0,
            num_samples: 0,
            buffer: ptr::null_mut(),
        };
        anyhow::ensure!(shape.bytes() == Some(pixels.len() as u64), "the pixels do not fit");
        let (flags, start) = (CL_MEM_COPY_HOST_PTR, pixels.as_mut_ptr().cast());
        // SAFETY: the pixels fill the image.
        Ok(unsafe { memory::Image::create(&self.context, flags, &format, &description, start)? })
    }
}
