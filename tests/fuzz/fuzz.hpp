#pragma once

#include "base/error.hpp"
#include "cpu/cpu_backend.hpp"
#include "scene/reader.hpp"
#include "scene/writer.hpp"
#include "sim/simulation.hpp"

namespace spindrift::fuzz {

inline Asset anyImage(const std::string& /*name*/) {
  return {{}, std::make_shared<Image>(Size{2, 2})};
}

/// Input may be refused. What is accepted must save, open again, and run.
template <class Load>
int check(Load load) {
  Scene scene;
  try {
    scene = load();
  } catch (const InputError&) {
    return 0;
  }
  parseScene(sceneText(scene, [](const Asset&) { return "image.png"; }), "saved", anyImage);

  scene.prewarm = scene.loop = 0;
  scene.layers.resize(std::min<std::size_t>(scene.layers.size(), 2));
  for (Layer& layer : scene.layers) {
    layer.count = std::min<std::int64_t>(layer.count, 40);
    // Lettering is slow, and has tests of its own.
    layer.emitter.shape =
        layer.emitter.shape == kernel::emitText ? kernel::emitImage : layer.emitter.shape;
  }
  static const std::unique_ptr<Backend> backend = makeCpuBackend({1});
  Simulation simulation(*backend, scene, {{16, 9}});
  simulation.catchUp(3);
  simulation.finishPicture();
  return 0;
}

}  // namespace spindrift::fuzz
