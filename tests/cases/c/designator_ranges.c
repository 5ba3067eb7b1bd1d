struct pair { int a, b; };
union either { int whole; short half; };

// A range sets only the member that it names.
struct pair kept[2] = {[0].b = 5, [1].b = 6, [0 ... 1].a = 1};
struct pair elided[2] = {[0].b = 5, [1].b = 6, [0 ... 1] = 1};
struct pair braced[2] = {[0].b = 5, [1].b = 6, [0 ... 1] = {1}};
int rows[2][2] = {[0][0] = 5, [0 ... 1][1] = 1};
union either switched[2] = {[0].whole = -1, [1].half = 2, [0 ... 1].whole = 3};

// What follows a deeper designator goes on in the last element.
struct pair trailing[2] = {[0 ... 1].a = 1, 9};
struct pair nested[2][2] = {[0 ... 1][0 ... 1].a = 1, 9};
struct pair shared[2] = {[0 ... 1] = 1, 9};
