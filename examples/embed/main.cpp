// Builds a scene in code, runs it for two seconds on the cpu backend, and writes fountain.png.

#include "base/file.hpp"
#include "cpu/cpu_backend.hpp"
#include "image/png.hpp"
#include "scene/parameters.hpp"
#include "sim/simulation.hpp"

int main() {
  spindrift::Layer spray;
  spray.emitter.angle = {-105, -75};
  spray.emitter.speed = {300, 500};
  spray.forces.push_back(spindrift::makeForce(spindrift::forceKind("gravity")));

  spindrift::Scene scene;
  scene.layers.push_back(spray);

  const auto backend = spindrift::makeCpuBackend();
  spindrift::Simulation simulation(*backend, scene, {.size = {640, 360}});
  simulation.show({.tick = 2 * scene.tickRate});
  spindrift::writeFile("fountain.png", spindrift::encodePng(backend->picture()));
}
