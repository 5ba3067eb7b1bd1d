inline int tree(global int *p, int i) { return p[i] ? tree(p, 2 * i) * tree(p, 2 * i + 1) + 1 : 0; }
inline int leaf(int x) { return x + 1; }
kernel void k(global int *p) { *p = leaf(tree(p, 1)); }
