#define IS(expression, value) _Static_assert((expression) == (value), "")

const int array[4] = {1, 2, 3}, single = 7, matrix[2][2] = {{1, 2}, {3, 4}};
IS((array + 1)[0], 2);
IS(*array, 1);
IS(*(array + 3), 0);
IS((array + 4)[-2], 3);
IS(*(array + 3 - 2), 2);
IS((&array[1])[1], 3);
IS((*&array)[1], 2);
IS(*(int *)array, 1);
IS(*(single ? array + 2 : array), 3);
IS(*&single, 7);
IS((matrix + 1)[0][1], 4);
IS(**matrix, 1);

const struct pair { char first; union { float real; int whole; }; } pairs[2] = {{1}, {3, .whole = 4}};
IS((pairs + 1)->first, 3);
IS(*&pairs[1].whole, 4);

const int *const middle = array + 1, *const corner = matrix[1], *const inner = &pairs[1].whole;
IS(middle[1], 3);
IS(middle[-1], 1);
IS(corner[1], 4);
IS(*inner, 4);

const char *const names[] = {"ab", "cd"};
IS(names[1][1], 'd');
IS(names[1][2], 0);
IS(*"abc", 'a');

int f(void) {
  const int automatic[2] = {5, 6};
  static int copy = (automatic + 1)[0];
  return copy;
}
