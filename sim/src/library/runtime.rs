//! Pipes and device-side enqueue, which need an OpenCL runtime, and so are refused by name.

use amdcc_builtins::library::Symbol;

use crate::operation::{Decoded, Operation, Unsupported};

const ENQUEUE_PREFIXES: [&str; 4] =
    ["__enqueue_kernel_", "__get_kernel_", "enqueue_marker", "ndrange_"];
const ENQUEUE_FUNCTIONS: [&str; 7] = [
    "capture_event_profiling_info",
    "create_user_event",
    "get_default_queue",
    "is_valid_event",
    "release_event",
    "retain_event",
    "set_user_event_status",
];

pub(super) fn decode(symbol: &Symbol, _: &mut Operation) -> Decoded {
    let name = symbol.name;
    let what = if name == "is_valid_reserve_id" || name.starts_with("__") && name.contains("_pipe")
    {
        "pipes"
    } else if ENQUEUE_FUNCTIONS.contains(&name)
        || ENQUEUE_PREFIXES.iter().any(|it| name.starts_with(it))
    {
        "device-side enqueue"
    } else {
        return Err(Unsupported::Operation);
    };
    Err(Unsupported::Because(what.to_owned()))
}
