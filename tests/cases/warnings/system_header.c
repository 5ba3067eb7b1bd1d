#include <noisy.h>
