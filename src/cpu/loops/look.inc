// The loops of the glow pyramid and the finished picture.

/// Pixels past an edge repeat it.
Vec4 glowAt(const cpu::GlowLevel& level, Int x, int y) {
  const Int column = min(max(x, 0), level.width - 1);
  const int row = y < 0 ? 0 : y < level.height ? y : level.height - 1;
  return {gather(level.row(0, row), column), gather(level.row(1, row), column),
          gather(level.row(2, row), column), 0.0F};
}

Vec4 glowAcross(const cpu::GlowLevel& level, const Tap& across, int y) {
  return lerp(glowAt(level, across.first, y), glowAt(level, across.first + 1, y), across.share);
}

[[gnu::flatten]] void startGlow(const Finish& finish, cpu::Canvas canvas, cpu::GlowLevel level,
                                cpu::Rows rows, std::int32_t* columnSums) {
  const int cell = finish.glowCell;
  for (int y = rows.top; y < rows.bottom; ++y) {
    for (int channel = 0; channel < 3; ++channel) {
      for (int x = 0; x < canvas.stride; x += laneCount) {
        Int sum = 0;
        for (int row = y * cell; row < (y + 1) * cell; ++row) {
          sum = sum +
                loadLevels(canvas.row(channel, row < canvas.height ? row : canvas.height - 1) + x);
        }
        store(columnSums + x, sum);
      }
      for (int x = 0; x < level.stride; x += laneCount) {
        Int sum = 0;
        for (int column = 0; column < cell; ++column) {
          sum = sum + gather(columnSums, min(counting(x) * cell + column, canvas.width - 1));
        }
        store(level.row(channel, y) + x, cellMean(finish, Vec4(Float(sum))).x);
      }
    }
  }
}

[[gnu::flatten]] void shrinkGlow(cpu::GlowLevel from, cpu::GlowLevel to, cpu::Rows rows) {
  for (int y = rows.top; y < rows.bottom; ++y) {
    for (int x = 0; x < to.stride; x += laneCount) {
      const Int left = counting(x) * 2 - 1;
      const auto across = [&](int row) {
        return tent(glowAt(from, left, row), glowAt(from, left + 1, row),
                    glowAt(from, left + 2, row), glowAt(from, left + 3, row));
      };
      storePixels(to, x, y,
                  tent(across(2 * y - 1), across(2 * y), across(2 * y + 1), across(2 * y + 2)));
    }
  }
}

[[gnu::flatten]] void growGlow(const Finish& finish, cpu::GlowLevel from, cpu::GlowLevel to,
                               cpu::Rows rows) {
  for (int y = rows.top; y < rows.bottom; ++y) {
    const Tap down = tapAt(y, 0.5F);
    for (int x = 0; x < to.stride; x += laneCount) {
      const Tap across = tapAt(counting(x), 0.5F);
      const Vec4 wider = lerp(glowAcross(from, across, down.first[0]),
                              glowAcross(from, across, down.first[0] + 1), down.share);
      storePixels(to, x, y, lerp(loadPixels(to, x, y), wider, finish.glowSpread));
    }
  }
}

/// The two rows of glow that a row of the picture lies between, stretched to its width. Several
/// rows in a run share them.
struct GlowRows {
  cpu::Planes<float> stretched;
  int held[2] = {-2, -2};

  int fetch(const Finish& finish, const cpu::GlowLevel& glow, int y) {
    const int place = y & 1;
    for (int x = 0; x < stretched.stride && held[place] != y; x += laneCount) {
      storePixels(stretched, x, place,
                  glowAcross(glow, tapAt(counting(x), finish.inverseGlowCell), y));
    }
    held[place] = y;
    return place;
  }
};

void storeFinished(std::uint8_t* to, const Vec4& levels, int count, bool deep) {
  alignas(64) uint words[2 * laneCount];
  if (deep) {
    storePairs(words, {Uint(Int(levels.x) | (Int(levels.y) << 16)),
                       Uint(Int(levels.z) | (Int(levels.w) << 16))});
  } else if (count >= laneCount) {
    return store(reinterpret_cast<uint*>(to), packLevels(levels));
  } else {
    store(words, packLevels(levels));
  }
  std::memcpy(to, words,
              static_cast<std::size_t>(count < laneCount ? count : laneCount) * (deep ? 8 : 4));
}

[[gnu::flatten]] void finish(const Finish& plan, cpu::Canvas canvas, cpu::GlowLevel glow,
                             cpu::Rows rows, float* scratch, std::uint8_t* picture) {
  const Finish look = plan;
  const bool deep = look.levels > 255.0F;
  const bool glows = look.glow > 0.0F;
  GlowRows glowRows{{scratch, 0, 2, canvas.stride, 3}};
  for (int y = rows.top; y < rows.bottom; ++y) {
    const Tap down = tapAt(y, look.inverseGlowCell);
    const int above = glows ? glowRows.fetch(look, glow, down.first[0]) : 0;
    const int below = glows ? glowRows.fetch(look, glow, down.first[0] + 1) : 0;
    for (int x = 0; x < canvas.width; x += laneCount) {
      const Vec4 halo = glows ? lerp(loadPixels(glowRows.stretched, x, above),
                                     loadPixels(glowRows.stretched, x, below), down.share)
                              : Vec4(0.0F);
      storeFinished(picture + (static_cast<std::size_t>(y) * canvas.width + x) * (deep ? 8 : 4),
                    finished(look, loadPixels(canvas, x, y), halo, counting(x), y),
                    canvas.width - x, deep);
    }
  }
}
