const int array[2] = {1, 2}, single = 7;
int changing[2] = {1, 2};
const volatile int watched[2] = {1, 2};
__attribute__((weak)) const int replaceable[2] = {1, 2};
const union { int whole; float real; } either = {1};
const int *movable = array, *const fixed = array;
int *const to_literal = (int[]){1, 2};

int past_the_end = (array + 2)[0];
int before_the_start = fixed[-1];
int past_a_scalar = (&single)[1];
int not_const = *changing;
int is_volatile = *(int *)watched;
int is_weak = *replaceable;
float other_member = *(float *)&either.real;
int other_type = *(const char *)array;
int through_a_variable = *movable;
int of_a_changing_literal = *to_literal;
