#include "../../../examples/particle_tile.cl"
