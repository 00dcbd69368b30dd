#include "ui/core/task.hpp"

#include <utility>

#include "base/error.hpp"

namespace spindrift::ui {

namespace {

bool endsWithin(const std::future<Task::Finish>& result, double seconds) {
  return !result.valid() ||
         result.wait_for(std::chrono::duration<double>(seconds)) == std::future_status::ready;
}

}  // namespace

Progress Task::Control::reporter() {
  return [this](double share) {
    progress = share;
    if (cancelled) {
      throw Interrupted();
    }
  };
}

void Task::Control::warn(std::string text) {
  const std::scoped_lock held(mutex_);
  warnings_.push_back(std::move(text));
}

std::vector<std::string> Task::Control::warnings() const {
  const std::scoped_lock held(mutex_);
  return warnings_;
}

Task& Task::operator=(Task&& other) noexcept {
  cancel();
  state_ = std::move(other.state_);
  return *this;
}

void Task::cancel() {
  if (state_) {
    std::exchange(state_, nullptr)->control.cancelled = true;
  }
}

void Task::poll(const ErrorHandler& onError, double seconds) try {
  if (state_ && endsWithin(state_->result, seconds)) {
    // The task is over before its Finish runs, so that may start another in its place.
    std::exchange(state_, nullptr)->result.get()();
  }
} catch (const std::exception& error) {
  onError(error.what());
}

Task TaskRunner::start(std::string name, Task::Work work) {
  Task task;
  task.state_ = started_.emplace_back(std::make_shared<Task::State>());
  Task::State& state = *task.state_;
  state.name = std::move(name);
  state.work = std::move(work);
  state.result = std::async(std::launch::async, [&state] { return state.work(state.control); });
  return task;
}

void TaskRunner::collect() {
  std::erase_if(started_, [](const auto& state) { return endsWithin(state->result, 0); });
}

}  // namespace spindrift::ui
