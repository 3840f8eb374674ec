// What the reader and the writer of saves agree on. docs/formats.md describes it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace parlor::save_format {

inline constexpr int version = 1;

enum Column : std::uint8_t { item, value, name, tile, to, undos, rerolls, moves, bot, left };
inline constexpr std::array<std::string_view, 10> titles{
    "item", "value", "name", "tile", "to", "undos", "rerolls", "moves", "bot", "left"};

// Chosen so that a spreadsheet sees text, not a number or a date.
inline constexpr char between_dice = '+';
inline constexpr char between_tiles = '>';

}  // namespace parlor::save_format
