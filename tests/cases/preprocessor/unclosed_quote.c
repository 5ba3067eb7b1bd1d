const char *text = "never closed;
;
int after;
