typedef __attribute__((address_space(7))) int *fat;
typedef __attribute__((address_space(8))) int *resource;

fat from_resource(resource r) { return (fat)r; }
fat null(void) { return (fat)(void *)0; }
fat from_flat(int *p) { return (fat)p; }
int *to_flat(fat p) { return (int *)p; }
resource to_resource(fat p) { return (resource)p; }
void *literal = &(fat){0};
void shared(_Atomic(fat) *p, fat q) { *p = q; }
_Bool in_lds(fat p) { return __builtin_amdgcn_is_shared(p); }
