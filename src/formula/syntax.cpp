#include "formula/syntax.hpp"

#include <algorithm>
#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/limit_depth.hpp>
#include <tao/pegtl/contrib/parse_tree.hpp>

namespace spindrift::formula {

namespace {

namespace grammar {

using namespace tao::pegtl;  // NOLINT(google-build-using-namespace)
using Kind = Syntax::Kind;

template <std::size_t Length>
struct Words {
  constexpr Words(const char (&words)[Length]) {  // NOLINT(google-explicit-constructor)
    std::copy_n(words, Length, letters);
  }
  char letters[Length]{};
};

[[noreturn]] void refuseAt(std::string_view code, std::size_t at, std::string_view wanted) {
  const std::string_view rest = code.substr(at);
  // The parser notices a missing semicolon only on the next line.
  if (const std::size_t end = code.substr(0, at).find_last_not_of(" \t\r\n") + 1;
      wanted == "';'" && code.find('\n', end) < at) {
    throw FormulaError(code, {end, 0}, "expected ';' at the end of this line");
  }
  const auto isLetter = [](unsigned char byte) { return byte > 127 || std::isalnum(byte) != 0; };
  const auto letters = std::ranges::find_if_not(rest, isLetter) - rest.begin();
  const std::string_view found = rest.substr(0, std::max<std::size_t>(letters, 1));
  throw FormulaError(code, {at, found.size()},
                     found.empty() ? fmt::format("expected {}, but the formula ends", wanted)
                     : found == "#"
                         ? "there is no #define here; use a variable or a function"
                         : fmt::format("expected {}, but found '{:.30}'", wanted, found));
}

template <Words Wanted>
struct SyntaxError {
  using rule_t = SyntaxError;
  using subs_t = empty_list;

  template <class Input>
  static bool match(Input& in) {
    refuseAt({in.begin(), in.end()}, in.byte(), Wanted.letters);
  }
};

// clang-format off

template <class Rule, Words Wanted> struct Need : sor<Rule, SyntaxError<Wanted>> {};
template <Kind Of, class... Rules> struct Part : seq<Rules...> { static constexpr Kind kind = Of; };

struct Comment : sor<seq<two<'/'>, until<eolf>>,
                     seq<string<'/', '*'>, until<string<'*', '/'>, Need<any, "*/">>>> {};
// Text copied from a web page often has non-ASCII spaces.
struct Whitespace : star<sor<space, Comment, utf8::one<0xa0, 0x2009, 0x200b, 0x202f, 0xfeff>>> {};
template <class Rule> struct Token : seq<Rule, Whitespace> {};
template <char Mark> struct Sign : Token<one<Mark>> {};
template <class Rule> struct Symbol : Token<Part<Kind::symbol, Rule>> {};
struct Close : Need<Sign<')'>, "')'"> {};
struct Open : Need<Sign<'('>, "'('"> {};
struct Semicolon : Need<Sign<';'>, "';'"> {};

struct TypeWord : sor<TAO_PEGTL_KEYWORD("float"), TAO_PEGTL_KEYWORD("int"), TAO_PEGTL_KEYWORD("bool"),
                      TAO_PEGTL_KEYWORD("vec2"), TAO_PEGTL_KEYWORD("vec3"), TAO_PEGTL_KEYWORD("vec4"),
                      TAO_PEGTL_KEYWORD("genType")> {};
struct Const : TAO_PEGTL_KEYWORD("const") {};
struct In : TAO_PEGTL_KEYWORD("in") {};
struct If : TAO_PEGTL_KEYWORD("if") {};
struct Else : TAO_PEGTL_KEYWORD("else") {};
struct For : TAO_PEGTL_KEYWORD("for") {};
struct Return : TAO_PEGTL_KEYWORD("return") {};
struct Leave : sor<TAO_PEGTL_KEYWORD("break"), TAO_PEGTL_KEYWORD("continue")> {};
struct Word : seq<not_at<sor<TypeWord, Const, In, If, Else, For, Return, Leave>>, identifier> {};
struct Name : Token<Part<Kind::name, Word>> {};
struct Type : Token<Part<Kind::type, TypeWord>> {};
struct Qualifiers : star<Token<sor<Const, In>>> {};

struct Digits : sor<seq<plus<digit>, opt<one<'.'>, star<digit>>>, seq<one<'.'>, plus<digit>>> {};
struct Number : Token<seq<Part<Kind::number, Digits, opt<one<'e', 'E'>, opt<one<'+', '-'>>, plus<digit>>>,
                          opt<one<'f', 'F'>>>> {};

struct Expression;
struct Value : Need<Expression, "a value"> {};
struct Call : Part<Kind::call, sor<Name, Type>, Sign<'('>, opt<Expression, star<Sign<','>, Value>>, Close> {};
struct Primary : sor<Number, Call, Name, seq<Sign<'('>, Value, Close>> {};
struct Selector : sor<Part<Kind::member, Sign<'.'>, Need<Name, "x or y">>,
                      Part<Kind::index, Sign<'['>, Value, Need<Sign<']'>, "']'">>> {};
struct Prefix : Symbol<one<'-', '+', '!'>> {};
struct Operand : Part<Kind::operand, sor<seq<plus<Prefix>, Need<Primary, "a value">>, Primary>, star<Selector>> {};
struct Step : sor<two<'+'>, two<'-'>> {};
struct Assignment : sor<seq<one<'+', '-', '*', '/'>, one<'='>>, seq<one<'='>, not_at<one<'='>>>> {};
struct Infix : sor<two<'&'>, two<'|'>, seq<one<'<', '>', '=', '!'>, one<'='>>,
                   seq<not_at<Step>, not_at<Assignment>, one<'+', '-', '*', '/', '%', '<', '>', '^'>>> {};
struct Chain : Part<Kind::chain, Operand, star<Symbol<Infix>, Need<Operand, "a value">>> {};
struct Expression : Part<Kind::expression, Chain, opt<Sign<'?'>, Value, Need<Sign<':'>, "':'">, Value>> {};

struct Statement;
struct Body : Need<Statement, "a statement"> {};
struct Plain : Part<Kind::plain, sor<seq<Symbol<Step>, Value>,
                                     seq<Expression, opt<sor<Symbol<Step>, seq<Symbol<Assignment>, Value>>>>>> {};
struct Variable : Part<Kind::variable, Name, opt<Sign<'='>, Value>> {};
struct Declaration : Part<Kind::declaration, Qualifiers, Type, Variable, star<Sign<','>, Need<Variable, "a name">>> {};
struct Block : Part<Kind::block, Sign<'{'>, star<Statement>, Need<Sign<'}'>, "a statement or '}'">> {};
struct Branch : Part<Kind::branch, Token<If>, Open, Value, Close, Body, opt<Token<Else>, Body>> {};
struct Loop : Part<Kind::loop, Token<For>, Open, Body, Value, Semicolon, Need<Plain, "a step, such as i++">, Close, Body> {};
struct Jump : Part<Kind::jump, sor<seq<Symbol<Return>, Value>, Symbol<Leave>>> {};
struct Statement : sor<Block, Branch, Loop, seq<sor<Jump, Declaration, Plain>, sor<eof, Semicolon>>,
                       Part<Kind::block, Sign<';'>>> {};

struct Argument : seq<Qualifiers, Type, Need<Name, "a name">> {};
struct Function : Part<Kind::function, Type, Name, Sign<'('>, opt<Argument, star<Sign<','>, Need<Argument, "a type">>>,
                       Close, Need<Block, "'{'">> {};
struct Whole : seq<Whitespace, star<sor<Function, Statement>>, Need<eof, "a statement">> {};

template <class Rule> struct Bounds : nothing<Rule> {};
// The 2 allows for the statement and the expression that enclose even a bare value.
template <> struct Bounds<Expression> : limit_depth<maxNesting + 2> {};
template <> struct Bounds<Statement> : limit_depth<maxNesting + 2> {};

template <class Rule> using Kept = std::bool_constant<requires { Rule::kind; }>;

// clang-format on

struct Node : parse_tree::basic_node<Node> {
  Kind kind = Kind::block;

  template <class Rule, class Input>
  void start(const Input& in) {
    basic_node::start<Rule>(in);
    kind = Rule::kind;
  }
};

Syntax syntaxOf(const Node& node, std::string_view text) {
  Syntax syntax{node.kind, text, {}};
  for (const std::unique_ptr<Node>& child : node.children) {
    syntax.parts.push_back(syntaxOf(*child, child->string_view()));
  }
  return syntax;
}

}  // namespace grammar

}  // namespace

Syntax parse(std::string_view code) {
  if (code.size() > maxCodeBytes) {
    throw FormulaError(code, {}, fmt::format("it is over the limit of {} bytes", maxCodeBytes));
  }
  try {
    tao::pegtl::memory_input input(code.data(), code.size(), "");
    return syntaxOf(*tao::pegtl::parse_tree::parse<grammar::Whole, grammar::Node, grammar::Kept,
                                                   grammar::Bounds>(input),
                    code);
  } catch (const tao::pegtl::parse_error& error) {
    throw FormulaError(code, {error.positions().front().byte, 1},
                       fmt::format("it nests deeper than the limit of {}", maxNesting));
  }
}

bool isName(std::string_view word) {
  return tao::pegtl::parse<tao::pegtl::seq<grammar::Word, tao::pegtl::eof>>(
      tao::pegtl::memory_input(word.data(), word.size(), ""));
}

}  // namespace spindrift::formula
