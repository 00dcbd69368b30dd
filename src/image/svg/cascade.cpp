#include "image/svg/cascade.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace spindrift::svg {

namespace {

constexpr std::size_t maxSelectorTests = 20'000'000;

bool involvesVariable(const css::Declaration& declaration) {
  return declaration.name.starts_with("--") || usesVariable(declaration.value);
}

class Cascade {
 public:
  Cascade(Document& document, Warnings& warnings) : document_(document), warnings_(warnings) {}

  void run() {
    const std::vector<css::Rule> rules = rulesOf(document_);
    for (const css::Rule& rule : rules) {
      for (const css::Declaration& declaration : css::declarationsIn(rule.body)) {
        if (mustBeInlined(declaration, rule.selectors)) {
          contested_.insert(declaration.name);
        }
      }
    }
    for (const css::Rule& rule : rules) {
      std::vector<css::Declaration> declarations = css::declarationsIn(rule.body);
      std::erase_if(declarations,
                    [&](const auto& each) { return !contested_.contains(each.name); });
      if (!declarations.empty()) {
        for (const std::string_view selector : css::split(rule.selectors, ',')) {
          apply(selector, declarations);
        }
      }
    }
    for (auto& [element, winners] : winners_) {
      writeInline(element, winners);
    }
  }

 private:
  struct Winner {
    std::pair<bool, int> rank;  ///< Importance, then specificity.
    std::string value;
    bool mustBeInlined = false;
  };
  using Winners = std::map<std::string, Winner>;

  /// A rule for an id would not reach the copy of an element that a `use` gets.
  static bool mustBeInlined(const css::Declaration& declaration, std::string_view selector) {
    return involvesVariable(declaration) || selector.find('#') != std::string_view::npos;
  }

  /// Of two with the same rank, the later one wins.
  static void compete(Winners& winners, const css::Declaration& declaration, int specificity,
                      bool inlined) {
    const std::pair rank(declaration.important, specificity);
    if (Winner& winner = winners[declaration.name]; rank >= winner.rank) {
      winner = {rank, declaration.value, inlined};
    }
  }

  void spend(std::size_t tests) {
    if ((tests_ += tests) > maxSelectorTests) {
      throw InputError("the SVG's rules with CSS variables take more than the limit of {} matches",
                       formatCount(maxSelectorTests));
    }
  }

  void apply(std::string_view text, const std::vector<css::Declaration>& declarations) {
    const std::optional<css::Selector> selector = css::parseSelector(text);
    if (!selector) {
      if (std::ranges::any_of(declarations, involvesVariable)) {
        warnings_.insert(fmt::format(
            "its SVG has CSS variables under '{:.60}', which is ignored; use a class", text));
      }
      return;
    }
    spend(document_.elements().size() * std::ranges::count(selector->xpath, '/'));
    for (const pugi::xpath_node& match : document_.root().select_nodes(selector->xpath.c_str())) {
      for (const css::Declaration& declaration : declarations) {
        spend(declaration.name.size() + declaration.value.size());
        compete(winners_[match.node()], declaration, selector->specificity,
                mustBeInlined(declaration, text));
      }
    }
  }

  static void writeInline(pugi::xml_node element, Winners& winners) {
    constexpr int inlineSpecificity = 1 << 30;
    std::string style = element.attribute("style").value();
    for (const css::Declaration& declaration : css::declarationsIn(style)) {
      compete(winners, declaration, inlineSpecificity, false);
    }
    for (const auto& [name, winner] : winners) {
      if (winner.mustBeInlined) {
        style += fmt::format(";{}:{} !important", name, winner.value);
      }
    }
    setAttribute(element, "style", style);
  }

  Document& document_;
  Warnings& warnings_;
  std::set<std::string> contested_;
  std::map<pugi::xml_node, Winners> winners_;
  std::size_t tests_ = 0;
};

}  // namespace

std::vector<css::Rule> rulesOf(const Document& document) {
  std::vector<css::Rule> rules;
  for (const pugi::xml_node element : document.elements()) {
    if (nameOf(element) == "style") {
      append(rules, css::rulesIn(textIn(element)));
    }
  }
  return rules;
}

void inlineVariableRules(Document& document, Warnings& warnings) {
  Cascade(document, warnings).run();
}

}  // namespace spindrift::svg
