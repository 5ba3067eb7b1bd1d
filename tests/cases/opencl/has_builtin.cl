#if __has_builtin(read_pipe) + __has_builtin(work_group_commit_write_pipe) + \
    __has_builtin(enqueue_kernel) + __has_builtin(get_kernel_work_group_size) + \
    __has_builtin(to_global) + __has_builtin(to_private) != FOUND
#error
#endif
#if __has_builtin(get_global_id)
#error
#endif
