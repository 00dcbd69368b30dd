#include "gpu/buffer_snapshot.hpp"

#include <algorithm>

namespace spindrift::gpu {

BufferSnapshot::BufferSnapshot(std::span<const gl::Buffer* const> buffers, std::int64_t parts) {
  std::size_t words = 0;
  for (const gl::Buffer* buffer : buffers) {
    const gl::Buffer& copy = copies_.emplace_back("a checkpoint", buffer->size());
    glCopyNamedBufferSubData(buffer->id(), copy.id(), 0, 0, static_cast<GLsizeiptr>(copy.size()));
    words += copy.size() / sizeof(std::uint32_t);
  }
  if (words > 0) {
    words_.reserve(words);
    staging_ =
        gl::Buffer("words to read", divideUp<std::size_t>(words, parts) * sizeof(std::uint32_t),
                   nullptr, GL_STREAM_READ);
    requestPart();
  }
}

void BufferSnapshot::requestPart() {
  stagedBytes_ = 0;
  while (!copies_.empty() && stagedBytes_ < staging_.size()) {
    const gl::Buffer& copy = copies_.front();
    const std::size_t bytes = std::min(copy.size() - offset_, staging_.size() - stagedBytes_);
    glCopyNamedBufferSubData(copy.id(), staging_.id(), static_cast<GLintptr>(offset_),
                             static_cast<GLintptr>(stagedBytes_), static_cast<GLsizeiptr>(bytes));
    stagedBytes_ += bytes;
    offset_ = (offset_ + bytes) % copy.size();
    if (offset_ == 0) {
      copies_.pop_front();
    }
  }
  glFlush();
}

bool BufferSnapshot::advance() {
  if (stagedBytes_ == 0) {
    return false;
  }
  const std::size_t first = words_.size();
  words_.resize(first + stagedBytes_ / sizeof(std::uint32_t));
  glGetNamedBufferSubData(staging_.id(), 0, static_cast<GLsizeiptr>(stagedBytes_), &words_[first]);
  requestPart();
  if (stagedBytes_ == 0) {
    staging_ = {};
  }
  gl::throwOnError("saving a checkpoint");
  return stagedBytes_ > 0;
}

}  // namespace spindrift::gpu
