#include "ui/core/labels.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "base/text.hpp"
#include "scene/formulas.hpp"

namespace spindrift::ui {

namespace {

std::vector<NamedProperty> flattened(const std::vector<Section>& sections,
                                     std::string_view ownTable) {
  std::vector<NamedProperty> all;
  for (const Section& section : sections) {
    for (const Property& property : section.properties) {
      std::string path(section.key.empty() ? ownTable : section.key);
      all.push_back({property, std::move(path.append(".").append(property.spec.key))});
    }
  }
  return all;
}

std::string inPlainWords(std::string_view key) {
  std::string words(key);
  std::ranges::replace(words, '_', ' ');
  std::ranges::replace(words, '.', ' ');
  return words;
}

std::string capitalised(std::string words) {
  words.front() = static_cast<char>(words.front() - 'a' + 'A');
  return words;
}

/// The keys that a message may name, in the spelling of keyOf().
const std::set<std::string, std::less<>>& knownKeys() {
  static const auto keys = [] {
    std::set<std::string, std::less<>> all;
    const auto add = [&](auto object) {
      for (const NamedProperty& property : propertiesIn(object)) {
        all.emplace(keyOf(property.path));
      }
    };
    add(Scene());
    add(Layer());
    add(Obstacle());
    add(Overlay());
    for (int kind = 0; kind < static_cast<int>(forceKinds().size()); ++kind) {
      add(makeForce(kind));
    }
    return all;
  }();
  return keys;
}

/// The length of the name in single quotes that starts `text`, or else 0.
std::size_t quotedLength(std::string_view text) {
  for (std::size_t end = 1; text.starts_with('\'') && end < text.size(); ++end) {
    const bool closes = end + 1 == text.size() ||
                        std::ispunct(static_cast<unsigned char>(text[end + 1])) != 0 ||
                        text[end + 1] == ' ';
    if (text[end] == '\'' && closes) {
      return end + 1;
    }
  }
  return 0;
}

/// The manual is in British English, and the keys are not.
std::string spelledAsKeys(std::string_view text) {
  std::string words = inPlainWords(lowerCase(text));
  for (const auto& [british, key] : {std::pair("colour", "color"), {"centre", "center"}}) {
    if (const std::size_t at = words.find(british); at != std::string::npos) {
      words.replace(at, std::string_view(british).size(), key);
    }
  }
  return words;
}

}  // namespace

std::vector<NamedProperty> propertiesIn(Scene& scene) {
  return flattened(sectionsOf(scene), "scene");
}

std::vector<NamedProperty> propertiesIn(Layer& layer) {
  return flattened(sectionsOf(layer), "layer");
}

std::vector<NamedProperty> propertiesIn(Force& force) {
  return flattened(sectionsOf(force), "force");
}

std::vector<NamedProperty> propertiesIn(Obstacle& obstacle) {
  return flattened(sectionsOf(obstacle), "obstacle");
}

std::vector<NamedProperty> propertiesIn(Overlay& overlay) {
  return flattened(sectionsOf(overlay), "overlay");
}

std::string_view keyOf(std::string_view path) {
  const std::string_view table = path.substr(0, path.find('.'));
  const bool isOwn = table == "scene" || table == "layer" || table == "force" ||
                     table == "obstacle" || table == "overlay";
  return path.substr(isOwn ? table.size() + 1 : 0);
}

std::string fullLabelOf(std::string_view path) {
  return path.starts_with(parametersKey) ? labelOf(path) : capitalised(inPlainWords(keyOf(path)));
}

std::string labelOf(std::string_view path) {
  const std::string_view table = path.substr(0, path.find('.'));
  const std::string_view key = path.substr(path.find('.') + 1);
  // These tables share a page with others that have keys of the same names.
  const bool namesTable = table == "assemble" || table == "release" || table == "death" ||
                          table == "flipbook" || table == "audio";
  return table == parametersKey ? std::string(key)
                                : capitalised(inPlainWords(namesTable ? path : key));
}

std::string withLabels(std::string_view message) {
  constexpr std::string_view keyLetters = "abcdefghijklmnopqrstuvwxyz_.`";
  std::string result;
  while (!message.empty()) {
    const bool startsWord = result.empty() || result.back() == ' ' || result.back() == '(';
    std::size_t length = startsWord ? quotedLength(message) : 0;
    length = length > 0 ? length : std::min(message.find_first_not_of(keyLetters), message.size());
    length = std::max<std::size_t>(length - (length > 0 && message[length - 1] == '.' ? 1 : 0), 1);
    std::string_view word = message.substr(0, length);
    message.remove_prefix(length);
    // Many keys are also plain words, so only one that is written as a key counts.
    const bool assigned = message.starts_with(" = ");
    const bool written = assigned || word.find_first_of("_.`") != std::string_view::npos;
    const std::string_view key = word.starts_with('`') ? word.substr(1, word.size() - 2) : word;
    if (startsWord && written && knownKeys().contains(key)) {
      result += capitalised(inPlainWords(key)) + (assigned ? " to " : "");
      message.remove_prefix(assigned ? 3 : 0);
      for (const auto& [value, words] : {std::pair("true", "on"), {"false", "off"}}) {
        if (assigned && message.starts_with(value)) {
          result += words;
          message.remove_prefix(std::string_view(value).size());
        }
      }
    } else {
      result += word;
    }
  }
  return result;
}

bool matchesSearch(std::string_view query, std::string_view path, std::string_view partName,
                   std::string_view layerName) {
  const std::string own = spelledAsKeys(std::string(partName) + " " + std::string(keyOf(path)));
  const std::string all = spelledAsKeys(path) + " layer " + spelledAsKeys(layerName) + " " + own;
  const std::string words = spelledAsKeys(query);
  for (std::string_view rest = trimmed(words); !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    rest = trimmed(rest.substr(word.size()));
    if ((rest.empty() ? own : all).find(word) == std::string::npos) {
      return false;
    }
  }
  return true;
}

}  // namespace spindrift::ui
