#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "measure/comparison.hpp"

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

/// Text that is not UTF-8, as a file's name may be, gets replacement characters.
inline void printJson(const Json& report) {
  fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

Json jsonOf(const Comparison& result, std::int64_t count);
std::string stateText(const Comparison& result, std::int64_t count);
std::string pixelsText(const Comparison& result);

}  // namespace spindrift
