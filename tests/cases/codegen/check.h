// The optimizer works each test out. A check that holds leaves no call behind.
void failed(int line);
#define CHECK(condition) ((condition) ? (void)0 : failed(__LINE__))
