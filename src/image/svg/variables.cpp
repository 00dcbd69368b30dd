// librsvg ignores a value with var() in it, which leaves a shape black.

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "image/svg/cascade.hpp"

namespace spindrift::svg {

namespace {

bool hasVariableAttribute(pugi::xml_node element) {
  return !element
              .find_attribute([](pugi::xml_attribute each) { return usesVariable(each.value()); })
              .empty();
}

class VariableResolver {
 public:
  explicit VariableResolver(Document& document) : document_(document) {
    original_.append_copy(document.root());
    for (const pugi::xpath_node& each : original_.select_nodes("/descendant::*[@id]")) {
      const auto varies = [](pugi::xml_node node) {
        return hasVariableAttribute(node) || nameOf(node) == "use";
      };
      if (varies(each.node()) || !each.node().find_node(varies).empty()) {
        targets_.try_emplace(fmt::format("#{}", each.node().attribute("id").value()), each.node());
      }
    }
  }

  void run(Warnings& warnings) {
    resolve(document_.root(), nullptr, 0);
    for (const auto& [element, name] : undefined_) {
      if (!isOnlyTemplate(element)) {
        warnings.insert(fmt::format(
            "its SVG uses the CSS variable {:.60}, which it does not define; put the value in",
            name));
      }
    }
  }

 private:
  /// The variables that an element defines. Those of its ancestors are in `outer`.
  struct Scope {
    const Scope* outer = nullptr;
    std::map<std::string, std::string, std::less<>> values{};
  };

  static constexpr int maxReferences = 32;
  static constexpr int maxNestedUses = 8;
  /// What a reference or a copied element counts as, so that the limit also bounds the time.
  static constexpr std::size_t overhead = 128;

  void spend(std::size_t bytes) {
    if ((spent_ += bytes + overhead) > maxImageFileBytes) {
      throw InputError("the SVG's CSS variables expand past the limit of {}",
                       formatBytes(maxImageFileBytes));
    }
  }

  /// Sets `missing` to the name of a variable that has no value, if there is one.
  std::string substituted(std::string_view text, const Scope* scope, std::string& missing,
                          int depth = 0) {
    spend(text.size());
    const auto valueOf = [&](std::string_view name, std::optional<std::string_view> fallback) {
      const Scope* owner = depth < maxReferences ? scope : nullptr;
      while (owner != nullptr && !owner->values.contains(name)) {
        owner = owner->outer;
      }
      std::string lacking(owner == nullptr ? name : "");
      std::string value = owner == nullptr ? ""
                                           : substituted(owner->values.find(name)->second, owner,
                                                         lacking, depth + 1);
      if (!lacking.empty() && fallback && depth < maxReferences) {
        return substituted(*fallback, scope, missing, depth + 1);
      }
      missing = lacking.empty() ? missing : lacking;
      return value;
    };
    return css::withCallsReplaced(text, "var(", valueOf);
  }

  std::string resolvedValue(const std::string& value, const Scope* scope, pugi::xml_node element) {
    std::string missing;
    const std::string result = usesVariable(value) ? substituted(value, scope, missing) : value;
    if (!missing.empty()) {
      undefined_.emplace_back(element, missing);
    }
    return missing.empty() ? result : "inherit";
  }

  void resolve(pugi::xml_node element, const Scope* outer, int uses) {
    const auto declarations = css::declarationsIn(element.attribute("style").value());
    Scope own{outer};
    for (const css::Declaration& declaration : declarations) {
      if (declaration.name.starts_with("--")) {
        own.values[declaration.name] = declaration.value;
      }
    }
    const Scope* scope = own.values.empty() && outer != nullptr ? outer : &own;
    for (pugi::xml_attribute attribute : element.attributes()) {
      if (uses > 0) {
        spend(std::string_view(attribute.value()).size());
      }
      if (std::string_view(attribute.name()) == "style") {
        attribute.set_value(resolvedStyle(declarations, scope, element).c_str());
      } else if (usesVariable(attribute.value()) && attribute != linkOf(element)) {
        attribute.set_value(resolvedValue(attribute.value(), scope, element).c_str());
      }
    }
    if (nameOf(element) == "use" && scope->outer != nullptr && uses < maxNestedUses) {
      giveOwnCopy(element, scope, uses);
    }
    for (const pugi::xml_node child : element.children()) {
      if (uses > 0) {
        spend(std::string_view(child.value()).size());
      }
      if (child.type() == pugi::node_element && child != copies_) {
        resolve(child, scope, uses);
      }
    }
  }

  std::string resolvedStyle(std::vector<css::Declaration> declarations, const Scope* scope,
                            pugi::xml_node element) {
    std::erase_if(declarations, [](const auto& each) { return each.name.starts_with("--"); });
    for (css::Declaration& declaration : declarations) {
      declaration.value = resolvedValue(declaration.value, scope, element);
    }
    return css::textOf(declarations);
  }

  /// What a `use` shows takes its variables from the `use`, so each one needs a copy of its own.
  void giveOwnCopy(pugi::xml_node use, const Scope* scope, int uses) {
    const auto target = targets_.find(linkOf(use).value());
    if (target == targets_.end()) {
      return;
    }
    copies_ = copies_.empty() ? document_.root().append_child("defs") : copies_;
    const pugi::xml_node copy = copies_.append_copy(target->second);
    const std::string id = fmt::format("spindrift-copy-{}", ++copyCount_);
    copied_.insert(copy.attribute("id").value());
    setAttribute(copy, "id", id);
    linkOf(use).set_value(("#" + id).c_str());
    resolve(copy, scope, uses + 1);
  }

  /// Whether the element is inside one that was copied, and so may never be drawn itself.
  [[nodiscard]] bool isOnlyTemplate(pugi::xml_node element) const {
    return !element.empty() &&
           (copied_.contains(element.attribute("id").value()) || isOnlyTemplate(element.parent()));
  }

  Document& document_;
  pugi::xml_document original_;
  std::map<std::string, pugi::xml_node> targets_;  ///< In `original_`, by the link to them.
  pugi::xml_node copies_;
  int copyCount_ = 0;
  std::set<std::string> copied_;
  std::vector<std::pair<pugi::xml_node, std::string>> undefined_;
  std::size_t spent_ = 0;
};

}  // namespace

void resolveVariables(Document& document, Warnings& warnings) {
  const auto varies = [](pugi::xml_node element) {
    return hasVariableAttribute(element) ||
           (nameOf(element) == "style" && usesVariable(textIn(element)));
  };
  if (std::ranges::any_of(document.elements(), varies)) {
    inlineVariableRules(document, warnings);
    VariableResolver(document).run(warnings);
  }
}

}  // namespace spindrift::svg
