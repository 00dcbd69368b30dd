#include "scene/key_path.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "scene/matching.hpp"

namespace spindrift {

namespace {

/// Walks a path from the left.
class PathWalker {
 public:
  explicit PathWalker(std::string_view path) : rest_(path) {}

  /// Consumes `word` if the path continues with it.
  bool take(std::string_view word) {
    if (!startsWith(word)) {
      return false;
    }
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    return true;
  }

  /// A name may contain dots, so the longest one that fits is taken.
  template <class Named>
  std::size_t takeName(const std::vector<Named>& list, std::string_view what) {
    const Named* longest = nullptr;
    for (const Named& item : list) {
      if (startsWith(item.name) &&
          (longest == nullptr || item.name.size() > longest->name.size())) {
        longest = &item;
      }
    }
    if (longest == nullptr) {
      refuseUnknown(what, vectorOf<std::string_view>(list, &Named::name));
    }
    take(longest->name);
    return longest - list.data();
  }

  /// `known` lists the object's other keys, for the error message.
  FoundKey takeKey(const KeyOwner& owner, const std::vector<Section>& sections,
                   std::vector<std::string_view> known) {
    const Section* section = &sections.front();
    for (const Section& inner : std::span(sections).subspan(1)) {
      known.push_back(inner.key);
      if (take(inner.key)) {
        section = &inner;
        known.clear();
        break;
      }
    }
    for (const Property& property : section->properties) {
      if (take(property.spec.key)) {
        return {
            owner,
            fmt::format("{}{}{}", section->key, section->key.empty() ? "" : ".", property.spec.key),
            property, std::string(rest_)};
      }
      known.push_back(property.spec.key);
    }
    refuseUnknown("key", known);
  }

 private:
  [[nodiscard]] bool startsWith(std::string_view word) const {
    return rest_.starts_with(word) && (rest_.size() == word.size() || rest_[word.size()] == '.');
  }

  [[noreturn]] void refuseUnknown(std::string_view what,
                                  std::span<const std::string_view> known) const {
    if (rest_.empty()) {
      throw InputError("this holds several values, so add the {} to set; {}", what,
                       suggest("", known));
    }
    const std::string_view word = rest_.substr(0, rest_.find('.'));
    throw InputError("unknown {} '{}'; {}", what, word, suggest(word, known));
  }

  std::string_view rest_;
};

/// The place in `after` of the item at `place` in `before`.
std::optional<std::size_t> laterPlaceOf(std::size_t place, const EarlierPlaces& earlier) {
  const auto found = std::ranges::find(earlier, place);
  return found != earlier.end() ? std::optional<std::size_t>(found - earlier.begin())
                                : std::nullopt;
}

std::optional<KeyOwner> laterOwnerOf(const KeyOwner& owner, const Scene& before, const Scene& after,
                                     const EarlierPlaces& earlier) {
  if (owner.overlay) {
    const auto place = laterPlaceOf(*owner.overlay, matchByName(before.overlays, after.overlays));
    return place ? std::optional(KeyOwner{.overlay = place}) : std::nullopt;
  }
  KeyOwner later{laterPlaceOf(*owner.layer, earlier)};
  if (!later.layer) {
    return std::nullopt;
  }
  const Layer& was = before.layers[*owner.layer];
  const Layer& layer = after.layers[*later.layer];
  if (owner.force) {
    later.force = laterPlaceOf(*owner.force, matchByName(was.forces, layer.forces));
  } else if (owner.obstacle) {
    later.obstacle = laterPlaceOf(*owner.obstacle, matchByName(was.obstacles, layer.obstacles));
  }
  const bool gone = (owner.force && !later.force) || (owner.obstacle && !later.obstacle);
  return gone ? std::nullopt : std::optional(later);
}

}  // namespace

FoundKey findKey(Scene& scene, std::string_view path) {
  PathWalker walker(path);
  KeyOwner owner;
  if (walker.take("overlay")) {
    owner.overlay = walker.takeName(scene.overlays, "overlay");
    return walker.takeKey(owner, sectionsOf(scene.overlays[*owner.overlay]), {});
  }
  if (!walker.take("layer")) {
    return walker.takeKey(owner, sectionsOf(scene), {"layer", "overlay"});
  }
  owner.layer = walker.takeName(scene.layers, "layer");
  Layer& layer = scene.layers[*owner.layer];
  if (walker.take("force")) {
    owner.force = walker.takeName(layer.forces, "force");
    return walker.takeKey(owner, sectionsOf(layer.forces[*owner.force]), {});
  }
  if (walker.take("obstacle")) {
    owner.obstacle = walker.takeName(layer.obstacles, "obstacle");
    return walker.takeKey(owner, sectionsOf(layer.obstacles[*owner.obstacle]), {});
  }
  return walker.takeKey(owner, sectionsOf(layer), {"force", "obstacle"});
}

std::string pathPrefixOf(const Scene& scene, const KeyOwner& owner) {
  if (!owner.layer) {
    return owner.overlay ? "overlay." + scene.overlays[*owner.overlay].name + "." : "";
  }
  const Layer& layer = scene.layers[*owner.layer];
  return "layer." + layer.name + "." +
         (owner.force      ? "force." + layer.forces[*owner.force].name + "."
          : owner.obstacle ? "obstacle." + layer.obstacles[*owner.obstacle].name + "."
                           : "");
}

std::string laterPathOf(const std::string& path, Scene& before, const Scene& after,
                        const EarlierPlaces& earlier) try {
  const KeyOwner owner = findKey(before, path).owner;
  if (!owner.layer && !owner.overlay) {
    return path;
  }
  const std::optional<KeyOwner> later = laterOwnerOf(owner, before, after, earlier);
  return later ? pathPrefixOf(after, *later) + path.substr(pathPrefixOf(before, owner).size()) : "";
} catch (const InputError&) {
  return path;
}

}  // namespace spindrift
