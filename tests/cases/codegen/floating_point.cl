float fused(float a, float b, float c) { return c - a * b; }
float divided(float a, float b) { return a / b; }
float root(float a) { return sqrt(a); }

float apart(float a, float b, float c) {
#pragma OPENCL FP_CONTRACT OFF
  return a * b + c;
}
