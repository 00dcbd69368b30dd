#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "base/error.hpp"
#include "ui/shell/input.hpp"

namespace spindrift::test {

/// The press of a key, as the list of shortcuts spells it.
inline ui::KeyEvent keyNamed(std::string_view keys) {
  for (const int modifiers :
       {0, GLFW_MOD_SHIFT, GLFW_MOD_CONTROL, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT}) {
    for (int key = GLFW_KEY_SPACE; key <= GLFW_KEY_LAST; ++key) {
      if (ui::shortcutOf({key, true, modifiers}) == keys) {
        return {key, true, modifiers};
      }
    }
  }
  throw Failure("no key is named {}", keys);
}

}  // namespace spindrift::test
