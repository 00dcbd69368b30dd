#include "gpu/chunk_pool.hpp"

#include <algorithm>

#include "gpu/programs.hpp"

namespace spindrift::gpu {

namespace {

using Motion = glm::vec4;
using Life = glm::uvec2;

template <class T>
GLsizeiptr bytesOf(std::size_t count) {
  return static_cast<GLsizeiptr>(count * sizeof(T));
}

/// A buffer for `count` values that starts with the first `kept` of `old`.
template <class T>
gl::Buffer regrown(std::string_view label, const gl::Buffer& old, std::uint32_t kept,
                   std::uint32_t count) {
  gl::Buffer buffer(label, divideUp<std::size_t>(count * sizeof(T), 16) * 16);
  if (kept > 0) {
    glCopyNamedBufferSubData(old.id(), buffer.id(), 0, 0, bytesOf<T>(kept));
  }
  return buffer;
}

gl::Buffer table(std::string_view label, const std::vector<std::uint32_t>& words) {
  return {label, words.size() * sizeof(std::uint32_t), words.data()};
}

}  // namespace

void ChunkPool::Chunk::bind() const {
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, motions.id());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, lives.id());
  motionImage.bind(motionsUnit);
  lifeImage.bind(livesUnit);
}

void ChunkPool::resize(std::uint32_t count) {
  chunks_.resize(divideUp(count, chunkSlots_));
  for (std::uint32_t firstSlot = 0; Chunk & chunk : chunks_) {
    const std::uint32_t wanted = std::min(count - firstSlot, chunkSlots_);
    if (chunk.count != wanted) {
      const std::uint32_t kept = std::min(chunk.count, wanted);
      glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
      chunk = {firstSlot, wanted, regrown<Motion>("particle motion", chunk.motions, kept, wanted),
               regrown<Life>("particle lives", chunk.lives, kept, wanted)};
    }
    firstSlot += wanted;
  }
}

/// Calls visit(chunk, index in the chunk, index in the range, length) for each chunk's share.
template <class Visit>
void ChunkPool::forEachRun(std::uint32_t first, std::size_t count, Visit visit) const {
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  for (std::size_t done = 0; done < count;) {
    const Chunk& chunk = chunks_[(first + done) / chunkSlots_];
    const std::size_t index = first + done - chunk.firstSlot;
    const std::size_t length = std::min(count - done, chunk.count - index);
    visit(chunk, index, done, length);
    done += length;
  }
  gl::throwOnError("copying particles");
}

void ChunkPool::read(std::uint32_t first, std::span<Particle> into) const {
  forEachRun(
      first, into.size(),
      [&](const Chunk& chunk, std::size_t index, std::size_t done, std::size_t length) {
        std::vector<Motion> motions(length);
        std::vector<Life> lives(length);
        glGetNamedBufferSubData(chunk.motions.id(), bytesOf<Motion>(index), bytesOf<Motion>(length),
                                motions.data());
        glGetNamedBufferSubData(chunk.lives.id(), bytesOf<Life>(index), bytesOf<Life>(length),
                                lives.data());
        for (std::size_t i = 0; i < length; ++i) {
          into[done + i] = {
              {motions[i].x, motions[i].y}, {motions[i].z, motions[i].w}, lives[i].x, lives[i].y};
        }
      });
}

void ChunkPool::write(std::uint32_t first, std::span<const Particle> from) {
  forEachRun(first, from.size(),
             [&](const Chunk& chunk, std::size_t index, std::size_t done, std::size_t length) {
               std::vector<Motion> motions;
               std::vector<Life> lives;
               for (const Particle& particle : from.subspan(done, length)) {
                 motions.emplace_back(particle.position, particle.velocity);
                 lives.emplace_back(particle.key, particle.clock);
               }
               glNamedBufferSubData(chunk.motions.id(), bytesOf<Motion>(index),
                                    bytesOf<Motion>(length), motions.data());
               glNamedBufferSubData(chunk.lives.id(), bytesOf<Life>(index), bytesOf<Life>(length),
                                    lives.data());
             });
}

void ChunkPool::bindTables(const LayerPlan& plan) {
  if (plan.sites != sites_) {
    sitePlaces_ = plan.sites ? table("emitter places", plan.sites->places) : gl::Buffer();
    siteColors_ = plan.sites ? table("emitter colours", plan.sites->colors) : gl::Buffer();
    sites_ = plan.sites;
  }
  if (plan.texture != texture_) {
    texels_ = plan.texture ? table("sprite texture", plan.texture->texels) : gl::Buffer();
    texture_ = plan.texture;
  }
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, sitePlaces_.id());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 3, siteColors_.id());
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 4, texels_.id());
}

}  // namespace spindrift::gpu
