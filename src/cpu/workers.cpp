#include "cpu/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <array>
#include <optional>
#include <vector>

namespace spindrift::cpu {

struct Workers::State {
  /// Without this, TBB starts no more threads than there are cores, and prints a warning.
  std::optional<tbb::global_control> threadLimit;
  tbb::task_arena arena;
  std::vector<std::array<Pages, 2>> memory;

  explicit State(int threads)
      : arena(threads > 0 ? threads : tbb::task_arena::automatic), memory(arena.max_concurrency()) {
    if (threads > tbb::info::default_concurrency()) {
      threadLimit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
  }
};

Workers::Workers(int threads) : state_(std::make_unique<State>(threads)) {}

Workers::~Workers() = default;

int Workers::count() const { return static_cast<int>(state_->memory.size()); }

int Workers::current() { return tbb::this_task_arena::current_thread_index(); }

void Workers::run(int tasks, const std::function<void(int)>& task) {
  const auto checked = [&](int index) {
    throwIfStopped();
    task(index);
  };
  state_->arena.execute([&] { tbb::parallel_for(0, tasks, checked, tbb::simple_partitioner()); });
}

std::byte* Workers::reserve(Use use, std::size_t bytes) {
  Pages& pages = state_->memory[current()][static_cast<int>(use)];
  pages.reserve(bytes);
  return pages.as<std::byte>();
}

void Workers::discardMemory() { state_->memory = decltype(State::memory)(count()); }

}  // namespace spindrift::cpu
