// A stand-in: the prelude and the kernel language have what a kernel uses of this header.
#include <gpu/prelude.h>
