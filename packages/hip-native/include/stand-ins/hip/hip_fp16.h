// A stand-in.
#include <cuda_fp16.h>
