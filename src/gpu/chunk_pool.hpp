#pragma once

#include "gl/objects.hpp"
#include "sim/backend.hpp"

namespace spindrift::gpu {

/// A layer's particles in storage buffers, split so that none outgrows a driver's limits.
class ChunkPool final : public Pool {
 public:
  struct Chunk {
    std::uint32_t firstSlot = 0;
    std::uint32_t count = 0;
    gl::Buffer motions;  ///< Position and velocity.
    gl::Buffer lives;    ///< Key and clock.
    gl::BufferImage motionImage{motions, GL_RGBA32UI};
    gl::BufferImage lifeImage{lives, GL_RG32UI};

    void bind() const;
  };

  explicit ChunkPool(std::uint32_t chunkSlots) : chunkSlots_(chunkSlots) {}

  void resize(std::uint32_t count) override;
  void read(std::uint32_t first, std::span<Particle> into) const override;
  void write(std::uint32_t first, std::span<const Particle> from) override;

  [[nodiscard]] const std::vector<Chunk>& chunks() const { return chunks_; }

  /// Binds the plan's sites and texture, uploading them if they are new.
  void bindTables(const LayerPlan& plan);

 private:
  template <class Visit>
  void forEachRun(std::uint32_t first, std::size_t count, Visit visit) const;

  std::uint32_t chunkSlots_;
  std::vector<Chunk> chunks_;
  std::shared_ptr<const Sites> sites_;
  std::shared_ptr<const SpriteTexture> texture_;
  gl::Buffer sitePlaces_;
  gl::Buffer siteColors_;
  gl::Buffer texels_;
};

}  // namespace spindrift::gpu
