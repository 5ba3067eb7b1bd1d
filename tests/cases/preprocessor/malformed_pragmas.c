#pragma clang diagnostic pop
#pragma clang diagnostic ignore "-Wcomment"
#pragma pop_macro("NEVER_PUSHED")
