#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "kernel/blocks.hpp"

// A formula compiles to a branch-free list of operations. Its text never reaches a device.
namespace spindrift::formula {

constexpr std::size_t maxCodeBytes = 32'000;
constexpr int maxNesting = 40;
/// The limit on the summed costs from operations.def, after unrolling and inlining.
constexpr int maxCost = 4000;
constexpr std::size_t maxNumbers = 400;

/// A uniform: either a constant, or a named value that is looked up at each tick.
struct Number {
  float constant = 0;
  std::string name{};
};

constexpr std::string_view pointerX = "pointer.x";
constexpr std::string_view pointerY = "pointer.y";
constexpr std::string_view pointerPressed = "pressed";

struct Program {
  std::vector<kernel::Operation> operations;
  std::vector<Number> numbers;
  std::int16_t answer[3]{};  ///< Encoded in the same way as an operation's operands.
  int inputs = 0;            ///< The first registers hold these.
  int registers = 0;
  int cost = 0;
  bool readsTime = false;

  [[nodiscard]] bool reads(std::string_view name) const;
};

enum class ResultType { number, vector };

/// A range of a formula's text, in bytes.
struct Span {
  std::size_t start = 0;
  std::size_t length = 0;
};

/// The message starts with the line and the column.
class FormulaError : public InputError {
 public:
  FormulaError(std::string_view code, Span where, std::string_view why, std::string unknown = {});

  Span span;
  std::string unknownName;  ///< Set if adding a parameter of this name would fix the error.
};

/// `p`, `v`, `pointer` and a vector result have `dimensions` components. Throws a FormulaError.
Program compile(std::string_view code, ResultType answer,
                const std::vector<std::string>& parameters, int dimensions = 2);

/// Like compile(), but cached.
std::shared_ptr<const Program> programOf(const std::string& code, ResultType answer,
                                         const std::vector<std::string>& parameters,
                                         int dimensions = 2);

/// Why a parameter cannot have this name. Empty if it can.
std::string parameterNameError(std::string_view name);

/// Rounds to a float, clamps to a formula's range, and flushes tiny values to zero.
float sanitized(double number);

}  // namespace spindrift::formula
