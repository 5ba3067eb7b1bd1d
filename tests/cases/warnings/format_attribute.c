__attribute__((format(printf, 2, 3))) void log_at(int level, const char *format, ...);
__attribute__((format(scanf, 1, 2))) void scan(const char *format, ...);

void f(int *p) {
  log_at(1, "%*d", 1.5, *p);
  log_at(1, "%*d", 4, *p);
  scan("%d", p);
}
