#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json.hpp>

// The two forms of a command's report.
namespace spindrift {

using Json = nlohmann::ordered_json;

/// Prints each part of a report as it is found, unless --json has stdout to itself.
struct ReportPrinter {
  bool silent;

  template <class... Args>
  void operator()(fmt::format_string<Args...> format, Args&&... args) const {
    if (!silent) {
      fmt::print(format, std::forward<Args>(args)...);
      std::fflush(stdout);
    }
  }
};

}  // namespace spindrift
