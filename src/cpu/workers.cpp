#include "cpu/workers.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <vector>

namespace spindrift::cpu {

struct Workers::State {
  tbb::task_arena arena;
  std::vector<std::array<Pages, 2>> memory;

  explicit State(int threads)
      : arena(threads > 0 ? threads : tbb::task_arena::automatic),
        memory(arena.max_concurrency()) {}
};

Workers::Workers(int threads) : state_(std::make_unique<State>(threads)) {}

Workers::~Workers() = default;

int Workers::count() const { return static_cast<int>(state_->memory.size()); }

void Workers::run(int tasks, const std::function<void(int)>& task) {
  state_->arena.execute([&] { tbb::parallel_for(0, tasks, task, tbb::simple_partitioner()); });
}

void Workers::runStrips(int height, const std::function<void(Rows)>& task) {
  const int strips = std::clamp(height / 16, 1, count() * 3);
  run(strips, [&](int strip) { task({height * strip / strips, height * (strip + 1) / strips}); });
}

Pages& Workers::reserve(Use use, std::size_t bytes) {
  Pages& pages =
      state_->memory[tbb::this_task_arena::current_thread_index()][static_cast<int>(use)];
  pages.resize(std::max(pages.size(), bytes));
  return pages;
}

}  // namespace spindrift::cpu
