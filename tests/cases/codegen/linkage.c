int tentative;
const int read_only = 3;
__attribute__((weak)) int replaceable = 1;
__attribute__((visibility("hidden"), section(".own"))) int placed = 2;
__attribute__((used)) static int kept;
int renamed __asm__("other_name") = 4;
extern int elsewhere __attribute__((weak));
static int unused_variable = 5;

static int unused_function(void) { return unused_variable; }
static int helper(void) { static int calls; return ++calls; }
inline int inline_only(void) { return 6; }
int same_symbol(int) __asm__("entry");

int entry(void) { return helper() + inline_only() + elsewhere; }
int calls_entry(void) { return same_symbol(1); }
