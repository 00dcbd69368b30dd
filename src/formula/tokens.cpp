#include "formula/tokens.hpp"

#include <algorithm>
#include <charconv>
#include <tao/pegtl.hpp>

namespace spindrift::formula {

namespace {

namespace lexicon {

using namespace tao::pegtl;  // NOLINT(google-build-using-namespace)

// clang-format off

// Text copied from a web page often has non-ASCII spaces.
struct Space : sor<one<' ', '\t', '\r', '\v', '\f'>, utf8::one<0xa0, 0x2009, 0x200b, 0x202f, 0xfeff>> {};
struct Comment : sor<seq<two<'/'>, star<not_one<'\n'>>>, seq<string<'/', '*'>, until<string<'*', '/'>>>> {};
struct Gap : star<sor<Space, Comment, seq<one<'\\'>, star<Space>, one<'\n'>>>> {};

struct Letter : sor<identifier_other, seq<not_at<Space>, not_range<'\0', '\x7f'>>> {};
struct Number : seq<not_at<istring<'0', 'x'>>, opt<one<'.'>>, digit,
                    star<sor<seq<one<'e', 'E'>, one<'+', '-'>>, one<'.'>, Letter>>> {};
struct Operator : sor<two<'+'>, two<'-'>, two<'&'>, two<'|'>, two<'^'>, two<'#'>,
                      seq<sor<two<'<'>, two<'>'>, one<'+', '-', '*', '/', '%', '<', '>', '=', '!', '&', '|', '^'>>,
                          opt<one<'='>>>> {};
struct Word : sor<Number, plus<Letter>, Operator, any> {};

// clang-format on

}  // namespace lexicon

}  // namespace

Tokens tokensOf(std::string_view code) {
  using tao::pegtl::parse;
  tao::pegtl::memory_input input(code.data(), code.size(), "");
  Tokens tokens;
  bool startsLine = true;
  while (parse<lexicon::Gap>(input) && !input.empty()) {
    const std::size_t start = input.byte();
    if (code.substr(start).starts_with("/*")) {
      throw FormulaError(code, {start, 2}, "expected */ to end this comment");
    }
    parse<lexicon::Word>(input);
    const std::string_view text = code.substr(start, input.byte() - start);
    if (text != "\n") {
      tokens.push_back({std::string(text), {start, text.size()}, startsLine});
    }
    startsLine = text == "\n";
  }
  return tokens;
}

Span joined(Span a, Span b) {
  const std::size_t start = std::min(a.start, b.start);
  return {start, std::max(a.start + a.length, b.start + b.length) - start};
}

bool isIdentifier(std::string_view word) {
  return tao::pegtl::parse<tao::pegtl::seq<tao::pegtl::identifier, tao::pegtl::eof>>(
      tao::pegtl::memory_input(word.data(), word.size(), ""));
}

bool isAmong(std::string_view word, std::string_view list) {
  for (std::size_t start = 0, end = 0; start < list.size(); start = end + 1) {
    end = std::min(list.find(' ', start), list.size());
    if (list.substr(start, end - start) == word) {
      return true;
    }
  }
  return false;
}

std::optional<std::uint32_t> integerIn(std::string_view word) {
  const bool isHex = word.starts_with("0x") || word.starts_with("0X");
  word.remove_prefix(isHex ? 2 : 0);
  word.remove_suffix(word.ends_with('u') || word.ends_with('U') ? 1 : 0);
  std::uint32_t value = 0;
  const char* end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data(), end, value, isHex ? 16 : 10);
  return error == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace spindrift::formula
