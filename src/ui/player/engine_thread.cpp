#include "ui/player/engine_thread.hpp"

#include "gl/debug.hpp"

namespace spindrift::ui {

EngineThread::~EngineThread() {
  if (context_) {
    post([this] { context_->setCurrent(false); });
  }
  add({});
  thread_.join();
}

void EngineThread::give(std::unique_ptr<gl::SharedContext> context) {
  context_ = std::move(context);
  post([this] {
    context_->setCurrent(true);
    gl::listenForMessages();
  });
}

void EngineThread::add(std::packaged_task<void()> job) {
  const std::scoped_lock held(lock_);
  jobs_.push_back(std::move(job));
  posted_.notify_one();
}

void EngineThread::serve() {
  while (true) {
    std::unique_lock held(lock_);
    posted_.wait(held, [this] { return !jobs_.empty(); });
    std::packaged_task<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    held.unlock();
    if (!job.valid()) {
      return;
    }
    job();
  }
}

}  // namespace spindrift::ui
