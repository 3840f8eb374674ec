// Whatever loads must save and load again as the same game, and be playable.
#include <cstdlib>

#include "engine/engine.hpp"
#include "protocol/saves/save_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace parlor;
  SavedGame game;
  try {
    game = read_save(std::string(data, data + size));
  } catch (const Refusal&) {
    return 0;
  }
  const std::string text = write_save(game);
  if (write_save(read_save(text)) != text) std::abort();

  Engine engine({game.view});
  Random random(size);
  for (int count = 0; count < 40 && !engine.result(); ++count) {
    const Step step{static_cast<Step::Kind>(random.between(0, 2)), engine.waiting().first(),
                    chutes::Move{}};
    try {
      engine.check(step);
    } catch (const Refusal&) {
      continue;
    }
    engine.apply(step);
  }
  game.view = engine.view();
  if (!engine.result()) read_save(write_save(game));
  return 0;
}
