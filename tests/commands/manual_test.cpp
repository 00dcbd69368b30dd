// The recipes, the man page, shell completion and the build's first message.

#include <sstream>

#include "support/shell.hpp"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::Not;

TEST(Recipes, AllRunAtASmallSize) {
  const Sandbox box;
  box.run("'" SPINDRIFT_SOURCE_DIR "/scripts/recipes' . small");
  for (const char* output : {"reveal.mov", "oslo.mp4", "silk.mp4", "video.mp4", "set.toml",
                             "explosion.json", "poster.tif", "erosion.mp4", "galaxy-diff.png"}) {
    EXPECT_GT(box.read(output).size(), 50) << output;
  }
  for (const char* picture : {"explosion.png", "sparks.png", "eddies.png"}) {
    EXPECT_GT(litPixels(box.image(picture)), 20) << picture;
  }
}

TEST(ManPage, NamesEveryCommandAndFlagAndNoOthers) {
  const Sandbox box;
  const std::string page =
      box.run("sed 's/\\\\-/-/g' '" SPINDRIFT_SOURCE_DIR "/packaging/spindrift.1'");
  box.write("page", page);
  const std::string commands = box.run(
      "spindrift __complete '' | tail -n +2 | grep -vxFf <(spindrift scenes | cut -d' ' -f1)");
  std::istringstream names(commands);
  for (std::string name; names >> name;) {
    EXPECT_THAT(page, HasSubstr(".TP\n.BI \"" + name));
  }
  box.write("commands", commands);
  EXPECT_EQ(box.run("grep -oE -- '--[a-z][a-z-]*' page | sort -u"),
            box.run("{ spindrift __complete --; xargs -I{} spindrift __complete {} -- <commands; } "
                    "| grep -e -- | sort -u"));
}

struct Completion : testing::TestWithParam<std::string> {
  Sandbox box;

  /// What the shell offers at the end of a line, in order and on one line.
  std::string offersFor(const std::string& line) {
    box.write("line", line);
    box.write("bash", R"sh(source <(spindrift completion bash)
line=$(sed 's/=/ = /' line); read -ra COMP_WORDS <<<"$line"
[[ $(<line) != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_spindrift spindrift; printf '%s\n' "${COMPREPLY[@]}")sh");
    box.write("fish", R"sh(spindrift completion fish | source
complete -C (cat line) | cut -f1 | sed 's/.*=//')sh");
    // Zsh completes only at a terminal. It inserts every match here, and the line is then saved.
    box.write("zsh", R"sh(zmodload zsh/zpty; rm -f done; zpty shell zsh -f
zpty -w shell 'autoload compinit; compinit -uD; source <(spindrift completion zsh)
zstyle ":completion:*" completer _all_matches _complete; zstyle ":completion:*" insert true
keep() { print -r -- $BUFFER >out; mv out done; }; zle -N keep; bindkey "^K" keep; print READY$?'
zpty -r shell seen '*READY0*'
zpty -w -n shell "$(<line)"$'\t\v'
repeat 200 { [[ -e done ]] && break; while zpty -r -t shell seen; do :; done; sleep 0.05 }
typed=$(<line); kept=${typed% *}; cut -c$(($#kept + 1))- done | tr ' ' '\n' | sed 's/.*=//')sh");
    return box.run(fmt::format("HOME=$PWD {0} ./{0} | sort -u | xargs", GetParam()));
  }
};
INSTANTIATE_TEST_SUITE_P(In, Completion, testing::Values("bash", "zsh", "fish"),
                         [](const auto& test) { return test.param; });

TEST_P(Completion, OffersCommandsFlagsValuesScenesAndFiles) {
  box.write("gala.toml", "");
  EXPECT_EQ(offersFor("spindrift re"), "reference render reveal\n");
  EXPECT_EQ(offersFor("spindrift render gal"), "gala.toml galaxy\n");
  EXPECT_EQ(offersFor("spindrift render fire --tr"), "--transparent\n");
  EXPECT_EQ(offersFor("spindrift bench --backend "), "auto cpu gpu\n");
  EXPECT_EQ(offersFor("spindrift --fit=cov"), "cover\n");
  EXPECT_EQ(offersFor("spindrift render fire -o gal"), "gala.toml\n");
}

TEST(Configuring, ListsAllThatIsMissingInOneMessage) {
  const Sandbox box;
  const Outcome outcome =
      box.attempt("PKG_CONFIG_LIBDIR=/nowhere cmake -G Ninja -B . -S '" SPINDRIFT_SOURCE_DIR
                  "' -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON -DGLAD_PROGRAM=/bin/true");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("fmt (libfmt-dev)"), HasSubstr("libpulse (libpulse-dev)"),
                    HasSubstr("glad 2 (python3-glad)"), Not(HasSubstr("libglm-dev"))));
  EXPECT_EQ(outcome.err.find("CMake Error"), outcome.err.rfind("CMake Error")) << outcome.err;
}

}  // namespace
}  // namespace spindrift::test
