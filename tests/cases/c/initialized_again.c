struct pair { int a, b; };

// An entry without braces discards a string or a whole value, but not the rest of a list.
char text[1][4] = {"abc", [0] = 'x'};
char patched[1][4] = {"abc", [0][1] = 'x'};
char ranged[2][4] = {"abc", [0 ... 1] = 'x'};
struct pair whole[1] = {(struct pair){1, 2}, [0] = 9};
struct pair listed[1] = {{1, 2}, [0] = 9};
