#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "kernel/blocks.hpp"

// A formula's text becomes a straight list of operations, and only that reaches a device.
namespace spindrift::formula {

constexpr std::size_t maxCodeBytes = 8000;
constexpr int maxNesting = 40;
/// As operations.def counts it, with loops unrolled and functions written out.
constexpr int maxCost = 2000;
constexpr std::size_t maxNumbers = 400;

/// A value that is the same for all particles: a constant, or whatever has this name at each tick.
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
  std::int16_t answer[2]{};  ///< As operands.
  int registers = kernel::inputCount;
  int cost = 0;
  bool readsTime = false;

  [[nodiscard]] bool reads(std::string_view name) const;
};

enum class ResultType { number = 1, vector = 2 };

/// A stretch of a formula's text, in bytes.
struct Span {
  std::size_t start = 0;
  std::size_t length = 0;
};

/// Its message starts with the line and the column.
class FormulaError : public InputError {
 public:
  FormulaError(std::string_view code, Span where, std::string_view why, std::string unknown = {});

  Span span;
  std::string unknownName;  ///< If a parameter of this name would mend it.
};

/// Throws a FormulaError.
Program compile(std::string_view code, ResultType answer,
                const std::vector<std::string>& parameters);

/// The same, but a text is compiled once, however often it is asked for.
std::shared_ptr<const Program> programOf(const std::string& code, ResultType answer,
                                         const std::vector<std::string>& parameters);

/// Why a parameter cannot have this name, or nothing.
std::string parameterNameError(std::string_view name);

/// To single precision, and within a formula's range.
float sanitized(double number);

}  // namespace spindrift::formula
