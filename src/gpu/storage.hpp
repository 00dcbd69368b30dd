#pragma once

#include "gpu/queue.hpp"
#include "sim/device.hpp"

namespace spindrift::gpu {

/// Columns in storage buffers, split so that none outgrows a driver's limit.
class ChunkedColumns : public Columns {
 public:
  struct Chunk {
    std::uint32_t firstBlock = 0;
    std::uint32_t blocks = 0;
    gl::Buffer buffer;

    /// How many of the pool's first `count` slots are in this chunk.
    [[nodiscard]] std::uint32_t slotsBelow(std::uint32_t count) const;
  };

  ChunkedColumns(int columnCount, std::int64_t mostChunkBytes, Queue& queue);

  [[nodiscard]] std::uint32_t blocks() const override {
    return chunks_.empty() ? 0 : chunks_.back().firstBlock + chunks_.back().blocks;
  }
  void resize(std::uint32_t blocks) override;
  void read(std::uint32_t firstBlock, std::span<std::uint32_t> into) const override;
  void write(std::uint32_t firstBlock, std::span<const std::uint32_t> from) override;
  [[nodiscard]] std::unique_ptr<Snapshot> snapshot(std::int64_t parts) const override;

  [[nodiscard]] const std::vector<Chunk>& chunks() const { return chunks_; }

 private:
  [[nodiscard]] std::size_t blockBytes() const { return blockWords() * sizeof(std::uint32_t); }
  template <class Word, class Copy>
  void copyByChunk(std::uint32_t firstBlock, std::span<Word> words, Copy copy) const;

  Queue& queue_;
  std::uint32_t chunkBlocks_;
  std::vector<Chunk> chunks_;
};

/// Field cells or spawn events. They must fit one buffer, because passes access them at random.
class GlCells final : public ChunkedColumns {
 public:
  GlCells(std::int64_t mostBytes, Queue& queue)
      : ChunkedColumns(1, mostBytes, queue), mostBytes_(mostBytes) {}

  /// Throws NotEnoughMemory if the blocks do not fit one buffer.
  void resize(std::uint32_t blocks) override;

 private:
  std::uint64_t mostBytes_;
};

inline const gl::Buffer& bufferOf(const Columns& cells) {
  return static_cast<const GlCells&>(cells).chunks().at(0).buffer;
}

template <class Kind, GLenum Format>
struct OnFramebuffer final : Kind {
  OnFramebuffer(std::string_view label, Size extent)
      : Kind(extent), target(label, extent, Format) {}

  gl::Target target;
};

using GlCanvas = OnFramebuffer<Canvas, GL_RGBA16UI>;
using GlGrid = OnFramebuffer<Grid, GL_RGBA32F>;

inline const gl::Target& targetOf(Canvas& canvas) { return static_cast<GlCanvas&>(canvas).target; }
inline const gl::Target& targetOf(Grid& grid) { return static_cast<GlGrid&>(grid).target; }

class GlPicture final : public Picture {
 public:
  GlPicture(Size extent, int bits, Queue& queue);

  const Image& read() override;
  /// Reads through a pixel buffer, so that the GPU can start on the next frame meanwhile.
  std::future<Image> request() override;

  gl::Target target;

 private:
  /// `to` is a host pointer, or an offset if a pixel buffer is bound.
  void pack(void* to) const;

  Queue& queue_;
  Image image_;
  std::array<std::shared_ptr<gl::Buffer>, 2> pixelBuffers_;
};

inline const gl::Target& targetOf(Picture& picture) {
  return static_cast<GlPicture&>(picture).target;
}

}  // namespace spindrift::gpu
