// A stand-in: the kernel language has what a kernel uses of this header.
