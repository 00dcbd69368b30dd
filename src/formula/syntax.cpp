#include "formula/syntax.hpp"

#include <algorithm>
#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/limit_depth.hpp>
#include <tao/pegtl/contrib/parse_tree.hpp>

#include "formula/operators.hpp"

namespace spindrift::formula {

namespace {

// GLSL's other keywords count only where a name could not stand, so they are free as names.
constexpr std::string_view keywords = "const in if else for return break continue";
constexpr std::string_view reservedTypes = "float int bool vec2 vec3 vec4 genType";

struct Unexpected {
  std::string_view rest;
  std::string_view wanted;
};

FormulaError errorFor(const Source& source, const Unexpected& error) {
  const Token& found = source.tokenAt(error.rest);
  const std::string_view before = source.text().substr(0, source.text().size() - error.rest.size());
  // The parser notices a missing semicolon only on the next line.
  if (error.wanted == "';'") {
    const Span last = source.tokenAt(before.substr(before.size() - 1)).span;
    if (const std::size_t end = last.start + last.length;
        source.code().find('\n', end) < found.span.start) {
      return {source.code(), {end, 0}, "expected ';' at the end of this line"};
    }
  }
  return {source.code(), found.span,
          found.text.empty()
              ? fmt::format("expected {}, but the formula ends", error.wanted)
              : fmt::format("expected {}, but found '{:.30}'", error.wanted, found.text)};
}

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

template <Words Wanted>
struct SyntaxError {
  using rule_t = SyntaxError;
  using subs_t = empty_list;

  template <class Input>
  static bool match(Input& in) {
    throw Unexpected{{in.current(), in.end()}, Wanted.letters};
  }
};

/// Matches one token, with its space, if the token passes the test.
template <bool (*Test)(std::string_view)>
struct TokenIf {
  using rule_t = TokenIf;
  using subs_t = empty_list;

  template <class Input>
  static bool match(Input& in) {
    const std::string_view word(in.current(), std::find(in.current(), in.end(), ' '));
    const bool matches = !word.empty() && Test(word);
    in.bump_in_this_line(matches ? word.size() + 1 : 0);
    return matches;
  }
};

template <Words List>
bool isListed(std::string_view word) {
  return isAmong(word, List.letters);
}
bool isTypeName(std::string_view word) { return isIdentifier(word) && !isAmong(word, keywords); }
bool isInfix(std::string_view word) { return precedenceOf(word) >= 0; }

// clang-format off

template <class Rule, Words Wanted> struct Need : sor<Rule, SyntaxError<Wanted>> {};
template <Kind Of, class... Rules> struct Part : seq<Rules...> { static constexpr Kind kind = Of; };

template <Words List> struct Is : TokenIf<isListed<List>> {};
template <Words List> struct Symbol : Part<Kind::symbol, Is<List>> {};
struct Open : Need<Is<"(">, "'('"> {};
struct Close : Need<Is<")">, "')'"> {};
struct Colon : Need<Is<":">, "':'"> {};
struct Semicolon : Need<Is<";">, "';'"> {};
struct End : sor<eof, Semicolon> {};
struct Name : Part<Kind::name, TokenIf<isName>> {};

struct Digits : sor<seq<plus<digit>, opt<one<'.'>, star<digit>>>, seq<one<'.'>, plus<digit>>> {};
struct Integer : seq<sor<seq<istring<'0', 'x'>, plus<xdigit>>, plus<digit>>, opt<one<'u', 'U'>>, one<' '>> {};
struct Real : seq<Digits, opt<one<'e', 'E'>, opt<one<'+', '-'>>, plus<digit>>, opt<one<'f', 'F'>>, one<' '>> {};
struct Number : Part<Kind::number, sor<Integer, Real>> {};

struct Expression;
struct Value : Need<Expression, "a value"> {};
struct Sequence : Part<Kind::sequence, Expression, star<Is<",">, Value>> {};
struct Values : Need<Sequence, "a value"> {};
struct Index : Part<Kind::index, Is<"[">, opt<Expression>, Need<Is<"]">, "']'">> {};
struct Type : Part<Kind::type, Part<Kind::name, TokenIf<isTypeName>>, opt<Index>> {};
// Looking ahead parses no index, because parsing nested ones twice would take exponential time.
template <class Rule> struct TypeBefore
    : seq<at<TokenIf<isTypeName>, opt<Is<"[">, until<one<']'>>, one<' '>>, Rule>, Type> {};
struct Call : Part<Kind::call, TypeBefore<Is<"(">>, Open, opt<Expression, star<Is<",">, Value>>, Close> {};
struct Primary : sor<Number, Call, Name, seq<Is<"(">, Values, Close>> {};
struct Member : Part<Kind::member, Is<".">, Need<Name, "x or y">, opt<Symbol<"(">, Close>> {};
struct Operand : Part<Kind::operand, sor<seq<plus<Symbol<"- + ! ~ ++ --">>, Need<Primary, "a value">>, Primary>,
                      star<sor<Member, Index, Symbol<"++ --">>>> {};
struct Chain : Part<Kind::chain, Operand, star<Part<Kind::symbol, TokenIf<isInfix>>, Need<Operand, "a value">>> {};
struct Choice : Part<Kind::choice, Chain, opt<Is<"?">, Values, Colon, Value>> {};
struct Expression : Part<Kind::assignment, Choice, opt<Symbol<"= += -= *= /= %= <<= >>= &= |= ^=">, Value>> {};

struct Qualifier : seq<Is<"const in out inout uniform varying attribute highp mediump lowp precise">,
                       at<identifier_first>> {};
struct Qualifiers : Part<Kind::qualifiers, rep_opt<5, Qualifier>> {};
struct Typed : seq<Qualifiers, TypeBefore<TokenIf<isName>>> {};
struct List;
struct Initializer : sor<List, Value> {};
struct List : Part<Kind::list, Is<"{">, Initializer, star<Is<",">, not_at<Is<"}">>, Initializer>, opt<Is<",">>,
                   Need<Is<"}">, "'}'">> {};
struct Variable : Part<Kind::variable, Name, opt<Index>, opt<Is<"=">, Initializer>> {};
struct Declaration : Part<Kind::declaration, Typed, Variable, star<Is<",">, Need<Variable, "a name">>> {};

struct Statement;
struct Body : Need<Statement, "a statement"> {};
struct BlockEnd : Need<Is<"}">, "a statement or '}'"> {};
struct Block : Part<Kind::block, Is<"{">, star<Statement>, BlockEnd> {};
struct Branch : Part<Kind::branch, Is<"if">, Open, Values, Close, Body, opt<Is<"else">, Body>> {};
struct Nothing : Part<Kind::block, success> {};
struct For : Part<Kind::loop, Is<"for">, Open, Body, sor<Sequence, Nothing>, Semicolon, sor<Sequence, Nothing>, Close, Body> {};
struct While : Part<Kind::loop, Is<"while">, Is<"(">, Nothing, Values, Nothing, Close, Body> {};
struct Do : Part<Kind::doLoop, Is<"do">, at<sor<Is<"{">, identifier_first>>, Body, Need<Is<"while">, "'while'">,
                 Open, Values, Close, End> {};
struct Label : Part<Kind::label, sor<seq<Is<"case">, Value>, Is<"default">>, Colon> {};
struct Switch : Part<Kind::cases, Is<"switch">, Is<"(">, Values, Close, Need<Is<"{">, "'{'">,
                     star<sor<Label, Statement>>, BlockEnd> {};
struct Jump : Part<Kind::jump, sor<seq<Symbol<"return">, opt<Sequence>>, Symbol<"break continue">>> {};
struct Precision : seq<Is<"precision">, Qualifier, TokenIf<isTypeName>> {};
struct Statement : sor<Block, Branch, For, While, Do, Switch, Part<Kind::block, opt<Precision>, Is<";">>,
                       seq<sor<Jump, Declaration, Part<Kind::plain, Sequence>>, End>> {};

struct Unset : Part<Kind::variable, Name, opt<Index>> {};
struct Parameter : Part<Kind::declaration, Qualifiers, Type, opt<Unset>> {};
struct Parameters : Part<Kind::parameters, opt<sor<Is<"void">, seq<Parameter, star<Is<",">, Need<Parameter, "a type">>>>>> {};
struct Function : Part<Kind::function, Typed, Name, Is<"(">, Parameters, Close, sor<Is<";">, Need<Block, "'{'">>> {};
struct Structure : Part<Kind::structure, Is<"struct">, Part<Kind::type, Name>, Need<Is<"{">, "'{'">,
                        Need<Part<Kind::block, plus<Declaration, Semicolon>>, "a type">, Need<Is<"}">, "'}'">,
                        opt<list<Unset, Is<",">>>, End> {};
struct Whole : seq<star<sor<Structure, Function, Statement>>, Need<eof, "a statement">> {};

template <class Rule> struct Bounds : nothing<Rule> {};
// The 2 allows for the statement and the expression that enclose even a bare value.
template <> struct Bounds<Expression> : limit_depth<maxNesting + 2> {};
template <> struct Bounds<Statement> : limit_depth<maxNesting + 2> {};
template <> struct Bounds<List> : limit_depth<maxNesting + 2> {};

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
  Syntax syntax{node.kind, text.substr(0, text.rfind(' ')), {}};
  for (const std::unique_ptr<Node>& child : node.children) {
    syntax.parts.push_back(syntaxOf(*child, child->string_view()));
  }
  if (syntax.parts.size() == 1 && node.kind >= Kind::operand && node.kind <= Kind::sequence) {
    return std::move(syntax.parts[0]);
  }
  return syntax;
}

}  // namespace grammar

}  // namespace

const Syntax* bracketsOf(const Syntax& part) {
  return part.parts.size() > 1 && part.parts[1].kind == Syntax::Kind::index ? &part.parts[1]
                                                                            : nullptr;
}

bool hasQualifier(const Syntax& declaration, std::string_view word) {
  return isAmong(word, declaration.parts[0].text);
}

Syntax parse(const Source& source) {
  const std::string_view text = source.text();
  try {
    tao::pegtl::memory_input input(text.data(), text.size(), "");
    return syntaxOf(*tao::pegtl::parse_tree::parse<grammar::Whole, grammar::Node, grammar::Kept,
                                                   grammar::Bounds>(input),
                    text);
  } catch (const Unexpected& error) {
    throw errorFor(source, error);
  } catch (const tao::pegtl::parse_error& error) {
    throw FormulaError(source.code(),
                       source.tokenAt(text.substr(error.positions().front().byte)).span,
                       fmt::format("it nests deeper than the limit of {}", maxNesting));
  }
}

bool isName(std::string_view word) {
  return isIdentifier(word) && !isAmong(word, keywords) && !isAmong(word, reservedTypes);
}

}  // namespace spindrift::formula
