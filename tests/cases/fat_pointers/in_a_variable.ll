@saved = addrspace(1) global { i32, ptr addrspace(7) } zeroinitializer
