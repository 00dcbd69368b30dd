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
