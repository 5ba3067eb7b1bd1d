int first(int *anywhere) {
  return *anywhere;
}
int second(__attribute__((address_space(1))) int *global) {
  return *(int *)global;
}
