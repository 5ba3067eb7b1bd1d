#define WIDTH 32
#define ROTATE(x, n) ((n) ? (x) << (n) | (x) >> (WIDTH - (n)) : (x))
char small = 300;
struct packet { int length; int data[1]; };

int loud(int x, long wide) {
  const int none = 0;
  int table[4] = {0}, grid[2][3] = {0};
  x /= 0;
  x += x % none;
  x += x << WIDTH;
  x += x >> -1;
  x += table[4] + table[-1] + grid[1][3];
  unsigned char byte = 256;
  signed char decimal = 200;
  int cut = 0x100000001;
  return x + byte + decimal + cut + *&table[5];
}

int quiet(int x, long wide, float f, struct packet *packet) {
  int table[4] = {0}, *end = &table[4];
  unsigned char all = -1, mask = ~0x0f;
  signed char pattern = 0xff, cast = (signed char)300, bytes[] = {1, 200, 255};
  x += wide << WIDTH;
  x += f / 0;
  x += ROTATE(x, 0) + sizeof(table[9]) + sizeof(1 / 0) + packet->data[7];
  if (sizeof(int) > 4)
    x += x << 40;
  switch (sizeof(int)) {
  case 8: return table[7];
  case 4: break;
  }
  return x + all + mask + pattern + cast + bytes[2] + (end - table);
}
