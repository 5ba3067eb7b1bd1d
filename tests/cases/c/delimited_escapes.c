_Static_assert('\x{41}' == 65 && '\o{101}' == 65 && '\o{377}' == -1, "");
_Static_assert(U'\u{e9}' == 0xe9 && U'\u{00000001F600}' == 0x1f600, "");
_Static_assert(L'\x{ffffffff}' == -1 && u'\o{177777}' == 65535, "");
_Static_assert(sizeof "\x{41}BC" == 4 && sizeof "\u{e9}1" == 4, "");

#if '\x{41}' != 65
#error
#endif

enum { caf\u{e9} = 1, \u{0000e9}t\u{E9} = 2 };
_Static_assert(café == 1 && \u00e9té == 2, "");
