#pragma once

#include <map>

#include "scene/reader.hpp"
#include "scene/value_writer.hpp"

// Parts of a scene as TOML, for the clipboard. Layers, forces, obstacles and overlays are the
// tables of a scene file. Keyframes are a table `keyframes`, which has an entry for each row of the
// timeline.
namespace spindrift {

struct CopiedKeys {
  std::vector<Key> keys;
  Arity arity = Arity::number;
};

struct Fragment {
  std::vector<Layer> layers{};
  std::vector<Force> forces{};
  std::vector<Obstacle> obstacles{};
  std::map<std::string, Track> parameters{};  ///< Those that the forces' formulas use.
  std::map<std::string, CopiedKeys> keyframes{};
  std::vector<Overlay> overlays{};
};

/// The fragment must hold layers, or parts of one layer, or overlays, or keyframes.
std::string fragmentText(const Fragment& fragment, const AssetNamer& nameAsset);
/// Of a whole scene, this takes the layers. Text that holds no part of a scene is an InputError.
Fragment parseFragment(std::string_view text, const AssetLoader& loadAsset);

}  // namespace spindrift
