// What a terminal sends must mean the same whole as byte by byte, and be safe to edit and draw.
#include <cstdlib>

#include "client/tui/terminal/input_decoder.hpp"
#include "client/tui/widgets/text_field.hpp"

namespace {

using namespace parlor::tui;

std::vector<Input> decode_in_parts(std::string_view bytes, std::size_t part) {
  InputDecoder decoder;
  std::vector<Input> all;
  const auto keep = [&](const std::vector<Input>& inputs) {
    for (const Input& input : inputs) {
      if (const auto* keys = std::get_if<std::u32string>(&input)) {
        for (const Key pressed : *keys) all.emplace_back(std::u32string(1, pressed));
      } else {
        all.push_back(input);
      }
    }
  };
  for (std::size_t at = 0; at < bytes.size(); at += part)
    keep(decoder.feed(bytes.substr(at, part), {}));
  keep(decoder.feed({}, Time(InputDecoder::longest_stall)));
  if (decoder.wake_time()) std::abort();
  return all;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string bytes(data, data + size);
  const auto inputs = decode_in_parts(bytes, size);
  if (inputs != decode_in_parts(bytes, 1)) std::abort();

  TextField field({}, 40);
  Canvas canvas({12, 1});
  for (const Input& input : inputs) {
    if (const auto* paste = std::get_if<Paste>(&input)) {
      field.paste(paste->text);
    } else {
      field.press(std::get<std::u32string>(input).front());
    }
    field.draw(canvas, canvas.area(), true);
    if (!canvas.area().contains(*canvas.cursor())) std::abort();
  }
  return 0;
}
