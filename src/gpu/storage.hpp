#pragma once

#include "gpu/queue.hpp"
#include "sim/device.hpp"

// What the GPU device makes.
namespace spindrift::gpu {

/// Columns in storage buffers, split so that none outgrows a driver's limit.
class ChunkedColumns : public Columns {
 public:
  struct Chunk {
    std::uint32_t firstBlock = 0;
    std::uint32_t blocks = 0;
    gl::Buffer buffer;

    /// How many of a pool's first `count` slots it holds.
    [[nodiscard]] std::uint32_t slotsBelow(std::uint32_t count) const;
  };

  ChunkedColumns(int columnCount, std::int64_t mostChunkBytes, Queue& queue);

  [[nodiscard]] std::uint32_t blocks() const override {
    return chunks_.empty() ? 0 : chunks_.back().firstBlock + chunks_.back().blocks;
  }
  void resize(std::uint32_t blocks) override;
  void read(std::uint32_t firstBlock, std::span<std::uint32_t> into) const override;
  void write(std::uint32_t firstBlock, std::span<const std::uint32_t> from) override;

  [[nodiscard]] const std::vector<Chunk>& chunks() const { return chunks_; }

 private:
  [[nodiscard]] std::size_t blockBytes() const { return blockWords() * sizeof(std::uint32_t); }
  template <class Word, class Copy>
  void copyByChunk(std::uint32_t firstBlock, std::span<Word> words, Copy copy) const;

  Queue& queue_;
  std::uint32_t chunkBlocks_;
  std::vector<Chunk> chunks_;
};

/// A scene's cells, which passes reach all at once.
class GlCells final : public ChunkedColumns {
 public:
  GlCells(std::int64_t mostBytes, Queue& queue)
      : ChunkedColumns(1, mostBytes, queue), mostBytes_(mostBytes) {}

  /// Throws NotEnoughMemory past what one buffer holds.
  void resize(std::uint32_t blocks) override;

 private:
  std::uint64_t mostBytes_;
};

inline const gl::Buffer& bufferOf(const Columns& cells) {
  return static_cast<const GlCells&>(cells).chunks().at(0).buffer;
}

/// A canvas or a grid.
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
  /// Goes through a pixel buffer, so the device can start on the next frame meanwhile.
  std::future<Image> request() override;

  gl::Target target;

 private:
  /// Into memory, or at an offset of the bound pixel buffer.
  void pack(void* to) const;

  Queue& queue_;
  Image image_;
  std::array<std::shared_ptr<gl::Buffer>, 2> pixelBuffers_;
};

}  // namespace spindrift::gpu
