// The picture of the field. A spot shows a bug only if a shot at its middle would hit it.
#pragma once

#include "client/tui/draw/pixels.hpp"
#include "games/zapper/rules.hpp"

namespace parlor::tui {

struct Lawn {
  std::vector<zapper::Bug> bugs;
  std::vector<zapper::Mark> marks;
  std::vector<zapper::Bug> zapped{};  // Still in sight.
  bool flash = false;
};

// The largest of the true shape that fits.
Size lawn_size(Size room);
// Of a grid laid over the field, the spots whose middles would hit the bug.
Rect spots_of(const zapper::Bug& bug, Size grid);
void draw_lawn(Canvas& canvas, Rect room, const Lawn& lawn);

void draw_zapper_poster(Pixels& picture);

}  // namespace parlor::tui
