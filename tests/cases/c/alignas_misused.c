_Alignas(2) int low;
struct low_member { _Alignas(2) int member; };
struct bits { _Alignas(8) int member : 3; };
_Alignas(8) typedef int named;
_Alignas(8) void function(void);
void takes(_Alignas(8) int parameter);
_Alignas(struct unknown) int incomplete;

void f(int n) {
  register _Alignas(8) int in_register;
  _Alignas(2) int array[n];
}

int size = sizeof(_Alignas(8) int);
int *literal = &(int _Alignas(8)){1};
