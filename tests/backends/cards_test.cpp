// Choosing a graphics card, on made-up machines.

#include <cstdlib>

#include "base/system.hpp"
#include "gl/card_location.hpp"
#include "support/engine.hpp"

namespace spindrift::test {
namespace {

gl::Card cardOf(int index, gl::CardLocation location, std::int64_t dedicated = 0,
                std::string vendor = "Mesa") {
  return {index,
          gl::Driver{.vendor = std::move(vendor), .computes = true, .dedicatedBytes = dedicated},
          std::move(location)};
}

int preferredOf(const std::vector<gl::Card>& cards) {
  return gl::preferredCard(cards).value_or(gl::Card{-1}).index;
}

TEST(Cards, AreDiscreteByTheirPlaceOnTheBus) {
  const std::string root = "/sys/devices/pci0000:00/";
  EXPECT_FALSE(gl::isDiscreteAt(root + "0000:00:02.0", "0x8086")) << "an integrated Arc";
  EXPECT_TRUE(
      gl::isDiscreteAt(root + "0000:00:01.0/0000:01:00.0/0000:02:01.0/0000:03:00.0", "0x8086"));
  EXPECT_TRUE(gl::isDiscreteAt(root + "0000:00:01.1/0000:01:00.0", "0x10de")) << "under any driver";
  EXPECT_FALSE(gl::isDiscreteAt(root + "0000:00:08.1/0000:05:00.0", "0x1002")) << "Renoir";
  EXPECT_TRUE(gl::isDiscreteAt(root + "0000:00:03.1/0000:09:00.0", "0x1002"));
  EXPECT_FALSE(gl::isDiscreteAt("/sys/devices/platform/soc/fec00000.v3d", ""));
}

TEST(Cards, RankByKindThenScreenThenMemory) {
  gl::Card software = cardOf(9, {});
  software.driver = gl::Driver{.software = true, .computes = true};
  EXPECT_EQ(preferredOf({{0}, software}), 9);
  EXPECT_EQ(preferredOf({software, cardOf(1, {"a"})}), 1);
  EXPECT_EQ(preferredOf({cardOf(0, {"a", false, true}, 4096), cardOf(1, {"b", true, false})}), 1);
  EXPECT_EQ(preferredOf({cardOf(0, {"a", true, false}, 8), cardOf(1, {"b", true, true}, 8)}), 1);
  EXPECT_EQ(preferredOf({cardOf(0, {"a", true}, 8), cardOf(1, {"b", true}, 16)}), 1);
  EXPECT_EQ(preferredOf({{0}}), -1);
}

TEST(Cards, ThatTwoDriversOfferAreListedOnceUnderTheirOwnNumber) {
  const std::vector<gl::Card> cards = gl::withoutDuplicates(
      {{0, {}, {"a"}}, cardOf(1, {"a"}), cardOf(2, {"a"}), cardOf(3, {}), cardOf(4, {})});
  std::vector<int> numbers(cards.size());
  std::ranges::transform(cards, numbers.begin(), &gl::Card::index);
  EXPECT_THAT(numbers, testing::ElementsAre(1, 3, 4));
}

TEST(Cards, OffloadingIsScopedAndSkipsTheCardThatDrivesTheScreen) {
  unsetenv("DRI_PRIME");
  {
    const gl::Offload offload(cardOf(1, {"0000:03:00.0", true}));
    EXPECT_STREQ(std::getenv("DRI_PRIME"), "pci-0000_03_00_0");
  }
  EXPECT_EQ(std::getenv("DRI_PRIME"), nullptr);
  const gl::Offload none(cardOf(0, {"0000:01:00.0", true, true}, 0, "NVIDIA Corporation"));
  EXPECT_EQ(std::getenv("__NV_PRIME_RENDER_OFFLOAD"), nullptr);
}

TEST(Cards, ThatShareTheHostsMemoryCountIt) {
  gl::Driver integrated = driver();
  integrated.software = false;
  const Hook<int> extension{GLAD_GL_ATI_meminfo, 1};
  const Hook<PFNGLGETINTEGERVPROC> query{glGetIntegerv, [](GLenum, GLint* kibibytes) {
                                           kibibytes[0] = 64 << 10;
                                           kibibytes[2] = 128 << 10;
                                         }};
  EXPECT_EQ(gl::freeDeviceMemory(integrated), 192 << 20);
}

}  // namespace
}  // namespace spindrift::test
