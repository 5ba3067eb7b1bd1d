//! The `llvm.amdgcn.*` intrinsics, against values worked out from AMD's ISA guides.

mod arithmetic;
mod buffer;
mod lanes;
mod matrix;

/// A kernel of one buffer, `%out`, or more. `body` has `%lane`, and each `@.` in it stands for
/// `@llvm.amdgcn.`.
fn kernel(more_parameters: &str, body: &str) -> String {
    format!(
        "@lds = addrspace(3) global [256 x i32] poison
        define amdgpu_kernel void @k(ptr addrspace(1) %out {more_parameters}) {{
          %lane = call i32 @llvm.amdgcn.workitem.id.x()
          {}
          ret void
        }}",
        body.replace("@.", "@llvm.amdgcn.")
    )
}

/// Stores `%r` as the lane's element of `%out`.
fn keep(ty: &str) -> String {
    format!(
        "%kept = getelementptr {ty}, ptr addrspace(1) %out, i32 %lane
        store {ty} %r, ptr addrspace(1) %kept"
    )
}
