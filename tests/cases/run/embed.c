#include "expect.h"

#if __has_embed("embedded.h") != __STDC_EMBED_FOUND__ || __has_embed("missing") || \
    __has_embed(<embedded.h> limit(0)) != __STDC_EMBED_EMPTY__ || __has_embed("embedded.h" a::b(1))
#error
#endif

#define TWO (1 + 1)
const unsigned char whole[] = {
#embed "embedded.h"
};
const char part[] = {
#embed <embedded.h> clang::offset(1) __limit__(TWO) prefix('<',) suffix(, '>') if_empty(0)
};
const int nothing =
#embed "embedded.h" limit(0) prefix(1 +) if_empty(-1)
;

TEST {
  EXPECT(sizeof whole == 5 && whole[one] == 'b' && whole[4] == '\n');
  EXPECT(sizeof part == 4 && part[0] == '<' && part[one] == 'b' && part[2] == 'c' && part[3] == '>');
  EXPECT(nothing == -1);
}
