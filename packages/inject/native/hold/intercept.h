// Turns the driver calls that CUPTI reports into what they mean to the controller.
#pragma once

#include "calls.h"
#include "hold/hold-controller.h"

namespace inject {

// What a call's start leaves for its end.
struct CallState {
  Admission admission;
  bool aside = false;
};

CallState before_call(HoldController& controller, const Call& call, const cupti::CallbackData& data);
void after_call(HoldController& controller, const Call& call, const cupti::CallbackData& data,
                const CallState& state);

}  // namespace inject
