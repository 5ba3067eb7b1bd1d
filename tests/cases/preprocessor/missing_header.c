#warning shown
#include "gone.h"
#error not shown
