enum side { LEFT, RIGHT };
_Noreturn void stop(void);

int empty(void) {}
int one_branch(int x) { if (x) return 1; }
int loop_may_end(int x) { while (x) { if (x > 3) return 1; x--; } }
int breaks_out(int x) { for (;;) { if (x) break; } }
int lacks_a_case(enum side s) { switch (s) { case LEFT: return 1; } }

int both_branches(int x) { if (x) return 1; else return 2; }
int endless(int x) { while (1) { if (x--) return 1; } }
int once(int x) { do { return x; } while (0); }
int stops(int x) { if (x) return 1; stop(); }
int traps(int x) { if (x) return 1; __builtin_trap(); }
int every_case(enum side s) { switch (s) { case LEFT: return 1; case RIGHT: return 2; } }
int has_default(int x) { switch (x) { case 1: return 1; default: return 2; } }
int jumps_back(int x) { again: if (x--) return 1; goto again; }
int main(void) {}
