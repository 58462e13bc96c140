#include "hold/intercept.h"

namespace inject {
namespace {

// A call is taken to be for the current context's GPU, unless it names another. One that waits for the hold
// all the same is freed when the hold leaves the idle device.
bool is_for_other_device(HoldController& controller, const Call& call, const cupti::CallbackData& data) {
  if (call.names_device) return !is_planned_device(arguments_of<int>(data));
  if (call.role == Role::may_end_context || call.role == Role::begins_capture) return false;
  // The second version of this call names a context, which need not be the current one.
  if (call.role == Role::waits_for_context && std::string_view(data.name) != "cuCtxSynchronize") {
    if (const cu::Handle named = handle_at(data, 0); named && named != data.context) return false;
  }
  return data.context && !controller.is_on_held_device(data.context);
}

bool must_step_aside(HoldController& controller, const Call& call, const cupti::CallbackData& data) {
  switch (call.role) {
    case Role::waits_for_work:
    case Role::records_event:
    case Role::destroys_stream:
    case Role::ends_capture:
      return false;
    default:
      if (is_for_other_device(controller, call, data)) return false;
      return call.role != Role::asks_about_function ||
             controller.may_load(data.name, handle_at(data, call.function_at));
  }
}

}  // namespace

CallState before_call(HoldController& controller, const Call& call, const cupti::CallbackData& data) {
  if (is_launch(call.role)) return {controller.begin_launch(launch_of(call, data), data.context), false};
  const bool aside = must_step_aside(controller, call, data);
  if (aside) controller.begin_aside(data.name, call.role == Role::waits_for_context);
  if (call.role == Role::records_event) controller.anticipate(data.context);
  if (call.role == Role::destroys_stream) controller.note_stream_destruction(handle_at(data, 0));
  if (call.role == Role::destroys_executable) controller.forget_graph(handle_at(data, 0));
  if (call.role == Role::unloads_code) controller.forget_functions();
  if (call.role == Role::may_end_context) controller.forget_contexts(aside);
  return {{}, aside};
}

void after_call(HoldController& controller, const Call& call, const cupti::CallbackData& data,
                const CallState& state) {
  const bool succeeded = *data.result == cu::success;
  if (is_launch(call.role)) controller.end_launch(state.admission, succeeded);
  // A capture that went wrong ends too.
  if (call.role == Role::ends_capture) controller.note_capture_ended(meant_stream(call, handle_at(data, 0)));
  if (succeeded && call.role == Role::begins_capture) {
    controller.note_capture_began(meant_stream(call, handle_at(data, 0)));
  }
  if (succeeded && call.role == Role::instantiates_graph) {
    const auto& [executable, graph] = arguments_of<cu::InstantiateArguments>(data);
    controller.note_graph(*executable, graph);
  }
  if (succeeded && call.role == Role::updates_graph) {
    const auto& [executable, graph] = arguments_of<cu::UpdateArguments>(data);
    controller.note_graph(executable, graph);
  }
  if (state.aside) controller.end_aside();
}

}  // namespace inject
