// Moving pixels between memory and registers.

Int loadLevels(const std::uint16_t* from) {
  Register<std::uint16_t> narrow;
  std::memcpy(&narrow, from, sizeof narrow);
#if defined(__AVX512F__)  // GCC 12 widens in two halves unless told.
  return __builtin_bit_cast(
      Int, _mm512_maskz_cvtepu16_epi32(0xffff, __builtin_bit_cast(__m256i, narrow)));
#elif defined(__AVX2__)
  return __builtin_bit_cast(Int, _mm256_cvtepu16_epi32(__builtin_bit_cast(__m128i, narrow)));
#else
  return Int(__builtin_convertvector(narrow, Register<int>));
#endif
}

void storeLevels(std::uint16_t* to, Float levels) {
  const auto narrow = __builtin_convertvector(Int(levels).raw, Register<std::uint16_t>);
  std::memcpy(to, &narrow, sizeof narrow);
}

Float loadChannel(const std::uint16_t* from) { return Float(loadLevels(from)); }
Float loadChannel(const float* from) { return load(from); }
void storeChannel(std::uint16_t* to, Float value) { storeLevels(to, value); }
void storeChannel(float* to, Float value) { store(to, value); }

template <class T>
Vec4 loadPixels(const cpu::Planes<T>& planes, int x, int y) {
  return {loadChannel(planes.row(0, y) + x), loadChannel(planes.row(1, y) + x),
          loadChannel(planes.row(2, y) + x),
          planes.channels == 4 ? loadChannel(planes.row(3, y) + x) : Float(0.0F)};
}

template <class T>
void storePixels(const cpu::Planes<T>& planes, int x, int y, const Vec4& pixels) {
  storeChannel(planes.row(0, y) + x, pixels.x);
  storeChannel(planes.row(1, y) + x, pixels.y);
  storeChannel(planes.row(2, y) + x, pixels.z);
  if (planes.channels == 4) {
    storeChannel(planes.row(3, y) + x, pixels.w);
  }
}

/// Calls `body` with the number of channels as a constant, so that unused alpha costs nothing.
template <class Body>
void withChannels(int channels, Body body) {
  if (channels == 3) {
    body(3);
  } else {
    body(4);
  }
}

/// Every second word of two registers, from word `Start`.
template <int Start, std::size_t... Lane>
Uint alternateWords(Uint a, Uint b, std::index_sequence<Lane...> /*lanes*/) {
  return Uint(__builtin_shufflevector(a.raw, b.raw, (2 * Lane + Start)...));
}

/// Half of the words of two registers, taken from each in turn, from word `Start`.
template <int Start, std::size_t... Lane>
Uint interleavedWords(Uint a, Uint b, std::index_sequence<Lane...> /*lanes*/) {
  return Uint(__builtin_shufflevector(a.raw, b.raw, (Start + Lane / 2 + Lane % 2 * laneCount)...));
}

/// A register's worth of 64-bit values, as their low and high words.
struct Pairs {
  Uint low;
  Uint high;
};

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);

Pairs loadPairs(const void* from) {
  const auto* words = static_cast<const std::uint32_t*>(from);
  const Uint a = load(words);
  const Uint b = load(words + laneCount);
  constexpr auto lanes = std::make_index_sequence<laneCount>();
  return {alternateWords<0>(a, b, lanes), alternateWords<1>(a, b, lanes)};
}

void storePairs(void* to, Pairs pairs) {
  auto* words = static_cast<std::uint32_t*>(to);
  constexpr auto lanes = std::make_index_sequence<laneCount>();
  store(words, interleavedWords<0>(pairs.low, pairs.high, lanes));
  store(words + laneCount, interleavedWords<laneCount / 2>(pairs.low, pairs.high, lanes));
}
