// A stand-in. hiprtc has cooperative groups built in.
#if defined(__GPU_EMULATOR__)
#include <hip/hip_cooperative_groups.h>
#elif !defined(__HIPCC_RTC__)
#error "<cooperative_groups.h> was not found: install the CUDA toolkit's headers, or name them in includeDirs"
#endif
