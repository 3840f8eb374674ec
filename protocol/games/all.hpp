// The JSON of every game.
#pragma once

#include "protocol/games/chutes.hpp"
#include "protocol/games/tankwar.hpp"
#include "protocol/games/zapper.hpp"
