// The `stress` workload as a tutorial would write it: a compute shader steps the particles, they
// are drawn as additive GL_POINTS, and two passes blur and fade the last picture.
//
// It is given every fair advantage: an 8-bit target, no tone mapping, and the driver's own
// division.
//
//   textbook COUNT FRAMES    prints {"device", "frame_ms": {"median"}}

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "gl/headless.hpp"
#include "gl/program.hpp"

namespace spindrift {

namespace {

constexpr Size stage{1920, 1080};
constexpr int groupSize = 256;
constexpr int warmUpFrames = 2;

constexpr const char* stepSource = R"(#version 430
layout(local_size_x = 256) in;
layout(std430, binding = 0) buffer Motions { vec4 motions[]; };
layout(std430, binding = 1) buffer Traits { uvec2 traits[]; };  // Colour, and seconds left.
layout(location = 0) uniform uint frame;
const vec2 stage = vec2(1920, 1080);
const float dt = 1.0 / 60.0;

float random(inout uint state) {
  state = state * 747796405u + 2891336453u;
  uint word = (state >> (state >> 28) + 4u ^ state) * 277803737u;
  return float(word >> 22 ^ word) / 4294967296.0;
}

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= motions.length()) return;
  vec2 p = motions[i].xy, v = motions[i].zw;
  float left = uintBitsToFloat(traits[i].y) - dt;
  if (left <= 0.0) {
    uint state = i * 2654435761u + frame;
    p = vec2(random(state), random(state)) * stage;
    float angle = random(state) * 6.2831853;
    v = vec2(cos(angle), sin(angle)) * random(state) * 40.0;
    left = frame == 0u ? random(state) * 4.0 : 4.0;
    traits[i].x = packUnorm4x8(vec4(random(state), random(state), random(state), 1.0) * 0.05);
  }
  vec2 d = p - stage / 2.0;
  v = (v + vec2(0, 8) * dt) * exp(-dt);
  v += vec2(-d.y, d.x) * (2.0 * 50.0 * 240.0 * dt / (dot(d, d) + 240.0 * 240.0));
  v -= d * (2.0 * 25.0 * 300.0 * dt / (dot(d, d) + 300.0 * 300.0));
  motions[i] = vec4(p + v * dt, v);
  traits[i].y = floatBitsToUint(left);
})";

constexpr const char* pointSource = R"(#version 430
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 tint;
flat out vec4 color;
void main() {
  gl_Position = vec4(position / vec2(960, 540) - 1.0, 0, 1);
  color = tint;
})";

constexpr const char* tintSource = R"(#version 430
flat in vec4 color;
out vec4 result;
void main() { result = color; })";

constexpr const char* screenSource = R"(#version 430
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";

constexpr const char* blurSource = R"(#version 430
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) uniform vec3 axisAndKeep;
out vec4 result;
void main() {
  vec4 sum = vec4(0);
  for (int i = -3; i <= 3; ++i) {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + ivec2(axisAndKeep.xy) * i;
    sum += texelFetch(picture, pixel, 0) * (abs(i) == 3 ? 0.5 : 1.0);
  }
  result = sum / 6.0 * axisAndKeep.z;
})";

gl::Handle program(std::initializer_list<gl::ShaderSource> sources) {
  return gl::makeProgram("textbook", sources);
}

class Textbook {
 public:
  explicit Textbook(int count)
      : count_(count),
        motions_("motions", std::size_t{16} * count),
        traits_("traits", std::size_t{8} * count) {
    const GLuint layout = layout_.id();
    glVertexArrayVertexBuffer(layout, 0, motions_.id(), 0, 16);
    glVertexArrayVertexBuffer(layout, 1, traits_.id(), 0, 8);
    glVertexArrayAttribFormat(layout, 0, 2, GL_FLOAT, GL_FALSE, 0);
    glVertexArrayAttribFormat(layout, 1, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0);
    glEnableVertexArrayAttrib(layout, 0);
    glEnableVertexArrayAttrib(layout, 1);
    glBindVertexArray(layout);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, motions_.id());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, traits_.id());
    glBlendFunc(GL_ONE, GL_ONE);
  }

  void frame(int number) {
    glUseProgram(step_.id());
    glUniform1ui(0, number);
    glDispatchCompute(divideUp(count_, groupSize), 1, 1);
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);

    glUseProgram(blur_.id());
    for (int pass = 0; pass < 2; ++pass) {
      glBindTextureUnit(0, pictures_[pass].texture());
      pictures_[1 - pass].drawInto();
      glUniform3f(0, pass == 0 ? 1 : 0, pass == 0 ? 0 : 1, pass == 0 ? 1 : 0.57F);
      glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    glUseProgram(points_.id());
    glEnable(GL_BLEND);
    glDrawArrays(GL_POINTS, 0, count_);
    glDisable(GL_BLEND);
    glFinish();
    gl::throwOnError("drawing the baseline");
  }

 private:
  int count_;
  gl::Buffer motions_;
  gl::Buffer traits_;
  gl::Handle layout_ = gl::makeVertexArray();
  std::array<gl::Target, 2> pictures_{gl::Target("ping", stage, GL_RGBA8),
                                      gl::Target("pong", stage, GL_RGBA8)};
  gl::Handle step_ = program({{GL_COMPUTE_SHADER, stepSource}});
  gl::Handle points_ = program({{GL_VERTEX_SHADER, pointSource}, {GL_FRAGMENT_SHADER, tintSource}});
  gl::Handle blur_ = program({{GL_VERTEX_SHADER, screenSource}, {GL_FRAGMENT_SHADER, blurSource}});
};

void run(std::int64_t count, std::int64_t frames) {
  const gl::HeadlessContext context(gl::preferredCard(gl::listCards()).value().index);
  if (count < 1 || frames < 1 || count * 16 > context.driver().storageBlockBytes) {
    throw InputError("usage: textbook COUNT FRAMES, with a count that fits one storage block");
  }
  Textbook textbook(static_cast<int>(count));
  std::vector<double> times;
  for (int frame = 0; frame < frames + warmUpFrames; ++frame) {
    const Stopwatch watch;
    textbook.frame(frame);
    times.push_back(watch.milliseconds());
  }
  std::sort(times.begin() + warmUpFrames, times.end());
  const nlohmann::json report{{"device", context.driver().renderer},
                              {"frame_ms", {{"median", times[warmUpFrames + frames / 2]}}}};
  fmt::print("{}\n", report.dump());
}

}  // namespace

}  // namespace spindrift

int main(int argc, char** argv) {
  try {
    const auto number = [&](int place) {
      return place < argc ? spindrift::parseCount(argv[place]).value_or(0) : 0;
    };
    spindrift::run(number(1), number(2));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "textbook: %s\n", error.what());
    return 1;
  }
}
