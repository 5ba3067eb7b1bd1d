void use(int *);

void marked(int n) {
  for (; n; n--) {
    int items[8];
    use(items);
    if (n == 3) break;
  }
}
