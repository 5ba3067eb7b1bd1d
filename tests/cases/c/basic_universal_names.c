// C23 6.4.3p2 allows these in literals, though not in names.
_Static_assert('\u0041' == 65 && '\u{a}' == 10 && sizeof "\U00000000" == 2, "");
