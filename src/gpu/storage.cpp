#include "gpu/storage.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "gpu/buffer_snapshot.hpp"

namespace spindrift::gpu {

ChunkedColumns::ChunkedColumns(int columnCount, std::int64_t mostChunkBytes, Queue& queue)
    : Columns(columnCount),
      queue_(queue),
      chunkBlocks_(static_cast<std::uint32_t>(mostChunkBytes / blockBytes())) {}

std::uint32_t ChunkedColumns::Chunk::slotsBelow(std::uint32_t count) const {
  return std::min(blocks * kernel::blockSlots,
                  count - std::min(count, firstBlock * kernel::blockSlots));
}

void ChunkedColumns::resize(std::uint32_t blocks) {
  queue_.barrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  chunks_.resize(divideUp(blocks, chunkBlocks_));
  for (std::uint32_t firstBlock = 0; Chunk & chunk : chunks_) {
    const std::uint32_t wanted = std::min(blocks - firstBlock, chunkBlocks_);
    if (chunk.blocks != wanted) {
      gl::Buffer buffer("particles", wanted * blockBytes());
      if (const std::size_t kept = std::min(chunk.buffer.size(), buffer.size()); kept > 0) {
        glCopyNamedBufferSubData(chunk.buffer.id(), buffer.id(), 0, 0,
                                 static_cast<GLsizeiptr>(kept));
      }
      chunk = {firstBlock, wanted, std::move(buffer)};
    }
    firstBlock += wanted;
  }
}

/// Calls copy(buffer, offset, bytes, memory) for each chunk's share of the words.
template <class Word, class Copy>
void ChunkedColumns::copyByChunk(std::uint32_t firstBlock, std::span<Word> words, Copy copy) const {
  queue_.barrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  while (!words.empty()) {
    const Chunk& chunk = chunks_.at(firstBlock / chunkBlocks_);
    const std::size_t offset = (firstBlock - chunk.firstBlock) * blockBytes();
    const std::size_t bytes = std::min(words.size_bytes(), chunk.buffer.size() - offset);
    copy(chunk.buffer.id(), static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes),
         words.data());
    firstBlock = chunk.firstBlock + chunkBlocks_;
    words = words.subspan(bytes / sizeof(Word));
  }
  gl::throwOnError("copying particles");
}

void ChunkedColumns::read(std::uint32_t firstBlock, std::span<std::uint32_t> into) const {
  copyByChunk(firstBlock, into, glGetNamedBufferSubData);
  gl::throwIfReset();
}

void ChunkedColumns::write(std::uint32_t firstBlock, std::span<const std::uint32_t> from) {
  copyByChunk(firstBlock, from, glNamedBufferSubData);
}

std::unique_ptr<Snapshot> ChunkedColumns::snapshot(std::int64_t parts) const {
  queue_.barrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  std::vector<const gl::Buffer*> buffers;
  std::ranges::transform(chunks_, std::back_inserter(buffers),
                         [](const Chunk& chunk) { return &chunk.buffer; });
  return std::make_unique<BufferSnapshot>(buffers, parts);
}

void GlCells::resize(std::uint32_t blocks) {
  if (const std::uint64_t bytes = blocks * blockWords() * sizeof(float); bytes > mostBytes_) {
    throw NotEnoughMemory(
        "the scene's fields or parents need {}, and this driver's largest buffer is {}",
        formatBytes(bytes), formatBytes(mostBytes_));
  }
  ChunkedColumns::resize(blocks);
}

GlPicture::GlPicture(Size extent, int bits, Queue& queue)
    : Picture(extent, bits),
      target("picture", extent, bits == 8 ? GL_RGBA8UI : GL_RGBA16UI),
      queue_(queue) {}

void GlPicture::pack(void* to) const {
  queue_.barrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
  glGetTextureImage(target.texture(), 0, GL_RGBA_INTEGER,
                    depth == 8 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT,
                    static_cast<GLsizei>(size.area() * depth / 2), to);
}

const Image& GlPicture::read() {
  if (image_.bytes.empty()) {
    image_ = Image(size, depth);
  }
  pack(image_.bytes.data());
  gl::throwIfReset();
  gl::throwOnError("reading the picture");
  return image_;
}

std::future<Image> GlPicture::request() {
  // A buffer is free again once its last picture has been collected.
  std::swap(pixelBuffers_[0], pixelBuffers_[1]);
  std::shared_ptr<gl::Buffer>& buffer = pixelBuffers_[0];
  if (buffer.use_count() != 1) {
    buffer = std::make_shared<gl::Buffer>("pixels to read", size.area() * depth / 2, nullptr,
                                          GL_STREAM_READ);
  }
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer->id());
  pack(nullptr);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glFlush();
  return std::async(std::launch::deferred, [buffer, extent = size, bits = depth] {
    Image image(extent, bits);
    glGetNamedBufferSubData(buffer->id(), 0, static_cast<GLsizeiptr>(image.bytes.size()),
                            image.bytes.data());
    gl::throwIfReset();
    gl::throwOnError("reading the picture");
    return image;
  });
}

}  // namespace spindrift::gpu
