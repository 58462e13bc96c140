// Every parameter of every driver call is an integer or a pointer, so each travels as one 64-bit word.
// In JavaScript a word is a number: addresses and sizes are well below 2^53.
#pragma once

#include <napi.h>

#include <cstdint>

namespace gpu {

using Word = uint64_t;

inline Word ToWord(double number) { return static_cast<Word>(static_cast<int64_t>(number)); }
inline Word ToWord(const Napi::Value& value) { return ToWord(value.As<Napi::Number>().DoubleValue()); }
inline Word ToWord(const void* pointer) { return reinterpret_cast<Word>(pointer); }

template <typename T = void>
T* ToPointer(const Napi::Value& value) {
  return reinterpret_cast<T*>(ToWord(value));
}

inline Napi::Number ToNumber(Napi::Env env, const void* pointer) {
  return Napi::Number::New(env, static_cast<double>(ToWord(pointer)));
}

// On x86-64 and AArch64 Linux each integer parameter fills one register or stack slot and the caller
// cleans up, so a callee may declare fewer or narrower parameters than it is given.
template <typename... Words>
Word Invoke(Word function, Words... words) {
  return reinterpret_cast<Word (*)(Words...)>(function)(words...);
}

inline int32_t ToStatus(Word returned) { return static_cast<int32_t>(returned); }

}  // namespace gpu
