// A pixel's three sums of light share one word: 11 bits of red, 11 of green and 10 of blue.

const uint greenShift = 11u;
const uint blueShift = 22u;

// A carry out of one field has also added 1 to the next, which is taken back here.
uint wholeSum(uint low, uint bits, uint carriesOut, uint carriesIn) {
  bool huge = carriesOut > (carriesIn >> bits) + (sumCeiling >> bits) + 2u;
  return huge ? sumCeiling : min(low + (carriesOut << bits) - carriesIn, sumCeiling);
}

uvec3 wholeSums(uint word, uvec3 carries) {
  uvec3 low = uvec3(word & 2047u, word >> greenShift & 2047u, word >> blueShift);
  return uvec3(wholeSum(low.r, 11u, carries.r, 0u), wholeSum(low.g, 11u, carries.g, carries.r),
               wholeSum(low.b, 10u, carries.b, carries.g));
}
