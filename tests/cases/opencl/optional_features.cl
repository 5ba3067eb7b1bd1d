#if defined(__opencl_c_pipes) != defined(__BLOCKS__) || __has_feature(blocks) != defined(__BLOCKS__)
#error
#endif
double real;
void picture(image2d_t in);
void stream(pipe int in);
void block(void) { ^{}(); }
void flat(generic int *p);
int order(void) { return memory_order_seq_cst; }
#ifdef cl_khr_depth_images
float depth(image2d_depth_t in) { return read_imagef(in, (int2)0); }
#endif
