#pragma once

#include <string_view>
#include <vector>

#include "formula/source.hpp"

namespace spindrift::formula {

/// A node of the syntax tree. The comment on each kind lists its children. A node of the kinds
/// from `operand` to `sequence` that would have only one child is replaced by that child.
struct Syntax {
  enum class Kind {
    number,
    name,
    symbol,
    qualifiers,
    type,         ///< name, and perhaps index
    member,       ///< name, and a symbol if it is called, as in .length()
    index,        ///< perhaps expression
    call,         ///< type, expressions…
    operand,      ///< symbols…, what they apply to, members, indices and symbols…
    chain,        ///< operand, then symbol and operand in turn
    choice,       ///< the three expressions of ?:
    assignment,   ///< expression, symbol, expression
    sequence,     ///< expressions…
    list,         ///< expressions or lists…, between braces
    plain,        ///< expression
    variable,     ///< name, perhaps index, and perhaps expression or list
    declaration,  ///< qualifiers, type, variables…
    block,        ///< statements…
    branch,       ///< expression, statement, and perhaps another
    loop,         ///< statement, expression, expression, statement
    doLoop,       ///< statement, expression
    label,        ///< expression, unless it is the default
    cases,        ///< expression, labels and statements…
    jump,         ///< symbol, and perhaps expression
    structure,    ///< type, a block of declarations, variables…
    function,     ///< qualifiers, type, name, parameters, and a block unless it is a prototype
    parameters,   ///< declarations…
  };

  Kind kind = Kind::block;
  std::string_view text;  ///< Points into the text of the Source.
  std::vector<Syntax> parts;
};

/// The [] that follows the name in a type or a variable. Null if there is none.
const Syntax* bracketsOf(const Syntax& part);
bool hasQualifier(const Syntax& declaration, std::string_view word);

/// Parses the source as one block. Throws a FormulaError.
Syntax parse(const Source& source);

/// Whether the word could name a variable.
bool isName(std::string_view word);

}  // namespace spindrift::formula
