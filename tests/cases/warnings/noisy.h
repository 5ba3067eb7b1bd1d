#define SIZE 1
#define SIZE 2
