#include "../../../examples/matrix_product.cl"
