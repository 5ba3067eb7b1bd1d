struct pair { int a, b; };
struct { char text[4]; } word = {"abc", .text[1] = 'x'};

int kept(void) {
  struct pair given = {1, 2};
  struct { struct pair inner; } outer = {.inner = given, .inner.b = 5};
  return outer.inner.a * 10 + outer.inner.b;
}
