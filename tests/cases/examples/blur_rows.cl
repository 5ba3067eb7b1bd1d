#include "../../../examples/blur_rows.cl"
