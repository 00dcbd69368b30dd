#include "scene/moves.hpp"

#include "base/error.hpp"
#include "scene/key_path.hpp"
#include "scene/value_reader.hpp"
#include "scene/value_writer.hpp"

namespace spindrift {

namespace {

bool canMove(const KeyOwner& owner, std::string_view key, const Property& property) {
  const bool isOwn = owner == KeyOwner();
  return !std::holds_alternative<Asset*>(property.member) && key != "name" &&
         property.textKind != TextKind::path && property.textKind != TextKind::font &&
         !key.starts_with("audio.") && !key.starts_with("show.") &&
         (!isOwn || key.find('.') != std::string_view::npos || key == "background" ||
          key == "seed");
}

/// How many of a move's values have been set by this time.
std::size_t countBy(const Move& move, double seconds) {
  return std::ranges::upper_bound(move.values, seconds, {}, [](const auto& v) { return v.first; }) -
         move.values.begin();
}

struct OwnedKey {
  KeyOwner owner;
  std::string key;
  Property property;
};

std::vector<OwnedKey> keysOf(Scene& scene) {
  std::vector<OwnedKey> keys;
  const auto add = [&](const KeyOwner& owner, auto& object) {
    for (const Section& section : sectionsOf(object)) {
      for (const Property& property : section.properties) {
        keys.push_back(
            {owner,
             fmt::format("{}{}{}", section.key, section.key.empty() ? "" : ".", property.spec.key),
             property});
      }
    }
  };
  add({}, scene);
  for (std::size_t i = 0; i < scene.overlays.size(); ++i) {
    add({.overlay = i}, scene.overlays[i]);
  }
  for (std::size_t i = 0; i < scene.layers.size(); ++i) {
    Layer& layer = scene.layers[i];
    add({i}, layer);
    for (std::size_t force = 0; force < layer.forces.size(); ++force) {
      add({i, force}, layer.forces[force]);
    }
    for (std::size_t obstacle = 0; obstacle < layer.obstacles.size(); ++obstacle) {
      add({i, {}, obstacle}, layer.obstacles[obstacle]);
    }
  }
  return keys;
}

}  // namespace

Property movedProperty(Scene& scene, const std::string& key) {
  const FoundKey found = findKey(scene, key);
  if (!found.part.empty() || !canMove(found.owner, found.key, found.property)) {
    throw InputError("{} cannot be moved", key);
  }
  return found.property;
}

Scene afterMoves(Scene scene, double seconds) {
  for (const Move& move : *scene.moves) {
    if (const std::size_t count = countBy(move, seconds); count > 0) {
      const toml::table parsed = parseToml("value = " + move.values[count - 1].second, move.key);
      readProperty(Node(*parsed.get("value"), "", move.key), movedProperty(scene, move.key), {});
    }
  }
  return scene;
}

bool movesBetween(const Scene& scene, double first, double second) {
  return std::ranges::any_of(*scene.moves, [&](const Move& move) {
    return countBy(move, first) != countBy(move, second);
  });
}

std::optional<std::size_t> addMoves(std::vector<Move>& moves, Scene before, Scene after,
                                    double seconds) {
  constexpr std::size_t bytesAroundValue = 20;
  const std::vector<OwnedKey> was = keysOf(before);
  const std::vector<OwnedKey> now = keysOf(after);
  const auto sameKey = [](const OwnedKey& a, const OwnedKey& b) {
    return a.owner == b.owner && a.key == b.key;
  };
  if (!std::ranges::equal(was, now, sameKey)) {
    return std::nullopt;
  }
  std::vector<const OwnedKey*> changed;
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (!sameValue(was[i].property.member, now[i].property.member)) {
      if (!canMove(now[i].owner, now[i].key, now[i].property)) {
        return std::nullopt;
      }
      changed.push_back(&now[i]);
    }
  }
  std::size_t bytes = 0;
  for (const OwnedKey* each : changed) {
    const std::string key = pathPrefixOf(after, each->owner) + each->key;
    const auto known = std::ranges::find(moves, key, &Move::key);
    Move& move = known != moves.end() ? *known : moves.emplace_back(Move{key});
    move.values.resize(countBy(move, seconds - 1e-9));
    bytes += move.values.emplace_back(seconds, valueText(each->property, {})).second.size() +
             bytesAroundValue;
  }
  return bytes;
}

bool retargetMoves(Scene before, Scene& after, const EarlierPlaces& earlier) {
  const auto laterKeyOf = [&](const Move& move) -> std::string {
    try {
      std::string key = laterPathOf(move.key, before, after, earlier);
      movedProperty(after, key);
      return key;
    } catch (const InputError&) {
      return {};
    }
  };
  if (std::ranges::equal(*after.moves, *after.moves, {}, laterKeyOf, &Move::key)) {
    return false;
  }
  std::vector<Move> kept = *after.moves;
  for (Move& move : kept) {
    move.key = laterKeyOf(move);
  }
  const bool anyLost = std::erase_if(kept, [](const Move& move) { return move.key.empty(); }) > 0;
  after.moves = Shared(std::move(kept));
  return anyLost;
}

}  // namespace spindrift
