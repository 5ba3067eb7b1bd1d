#pragma optimise everything
int value;
