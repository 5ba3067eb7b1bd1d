enum high : __int128 { HIGHEST = ~(unsigned __int128)0 >> 1, BEYOND };
enum all : unsigned __int128 { ALL = ~(unsigned __int128)0, PAST };
enum half : unsigned __int128 { BELOW_HALF = ~(unsigned __int128)0 >> 1, HALF };
static_assert(HALF >> 127 == 1);
