int sum(int n) {
  total = 0;
  for (int i = 0; i < n; i++) total += i;
  return total;
}
