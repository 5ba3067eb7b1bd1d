#pragma clang diagnostic push
#pragma clang diagnostic ignored "-W#warnings"
#warning hidden
#pragma GCC diagnostic error "-W#warnings"
#warning an error
#pragma clang diagnostic pop
#warning a warning
#pragma clang diagnostic ignored "-Wcoment"
