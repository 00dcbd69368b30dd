// Only six ways to go.
float turn = noise(p * 0.16, t / 60);
float way = floor(turn * 3 * twist + 0.5);
rotate(vec2(1, 0), way * TAU / 6)
