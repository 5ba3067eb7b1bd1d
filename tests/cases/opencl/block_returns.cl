void f(void) {
  ^int { return; }();
  ^void { return 1; }();
}
