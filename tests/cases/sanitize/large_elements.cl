kernel void k(int row, int column) {
  local float before[2], rows[2][1000], after[2];
  before[column & 1] = after[column & 1] = 0;
  rows[row][column] = 1;
}
