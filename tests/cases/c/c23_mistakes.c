_BitInt(1) too_narrow;
unsigned _BitInt(129) too_wide;
_Complex bool truth;
int ordered(_Complex float z) { return z < 1; }
int rest(_Complex int z) { return z % 2; }
constexpr int unset;
constexpr char lost = 300;
constexpr float rounded = 0.1;
constexpr float cast = (float)0.1;
constexpr volatile int shaky = 1;
void varies(int n) { constexpr int copy = n; }
void parameter(constexpr int n);
int number = nullptr;
auto nothing;
struct s { int a; };
struct s { int b; };
void none(); void call(void) { none(1); }
int separated = 0x1'g;
