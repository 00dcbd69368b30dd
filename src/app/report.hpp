#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "measure/comparison.hpp"

// Helpers for printing a command's report as text or as JSON.
namespace spindrift {

using Json = nlohmann::ordered_json;

/// Prints and flushes each part of a text report. It is silent when --json is given.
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

/// Invalid UTF-8, which a file name may contain, is printed as replacement characters.
inline void printJson(const Json& report) {
  fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

Json jsonOf(const Comparison& result, std::int64_t count);

}  // namespace spindrift
