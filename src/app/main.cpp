#include <cstdio>

#include "app/console.hpp"
#include "app/options.hpp"
#include "base/error.hpp"

int main(int argc, char** argv) {
  spindrift::prepareConsole();
  try {
    const std::optional<spindrift::Options> options = spindrift::parseOptions(argc, argv);
    const int status = options ? options->command(*options) : 0;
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
