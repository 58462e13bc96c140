// Turns the driver calls that CUPTI reports into what they mean to the tenant.
#pragma once

#include "calls.h"
#include "tenant.h"

namespace cotenant {

// What a call's start leaves for its end.
struct Visit {
  Admission admission;
  bool aside = false;
};

Visit before_call(Tenant& tenant, const Call& call, const cupti::CallbackData& data);
void after_call(Tenant& tenant, const Call& call, const cupti::CallbackData& data, const Visit& visit);

}  // namespace cotenant
