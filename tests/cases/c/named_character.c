char *text = "\N{DEGREE SIGN}";
