#include <fmt/format.h>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "app/engine.hpp"
#include "app/overrides.hpp"
#include "scene/depth.hpp"
#include "sim/schedule.hpp"

namespace spindrift {

namespace {

constexpr std::int64_t slotsAtOnce = 1 << 16;

/// Escapes a CSV cell. A leading apostrophe keeps a spreadsheet from running it as a formula.
std::string csvCell(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) {
    text.insert(0, 1, '\'');
  }
  if (text.find_first_of(",\"\r\n") == std::string::npos) {
    return text;
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

void dumpLayer(const Simulation& simulation, std::size_t index, std::int64_t frame) {
  const Layer& layer = simulation.scene().layers[index];
  const LayerPlan plan = simulation.previewPlan(index);
  const Schedule schedule(simulation.scene(), layer);
  const bool withDepth = has3dLayers(simulation.scene());
  const std::string start = fmt::format("{},{},{}", frame, simulation.tick(), csvCell(layer.name));
  for (std::int64_t place = 0; place < layer.count;) {
    const Schedule::Run run = schedule.runAt(place, simulation.tick());
    const std::vector<Particle> particles =
        simulation.particles(index, run.slot, std::min(run.length, slotsAtOnce));
    const std::vector<std::uint32_t> colors =
        colorsOf(plan, static_cast<std::uint32_t>(run.slot), particles,
                 simulation.extras(index, run.slot, std::min(run.length, slotsAtOnce)));
    fmt::memory_buffer rows;
    for (std::size_t i = 0; i < particles.size(); ++i) {
      if (const Particle& p = particles[i]; p.alive()) {
        fmt::format_to(fmt::appender(rows), "{},{},{},{},{},{},#{:08x}", start, place + i,
                       p.position.x, p.position.y, p.velocity.x, p.velocity.y,
                       __builtin_bswap32(colors[i]));
        if (withDepth) {
          fmt::format_to(fmt::appender(rows), ",{},{}", p.z, p.velocityZ);
        }
        rows.push_back('\n');
      }
    }
    fmt::print("{}", std::string_view(rows.data(), rows.size()));
    place += std::min(run.length, slotsAtOnce);
  }
}

}  // namespace

int dumpCommand(const Options& options) {
  Scene scene = openWithOverrides(options).scene;
  const Shot shot = planShot(scene, options.output.shot, false);
  if (!shot.notice.empty()) {
    printMessage(shot.notice);
  }
  const View unseen{{1, 1}};
  Engine engine(options);
  std::optional<Simulation> started;
  engine.start(scene, unseen, [&](Backend& backend) { started.emplace(backend, scene, unseen); });
  Simulation& simulation = *started;
  simulation.setPointer(options.output.pointer);
  simulation.setFrameRate(shot.clock);

  fmt::print("frame,tick,layer,index,x,y,vx,vy,color{}\n", has3dLayers(scene) ? ",z,vz" : "");
  for (std::int64_t frame = shot.first; frame < shot.first + shot.count; ++frame) {
    {
      ProgressLine progress("replaying");
      simulation.seek(shot.clock.timeOf(frame, scene.tickRate).tick, Simulation::Want::state,
                      [&](double share) { progress.update(share); });
      progress.update(1);  // A short seek may not have checked for Ctrl-C.
    }
    for (std::size_t layer = 0; layer < scene.layers.size(); ++layer) {
      if (!scene.layers[layer].muted) {
        dumpLayer(simulation, layer, frame);
      }
    }
  }
  return 0;
}

}  // namespace spindrift
