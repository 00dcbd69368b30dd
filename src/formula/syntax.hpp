#pragma once

#include <string_view>
#include <vector>

#include "formula/program.hpp"

namespace spindrift::formula {

/// A node of the syntax tree. The comment on each kind lists its children.
struct Syntax {
  enum class Kind {
    number,
    name,
    type,
    symbol,
    member,       ///< name
    index,        ///< expression
    call,         ///< name or type, arguments…
    operand,      ///< symbols…, what they apply to, members and indices…
    chain,        ///< operand, then symbol and operand in turn
    expression,   ///< chain, and perhaps the two sides of ?:
    plain,        ///< expression, and perhaps symbol and expression; or ++ or -- on either side
    variable,     ///< name, and perhaps expression
    declaration,  ///< type, variables…
    block,        ///< statements…
    branch,       ///< expression, statement, and perhaps another
    loop,         ///< statement, expression, plain, statement
    jump,         ///< symbol, and perhaps expression
    function,     ///< type, name, type and name of each argument, block
  };

  Kind kind = Kind::block;
  std::string_view text;  ///< Points into the code that was parsed.
  std::vector<Syntax> parts;
};

/// Parses the code as one block. Throws a FormulaError.
Syntax parse(std::string_view code);

/// Whether the word could name a variable.
bool isName(std::string_view word);

}  // namespace spindrift::formula
