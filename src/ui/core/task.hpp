#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "base/progress.hpp"
#include "base/stopwatch.hpp"

namespace spindrift::ui {

using ErrorHandler = std::function<void(const std::string& message)>;

/// Work that runs on a thread of its own. Whatever the result is for owns the task, so no result
/// can arrive after its owner has gone. Destroying or replacing a task cancels it without waiting.
class Task {
 public:
  /// What the work shares with the window's thread.
  class Control {
   public:
    std::atomic<bool> cancelled = false;
    std::atomic<double> progress = 0;

    /// A callback that records progress, and throws Interrupted once the task is cancelled.
    Progress reporter();
    /// Adds something that the user should know while the work goes on.
    void warn(std::string text);
    [[nodiscard]] std::vector<std::string> warnings() const;

   private:
    mutable std::mutex mutex_;
    std::vector<std::string> warnings_;
  };
  /// Takes the result to its owner, on the window's thread.
  using Finish = std::function<void()>;
  /// It may outlive the task's owner, so it must use nothing but its own copies.
  using Work = std::function<Finish(Control&)>;

  Task() = default;
  Task(Task&& other) noexcept { *this = std::move(other); }
  Task& operator=(Task&& other) noexcept;
  ~Task() { cancel(); }

  /// True until the task is cancelled, or poll() has finished it.
  [[nodiscard]] bool running() const { return state_ != nullptr; }
  void cancel();
  /// If the work ends within `seconds`, runs its Finish. If either throws, `onError` gets the
  /// message.
  void poll(const ErrorHandler& onError, double seconds = 0);

  // These are for a running task.
  [[nodiscard]] std::vector<std::string> warnings() const { return state_->control.warnings(); }
  [[nodiscard]] const std::string& name() const { return state_->name; }
  [[nodiscard]] double progress() const { return state_->control.progress; }
  [[nodiscard]] double seconds() const { return state_->age.seconds(); }

 private:
  friend class TaskRunner;

  struct State {
    std::string name;
    Work work;
    Control control;
    Stopwatch age;
    std::future<Finish> result;
  };
  std::shared_ptr<State> state_;
};

/// Starts tasks, and keeps the threads of cancelled ones until they end. Work is destroyed on the
/// window's thread, which a captured GL context needs.
class TaskRunner {
 public:
  [[nodiscard]] Task start(std::string name, Task::Work work);
  /// Frees the work of tasks that have ended.
  void collect();

 private:
  std::vector<std::shared_ptr<Task::State>> started_;
};

}  // namespace spindrift::ui
