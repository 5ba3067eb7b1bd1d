void literal(void) { ^{}; }
int called(void) { return ^(int x) { return x; }(1); }
int with_result(void) { return ^int(void) { return 1; }(); }
void variable(void) { void (^run)(void) = ^{ int unused; }; run(); }
void parameter(int (^)(int));
void cast(void) { (void)(int (^)(int))0; }
int measured(void) { return sizeof(void (^)(void)); }
typedef void (^Callback)(void);
struct holder { void (^member)(void); };
int lost_operand(int x) { return ^ x; }
