#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

#include "gl/context.hpp"

namespace spindrift::ui {

/// A thread for a backend, so that no frame and no shader compile holds up the panel.
class EngineThread {
 public:
  EngineThread() = default;
  EngineThread(const EngineThread&) = delete;
  EngineThread& operator=(const EngineThread&) = delete;
  /// Finishes the jobs that have been posted.
  ~EngineThread();

  /// Makes a context current for all later jobs.
  void give(std::unique_ptr<gl::SharedContext> context);
  [[nodiscard]] bool hasContext() const { return context_ != nullptr; }

  /// Jobs run in the order of posting.
  template <class Job>
  auto post(Job job) {
    std::packaged_task<decltype(job())()> task(std::move(job));
    auto result = task.get_future();
    add(std::packaged_task<void()>(std::move(task)));
    return result;
  }

 private:
  /// An empty job ends the thread.
  void add(std::packaged_task<void()> job);
  void serve();

  std::unique_ptr<gl::SharedContext> context_;
  std::mutex lock_;
  std::condition_variable posted_;
  std::deque<std::packaged_task<void()>> jobs_;
  std::thread thread_{&EngineThread::serve, this};
};

}  // namespace spindrift::ui
