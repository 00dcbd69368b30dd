#pragma once

#include <optional>
#include <string>
#include <vector>

namespace spindrift::formula {

/// The type of a value's components. Arithmetic gives the later of its operands' types.
enum class Scalar {
  none,  ///< void, or a struct
  boolean,
  bare,  ///< A whole number as written, such as 2. It is an int only beside an int.
  integer,
  real,
  generic,  ///< genType, which takes the type of any scalar or vector that it is given
};

struct Structure;

struct Type {
  Scalar scalar = Scalar::real;
  std::size_t rows = 1;  ///< A vector's width. For a struct, the number of its components.
  std::size_t columns = 1;
  const Structure* structure = nullptr;
  std::size_t length = 0;  ///< 0 unless this is an array.

  bool operator==(const Type&) const = default;

  /// The number of components. A matrix has them column after column.
  [[nodiscard]] std::size_t size() const { return rows * columns * (length > 0 ? length : 1); }
  /// Whether this is a scalar, a vector or a matrix.
  [[nodiscard]] bool isNumeric() const { return scalar != Scalar::none && length == 0; }
  /// A scalar counts as a vector.
  [[nodiscard]] bool isVector() const { return isNumeric() && columns == 1; }
  [[nodiscard]] bool isMatrix() const { return isNumeric() && columns > 1; }
  [[nodiscard]] bool isWhole() const { return scalar == Scalar::bare || scalar == Scalar::integer; }

  [[nodiscard]] Type with(Scalar other) const { return {other, rows, columns, structure, length}; }
  /// What an index selects: an array's element, a matrix's column or a vector's component.
  [[nodiscard]] Type element() const;
};

struct Structure {
  struct Field {
    std::string_view name;
    Type type;
  };

  std::string_view name;
  std::vector<Field> fields;
};

constexpr Type voidType{Scalar::none, 0};

std::optional<Type> builtinType(std::string_view name);
std::vector<std::string_view> builtinTypeNames();

/// The type's name with its article, as in "an int".
std::string described(const Type& type);

/// How far a value is from the type that is wanted, for choosing among overloads.
enum class Conversion { exact, widening, lossy, impossible };
Conversion conversionOf(const Type& given, const Type& wanted);

}  // namespace spindrift::formula
