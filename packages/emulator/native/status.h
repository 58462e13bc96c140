// HIP's statuses, by their numbers in hip_runtime_api.h.
#pragma once

#define EMULATOR_STATUSES(X)                                        \
  X(kSuccess, 0, "hipSuccess")                                      \
  X(kInvalidValue, 1, "hipErrorInvalidValue")                       \
  X(kOutOfMemory, 2, "hipErrorOutOfMemory")                         \
  X(kNotInitialized, 3, "hipErrorNotInitialized")                   \
  X(kInvalidConfiguration, 9, "hipErrorInvalidConfiguration")       \
  X(kInvalidDeviceFunction, 98, "hipErrorInvalidDeviceFunction")    \
  X(kNoDevice, 100, "hipErrorNoDevice")                             \
  X(kInvalidDevice, 101, "hipErrorInvalidDevice")                   \
  X(kInvalidImage, 200, "hipErrorInvalidImage")                     \
  X(kNoBinary, 209, "hipErrorNoBinaryForGpu")                       \
  X(kUncorrectableEcc, 214, "hipErrorECCNotCorrectable")            \
  X(kInvalidKernelFile, 218, "hipErrorInvalidKernelFile")           \
  X(kSymbolNotFound, 302, "hipErrorSharedObjectSymbolNotFound")     \
  X(kInvalidHandle, 400, "hipErrorInvalidHandle")                   \
  X(kNotFound, 500, "hipErrorNotFound")                             \
  X(kNotReady, 600, "hipErrorNotReady")                             \
  X(kIllegalAddress, 700, "hipErrorIllegalAddress")                 \
  X(kOutOfResources, 701, "hipErrorLaunchOutOfResources")           \
  X(kLaunchTimeout, 702, "hipErrorLaunchTimeOut")                   \
  X(kPeerAlreadyEnabled, 704, "hipErrorPeerAccessAlreadyEnabled")   \
  X(kPeerNotEnabled, 705, "hipErrorPeerAccessNotEnabled")           \
  X(kContextIsDestroyed, 709, "hipErrorContextIsDestroyed")         \
  X(kAssert, 710, "hipErrorAssert")                                 \
  X(kLaunchFailure, 719, "hipErrorLaunchFailure")                   \
  X(kCooperativeTooLarge, 720, "hipErrorCooperativeLaunchTooLarge") \
  X(kNotSupported, 801, "hipErrorNotSupported")                     \
  X(kUnknown, 999, "hipErrorUnknown")                               \
  X(kInvalidClusterSize, 1054, "hipErrorInvalidClusterSize")

namespace emulator {

// It is thrown inside the library, and returned at its edge.
enum class Status : int {
#define X(id, number, name) id = number,
  EMULATOR_STATUSES(X)
#undef X
};

inline void require(bool condition, Status otherwise = Status::kInvalidValue) {
  if (!condition) throw otherwise;
}

}  // namespace emulator
