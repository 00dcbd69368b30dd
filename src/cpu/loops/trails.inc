// The blur and the fade, in one pass over a strip of rows.

/// Blurs row `y` of the canvas into row `to` of the ring. `line` has clear margins on both sides.
void blurRow(const Fading& fading, const cpu::Canvas& canvas, int y, const cpu::Planes<float>& line,
             const cpu::Planes<float>& ring, int to) {
  const int margin = fading.radius + 16;
  const bool outside = y < 0 || y >= canvas.height;
  for (int x = 0; x < canvas.stride; x += laneCount) {
    storePixels(line, margin + x, 0, outside ? Vec4(0.0F) : loadPixels(canvas, x, y));
  }
  for (int channel = 0; channel < canvas.channels; ++channel) {
    std::memset(line.row(channel, 0) + margin + canvas.width, 0,
                sizeof(float) * (canvas.stride - canvas.width));
  }
  for (int x = 0; x < canvas.stride; x += laneCount) {
    const int center = margin + x;
    Vec4 inside = loadPixels(line, center, 0);
    for (int reach = 1; reach <= fading.radius; ++reach) {
      inside = inside + loadPixels(line, center - reach, 0) + loadPixels(line, center + reach, 0);
    }
    const int end = fading.radius + 1;
    storePixels(ring, x, to,
                blurred(fading, inside,
                        loadPixels(line, center - end, 0) + loadPixels(line, center + end, 0)));
  }
}

/// The ring holds the blurred rows that the box spans, and one more with their running sum. All are
/// whole numbers below 2^24, so the sum is exact.
void blurAndFade(const Fading& fading, const cpu::Canvas& from, const cpu::Canvas& to,
                 cpu::Rows rows, float* scratch) {
  const int end = fading.radius + 1;
  const int span = 2 * end + 1;
  const int lineLength = (from.stride + 2 * (fading.radius + 16)) / 16 * 16;
  const cpu::Planes<float> line{scratch, 0, 1, lineLength, from.channels};
  const cpu::Planes<float> ring{line.row(from.channels, 0), 0, span + 1, from.stride,
                                from.channels};
  const int sum = span;
  std::memset(scratch, 0,
              sizeof(float) * static_cast<std::size_t>(ring.row(from.channels, 0) - scratch));

  const auto placeOf = [&](int y) { return (y - rows.top + 2 * span) % span; };
  for (int y = rows.top - 2 * end; y < rows.bottom; ++y) {
    const int newest = placeOf(y + end);
    const int oldest = placeOf(y - end);
    const int leaving = placeOf(y - end + 1);
    blurRow(fading, from, y + end, line, ring, newest);
    for (int x = 0; x < from.stride; x += laneCount) {
      const Vec4 inside = loadPixels(ring, x, sum);
      const Vec4 entering = loadPixels(ring, x, newest);
      if (y >= rows.top) {
        storePixels(to, x, y,
                    faded(fading, blurred(fading, inside, entering + loadPixels(ring, x, oldest))));
      }
      storePixels(ring, x, sum, inside + entering - loadPixels(ring, x, leaving));
    }
  }
}

[[gnu::flatten]] void fade(const Fading& plan, cpu::Canvas from, cpu::Canvas to, cpu::Rows rows,
                           float* scratch) {
  const Fading fading = plan;
  withChannels(from.channels, [&](int channels) {
    from.channels = to.channels = channels;
    if (fading.inverseWidth < 1.0F) {
      return blurAndFade(fading, from, to, rows, scratch);
    }
    for (int place = 0; place < (rows.bottom - rows.top) * from.stride; place += laneCount) {
      storePixels(to, place, rows.top, faded(fading, loadPixels(from, place, rows.top)));
    }
  });
}
