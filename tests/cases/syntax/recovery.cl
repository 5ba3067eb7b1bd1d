// Each function has one mistake, and the last shows that checking went on.
void no_semicolon(global int *out) {
  int a = 1
  out[0] = a;
}
void no_operand(global int *out) {
  int a = 1 + ;
  out[0] = a;
}
void no_parenthesis(global int *out, int n) {
  if (n > 0 {
    out[0] = n;
  }
}
void no_bracket(global int *out) {
  out[0 = 1;
  out[1] = 2;
}
void broken_loop(global int *out) {
  for (int i = 0; i < ; i++) {
    out[i] = i;
  }
}
void broken_list(global int *out) {
  int a[3] = {1, , 3};
  out[0] = a[0];
}
void stray_else(global int *out) {
  if (out[0]) {}; else out[1] = 0;
}
void broken_call(global int *out) {
  out[0] = min(out[1] out[2]);
}
void still_checked(void) { missing = 1; }
