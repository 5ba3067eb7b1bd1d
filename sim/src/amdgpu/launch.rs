//! What the hardware tells a wave about its launch.

use crate::operation::{Decoded, Operation, Unsupported};
use crate::run::FixedObject;
use crate::space::Space;

pub(super) fn decode(name: &str, op: &mut Operation) -> Decoded {
    let axis = ["x", "y", "z"].iter().position(|axis| name.ends_with(axis)).unwrap_or(0);
    match name {
        "workitem.id.x" | "workitem.id.y" | "workitem.id.z" => {
            let result = op.result()?;
            op.act(move |wave| {
                wave.copy_local_ids(axis, result.first);
                Ok(())
            })
        }
        "workgroup.id.x" | "workgroup.id.y" | "workgroup.id.z" => {
            op.uniform(move |wave| wave.group_id()[axis])
        }
        "wave.id" => op.uniform(|wave| wave.index() as u32),
        "wavefrontsize" => op.uniform(|wave| wave.size() as u32),
        "dispatch.id" => op.uniform(|_| 0u64),
        "dispatch.ptr" => op.uniform(|_| FixedObject::DispatchPacket.address()),
        "queue.ptr" => op.uniform(|_| FixedObject::Queue.address()),
        "kernarg.segment.ptr" => op.uniform(|_| FixedObject::KernelArguments.address()),
        "implicitarg.ptr" => op.uniform(|wave| {
            FixedObject::KernelArguments.address() + wave.dispatch.program.kernel.implicit_offset()
        }),
        "groupstaticsize" => op.uniform(|wave| wave.dispatch.program.static_lds()),
        "is.shared" => op.vectorized(|address| Space::of_address(address) == Space::Local),
        "is.private" => op.vectorized(|address| Space::of_address(address) == Space::Private),
        "addrspacecast.nonnull" => {
            let ([from], to) = (op.arguments()?, op.result()?);
            op.convert_pointer(to, from)
        }
        _ => Err(Unsupported::Operation),
    }
}
