// A stand-in. Only hiprtc lacks the macro.
#ifndef assert
#ifdef NDEBUG
#define assert(condition) static_cast<void>(0)
#else
#define assert(condition) ((condition) ? static_cast<void>(0) : __builtin_trap())
#endif
#endif
