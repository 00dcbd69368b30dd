#include <cstdio>

#include "app/commands.hpp"
#include "app/console.hpp"
#include "base/error.hpp"
#include "scene/reference.hpp"

namespace spindrift {

namespace {

int run(const Options& options) {
  switch (options.command) {
    case Command::render: return renderCommand(options);
    case Command::dump: return dumpCommand(options);
    case Command::compare: return compareCommand(options);
    case Command::bench: return benchCommand(options);
    case Command::check: return checkCommand(options);
    case Command::convert: return convertCommand(options);
    case Command::analyze: return analyzeCommand(options);
    case Command::scenes: return scenesCommand();
    case Command::info: return infoCommand(options);
    case Command::reference: fmt::print("{}", referencePage()); return 0;
    case Command::window: break;
  }
  return windowCommand(options);
}

}  // namespace

}  // namespace spindrift

int main(int argc, char** argv) {
  spindrift::prepareConsole();
  try {
    const std::optional<spindrift::Options> options = spindrift::parseOptions(argc, argv);
    const int status = options ? spindrift::run(*options) : 0;
    if (std::fflush(stdout) != 0) {
      throw spindrift::Failure("cannot write to standard output");
    }
    return status;
  } catch (const spindrift::InputError& error) {
    spindrift::printFatal(error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    spindrift::printFatal("out of memory");
  } catch (const std::exception& error) {
    spindrift::printFatal(error.what());
  }
  return 1;
}
