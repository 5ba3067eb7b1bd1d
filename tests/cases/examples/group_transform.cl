#include "../../../examples/group_transform.cl"
