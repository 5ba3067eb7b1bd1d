; AddressSanitizer's checks. Each 8 bytes have a shadow byte at (address >> 3) + 0x7fff8000. It is
; 0 if all may be used, 1 to 7 if only the first so many, and negative if none.

define i1 @amdcc.shadow.is_poisoned(i64 %address) {
  %granule = lshr i64 %address, 3
  %sum = add i64 %granule, u0x7fff8000
  %shadow = inttoptr i64 %sum to ptr addrspace(1)
  %usable = load i8, ptr addrspace(1) %shadow, align 1
  %is_limited = icmp ne i8 %usable, 0
  %low = trunc i64 %address to i8
  %place = and i8 %low, 7
  %is_past = icmp sge i8 %place, %usable
  %is_poisoned = and i1 %is_limited, %is_past
  ret i1 %is_poisoned
}

; No redzone fits between the ends of 16 bytes, and the last byte speaks for an aligned access.
define void @amdcc.shadow.check(i1 %is_wanted, i64 %address, i64 %size, i1 %may_straddle, ptr %report) {
  br i1 %is_wanted, label %check_last, label %good
check_last:
  %distance = sub i64 %size, 1
  %last = add i64 %address, %distance
  %is_last_bad = call i1 @amdcc.shadow.is_poisoned(i64 %last)
  br i1 %may_straddle, label %check_first, label %judge
check_first:
  %is_first_bad = call i1 @amdcc.shadow.is_poisoned(i64 %address)
  %is_either_bad = or i1 %is_first_bad, %is_last_bad
  br label %judge
judge:
  %is_bad = phi i1 [ %is_last_bad, %check_last ], [ %is_either_bad, %check_first ]
  br i1 %is_bad, label %bad, label %good, !prof !0
bad:
  call void %report(i64 %address) nomerge
  br label %good
good:
  ret void
}

; The runtime would read the shadow of the byte before an empty range.
define void @amdcc.shadow.check.range(i1 %is_wanted, i64 %pointer, i64 %skip, i64 %len, ptr %runtime) {
  %touches = icmp ne i64 %len, 0
  %is_needed = and i1 %is_wanted, %touches
  br i1 %is_needed, label %check, label %done
check:
  %address = add i64 %pointer, %skip
  call void %runtime(i64 %address, i64 %len) nomerge
  br label %done
done:
  ret void
}

define i1 @amdcc.shadow.is_global(ptr %pointer) {
  %is_shared = call i1 @llvm.amdgcn.is.shared(ptr %pointer)
  %is_private = call i1 @llvm.amdgcn.is.private(ptr %pointer)
  %is_on_chip = or i1 %is_shared, %is_private
  %is_global = xor i1 %is_on_chip, true
  ret i1 %is_global
}

define i1 @amdcc.shadow.has_moved(ptr %before, ptr %after) {
  %has_moved = icmp ne ptr %before, %after
  ret i1 %has_moved
}
