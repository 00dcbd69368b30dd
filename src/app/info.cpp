#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/commands.hpp"
#include "app/engine.hpp"
#include "app/report.hpp"
#include "base/text.hpp"

namespace spindrift {

namespace {

std::string reasonFor(const std::optional<gl::Card>& device) {
  if (!device || !device->driver) {
    return "no OpenGL device was found";
  }
  const char* verdict = !device->driver->computes ? "lacks OpenGL 4.3 compute shaders"
                        : device->driver->software
                            ? "is a software driver, and the cpu backend is faster"
                            : "is a hardware driver with compute shaders";
  return fmt::format("device {} {}", device->index, verdict);
}

Json describe(const gl::Card& device) {
  if (!device.driver) {
    return {{"index", device.index}, {"usable", false}};
  }
  const gl::HeadlessContext context(device.index);
  const gl::Driver& driver = context.driver();
  return {{"index", device.index},
          {"usable", true},
          {"name", driver.renderer},
          {"vendor", driver.vendor},
          {"version", driver.version},
          {"software", driver.software},
          {"discrete", device.location.discrete},
          {"drives_screen", device.location.drivesScreen},
          {"compute", driver.computes},
          {"max_storage_block_bytes", driver.storageBlockBytes},
          {"max_texture_side", driver.textureSide},
          {"free_memory_bytes", gl::freeDeviceMemory(driver)}};
}

void printDevice(const Json& device) {
  if (!device["usable"]) {
    return fmt::print("device {}: gives no OpenGL context\n", device["index"].get<int>());
  }
  fmt::print(
      "device {}: {}{}\n  OpenGL {}\n  storage blocks of {}, textures of {} pixels a side, {} "
      "free\n",
      device["index"].get<int>(), device["name"].get<std::string>(),
      device["software"] ? ", in software" : "", device["version"].get<std::string>(),
      formatBytes(device["max_storage_block_bytes"]), device["max_texture_side"].get<int>(),
      formatBytes(device["free_memory_bytes"]));
}

}  // namespace

int infoCommand(const Options& options) {
  const std::vector<gl::Card> devices = gl::listCards();
  const std::optional<gl::Card> chosen = chosenCard(devices, options.device);
  const char* automatic =
      chosen && chosen->driver && chosen->driver->suitsGpuBackend() ? "gpu" : "cpu";
  const std::unique_ptr<Backend> cpu = makeCpuBackend(options.cpu);
  Json list = Json::array();
  for (const gl::Card& device : gl::withoutDuplicates(devices)) {
    list.push_back(describe(device));
  }
  if (options.json) {
    const Json report{{"version", SPINDRIFT_VERSION},
                      {"devices", list},
                      {"cpu",
                       {{"name", cpu->device()},
                        {"instruction_sets", usableInstructionSets()},
                        {"free_memory_bytes", cpu->freeMemory()}}},
                      {"auto", {{"backend", automatic}, {"reason", reasonFor(chosen)}}}};
    printJson(report);
    return 0;
  }
  for (const Json& device : list) {
    printDevice(device);
  }
  fmt::print("cpu: {}\n  instruction sets {}; {} free\nauto picks {}: {}\n", cpu->device(),
             fmt::join(usableInstructionSets(), ", "), formatBytes(cpu->freeMemory()), automatic,
             reasonFor(chosen));
  return 0;
}

}  // namespace spindrift
